"""The call that made a fit: its arguments, for fitting again, and R's way of writing them."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache
from typing import Any, TypeGuard

import numpy as np

from rlike.caller.scope import Scope
from rlike.caller.written import Written
from rlike.errors import RlikeError, did_you_mean
from rlike.formulas.frame import RowArguments
from rlike.formulas.public import Formula
from rlike.formulas.snapshots import snapshot
from rlike.formulas.terms import parse_formula
from rlike.printing.printable import Printable
from rlike.syntax import tree
from rlike.syntax.deparse import deparse_lines
from rlike.syntax.parse import parse
from rlike.values.from_python import is_vector_like

_SHORT_LIST = 10
_DATA_ARGUMENTS = ("data", *RowArguments._fields)


class Spelled:
    """An argument that knows the call that made it, such as `binomial(link="probit")`."""

    spelling: tuple[str, tuple[object, ...], dict[str, object]]


@dataclass(frozen=True, eq=False, repr=False)
class ModelCall(Printable):
    """Prints as R's `fit$call` does."""

    function: str
    formula: tree.Tilde
    #: Each argument of the function but the formula, in R's order.
    defaults: Mapping[str, object]
    #: Copies of the arguments that were given, all but the data.
    given: Mapping[str, Any] = field(default_factory=dict)
    #: Each argument as R code. One that is data is a variable, or else its own name.
    written: Mapping[str, tree.Node] = field(default_factory=dict)
    #: The source of the arguments that are data, which is shown in place of `written`.
    sources: Mapping[str, Written] = field(default_factory=dict)

    @classmethod
    def matched(
        cls, function: Callable[..., object], scope: Scope, arguments: Mapping[str, Any]
    ) -> ModelCall:
        """R's `match.call`. `arguments` is the `locals()` of the fitting function."""
        defaults, formula = _defaults(function), parse_formula(arguments["formula"])
        call = cls(function.__name__.replace("_", "."), formula, defaults)
        asked = {k: arguments[k] for k, default in defaults.items() if arguments[k] is not default}
        return call.with_arguments(scope, **asked) if asked else call

    def __getitem__(self, argument: str) -> Any:
        return self.given.get(argument, self.defaults[argument])

    def r_field(self, name: str) -> Formula | None:
        """What R's `$` gives where that is not the attribute."""
        return Formula.of(self.formula) if name == "formula" else None

    @property
    def row_arguments(self) -> RowArguments:
        """`subset`, `weights` and `offset`."""
        return RowArguments(*map(self.given.get, RowArguments._fields))

    def with_formula(self, formula: tree.Tilde) -> ModelCall:
        """The same call with another formula."""
        return replace(self, formula=formula)

    def with_arguments(self, scope: Scope, **arguments: object) -> ModelCall:
        """The call with these arguments. One that is None, or its default, is not written."""
        given, written, sources = dict(self.given), dict(self.written), dict(self.sources)
        for name, value in arguments.items():
            if name not in self.defaults:
                hint = did_you_mean(name, self.defaults)
                raise RlikeError(f"unused argument ({name}) to {self.function}{hint}")
            sources.pop(name, None)
            if value is None or value is self.defaults[name]:
                if name in written:
                    given.pop(name, None)
                    del written[name]
                continue
            is_code = name in RowArguments._fields and isinstance(value, str)
            if name in _DATA_ARGUMENTS and not is_code and not _is_short_list(value):
                sources[name] = scope.written(value)
                written[name] = tree.Name(sources[name].variable or name)
            else:
                written[name] = parse(str(value)) if is_code else as_written(value, name, scope)
            if name != "data":
                given[name] = snapshot(value)
        return ModelCall(self.function, self.formula, self.defaults, given, written, sources)

    def refreshed(self, scope: Scope) -> ModelCall:
        """The call with the present value of each row argument that was given as a variable."""
        now = {k: scope.now(x, "caller") for k, x in self.sources.items() if k in self.given}
        fresh = {k: snapshot(x) for k, x in now.items() if is_vector_like(x)}
        return replace(self, given={**self.given, **fresh})

    @property
    def node(self) -> tree.Call:
        """The call as R code."""
        formula = tree.Argument("formula", tree.Tilde(*self.formula))
        shown = (k for k in self.defaults if k in self.written)
        named = (tree.Argument(k.replace("_", "."), self._shown(k)) for k in shown)
        return tree.Call(self.function, (formula, *named))

    def _shown(self, argument: str) -> tree.Node:
        text = self.sources[argument].text if argument in self.sources else None
        return self.written[argument] if text is None else as_code(text)

    def lines(self, digits: int | None = None, signif_stars: bool | None = None) -> list[str]:
        return list(_wrapped(self.node))


@cache
def _defaults(function: Callable[..., object]) -> dict[str, object]:
    parameters = inspect.signature(function).parameters
    return {k: p.default for k, p in parameters.items() if k not in ("formula", "env")}


@lru_cache(maxsize=256)
def _wrapped(node: tree.Call) -> tuple[str, ...]:
    return tuple(deparse_lines(node))


@lru_cache(maxsize=256)
def as_code(source: str) -> tree.Node:
    """Python that reads as R is laid out as R's would be. The rest goes in back-ticks."""
    try:
        return tree.Name(source) if source.isidentifier() else parse(source)
    except RlikeError:
        return tree.Name(source)


def _is_short_list(value: object) -> TypeGuard[Sequence[object]]:
    return isinstance(value, list | tuple) and len(value) <= _SHORT_LIST and np.ndim(value) == 1


def as_written(value: object, placeholder: str, scope: Scope) -> tree.Node:
    """An argument as an R user would have typed it."""
    value = value.item() if isinstance(value, np.generic) else value
    if isinstance(value, bool):
        return tree.Literal(float(value), "logical")
    if isinstance(value, int | float):
        number = tree.Literal(abs(float(value)), "double")
        return tree.Unary("-", number) if value < 0 else number
    if isinstance(value, str):
        is_r_name = value.startswith(("na_", "contr_", "inverse_"))
        return tree.Literal(value.replace("_", ".") if is_r_name else value, "string")
    if callable(value) and getattr(value, "__module__", "").startswith("rlike."):
        return tree.Name(getattr(value, "__name__", placeholder).replace("_", "."))
    if name := scope.written(value).variable:
        return tree.Name(name)

    def called(function: str, args: Iterable[object], kwargs: Mapping[Any, object]) -> tree.Call:
        pairs = [*((None, x) for x in args), *((str(k), x) for k, x in kwargs.items())]
        arguments = (tree.Argument(k, as_written(x, placeholder, scope)) for k, x in pairs)
        return tree.Call(function.replace("_", "."), tuple(arguments))

    if isinstance(value, Spelled):
        return called(*value.spelling)
    if isinstance(value, Mapping) and placeholder != "data":
        return called("list", (), value)
    if _is_short_list(value):
        return called("c", value, {})
    return tree.Name(placeholder)
