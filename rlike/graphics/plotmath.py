"""R's plotmath, translated into matplotlib's notation for mathematics."""

import re
import unicodedata
from collections.abc import Sequence

from rlike.base.evaluate import evaluate
from rlike.caller.scope import Scope
from rlike.errors import RlikeError, did_you_mean
from rlike.formulas.variables import Variables
from rlike.graphics.scene import Math
from rlike.printing.numbers import as_character, format_number
from rlike.syntax import tree
from rlike.syntax.parse import parse
from rlike.values.coerce import as_vector, labels
from rlike.values.vectors import Numeric

#: Each small letter by Unicode's name for it, where that is R's.
_GREEK = {unicodedata.name(chr(code)).split()[-1].lower(): chr(code) for code in range(945, 970)}
_GREEK["lambda"], _GREEK["varsigma"] = _GREEK.pop("lamda"), "ς"
_SYMBOLS = {
    **_GREEK,
    **{name.title(): letter.upper() for name, letter in _GREEK.items()},
    "infinity": "∞",
    "partialdiff": "∂",
    "nabla": "∇",
    "degree": "°",
    "minute": "′",
    "second": "″",
    "vartheta": "ϑ",
    "varphi": "ϕ",
    "cdots": "⋯",
    "ldots": "…",
    "...": "…",
}
_OPERATORS = {
    **{same: same for same in "+-/<>:"},
    "*": "",
    "==": "=",
    "!=": r"\neq",
    "<=": r"\leq",
    ">=": r"\geq",
    "|": "|",
    "%+-%": r"\pm",
    "%*%": r"\times",
    "%.%": r"\cdot",
    "%/%": r"\div",
    "%~~%": r"\approx",
    "%~%": r"\sim",
    "%==%": r"\equiv",
    "%prop%": r"\propto",
    "%in%": r"\in",
    "%->%": r"\rightarrow",
    "%<-%": r"\leftarrow",
    "%<->%": r"\leftrightarrow",
}
#: By function: a template for each number of arguments, from one.
_FORMS: dict[str, Sequence[str | None]] = {
    **{name: [rf"\{name}{{<0>}}"] for name in ("hat", "tilde", "dot", "widehat", "widetilde")},
    "bar": [r"\overline{<0>}"],
    "ring": [r"\mathring{<0>}"],
    "sqrt": [r"\sqrt{<0>}", r"{}^{<1>}\!\sqrt{<0>}"],
    "abs": ["|<0>|"],
    "plain": [r"\mathregular{<0>}"],
    "italic": [r"\mathit{<0>}"],
    "bold": [r"\mathbf{<0>}"],
    "bolditalic": [r"\mathbfit{<0>}"],
    "phantom": [r"\ "],
    ".braces": ["{<0>}"],
    **{name: [None, r"\genfrac{}{}{0.6}{0}{<0>}{<1>}"] for name in ("frac", "over")},
    "atop": [None, r"\genfrac{}{}{0}{0}{<0>}{<1>}"],
    "group": [None, None, "<0><1><2>"],
    "bgroup": [None, None, "<0><1><2>"],
    **{
        name: [f"{sign} <0>", f"{sign}_{{<1>}} <0>", f"{sign}_{{<1>}}^{{<2>}} <0>"]
        for name, sign in (("sum", r"\sum"), ("prod", r"\prod"), ("integral", r"\int"))
    },
}
_ESCAPES = {
    **{c: "\\" + c for c in "$%#_{} "},
    **{c: f"{{{c}}}" for c in "+=<>:,;*/|"},
    "\\": r"{\backslash}",
    "^": "ˆ",
    "`": "‘",
    "~": r"{\sim}",
    "'": "’",
    '"': "”",
    "-": "‐",
    **dict.fromkeys("\n\t", r"\ "),
}
_STRING_OR_BRACE = re.compile(r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|`[^`]*`|[{}]""")


def expression(*code: str) -> Math | list[Math]:
    """R's `expression`: mathematics for a title, a label or a legend, in R's plotmath.

    Parameters
    ----------
    *code : str
        R code, with subscripts, powers, Greek letters, `hat`, `bar`, `sqrt`, `frac`, `paste`,
        `italic` and so on. docs/plots.md has the list.

    Returns
    -------
    str or list of str
        A label for each piece of code. Joined to other text, it becomes literal.

    Examples
    --------
    >>> hist(rnorm(50), xlab=expression("hat(beta)[1]"), main=expression("sigma^2 == 1"))
    """
    drawn = [_translated(piece, None) for piece in code]
    return drawn[0] if len(drawn) == 1 else drawn


def bquote(code: str) -> Math:
    """R's `bquote`: an `expression` in which `.(x)` stands for the value of `x`.

    Parameters
    ----------
    code : str
        R's plotmath. What is inside `.()` is R code, evaluated among the caller's variables.

    Returns
    -------
    str
        A label.

    Examples
    --------
    >>> r2 = 0.6511
    >>> plot(data("cars"), main=bquote("R^2 == .(round(r2, 2))"))
    """
    return _translated(code, Variables(None, Scope()))


def _translated(code: str, names: Variables | None) -> Math:
    if not isinstance(code, str):
        raise RlikeError(f'plotmath is R code in quotes, such as "hat(beta)", not {code!r}')
    braces = {"{": ".braces(", "}": ")"}
    node = parse(_STRING_OR_BRACE.sub(lambda found: braces.get(found[0], found[0]), code))
    return Math(rf"$\mathregular{{{_written(node, names) or _literal(' ')}}}$")


def _literal(text: str) -> str:
    return "".join(_ESCAPES.get(character, character) for character in text)


def _written(node: tree.Node | None, names: Variables | None) -> str:
    def each(arguments: Sequence[tree.Argument]) -> list[str]:
        return [_written(value, names) for _, value in arguments]

    match node:
        case None | tree.Literal(kind="null"):
            return ""
        case tree.Name(name):
            return _SYMBOLS.get(name) or _literal(name)
        case tree.Literal(value, kind):
            if kind == "logical" and value is not None:
                return str(bool(value)).upper()
            return _literal(value if isinstance(value, str) else as_character(value))
        case tree.Group(inner):
            return f"({_written(inner, names)})"
        case tree.Unary(operator, operand):
            return "{" + operator.replace("!", "¬") + "}" + _written(operand, names)
        case tree.Tilde(left, right):
            return _written(left, names) + r"\ " + _written(right, names)
        case tree.Member(target, name):
            return _written(target, names) + _literal(f"${name}")
        case tree.Index(target, _, arguments):
            return _base(target, names) + "_{" + (",".join(each(arguments)) or r"\,") + "}"
        case tree.Chain((base, power), ("^",)):
            # A subscript and a power share one column.
            below = _written(base, names) if isinstance(base, tree.Index) else _base(base, names)
            return below + "^{" + (_written(power, names) or r"\,") + "}"
        case tree.Chain(operands, operators):
            signs = [*(f" {_sign(operator)} " for operator in operators), ""]
            return "".join(
                _written(x, names) + sign for x, sign in zip(operands, signs, strict=True)
            )
        case tree.Call(".", ((_, tree_inside),)) if names and tree_inside:
            return _value(tree_inside, names)
    assert isinstance(node, tree.Call)
    return _called(node.function, each(node.arguments))


def _base(node: tree.Node, names: Variables | None) -> str:
    written = _written(node, names)
    # matplotlib puts no script on a space.
    return "{" + written + "}" if written.replace("\\", "").strip() else written + "{}"


def _sign(operator: str) -> str:
    if operator not in _OPERATORS:
        raise RlikeError(f"rlike's plotmath has no {operator}{did_you_mean(operator, _OPERATORS)}")
    return _OPERATORS[operator]


def _value(node: tree.Node, names: Variables) -> str:
    value = as_vector(evaluate(node, names))
    if len(value) != 1:
        raise RlikeError(f"what is inside .() must be one value, not {len(value)}")
    if isinstance(value, Numeric):
        return format_number(float(value.values[0])).replace("-", "{-}").replace("+", "{+}")
    return _literal(labels(value)[0])


def _called(function: str, arguments: list[str]) -> str:
    if function in ("paste", "displaystyle", "textstyle", "scriptstyle"):
        return " ".join(arguments)
    listing = r",\ ".join(arguments)
    if function not in _FORMS:
        return (
            listing if function == "list" else f"{_written(tree.Name(function), None)}({listing})"
        )
    template = dict(enumerate(_FORMS[function], 1)).get(len(arguments))
    if template is None:
        raise RlikeError(
            f"invalid mathematical annotation: {function} of {len(arguments)} arguments"
        )
    return re.sub(r"<(\d)>", lambda slot: arguments[int(slot[1])] or r"\,", template)
