"""Covariances that allow each row a variance of its own (White 1980; Zeileis 2004)."""

from __future__ import annotations

import sys
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from rlike.arrays import Floats, quiet
from rlike.batches.choice import is_batched
from rlike.dispatch import unwrapped
from rlike.errors import RlikeError, listed_rows, match_arg, warn
from rlike.models.arguments import as_floats
from rlike.models.fit import Fit, needs, offers
from rlike.models.linear import LinearFit
from rlike.models.protocols import Estimates, Scores
from rlike.models.side_variables import in_order_of
from rlike.sandwich.scores import Sandwich, diagonal_meat, estimated, independent_meat
from rlike.stats.htest import warn_of_r

if TYPE_CHECKING:
    from rlike.batches.fit import BatchedFit

_TYPES = ("HC3", "const", "HC", "HC0", "HC1", "HC2", "HC4", "HC4m", "HC5")
_UNCORRECTED = ("const", "HC", "HC0", "HC1")
WHITE_TYPES = ("hc3", "hc0", "hc1", "hc2", "hc4")
_NO_ROWS = np.arange(0)
_NEARLY_ONE = 1 - sys.float_info.epsilon**0.5


def vcovHC(
    x: Fit,
    type: str = "HC3",
    omega: ArrayLike | Callable[[Floats, Floats, int], ArrayLike] | None = None,
    sandwich: bool = True,
) -> pd.DataFrame:
    """sandwich's `vcovHC`: a covariance of the estimates that holds under unequal variances.

    Parameters
    ----------
    x : model
        The fit.
    type : str
        "const", "HC0" (or "HC"), "HC1", "HC2", "HC3", "HC4", "HC4m" or "HC5".
    omega : array or function, optional
        In place of `type`, each row's variance, or a function of the residuals, the hat values and
        the residual degrees of freedom that gives them.
    sandwich : bool
        If False, give only the meat.

    Returns
    -------
    DataFrame
        The matrix, labelled by coefficient. Aliased coefficients are left out.

    Notes
    -----
    It is (X'X)^-1 X' diag(omega) X (X'X)^-1, and for HC3 omega is (e / (1 - h))^2 (Zeileis 2004).

    Examples
    --------
    >>> fit = lm("mpg ~ wt + hp", data("mtcars"))
    >>> rprint(vcovHC(fit))
                 (Intercept)           wt            hp
    (Intercept)  4.972032137 -1.373607639 -1.786095e-03
    wt          -1.373607639  0.590621531 -3.578313e-03
    hp          -0.001786095 -0.003578313  8.808081e-05
    """
    type = match_arg(type, _TYPES, "type")
    if is_batched(batched := unwrapped(x)) and omega is None:
        return _in_batches(batched, type, sandwich)
    fit = needs(x, Scores, "vcovHC", several_responses=True)

    def covariance(scores: Sandwich) -> pd.DataFrame:
        if omega is not None:
            meat = diagonal_meat(scores, _given_variances(scores, omega))
            return scores.covariance(meat, sandwich)
        if type == "const":
            variance = np.square(scores.residuals).sum() / scores.df
            meat = diagonal_meat(scores, np.full(scores.n_rows, variance))
            return scores.covariance(meat, sandwich)
        meat, unknown = _meat(scores, _factors(scores, type))
        return scores.covariance(meat, sandwich, unknown)

    if omega is not None or type == "const":
        needs(fit, Scores, 'vcovHC with omega or type="const"')
    else:
        _warn_of_full_leverage(_rows_of_full_leverage(fit), type)
    return estimated(fit, covariance)


def sandwich(x: Fit, *, adjust: bool = False) -> pd.DataFrame:
    """sandwich's `sandwich`: White's covariance, which is that of `vcovHC` with type "HC0".

    Parameters
    ----------
    x : model
        The fit.
    adjust : bool
        Multiply by n / (n - k), as type "HC1" does.

    Returns
    -------
    DataFrame
        The matrix, labelled by coefficient. Aliased coefficients are left out.

    Examples
    --------
    >>> from rlike.sandwich import sandwich
    >>> rprint(sandwich(lm("mpg ~ wt", data("mtcars"))))
                (Intercept)        wt
    (Intercept)    4.516833 -1.305717
    wt            -1.305717  0.401577
    """
    return vcovHC(x, "HC1" if adjust else "HC0")


def white_covariance(fit: Estimates, white_adjust: bool | str) -> pd.DataFrame:
    """car's `hccm`, which its `white.adjust` argument asks for."""
    type = "hc3" if white_adjust is True else match_arg(white_adjust, WHITE_TYPES, "white_adjust")
    if is_batched(fit) and fit.is_linear:
        return _in_batches(fit, type.upper(), sandwich=True, on_full_leverage=_refuse_full_leverage)
    if not offers(fit, LinearFit):
        raise RlikeError("'white_adjust' applies to linear models only: for a glm use vcov=vcovHC")
    with quiet():
        _refuse_full_leverage(_rows_of_full_leverage(fit), type)
        scores = Sandwich(fit)
        if type == "hc1" and scores.active is not None:
            times = f"{fit.frame.n_rows}/{scores.n_rows} times this covariance"
            warn_of_r(times, "counts rows of zero weight")
        return scores.covariance(independent_meat(scores, _factors(scores, type.upper())))


