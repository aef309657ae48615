"""`rprint`: Python's scalars, arrays, Series and DataFrames, printed as their counterparts in R."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import islice, product
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pandas.api.types import is_scalar

from rlike.dispatch import unwrapped
from rlike.errors import RlikeError
from rlike.printing.cells import Elements, label_texts, mode_of_array, of_array, of_pandas
from rlike.printing.layout import (
    aligned,
    display_width,
    escaped,
    matrix,
    named_vector,
    unnamed_vector,
    widest,
)
from rlike.printing.names import is_syntactic
from rlike.printing.options import as_digits, current
from rlike.printing.printable import Printable, console_text
from rlike.printing.tibble import is_tibble, tibble_lines

#: The labels along one dimension.
Along = Any


def rprint(
    x: object,
    digits: int | None = None,
    signif_stars: bool | None = None,
    *,
    quote: bool = True,
    right: bool | None = None,
    row_names: bool = True,
) -> None:
    """Print as R's `print` does (package base).

    Parameters
    ----------
    x : object
        A result or a value. A Series or a dict of scalars is a named vector, a DataFrame is a
        data frame, and an array or a list of scalars is a vector or a matrix. NaN in pandas is NA.
    digits : int, optional
        Significant digits, by default those of `options`.
    signif_stars : bool, optional
        Whether a table of tests shows stars.
    quote : bool
        Whether the text of a vector or a matrix is in quotes.
    right : bool, optional
        Whether the text of a matrix, or the cells of a data frame, keep to the right.
    row_names : bool
        Whether a data frame shows its row names.

    Examples
    --------
    >>> rprint([1 / 3, 20])
    [1]  0.3333333 20.0000000
    """
    digits = None if digits is None else as_digits(digits)
    if (
        isinstance(x, pd.DataFrame)
        and not isinstance(x, Printable)
        and (right is False or not row_names)
    ):
        lines = _frame_lines(x, digits, right is not False, row_names)
    elif (right or not quote) and _is_text(x):
        lines = text_lines(x, quote=quote, right=bool(right))
    elif signif_stars is None:
        lines = value_lines(x, digits)
    elif isinstance(x := unwrapped(x), Printable):
        lines = x.lines(digits, signif_stars)
    else:
        raise RlikeError(f"'signif_stars' does not apply to a {type(x).__name__}")
    print(console_text(lines))


def _is_text(x: object) -> bool:
    is_array = isinstance(x, np.ndarray) and x.size > 0 and x.ndim <= 2
    return isinstance(x, str) or (is_array and of_array(np.asarray(x), None).is_text)


def text_lines(x: Any, *, quote: bool = False, right: bool = False) -> list[str]:
    """A vector or a matrix of text, as `noquote` and the arguments of `print` have it."""
    plain, names = np.atleast_1d(np.asarray(x, dtype=object)), getattr(x, "names", None)
    cells = of_array(plain, "character").cells(None, quote=quote)
    if plain.ndim == 2:
        columns = [cells[k : k + len(plain)] for k in range(0, len(cells), len(plain))]
        places = [f"[,{j}]".ljust(widest(column)) for j, column in enumerate(columns, 1)]
        return matrix(names, getattr(x, "columns", None) or places, columns, right=right)
    return unnamed_vector(cells, right) if names is None else named_vector(names, cells)


def value_lines(x: object, digits: int | None) -> list[str]:
    """The lines that R prints for the counterpart of `x`."""
    if x is None:
        return ["NULL"]
    if isinstance(x := unwrapped(x), Printable):
        return x.lines(digits)
    if isinstance(x, pd.DataFrame) and is_tibble(x):
        return tibble_lines(x)
    if isinstance(x, pd.DataFrame):
        is_design = x.attrs.get("design_shape") == x.shape
        return _frame_lines(x, digits) + (_design_lines(x.attrs) if is_design else [])
    if isinstance(x, pd.Series | pd.Index | pd.api.extensions.ExtensionArray):
        series, names = pd.Series(x), x.index if isinstance(x, pd.Series) else None
        if isinstance(series.dtype, pd.CategoricalDtype):
            return factor_lines(pd.Categorical(series), names)
        shown = of_pandas(series.iloc[: _count_shown(len(series))])
        return _vector_lines(shown, len(series), names, digits)
    if _is_list(x):
        return list_lines(x, digits)
    if isinstance(x, Mapping):
        return array_lines(np.array(list(x.values()), dtype=object), None, digits, [list(x)])
    array = x if isinstance(x, np.ndarray) else np.array(x, dtype=object)
    if not (array.ndim or is_scalar(array.item())):
        raise RlikeError(
            f"rprint prints results, vectors and matrices, not this {type(x).__name__}"
        )
    return array_lines(np.atleast_1d(array), None, digits)


def _is_list(x: object) -> bool:
    """Whether a dict or a list holds more than scalars, and is not the rows of a matrix."""
    if isinstance(x, Printable):
        return isinstance(x, Sequence) and hasattr(x, "keys")
    if isinstance(x, Mapping):
        return not all(item is None or is_scalar(item) for item in x.values())
    if not isinstance(x, list | tuple) or all(item is None or is_scalar(item) for item in x):
        return False
    are_rows = all(type(row) in (list, tuple, np.ndarray) and all(map(is_scalar, row)) for row in x)
    return not (are_rows and len(set(map(len, x))) == 1)


def _names(labels: Iterable[Any]) -> list[str]:
    return ["<NA>" if text is None else text for text in label_texts(labels)]


def _count_shown(count: int) -> int:
    most = current().max_print
    return count if count <= most + 1 else most


def _omitted(*parts: str) -> list[str]:
    """R's last line, if anything was left out."""
    what = " and ".join(filter(None, parts))
    return [f" [ reached 'max' / getOption(\"max.print\") -- omitted {what} ]"] if what else []


