"""Intervals and tests for the estimates of a grid: its `summary`, `confint` and `test`."""

import math
from dataclasses import replace
from typing import Any

import numpy as np

from rlike.arrays import Floats, Ints, quiet
from rlike.dispatch import method
from rlike.errors import RlikeError, as_number, check_level, match_arg
from rlike.marginal_means.adjustments import (
    Simultaneous,
    description,
    for_intervals,
    suitable_method,
)
from rlike.marginal_means.grid import By, EmmGrid
from rlike.marginal_means.table import EmmSummary, TableLayout
from rlike.models.arguments import as_floats
from rlike.printing.numbers import format_number
from rlike.values.coerce import labels, positions
from rlike.values.vectors import Factor, Matrix, Text, Vector

_TYPES = ("link", "lp", "linear.predictor", "response", "mu", "unlink")
_SIDES = {
    **dict.fromkeys(("-1", "-", "<", "left", "nonsuperiority"), -1),
    **dict.fromkeys(("0", "2", "!=", "=", "two-sided", "both", "equivalence"), 0),
    **dict.fromkeys(("1", "+", ">", "right", "noninferiority"), 1),
}


class _Inference:
    """Builds a summary's columns and notes."""

    def __init__(self, grid: EmmGrid) -> None:
        self.grid, options = grid, grid.options
        self.shown_df = as_number(options.get("df", grid.coefficients.df), "df")
        self.df = math.inf if math.isnan(self.shown_df) else self.shown_df
        self.side = _SIDES[match_arg(str(options.get("side", 0)), tuple(_SIDES), "side")]
        self.delta = as_number(options.get("delta", 0), "delta", 0)
        is_response = match_arg(options.get("type", "link"), _TYPES, "type") in _TYPES[3:]
        self.scale = grid.scale if is_response and grid.scale and grid.scale.link else None
        if self.scale and options.get("type") in ("mu", "unlink"):
            self.scale = replace(self.scale, then=None)
        self.estimable = grid.estimable
        self.is_normal = math.isinf(self.df) or not self.estimable.any()
        self.values = np.where(self.estimable, grid.values, np.nan)
        self.errors = np.where(self.estimable, grid.standard_errors, np.nan)
        self.groups = grid.groups(grid.by)
        self.notes = _first_notes(grid, is_back=self.scale is not None)
        estimates, slopes = self.back(self.values)
        self.numbers = {
            self.scale.heading if self.scale else grid.heading: estimates,
            "SE": self.errors * np.abs(slopes),
            "df": np.where(self.estimable, self.shown_df, np.nan),
        }

    def back(self, eta: Floats) -> tuple[Floats, Floats | float]:
        return self.scale.back(eta) if self.scale else (eta, 1.0)

    def families(self, tails: int) -> tuple[str, list[tuple[Ints, Simultaneous]]]:
        """The method of adjustment, and the estimable rows of each group."""
        grid, largest = self.grid, max(map(len, self.groups))
        name = suitable_method(grid.options.get("adjust", "none"), grid.is_pairwise, tails, largest)
        families = []
        for group in self.groups:
            rows = group[self.estimable[group]]
            family = Simultaneous(len(rows), self.df, tails)
            if name == "scheffe":
                family = family._replace(
                    rank=len(grid.coefficients.combinations(grid.linfct[group]))
                )
            if name == "mvt":
                errors = self.errors[rows]
                correlations = np.nan_to_num(grid.covariance(rows) / np.outer(errors, errors))
                family = family._replace(correlations=correlations)
            families.append((rows, family))
        return name if self.estimable.any() else "none", families

    def add_intervals(self) -> None:
        level = check_level(self.grid.options.get("level", 0.95))
        name, families = self.families(1 if self.side else 2)
        name, widths = for_intervals(name), self.errors.copy()
        for rows, family in families:
            widths[rows] *= family.critical_value(name, level) if family.size else 1
        lower = self.values - (math.inf if self.side < 0 else widths)
        upper = self.values + (math.inf if self.side > 0 else widths)
        ends = np.sort([self.back(lower)[0], self.back(upper)[0]], axis=0)
        names = ("asymp.LCL", "asymp.UCL") if self.is_normal else ("lower.CL", "upper.CL")
        self.numbers.update(zip(names, ends, strict=True))
        self.notes.append(f"Confidence level used: {format_number(level)}")
        if name != "none":
            words = description(name, [x for _, x in families], "estimates")
            self.notes.append(f"Conf-level adjustment: {words}")
        if self.scale:
            self.notes.append(
                f"Intervals are back-transformed from the {self.scale.full_name} scale"
            )

    def add_tests(self) -> None:
        null, side = null_values(self.grid), self.side
        distances = self.values - null
        if self.delta:
            distances = distances + side * self.delta if side else np.abs(distances) - self.delta
            side = side or -1
        t, p = distances / self.errors, np.full(len(null), np.nan)
        name, families = self.families(1 if side else 2)
        for rows, family in families:
            p[rows] = family.p_values(name, t[rows] * (side or 1)) if family.size else np.nan
        if (shown := self.back(null)[0]).any():
            self.numbers["null"] = shown
        self.numbers |= {"z.ratio" if self.is_normal else "t.ratio": t, "p.value": p}
        if name != "none":
            words = description(name, [x for _, x in families], "tests")
            self.notes.append(f"P value adjustment: {words}")
        if self.delta:
            kind = ("nonsuperiority", "equivalence", "noninferiority")[self.side + 1]
            threshold = format_number(self.delta, 5)
            self.notes.append(f"Statistics are tests of {kind} with a threshold of {threshold}")
        if side:
            self.notes.append(f"P values are {'left' if side < 0 else 'right'}-tailed")
        if self.scale:
            self.notes.append(f"Tests are performed on the {self.scale.full_name} scale")


