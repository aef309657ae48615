"""The table of R functions, and the two ways in: from a formula and from Python.

To add a function, decorate it with its module's `Section`: `@entry.public()` for formulas and
Python, or `@entry(names, description)` for formulas alone. Its Python signature is its R
signature: `na_rm` is `na.rm`, `from_` is `from`, and `*values` is `...`. Each annotation says what
the argument is converted to (see `arguments`), and `| None` admits NULL. With `**named` in the
signature, arguments of any name join `*values`, so the body's own `named` is always empty.
"""

from __future__ import annotations

import builtins
import inspect
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, partial, wraps
from typing import Any, NamedTuple, ParamSpec, TypeVar, overload

import numpy as np

from rlike.base.arguments import CONVERSIONS, Given, Promise
from rlike.dispatch import call_as_r
from rlike.errors import ObjectNotFound, RlikeError, completed, did_you_mean
from rlike.syntax.deparse import deparse
from rlike.syntax.tree import Argument, Call, Literal, Name, Node
from rlike.values.arithmetic import ARITHMETIC
from rlike.values.exchange import answer, are_scalars, in_class_of, to_item, to_value
from rlike.values.operators import operate
from rlike.values.vectors import Names, Value

_Implementation = TypeVar("_Implementation", bound=Callable[..., Value])
_Parameters = ParamSpec("_Parameters")
_Result = TypeVar("_Result")
_DOTS = "..."
_LAZY = ("Promise", "Lazy")
_FUNCTIONS = ("FunctionLike", "AnyFunction")
OPERATORS = (*ARITHMETIC, "==", "!=", "<", "<=", ">", ">=", "&", "|", "%*%", "%in%")
_AS_GIVEN = {"float": float, "bool": bool, "str": str, "int": int}


class Parameter(NamedTuple):
    """One parameter of an implementation, as R's arguments reach it."""

    name: str
    python_name: str
    #: The annotation, without its `| None`.
    kind: str
    admits_null: bool
    default: object
    is_keyword_only: bool

    def given(self, promise: Promise) -> object:
        """What the implementation gets for an argument in a formula."""
        if self.kind in _FUNCTIONS:
            return _function_in_formula(promise)
        return promise if self.kind in _LAZY else self.converted(promise.force())

    def passed(self, x: object, name: str | None = None) -> object:
        """What it gets for an argument from Python."""
        if x is None and self.admits_null:
            return None
        if self.kind in _LAZY:
            return x if isinstance(x, Given) else Given(name, x)
        if self.kind in _FUNCTIONS:
            return function_from_python(x) if self.kind == "FunctionLike" else any_function(x)
        if type(x) is _AS_GIVEN.get(self.kind) and x == x:
            return x
        return self.converted(to_value(x, self.name))

    def converted(self, value: Value) -> object:
        if value is None and self.admits_null:
            return None
        return CONVERSIONS[self.kind](value, self.name)


