"""R's operators: Python's own where they are sure to mean the same, and `R(x)`'s elsewhere."""

from __future__ import annotations

import operator
from contextlib import suppress
from dataclasses import replace
from math import inf, isfinite

from rlike.porting.translating import code as py
from rlike.porting.translating import overflow, rounding
from rlike.porting.translating.code import Code, NotPortable, as_r, builtin, called, imported
from rlike.porting.translating.context import Context
from rlike.porting.translating.kinds import TRUTH, Form, Kind, Mode
from rlike.printing.numbers import deparse_number
from rlike.syntax import tree
from rlike.syntax.reading import LARGEST_INTEGER
from rlike.syntax.tree import Node

_ARITHMETIC = {
    "+": ("+", py.SUM, operator.add),
    "-": ("-", py.SUM, operator.sub),
    "*": ("*", py.PRODUCT, operator.mul),
    "/": ("/", py.PRODUCT, operator.truediv),
    "%%": ("%", py.PRODUCT, operator.mod),
    "%/%": ("//", py.PRODUCT, operator.floordiv),
    "^": ("**", py.POWER, operator.pow),
}
_COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")
#: R prints every whole double below this as it would the integer.
_FIRST_ROUND = 1e5


def prints_as_integer(value: float) -> bool:
    """Whether R prints this double as it would the integer. It does not print 100000 so."""
    return value.is_integer() and abs(value) < 1e9 and "e" not in deparse_number(value)


def as_double(code: Code) -> Code:
    """A whole number as the float that it is in R, where it becomes data."""
    if not code.kind.may_hide_double or not code.kind.within(Form.SCALAR):
        return code
    kind = replace(code.kind, mode="double")
    if code.text.lstrip("-").isdigit():
        return code._replace(text=f"{code.text}.0", kind=kind)
    return Code(called(builtin("float"), code.text), kind)


def chain(context: Context, node: tree.Chain, *, as_count: bool) -> Code:
    """A run of operators of one precedence."""
    if node.operators[0] in ("&&", "||", "&", "|"):
        return _logic(context, node)
    # Once it is divided or compared, nothing shows whether a number was an integer.
    hides_type = [s in ("/", ":", *_COMPARISONS) for s in node.operators]
    left = context.value(node.operands[0], as_count=as_count or any(hides_type))
    for place, symbol in enumerate(node.operators):
        is_hidden = as_count or any(hides_type[place:])
        operand = node.operands[place + 1]
        shows_sign = symbol == "/" and isinstance(operand, tree.Unary)  # As in `1 / -0`.
        is_count = (is_hidden or left.kind.mode == "double") and not shows_sign
        right = context.value(operand, as_count=is_count)
        if symbol in ("==", "!=") and (
            guard := rounding.guarded(context, (node.operands[0], left), (operand, right))
        ):
            kind = _comparison(left, symbol, right).kind
            return Code(f"{guard} {symbol} {right.at(py.BIT_OR)}", kind, py.COMPARISON)
        _note_types(context, left.kind, symbol, right.kind)
        left = _binary(left, symbol, right, as_count=is_hidden)
    return left


def _note_types(context: Context, left: Kind, symbol: str, right: Kind) -> None:
    """Note an operation whose result depends on whether its operands are integers."""
    if _may_overflow(left, symbol, right):
        is_likely = symbol == "*" or isfinite(_span(left, symbol, right)[0])
        context.overflow.note(left, right, is_likely=is_likely)
    if symbol in ("+", "-", "*", "%/%") and left.may_be_integer and right.may_be_integer:
        context.local.needs_floats |= not (left.has_rs_type and right.has_rs_type)


def _may_overflow(left: Kind, symbol: str, right: Kind) -> bool:
    return symbol in "+-*" and overflow.may_overflow(left, right, _span(left, symbol, right))


def _span(left: Kind, symbol: str, right: Kind) -> tuple[float, float]:
    if symbol not in "+-*" or not all(map(isfinite, (*left.span, *right.span))):
        return -inf, inf
    corners = [_ARITHMETIC[symbol][2](x, y) for x in left.span for y in right.span]
    return min(corners), max(corners)


