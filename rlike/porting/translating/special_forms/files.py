"""Paths, and the readers whose files tell which names are columns."""

from __future__ import annotations

from typing import Any

from rlike.porting.translating import (
    subscripts,
)
from rlike.porting.translating.code import Code, NotPortable, called, imported
from rlike.porting.translating.context import Context
from rlike.porting.translating.kinds import TRUTH, Form, Kind, frame_of
from rlike.porting.translating.matching import required
from rlike.porting.translating.special_forms.registry import by_parameter, form, match_call, plainly
from rlike.syntax.tree import Argument, Call, Literal, Node


@form("file.path")
def _file_path(context: Context, call: Call) -> Code:
    slash = Argument("sep", Literal("/", "string"))
    return context.value(Call("paste", (*call.arguments, slash)))


@form("getwd")
def _working_folder(context: Context, call: Call) -> Code:
    required(call)
    return Code(called(imported("getcwd", "os")), Kind(Form.SCALAR, "text"))


@form("read.csv read.csv2 read.table read.delim read.delim2 readRDS")
def _read(context: Context, call: Call) -> Code:
    """The file's header tells which names are columns."""
    function, matched = match_call(call)
    code = plainly(context, call)
    constants = {
        function.keywords[m.parameter]: _python_constant(context, m.value) for m in matched
    }
    file = constants.pop("file", None)
    if not isinstance(file, str) or ... in constants.values():
        return code._replace(kind=frame_of(None) if call.function != "readRDS" else code.kind)
    if call.function != "readRDS":
        context.surroundings.check_encoding(file, constants)
        header = context.surroundings.header(file, function.function, constants)
        return code._replace(kind=frame_of(header, typed=header))
    columns = context.surroundings.stored_columns(file)
    return code if columns is None else code._replace(kind=frame_of(columns, typed=columns))


def _python_constant(context: Context, node: Node) -> Any:
    """The value of a simple argument, or `...` if it is not known."""
    code = context.value(node)
    if code.text in ("True", "False", "None"):
        return {"True": True, "False": False, "None": None}[code.text]
    if code.kind.constant is not None:
        return int(code.text) if code.text.isdigit() else code.kind.constant
    return list(subscripts.literal_strings(node) or ()) or ...


@form("scan")
def _scan(context: Context, call: Call) -> Code:
    given = by_parameter(call)
    if not given.keys() & {"file", "text"}:
        raise NotPortable("`scan` is ported for a file or for text, and not for the keyboard")
    if isinstance(what := given.get("what"), Call) and what.function == "list":
        raise NotPortable("rlike's `scan` reads one vector: use read_table for several columns")
    return plainly(context, call)


@form("textConnection")
def _text_connection(context: Context, call: Call) -> Code:
    """Text to read as if it were a file."""
    (lines,) = required(call, "object")
    if not isinstance(lines, Literal):
        lines = Call(
            "paste", (Argument(None, lines), Argument("collapse", Literal("\n", "string")))
        )
    return Code(called(imported("StringIO", "io"), context.value(lines).text), Kind(Form.OTHER))


@form("file.exists basename dirname")
def _of_path(context: Context, call: Call) -> Code:
    (path,) = required(call, "path")
    code = context.value(path)
    if not code.kind.within(Form.SCALAR):
        raise NotPortable(f"`{call.function}` is ported for a single path")
    if call.function == "file.exists":
        return Code(called(imported("exists", "os.path"), code.text), TRUTH)
    path_object = called(imported("PurePosixPath", "pathlib"), code.text)
    part = ".name" if call.function == "basename" else ".parent.as_posix()"
    return Code(path_object + part, Kind(Form.SCALAR, "text"))