class RFunction:
    """An entry of the table."""

    def __init__(
        self, name: str, group: str, description: str, implementation: Callable[..., Value]
    ) -> None:
        self.name, self.group, self._description = name, group, description
        self.implementation = implementation

    @property
    def description(self) -> str:
        """By default, what follows the colon in the docstring's first line."""
        summary = (self.implementation.__doc__ or "").partition("\n")[0].partition(": ")[2]
        return self._description or summary[:1].upper() + summary[1:].rstrip(".")

    @property
    def is_public(self) -> bool:
        """Whether Python callers have it too."""
        return any(other.implementation is self.implementation for other in _PUBLIC.values())

    @cached_property
    def parameters(self) -> dict[str, Parameter]:
        """The parameters in order, by R's names."""
        parameters = {}
        for p in inspect.signature(self.implementation).parameters.values():
            if p.kind is not p.VAR_KEYWORD:
                kind, _, null = p.annotation.partition(" | ")
                name = _DOTS if p.kind is p.VAR_POSITIONAL else _r_name(p.name)
                parameters[name] = Parameter(
                    name, p.name, kind, bool(null), p.default, p.kind is p.KEYWORD_ONLY
                )
        return parameters

    @cached_property
    def _leading(self) -> list[str]:
        """The parameters that a position or the start of a name can match."""
        return [n for n, p in self.parameters.items() if n != _DOTS and not p.is_keyword_only]

    @property
    def usage(self) -> str:
        """The name and parameters, for the documentation."""
        return f"{self.name}({', '.join(self.parameters)})"

    def call(self, arguments: Sequence[Promise], learnt: Mapping[str, Value]) -> Value:
        """Match the arguments, convert them and apply the function."""
        matched, dots = self.match(arguments)
        positional: list[object] = []
        keywords: dict[str, object] = {}
        for name, parameter in self.parameters.items():
            if name == _DOTS:
                positional += [parameter.given(promise) for promise in dots]
                continue
            if name in learnt:
                value = parameter.converted(learnt[name])
            elif name in matched and matched[name].node is not None:
                value = parameter.given(matched[name])
            elif (value := parameter.default) is inspect.Parameter.empty:
                raise RlikeError(f'argument "{name}" is missing, with no default, in {self.name}()')
            if parameter.is_keyword_only:
                keywords[parameter.python_name] = value
            else:
                positional.append(value)
        return self.implementation(*positional, **keywords)

    @cached_property
    def _keywords(self) -> dict[str, Parameter]:
        return {p.python_name: p for name, p in self.parameters.items() if name != _DOTS}

    @cached_property
    def _by_position(self) -> list[Parameter]:
        return [self.parameters[name] for name in self._leading]

    def call_from_python(self, args: Sequence[object], kwargs: Mapping[str, object]) -> Value:
        """Convert Python's arguments, or values, and apply the function."""
        dots = self.parameters.get(_DOTS)
        positional = [p.passed(x) for p, x in zip(self._by_position, args, strict=False)]
        if len(args) > len(positional):
            if dots is None:
                raise RlikeError(f"unused argument number {len(positional) + 1} in {self.usage}")
            positional += map(dots.passed, args[len(positional) :])
        keywords, further = {}, []
        for key, x in kwargs.items():
            if parameter := self._keywords.get(key) or self._abbreviated(key, kwargs):
                keywords[parameter.python_name] = parameter.passed(x, key)
            elif dots and dots.kind in _LAZY:
                further.append(dots.passed(x, key))
            else:
                spelling = did_you_mean(key, self._keywords)
                raise RlikeError(f"unused argument ({key}) in {self.usage}{spelling}")
        # Python lets nothing follow by position until each leading parameter has come that way.
        for parameter in self._by_position[len(positional) :] if further else ():
            positional.append(keywords.pop(parameter.python_name, parameter.default))
            if positional[-1] is inspect.Parameter.empty:
                raise RlikeError(f'argument "{parameter.name}" is missing in {self.usage}')
        return self.implementation(*positional, *further, **keywords)

    def call_with_given(self, *given: object) -> Value:
        """As `call_from_python`, for another function to call. Named values keep their places."""
        dots = self.parameters.get(_DOTS)
        if dots is None or dots.kind not in _LAZY or self._by_position:
            return self.call_from_python(*_apart(given))
        # No text of the caller's belongs to these, so none may label a result.
        each = [Given(*(x[:2] if isinstance(x, Given) else (None, x)), "...") for x in given]
        options = [x for x in each if x.name in self.parameters]
        values = [x for x in each if x.name not in self.parameters]
        return self.call_from_python(values, _apart(options)[1])

    @property
    def drops_names(self) -> bool:
        """Whether it takes any number of values, and has no use for their names."""
        return _DOTS in self.parameters and self.parameters[_DOTS].kind not in _LAZY

    @property
    def takes_function(self) -> bool:
        """Whether an argument of this function may name another."""
        return any(parameter.kind in _FUNCTIONS for parameter in self.parameters.values())

    def function_arguments(self, arguments: Sequence[Argument]) -> list[Node]:
        """The arguments of a call that name a function."""
        promises = [Promise(name, node, None, None) for name, node in arguments]  # type: ignore[arg-type]
        matched = self.match(promises)[0] if self.takes_function else {}
        found = (p.node for name, p in matched.items() if self.parameters[name].kind in _FUNCTIONS)
        return [node for node in found if node is not None]

    def _abbreviated(self, key: str, given: Mapping[str, object]) -> Parameter | None:
        free = [p.python_name for p in self._by_position if p.python_name not in given]
        return self._keywords.get(completed(key, free) or "")

    def match(self, arguments: Sequence[Promise]) -> tuple[dict[str, Promise], list[Promise]]:
        """By exact name, then by the start of a name, then by position. The rest go to `...`."""
        matched: dict[str, Promise] = {}
        rest = []
        for promise in arguments:
            name = promise.name and self._completed(promise.name, arguments)
            if not name:
                rest.append(promise)
            elif matched.setdefault(name, promise) is not promise:
                raise RlikeError(f'formal argument "{name}" matched by multiple actual arguments')
        free = [name for name in self._leading if name not in matched]
        dots = []
        for promise in rest:
            if promise.name is None and free:
                matched[free.pop(0)] = promise
            elif self._takes_in_dots(promise):
                dots.append(promise)
            else:
                written = deparse(Call("f", (Argument(promise.name, promise.node),)))[1:]
                spelling = did_you_mean(promise.name or "", self.parameters)
                raise RlikeError(f"unused argument {written} in {self.usage}{spelling}")
        return matched, dots

    def _completed(self, given: str, arguments: Sequence[Promise]) -> str | None:
        """The parameter that a name spells, or starts when no other argument spells it."""
        if given in self.parameters and given != _DOTS:
            return given
        taken = {promise.name for promise in arguments}
        found = [name for name in self._leading if name.startswith(given) and name not in taken]
        if len(found) > 1:
            raise RlikeError(f"argument '{given}' matches multiple formal arguments")
        return found[0] if found else None

    def _takes_in_dots(self, promise: Promise) -> bool:
        # A name that the function never sees could only be a misspelt parameter.
        dots = self.parameters.get(_DOTS)
        return dots is not None and (promise.name is None or dots.kind in _LAZY)


