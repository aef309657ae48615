"""The values that R expressions compute with. Their arrays are shared, so never written to.

They are not dataclasses, which would add 1.5 ms to start-up and are slow to copy.
"""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol, Self, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from rlike.arrays import Floats, Ints
from rlike.printing.cells import NaLevel as NaLevel

#: R's names: strings with None for NA, or a pandas index that is made text only if need be.
NameArray: TypeAlias = "NDArray[np.object_] | pd.Index[Any]"


def taken_names(names: NameArray, rows: Ints) -> NameArray:
    """The names at these positions. pandas is slow to `take` text, so one name is read out."""
    is_one = len(rows) == 1 and names.dtype.kind == "O" and (row := rows.item()) >= 0
    if is_one and isinstance(name := names[row], str):
        return np.array([name], dtype=object)
    return names.take(rows)


class Layout(NamedTuple):
    """What makes a vector a matrix, an array or a table. Cells run down the columns."""

    dim: tuple[int, ...]
    dimnames: tuple[NameArray | None, ...]
    #: R's `names(dimnames(x))`.
    titles: tuple[str, ...] | None = None
    is_table: bool = False


class _Attributes:
    """Names and layout belong to the elements, so other elements come without them."""

    names: NameArray | None = None
    #: Whether it came as a frame's column, so that labels that only count are no names.
    is_column = False
    #: Only for arrays that are not a `Matrix`. Use `layouts.layout_of` and `layouts.shaped`.
    layout: Layout | None = None

    def _but(self, **changes: object) -> Self:
        copy = object.__new__(type(self))
        copy.__dict__ = self.__dict__ | changes
        return copy

    def _anew(self, **changes: object) -> Self:
        return self._but(names=None, layout=None, exact=None, **changes)

    def _taken_from(self, whole: _Attributes, rows: Ints) -> Self:
        if whole.names is not None:
            self.names = taken_names(whole.names, rows)
        return self

    def named(self, names: NameArray | None) -> Self:
        """The same elements as a plain vector with these names."""
        if names is self.names and self.layout is None:
            return self
        return self._but(names=names, layout=None)

    def laid_out(self, layout: Layout) -> Self:
        """The same elements as an array. One dimension's names are also the elements'."""
        return self._but(layout=layout, names=layout.dimnames[0] if len(layout.dim) == 1 else None)


class Numbers(_Attributes):
    """Anything stored as float64, with NaN for NA."""

    def __init__(self, values: Floats) -> None:
        self.values = values

    def __len__(self) -> int:
        return len(self.values)

    def with_values(self, values: Floats) -> Self:
        """Other numbers of the same kind."""
        return self._anew(values=values)

    def take(self, rows: Ints) -> Self:
        """The value at these positions."""
        return self.with_values(self.values.take(rows, axis=0))._taken_from(self, rows)


class Numeric(Numbers):
    """A numeric vector. `integer` only decides how it is written: 100000 or 1e+05."""

    #: The integers as they were given, if some are too large for a double to tell apart.
    exact: NDArray[Any] | None = None

    def __init__(self, values: Floats, integer: bool = False) -> None:
        self.values, self.integer = values, integer

    def take(self, rows: Ints) -> Self:
        taken = super().take(rows)
        if self.exact is not None:
            taken.exact = self.exact.take(rows)
        return taken


class Logical(Numbers):
    """A logical vector, held as 0, 1 and NaN."""


class Time(Numbers):
    """R's Date (`unit` "days") or POSIXct ("seconds") since 1970, or a difftime."""

    def __init__(self, values: Floats, unit: str, is_duration: bool = False) -> None:
        self.values, self.unit, self.is_duration = values, unit, is_duration

    @property
    def unit_name(self) -> str:
        """The unit as R writes it."""
        return "secs" if self.unit == "seconds" else self.unit