def _first_notes(grid: EmmGrid, is_back: bool) -> list[str]:
    notes = []
    if grid.averaged:
        notes.append(f"Results are averaged over the levels of: {', '.join(grid.averaged)}")
    if grid.stuck_on:
        notes.append(
            f"Note: contrasts are still on the {grid.stuck_on} scale. Consider using\n"
            "      regrid() if you want contrasts of back-transformed estimates."
        )
    if "df" in grid.options:
        notes.append("Degrees-of-freedom method: user-specified")
    if grid.scale and not is_back:
        notes.append(f"Results are given on the {grid.scale.name} (not the response) scale.")
    return notes


def null_values(grid: EmmGrid) -> Floats:
    """What the null hypothesis claims for each estimate."""
    null = as_floats(grid.options.get("null", 0), "null", "numbers").ravel()
    if not len(null) or len(grid.values) % len(null):
        raise RlikeError(f"'null' has {len(null)} values, for {len(grid.values)} estimates")
    return np.resize(null, len(grid.values))


def variables_of(grid: EmmGrid, as_ratios: bool = False) -> dict[str, Vector]:
    """Each variable's column. Its levels are those of the grid, in their order."""
    columns: dict[str, Vector] = {}
    for name, levels in grid.levels.items():
        if isinstance(levels, Factor | Text):
            names = labels(levels)
            if as_ratios and isinstance(levels, Text):
                names = [label.replace(" - ", " / ") for label in names]
            distinct = list(dict.fromkeys(names))
            levels = Factor(np.array(positions(names, distinct)), distinct)
        if not isinstance(levels, Matrix):
            columns[name] = levels.take(grid.codes[name])
    return columns


@method("summary", EmmGrid)
def summary(grid: EmmGrid, infer: Any = None, *, by: By = ..., **options: Any) -> EmmSummary:
    """The estimates, with intervals and tests as `infer` asks."""
    grid = grid.grouped(by).with_options(options | {"infer": infer})
    wanted = np.atleast_1d(grid.options.get("infer", False))
    if wanted.dtype.kind not in "bif" or len(wanted) not in (1, 2):
        raise RlikeError("'infer' must be True or False, or one for intervals and one for tests")
    with quiet():
        inference = _Inference(grid)
        if wanted[0]:
            inference.add_intervals()
        if wanted[-1]:
            inference.add_tests()
    variables = variables_of(grid, as_ratios=bool(inference.scale and grid.compared))
    layout = TableLayout(variables, inference.numbers, grid.by, inference.groups, inference.notes)
    return EmmSummary.of(layout)


@method("confint", EmmGrid)
def _confint(grid: EmmGrid, parm: None, level: float, **options: Any) -> EmmSummary:
    if parm is not None:
        raise RlikeError("unused argument (parm): the intervals are for all the estimates")
    return summary(grid, (True, False), level=level, **options)


@method("as_data_frame", EmmGrid, EmmSummary)
def _as_data_frame(x: EmmGrid | EmmSummary) -> EmmSummary:
    layout = (summary(x) if isinstance(x, EmmGrid) else x)._layout
    return EmmSummary.of(layout._replace(is_precise=True))
