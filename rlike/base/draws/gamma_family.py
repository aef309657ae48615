"""Draws that are made of gamma variates, and the beta."""

from collections.abc import Iterator
from math import inf, nan, sqrt

import numpy as np
from numpy.typing import ArrayLike

from rlike.arrays import Floats, quiet
from rlike.base.draws.arguments import as_numbers, draw_count, gamma_scale, recycled
from rlike.base.draws.filling import drawn_in_turn, is_one_from
from rlike.base.draws.transformed import rnorm
from rlike.numerics.random import in_bulk, rejection
from rlike.numerics.random.in_bulk import Ahead, Guesses, guessed
from rlike.numerics.random.parameters import Parameter, always
from rlike.numerics.random.standard import normal
from rlike.numerics.random.stream import LOCK, Stream
from rlike.values.array import RArray


def rgamma(
    n: ArrayLike, shape: ArrayLike, rate: ArrayLike | None = None, scale: ArrayLike | None = None
) -> RArray:
    """R's `rgamma`: gamma draws.

    The methods are GD of Ahrens and Dieter (1982), and for a shape under 1 their GS (1974).

    Parameters
    ----------
    n : int
        How many to draw. A vector stands for its length.
    shape : number or vector
        The shape, recycled.
    rate, scale : number or vector, optional
        Give one of them: `scale` is `1 / rate`, and 1 by default.

    Returns
    -------
    RArray
        The values that R draws from the same seed.

    Examples
    --------
    >>> set_seed(1)
    >>> rgamma(3, shape=2, rate=4)
    [1] 0.2077163 0.8926891 0.8657926
    """
    rates, scales = (x if x is None else as_numbers(x, "rate or scale") for x in (rate, scale))
    rule = "'shape' and 'scale' must be >= 0"
    return drawn_in_turn(
        gamma, n, rule, _gammas, shape=shape, scale=gamma_scale(rates, scales)
    ).view(RArray)


def rchisq(n: ArrayLike, df: ArrayLike, ncp: ArrayLike | None = None) -> RArray:
    """R's `rchisq`: chi-squared draws.

    Parameters
    ----------
    n : int
        How many to draw. A vector stands for its length.
    df : number or vector
        The degrees of freedom, recycled.
    ncp : number or vector, optional
        The non-centrality parameter.

    Returns
    -------
    RArray
        The values that R draws from the same seed.

    Examples
    --------
    >>> set_seed(1)
    >>> rchisq(3, df=4)
    [1] 1.661730 7.141513 6.926341
    """
    if ncp is None:
        rule = "'df' must be finite and >= 0"
        return drawn_in_turn(_chi_squared, n, rule, _chi_squareds, df=df).view(RArray)
    rule = "'df' and 'ncp' must be finite and >= 0"
    return drawn_in_turn(_noncentral_chi_squared, n, rule, df=df, ncp=ncp).view(RArray)


def rt(n: ArrayLike, df: ArrayLike, ncp: ArrayLike | None = None) -> RArray:
    """R's `rt`: draws from Student's t.

    Parameters
    ----------
    n : int
        How many to draw. A vector stands for its length.
    df : number or vector
        The degrees of freedom, recycled.
    ncp : number or vector, optional
        The non-centrality parameter.

    Returns
    -------
    RArray
        The values that R draws from the same seed.

    Examples
    --------
    >>> set_seed(1)
    >>> rt(3, df=4)
    [1] -0.6729166 -0.5843384  0.5721157
    """
    if ncp is None:
        return drawn_in_turn(_t, n, "'df' must be positive", _ts, df=df).view(RArray)
    with LOCK, quiet():
        return RArray(rnorm(n, ncp) / np.sqrt(rchisq(n, df) / recycled(df, draw_count(n), "df")))


def rf(n: ArrayLike, df1: ArrayLike, df2: ArrayLike, ncp: ArrayLike | None = None) -> RArray:
    """R's `rf`: draws from the F distribution.

    Parameters
    ----------
    n : int
        How many to draw. A vector stands for its length.
    df1, df2 : number or vector
        The degrees of freedom, recycled.
    ncp : number or vector, optional
        The non-centrality parameter.

    Returns
    -------
    RArray
        The values that R draws from the same seed.

    Examples
    --------
    >>> set_seed(1)
    >>> rf(3, 2, 10)
    [1] 0.0999233 1.6638907 0.9855243
    """
    if ncp is None:
        rule = "'df1' and 'df2' must be positive"
        return drawn_in_turn(_f, n, rule, _fs, df1=df1, df2=df2).view(RArray)
    count = draw_count(n)
    with LOCK, quiet():
        above = rchisq(n, df1, ncp) / recycled(df1, count, "df1")
        return RArray(above / (rchisq(n, df2) / recycled(df2, count, "df2")))


