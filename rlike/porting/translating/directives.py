"""Calls that change the script's surroundings or make variables: `library`, `data`, `attach`."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import replace

from rlike.errors import RlikeError
from rlike.porting.documents import code_of, read_chunks
from rlike.porting.translating import calls, references, subscripts
from rlike.porting.translating.code import Code, Line, NotPortable, as_r, called, imported, string
from rlike.porting.translating.context import STATES, Attachment, Context, Use
from rlike.porting.translating.kinds import UNKNOWN, frame_of
from rlike.porting.translating.library import library_function
from rlike.porting.translating.matching import DOTS, first_argument, match
from rlike.porting.translating.surroundings import columns_of
from rlike.syntax.deparse import deparse
from rlike.syntax.script import parse_script
from rlike.syntax.tree import Argument, Call, Invoke, Literal, Member, Name, Node

Directive = Callable[[Context, Call], list[Line]]
DIRECTIVES: dict[str, Directive] = {}
_TAKE_A_SCOPE = frozenset({"step", "stepAIC", "add1", "addterm"})
#: These change nothing that a port prints or computes.
_IDLE_OPTIONS = re.compile(
    r"warn|device|repos|timeout|prompt|continue|mc\.cores|(repr|xtable|tinytex|htmltools|rgl)\..*"
)


def _directive(names: str) -> Callable[[Directive], Directive]:
    def enter(function: Directive) -> Directive:
        DIRECTIVES.update(dict.fromkeys(names.split(), function))
        return function

    return enter


def _bare_name(node: Node | None) -> str:
    match node:
        case Name(name) | Literal(str(name)):
            return name
    raise NotPortable("the name is not known until the script runs")


@_directive("install.packages help ? View flush.console dev.new windows quartz x11 X11")
def _for_the_prompt(context: Context, call: Call) -> list[Line]:
    """These serve a person at R's prompt, and print nothing of the analysis."""
    return [
        Line(
            comment=f"# {deparse(call)}"
            if call.function != "?"
            else f"# ?{deparse(first_argument(call) or call)}"
        )
    ]


def is_chunk_setting(node: Invoke) -> bool:
    """Whether it is knitr's `opts_chunk$set` or `knit_hooks$set`, for a document's look alone."""
    match node.callee:
        case Member(Name(holder) | Call("::", (_, Argument(_, Name(holder)))), "set") if holder in (
            "opts_chunk",
            "knit_hooks",
        ):
            return all(name and name != "eval" for name, _ in node.arguments)
    return False


@_directive("library require")
def _library(context: Context, call: Call) -> list[Line]:
    if any(name and "character.only".startswith(name) for name, _ in call.arguments):
        raise NotPortable("the package is not known until the script runs")
    context.surroundings.attach_package(_bare_name(first_argument(call)))
    return []


@_directive("p_load")
def _several_libraries(context: Context, call: Call) -> list[Line]:
    """pacman's way to attach packages."""
    if any(name for name, _ in call.arguments):
        raise NotPortable("`p_load` is ported with just the names of packages")
    for _, package in call.arguments:
        context.surroundings.attach_package(_bare_name(package))
    return []


@_directive("data")
def _data(context: Context, call: Call) -> list[Line]:
    matched = match(
        "data", call.arguments, (), ("package",), has_dots=True, abbreviable=["package"]
    )
    package = next((_bare_name(m.value) for m in matched if m.parameter == "package"), None)
    topics = [_bare_name(m.value) for m in matched if m.parameter == DOTS and not m.name]
    if context.local is not context.top or len(topics) + bool(package) < len(matched) or not topics:
        raise NotPortable("`data` is ported at top level, with the names of data sets")
    lines = []
    for topic in topics:
        found = context.surroundings.data_sets(topic, package, as_topic=True)
        if not found:
            raise NotPortable(
                references.not_found(context, f"the data set `{topic}` was not found")
            )
        for each in found:
            loaded = references.loading(context, each)
            lines.append(Line(f"{context.bind(each.name, loaded.kind)} = {loaded.text}"))
    return lines


def _file_name(context: Context, call: Call) -> str:
    given = [x for name, x in call.arguments if x and name in (None, "file", "dir")]
    known = (
        context.value(given[0]).kind.constant if len(call.arguments) == len(given) == 1 else None
    )
    if not isinstance(known, str):
        raise NotPortable(f"`{call.function}` is ported when it is given just the name of a file")
    return known


@_directive("load")
def _load(context: Context, call: Call) -> list[Line]:
    file = _file_name(context, call)
    objects = context.surroundings.workspace(file)
    for name in [name for name, x in objects.items() if x.type == "function"]:
        if name in context.survey.called or name in context.survey.read:
            raise NotPortable(f"the file holds R's function `{name}`")
        del objects[name]  # As `load` leaves it out.
    loaded = called(imported("load", "rlike"), string(file))
    kinds = {
        k: UNKNOWN if (cs := columns_of(x)) is None else frame_of(cs) for k, x in objects.items()
    }
    targets = ", ".join(context.bind(name, kind) for name, kind in kinds.items())
    part = f"[{string(next(iter(objects)))}]" if len(objects) == 1 else ".values()"
    return [Line(f"{targets} = {loaded}{part}")] if objects else []


@_directive("setwd")
def _setwd(context: Context, call: Call) -> list[Line]:
    folder = _file_name(context, call)
    context.surroundings.folder = context.surroundings.path_of(folder)
    path = (
        called(imported("expanduser", "os.path"), string(folder))
        if folder[:1] == "~"
        else string(folder)
    )
    return [Line(called(imported("chdir", "os"), path))]


