"""F tests that several estimates are all zero: `joint_tests`, and `test` with `joint=True`."""

import math
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from rlike.arrays import Floats, quiet
from rlike.dispatch import method
from rlike.errors import RlikeError
from rlike.marginal_means.grid import ESTIMABLE, By, Coefficients, EmmGrid, EmmList, Names, as_grid
from rlike.marginal_means.inference import null_values, summary, variables_of
from rlike.marginal_means.reference_grid import ref_grid
from rlike.marginal_means.table import EmmSummary, TableLayout
from rlike.models.fit import Fit, needs
from rlike.models.protocols import Estimates
from rlike.numerics.distributions import f_upper_tail
from rlike.printing.numbers import r_round
from rlike.stats.given_covariance import wald_statistic
from rlike.values.coerce import text
from rlike.values.vectors import Vector

_NOTES = {"d": "linear dependence", "e": "non-estimability"}


class _Joint(NamedTuple):
    chi_squared: float
    df: int
    #: Why there are fewer degrees of freedom than estimates, as keys of `_NOTES`.
    reasons: str = ""

    @property
    def from_printed(self) -> float:
        """The statistic as R's table of terms has it, from an F ratio of three decimals."""
        return r_round(self.chi_squared / (self.df or 1), 3) * self.df


def _estimable(functions: Floats, coefficients: Coefficients) -> Floats:
    """A basis of the combinations of the rows that can be estimated. A row ends with its value."""
    basis = coefficients.combinations(functions[:, :-1]) @ functions
    axes, triangle = np.linalg.qr((basis[:, :-1] / coefficients.lengths).T)
    turns, outside, _ = np.linalg.svd(axes.T @ coefficients.null_space)
    return np.asarray(np.linalg.solve(triangle, turns[:, (outside > ESTIMABLE).sum() :]).T @ basis)


def _tested(functions: Floats, coefficients: Coefficients) -> _Joint:
    basis = _estimable(functions, coefficients)
    rank, rows = len(coefficients.combinations(functions[:, :-1])), basis[:, coefficients.kept]
    with quiet():
        statistic = wald_statistic(basis[:, -1], rows @ coefficients.covariance @ rows.T)
    return _Joint(statistic, len(basis), "d" * (rank < len(functions)) + "e" * (len(basis) < rank))


def _table(
    grid: EmmGrid, tests: Sequence[_Joint], rows: Sequence[int], terms: Sequence[str] | None = None
) -> EmmSummary:
    """Each test is of the group that one of the grid's `rows` is in."""
    df = grid.options.get("df", grid.coefficients.df)
    df = math.inf if math.isnan(df) else df
    ratios = [x.chi_squared / x.df if x.df else math.nan for x in tests]
    numbers: dict[str, Any] = {
        "df1": [x.df for x in tests],
        "df2": [df] * len(tests),
        "F.ratio": ratios,
    }
    if df == math.inf:
        numbers["Chisq"] = [x.chi_squared if terms is None else x.from_printed for x in tests]
    numbers["p.value"] = [f_upper_tail(f, x.df, df) for f, x in zip(ratios, tests, strict=True)]
    variables: dict[str, Vector] = {} if terms is None else {"model term": text(terms)}
    variables |= {k: x.take(np.array(rows)) for k, x in variables_of(grid).items() if k in grid.by}
    by = () if terms is None else grid.by
    cells = grid.cells(by)[rows]
    reasons = [key for key in _NOTES if any(key in x.reasons for x in tests)]
    flags = ["".join(f" {k}" if k in x.reasons else "  " for k in _NOTES) for x in tests]
    layout = TableLayout(
        variables,
        {name: np.array(x, float) for name, x in numbers.items()},
        by,
        [np.flatnonzero(cells == cell) for cell in np.unique(cells)],
        [f"{key}: df1 reduced due to {_NOTES[key]}" for key in reasons],
        flags=flags if reasons else (),
    )
    return EmmSummary.of(layout)


@method("test", EmmGrid)
def _test(grid: EmmGrid, joint: bool, by: By, **options: Any) -> EmmSummary:
    if not joint:
        return summary(grid, (False, True), by=by, **options)
    grid = grid.grouped(by).with_options(options)
    functions = np.column_stack([grid.linfct, grid.values - null_values(grid)])
    groups = grid.groups(grid.by)
    tests = [_tested(functions[rows], grid.coefficients) for rows in groups]
    return _table(grid, tests, [rows[0] for rows in groups])


