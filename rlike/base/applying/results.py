"""What the apply functions share: the arguments that they pass on, and joining the results."""

from __future__ import annotations

from collections.abc import Callable, Sequence

import numpy as np

from rlike.base.arguments import Argument, Given
from rlike.base.making.vectors import joined
from rlike.printing.printable import Printable
from rlike.values import coerce
from rlike.values.combine import concatenate
from rlike.values.exchange import as_item, to_value
from rlike.values.layouts import layout_of, shaped, size_of
from rlike.values.naming import name_tuple
from rlike.values.records import List, Opaque, as_list, count_elements, is_frame
from rlike.values.vectors import Layout, NameArray, Record, Time, Value, Vector

Function = Callable[..., object]


def with_arguments(function: Function, arguments: Sequence[Argument]) -> Function:
    """The function, with R's `...` after whatever it is then given."""
    if not arguments:
        return function
    given = [a if isinstance(a, Given) else Given(a.name, a.force()) for a in arguments]
    return lambda *first: function(*first, *given)


def value_of(result: object) -> Value:
    """A function's result as R's value, even if it came in a class of its own."""
    return to_value(result.source if isinstance(result, Opaque) else result)


def listed_results(results: Sequence[object], names: NameArray | None) -> List:
    """The results as a list, in which each keeps its class."""
    return List([as_item(result) for result in results], names)


def _are_alike_scalars(results: Sequence[object]) -> bool:
    return set(map(type, results)) in ({float}, {int}, {bool}, {str})


def cells_of(results: Sequence[object]) -> tuple[Vector, Vector] | None:
    """All the results end to end, and the first alone, if they are vectors of one length."""
    if _are_alike_scalars(results):
        cells = coerce.as_vector(value_of(list(results)))
        return cells, cells.take(np.arange(1))
    values = [value_of(result) for result in results]
    vectors = [x for x in values if not isinstance(x, Record | None)]
    if not values or len(vectors) < len(values) or len(set(map(size_of, vectors))) > 1:
        return None
    cells = concatenate([coerce.bare(x) if isinstance(x, Time) else x for x in vectors])
    return (cells, vectors[0]) if len(cells) else None


def simplified(results: Sequence[object], names: NameArray | None, as_array: bool = False) -> Value:
    """R's `simplify2array`: a vector of single values, a column for each longer one, or a list."""
    if results and isinstance(results[0], str) and isinstance(results[0], Printable):
        return listed_results(results, names)  # Formulas are text only in Python.
    found = cells_of(results)
    if found and size_of(found[1]) > 1:
        cells, first = found
        own = (as_array and layout_of(first)) or Layout((size_of(first),), (first.names,))
        layout = Layout((*own.dim, len(results)), (*own.dimnames, names))
        return shaped(coerce.unfactored(cells), layout)
    if found and _are_alike_scalars(results):
        return found[0].named(names)
    values = [value_of(result) for result in results]
    sizes = {count_elements(x) if isinstance(x, List) or is_frame(x) else 0 for x in values}
    if len(sizes) == 1 and min(sizes) > 1:
        return List.of_columns(list(map(as_list, values)), names)
    if not values or any(isinstance(x, Opaque) or count_elements(x) != 1 for x in values):
        return listed_results(results, names)
    values = [coerce.bare(x) if isinstance(x, Time) else x for x in values]
    return joined(list(zip(name_tuple(names) or [None] * len(values), values, strict=True)))