def _binary(left: Code, symbol: str, right: Code, *, as_count: bool) -> Code:
    if symbol in _ARITHMETIC:
        return _arithmetic(left, symbol, right, as_count=as_count)
    if symbol in _COMPARISONS:
        return _comparison(left, symbol, right)
    if symbol == "%*%":
        is_plain = _has_array(left.kind, right.kind) and left.kind.within(Form.PLAIN)
        return _written(left, "@", right, py.PRODUCT, is_plain, Kind(Form.ARRAY, "double"))
    function, kind = {
        ":": ("seq", Kind(Form.ARRAY, is_flat=True, is_typed=True)),
        "%in%": ("is_element", Kind(Form.PLAIN, "logical", is_never_na=True)),
        "%o%": ("outer", Kind(Form.ARRAY)),
    }.get(symbol) or (None, None)
    if function is None or kind is None:
        hint = ": give `.` a name, or use pandas or polars" if symbol == "%>%" else ""
        raise NotPortable(f"rlike has no `{symbol}` like this{hint}")
    return Code(called(imported(function), left.text, right.text), kind)


def _written(left: Code, symbol: str, right: Code, level: int, is_plain: bool, kind: Kind) -> Code:
    groups_right = level == py.POWER
    first = left.at(level + (groups_right or level == py.COMPARISON))
    second = right.at(py.SIGN if groups_right else level + 1)
    is_right_simpler = right.text.isidentifier() and not left.text.isidentifier()
    if (
        not is_plain
        and right.kind.constant is None
        and (left.kind.constant is not None or is_right_simpler)
    ):
        second = as_r(right)
    elif not is_plain:
        first = as_r(left)
    return Code(f"{first} {symbol} {second}", kind, level)


def _has_array(left: Kind, right: Kind) -> bool:
    """Whether an `RArray` is there to apply R's rules."""
    if left.within(Form.ARRAY):
        return right.result is None
    return right.within(Form.ARRAY) and left.within(Form.NUMBERS)


def _both(left: Kind, right: Kind) -> tuple[tuple[Kind, Kind], ...]:
    return (left, right), (right, left)


def _form(left: Kind, right: Kind, is_plain: bool) -> Form:
    forms = left.form | right.form
    tables = forms & (Form.FRAME | Form.LABELLED if is_plain else Form.FRAME)
    is_scalar = Form.SCALAR if left.may_be(Form.SCALAR) and right.may_be(Form.SCALAR) else Form(0)
    return Form.SCALAR if forms == Form.SCALAR else Form.ARRAY | tables | is_scalar


def _arithmetic(left: Code, symbol: str, right: Code, *, as_count: bool) -> Code:
    python, level, compute = _ARITHMETIC[symbol]
    constant = None
    if left.kind.number is not None and right.kind.number is not None:
        with suppress(ArithmeticError):
            constant = compute(left.kind.number, right.kind.number)
    if not isinstance(constant, float) or _may_overflow(left.kind, symbol, right.kind):
        constant = None
    span = _span(left.kind, symbol, right.kind)
    if constant is not None:
        is_harmless = prints_as_integer(constant) or (as_count and abs(constant) <= LARGEST_INTEGER)
    elif symbol == "*":  # Even where it does not show, a product of integers may overflow.
        is_harmless = as_count and max(map(abs, span)) <= LARGEST_INTEGER
    else:
        is_harmless = as_count or max(map(abs, span)) < _FIRST_ROUND
    if not is_harmless and _may_stay_integer(left.kind, symbol, right.kind):
        is_right = right.kind.may_hide_double and (
            right.text.isdigit() or not left.kind.may_hide_double
        )
        left, right = (left, as_double(right)) if is_right else (as_double(left), right)
    is_plain = constant is not None or _is_plain(left.kind, symbol, right.kind)
    is_exact = is_plain and symbol != "^" and left.kind.is_never_na and right.kind.is_never_na
    mode = _mode(left.kind, symbol, right.kind)
    if mode == "double" and constant is not None and symbol == "^" and right.kind.mode != "double":
        mode = left.kind.mode if (right.kind.number or 0) >= 0 else mode
    form, is_never_na = _form(left.kind, right.kind, is_plain), is_exact or bool(constant)
    kinds = left.kind, right.kind
    kind = Kind(
        form,
        mode,
        constant,
        is_never_na,
        _stays_flat(form, *kinds),
        span,
        _shape(*kinds),
        is_typed=all(x.has_rs_type for x in kinds),
        lacks_attributes=any(x.has_attributes or x.lacks_attributes for x in kinds),
    )
    return _written(left, python, right, level, is_plain, kind)