def _r_name(name: str) -> str:
    return (
        name
        if name in ("ordered_result", "seq_len", "seq_along", "rep_len")
        else name.rstrip("_").replace("_", ".")
    )


FUNCTIONS: dict[str, RFunction] = {}
_PUBLIC: dict[object, RFunction] = {}


def on_values(public: Callable[_Parameters, object]) -> Callable[_Parameters, Value]:
    """The body of a public function, for another body to call with values."""
    return _PUBLIC[public].implementation


def function_from_python(function: object) -> Callable[..., Value]:
    """A function on values. Python's `sum` or `max`, or a name, stands for R's function."""
    call = any_function(function)

    def converted(*values: object, **named: object) -> Value:
        return to_value(call(*values, *(Given(*pair) for pair in named.items())))

    return converted


def any_function(function: object) -> Callable[..., object]:
    """What an `AnyFunction` parameter gets. A `Given` with a name is a keyword argument."""
    name = getattr(function, "__name__", "")
    if isinstance(function, str) and function in OPERATORS:
        return lambda *given: operate(function, *map(to_value, _apart(given)[0]))
    if isinstance(function, str) or getattr(builtins, name, None) is function:
        ours = FUNCTIONS.get(function if isinstance(function, str) else name)
    else:
        ours = _PUBLIC.get(function) if inspect.isfunction(function) else None
    if ours is not None:
        return ours.call_with_given
    if not callable(function):
        raise RlikeError(f"'FUN' is not a function or the name of one of R's: {function!r:.40}")

    def call(*given: object) -> object:
        values, named = _apart(given)
        if not named:
            return function(*map(to_item, values))
        return call_as_r(function, map(to_item, values), {k: to_item(x) for k, x in named.items()})

    return call


def _apart(given: Sequence[object]) -> tuple[Sequence[object], dict[str, object]]:
    """The positional arguments and the keywords."""
    if Given not in map(type, given):
        return given, {}
    pairs = [x[:2] if isinstance(x, Given) else (None, x) for x in given]
    named = {name.replace(".", "_"): x for name, x in pairs if name}
    return [x for name, x in pairs if not name], named


