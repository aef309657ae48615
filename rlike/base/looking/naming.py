"""Functions that read names, or make a copy with others."""

from __future__ import annotations

from rlike.base.arguments import (
    ValueLike,
)
from rlike.base.looking.sizes import extents
from rlike.base.registry import Section, on_values
from rlike.dispatch import has_method, use_method
from rlike.errors import RlikeError
from rlike.values import coerce
from rlike.values.array import RArray, RList
from rlike.values.frames import as_row_names
from rlike.values.layouts import layout_of, plain_layout, shaped
from rlike.values.naming import name_array, name_list, name_tuple
from rlike.values.records import (
    Frame,
    List,
    Opaque,
    as_frame,
    as_list,
    count_elements,
    grid_of,
    is_frame,
)
from rlike.values.vectors import (
    NameArray,
    Record,
    Text,
    Value,
)

entry = Section("Sizes and names")


def _as_text(names: NameArray | None) -> Text | None:
    return None if names is None else coerce.text(name_list(names))


def _dimnames(x: Value) -> tuple[NameArray | None, ...]:
    if is_frame(x):
        return as_frame(x).row_names, name_array(x.names)
    return layout.dimnames if (layout := grid_of(x)) else ()


@entry.public(returns=RArray)
def names(x: ValueLike) -> Value:
    """R's `names`: the names of the elements, of a list's items or of a frame's columns.

    Parameters
    ----------
    x : any value
        The names of a Series are its index.

    Returns
    -------
    RArray, or None

    Examples
    --------
    >>> names(c(a=1, b=2))
    [1] "a" "b"
    """
    if isinstance(x, Opaque) and has_method("names", x.source):
        return coerce.text(use_method("names", x.source))
    if isinstance(x, Record):
        return _as_text(x.tags if isinstance(x, List) else name_array(x.names))
    return None if x is None else _as_text(x.names)


@entry.public("setNames names<-")
def setNames(object: ValueLike, nm: ValueLike) -> Value:
    """R's `setNames` (package stats) and `names<-`: a copy with other names. Also `set_names`.

    Parameters
    ----------
    object : vector, list or data frame
    nm : vector, or None to remove them

    Returns
    -------
    A value of the same kind

    Examples
    --------
    >>> setNames(c(1, 2), c("a", "b"))
    a b
    1 2
    """
    count, given = count_elements(object), coerce.strings(nm)
    if len(given) > count:
        raise RlikeError(
            f"'names' attribute [{len(given)}] must be the same length as the vector [{count}]"
        )
    new = None if nm is None else name_array(given + [None] * (count - len(given)))
    if is_frame(object):
        frame = as_frame(object)
        return frame.with_columns(frame.columns, name_tuple(new) or [""] * count)
    if isinstance(object, Record):
        return List(as_list(object).items, new)
    if (layout := layout_of(object)) and len(layout.dim) == 1:
        return shaped(object, layout._replace(dimnames=(new,), titles=None))
    if layout and new is not None:
        raise RlikeError("a matrix takes no names here: use set_colnames or set_rownames")
    vector = coerce.as_vector(object)
    return None if object is None else vector if layout else vector.named(new)


@entry.public(reduces=True)
def unname(obj: ValueLike) -> Value:
    """R's `unname`: a copy without names.

    Parameters
    ----------
    obj : any value

    Returns
    -------
    A value of the same kind, or a scalar for one element

    Examples
    --------
    >>> unname(c(a=1, b=2))
    [1] 1 2
    """
    if layout := layout_of(obj):
        return shaped(obj, plain_layout(layout.dim)._replace(is_table=layout.is_table))
    return on_values(setNames)(obj, None)


@entry.public("rownames row.names", returns=RArray)
def rownames(x: ValueLike) -> Value:
    """R's `rownames`: the row names of a matrix or a data frame.

    Parameters
    ----------
    x : any value

    Returns
    -------
    RArray, or None

    Examples
    --------
    >>> rownames(head(data("mtcars"), 1))
    [1] "Mazda RX4"
    """
    return _as_text((*_dimnames(x), None, None)[0])