def _shape(left: Kind, right: Kind) -> tuple[int, ...]:
    for array, other in _both(left, right):
        if array.shape and (other.shape == array.shape or other.within(Form.SCALAR)):
            return array.shape
    return ()


def _stays_flat(form: Form, *operands: Kind) -> bool:
    return form == Form.ARRAY and all(x.is_flat or x.within(Form.SCALAR) for x in operands)


def _may_stay_integer(left: Kind, symbol: str, right: Kind) -> bool:
    """Whether Python would give integers that show, where R gives doubles."""
    is_hidden = left.may_hide_double or right.may_hide_double
    if symbol == "/" or "double" in (left.mode, right.mode) or not is_hidden:
        return False
    if symbol == "^":
        return left.mode is not None and left.may_be(Form.SCALAR)
    # A remainder is no larger than its constant divisor.
    is_small = symbol == "%%" and 0 < abs(right.number or 0) <= _FIRST_ROUND
    return not (is_small and left.within(Form.SCALAR) and left.is_number)


def _mode(left: Kind, symbol: str, right: Kind) -> Mode | None:
    modes = {left.mode, right.mode}
    if symbol in ("/", "^") or "double" in modes:
        return "double"
    if left.may_hide_double or right.may_hide_double:
        if not (left.within(Form.SCALAR) and right.within(Form.SCALAR)):
            return None
        return "whole" if modes <= {"whole", "integer", "logical"} else "mixed"
    return "integer" if modes <= {"integer", "logical"} else None


def _is_plain(left: Kind, symbol: str, right: Kind) -> bool:
    """Python stops at a zero divisor, takes complex roots, never overflows, and pairs by label."""
    if _has_array(left, right):
        return True
    if _may_overflow(left, symbol, right) or "text" in (left.mode, right.mode):
        return False
    is_by_position = (left.within(Form.PLAIN) and right.within(Form.PLAIN)) or any(
        x.within(Form.NUMBERS) and y.within(Form.SCALAR) and y.is_number
        for x, y in _both(left, right)
    )
    if symbol == "^":
        return is_by_position and left.mode == "double" and right.number in (2, 3, 4)
    return is_by_position and (symbol in "+-*" or not right.span[0] <= 0 <= right.span[1])


def _comparison(left: Code, symbol: str, right: Code) -> Code:
    kinds = left.kind, right.kind
    is_certain = all(x.within(Form.SCALAR) and x.is_never_na and x.is_number for x in kinds)
    is_plain = is_certain or (_has_array(*kinds) and all(x.within(Form.PLAIN) for x in kinds))
    form = _form(*kinds, is_plain) & Form.PLAIN
    kind = Kind(form, "logical", is_never_na=is_certain)
    return _written(left, symbol, right, py.COMPARISON, is_plain, kind)


def _is_truth(kind: Kind) -> bool:
    return kind.within(Form.SCALAR) and kind.mode == "logical" and kind.is_never_na