def _in_batches(
    fit: BatchedFit,
    type: str,
    sandwich: bool,
    on_full_leverage: Callable[[Sequence[object], str], None] | None = None,
) -> pd.DataFrame:
    from rlike.batches.measures import merged
    from rlike.sandwich.in_batches import bread_of, meat_scale, over_batches

    bread, most = bread_of(fit), None
    if type == "HC5":
        most = over_batches(fit, lambda scores: scores.leverages.max(), max, "Leverages")
    n_rows = fit.n_active

    def sums(scores: Sandwich) -> _MeatSums:
        if type == "const":
            meat, unknown = diagonal_meat(scores, np.ones(scores.n_rows)), scores.rotated(_NO_ROWS)
        else:
            meat, unknown = _meat(scores, _factors(scores, type, n_rows, most))
        squares = float(np.square(scores.residuals).sum())
        return _MeatSums(meat, unknown, squares, _rows_of_full_leverage(scores.fit))

    meat, unknown, squares, full = over_batches(fit, sums, merged, "vcovHC")
    with quiet():
        if type == "const":
            meat *= np.divide(squares, bread.df)
        else:
            (on_full_leverage or _warn_of_full_leverage)(full, type)
        return bread.covariance(meat if sandwich else meat * meat_scale(fit), sandwich, unknown)


class _MeatSums(NamedTuple):
    meat: Floats
    unknown: Floats
    squares: float
    of_full_leverage: list[object]

    def merged(self, other: _MeatSums) -> _MeatSums:
        unknown = np.hstack([self.unknown, other.unknown])
        full = self.of_full_leverage + other.of_full_leverage
        return _MeatSums(self.meat + other.meat, unknown, self.squares + other.squares, full)


def _meat(scores: Sandwich, factors: Floats | float) -> tuple[Floats, Floats]:
    """The meat, and the rotated rows whose variance it cannot estimate."""
    unknown = _NO_ROWS
    if isinstance(factors, np.ndarray):
        # A row of leverage one has a residual of zero, whatever its variance.
        factors[unknown := np.flatnonzero(scores.leverages == 1)] = 0
    return independent_meat(scores, factors), scores.rotated(unknown)


def _factors(
    scores: Sandwich, type: str, n_rows: int | None = None, most: float | None = None
) -> Floats | float:
    """What a squared residual is multiplied by, to estimate its row's variance.

    For a batch, `n_rows` and the `most` leverage are those of the whole.
    """
    n_rows, rank = n_rows or scores.n_rows, scores.fit.rank
    if type in _UNCORRECTED:
        return float(np.divide(n_rows, n_rows - rank)) if type == "HC1" else 1.0
    hat = scores.leverages
    return 1 / (1 - hat) ** _discount(hat, np.divide(n_rows, rank), most, type)


def _discount(hat: Floats, over_mean: float, most: float | None, type: str) -> Floats | int:
    """The power of 1 - hat that divides a squared residual (Cribari-Neto 2004, 2007, 2011)."""
    if type in ("HC2", "HC3"):
        return 1 if type == "HC2" else 2
    relative: Floats = hat * over_mean
    if type == "HC4":
        return np.minimum(relative, 4)
    if type == "HC4m":
        return np.minimum(relative, 1) + np.minimum(relative, 1.5)
    return np.minimum(relative, max(4, 0.7 * (most or hat.max()) * over_mean)) / 2


def _given_variances(
    scores: Sandwich, omega: ArrayLike | Callable[[Floats, Floats, int], ArrayLike]
) -> Floats:
    if callable(omega):
        omega = omega(scores.residuals[0].copy(), scores.leverages.copy(), scores.df)
    else:
        omega = in_order_of(scores.fit.frame.labels, omega, scores.fit.frame, "omega")
    variances = as_floats(omega, "omega")
    if scores.active is not None and variances.shape == (scores.fit.frame.n_rows,):
        return variances[scores.active]
    if variances.shape not in ((), (scores.n_rows,)):
        raise RlikeError(f"'omega' has {variances.size} values, for {scores.n_rows} rows")
    return np.broadcast_to(variances, scores.n_rows)


def _rows_of_full_leverage(fit: Scores) -> list[object]:
    with quiet():
        is_full = fit.leverages > _NEARLY_ONE
    return list(fit.active_labels[is_full]) if is_full.any() else []


def _refuse_full_leverage(labels: Sequence[object], type: str) -> None:
    if labels:
        raise RlikeError(
            "hatvalues (leverages) equal to or very close to 1 for the following cases:"
            f" {listed_rows(labels)}"
        )


def _warn_of_full_leverage(labels: Sequence[object], type: str) -> None:
    if not labels:
        return
    rows = listed_rows(labels)
    if type in _UNCORRECTED:
        trouble = f"become (close to) singular if hat values are (close to) 1 as for {rows}"
    else:
        trouble = (
            f"are numerically unstable for hat values close to 1 (and undefined if exactly 1) as"
            f" for {rows}. Where R gives NaN throughout, only the coefficients that depend on such"
            " a row are NaN"
        )
    warn(f"{type} covariances {trouble}")