@entry.public("rownames<-")
def set_rownames(x: ValueLike, value: ValueLike) -> Value:
    """R's `rownames<-`: a copy with other row names.

    Parameters
    ----------
    x : matrix or data frame
    value : vector, or None to remove them

    Returns
    -------
    A value of the same kind

    Examples
    --------
    >>> rownames(set_rownames(matrix(0), "a"))
    [1] "a"
    """
    return _with_names_along(x, 0, value)


@entry.public(returns=RArray)
def colnames(x: ValueLike) -> Value:
    """R's `colnames`: the column names of a matrix or a data frame.

    Parameters
    ----------
    x : any value

    Returns
    -------
    RArray, or None

    Examples
    --------
    >>> colnames(data("cars"))
    [1] "speed" "dist"
    """
    return _as_text((*_dimnames(x), None, None)[1])


@entry.public("colnames<-")
def set_colnames(x: ValueLike, value: ValueLike) -> Value:
    """R's `colnames<-`: a copy with other column names.

    Parameters
    ----------
    x : matrix or data frame
    value : vector, or None to remove them

    Returns
    -------
    A value of the same kind

    Examples
    --------
    >>> colnames(set_colnames(matrix(0), "a"))
    [1] "a"
    """
    return _with_names_along(x, 1, value)


def _with_names_along(x: Value, axis: int, value: Value) -> Value:
    sizes = extents(x)
    if len(sizes) <= axis:
        raise RlikeError("attempt to set names along a dimension that this object lacks")
    new = name_array(coerce.strings(value)) if count_elements(value) else None
    if new is not None and len(new) != sizes[axis]:
        raise RlikeError(
            f"length of 'dimnames' [{axis + 1}] not equal to array extent, {sizes[axis]}"
        )
    if layout := layout_of(x):
        dimnames = (*layout.dimnames[:axis], new, *layout.dimnames[axis + 1 :])
        return shaped(coerce.as_vector(x), layout._replace(dimnames=dimnames))
    assert isinstance(x, Record)
    if axis:
        return on_values(setNames)(x, value)
    labels = None if new is None else as_row_names(new)
    return Frame(x.names, as_frame(x).columns, sizes[0], labels, labels is None)


@entry.public(returns=RList)
def dimnames(x: ValueLike) -> Value:
    """R's `dimnames`: the names along each dimension.

    Parameters
    ----------
    x : any value

    Returns
    -------
    RList, or None

    Examples
    --------
    >>> R(dimnames(data("cars")))[[2]]
    [1] "speed" "dist"
    """
    along, layout = _dimnames(x), layout_of(x)
    if all(each is None for each in along):
        return None
    return List.of(
        map(_as_text, along), name_array(layout.titles) if layout and layout.titles else None
    )


@entry.public("dimnames<-")
def set_dimnames(x: ValueLike, value: ValueLike) -> Value:
    """R's `dimnames<-`: a copy with other names along each dimension.

    Parameters
    ----------
    x : matrix, array or data frame
    value : list, or None
        A vector or None for each dimension. The list's own names are titles.

    Returns
    -------
    A value of the same kind

    Examples
    --------
    >>> set_dimnames(matrix(0), rlist("r", "c"))
      c
    r 0
    """
    given, count = as_list(value), len(extents(x))
    if len(given) > count:
        raise RlikeError(f"length of 'dimnames' [{len(given)}] must match that of 'dims' [{count}]")
    result: Value = x
    for axis, each in enumerate((given.fields() + [None] * count)[:count]):
        result = _with_names_along(result, axis, each)
    if layout := layout_of(result):
        titles = name_tuple(given.tags)
        return shaped(
            coerce.as_vector(result),
            layout._replace(titles=titles and (titles + ("",) * count)[:count]),
        )
    return result


set_names, row_names = setNames, rownames