def _counted(count: int, one: str, many: str) -> str:
    return f"{count} {one if count == 1 else many}" if count else ""


def _vector_lines(shown: Elements, count: int, names: Along, digits: int | None) -> list[str]:
    if not count:
        return [f"{'' if names is None else 'named '}{shown.mode}(0)"]
    cells = shown.cells(digits, quote=shown.mode != "factor")
    if names is None:
        lines = unnamed_vector(cells, not shown.is_text)
    else:
        lines = named_vector(_names(names[: len(cells)]), cells)
    return lines + _omitted(_counted(count - len(cells), "entry", "entries"))


def factor_lines(factor: pd.Categorical, names: Along) -> list[str]:
    """A factor's labels, and then its levels."""
    shown = of_pandas(pd.Series(factor[: _count_shown(len(factor))]))
    empty = ["ordered()" if factor.ordered else "factor()"]
    lines = _vector_lines(shown, len(factor), names, None) if len(factor) else empty
    if getattr(own := factor.categories.name, "levels", None) == tuple(factor.categories):
        lines += getattr(own, "lines", list)()
    return [*lines, _levels_line(_names(factor.categories), bool(factor.ordered))]


def _levels_line(levels: list[str], ordered: bool) -> str:
    levels = [escaped(level) for level in levels]
    separator = " < " if ordered else " "
    room = current().width - len("Levels: ") - len("00 ... ")
    ends = np.cumsum([display_width(level) + len(separator) for level in levels])
    if len(levels) <= 1 or ends[-1] <= room:
        return "Levels: " + separator.join(levels)
    shown = max(1, int(np.sum(ends <= room)))
    first = levels[: max(1, shown - 1)]
    return f"{len(levels)} Levels: " + separator.join([*first, "...", *levels[-1:] * (shown > 1)])


def array_lines(
    array: NDArray[Any],
    mode: str | None,
    digits: int | None,
    dimnames: Sequence[Along] | None = None,
    titles: Sequence[str] | None = None,
    is_table: bool = False,
) -> list[str]:
    """A vector, a matrix or an array. A table has one format for all its cells."""
    dimnames = dimnames or [None] * array.ndim
    if is_table and not array.size:
        return [f"< table of extent {' x '.join(map(str, array.shape))} >"]
    if is_table:
        whole = of_array(array, mode)
        padded = aligned(whole.cells(digits, quote=False), right=not whole.is_text)
        cells = zip(whole.items, padded, strict=True)
        texts = np.array(["" if item is None else cell for item, cell in cells], dtype=object)
        array, mode = texts.reshape(array.shape, order="F"), "formatted"
    if array.ndim == 1:
        shown = of_array(array[: _count_shown(len(array))], mode)
        lines = _vector_lines(shown, len(array), dimnames[0], digits)
        if not titles or dimnames[0] is None:
            return lines
        return [titles[0], *lines]
    if array.ndim == 2:
        return _matrix_lines(array, mode, digits, dimnames, titles)
    lines = []
    for backwards in product(*map(range, array.shape[:1:-1])):
        places = backwards[::-1]
        labels = [_layer(k, axis, dimnames, titles) for axis, k in enumerate(places, 2)]
        layer = _matrix_lines(array.T[backwards].T, mode, digits, dimnames, titles)
        lines += [", , " + ", ".join(labels), "", *layer, ""]
    return lines


