"""The binomial, Poisson and negative binomial distributions."""

from __future__ import annotations

from rlike.base.arguments import ValueLike
from rlike.base.distributions.recycling import densities, entry, probabilities, quantiles
from rlike.numerics.probability.beta_family import Binomial, NegativeBinomial
from rlike.numerics.probability.gamma_family import Poisson
from rlike.values.vectors import Value


@entry.public()
def dbinom(x: ValueLike, size: ValueLike, prob: ValueLike, log: bool = False) -> Value:
    """R's `dbinom`: the probabilities of the binomial distribution.

    Parameters
    ----------
    x : number or vector
    size, prob : number or vector
        The number of trials, and the chance of success in each.
    log : bool
        Whether to give logarithms.

    Returns
    -------
    float or RArray
        As long as the longest argument, and with its names.

    Examples
    --------
    >>> dbinom([0, 1], 10, 0.3)
    [1] 0.02824752 0.12106082
    """
    return densities(Binomial, (x, size, prob), log)


@entry.public()
def pbinom(
    q: ValueLike, size: ValueLike, prob: ValueLike, lower_tail: bool = True, log_p: bool = False
) -> Value:
    """R's `pbinom`: the binomial distribution function.

    Parameters
    ----------
    q : number or vector
    size, prob : number or vector
        The number of trials, and the chance of success in each.
    lower_tail, log_p : bool
        Whether to give P(X <= q) and not P(X > q), and whether to give its logarithm.

    Returns
    -------
    float or RArray
        As long as the longest argument, and with its names.

    Examples
    --------
    >>> rprint(pbinom(2, 10, 0.3))
    [1] 0.3827828
    """
    return probabilities(Binomial, (q, size, prob), lower_tail, log_p)


@entry.public()
def qbinom(
    p: ValueLike, size: ValueLike, prob: ValueLike, lower_tail: bool = True, log_p: bool = False
) -> Value:
    """R's `qbinom`: the quantiles of the binomial distribution.

    Parameters
    ----------
    p : number or vector
    size, prob : number or vector
        The number of trials, and the chance of success in each.
    lower_tail, log_p : bool
        Whether `p` is P(X <= x) and not P(X > x), and whether it is a logarithm.

    Returns
    -------
    float or RArray
        As long as the longest argument, and with its names.

    Examples
    --------
    >>> rprint(qbinom(0.9, 10, 0.3))
    [1] 5
    """
    return quantiles(Binomial, (p, size, prob), lower_tail, log_p)


@entry.public()
def dpois(x: ValueLike, lambda_: ValueLike, log: bool = False) -> Value:
    """R's `dpois`: the probabilities of the Poisson distribution.

    Parameters
    ----------
    x : number or vector
    lambda_ : number or vector
        The mean.
    log : bool
        Whether to give logarithms.

    Returns
    -------
    float or RArray
        As long as the longest argument, and with its names.

    Examples
    --------
    >>> dpois([0, 1], 2.5)
    [1] 0.0820850 0.2052125
    """
    return densities(Poisson, (x, lambda_), log)


@entry.public()
def ppois(q: ValueLike, lambda_: ValueLike, lower_tail: bool = True, log_p: bool = False) -> Value:
    """R's `ppois`: the Poisson distribution function.

    Parameters
    ----------
    q : number or vector
    lambda_ : number or vector
        The mean.
    lower_tail, log_p : bool
        Whether to give P(X <= q) and not P(X > q), and whether to give its logarithm.

    Returns
    -------
    float or RArray
        As long as the longest argument, and with its names.

    Examples
    --------
    >>> rprint(ppois(2, 2.5))
    [1] 0.5438131
    """
    return probabilities(Poisson, (q, lambda_), lower_tail, log_p)


@entry.public()
def qpois(p: ValueLike, lambda_: ValueLike, lower_tail: bool = True, log_p: bool = False) -> Value:
    """R's `qpois`: the quantiles of the Poisson distribution.

    Parameters
    ----------
    p : number or vector
    lambda_ : number or vector
        The mean.
    lower_tail, log_p : bool
        Whether `p` is P(X <= x) and not P(X > x), and whether it is a logarithm.

    Returns
    -------
    float or RArray
        As long as the longest argument, and with its names.

    Examples
    --------
    >>> rprint(qpois(0.9, 2.5))
    [1] 5
    """
    return quantiles(Poisson, (p, lambda_), lower_tail, log_p)


@entry.public()
def dnbinom(
    x: ValueLike,
    size: ValueLike,
    prob: ValueLike | None = None,
    mu: ValueLike | None = None,
    log: bool = False,
) -> Value:
    """R's `dnbinom`: the probabilities of the negative binomial distribution.

    Parameters
    ----------
    x, size : numbers
        The counts, and the successes or the dispersion, which must be finite and above 0.
    prob, mu : numbers
        Either the chance of success or the mean.
    log : bool
        Whether to give logarithms.

    Returns
    -------
    float or RArray

    Examples
    --------
    >>> rprint(dnbinom(1, 2, 0.5))
    [1] 0.25
    """
    return densities(NegativeBinomial, (x, size, prob, mu), log)


@entry.public()
def pnbinom(
    q: ValueLike,
    size: ValueLike,
    prob: ValueLike | None = None,
    mu: ValueLike | None = None,
    lower_tail: bool = True,
    log_p: bool = False,
) -> Value:
    """R's `pnbinom`: the negative binomial distribution function.

    Parameters
    ----------
    q, size : numbers
        The counts, and the successes or the dispersion, which must be finite and above 0.
    prob, mu : numbers
        Either the chance of success or the mean.
    lower_tail, log_p
        As for `pbinom`.

    Returns
    -------
    float or RArray

    Examples
    --------
    >>> rprint(pnbinom(1, 2, 0.5))
    [1] 0.5
    """
    return probabilities(NegativeBinomial, (q, size, prob, mu), lower_tail, log_p)
