"""What a name or a constant means: a column, a variable, a data set or one of R's own."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from rlike.porting.translating import advice
from rlike.porting.translating import code as py
from rlike.porting.translating.code import Code, Line, NotPortable, called, imported, string
from rlike.porting.translating.context import STATES, Context
from rlike.porting.translating.kinds import NULL, TRUTH, UNKNOWN, Form, Kind, Mode, frame_of
from rlike.porting.translating.library import LibraryFunction, library_function, of_faraway
from rlike.porting.translating.namespaces import Namespace
from rlike.porting.translating.operators import prints_as_integer
from rlike.porting.translating.subscripts import COLUMN, member
from rlike.porting.translating.surroundings import DataSet
from rlike.syntax.reading import LARGEST_INTEGER
from rlike.syntax.tokens import CONSTANTS
from rlike.syntax.tree import Literal, Node

_VECTORS = ("letters", "LETTERS", "month.name", "month.abb")
_OF_DOUBLES = {"double.eps": "epsilon", "double.xmax": "max", "double.xmin": "min"}
_MISSING = {
    "logical": Code(imported("NA"), Kind(Form.SCALAR)),
    "double": Code(imported("nan", "math"), Kind(Form.SCALAR, "double")),
    "integer": Code(called(imported("as_integer"), imported("NA")), Kind(Form.PLAIN)),
    "string": Code(called(imported("as_character"), imported("NA")), Kind(Form.PLAIN)),
    "null": Code("None", NULL),
}


def constant(node: Literal) -> Code:
    """A whole double is written as an `int` if it prints as one."""
    value, kind = node
    if value is None:
        return _MISSING[kind]
    if isinstance(value, str):
        return Code(string(value), Kind(Form.SCALAR, "text", value, is_never_na=True))
    if kind == "logical":
        return Code(str(bool(value)), TRUTH)
    if value != value:
        return _MISSING["double"]
    as_float = kind == "double" and not prints_as_integer(value)
    mode: Mode = "double" if as_float else "whole" if kind == "double" else "integer"
    return Code(py.number(value, as_float=as_float), Kind(Form.SCALAR, mode, value, True))


def variable(context: Context, name: str) -> Code:
    """The value of a name."""
    if found := known_variable(context, name):
        return found
    if name in ("T", "F"):
        return constant(CONSTANTS["TRUE" if name == "T" else "FALSE"])
    if name == "pi":
        return Code(imported("pi", "math"), Kind(Form.SCALAR, "double", 3.141592653589793, True))
    if name in _VECTORS:
        return Code(imported(name.replace(".", "_")), Kind(Form.ARRAY, "text", is_flat=True))
    if found := data_set(context, name):
        return found
    if function := function_named(context, name):
        return Code(function.text, Kind(Form.FUNCTION))
    if context.local.is_function and context.survey.called & {"attach", "load", "data"}:
        context.note_read(name)  # It is looked for where the function is called.
        return Code(context.spellings[name])
    raise NotPortable(not_found(context, f"`{name}` is not defined here, or is not in rlike"))


def of_machine(name: str) -> Code:
    """A field of `.Machine`."""
    if name == "integer.max":
        return constant(Literal(float(LARGEST_INTEGER), "integer"))
    if name not in _OF_DOUBLES:
        raise NotPortable(f"rlike has no `.Machine${name}`")
    field = _OF_DOUBLES[name]
    kind = Kind(Form.SCALAR, "double", getattr(sys.float_info, field), is_never_na=True)
    return Code(f"{imported('float_info', 'sys')}.{field}", kind)


def not_found(context: Context, reason: str) -> str:
    """The reason, and any package whose data might have held the answer."""
    for package, cause in context.surroundings.unreachable.items():
        return f"{reason}, and the data sets of {package} could not be read ({cause})"
    return reason


def known_variable(context: Context, name: str) -> Code | None:
    """A column inside `with`, or a variable of the script."""
    home = context.home_of(name)
    for namespace in context.namespace.outwards():
        if namespace is home:
            break
        if namespace.frame and (column := _column(context, namespace, name)):
            return column
    found = context.read(name)
    if found and found.kind.function:
        check_use(context, name, found.kind.function.reads)
    return found


@contextmanager
def columns_in_reach(context: Context, data: Node) -> Iterator[Code]:
    """Translate with a frame's columns as variables, as inside `with`."""
    frame = context.value(data)
    if not frame.text.isidentifier():
        name = context.spellings.fresh("frame")
        context.before.append(Line(f"{name} = {frame.text}"))
        frame = Code(name, frame.kind)
    with context.entering(Namespace(context.namespace, frame=frame)):
        yield frame


