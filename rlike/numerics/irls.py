"""Iteratively reweighted least squares, with R's starting values and stopping rule."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Generic, NamedTuple, Protocol, TypeVar

import numpy as np

from rlike.arrays import Floats
from rlike.errors import RlikeError, warn
from rlike.numerics.exponential_families import Distribution
from rlike.numerics.factor import total_size
from rlike.numerics.factorising import rough_means
from rlike.numerics.least_squares import Solution, solve_shifted
from rlike.numerics.links import Link
from rlike.numerics.model_matrix import ModelMatrix
from rlike.numerics.threads import inner, rowwise

#: The part of a linear predictor that may cancel against the shift before that is taken afresh.
_FAR = 1e3
_NO_SHIFT = np.zeros(())


class Point(NamedTuple):
    """One place in the search."""

    eta: Floats
    mu: Floats
    #: d mu / d eta.
    slope: Floats
    deviance: float


class Outcome(NamedTuple):
    """Where iteration stopped. The solution and its weights are those of the last step."""

    solution: Solution
    working_weights: Floats
    point: Point
    iterations: int
    converged: bool
    boundary: bool


class Overall(NamedTuple):
    """What the likelihood of some rows needs to know of all of them."""

    deviance: float
    n_rows: int
    total_weight: float
    #: Whether any row of a binomial has more than one trial.
    has_repeats: bool


@dataclass(frozen=True, eq=False)
class Problem:
    """All of a generalised linear model but its columns. Use with NumPy's warnings off."""

    y: Floats
    weights: Floats
    #: The trials of a binomial given as two columns of counts. They are part of `weights` too.
    trials: Floats | None
    offset: Floats | float
    distribution: Distribution
    link: Link
    epsilon: float
    maxit: int

    def deviance(self, mu: Floats) -> float:
        """The deviance of these means."""
        return float(inner(self.weights, self.distribution.unit_deviance(self.y, mu)))

    def log_likelihood(self, mu: Floats, overall: Overall) -> float:
        """The part of the log-likelihood that these rows make."""
        distribution, deviance = self.distribution, overall.deviance
        if distribution.counts_weights:
            deviance *= self.weights.sum() / overall.total_weight
        else:
            deviance *= len(self.y) / overall.n_rows
        if distribution.counts_weights and not self.weights.any():
            return 0.0
        trials = self.trials if overall.has_repeats else None
        return distribution.log_likelihood(self.y, mu, self.weights, deviance, trials)

    def at(self, eta: Floats) -> Point:
        """The means and deviance that go with a linear predictor."""
        return Point(eta, *rowwise(self._at, eta, self.y, self.weights))

    def _at(self, eta: Floats, y: Floats, weights: Floats) -> tuple[Floats, Floats, float]:
        mu, slope = self.link.mu_and_slope(eta)
        return mu, slope, float(inner(weights, self.distribution.unit_deviance(y, mu)))

    def is_valid(self, point: Point) -> bool:
        """Whether the link and the distribution are defined there."""
        if self.link.gives_shares:
            return not math.isnan(point.deviance)
        return self.link.is_valid(point.eta) and self.distribution.is_valid(point.mu)

    def working_residuals(self, point: Point) -> Floats:
        """The residuals on the scale of the link."""
        residuals = self.y - point.mu
        residuals /= point.slope
        return residuals

    @cached_property
    def has_offset(self) -> bool:
        """Whether there is anything to add to Xb."""
        return isinstance(self.offset, np.ndarray) or self.offset != 0

    def working_problem(self, point: Point) -> tuple[Floats, Floats]:
        """The response and the weights of the next least-squares step."""
        y, weights = rowwise(self._linearised, *point[:3], self.y, self.weights)
        if self.has_offset:
            y -= self.offset
        return y, weights

    def _linearised(
        self, eta: Floats, mu: Floats, slope: Floats, y: Floats, prior: Floats
    ) -> tuple[Floats, Floats]:
        return (y - mu) / slope + eta, slope * slope * prior / self.distribution.variance(mu)

    def first_eta(self) -> Floats:
        """The linear predictor that the data suggests."""
        sizes = self.weights if self.trials is None else self.trials
        return self.link.eta(self.distribution.start(self.y, sizes))

    def fit(
        self, matrix: ModelMatrix, start: Floats | None = None, eta: Floats | None = None
    ) -> Outcome:
        """Iterate from `eta`, or from the coefficients `start`, or from the data."""
        if not matrix.n_columns:
            start = np.empty(0)
        if eta is None and start is not None:
            eta = matrix.times(start) + self.offset
        search = _InMemory(self, matrix)
        end = search.run(self.at(self.first_eta() if eta is None else eta), start)
        return Outcome(end.solution, search.weights, end.point, *end[-3:])


