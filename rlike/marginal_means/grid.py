"""R's `emmGrid`: linear functions of the coefficients, labelled by the levels of some variables."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from types import EllipsisType
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeAlias, TypedDict, TypeVar, Unpack

import numpy as np

from rlike.arrays import Bools, Floats, Ints
from rlike.dispatch import method, no_method, use_method
from rlike.errors import RlikeError, completed, did_you_mean, listed
from rlike.marginal_means.scales import ResponseScale
from rlike.printing.printable import Printable
from rlike.values.vectors import Vector

if TYPE_CHECKING:
    from rlike.marginal_means.table import EmmSummary

Names: TypeAlias = str | Sequence[str] | None
#: Left out, it keeps the groups that there are. None ends them.
By: TypeAlias = Names | EllipsisType
Part = TypeVar("Part", bound=Printable)

#: The share of a function's length that may lie outside the span of the fitted rows.
ESTIMABLE = 1e-4


class Options(TypedDict, total=False):
    """How estimates are shown. `summary` takes these, and a grid keeps those it was made with."""

    infer: bool | Sequence[bool]
    level: float
    adjust: str
    type: str
    null: float | Sequence[float]
    side: str | int
    delta: float
    df: float


class Coefficients(NamedTuple):
    """What is kept of the fit."""

    kept: Ints
    covariance: Floats
    #: NaN where R shows NA, and tests are normal.
    df: float
    #: The length of each column, and in those units a basis of what cannot be estimated.
    lengths: Floats
    null_space: Floats
    #: The variables in each of the model's interactions.
    interactions: Sequence[frozenset[str]]

    def combinations(self, linfct: Floats) -> Floats:
        """The rows that combine some linear functions into a basis of them."""
        turns, sizes, _ = np.linalg.svd(linfct / self.lengths, full_matrices=False)
        return np.asarray(turns.T[sizes > 1e-9 * sizes.max(initial=0)])


@dataclass(frozen=True, repr=False, eq=False)
class EmmGrid(Printable):
    """A reference grid, marginal means or contrasts. It prints as its `summary`."""

    levels: Mapping[str, Vector]
    #: For each variable, the level of each row.
    codes: Mapping[str, Ints]
    #: A row for each estimate, and a column for each coefficient of the model.
    linfct: Floats
    #: On the scale of the linear predictor. One that is not estimable has an arbitrary value.
    values: Floats
    #: The weight of the data in each row's cell.
    counts: Floats
    coefficients: Coefficients
    scale: ResponseScale | None
    #: For each nested factor, those that it is nested in.
    nesting: Mapping[str, Sequence[str]] = field(default_factory=dict)
    heading: str = "prediction"
    by: tuple[str, ...] = ()
    averaged: tuple[str, ...] = ()
    #: For contrasts, the variables that they compare.
    compared: tuple[str, ...] = ()
    #: Whether each group holds the differences of all pairs, as Tukey's method needs.
    is_pairwise: bool = False
    #: The scale that contrasts are on, where they cannot be taken back from it.
    stuck_on: str | None = None
    options: Options = field(default_factory=lambda: Options())

    @property
    def estimable(self) -> Bools:
        """Whether the data determine each estimate."""
        scaled = self.linfct / self.coefficients.lengths
        outside = np.linalg.norm(scaled @ self.coefficients.null_space, axis=1)
        estimable: Bools = outside <= ESTIMABLE * np.linalg.norm(scaled, axis=1)
        return estimable

    @property
    def standard_errors(self) -> Floats:
        """On the scale of `values`."""
        rows = self.linfct[:, self.coefficients.kept]
        variances = np.einsum("ij,ij->i", rows @ self.coefficients.covariance, rows)
        errors: Floats = np.sqrt(np.maximum(variances, 0))
        return errors

    def covariance(self, rows: Ints) -> Floats:
        """That of some of the `values`."""
        functions = self.linfct[rows][:, self.coefficients.kept]
        return functions @ self.coefficients.covariance @ functions.T

    def named(self, names: Names) -> tuple[str, ...]:
        """Some of the variables, checked."""
        chosen = (names,) if isinstance(names, str) else () if names is None else tuple(names)
        for name in chosen:
            if name not in self.levels:
                hint = did_you_mean(str(name), self.levels) or f": it has {listed(self.levels, 12)}"
                raise RlikeError(f"No variable named {name} in the reference grid{hint}")
        return tuple(dict.fromkeys(chosen))

    def cells(self, names: Sequence[str]) -> Ints:
        """For each row, the rank of its levels of these variables. The first varies fastest."""
        cells = np.zeros(len(self.values), np.intp)
        for name in reversed(names):
            cells = cells * len(self.levels[name]) + self.codes[name]
        return np.unique(cells, return_inverse=True)[1]

    def groups(self, names: Sequence[str]) -> list[Ints]:
        """The rows of each of the `cells`."""
        cells = self.cells(names)
        return np.split(np.argsort(cells, kind="stable"), np.cumsum(np.bincount(cells))[:-1])

    def grouped(self, by: By) -> EmmGrid:
        """With other `by` groups."""
        if by is ... or set(names := self.named(by)) == set(self.by):
            return self
        return replace(self, by=names, is_pairwise=False)

    def r_rows(self, choose: Callable[[int], Ints]) -> EmmGrid:
        """R's `[`: the rows that are chosen from so many, as one family with no groups."""
        rows = choose(len(self.values))
        used = {k: np.unique(x[rows], return_inverse=True) for k, x in self.codes.items()}
        return replace(
            self,
            levels={name: x.take(used[name][0]) for name, x in self.levels.items()},
            codes={name: codes for name, (_, codes) in used.items()},
            linfct=self.linfct[rows],
            values=self.values[rows],
            counts=self.counts[rows],
            by=(),
            is_pairwise=False,
        )

    def with_options(self, options: Mapping[str, Any]) -> EmmGrid:
        """With these defaults for `summary`. Their names may be abbreviated."""
        known, merged = Options.__annotations__, dict[str, Any](self.options)
        for name, value in options.items():
            if (full := completed(name, known)) is None:
                raise RlikeError(f"unused argument ({name}){did_you_mean(name, known)}")
            if value is not None:
                merged[full] = value
        return replace(self, options=Options(**merged))  # type: ignore[typeddict-item]

    def summary(self, by: By = ..., **options: Unpack[Options]) -> EmmSummary:
        """The estimates as a table. See `emmeans` for the options."""
        table: EmmSummary = use_method("summary", self, by=by, **options)
        return table

    def test(self, joint: bool = False, by: By = ..., **options: Unpack[Options]) -> EmmSummary:
        """emmeans' `test`: a test of each estimate, or with `joint` an F test of each group."""
        table: EmmSummary = use_method("test", self, joint, by, **options)
        return table

    def lines(self, digits: int | None = None, signif_stars: bool | None = None) -> list[str]:
        return self.summary().lines()


