"""R's lists and data frames. What they hold is converted only when it is looked at."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import fields, is_dataclass
from functools import cached_property, partial
from typing import Any, TypeGuard

import numpy as np
import pandas as pd

from rlike.arrays import Ints
from rlike.errors import RlikeError, completed, did_you_mean
from rlike.values import coerce, exchange
from rlike.values.layouts import layout_of, shaped, size_of
from rlike.values.naming import counted_from_one, make_unique, name_tuple, pick_names
from rlike.values.row_names import CHOSEN, distinct_row_names
from rlike.values.vectors import Layout, Matrix, NameArray, Numeric, Record, Value, Vector


class _Holder(Record):
    def ask(self, accessor: str, **options: str) -> Value:
        raise RlikeError(f"{accessor}() needs a fitted model, not a list or a data frame")

    @cached_property
    def source(self) -> object:  # type: ignore[override]
        return exchange.to_user(self)


class Opaque(Record):
    """Any other Python object, such as a fit or a function, which a list may hold."""

    def __init__(self, source: object) -> None:
        self.source = source

    @property
    def names(self) -> Sequence[str]:
        source: Any = self.source
        if self._is_mapping:
            return [str(key) for key in source.keys()]  # noqa: SIM118
        declared = [field.name for field in fields(source)] if is_dataclass(source) else []
        return list(filter(self._may_be_field, dict.fromkeys([*declared, *dir(source)])))

    @property
    def _is_mapping(self) -> bool:
        return hasattr(type(self.source), "keys")

    def _may_be_field(self, name: str) -> bool:
        is_method = callable(getattr(type(self.source), name, None))
        is_listed = name in getattr(self.source, "_FIELDS", ())
        return is_listed or not (name.startswith("_") or is_method)

    def member(self, name: str) -> object:
        """`source$name` as Python has it. The name may be cut short."""
        source: Any = self.source
        spelt = name.replace(".", "_")
        is_whole = hasattr(type(source), spelt) or spelt in getattr(source, "__dict__", ())
        if is_whole and not self._is_mapping and self._may_be_field(spelt):
            return getattr(source, spelt)
        spellings = {known.replace(".", "_"): known for known in self.names}
        # R's own fields go first, so that `res` is not ambiguous beside our `resid`.
        in_r = completed(spelt, getattr(source, "_FIELDS", ()))
        found = spelt if spelt in spellings else in_r or completed(spelt, spellings)
        if found is None:
            raise RlikeError(
                f"a {type(self.source).__name__} has no field '{name}'"
                + did_you_mean(name, spellings)
            )
        return source[spellings[found]] if self._is_mapping else getattr(source, found)

    def field(self, name: str) -> Value:
        return exchange.to_value(self.member(name))

    def ask(self, accessor: str, **options: str) -> Value:
        if (read := getattr(self.source, "_by_accessor", None)) is None:
            raise RlikeError(f"{accessor}() cannot read this {type(self.source).__name__}")
        return exchange.to_value(read(accessor, **options))


class List(_Holder):
    """R's list. Its items are Python's objects, so that a long list passes to and fro quickly."""

    def __init__(
        self, items: Sequence[object], tags: NameArray | None = None, grid: Layout | None = None
    ) -> None:
        #: R's `names`, which a list may lack.
        self.items, self.tags = items, tags
        #: Its rows and columns, if it is a matrix such as `sapply` makes of several lists.
        self.grid = grid

    @classmethod
    def of_columns(cls, columns: Sequence[List], names: NameArray | None) -> List:
        """A matrix of lists of one length."""
        grid = Layout((len(columns[0]), len(columns)), (columns[0].tags, names))
        return cls([item for column in columns for item in column.items], None, grid)

    def rearranged(self, move: Callable[[Vector], Value]) -> List:
        """What an operation that only moves a matrix's cells makes of this one."""
        assert self.grid
        places = coerce.as_vector(
            move(shaped(coerce.whole_numbers(np.arange(len(self))), self.grid))
        )
        cells = coerce.flatten(places)
        rows = np.nan_to_num(coerce.as_numbers(cells), nan=-1).astype(np.intp)
        return List(self.pick(rows).items, cells.names, layout_of(places))

    @classmethod
    def of(cls, values: Iterable[object], tags: NameArray | None = None) -> List:
        """A list of values."""
        return cls([exchange.as_item(value) for value in values], tags)

    def __len__(self) -> int:
        return len(self.items)

    @property
    def names(self) -> Sequence[str]:
        return name_tuple(self.tags) or ("",) * len(self.items)

    def field(self, name: str) -> Value:
        full = completed(name, self.names)
        return exchange.to_value(self.items[self.names.index(full)]) if full else None

    def fields(self) -> list[Value]:
        return [exchange.to_value(item) for item in self.items]

    def pick(self, rows: Ints) -> List:
        """The items at these positions, with NULL for -1."""
        items = [self.items[row] if row >= 0 else None for row in rows.tolist()]
        return List(items, pick_names(self.tags, rows))