def _column(context: Context, mask: Namespace, name: str) -> Code | None:
    assert mask.frame
    assert mask.outer
    columns = mask.frame.kind.columns
    if columns is not None:
        return member(mask.frame, name) if name in columns else None
    with context.entering(mask.outer):
        outside = known_variable(context, name)
    if outside is None:
        is_builtin = name in ("T", "F", "pi") or name in _VECTORS or library_function(name)
        if not is_builtin:
            return member(mask.frame, name)
        with context.entering(mask.outer):
            outside = variable(context, name)
    return column_or(mask.frame, name, outside)


def column_or(frame: Code, name: str, otherwise: Code) -> Code:
    """The column if the frame turns out to have it."""
    test = f"{string(name)} in {called(imported('names'), frame.text)}"
    text = f"{member(frame, name).text} if {test} else {otherwise.text}"
    return Code(
        text, COLUMN if replace(otherwise.kind, is_typed=False) == COLUMN else UNKNOWN, py.CHOICE
    )


def check_use(context: Context, function: str, reads: frozenset[str]) -> None:
    """A function can be used only where all that it reads is to be had."""
    pending, seen = list(reads), {function, *reads}
    while pending:
        name = pending.pop()
        if name in STATES:
            context.rely_on(name)
            continue
        found = context.read(name) or data_set(context, name)
        # A formula's name may be a column of the data that the function is given.
        if found is None and not (context.local.is_function or name in context.survey.in_formulas):
            raise NotPortable(f"`{function}` needs `{name}`, which is not defined here")
        further = found.kind.function.reads - seen if found and found.kind.function else set()
        seen |= further
        pending += further


def function_named(
    context: Context, name: str, package: str | None = None
) -> LibraryFunction | None:
    """The rlike function that R's name leads to."""
    packages = [package] if package else context.surroundings.packages
    masking = advice.masking_package(name, packages)
    if masking == "faraway":
        return of_faraway(name)
    if masking:
        raise NotPortable(f"`{name}` is {masking}'s here, which is not rlike's")
    return library_function(name)


def data_set(context: Context, name: str) -> Code | None:
    """A data set that R finds by its name alone. It is loaded before the statement."""
    for found in context.surroundings.data_sets(name, None, as_topic=False):
        loaded = loading(context, found)
        spelt = context.spellings[name]
        context.before_top.append(Line(f"{spelt} = {loaded.text}"))
        context.top.kinds[name] = replace(loaded.kind, is_attached=True)
        return context.read(name)
    return None


def loading(context: Context, found: DataSet) -> Code:
    """The call that gives a data set, without R."""
    kind = frame_of(found.columns, found.integer_columns) if found.columns is not None else UNKNOWN
    if "groupedData" in found.stored.labels("class") and "nlme" in context.surroundings.packages:
        kind = replace(kind, is_grouped=True)
    if found.package == "datasets":
        return Code(called(imported("data", "rlike"), string(found.name)), kind)
    file = string(context.surroundings.file_for(found))
    path = (
        file
        if context.is_notebook
        else f"{imported('Path', 'pathlib')}(__file__).with_name({file})"
    )
    return Code(called(imported("readRDS", "rlike"), path), kind)
