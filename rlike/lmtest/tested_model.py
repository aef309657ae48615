"""The model that lmtest's checks examine: as it was fitted, and as R's versions see it."""

from collections.abc import Callable, Mapping
from contextlib import suppress

from rlike.arrays import Floats, Ints
from rlike.caller.scope import Scope
from rlike.errors import RlikeError
from rlike.formulas.terms import parse_formula
from rlike.formulas.variables import Variables
from rlike.models.fit import Fit, needs
from rlike.models.fit_names import call_text
from rlike.models.formula_data import formula_frame, one_response_problem
from rlike.models.linear import LinearFit
from rlike.models.refusals import naming_bad_values
from rlike.models.side_variables import LAST_COLUMN, row_order
from rlike.numerics.least_squares import solve
from rlike.printing.htest import Findings
from rlike.stats.auxiliary_regression import Regression
from rlike.stats.htest import warn_if_r_differs
from rlike.syntax.deparse import deparse

IGNORES_WEIGHTS = "ignores the weights"
COUNTS_ALIASED = "counts aliased columns in the degrees of freedom"


class TestedModel:
    """A fit, or formula text on data. Use inside `quiet()`."""

    #: The response less any offset, on the rows of positive weight.
    regression: Regression
    #: Where those rows are in the frame. None is all.
    active: Ints | None = None
    #: What the `data:` line shows.
    name: str

    def __init__(self, model: Fit | str, data: object, scope: Scope, function: str) -> None:
        self._data, self._scope = data, scope
        self._r_order: Ints | None = None
        self._is_misordered = False
        if isinstance(model, str):
            formula = parse_formula(model)
            self.frame = formula_frame(formula, self.side_variables(), drop_levels=False)
            self.design, self._matrix, self._y = one_response_problem(self.frame, function)
            y = self._y if self.frame.offset is None else self._y - self.frame.offset
            with naming_bad_values(self.frame):
                self.regression = Regression(self._matrix, y, None, solve(self._matrix, y))
            self.name = deparse(formula)
        else:
            fit = needs(model, LinearFit, function)
            self.frame, self.design, self.active = fit.frame, fit.design, fit.rows.active
            self._matrix, self._y = fit.matrix, fit.rows.y
            self.regression = Regression.of_fit(fit)
            self.name = scope.name_of(model) or call_text(fit)
        self._as_fitted = self.regression

    def side_variables(self) -> Variables:
        """Where a further formula finds its variables."""
        return Variables(self._data, self._scope)

    def order_by(self, key: object) -> None:
        """Put the rows in the order of a vector or a formula, if there is one."""
        if key is not None:
            order = row_order(key, self.side_variables(), self.frame)
            self.regression = self.regression.reordered(order.among(self.active))
            self._r_order, self._is_misordered = order.in_r, order.in_r is not order.rows

    def in_r(self, weights: Floats | None = None) -> Regression:
        """What lmtest fits: every row, with no offset and with only these weights."""
        regression = self._as_fitted
        if not (self.frame.offset is None and weights is None and self.frame.weights is None):
            regression = Regression.of(self._matrix, self._y, weights)
        return regression if self._r_order is None else regression.reordered(self._r_order)

    def faults(self, more: Mapping[str, bool] | None = None) -> dict[str, bool]:
        """What lmtest does wrong, and whether each applies to this model."""
        return {
            "ignores the offset": self.frame.offset is not None,
            IGNORES_WEIGHTS: self.frame.weights is not None,
            LAST_COLUMN: self._is_misordered,
            **(more or {}),
        }

    def compare(
        self, ours: Findings, in_r: Callable[[], Findings], more: Mapping[str, bool] | None = None
    ) -> None:
        """Warn if R's figures differ. They are worked out only where a fault applies."""
        if any((faults := self.faults(more)).values()):
            with suppress(RlikeError):  # R stops, and so has no figure to mislead with.
                warn_if_r_differs(ours, in_r(), faults)