def _logic(context: Context, node: tree.Chain) -> Code:
    left = context.value(node.operands[0])
    for symbol, operand in zip(node.operators, node.operands[1:], strict=True):
        right = context.value(operand)
        are_truths = _is_truth(left.kind) and _is_truth(right.kind)
        if len(symbol) == 2 and not _is_truth(left.kind) and _settles_na(node):
            left, symbol = _as_test(left), symbol[0]
        if len(symbol) == 2:
            both = _short_circuit(_as_test(left), symbol, _as_test(right))
            left = both if are_truths else Code(called(builtin("bool"), both.text), TRUTH)
            continue
        kinds = left.kind, right.kind
        is_plain = are_truths or (_has_array(*kinds) and all(x.within(Form.PLAIN) for x in kinds))
        kind = Kind(_form(*kinds, is_plain) & Form.PLAIN, "logical", is_never_na=are_truths)
        level = py.BIT_AND if symbol == "&" else py.BIT_OR
        left = _written(left, symbol, right, level, is_plain, kind)
    return left


def _settles_na(node: tree.Chain) -> bool:
    """Whether the second of two tests is there for an NA in the first, as in `x > 0 || is.na(x)`.

    Python's `or` would stop at the NA. Such a test is safe to evaluate always, so `|` serves.
    """
    first, second, *others = node.operands
    match second.operand if isinstance(second, tree.Unary) else second:
        case tree.Literal():
            return not others
        case tree.Call("is.na" | "is.finite", (tested,)):
            compared = first.operands if isinstance(first, tree.Chain) else (first,)
            return not others and tested.value in compared
    return False


def _short_circuit(left: Code, symbol: str, right: Code) -> Code:
    word, level = ("and", py.AND) if symbol == "&&" else ("or", py.OR)
    return Code(f"{left.at(py.AND)} {word} {right.at(py.AND)}", TRUTH, level)


def _as_test(code: Code) -> Code:
    """NaN is true to Python, and a Series has no truth value."""
    is_sure = code.kind.mode == "logical" or code.kind.is_never_na
    if is_sure and code.kind.within(Form.PLAIN):
        return code
    return Code(called(imported("as_logical"), code.text), Kind(Form.PLAIN, "logical"))


def condition(context: Context, node: Node) -> Code:
    """The test of an `if` or a `while`."""
    match node:
        case tree.Group(inner):
            return condition(context, inner)
        case tree.Unary("!", operand):
            return Code(f"not {condition(context, operand).at(py.ATOM)}", TRUTH, py.NOT)
        case tree.Chain(operands, symbols) if set(symbols) <= {"&&", "||"} and not _settles_na(
            node
        ):
            test = condition(context, operands[0])
            for operand in operands[1:]:
                test = _short_circuit(test, symbols[0], condition(context, operand))
            return test
    code = context.value(node)
    is_flag = isinstance(node, tree.Name) and code.kind.mode is None
    return code if is_flag else _as_test(code)


def unary(context: Context, node: tree.Unary, *, as_count: bool) -> Code:
    """`-x`, `+x` or `!x`."""
    operand = context.value(node.operand, as_count=as_count)
    low, high = operand.kind.span
    if node.operator == "-" and low <= 0 <= high and not as_count:
        operand = as_double(operand)  # An `int` has no negative zero.
    kind = operand.kind
    if node.operator == "!":
        if _is_truth(kind):
            return Code(f"not {operand.at(py.ATOM)}", TRUTH, py.NOT)
        text = operand.at(py.POWER) if kind.within(Form.ARRAY) else as_r(operand)
        form = Form.ARRAY if kind.within(Form.ARRAY) else Form.PLAIN
        return Code(f"~{text}", Kind(form, "logical"), py.SIGN)
    is_number = kind.is_number
    is_plain = kind.within(Form.NUMBERS if is_number else Form.PLAIN)
    sign = -1 if node.operator == "-" else 1
    result = Kind(
        kind.form if is_plain else Form.NUMBERS,
        kind.mode if is_number else None,
        None if kind.number is None else sign * kind.number,
        kind.is_never_na,
        kind.is_flat,
        kind.bounds if sign > 0 else (-kind.bounds[1], -kind.bounds[0]),
        is_typed=kind.is_typed,
        lacks_attributes=kind.has_attributes or kind.lacks_attributes,
    )
    return Code(
        node.operator + (operand.at(py.POWER) if is_plain else as_r(operand)), result, py.SIGN
    )