class EmmList(Printable, Generic[Part]):
    """Several results by name, such as `emmeans` and `contrasts`."""

    def __init__(self, parts: Mapping[str, Part]) -> None:
        self._parts = dict(parts)

    def __getitem__(self, key: str | int) -> Part:
        return self._parts[key] if isinstance(key, str) else list(self)[key]

    def __iter__(self) -> Iterator[Part]:
        return iter(self._parts.values())

    def keys(self) -> list[str]:
        """The names of the parts."""
        return list(self._parts)

    def __getattr__(self, name: str) -> Part:
        full = None if name.startswith("_") else completed(name, self._parts)
        if full is None:
            raise AttributeError(f"the list has no part {name!r}")
        return self._parts[full]

    def lines(self, digits: int | None = None, signif_stars: bool | None = None) -> list[str]:
        return [
            line
            for name, part in self._parts.items()
            for line in (f"${name}" if name.isidentifier() else f"$`{name}`", *part.lines(), "")
        ]


def _for_each_part(generic: str) -> None:
    @method(generic, EmmList)
    def each(x: EmmList[Any], *args: Any, **kwargs: Any) -> EmmList[Any]:
        return EmmList({k: use_method(generic, v, *args, **kwargs) for k, v in x._parts.items()})


_for_each_part("summary")
_for_each_part("confint")


def as_grid(x: object, function: str) -> EmmGrid:
    """The grid, or the first of a list of them."""
    grid = x[0] if isinstance(x, EmmList) else x
    if not isinstance(grid, EmmGrid):
        raise no_method(function, x, ": it needs the result of emmeans()")
    return grid
