"""The coefficients of several fits, side by side."""

import builtins
import math
import re
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from rlike.arrays import Floats, quiet
from rlike.errors import RlikeError, as_count
from rlike.models.fit import Fit, needs
from rlike.models.labelled import table
from rlike.models.protocols import Estimates
from rlike.numerics.distributions import two_sided_p
from rlike.printing.echo import invisible
from rlike.printing.layout import matrix, widest
from rlike.printing.numbers import format_numbers, format_pvalues, round_all
from rlike.printing.options import current
from rlike.stats.given_covariance import Covariance, either_spelling, kept_covariance
from rlike.syntax.deparse import deparse
from rlike.values.marks import mark_matrix

_STATISTICS = ("SE", "z", "Pr(>|z|)")


def compareCoefs(
    *models: Fit,
    se: bool = True,
    zvals: bool = False,
    pvals: bool = False,
    vcov: Covariance | Sequence[Covariance] = None,
    vcov_: Covariance | Sequence[Covariance] = None,
    print: bool = True,
    digits: int = 3,
) -> pd.DataFrame:
    """car's `compareCoefs`: print the coefficients of some fits, with a column for each fit.

    Parameters
    ----------
    *models : model
        The fits.
    se, zvals, pvals : bool
        Whether each estimate has its standard error, its Wald statistic and a normal p-value.
    vcov, vcov_ : function or list, optional
        A function that gives a fit's covariance, or a function or a matrix for each fit.
    print : bool
        Whether to print. If not, the result has a column for each statistic of each fit.
    digits : int
        The significant digits that are printed.

    Returns
    -------
    DataFrame
        The numbers, with NaN where a fit lacks a coefficient and -inf where it is aliased.

    Examples
    --------
    >>> fit = lm("mpg ~ wt + hp", data("mtcars"))
    >>> rprint(compareCoefs(fit, update(fit, ". ~ wt"), print=False), digits=3)
                Model 1    SE 1 Model 2  SE 2
    (Intercept) 37.2273 1.59879   37.29 1.878
    wt          -3.8778 0.63273   -5.34 0.559
    hp          -0.0318 0.00903      NA    NA
    """
    fits = [needs(model, Estimates, "compareCoefs") for model in models]
    if not fits:
        raise RlikeError("'compareCoefs' needs at least one fit")
    given = either_spelling(vcov, vcov_)  # type: ignore[arg-type]
    covariances = list(given) if isinstance(given, list | tuple) else [given] * len(fits)
    if len(covariances) != len(fits):
        raise RlikeError(f"'vcov' has {len(covariances)} items, for {len(fits)} models")
    names = list(dict.fromkeys(name for fit in fits for name in fit.design.column_names))
    numbers = np.array([_statistics(*pair, names) for pair in zip(fits, covariances, strict=True)])
    shown = [0, *(1 + k for k, wanted in enumerate((se, zvals, pvals)) if wanted)]
    labels = [_STATISTICS[k - 1] for k in shown[1:]]
    if not print:
        columns = [f"{x} {i}" for i in range(1, len(fits) + 1) for x in ("Model", *labels)]
        return mark_matrix(table(numbers[:, shown].reshape(-1, len(names)).T, names, columns))
    gap = [""] * bool(labels)
    rows = [label for name in names for label in (name, *labels, *gap)]
    headings = [f"Model {i}" for i in range(1, len(fits) + 1)]
    texts = _texts(numbers, se, as_count(digits, "digits", 1))
    cells = [[cell for own in each[shown].T for cell in (*own, *gap)] for each in texts]
    if callable(given):
        builtins.print(f"Standard errors computed by {getattr(given, '__name__', 'vcov')}", end="")
    body = matrix(
        rows, headings if len(fits) > 1 or labels else ["[,1]".ljust(widest(cells[0]))], cells
    )
    builtins.print("Calls:", *_call_lines(fits), "", *body, sep="\n")
    spaced = np.concatenate(
        [numbers[:, shown], np.full((len(fits), len(gap), len(names)), np.nan)], 1
    )
    return invisible(mark_matrix(table(spaced.T.reshape(-1, len(fits)), rows, headings)))


def _statistics(fit: Estimates, given: Covariance, names: list[str]) -> Floats:
    """A row each of estimates, standard errors, z and p."""
    with quiet():
        errors = np.sqrt(kept_covariance(fit, given).diagonal())
        z = fit.estimates / errors
    places = {name: j for j, name in enumerate(names)}
    numbers = np.full((4, len(names)), np.nan)
    numbers[0, [places[name] for name in fit.design.column_names]] = -np.inf
    kept = [places[name] for name in fit.kept_names]
    numbers[:, kept] = fit.estimates, errors, z, two_sided_p(z, math.inf)
    return numbers


def _texts(numbers: Floats, se: bool, digits: int) -> NDArray[np.object_]:
    """The cells. A coefficient's estimates and errors share their decimals, as do all p-values."""
    texts = np.full(numbers.shape, "", dtype=object)

    def fill(part: Any, formatted: Callable[[list[float]], list[str]]) -> None:
        is_known = np.isfinite(numbers[part])
        texts[part][is_known] = formatted(numbers[part][is_known].tolist())

    for j in range(numbers.shape[2]):
        fill(np.s_[:, : 1 + se, j], lambda x: format_numbers(x, digits))
    fill(np.s_[:, 2], lambda x: format_numbers(round_all(x, max(digits - 1, 1)), digits))
    fill(np.s_[:, 3], lambda x: format_pvalues(x, max(digits - 1, 1)))
    texts[numbers == -np.inf] = "aliased"
    return texts


def _call_lines(fits: Sequence[Estimates]) -> list[str]:
    """A long call is broken between words, and keeps all its spaces."""
    lines, room = [], current().width - 4
    for i, fit in enumerate(fits, 1):
        lines.append(f"{i}: " * (len(fits) > 1))
        for piece in re.findall(r"\S+| ", deparse(fit.call.node)):
            if len(lines[-1].removeprefix("  ")) + len(piece) > room:
                lines.append("  ")
            lines[-1] += piece
    return lines