class Column:
    """A frame's column. One from pandas keeps its exact type for as long as only rows move."""

    def __init__(self, get: Callable[[], Any], name: str = "x", is_computed: bool = False) -> None:
        self._get, self._name, self.is_computed = get, name, is_computed

    @classmethod
    def of(cls, value: Value) -> Column:
        plain = coerce.as_vector(value).named(None)
        return cls(lambda: plain, is_computed=True)

    @cached_property
    def held(self) -> Any:
        """A vector, or an array of NumPy's or pandas'."""
        return self._get()

    @cached_property
    def vector(self) -> Vector:
        return coerce.as_vector(exchange.to_value(self.held, self._name))

    def pick(self, rows: Ints) -> Column:
        """The elements at these positions, with NA for -1."""

        def get() -> Any:
            if isinstance(self.held, pd.arrays.DatetimeArray | pd.arrays.PeriodArray):
                return self.held.take(rows, allow_fill=True)  # A vector would lose the time zone.
            if self.held is None or rows.min(initial=0) < 0:
                return coerce.pick(self.vector, rows)
            return self.held.take(rows)

        return Column(get, self._name)


class Frame(_Holder):
    """R's data frame. `labels` are its row names, and None stands for 1 to `height`."""

    #: The pandas frame that has just these columns and rows.
    origin: pd.DataFrame | None = None
    #: Whether R has a tibble. Its chosen rows are numbered afresh, and one column is still a frame.
    is_tibble = False

    def __init__(
        self,
        names: Sequence[str],
        columns: Sequence[Column],
        height: int,
        labels: pd.Index[Any] | None = None,
        is_numbered: bool = True,
    ) -> None:
        self._names, self.columns, self.height, self.labels = names, columns, height, labels
        #: Whether rlike invented the labels, rather than the user's data bringing them.
        self.is_numbered = is_numbered

    @classmethod
    def of(
        cls, names: Sequence[str], vectors: Sequence[Vector], labels: pd.Index[Any] | None = None
    ) -> Frame:
        """A new frame of vectors of one length."""
        height = len(vectors[0]) if vectors else 0 if labels is None else len(labels)
        columns = [Column.of(vector) for vector in vectors]
        return cls(names, columns, height, labels, labels is None)

    @property
    def names(self) -> Sequence[str]:
        return self._names

    @property
    def row_names(self) -> pd.Index[Any]:
        return counted_from_one(self.height) if self.labels is None else self.labels

    def given_row_names(self) -> NameArray | None:
        labels = self.labels
        if labels is None or not len(labels):
            return None
        # pandas numbers from 0 the rows that have no labels.
        starts = (0, 1) if isinstance(labels, pd.RangeIndex) else (1,)
        if labels.dtype.kind != "i" or labels.dtype == CHOSEN or labels[0] not in starts:
            return labels
        return None if labels.equals(pd.RangeIndex(labels[0], labels[0] + len(labels))) else labels

    def field(self, name: str) -> Value:
        full = completed(name, self._names)
        return self.columns[self._names.index(full)].vector if full else None

    def fields(self) -> list[Value]:
        return [*self.vectors()]

    def vectors(self) -> list[Vector]:
        """Every column, in order."""
        return [column.vector for column in self.columns]

    def with_columns(
        self, columns: Sequence[Value | Column], names: Sequence[str] | None = None
    ) -> Frame:
        """The same rows with other columns."""
        held = [c if isinstance(c, Column) else Column.of(c) for c in columns]
        names = self._names if names is None else names
        return Frame(names, held, self.height, self.labels, self.is_numbered).classed_like(self)

    def plain(self) -> Frame:
        """The frame, or what R's `as.data.frame` makes of a tibble."""
        return Frame(self._names, self.columns, self.height) if self.is_tibble else self

    def classed_like(self, other: Frame) -> Frame:
        """This new frame, made a tibble if the other is one."""
        self.is_tibble = other.is_tibble
        return self

    def only(self, chosen: Sequence[int]) -> Frame:
        """The columns at these positions. Repeated names get a suffix."""
        names = make_unique([self._names[j] for j in chosen])
        return self.with_columns([self.columns[j] for j in chosen], names)

    def pick(self, rows: Ints) -> Frame:
        """The rows at these positions, with NA for -1. Repeated row names get a suffix."""
        if self.is_tibble:
            columns = [column.pick(rows) for column in self.columns]
            return Frame(self._names, columns, len(rows)).classed_like(self)
        return PickedRows(self, rows)

    def spread(self, value: Value) -> list[Value]:
        """The part of `value` that goes with each column: its own, or its cells recycled."""
        width = len(self._names)
        if isinstance(value, Record):
            parts = value.fields()
            return [parts[j % len(parts)] for j in range(width)]
        cells = coerce.flatten(value).named(None)
        if len(cells) == 1:
            return [cells] * width
        cells = coerce.recycle(cells, self.height * width)
        return [cells.take(np.arange(self.height) + j * self.height) for j in range(width)]


