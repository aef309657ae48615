"""What lm and glm refuse to fit, and how they name the cause."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from rlike.arrays import Floats
from rlike.errors import RlikeError, listed
from rlike.formulas.design import Design
from rlike.formulas.frame import ModelFrame
from rlike.formulas.stray_text import how_to_mend
from rlike.numerics.factorising import NotFinite
from rlike.numerics.least_squares import Solution
from rlike.values.vectors import Coded, Numbers


def check_frame(frame: ModelFrame) -> None:
    """Refuse a frame that no model can be fitted to."""
    check_rows(frame)
    check_weighted(frame)


def check_rows(frame: ModelFrame) -> None:
    """The part of `check_frame` that holds for any batch of the rows."""
    if not frame.terms.has_response:
        raise RlikeError("the formula has no response: write it left of the '~'")
    if frame.weights is not None and (frame.weights < 0).any():
        rows = frame.rows_where(frame.weights < 0)
        raise RlikeError(f"missing or negative weights not allowed: negative in {rows}")


def check_weighted(frame: ModelFrame) -> None:
    """The part of `check_frame` that holds only for all the rows together."""
    if not frame.n_weighted:
        raise RlikeError("0 (non-NA) cases: every weight is zero")


def numeric_response(frame: ModelFrame, needed_by: str) -> Floats:
    """The response as a vector, or as a matrix if it has several columns."""
    response = frame.values[0]
    if isinstance(response, Coded):
        raise RlikeError(
            f"NA/NaN/Inf in 'y': {needed_by} needs numbers, and the response"
            f" '{frame.terms.variable_names[0]}' is text or a factor{how_to_mend(response)}"
        )
    return response.values[:, 0] if response.values.shape[1:] == (1,) else response.values


@contextmanager
def naming_bad_values(frame: ModelFrame) -> Iterator[None]:
    """Turn the solver's complaint about Inf into an error that names the variable and rows."""
    try:
        yield
    except NotFinite:
        raise _not_finite(frame) from None


def check_singular(solution: Solution, design: Design, singular_ok: object) -> None:
    """Refuse aliased columns, unless they are allowed."""
    if singular_ok not in (True, False):
        raise RlikeError(f"'singular_ok' must be True or False, not {singular_ok!r}")
    if not singular_ok and solution.rank < len(design.assign):
        aliased = listed(np.delete(np.array(design.column_names, dtype=object), solution.kept))
        raise RlikeError(f"singular fit encountered: the columns before determine {aliased}")


def _not_finite(frame: ModelFrame) -> RlikeError:
    terms = frame.terms
    used = sorted({v for term in terms.terms for v in term})
    suspects = [("x", terms.variable_names[v], frame.values[v]) for v in used]
    suspects.append(("y", terms.variable_names[0], frame.values[0]))
    arrays = [(side, name, x.values) for side, name, x in suspects if isinstance(x, Numbers)]
    for side, name, extra in (("x", "weights", frame.weights), ("y", "offset", frame.offset)):
        arrays += [] if extra is None else [(side, name, extra)]
    for side, name, values in arrays:
        is_infinite = np.isinf(values.reshape(frame.n_rows, -1)).sum(axis=1) > 0
        if frame.weights is not None:
            is_infinite &= frame.weights > 0
        if is_infinite.any():
            rows = frame.rows_where(is_infinite)
            return RlikeError(f"NA/NaN/Inf in '{side}': '{name}' is infinite in {rows}")
    return RlikeError("NA/NaN/Inf in 'x': a product of the variables or weights overflows")
