"""The arrays behind a pandas frame's columns. They are the user's, so they are never written to."""

from __future__ import annotations

import numpy as np
import pandas as pd

from rlike.values.from_python import Array


def column_at(frame: pd.DataFrame, position: int) -> Array:
    """Making a Series takes as long as solving a small model, so this uses a private method."""
    if read := getattr(frame, "_get_column_array", None):
        return read(position)  # type: ignore[no-any-return]
    column = frame.iloc[:, position]
    return column.to_numpy() if isinstance(column.dtype, np.dtype) else column.array


def column_called(frame: pd.DataFrame, name: str) -> Array | None:
    """The one column of just this name, found without looking at the others, or None."""
    names = frame.columns
    try:
        position = names.get_loc(name)
    except KeyError:
        return None
    # pandas would also match a date, or one level of several.
    is_exact = type(names) is pd.Index and isinstance(position, int)
    return column_at(frame, position) if is_exact else None  # type: ignore[arg-type]