class PickedRows(Frame):
    """Some rows of a frame. pandas can take them from all its columns at once, so these wait."""

    def __init__(self, whole: Frame, rows: Ints) -> None:
        self._whole, self._rows = whole, rows
        self._names, self.height, self.is_numbered = whole.names, len(rows), whole.is_numbered

    @cached_property
    def columns(self) -> Sequence[Column]:  # type: ignore[override]
        return [column.pick(self._rows) for column in self._whole.columns]

    @cached_property
    def labels(self) -> pd.Index[Any]:  # type: ignore[override]
        labels = self._whole.row_names
        return distinct_row_names(pick_names(labels, self._rows), self._rows, labels)

    def taken_by_pandas(self) -> pd.DataFrame | None:
        """The rows as a new DataFrame, if they all come from one."""
        origin = self._whole.origin
        if origin is None or np.count_nonzero(self._rows < 0):
            return None
        taken = origin.take(self._rows)
        taken.index = distinct_row_names(taken.index, self._rows, origin.index)
        return taken


def is_frame(value: Value) -> TypeGuard[Record]:
    """Whether the value is a data frame, ours or one that a formula has found."""
    return isinstance(value, Record) and not isinstance(value, List | Opaque)


def grid_of(value: Value) -> Layout | None:
    """The layout of an array, or of a matrix of a list's items."""
    return value.grid if isinstance(value, List) else layout_of(value)


def as_frame(record: Record) -> Frame:
    """A record of columns as a `Frame`."""
    if isinstance(record, Frame):
        return record
    names = record.names
    columns = [Column(partial(record.field, name)) for name in names]
    if isinstance(record.source, pd.DataFrame):
        return Frame(names, columns, len(record.source), record.source.index, False)
    return Frame(names, columns, len(columns[0].vector) if columns else 0)


def as_list(value: Value) -> List:
    """R's `as.list`."""
    if isinstance(value, List):
        return value
    if isinstance(value, Opaque):
        return List([value.source])
    if isinstance(value, Record):
        return List.of(value.fields(), np.array(value.names, dtype=object))
    cells = coerce.flatten(value)
    if type(cells) is Numeric and cells.exact is None and not np.isnan(cells.values).any():
        numbers = cells.values.tolist()  # These are their own items, as `to_item` would find.
        if not cells.integer or all(map(float.is_integer, numbers)):
            return List(list(map(int, numbers)) if cells.integer else numbers, cells.names)
    plain = cells.named(None)
    return List.of([plain.take(np.array([k])) for k in range(len(cells))], cells.names)


def count_rows(value: Value) -> int:
    """R's `NROW`."""
    if isinstance(value, List) and value.grid:
        return value.grid.dim[0]
    if isinstance(value, Record):
        return as_frame(value).height if is_frame(value) else len(as_list(value))
    if not isinstance(value, Matrix) and (layout := layout_of(value)):
        return layout.dim[0]
    return 0 if value is None else len(value)


def count_elements(value: Value) -> int:
    """R's `length`."""
    if isinstance(value, Record):
        return len(value) if isinstance(value, List) else len(value.names)
    return 0 if value is None else size_of(value)
