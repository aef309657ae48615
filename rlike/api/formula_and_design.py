"""`formula`, `terms`, `model_frame` and `model_matrix`, of a fit or of formula text."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial

import pandas as pd

from rlike.arrays import quiet
from rlike.caller.scope import Scope
from rlike.dispatch import unwrapped
from rlike.errors import RlikeError
from rlike.formulas.design import Design, plan_design
from rlike.formulas.frame import ModelFrame, RowArguments, build_frame, terms_for
from rlike.formulas.new_rows import like_fitted, new_rows
from rlike.formulas.public import Formula, ModelTerms, frame_table, words_in
from rlike.formulas.resumed import Resumed
from rlike.formulas.terms import parse_formula
from rlike.formulas.variables import Variables
from rlike.models.fit import Fit, Model, needs
from rlike.models.formula_data import formula_frame
from rlike.models.labelled import PerResponse
from rlike.models.missing import na_action_name
from rlike.models.protocols import Rows
from rlike.numerics.model_matrix import ModelMatrix
from rlike.stats.htest import warn_of_r
from rlike.values import coerce
from rlike.values.array import RArray, RList
from rlike.values.exchange import to_value
from rlike.values.marks import mark_matrix
from rlike.values.naming import name_array
from rlike.values.vectors import Factor, Matrix


def formula(x: Fit | ModelTerms | str) -> Formula:
    """R's `formula` and `as.formula`: a formula that remembers where it was made.

    Parameters
    ----------
    x
        A fit, whose `.` is written out, or its terms, or formula text.

    Returns
    -------
    Formula
        Text that prints as in R. A function that it is passed to finds the variables of the
        place where it was made.

    Examples
    --------
    >>> formula(lm("dist ~ .", data("cars")))
    dist ~ speed
    """
    if isinstance(x, Fit):
        frame = unwrapped(x).frame
        return Formula.of(frame.terms.formula, frame.source.formula_origin)
    if isinstance(x, ModelTerms):
        return x.formula
    tree = parse_formula(x)
    return Formula.of(tree, getattr(x, "origin", None) or Scope().origin(words_in(tree)))


def terms(x: Fit | str, data: object = None) -> ModelTerms:
    """R's `terms`: the variables and terms of a fit or of a formula.

    Parameters
    ----------
    x
        A fit or a formula.
    data
        The columns that `.` stands for.

    Returns
    -------
    ModelTerms
        With `formula`, `variables`, `term_labels`, `order`, `factors`, `intercept`, `response`
        and `offset`.

    Examples
    --------
    >>> terms("y ~ a * b").term_labels
    ['a', 'b', 'a:b']
    """
    if isinstance(x, Fit):
        return Model(unwrapped(x)).terms
    return ModelTerms.of(
        terms_for(parse_formula(x), Variables(data, None)), getattr(x, "origin", None)
    )


def model_frame(
    formula: Fit | str,
    data: object = None,
    subset: object = None,
    na_action: object = None,
    *,
    env: Mapping[str, object] | None = None,
) -> pd.DataFrame:
    """R's `model.frame`: the variables of a fit or of a formula, on the complete rows.

    Parameters
    ----------
    formula
        A fit or a formula.
    data, subset, na_action, env
        As for `lm`. With a fit, each replaces the fit's own argument. The factors keep the
        fit's levels, and terms such as `poly(x, 2)` keep its basis.

    Returns
    -------
    DataFrame
        A column for each variable. Data with no index is numbered from 1, as by `data_frame`.

    Examples
    --------
    >>> rprint(model_frame("dist ~ log(speed)", data("cars"), subset="1:2"))
      dist log(speed)
    1    2   1.386294
    2   10   1.386294
    """
    if not isinstance(formula, Fit):
        return frame_table(_frame(formula, Variables(data, Scope(env)), subset, na_action))
    fit = needs(formula, Rows, "model_frame", several_responses=True)
    if data is None and subset is None and na_action is None:
        return frame_table(fit.frame)
    return frame_table(_frame_like(fit, data, subset, na_action, Scope(env)))


def model_matrix(
    object: Fit | str,
    data: object = None,
    contrasts_arg: Mapping[str, object] | None = None,
    *,
    env: Mapping[str, object] | None = None,
) -> PerResponse:
    """R's `model.matrix`: the whole design of a fit or of a formula.

    Parameters
    ----------
    object
        A fit or a formula.
    data, env
        As for `lm`. With a fit, `data` gives other rows to code as the fit did.
    contrasts_arg
        As `contrasts` in `lm`.

    Returns
    -------
    DataFrame or RArray
        An `RArray` if the data has no index. `attrs["assign"]` has the term of each column.

    Examples
    --------
    >>> model_matrix("~ g", {"g": ["a", "b"]})
      (Intercept) gb
    1           1  0
    2           1  1
    attr(,"assign")
    [1] 0 1
    attr(,"contrasts")
    attr(,"contrasts")$g
    [1] "contr.treatment"
    """
    with quiet():
        if not isinstance(object, Fit):
            frame = _frame(object, Variables(data, Scope(env)), None, None)
            design = plan_design(frame, contrasts_arg)
            return _table(frame.per_row, design, design.matrix(frame.values, frame.n_rows))
        fit = needs(object, Rows, "model_matrix", several_responses=True)
        frame, design = fit.frame, fit.design
        if contrasts_arg is not None:
            warn_of_r("the fit's own columns", "ignores 'contrasts.arg' for a fit")
            design = plan_design(frame, {**design.contrasts, **contrasts_arg})
        if data is None:
            return _table(frame.per_row, design, design.matrix(frame.values, frame.n_rows))
        if frame.selected is not None:
            warn_of_r("only some of the rows", "applies the fit's 'subset' to the new data")
        new = new_rows(frame, design, data, None)
        shown = None if new.incomplete is None else ~new.incomplete
        return _table(partial(new.per_row, shown=shown), design, new.matrix)


def _table(per_row: Callable[..., PerResponse], design: Design, matrix: ModelMatrix) -> PerResponse:
    table = per_row(matrix.block().T, design.column_names, copy=False)
    # pandas hands these on to any part of the table, which R prints without them.
    table.attrs |= {"assign": design.assign.tolist(), "design_shape": table.shape}
    table.attrs["contrasts"] = codings = dict(design.contrasts)
    if isinstance(table, RArray):
        table.attributes = {"assign": RArray(design.assign)}
        table.attributes |= (
            {"contrasts": RList(codings.values(), name_array(codings))} if codings else {}
        )
    return table


def _frame(text: str, source: Variables, subset: object, na_action: object) -> ModelFrame:
    written = formula(text) if isinstance(text, ModelTerms) else text
    with quiet():
        # Unlike a fit, these keep a factor's unused levels.
        return formula_frame(written, source, RowArguments(subset), na_action, drop_levels=False)


def _frame_like(
    fit: Rows, data: object, subset: object, na_action: object, scope: Scope
) -> ModelFrame:
    """The fit's frame with other arguments, and with the levels and bases that it found."""
    old, arguments = fit.frame, fit.call.row_arguments
    source = (
        Resumed(old.source, scope) if data is None else old.source.afresh(data, scope, "origin")
    )
    arguments = arguments if subset is None else arguments._replace(subset=subset)
    action = old.na_action if na_action is None else na_action_name(na_action)
    fitted = old.unchecked_values
    learnt = {v: x.learnt for v, x in enumerate(fitted) if isinstance(x, Matrix)}
    with quiet():
        frame = build_frame(old.terms, source, arguments, action, learnt=learnt)
    values = frame.values = list(frame.values)
    for v in range(1, len(values)):
        if isinstance(fitted[v], Factor):
            values[v] = like_fitted(values[v], fitted[v], old.terms.variable_names[v])
    return frame