@_directive("source")
def _source(context: Context, call: Call) -> list[Line]:
    """The file's statements take the call's place. R does not print their values."""
    file = _file_name(context, call)
    path = context.surroundings.path_of(file).resolve()
    if context.local is not context.top or path in context.sourcing:
        raise NotPortable("`source` is ported at top level, of a file that does not source itself")
    try:
        block = parse_script(code_of(read_chunks(path, encoding=context.surroundings.encoding)))
    except RlikeError as problem:
        raise NotPortable(f"{file}: {str(problem).splitlines()[0]}") from None
    context.take_in(block)
    context.sourcing.append(path)
    try:
        return [Line(comment=f"# From {file}"), *context.run(block, Use.DISCARDED)]
    finally:
        context.sourcing.pop()


@_directive("rm remove")
def _remove(context: Context, call: Call) -> list[Line]:
    local = context.local
    if any(
        name == "list" and isinstance(x, Call) and x.function == "ls" for name, x in call.arguments
    ):
        names = [name for name in local.kinds if name not in STATES]
    else:
        names = [_bare_name(x) for _, x in call.arguments]
    removed = {
        k: local.kinds[k] for k in names if k in local.kinds and not local.kinds[k].is_attached
    }
    for name in removed:
        del local.kinds[name]
    gone = [context.python_name(name) for name, kind in removed.items() if not kind.lost_at]
    return [Line(f"del {', '.join(gone)}")] * bool(gone) + _reveal(context, list(removed))


@_directive("options")
def _options(context: Context, call: Call) -> list[Line]:
    is_default = Argument("stringsAsFactors", Literal(0.0, "logical"))
    kept = [
        x for x in call.arguments if not _IDLE_OPTIONS.fullmatch(x.name or "") and x != is_default
    ]
    function = library_function("options")
    assert function
    return [Line(calls.library_call(context, "options", function, kept).text)] if kept else []


@_directive("attach")
def _attach(context: Context, call: Call) -> list[Line]:
    """The columns that the script names become variables, as they are now."""
    given = first_argument(call)
    if context.local is not context.top or given is None:
        raise NotPortable("`attach` is ported at top level only")
    frame, lines = context.value(given), []
    if not isinstance(given, Name):
        spelt = context.spellings.fresh("attached")
        lines, frame = [Line(f"{spelt} = {frame.text}")], Code(spelt, frame.kind)
    kinds, columns = context.top.kinds, frame.kind.columns
    names = [name for name in context.survey.read if _may_be_column(context, name, columns)]
    if columns and "." in context.survey.read and context.survey.called & _TAKE_A_SCOPE:
        names = list(columns)  # A scope made from `y ~ .` may ask for any of them.
    attachment = Attachment(deparse(given), frame, kinds.get(deparse(given)), tuple(names))
    context.attachments = (attachment, *context.attachments)
    shown = [name for name in names if name not in kinds or kinds[name].is_attached]
    return lines + [_bound_column(context, attachment, name) for name in shown]


def _may_be_column(context: Context, name: str, columns: tuple[str, ...] | None) -> bool:
    """With no header to read, any name may be that nothing else accounts for."""
    if columns is not None:
        return name in columns
    is_variable = name in context.top.assigned and name not in context.survey.read_before_set
    is_known = name in (".", DOTS, "T", "F", "pi", *context.surroundings.packages)
    return not (
        is_variable
        or is_known
        or name in context.survey.called
        or (context.is_r_function(name) and name not in context.survey.in_formulas)
        or context.surroundings.data_sets(name, None, as_topic=True)
    )


def _bound_column(context: Context, attachment: Attachment, name: str) -> Line:
    frame = attachment.frame
    column = subscripts.member(frame, name)
    if frame.kind.columns is None and name in context.top.kinds:
        column = references.column_or(frame, name, Code(context.python_name(name)))
    elif frame.kind.columns is None:
        column = Code(
            f"{as_r(frame)}[[{string(name)}]]",
            replace(subscripts.COLUMN, is_typed=column.kind.is_typed),
        )
    context.top.assigned[name] += 1
    return Line(f"{context.bind(name, replace(column.kind, is_attached=True))} = {column.text}")


@_directive("detach")
def _detach(context: Context, call: Call) -> list[Line]:
    given = first_argument(call)
    name = _bare_name(given) if isinstance(given, Name | Literal) else given and deparse(given)
    if name and name.startswith("package:"):
        packages = context.surroundings.packages
        packages[:] = [x for x in packages if x != name.removeprefix("package:")]
        return []
    found = next((x for x in context.attachments if name in (None, x.name)), None)
    if found is None:
        raise NotPortable("what it detaches was not attached by a statement that was ported")
    context.attachments = tuple(x for x in context.attachments if x is not found)
    kinds = context.top.kinds
    hidden = [k for k in found.names if k in kinds and kinds[k].is_attached]
    return _reveal(context, hidden)


def _reveal(context: Context, names: list[str]) -> list[Line]:
    """Bring back the columns of attached frames that something else had been hiding."""
    lines = []
    for name in names:
        context.top.kinds.pop(name, None)
        for holder in reversed([x for x in context.attachments if name in x.names]):
            if context.top.kinds.get(holder.name) is not holder.kind_then:
                raise NotPortable(f"`{holder.name}` has changed since it was attached")
            lines.append(_bound_column(context, holder, name))
    return lines
