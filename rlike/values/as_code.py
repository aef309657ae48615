"""Values written as R code, which is how R makes text of a list."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from rlike.errors import RlikeError
from rlike.printing.layout import quoted
from rlike.values import coerce
from rlike.values.records import Opaque
from rlike.values.vectors import Logical, Numeric, Record, Text, Value, Vector


def as_words(value: Value) -> Text:
    """R's `as.character`, which writes a list's longer items as R code."""
    if isinstance(value, Opaque):
        raise RlikeError(f"cannot make text of a {type(value.source).__name__}")
    if not isinstance(value, Record):
        return coerce.as_characters(value)
    return coerce.text(
        [
            coerce.strings(item)[0] if isinstance(item, Text) and len(item) == 1 else as_code(item)
            for item in value.fields()
        ]
    )


def as_code(item: Value, *, shows_type: bool = False) -> str:
    """The code that makes a value. With `shows_type`, it has R's `1L` and `NA_real_`."""
    if item is None:
        return "NULL"
    if isinstance(item, Record) and not isinstance(item, Opaque):
        parts = [as_code(x, shows_type=shows_type) for x in item.fields()]
        return f"list({_tagged(item.names, parts)})"
    x = coerce.bare(coerce.flatten(item))
    words = coerce.labels(x)
    is_integer = isinstance(x, Numeric) and x.integer
    if is_integer and len(x) > 1 and set(np.diff(coerce.as_numbers(x))) in ({1}, {-1}):
        return f"{words[0]}:{words[-1]}"
    write = quoted if isinstance(x, Text) else "{}L".format if is_integer and shows_type else str
    gap = _typed_na(x) if shows_type and coerce.missing(x).all() else "NA"
    words = [gap if word is None else write(word) for word in coerce.strings(x)]
    if not words:
        return f"{coerce.mode_of(x)}(0)"
    return words[0] if len(x) == 1 else f"c({', '.join(words)})"


def _tagged(names: Sequence[str], parts: Sequence[str]) -> str:
    return ", ".join(f"{name} = {x}" if name else x for name, x in zip(names, parts, strict=True))


def _typed_na(x: Vector) -> str:
    return "NA" if isinstance(x, Logical) else f"NA_{coerce.mode_of(x).replace('numeric', 'real')}_"