class _Bound(NamedTuple):
    """A formula's functions, with some values as the only variables."""

    values: Mapping[str, Value]
    outer: Names

    def value(self, name: str) -> Value:
        if name not in self.values:
            raise ObjectNotFound(f"object '{name}' not found")
        return self.values[name]

    def function(self, name: str, *, is_r_function: bool) -> Callable[..., Value] | None:
        return self.outer.function(name, is_r_function=is_r_function)


def _function_in_formula(promise: Promise) -> Callable[..., Value]:
    match promise.node:
        case Name(name) | Literal(str(name)):
            return partial(_call_by_name, name, promise)
    raise RlikeError("'FUN' must be the name of a function")


def _call_by_name(name: str, caller: Promise, /, *values: object, **named: object) -> Value:
    values, passed_on = _apart(values)  # type: ignore[assignment]
    if name in OPERATORS:
        return operate(name, *map(to_value, values))
    keywords = ((_r_name(key), x) for key, x in (named | passed_on).items())
    given = [*((None, x) for x in values), *keywords]
    call = Call(name, tuple(Argument(key, Name(f"x{k}")) for k, (key, _) in enumerate(given)))
    bound = {f"x{k}": to_value(x) for k, (_, x) in enumerate(given)}
    return caller.evaluate(call, _Bound(bound, caller.names))


def _for_python(
    function: RFunction, returns: type | None, reduces: bool, keeps_class: bool = False
) -> Callable[..., Any]:
    implementation = function.implementation
    is_scalar = reduces or returns in (int, float, bool, str)

    @wraps(implementation)
    def public(*args: object, **kwargs: object) -> Any:
        with np.errstate(all="ignore"):
            result = function.call_from_python(args, kwargs)
            given = (*args, *kwargs.values())
            if is_scalar or (returns is None and are_scalars(given)):
                return in_class_of(to_item(result), given) if keeps_class else to_item(result)
            return answer(result, given)

    implementation.__annotations__["return"] = "Any" if returns is None else returns.__name__
    _PUBLIC[public] = function
    return public


class Section(NamedTuple):
    """A heading of the table, which enters functions under itself."""

    #: None for `PYTHON_ONLY`.
    group: str | None
    #: Whether a result has the class of its argument, as that of `exp(logLik(fit))` has.
    keeps_class: bool = False

    def __call__(
        self, names: str, description: str
    ) -> Callable[[_Implementation], _Implementation]:
        """A decorator that enters a function under each of these space-separated names."""

        def enter(implementation: _Implementation) -> _Implementation:
            for name in names.split():
                FUNCTIONS[name] = RFunction(name, self.group or "", description, implementation)
            return implementation

        return enter

    @overload
    def public(
        self, names: str = "", *, returns: type[_Result]
    ) -> Callable[[Callable[_Parameters, Value]], Callable[_Parameters, _Result]]: ...
    @overload
    def public(
        self, names: str = "", *, reduces: bool = False
    ) -> Callable[[Callable[_Parameters, Value]], Callable[_Parameters, Any]]: ...
    def public(self, names: str = "", *, returns: type | None = None, reduces: bool = False) -> Any:
        """A decorator that enters a function, and gives the form of it that Python calls.

        `names` are R's, by default the function's own with dots. One unnamed element comes back as
        a scalar if the function `reduces` or `returns` a scalar type, or, where `returns` is not
        given, if every argument was a scalar.
        """

        def enter(implementation: Callable[..., Value]) -> Callable[..., Any]:
            spelt = names or _r_name(implementation.__name__)
            if self.group is None:
                return _for_python(RFunction(spelt, "", "", implementation), returns, reduces)
            self(spelt, "")(implementation)
            return _for_python(FUNCTIONS[spelt.split()[0]], returns, reduces, self.keeps_class)

        return enter


#: For the functions that no formula may reach, such as those that print or write files.
PYTHON_ONLY = Section(None)
