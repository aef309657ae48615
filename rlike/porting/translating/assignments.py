"""Assignment to a variable or to a part of one. Nothing that is shared is changed in place."""

from __future__ import annotations

from dataclasses import replace

from rlike.models.fit import Model
from rlike.porting.translating import (
    advice,
    calls,
    elements,
    references,
    rounding,
    subscripts,
    usage,
)
from rlike.porting.translating.code import Code, Line, NotPortable, as_r, called, imported
from rlike.porting.translating.context import Assigned, Context
from rlike.porting.translating.kinds import NULL, UNKNOWN, Form, Kind, frame_of
from rlike.porting.translating.library import library_function
from rlike.porting.translating.operators import as_double
from rlike.syntax import tree
from rlike.syntax.rewrite import block_of, call_of
from rlike.syntax.tree import Argument, Call, Index, Member, Name, Node

_MAKE_ARRAYS = usage.names_of(
    "numeric double integer logical vector rep matrix array c rnorm runif"
)


def note_loans(context: Context, node: Node) -> None:
    """Before a statement, give up the arrays that it may hand to something else."""
    kinds = context.local.kinds
    if not isinstance(node, tree.Block):
        for name in usage.lent_in(node, context.survey.bound) & kinds.keys():
            if kinds[name].is_own_array:
                kinds[name] = replace(kinds[name], is_own_array=False)


def store(context: Context, sink: Assigned, value: Code, written: Node | None = None) -> Line:
    """The line that puts a value in its place. `written` is the value as R has it."""
    name = usage.root_name(sink.target)
    if name is None:
        raise NotPortable("the target of the assignment is not a variable")
    if written is not None:
        context.share(written)
    match sink.target:
        case Member(Name() as frame, column):
            whole = references.variable(context, frame.name)
            if whole.kind.within(Form.FRAME) and _is_intervals(written):
                raise NotPortable("a column cannot be a matrix in rlike: join it with cbind")
            if whole.kind.is_unshared and whole.kind.within(Form.FRAME) and not sink.reaches_out:
                step = subscripts.member_step(column, whole.kind.columns, may_be_new=True)
                kind = _with_column(whole.kind, column, value)
                context.bind(name, _with_rounding(context, kind, sink.target, written))
                return Line(f"{as_r(whole)}{step} = {as_double(value).text}")
    reuses = _may_reuse(context, sink)
    if reuses and (line := _in_place(context, sink.target, value)):
        context.bind(name, _with_rounding(context, context.local.kinds[name], sink.target, written))
        return line
    new = _changed(context, sink.target, value, written, reuses=reuses)
    if sink.reaches_out and context.local.is_function:
        return Line(
            f"{context.python_name(name, context.home_of(name) or context.top)} = {new.text}"
        )
    is_whole = isinstance(sink.target, Name)
    is_alias = is_whole and bool(written and usage.passed_whole(written))
    is_made = isinstance(written, Call) and written.function in _MAKE_ARRAYS - context.survey.bound
    kind = replace(
        _with_rounding(context, new.kind, sink.target, written),
        is_attached=False,
        is_unshared=new.kind.is_unshared and not is_alias,
        is_own_array=is_made if is_whole else _is_part_of_variable(sink.target),
    )
    return Line(f"{context.bind(name, kind)} = {new.text}")


def _is_intervals(node: Node | None) -> bool:
    is_prediction = isinstance(node, Call) and node.function == "predict"
    given = node.arguments if is_prediction and isinstance(node, Call) else ()
    return any(name == "interval" and x != tree.Literal("none", "string") for name, x in given)


def _with_rounding(context: Context, kind: Kind, target: Node, written: Node | None) -> Kind:
    """A variable that has changed in part keeps the rounding error that it had."""
    whole = written if isinstance(target, Name) else block_of(target, written or target)
    return rounding.noted(context, kind, whole) if whole else kind


def _in_place(context: Context, target: Node, value: Code) -> Line | None:
    """Python's own assignment, of one number to an element that the array surely has."""
    assert isinstance(target, Index)
    array = context.value(target.target)
    at = elements.from_zero(array.kind, subscripts.subscripts_of(context, target))
    is_number = value.kind.is_number or value.kind.mode == "logical"
    if not (at and is_number and value.kind.within(Form.SCALAR)):
        return None
    return Line(f"{array.text}[{at}] = {value.text}")


def _is_part_of_variable(target: Node) -> bool:
    return isinstance(target, Index) and isinstance(target.target, Name)


def _may_reuse(context: Context, sink: Assigned) -> bool:
    """Whether `x[i] <- v` in a loop may write over `x`, since nothing else can see it."""
    match sink.target:
        case Index(Name(name), "[") if context.jumps is not None and not sink.reaches_out:
            survey, kind = context.survey, context.local.kinds.get(name, UNKNOWN)
            is_seen = name in survey.read_by_functions | survey.in_formulas | survey.volatile
            is_array = kind.is_own_array and not kind.within(Form.FRAME)
            return is_array and not is_seen and context.namespace is context.local
    return False


