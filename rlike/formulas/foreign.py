"""Frames and columns of polars, Arrow and the like, read through narwhals."""

from typing import Any

import narwhals as nw
import numpy as np
import pandas as pd
from numpy.typing import NDArray


def foreign_columns(x: object) -> dict[str, object] | None:
    """The columns of a frame by name, or None if `x` is not a frame."""
    frame = nw.from_native(x, eager_only=True, pass_through=True)
    if not isinstance(frame, nw.DataFrame):
        return None
    return {name: frame.get_column(name).to_native() for name in frame.columns}


def foreign_array(x: Any) -> NDArray[Any] | pd.api.extensions.ExtensionArray:
    """A column as NumPy or pandas would hold it."""
    if type(x).__module__.startswith("pyarrow"):
        return pd.arrays.ArrowExtensionArray(x)
    series = nw.from_native(x, series_only=True, pass_through=True)
    if not isinstance(series, nw.Series):
        return np.atleast_1d(np.asarray(x))
    if isinstance(series.dtype, nw.Enum):
        return pd.Categorical(series.to_list(), pd.Index(series.dtype.categories))
    if isinstance(series.dtype, nw.Datetime) and series.dtype.time_zone:
        in_utc = series.dt.convert_time_zone("UTC").to_numpy()
        return pd.DatetimeIndex(in_utc).tz_localize("UTC").array
    if series.dtype == nw.String or series.dtype == nw.Categorical:
        return np.array(series.to_list(), dtype=object)
    values: NDArray[Any] = series.to_numpy()
    return values