def joint_tests(object: Fit | EmmGrid, by: Names = None, **arguments: Any) -> EmmSummary:
    """emmeans' `joint_tests`: an F test of each main effect and interaction of the marginal means.

    For factors these are type III tests, whatever contrasts the model was fitted with.

    Parameters
    ----------
    object : model or EmmGrid
        A fit with no nested predictors. Each covariate is taken at its mean, plus and minus 1.
    by : str or list of str, optional
        Test the other predictors at each level of these.
    **arguments
        For a fit, as for `ref_grid`.

    Returns
    -------
    EmmSummary
        A DataFrame with a row for each effect that can be estimated. Where cells are empty, the row
        "(confounded)" tests the differences that belong to no one effect.

    Examples
    --------
    >>> joint_tests(lm("breaks ~ wool * tension", data("warpbreaks")))
     model term   df1 df2 F.ratio p.value
     wool           1  48   3.765  0.0582
     tension        2  48   8.498  0.0007
     wool:tension   2  48   4.189  0.0210
    <BLANKLINE>
    """
    grid = _crossed_grid(object, arguments).grouped(by)
    names = [name for name, x in grid.levels.items() if len(x) > 1 and name not in grid.by]
    shape = [len(grid.levels[name]) for name in names]
    functions, cells = np.column_stack([grid.linfct, grid.values]), grid.cells(names)
    noise, found = 1e-12 * np.abs(grid.linfct).max(axis=0), []
    for rows in grid.groups(grid.by):
        own = functions[rows[np.argsort(cells[rows])]]
        effects = dict(_effects(own.reshape(*shape, -1, order="F"), noise))
        tests = {
            ":".join(names[k] for k in axes): _tested(effects[axes], grid.coefficients)
            for axes in sorted(effects, key=lambda axes: (len(axes), axes))
        }
        if effects and grid.coefficients.null_space.size:
            tests["(confounded)"] = _confounded(list(effects.values()), grid.coefficients)
        found += [(x._replace(reasons=x.reasons.strip("d")), rows[0], k) for k, x in tests.items()]
    if not (found := [each for each in found if each[0].df]):
        raise RlikeError("There are no factors to test")
    return _table(grid, *map(list, zip(*found, strict=True)))


def _crossed_grid(object: Fit | EmmGrid, arguments: dict[str, Any]) -> EmmGrid:
    if isinstance(object, EmmGrid | EmmList):
        grid, is_nested = as_grid(object, "joint_tests").with_options(arguments), False
    else:
        fit = needs(object, Estimates, "joint_tests")
        arguments.setdefault("cov_reduce", _around_mean)
        grid = ref_grid(fit, **arguments)
        terms = fit.frame.terms.term_names
        homes = [{term for term in terms if name in term} for name in grid.levels]
        is_nested = any(inner and inner < outer for inner in homes for outer in homes)
    if is_nested or grid.nesting or len(grid.values) < math.prod(map(len, grid.levels.values())):
        raise RlikeError(
            "joint_tests needs crossed predictors, each with a main effect: for nested ones use"
            " Anova, or .test(joint=True) of their contrasts"
        )
    return grid


def _around_mean(x: Floats) -> list[float]:
    """1 to each side, as in R, or further where so small a step would be lost to rounding."""
    step = max(1, 1e-6 * abs(mean := float(x.mean())))
    return [mean - step, mean + step]


def _effects(
    cells: Floats, noise: Floats, compared: tuple[int, ...] = (), axis: int = 0
) -> Iterator[tuple[tuple[int, ...], Floats]]:
    """For each set of axes, the differences along them of the means over the others, unless nil."""
    cells[..., :-1] *= np.abs(cells[..., :-1]) > noise
    if not cells[..., :-1].any():
        return
    if axis < cells.ndim - 1:
        yield from _effects(cells.mean(axis, keepdims=True), noise, compared, axis + 1)
        yield from _effects(np.diff(cells, axis=axis), noise, (*compared, axis), axis + 1)
    elif compared:
        yield compared, cells.reshape(-1, cells.shape[-1])


def _confounded(effects: Sequence[Floats], coefficients: Coefficients) -> _Joint:
    """What all the differences hold beyond the parts of each effect that can be estimated."""
    whole = _tested(np.vstack(effects), coefficients)
    parts = _tested(np.vstack([_estimable(x, coefficients) for x in effects]), coefficients)
    return _Joint(whole.from_printed - parts.from_printed, whole.df - parts.df)
