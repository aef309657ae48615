"""Paths, and the readers whose files tell which names are columns."""

from __future__ import annotations

from typing import Any

from rlike.porting.translating import (
    subscripts,
)
from rlike.porting.translating.code import Code, called, imported
from rlike.porting.translating.context import Context
from rlike.porting.translating.kinds import Form, Kind, frame_of
from rlike.porting.translating.matching import required
from rlike.porting.translating.special_forms.registry import form, match_call, plainly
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
