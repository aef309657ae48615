"""Formula text on data, for the functions that take it in place of a fit."""

from rlike.arrays import Floats
from rlike.errors import RlikeError
from rlike.formulas.design import Design, plan_design
from rlike.formulas.frame import ModelFrame, RowArguments, build_frame, terms_for
from rlike.formulas.terms import parse_formula
from rlike.formulas.variables import Variables
from rlike.models.missing import na_action_name
from rlike.models.refusals import check_frame, numeric_response
from rlike.numerics.model_matrix import ModelMatrix
from rlike.syntax.tree import Tilde


def formula_frame(
    formula: Tilde | str,
    source: Variables,
    rows: RowArguments = RowArguments(),  # noqa: B008
    na_action: object = "na.omit",
    *,
    drop_levels: bool = True,
) -> ModelFrame:
    """The model frame, from the arguments as a user gives them."""
    terms = terms_for(formula if isinstance(formula, Tilde) else parse_formula(formula), source)
    return build_frame(terms, source, rows, na_action_name(na_action), drop_levels=drop_levels)


def one_response(frame: ModelFrame, function: str) -> Floats:
    """The response, which must be one column of numbers."""
    check_frame(frame)
    y = numeric_response(frame, function)
    if y.ndim > 1:
        raise RlikeError(f"'{function}' does not support multiple responses")
    return y


def one_response_problem(frame: ModelFrame, function: str) -> tuple[Design, ModelMatrix, Floats]:
    """The design, the model matrix and the one response."""
    y = one_response(frame, function)
    design = plan_design(frame, None)
    return design, design.matrix(frame.values, frame.n_rows), y
