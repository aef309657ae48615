"""The values that R expressions compute with. Their arrays are shared, so never written to."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Protocol, Self, TypeAlias

import numpy as np

from rlike.arrays import Floats, Ints


@dataclass(eq=False)
class Numbers:
    """Anything stored as float64, with NaN for NA."""

    values: Floats

    def __len__(self) -> int:
        return len(self.values)

    def take(self, rows: Ints) -> Self:
        """The value at these positions."""
        return replace(self, values=self.values.take(rows, axis=0))


@dataclass(eq=False)
class Numeric(Numbers):
    """A numeric vector. `integer` only decides how it is written: 100000 or 1e+05."""

    integer: bool = False


class Logical(Numbers):
    """A logical vector, held as 0, 1 and NaN."""


@dataclass(eq=False)
class Time(Numbers):
    """R's Date (`unit` "days") or POSIXct ("seconds") since 1970, or a difftime."""

    unit: str
    is_duration: bool = False


@dataclass(eq=False)
class Matrix(Numbers):
    """A numeric matrix, one row an observation.

    `learnt` holds the arguments that make the same call give the same basis on new data,
    such as the knots of a spline.
    """

    column_names: tuple[str, ...] | None = None
    learnt: Mapping[str, Value] | None = None


class LogicalMatrix(Matrix):
    """A comparison of a matrix of several columns, held as 0, 1 and NaN."""


@dataclass(eq=False)
class Coded:
    """Anything stored as positions in a list of distinct strings, with -1 for NA."""

    codes: Ints
    levels: Sequence[str]

    def __len__(self) -> int:
        return len(self.codes)

    def take(self, rows: Ints) -> Self:
        """The value at these positions."""
        return replace(self, codes=self.codes.take(rows))


class Text(Coded):
    """A character vector. Its `levels` are in no particular order, and some may be unused."""


@dataclass(eq=False)
class Factor(Coded):
    """A factor. `contrasts` is what `C()` attached: a name such as "contr.sum", or a matrix."""

    ordered: bool = False
    contrasts: str | Matrix | None = None


class Record(ABC):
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
    def ask(self, accessor: str) -> Value:
        """`accessor(record)` for a fit, where `accessor` is such as "residuals" or "fitted"."""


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