def _layer(place: int, axis: int, dimnames: Sequence[Along], titles: Sequence[str] | None) -> str:
    if dimnames[axis] is None:
        return str(place + 1)
    return (f"{titles[axis]} = " if titles else "") + _names(dimnames[axis])[place]


def _matrix_lines(
    array: NDArray[Any],
    mode: str | None,
    digits: int | None,
    dimnames: Sequence[Along],
    titles: Sequence[str] | None,
) -> list[str]:
    height, width = array.shape
    if not (height or width):
        return ["<0 x 0 matrix>"]
    across = min(width, current().max_print)
    down = min(height, current().max_print // max(across, 1))
    rows = None if dimnames[0] is None else _names(dimnames[0][:down])
    columns = None if dimnames[1] is None else _names(dimnames[1][:across])
    if not width:
        return matrix(rows or [f"[{i + 1},]" for i in range(down)], [], [])
    whole = of_array(array[:down, :across], mode)
    parts = (Elements(whole.mode, whole.items[j * down : (j + 1) * down]) for j in range(across))
    cells = [part.cells(digits, quote=True) for part in parts]
    return matrix(rows, columns, cells, right=not whole.is_text, titles=titles) + _omitted(
        _counted(height - down, "row", "rows"), _counted(width - across, "column", "columns")
    )


def _frame_lines(
    frame: pd.DataFrame, digits: int | None, right: bool = True, row_names: bool = True
) -> list[str]:
    height, width = frame.shape
    unnamed = [isinstance(side, pd.RangeIndex) and 0 in side for side in frame.axes]
    if any(unnamed) and "matrix" in frame.attrs.values():
        sides = [None if is_bare else x for is_bare, x in zip(unnamed, frame.axes, strict=True)]
        return array_lines(frame.to_numpy(), None, digits, sides)
    if not width:
        return [f"data frame with 0 columns and {height} row{'s' * (height != 1)}"]
    if not height:
        names = unnamed_vector(_names(frame.columns), right=False)
        return [*names, "<0 rows> (or 0-length row.names)"]
    shown = frame.iloc[: current().max_print // width]
    cells = [of_pandas(column).cells(digits, quote=False) for _, column in shown.items()]
    for names in frame.attrs.get("matrices", {}).values():
        if {*names} <= {*shown.columns} and shown.columns.is_unique:  # They share one format.
            block = shown[names].to_numpy()
            texts = of_array(block, mode_of_array(block)).cells(digits, quote=False)
            for k, j in enumerate(shown.columns.get_indexer(names)):
                cells[j] = texts[k * len(shown) : (k + 1) * len(shown)]
    margin = _names(shown.index) if row_names else [""] * len(shown)
    if not right:  # Numbers keep their common width.
        are_text = [of_pandas(column).is_text for _, column in shown.items()]
        cells = [aligned(x, not is_text) for x, is_text in zip(cells, are_text, strict=True)]
    lines = matrix(margin, _names(frame.columns), cells, right)
    return lines + _omitted(_counted(height - len(shown), "rows", "rows"))


def _design_lines(attributes: Mapping[Any, Any]) -> list[str]:
    """What R prints under a whole model matrix."""
    lines = ['attr(,"assign")', *value_lines(attributes["assign"], None)]
    if codings := attributes["contrasts"]:
        tag = 'attr(,"contrasts")'
        lines += [tag, *list_lines(codings, None, tag)]
    return lines


def list_lines(items: Any, digits: int | None, path: str = "") -> list[str]:
    """Each item under the subscript that reaches it."""
    names = list(items.keys()) if hasattr(items, "keys") else []
    if not len(items):
        return ["named list()" if getattr(items, "has_names", False) else "list()"]
    lines = []
    count = _count_shown(len(items))
    for k, item in enumerate(
        islice(items.values() if isinstance(items, Mapping) else items, count)
    ):
        tag = path + _tag(k, names[k] if names else "")
        shown = list_lines(item, digits, tag) if _is_list(item) else value_lines(item, digits)
        lines += [tag, *shown, ""]
    return lines + _omitted(_counted(len(items) - count, "entry", "entries"))


def _tag(place: int, name: object) -> str:
    if name is None:
        return "$<NA>"
    if name == "":
        return f"[[{place + 1}]]"
    return f"${name}" if is_syntactic(str(name)) else f"$`{name}`"