class Matrix(Numbers):
    """A numeric matrix, one row an observation.

    `learnt` holds the arguments that make the same call give the same basis on new data,
    such as the knots of a spline.
    """

    row_names: NameArray | None = None
    titles: tuple[str, ...] | None = None
    is_table = False
    integer = False
    #: R's other attributes, such as "scaled:center", which belong to these very rows.
    attributes: Mapping[str, Value] | None = None

    def __init__(
        self,
        values: Floats,
        column_names: tuple[str, ...] | None = None,
        learnt: Mapping[str, Value] | None = None,
    ) -> None:
        self.values, self.column_names, self.learnt = values, column_names, learnt

    def with_values(self, values: Floats) -> Self:
        """Other rows under the same column names."""
        return self._but(values=values, row_names=None, attributes=None)

    def take(self, rows: Ints) -> Self:
        taken = super().take(rows)
        if self.row_names is not None:
            taken.row_names = self.row_names.take(rows)
        return taken

    def unlearnt(self) -> Self:
        """The same matrix, which new data will make afresh."""
        return self._but(learnt=None)


class LogicalMatrix(Matrix):
    """A comparison of a matrix of several columns, held as 0, 1 and NaN."""


class Coded(_Attributes):
    """Anything stored as positions in a list of distinct strings, with -1 for NA."""

    def __init__(self, codes: Ints, levels: Sequence[str]) -> None:
        self.codes, self.levels = codes, levels

    def __len__(self) -> int:
        return len(self.codes)

    def with_codes(self, codes: Ints) -> Self:
        """Other positions among the same levels."""
        return self._anew(codes=codes)

    def with_levels(self, codes: Ints, levels: Sequence[str]) -> Self:
        """Positions among other levels."""
        return self._anew(codes=codes, levels=levels)

    def take(self, rows: Ints) -> Self:
        """The value at these positions."""
        return self.with_codes(self.codes.take(rows))._taken_from(self, rows)


class Text(Coded):
    """A character vector. Its `levels` are in no particular order, and some may be unused."""


NA_LEVEL = NaLevel("NA")


class Factor(Coded):
    """A factor. `contrasts` is what `C()` attached: a name such as "contr.sum", or a matrix."""

    def __init__(
        self,
        codes: Ints,
        levels: Sequence[str],
        ordered: bool = False,
        contrasts: str | Matrix | None = None,
    ) -> None:
        self.codes, self.levels, self.ordered, self.contrasts = codes, levels, ordered, contrasts

    @property
    def has_na_level(self) -> bool:
        return NaLevel in map(type, self.levels)

    @property
    def texts(self) -> list[str | None]:
        """R's `levels`, with None for the one that stands for NA."""
        return [None if isinstance(level, NaLevel) else level for level in self.levels]

    def with_levels(self, codes: Ints, levels: Sequence[str]) -> Self:
        """As in R, contrasts do not survive a change of levels."""
        return self._anew(codes=codes, levels=levels, contrasts=None)


class Record:
    """A data frame, a list or an earlier fit: something that `$` reads from."""

    #: The Python object, which is what the user's own functions are given.
    source: object

    @property
    @abstractmethod
    def names(self) -> Sequence[str]:
        """The names of the fields, in order."""

    @abstractmethod
    def field(self, name: str) -> Value:
        """`record$name`."""

    @abstractmethod
    def ask(self, accessor: str, **options: str) -> Value:
        """`accessor(record)` for a fit, where `accessor` is such as "residuals" or "fitted"."""

    def fields(self) -> list[Value]:
        """Every field, in order."""
        return [self.field(name) for name in self.names]

    def given_row_names(self) -> NameArray | None:
        """A data frame's row names, unless they are R's automatic ones."""
        return None


Vector: TypeAlias = Numeric | Logical | Time | Matrix | Text | Factor
#: None is R's NULL. A scalar is a vector of length one.
Value: TypeAlias = Vector | Record | None


class Names(Protocol):
    """Where an expression finds what it names."""

    def value(self, name: str) -> Value:
        """The variable of this name. Raises `ObjectNotFound` if there is none."""

    def function(self, name: str, *, is_r_function: bool) -> Callable[..., Value] | None:
        """The user's function of this name, wrapped to take and return values.

        When rlike has an R function of the same name, only one that the user wrote masks it.
        """


def number(value: float, *, integer: bool = False) -> Numeric:
    """A numeric vector of length one."""
    return Numeric(np.array([value], dtype=float), integer)
