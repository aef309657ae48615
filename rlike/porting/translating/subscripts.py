"""R's `[`, `[[` and `$`, read through `R(x)`, and as places for `replace`."""

from __future__ import annotations

from dataclasses import replace

from rlike.errors import completed
from rlike.porting.translating import code as py
from rlike.porting.translating import elements
from rlike.porting.translating.code import Code, NotPortable, as_r, called, imported, string
from rlike.porting.translating.context import Context
from rlike.porting.translating.fields import is_absent
from rlike.porting.translating.kinds import NULL, UNKNOWN, Form, Kind, frame_of
from rlike.porting.translating.refusals import check_order_of_fields
from rlike.porting.translating.results import field_of, kind_of_field, refuse_grouped
from rlike.syntax import tree
from rlike.syntax.tree import Argument, Node

COLUMN = Kind(Form.ARRAY, is_flat=True)
_ELEMENT = Kind(Form.SCALAR, "double")


def literal_strings(node: Node | None) -> tuple[str, ...] | None:
    """The strings of `"a"` or `c("a", "b")`."""
    match node:
        case tree.Literal(str(text)):
            return (text,)
        case tree.Call("c", arguments):
            parts = [literal_strings(value) for _, value in arguments]
            return None if None in parts else tuple(x for part in parts for x in part or ())
    return None


def member_step(name: str, columns: tuple[str, ...] | None, *, may_be_new: bool = False) -> str:
    """`.name` where Python can write that, and otherwise `[["name"]]`."""
    spelt = name.replace(".", "_")
    is_unclear = spelt in (columns or ()) or (may_be_new and name not in (columns or ()))
    is_spellable = py.is_identifier(spelt) and not spelt.startswith("_")
    is_clear = spelt == name or not is_unclear
    return f".{spelt}" if is_spellable and is_clear else f"[[{string(name)}]]"


def member(target: Code, name: str) -> Code:
    """`target$name`."""
    if name in getattr(target.kind.result, "_ONLY_IN_R", ()):
        raise NotPortable(f"rlike's result has no field `{name}`")
    if target.kind.result and is_absent(target.kind.result, name) and target.text.isidentifier():
        return Code("None", NULL)
    if target.kind.result and (field := field_of(target.kind.result, name)):
        return Code(f"{target.at(py.ATOM)}.{field}", kind_of_field(field))
    name = completed(name, target.kind.columns or ()) or name
    column = replace(COLUMN, is_typed=name in target.kind.typed_columns)
    kind = column if target.kind.within(Form.FRAME) else UNKNOWN
    return Code(as_r(target) + member_step(name, target.kind.columns), kind)


def _subscript(context: Context, node: Node | None) -> Code:
    while isinstance(node, tree.Group):
        node = node.inner
    match node:
        case None:
            return Code(":", COLUMN)
        case tree.Chain((start, stop), (":",)):
            ends = [context.value(end, as_count=True) for end in (start, stop)]
            colon = ":" if all(end.level >= py.SIGN for end in ends) else " : "
            return Code(colon.join(end.at(py.OR) for end in ends), COLUMN)
    return context.value(node, as_count=True)


def subscripts_of(context: Context, node: tree.Index) -> list[Code]:
    """What the brackets hold, but for `drop`."""
    given = [value for name, value in node.arguments if name != "drop"] or [None]
    if tree.Name("...") in given or (node.bracket == "[[" and len(given) > 1):
        raise NotPortable("rlike has no subscript of this form")
    if node.bracket == "[[" and given[0] is not None:
        return [context.value(given[0], as_count=True)]
    return [_subscript(context, value) for value in given]


def _bracketed(bracket: str, subscripts: list[Code]) -> str:
    return bracket + ", ".join(x.text for x in subscripts) + "]" * len(bracket)


def index_step(context: Context, node: tree.Index) -> str:
    """The brackets and what they hold."""
    return _bracketed(node.bracket, subscripts_of(context, node))


def index(context: Context, node: tree.Index) -> Code:
    """`target[...]` or `target[[...]]`."""
    if column := _of_column(context, node):
        return column
    target, subscripts = context.value(node.target), subscripts_of(context, node)
    if node.bracket == "[":
        refuse_grouped(target)
    if any(x.kind.is_number for x in subscripts):
        check_order_of_fields(target.kind.result)
    drop = [f"drop={context.value(x).text}" for name, x in node.arguments if name == "drop" and x]
    if (
        not drop
        and context.jumps is not None
        and (at := elements.from_zero(target.kind, subscripts))
    ):
        return Code(called(f"{target.at(py.ATOM)}.item", at), _ELEMENT)
    text = called(imported("R"), target.text, *drop) + _bracketed(node.bracket, subscripts)
    return Code(text, UNKNOWN if drop else _kind_of_part(target.kind, node, subscripts))


def _of_column(context: Context, node: tree.Index) -> Code | None:
    """`d$x[i]` as `d[i, "x"]`, which reads better and is the same unless `i` is text."""
    match node:
        case tree.Index(tree.Member(tree.Name() as holder, name), "[", (Argument(None, rows),)) if (
            rows
        ):
            frame, chosen = context.value(holder), _subscript(context, rows)
            is_number = chosen.kind.mode not in (None, "text") or isinstance(rows, tree.Chain)
            if is_number and name in (frame.kind.columns or ()) and chosen.kind.within(Form.PLAIN):
                text = f"{as_r(frame)}[{chosen.text}, {string(name)}]"
                return Code(text, COLUMN if chosen.kind.within(Form.ARRAY) else Kind(Form.PLAIN))
    return None


def _kind_of_part(whole: Kind, node: tree.Index, subscripts: list[Code]) -> Kind:
    if elements.are_single(whole, subscripts):
        return _ELEMENT
    if whole.within(Form.PLAIN | Form.LABELLED):
        is_several = any(x.kind.within(Form.ARRAY) for x in subscripts)
        form = Form.ARRAY if is_several else Form.PLAIN
        return Kind(form, whole.mode, is_flat=len(subscripts) == 1 and is_several)
    if not whole.within(Form.FRAME):
        return UNKNOWN
    if node.bracket == "[[":
        return Kind(Form.PLAIN)
    chosen = literal_strings(node.arguments[-1].value) if node.arguments else None
    match node.arguments:
        case (_, Argument(_, None)) if len(whole.columns or "..") > 1:
            return (
                frame_of(whole.columns, whole.typed_columns)
                if whole.columns
                else Kind(Form.NUMBERS)
            )
        case (_,) if chosen:
            return frame_of(chosen)
        case (_, _) if chosen and len(chosen) > 1:
            return frame_of(chosen)
        case (_, _) if subscripts[1].kind.within(Form.SCALAR) and _picks_one(subscripts[1].kind):
            return COLUMN if subscripts[0].kind.within(Form.ARRAY) else Kind(Form.PLAIN)
    return Kind(Form.NUMBERS, is_unshared=True)


def _picks_one(subscript: Kind) -> bool:
    return subscript.mode == "text" or (subscript.number or 0) > 0