def model_response(data: pd.DataFrame) -> PerResponse:
    """R's `model.response`: the response of a model frame.

    Parameters
    ----------
    data : DataFrame
        From `model_frame`.

    Returns
    -------
    Series
        Or a DataFrame for several responses, or None if the formula is one-sided.

    Examples
    --------
    >>> rprint(model_response(model_frame("dist ~ speed", data("cars"))).head(2))
     1  2
     2 10
    """
    if not (isinstance(data, pd.DataFrame) and len(data.columns)):
        raise RlikeError("'data' must be a model frame")
    names = data.attrs.get("response", [""])
    if len(names) < 2:
        return data.iloc[:, 0].copy() if names else None
    return mark_matrix(pd.DataFrame(data.iloc[:, : len(names)].to_numpy(), data.index, names))


def reformulate(
    termlabels: str | Iterable[str], response: str | None = None, intercept: bool = True
) -> Formula:
    """R's `reformulate`: a formula from the text of its terms.

    Parameters
    ----------
    termlabels : str or several
    response : str, optional
    intercept : bool

    Returns
    -------
    Formula

    Examples
    --------
    >>> reformulate(["wt", "hp"], "mpg")
    mpg ~ wt + hp
    """
    labels = coerce.labels(to_value(termlabels))
    left = "".join(coerce.labels(to_value(response)))
    return formula(f"{left} ~ {' + '.join(labels)}{' - 1' * (not intercept)}")
