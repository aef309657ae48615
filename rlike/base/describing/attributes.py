"""R's `attr` and `attributes`."""

from __future__ import annotations

from rlike.base.arguments import Lazy
from rlike.base.looking.classes import class_
from rlike.base.registry import PYTHON_ONLY, any_function, on_values
from rlike.errors import RlikeError, completed
from rlike.values.array import RArray
from rlike.values.exchange import to_value
from rlike.values.layouts import layout_of
from rlike.values.naming import name_array
from rlike.values.records import List, Opaque, as_frame, is_frame
from rlike.values.vectors import Factor, Time, Value

_HAVE_FUNCTIONS = ("names", "dim", "dimnames", "levels")


@PYTHON_ONLY.public(reduces=True)
def attr(x: Lazy, which: str) -> Value:
    """R's `attr`: one attribute of a value.

    Parameters
    ----------
    x : any value
    which : str
        "names", "dim", "dimnames" or "levels"; what `scale` or `poly` noted on its result; or a
        result's field of that name, such as the "df" of `logLik`. Any other is an error.

    Returns
    -------
    The attribute.

    Examples
    --------
    >>> attr(scale([1, 2, 3]), "scaled:center")
    2.0
    """
    if which in _HAVE_FUNCTIONS:
        return to_value(any_function(which)(x.given))
    noted = getattr(x.given, "attributes", None) or getattr(x.given, "__dict__", {})
    if found := completed(which, noted) or completed(which.replace(".", "_"), noted):
        return to_value(noted[found])
    raise RlikeError(f"this {type(x.given).__name__} has no attribute '{which}' in rlike")


@PYTHON_ONLY.public()
def attributes(obj: Lazy) -> Value:
    """R's `attributes`: a list of a value's names, dimensions, levels and class.

    Parameters
    ----------
    obj : data, or a result that has `names`, such as a fit or its summary
        A data frame's are in the order of one that R has read from a file.

    Returns
    -------
    RList, or None if there are none

    Examples
    --------
    >>> attributes(lm("dist ~ speed", data("cars")))["class"]
    'lm'
    """
    x = obj.force()
    own = {name: to_value(any_function(name)(x)) for name in _having(x)}
    has_class = isinstance(x, Opaque | Factor | Time) or getattr(layout_of(x), "is_table", False)
    if has_class or is_frame(x):
        own["class"] = on_values(class_)(x)
    if is_frame(x):
        labels = as_frame(x).row_names
        are_numbers = labels.dtype.kind == "i"
        own["row.names"] = to_value(
            labels.to_numpy() if are_numbers else any_function("rownames")(x)
        )
    own |= obj.given.attributes or {} if isinstance(obj.given, RArray) else {}
    own = {name: value for name, value in own.items() if value is not None}
    return List.of(own.values(), name_array(own)) if own else None


def _having(x: Value) -> tuple[str, ...]:
    if layout_of(x):
        return "dim", "dimnames"
    return ("names", "levels") if isinstance(x, Factor) else ("names",)
