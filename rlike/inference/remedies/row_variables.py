"""Variables that a fit does not use but that describe its rows, such as clusters or times."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from rlike.errors import RlikeError
from rlike.formulas.frame import as_variable, terms_for
from rlike.formulas.language.evaluate import evaluate
from rlike.formulas.language.values import Matrix, Numeric, Record, Value, Vector
from rlike.formulas.scope import Scope
from rlike.formulas.terms import parse_formula
from rlike.formulas.variables import Variables
from rlike.model.fit import Fit


def row_variables(fit: Fit, given: object, argument: str, data: object = None) -> list[Vector]:
    """The variables of formula text, a vector, or several vectors, on the rows of the fit.

    A formula's names are looked up in `data`, by default the fit's, and then in the caller's scope.
    """
    if isinstance(given, str):
        return _from_formula(fit, given, argument, data)
    if isinstance(given, Mapping):
        given = list(given.values())
    is_several = isinstance(given, list | tuple) and len(given) and np.ndim(given[0])
    parts = given if is_several and isinstance(given, list | tuple) else [given]
    return [
        _on_fitted_rows(fit, column, argument)
        for part in parts
        for column in _columns(_aligned(fit, part, argument), argument)
    ]


def _from_formula(fit: Fit, text: str, argument: str, data: object) -> list[Vector]:
    if "~" not in text:
        raise RlikeError(f"'{argument}' as text must be a formula: write \"~ {text}\"")
    frame = fit.frame
    source = frame.source.resumed(Scope()) if data is None else Variables(data, Scope())
    terms = terms_for(parse_formula(text), source)
    if terms.has_response or not terms.variables:
        raise RlikeError(f"'{argument}' needs a formula such as \"~ z\", not {text!r}")
    variables = [c for node in terms.variables for c in _columns(evaluate(node, source), argument)]
    is_whole = frame.selected is None and frame.complete is None
    return [
        variable.take(frame.source_rows)
        if len(variable) == frame.n_source_rows and not is_whole
        else _on_fitted_rows(fit, variable, argument)
        for variable in variables
    ]


def _aligned(fit: Fit, part: object, argument: str) -> Value:
    """A Series is put in the order of the fit's labels, and never paired by position."""
    source, frame = Variables({}, None), fit.frame
    if isinstance(part, pd.Series | pd.DataFrame) and frame.source.row_labels is not None:
        source.labels = frame.labels if len(part) == frame.n_rows else frame.selected_labels
    return source.read(part, argument)


def _columns(value: Value, argument: str) -> list[Vector]:
    if isinstance(value, Record):
        return [as_variable(value.field(name), argument) for name in value.names]
    if isinstance(value, Matrix):
        return [Numeric(column) for column in value.values.T]
    return [as_variable(value, argument)]


def _on_fitted_rows(fit: Fit, variable: Vector, argument: str) -> Vector:
    frame = fit.frame
    if len(variable) == frame.n_rows:
        return variable
    if frame.complete is not None and len(variable) == len(frame.complete):
        return variable.take(np.flatnonzero(frame.complete))
    hint = "" if frame.selected is None else '. A formula such as "~ z" follows the subset'
    raise RlikeError(
        f"number of observations in '{argument}' and 'estfun()' do not match:"
        f" it has {len(variable)}, and the fit has {frame.n_rows}{hint}"
    )