def _changed(
    context: Context, target: Node, value: Code, written: Node | None, *, reuses: bool = False
) -> Code:
    """The new value of the variable at the root of the target."""
    if isinstance(target, Name):
        return value
    if isinstance(target, Call):
        (_, holder), *others = target.arguments
        assert holder
        return _changed(
            context, holder, _by_replacement(context, target, holder, others, value, written), None
        )
    holder, steps = target, []
    while isinstance(holder, Index | Member):
        steps.append(holder)
        holder = holder.target
    whole = context.value(holder)
    is_result = whole.kind.result and not hasattr(whole.kind.result, "__getitem__")
    if is_result or _is_in_listed_fit(context, whole.kind, steps):
        raise NotPortable("a result cannot be changed in rlike: keep the new value in a variable")
    place = "".join(
        subscripts.index_step(context, step)
        if isinstance(step, Index)
        else subscripts.member_step(step.name, whole.kind.columns, may_be_new=True)
        for step in reversed(steps)
    )
    is_exact = whole.kind.mode == "double" and whole.kind.within(Form.PLAIN)
    new = value if is_exact else as_double(value)
    options = ["copy=False"] * reuses
    text = called(imported("replace"), whole.text, imported("at") + place, new.text, *options)
    kind = _after(whole.kind, steps[-1], len(steps), new)
    if whole.kind.shape and kind.mode == "double" and _keeps_shape(context, whole.kind, steps[-1]):
        kind = replace(kind, shape=whole.kind.shape, is_flat=whole.kind.is_flat)
    changed = Code(text, kind)
    return _changed(context, holder, changed, _renamed(context, holder, steps, written))


def _keeps_shape(context: Context, array: Kind, step: Index | Member) -> bool:
    """Whether an assignment adds no names, and leaves a matrix one."""
    given = subscripts.subscripts_of(context, step) if isinstance(step, Index) else []
    return len(given) == len(array.shape) and (len(given) > 1 or given[0].kind.is_number)


def _is_in_listed_fit(context: Context, whole: Kind, steps: list[Index | Member]) -> bool:
    """Whether the steps, last first, may pass through a list's fit to one of its fields."""
    fields = (x.name for x in steps[:-1] if isinstance(x, Member))
    has_fits = context.survey.called & {"lm", "glm", "aov"} and not whole.within(Form.FRAME)
    return bool(has_fits) and any(x.replace(".", "_") in Model._FIELDS for x in fields)


def _renamed(
    context: Context, holder: Node, steps: list[Index | Member], written: Node | None
) -> Node | None:
    """All the names of a frame after `names(d)[k] <- "x"`, if they are known."""
    match holder, steps, written:
        case (
            Call("names" | "colnames", (Argument(_, Name(frame)),)),
            [Index(_, "[", (Argument(_, tree.Literal(float(place))),))],
            tree.Literal(str()) as new,
        ):
            columns = (context.kind_of(frame) or UNKNOWN).columns or ()
            names = [tree.Literal(name, "string") for name in columns]
            if place in range(1, len(names) + 1):
                names[int(place) - 1] = new
                return call_of("c", *names)
    return None


def _after(whole: Kind, step: Index | Member, depth: int, value: Code) -> Kind:
    """What is still known of a value once a part of it has changed."""
    atomic = Form.PLAIN | Form.LABELLED
    # A list would turn the vector into one, and text would change its mode.
    if whole.within(atomic) and isinstance(step, Index) and value.kind.within(atomic):
        is_number = value.kind.is_number or value.kind.mode == "logical"
        return Kind(Form.ARRAY, "double" if whole.mode == "double" and is_number else None)
    if not whole.within(Form.FRAME):
        return UNKNOWN
    if isinstance(step, Member):
        return _with_column(whole, step.name, value if depth == 1 else Code(""))
    columns = step.arguments[-1].value if step.arguments else None
    names = subscripts.literal_strings(columns)
    keeps_columns = columns is None or (names and set(names) <= set(whole.columns or ()))
    return frame_of(whole.columns if keeps_columns and value.kind != NULL else None)


def _with_column(frame: Kind, name: str, value: Code) -> Kind:
    typed = [column for column in frame.typed_columns if column != name]
    typed += [name] * (value.kind.has_rs_type and value.kind.may_be_integer)
    if frame.columns is None:
        return frame_of(None, typed)
    kept = tuple(column for column in frame.columns if column != name or value.kind != NULL)
    return frame_of(kept if name in frame.columns or value.kind == NULL else (*kept, name), typed)


def _by_replacement(
    context: Context,
    target: Call,
    holder: Node,
    others: list[Argument],
    value: Code,
    written: Node | None,
) -> Code:
    """`f(x) <- value`, which R takes as ``x <- `f<-`(x, value)``."""
    name = f"{target.function}<-"
    arguments = [Argument(None, holder), *others, Argument("value", Name("value"))]
    if context.kind_of(name) is not None:
        callee = references.variable(context, name)
        given = [context.value(x).text for _, x in arguments[:-1] if x]
        return Code(called(callee.text, *given, f"{context.spellings['value']}={value.text}"))
    function = library_function(name)
    if function is None:
        raise NotPortable(advice.lacking(name))
    whole = context.value(holder)
    # rlike's functions take the value second, whatever they call it.
    arguments = [arguments[0], arguments[-1]._replace(name=None), *others]
    if not all(key for key, _ in others):
        raise NotPortable(f"`{name}` is ported with its further arguments named")
    ready = dict(zip(function.leading, (whole, value), strict=False))
    text = calls.library_call(context, name, function, arguments, ready).text
    if not whole.kind.within(Form.FRAME):
        return Code(
            text, Kind(Form.ARRAY, whole.kind.mode) if whole.kind.within(Form.PLAIN) else UNKNOWN
        )
    renames = target.function in ("names", "colnames", "dimnames")
    return Code(
        text, frame_of(subscripts.literal_strings(written) if renames else whole.kind.columns)
    )
