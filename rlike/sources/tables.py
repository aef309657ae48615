"""Whatever was passed as `data`, seen as columns with names."""

import math
from collections.abc import Mapping
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import is_scalar

from rlike.errors import RlikeError
from rlike.printing.cells import label_items

_HAS_COPY_ON_WRITE = int(pd.__version__.partition(".")[0]) >= 3
#: Copying fewer numbers than this costs next to nothing.
_WORTH_SHARING = 1_000_000
_LAZY_FRAMES = {
    ("pyarrow", "FileSystemDataset"): "arrow",
    ("polars", "LazyFrame"): "polars",
    ("dask", "DataFrame"): "dask",
}


def _is_large(frame: Any) -> bool:
    return bool(math.prod(frame.shape) >= _WORTH_SHARING)


class Table:
    """The columns of a pandas frame or of a mapping. Names are text, whatever the keys are."""

    def __init__(self, source: pd.DataFrame | Mapping[Any, object]) -> None:
        self.source = source
        #: The row labels, if the data has any.
        self.index = source.index if isinstance(source, pd.DataFrame) else None
        #: Whether it is large, and its library copies a column before any ordinary write to it.
        self.is_shareable = _HAS_COPY_ON_WRITE and self.index is not None and _is_large(source)

    @cached_property
    def _keys(self) -> dict[str, list[Any]]:
        source = self.source
        keys = label_items(source.columns) if isinstance(source, pd.DataFrame) else source
        by_name: dict[str, list[Any]] = {}
        for key in keys:
            by_name.setdefault(str(key), []).append(key)
        return by_name

    @property
    def names(self) -> tuple[str, ...]:
        """The names of the columns, in order."""
        return tuple(self._keys)

    def spare_columns(self, n_read: int) -> pd.DataFrame | dict[str, object] | None:
        """What keeps a pandas frame's unread columns as they are, unless that is a large copy."""
        frame = self.source
        if not isinstance(frame, pd.DataFrame):
            return None
        if n_read == len(frame.columns):
            return {}
        if _HAS_COPY_ON_WRITE:
            return frame.copy(deep=False)
        return None if _is_large(frame) else frame.copy()

    def to_pandas(self) -> pd.DataFrame:
        """The pandas frame, or one made of the columns."""
        if isinstance(self.source, pd.DataFrame):
            return self.source
        index = [0] if len(self.constants()) == len(self.names) else None
        return pd.DataFrame({name: self[name] for name in self.names}, index)

    def constants(self) -> list[str]:
        """The names in a dict that have one value for all the rows."""
        return [] if self.index is not None else [x for x in self.names if is_scalar(self[x])]

    def __contains__(self, name: str) -> bool:
        return name in self._keys

    def __getitem__(self, name: str) -> object:
        keys = self._keys[name]
        if len(keys) > 1:
            raise RlikeError(f"duplicated name '{name}' in data: {len(keys)} columns have it")
        return self.source[keys[0]]


def lazy_engine(x: object) -> str | None:
    """The library of a frame that is read in batches, without importing either."""
    return _LAZY_FRAMES.get((type(x).__module__.partition(".")[0], type(x).__name__))


def as_table(x: object) -> Table | None:
    """`x` as a table, or None if it is not a frame or a mapping."""
    if isinstance(x, pd.DataFrame | Mapping):
        return Table(x)
    if isinstance(x, np.ndarray):
        return Table({name: x[name] for name in x.dtype.names}) if x.dtype.names else None
    if lazy_engine(x) or not hasattr(x, "schema"):  # Spares ordinary values the import of narwhals.
        return None
    from rlike.values.foreign import foreign_columns

    columns = foreign_columns(x)
    if columns is None:
        return None
    table = Table(columns)
    table.is_shareable = _is_large(x)
    return table


def data_table(data: object, argument: str = "data") -> Table:
    """The table of a `data` argument."""
    table = as_table(data)
    if table is None:
        hint = "; collect() it first" if hasattr(data, "collect") else ""
        hint = "; compute() it first" if lazy_engine(data) == "dask" else hint
        raise RlikeError(
            f"'{argument}' must be a data.frame (a pandas or polars frame, an Arrow table or a"
            f" dict), not {type(data).__name__}{hint}"
        )
    return table
