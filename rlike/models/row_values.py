"""A fit's response, weights and residuals."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from rlike.arrays import Floats, Ints, quiet


@dataclass(eq=False)
class RowValues:
    """A fit's numbers for each row of the model frame, zero weights included. Never written to.

    For a linear model the working weights are the prior weights, the working residuals are the
    residuals, and the linear predictor is the fitted value.
    """

    y: Floats
    prior_weights: Floats | None
    #: The weights and residuals of the last least-squares problem that was solved.
    working_weights: Floats | None
    working_residuals: Floats

    @cached_property
    def fitted(self) -> Floats:
        """On the scale of the response."""
        return self.y - self.working_residuals

    @cached_property
    def linear_predictor(self) -> Floats:
        """Xb plus the offset."""
        return self.fitted

    @cached_property
    def active(self) -> Ints | None:
        """The rows of positive working weight, or None if that is all of them."""
        weights = self.working_weights
        if weights is None or np.count_nonzero(weights) == len(weights):
            return None
        return np.flatnonzero(weights)

    def of_active(self, values: Floats) -> Floats:
        """Values for each row, without the rows of zero weight."""
        return values if self.active is None else values[self.active]

    def residuals(self, type: str) -> Floats:
        """The "working", "response", "pearson" or "deviance" residuals."""
        return self._weighted if type in ("pearson", "deviance") else self.working_residuals

    @cached_property
    def _weighted(self) -> Floats:
        if self.working_weights is None:
            return self.working_residuals
        with quiet():
            weighted: Floats = (self.working_residuals.T * np.sqrt(self.working_weights)).T
        return weighted


class DeferredRows(RowValues):
    """A linear model's rows, whose residuals take a pass over the data when they are first read."""

    def __init__(self, y: Floats, weights: Floats | None, find: Callable[[], Floats]) -> None:
        self.y, self.prior_weights, self.working_weights, self._find = y, weights, weights, find

    @cached_property
    def working_residuals(self) -> Floats:  # type: ignore[override]
        return self._find()

    @property
    def is_pending(self) -> bool:
        """Whether the residuals have yet to be found."""
        return "working_residuals" not in vars(self)

    def __reduce__(self) -> tuple[Any, ...]:
        return RowValues, (self.y, self.prior_weights, self.prior_weights, self.working_residuals)
