"""Functions that make a vector or a list out of its elements."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from rlike.base.arguments import Lazy, ValueLike
from rlike.base.making.sequences import checked_count
from rlike.base.registry import Section, on_values
from rlike.errors import match_arg
from rlike.values import coerce
from rlike.values.array import RArray, RList
from rlike.values.combine import concatenate
from rlike.values.layouts import size_of
from rlike.values.naming import name_array, name_list
from rlike.values.records import List, Opaque, as_list
from rlike.values.vectors import Logical, Numeric, Record, Text, Value, Vector

entry = Section("Sequences")
_Tagged = tuple[str | None, Value]


def _items(value: Value, is_recursive: bool) -> list[_Tagged] | None:
    """The items of a list that joining opens, or None for a value that it takes as it is."""
    if not (is_recursive and isinstance(value, Record)) or isinstance(value, Opaque):
        return None
    items = as_list(value)
    return list(zip(items.names, items.fields(), strict=True))


def _parts(given: Sequence[_Tagged], is_recursive: bool) -> list[Vector | List]:
    """The vectors, or the lists that stay whole, that joining takes from some values."""
    parts: list[Vector | List] = []
    for _, value in given:
        if not isinstance(value, Record):
            parts += () if value is None else (value,)
        elif (items := _items(value, is_recursive)) is None:
            parts.append(as_list(value))
        else:
            parts += _parts(items, True)
    return parts


def _names(given: Sequence[_Tagged], is_recursive: bool) -> tuple[list[str | None], int]:
    """The names of the joined values, and how many of them no tag has reached.

    Under the tag "a", a name gives "a.b", and no name gives "a" alone or else "a1", "a2".
    """
    names, untagged = list[str | None](), 0
    for tag, value in given:
        items = _items(value, is_recursive)
        inner, count = _own_names(value) if items is None else _names(items, True)
        if not tag:
            names += inner
            untagged += count
            continue
        for place, own in enumerate(inner, 1):
            if own == "":
                names.append(tag if count == 1 else f"{tag}{place}")
            else:
                names.append(f"{tag}.{'NA' if own is None else own}")
    return names, untagged


def _own_names(value: Value) -> tuple[list[str | None], int]:
    if isinstance(value, Record):
        names, size = as_list(value).tags, len(as_list(value))
    else:
        names, size = (None, 0) if value is None else (value.names, size_of(value))
    return [""] * size if names is None else name_list(names), size


def _has_names(value: Value, is_recursive: bool) -> bool:
    if not isinstance(value, Record):
        return value is not None and value.names is not None
    inner = _items(value, is_recursive) or ()
    return as_list(value).tags is not None or any(_has_names(item, True) for _, item in inner)


def joined(given: Sequence[_Tagged], is_recursive: bool = False, use_names: bool = True) -> Value:
    """R's `c` of values and their tags."""
    if not (parts := _parts(given, is_recursive)):
        return None
    is_named = use_names and any(tag or _has_names(value, is_recursive) for tag, value in given)
    texts = _names(given, is_recursive)[0] if is_named else []
    names = name_array(texts) if texts else None
    if List in map(type, parts):
        return List([item for part in parts for item in as_list(part).items], names)
    return concatenate(parts).named(names)


@entry.public(returns=RArray)
def c(*values: Lazy, recursive: bool = False, use_names: bool = True, **named: Lazy) -> Value:
    """R's `c`: values joined end to end, as the most general type among them.

    Parameters
    ----------
    *values, **named : any values
        Keywords name the elements. A Python int is R's integer, and a float its double.
    recursive : bool
        Whether to open lists, as `unlist` does.
    use_names : bool
        Whether to keep names.

    Returns
    -------
    RArray. Factors give a factor, any list gives a list, and nothing gives None.

    Examples
    --------
    >>> c(1.5, NA, last=2)
              last
     1.5   NA  2.0
    """
    return joined([(x.name, _code_in_list(x.force())) for x in values], recursive, use_names)


def _code_in_list(value: Value) -> Value:
    """A formula is no vector in R, so joining it to anything makes a list."""
    return List([code]) if (code := coerce.language_of(value)) else value


@entry.public("list", returns=RList)
def rlist(*values: Lazy, **named: Lazy) -> Value:
    """R's `list`: any objects in a row, with names or without.

    Parameters
    ----------
    *values, **named : any objects
        Arrays and frames are copied.

    Returns
    -------
    RList

    Examples
    --------
    >>> rlist(n=2).n
    2
    """
    tags = [value.name or "" for value in values]
    return List([value.item() for value in values], name_array(tags) if any(tags) else None)


@entry.public()
def unlist(x: ValueLike, recursive: bool = True, use_names: bool = True) -> Value:
    """R's `unlist`: the elements of a list or a data frame as one vector.

    Parameters
    ----------
    x : any value
    recursive : bool
        Whether to open the lists inside it too.
    use_names : bool
        Whether to keep names.

    Returns
    -------
    RArray, or a factor if every item is one

    Examples
    --------
    >>> unlist(rlist(a=c(1, 2), b=3))
    a1 a2  b
     1  2  3
    """
    if not isinstance(x, Record):
        return None if x is None else coerce.as_vector(x)
    items = as_list(x)
    return joined(list(zip(items.names, items.fields(), strict=True)), recursive, use_names)


@entry.public(returns=RArray)
def vector(mode: str = "logical", length: int = 0) -> Value:
    """R's `vector`: zeros, FALSE, empty strings or a list of NULL, to fill in later.

    Parameters
    ----------
    mode : {"logical", "integer", "numeric", "double", "character", "list"}
    length : int

    Returns
    -------
    RArray or RList

    Examples
    --------
    >>> vector("numeric", 2)
    [1] 0 0
    """
    mode = match_arg(mode, ("logical", "integer", "numeric", "double", "character", "list"), "mode")
    zeros = np.zeros(checked_count(length, "length", "vector()"))
    if mode == "list":
        return List([None] * length)
    if mode == "character":
        return Text(zeros.astype(np.intp), [""])
    return Logical(zeros) if mode == "logical" else Numeric(zeros, mode == "integer")


@entry.public(returns=RArray)
def numeric(length: int = 0) -> Value:
    """R's `numeric`: a vector of zeros.

    Parameters
    ----------
    length : int

    Returns
    -------
    RArray

    Examples
    --------
    >>> numeric(2)
    [1] 0 0
    """
    return on_values(vector)("numeric", length)


@entry.public(returns=RArray)
def integer(length: int = 0) -> Value:
    """R's `integer`: a vector of whole zeros.

    Parameters
    ----------
    length : int

    Returns
    -------
    RArray

    Examples
    --------
    >>> integer(2)
    [1] 0 0
    """
    return on_values(vector)("integer", length)


@entry.public(returns=RArray)
def logical(length: int = 0) -> Value:
    """R's `logical`: a vector of FALSE.

    Parameters
    ----------
    length : int

    Returns
    -------
    RArray

    Examples
    --------
    >>> logical(2)
    [1] FALSE FALSE
    """
    return on_values(vector)("logical", length)


@entry.public(returns=RArray)
def character(length: int = 0) -> Value:
    """R's `character`: a vector of empty strings.

    Parameters
    ----------
    length : int

    Returns
    -------
    RArray

    Examples
    --------
    >>> character(2)
    [1] "" ""
    """
    return on_values(vector)("character", length)
