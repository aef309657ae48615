"""What `$` reads from in a formula: a data frame, a dict, an earlier fit or another result."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import ClassVar

import pandas as pd

from rlike.errors import ObjectNotFound, RlikeError, completed, did_you_mean
from rlike.sources.tables import Table
from rlike.values.records import Opaque
from rlike.values.vectors import Record, Value

#: Turns a Python object into a value, given a name for it in messages.
Reader = Callable[[object, str], Value]


class Fitted(ABC):
    """A fit, as a later formula can use it: `resid(fit)`, `fit$fitted.values`."""

    #: The fields that a formula can read.
    _IN_FORMULAS: ClassVar[tuple[str, ...]] = (
        *("coefficients", "residuals", "fitted.values", "linear.predictors"),
        *("weights", "model", "x"),
    )

    @abstractmethod
    def _by_accessor(self, accessor: str, **options: str) -> object:
        """What R's function of this name gives for the fit."""


class TableRecord(Record):
    """A frame or a dict in the caller's scope."""

    def __init__(self, table: Table, name: str, read: Reader) -> None:
        self.source = table.source
        self._table, self._name, self._read = table, name, read
        #: The columns that have been read, which are all that a pickled fit keeps.
        self.fields_read: set[str] = set()

    @property
    def names(self) -> Sequence[str]:
        return self._table.names

    def field(self, name: str) -> Value:
        full = completed(name, self.names)
        if full is None:
            raise ObjectNotFound(
                f"invalid type (NULL) for variable '{self._name}${name}': there is no such column"
                + did_you_mean(name, self.names)
            )
        self.fields_read.add(full)
        return self._read(self._table[full], f"{self._name}${name}")

    def ask(self, accessor: str, **options: str) -> Value:
        raise RlikeError(f"{accessor}() needs a fit, and '{self._name}' is a data frame")


class FitRecord(Record):
    """An earlier fit in the caller's scope."""

    def __init__(self, fit: Fitted, name: str, read: Reader) -> None:
        self.source = self._fit = fit
        self._name, self._read = name, read

    @property
    def names(self) -> Sequence[str]:
        return self._fit._IN_FORMULAS

    def field(self, name: str) -> Value:
        full = completed(name, self.names) or ""
        value = getattr(self._fit, full.replace(".", "_"), None)
        if value is None:
            raise ObjectNotFound(f"invalid type (NULL) for variable '{self._name}${name}'")
        if full == "coefficients" and isinstance(value, pd.Series):
            value = value.to_numpy()  # Its labels are not those of rows.
        return self._read(value, f"{self._name}${name}")

    def ask(self, accessor: str, **options: str) -> Value:
        return self._read(self._fit._by_accessor(accessor, **options), f"{accessor}({self._name})")


def is_result(x: object) -> bool:
    """Whether it is one of rlike's results that R holds as a list, such as a fit's summary."""
    return type(x).__module__.startswith("rlike.") and not callable(x)


class ResultRecord(Opaque):
    """Such a result in the caller's scope."""

    def __init__(self, result: object, name: str, read: Reader) -> None:
        super().__init__(result)
        self._name, self._read = name, read

    def member(self, name: str) -> Value:
        return self._read(super().member(name), f"{self._name}${name}")
