"""What a plain DataFrame stands for in R, kept in its `attrs`."""

from typing import Any, TypeVar

import pandas as pd
from numpy.typing import NDArray

from rlike.printing.tibble import TIBBLE

_Frame = TypeVar("_Frame", bound=pd.DataFrame)
_KEY = "rlike"


def mark_invented(frame: _Frame) -> _Frame:
    """Note that rlike numbered the rows, so that nothing should be paired by those labels."""
    frame.attrs[_KEY] = "numbered"
    return frame


def has_invented_labels(x: object) -> bool:
    """Whether `x` is such a frame, and has not had one of its columns made the index since."""
    return isinstance(x, pd.DataFrame) and x.attrs.get(_KEY) == "numbered" and _is_unnamed(x.index)


def _is_unnamed(index: "pd.Index[Any]") -> bool:
    return index.nlevels == 1 and index.name is None


def mark_matrix(frame: _Frame) -> _Frame:
    """Note that R has a matrix here, as it has for `vcov`, and not a data frame."""
    frame.attrs[_KEY] = "matrix"
    return frame


def matrix_cells(frame: pd.DataFrame) -> NDArray[Any] | None:
    """The cells of a frame that is so marked, and still holds only numbers or only logicals."""
    if frame.attrs.get(_KEY) != "matrix":
        return None
    cells = frame.to_numpy()
    return cells if cells.dtype.kind in "fib" else None


def matrix_names(frame: pd.DataFrame) -> tuple["pd.Index[Any] | None", ...]:
    """The `dimnames` of such a matrix. pandas numbers from 0 what has no names."""
    return tuple(None if isinstance(x, pd.RangeIndex) and 0 in x else x for x in frame.axes)


def mark_tibble(frame: _Frame) -> _Frame:
    """Note that R has a tibble here, which prints briefly and stays a frame when subscripted."""
    frame.attrs[TIBBLE] = True
    return frame