class Place(Protocol):
    """What the search reads of a point."""

    @property
    def deviance(self) -> float:
        """The deviance there."""


Where = TypeVar("Where", bound=Place)


class Ending(NamedTuple, Generic[Where]):
    """The last step, which went from `before` to `point`."""

    solution: Solution
    before: Where
    point: Where
    iterations: int
    converged: bool
    boundary: bool


class Search(ABC, Generic[Where]):
    """R's iteration and its stopping rule. A subclass reads the rows, wherever they are."""

    def __init__(self, n_columns: int, epsilon: float, maxit: int) -> None:
        self.n_columns, self.epsilon, self.maxit = n_columns, epsilon, maxit
        self.tol = min(1e-7, epsilon / 1000)

    @abstractmethod
    def step(self, point: Where, last: Solution | None) -> Solution:
        """Solve the weighted least-squares problem at a point."""

    @abstractmethod
    def after(self, solution: Solution) -> Where:
        """The point that a solution leads to."""

    @abstractmethod
    def is_valid(self, point: Where) -> bool:
        """Whether the link and the distribution are defined there."""

    @abstractmethod
    def suits_link(self, point: Where) -> bool:
        """Whether the link is."""

    def run(self, point: Where, start: Floats | None) -> Ending[Where]:
        """Iterate from a point, whose coefficients are `start` if it has any."""
        if not self.is_valid(point):
            if self.n_columns:
                raise RlikeError("cannot find valid starting values: please specify some")
            what = "fitted means" if self.suits_link(point) else "linear predictor values"
            raise RlikeError(f"invalid {what} in empty model")
        iterations, converged, boundary, last = 0, False, False, None
        while not converged and iterations < self.maxit:
            iterations += 1
            solution = self.step(point, last)
            before, point = point, self.after(solution)
            if boundary := not (math.isfinite(point.deviance) and self.is_valid(point)):
                solution, point = self._halved(
                    solution, point, last.coefficients if last else start
                )
            change = abs(point.deviance - before.deviance)
            converged, last = change / (abs(point.deviance) + 0.1) < self.epsilon, solution
        if not self.n_columns:
            iterations, boundary = 0, True
        return Ending(solution, before, point, iterations, converged, boundary)

    def _halved(
        self, solution: Solution, point: Where, previous: Floats | None
    ) -> tuple[Solution, Where]:
        """Step half as far from the previous coefficients, until the model is defined."""
        if previous is None:
            raise RlikeError(
                "no valid set of coefficients has been found: please supply starting values"
            )
        rules: list[tuple[str, Callable[[Where], bool]]] = [
            (" due to divergence", lambda point: math.isfinite(point.deviance)),
            (": out of bounds", self.is_valid),
        ]
        for loop, (reason, holds) in enumerate(rules, 1):
            if not holds(point):
                warn(f"step size truncated{reason}")
            halvings = 0
            while not holds(point):
                if (halvings := halvings + 1) > self.maxit:
                    raise RlikeError(f"inner loop {loop}; cannot correct step size")
                solution = solution.with_coefficients((solution.coefficients + previous) / 2)
                point = self.after(solution)
        return solution, point


class _InMemory(Search[Point]):
    #: The working weights of the last step.
    weights: Floats

    def __init__(self, problem: Problem, matrix: ModelMatrix) -> None:
        super().__init__(matrix.n_columns, problem.epsilon, problem.maxit)
        self._problem, self._matrix = problem, matrix

    def step(self, point: Point, last: Solution | None) -> Solution:
        y, self.weights = self._problem.working_problem(point)
        # As rows separate they lose their weight, and the slopes run away. Times a shift that
        # still counted those rows, the slopes would swamp the other rows' predictors.
        if last is None or total_size(last.shift * last.shifted_coefficients) > _FAR:
            shift, _ = rough_means(self._matrix, y, self.weights)
        else:
            shift = last.shift
        return solve_shifted(self._matrix, shift, y, _NO_SHIFT, self.weights, self.tol)

    def after(self, solution: Solution) -> Point:
        problem, eta = self._problem, solution.shifted_prediction(self._matrix)
        return problem.at(eta + problem.offset if problem.has_offset else eta)

    def is_valid(self, point: Point) -> bool:
        return self._problem.is_valid(point)

    def suits_link(self, point: Point) -> bool:
        return self._problem.link.is_valid(point.eta)
