"""Whether R prints the value of an expression that stands alone."""

from __future__ import annotations

from rlike.porting.translating import calls, handlers
from rlike.porting.translating.context import Context
from rlike.porting.translating.kinds import NULL, Form, Visibility
from rlike.porting.translating.library import library_function, of_faraway
from rlike.porting.translating.matching import first_argument
from rlike.porting.translating.usage import names_of
from rlike.syntax import tree
from rlike.syntax.tree import Call, Literal, Name, Node

#: These return something, which R does not print.
_INVISIBLE = names_of(
    "hist boxplot barplot qqnorm curve acf pacf boxcox axis legend layout par options termplot"
    " print stargazer compareCoefs residualPlot residualPlots confidenceEllipse avPlot avPlots"
    " RNGversion crPlots rug qqplot"
)
#: These plots give a table, as of the rows that they label, if there is one.
_LABELLING = names_of("qqPlot influencePlot spreadLevelPlot subsets inverseResponsePlot invResPlot")
_WRITERS = names_of("cat str writeLines stem write")
_FALSE = (Literal(0.0, "logical"), Name("F"))


def _is_of_means(context: Context, pairs: Call) -> bool:
    """`pairs` draws a plot of data, and gives the comparisons of emmeans' results."""
    first = first_argument(pairs)
    has_means = context.survey.called & {"emmeans", "lsmeans", "emtrends", "ref_grid"}
    if first is None or isinstance(first, tree.Tilde) or not has_means:
        return False
    with context.own_lines_before():
        return not context.value(first).kind.within(Form.NUMBERS)


def gives_null(context: Context, call: Call) -> bool:
    """Whether R's function is called for its effect, and gives an invisible NULL."""
    function = library_function(call.function) or of_faraway(call.function)
    if function is None or call.function in _INVISIBLE | _LABELLING:
        return False
    if call.function == "pairs" and _is_of_means(context, call):
        return False
    return call.function in _WRITERS or function.returns_nothing or function.draws_plot


def of(context: Context, node: Node) -> Visibility:
    """The visibility of a value that is not an assignment's or a loop's."""
    if isinstance(node, tree.Invoke):
        return _of_unknown(context, node.callee)
    if not isinstance(node, Call):
        return Visibility.VISIBLE
    if node.function == "local" and node.arguments[0].value:
        return _of_last(context, node.arguments[0].value)
    if node.function in handlers.NAMES:
        return _of_any_path(context, node)
    if calls.is_own_function(context, node.function):
        kind = context.kind_of(node.function)
        return kind.function.visibility if kind and kind.function else _of_unknown(context, node)
    draws_nothing = not node.function.startswith("residualPlot") and any(
        name in ("plot", "plotit") and x in _FALSE for name, x in node.arguments
    )
    is_query = (
        node.function == "par"
        and not any(name for name, _ in node.arguments)
        and all(isinstance(x, Literal) for _, x in node.arguments)
    )
    is_hidden = node.function in _INVISIBLE and not draws_nothing and not is_query
    if node.function in _LABELLING:
        return Visibility.UNLESS_NULL
    return Visibility.INVISIBLE if is_hidden or gives_null(context, node) else Visibility.VISIBLE


def _of_unknown(context: Context, callee: Node) -> Visibility:
    """Of a call of a function that is found at run time, as in `account$add(1)`."""
    if isinstance(callee, tree.Group) and isinstance(callee.inner, tree.Function):
        return _of_last(context, callee.inner.body)
    items = context.survey.items.get(callee.name, []) if isinstance(callee, tree.Member) else []
    if len(items) == 1 and items[0] in context.handed_on:
        return context.handed_on[items[0]].visibility
    hides = any(
        f.visibility is Visibility.VARIES
        or (f.visibility is Visibility.INVISIBLE and f.result != NULL)
        for f in context.handed_on.values()
    )
    return Visibility.VARIES if hides else Visibility.UNLESS_NULL


def _of_any_path(context: Context, call: Call) -> Visibility:
    """Of a `tryCatch`, whose value may be a handler's."""
    paths = [x for name, x in handlers.clauses(context, call).items() if name != "finally"]
    lasts = [_last(x.body if isinstance(x, tree.Function) else x) for x in paths]
    if len(seen := {_of_last(context, x) for x in lasts}) == 1:
        return seen.pop()
    values = [x for x in lasts if not (isinstance(x, Call) and gives_null(context, x))]
    are_shown = all(_of_last(context, x) is Visibility.VISIBLE for x in values)
    is_told_by_null = are_shown and Literal(None, "null") not in values
    return Visibility.UNLESS_NULL if is_told_by_null else Visibility.VARIES


def _last(node: Node) -> Node:
    return (
        _last(node.statements[-1].node)
        if isinstance(node, tree.Block) and node.statements
        else node
    )


def _of_last(context: Context, node: Node) -> Visibility:
    node = _last(node)
    if isinstance(node, tree.Assign | tree.For | tree.While) or (
        isinstance(node, Call) and node.function in ("invisible", "stop")
    ):
        return Visibility.INVISIBLE
    return Visibility.UNLESS_NULL if isinstance(node, tree.If) else of(context, node)