def rbeta(
    n: ArrayLike, shape1: ArrayLike, shape2: ArrayLike, ncp: ArrayLike | None = None
) -> RArray:
    """R's `rbeta`: beta draws.

    The methods are BB and BC of Cheng (1978).

    Parameters
    ----------
    n : int
        How many to draw. A vector stands for its length.
    shape1, shape2 : number or vector
        The shapes, recycled.
    ncp : number or vector, optional
        The non-centrality parameter.

    Returns
    -------
    RArray
        The values that R draws from the same seed.

    Examples
    --------
    >>> set_seed(1)
    >>> rbeta(3, 2, 5)
    [1] 0.1754713 0.3242588 0.1456002
    """
    if ncp is None:
        rule = "'shape1' and 'shape2' must be >= 0"
        return drawn_in_turn(_beta, n, rule, _betas, shape1=shape1, shape2=shape2).view(RArray)
    with LOCK, quiet():
        first = rchisq(n, 2 * as_numbers(shape1, "shape1"), ncp)
        return RArray(first / (first + rchisq(n, 2 * as_numbers(shape2, "shape2"))))


def gamma(uniforms: Iterator[float], shape: float, scale: float) -> float:
    """One gamma draw, for any parameters."""
    if 0 < shape < inf and 0 < scale < inf:
        return scale * rejection.gamma(uniforms, shape)
    if shape != shape or scale != scale:
        return nan
    return 0.0 if shape == 0 or scale == 0 else inf if shape > 0 and scale > 0 else nan


def _chi_squared(uniforms: Iterator[float], df: float) -> float:
    return gamma(uniforms, df / 2, 2.0) if df < inf else nan


def _noncentral_chi_squared(uniforms: Iterator[float], df: float, ncp: float) -> float:
    if not (df >= 0 and 0 <= ncp < inf):
        return nan
    extra = gamma(uniforms, rejection.poisson(uniforms, ncp / 2), 2.0) if ncp else 0.0
    return extra + gamma(uniforms, df / 2, 2.0)


def _mean_square(uniforms: Iterator[float], df: float) -> float:
    return 1.0 if df == inf else _chi_squared(uniforms, df) / df


def _quotient(above: float, below: float) -> float:
    """With a tiny `df`, a mean square underflows."""
    return above / below if below else above * inf


def _t(uniforms: Iterator[float], df: float) -> float:
    return _quotient(normal(uniforms), sqrt(_mean_square(uniforms, df))) if df > 0 else nan


def _f(uniforms: Iterator[float], df1: float, df2: float) -> float:
    if not (df1 > 0 and df2 > 0):
        return nan
    return _quotient(_mean_square(uniforms, df1), _mean_square(uniforms, df2))


def _beta(uniforms: Iterator[float], a: float, b: float) -> float:
    if 0 < a < inf and 0 < b < inf:
        return rejection.beta(uniforms, a, b)
    if not (a >= 0 and b >= 0):
        return nan
    return float(a > b) if a != b else 0.5 if a else float(next(uniforms) >= 0.5)


def _gammas(stream: Stream, count: int, shape: Parameter, scale: Parameter) -> Floats | None:
    if not (is_one_from(shape, 1) and always((scale > 0) & (scale < inf))):
        return None
    return scale * guessed(stream, count, lambda x: x.gamma(shape), rejection.gamma, shape)


def _chi_squareds(stream: Stream, count: int, df: Parameter) -> Floats | None:
    return _gammas(stream, count, df / 2, 2.0)


def _mean_squares(ahead: Ahead, df: float) -> Guesses:
    values, lengths = ahead.gamma(df / 2)
    return Guesses(2 * values / df, lengths)


def _ts(stream: Stream, count: int, df: Parameter) -> Floats | None:
    if not is_one_from(df, 2):
        return None

    def guess(ahead: Ahead) -> Guesses:
        return ahead.normal().then(_mean_squares(ahead, df), lambda z, v: z / np.sqrt(v))

    return guessed(stream, count, guess, _t, df)


def _fs(stream: Stream, count: int, df1: Parameter, df2: Parameter) -> Floats | None:
    if not (is_one_from(df1, 2) and is_one_from(df2, 2)):
        return None

    def guess(ahead: Ahead) -> Guesses:
        return _mean_squares(ahead, df1).then(_mean_squares(ahead, df2), np.divide)

    return guessed(stream, count, guess, _f, df1, df2)


def _betas(stream: Stream, count: int, a: Parameter, b: Parameter) -> Floats | None:
    if is_one_from(a, in_bulk.LEAST_BETA_SHAPE) and is_one_from(b, in_bulk.LEAST_BETA_SHAPE):
        return in_bulk.betas(stream, count, a, b)
    return None
