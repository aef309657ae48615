"""R's `UseMethod`: generics that choose a method by class, to which any package may add.

A method is registered beside its code, with `@method("summary", SomeClass)`. The public function
states the types, with an overload for each method, and calls `use_method`.
"""

import inspect
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from functools import cache, wraps
from typing import Any, TypeVar, cast

from rlike.errors import RlikeError, completed, did_you_mean

Method = TypeVar("Method", bound=Callable[..., Any])

_METHODS: defaultdict[str, dict[type, Callable[..., Any]]] = defaultdict(dict)


class Facade:
    """What users see of an object. Methods, and printing, get the object behind it."""

    _inner: Any


class Declared:
    """A class that counts as a subclass only of what it `offers`, and of their bases.

    So a subclass may reuse its parent's code without being given its parent's statistics.
    """

    _offered: tuple[type, ...]

    def __init_subclass__(cls, offers: Iterable[type] = ()) -> None:
        bases = {base for offered in offers for base in offered.__mro__}
        cls._offered = tuple(c for c in cls.__mro__ if c is cls or c is object or c in bases)


def unwrapped(x: Any) -> Any:
    """The object behind a `Facade`, or any other object itself."""
    return x._inner if isinstance(x, Facade) else x


def classes_of(x: object) -> tuple[type, ...]:
    """The classes whose methods apply to an object, the most particular first."""
    return x._offered if isinstance(x, Declared) else type(x).__mro__


def method(generic: str, *classes: type) -> Callable[[Method], Method]:
    """Make a function the method of `generic` for some classes. `object` makes it the default."""

    def register(function: Method) -> Method:
        _METHODS[generic].update(dict.fromkeys(classes, function))
        return function

    return register


def methods_of(generic: str) -> list[Callable[..., Any]]:
    """Every method of a generic, or none for any other function."""
    return list(_METHODS.get(generic, {}).values())


def classes_with(generic: str) -> list[type]:
    """The classes that have a method of their own."""
    return [kind for kind in _METHODS.get(generic, ()) if kind is not object]


def has_method(generic: str, x: object) -> bool:
    """Whether `use_method` would find one."""
    return any(kind in _METHODS[generic] for kind in classes_of(unwrapped(x)))


def use_method(generic: str, x: object, /, *args: Any, **kwargs: Any) -> Any:
    """Call the method for `x`. As in R, keywords may be abbreviated: `predict(fit, new=d)`."""
    inner, methods = unwrapped(x), _METHODS[generic]
    function = next((methods[c] for c in classes_of(inner) if c in methods), None)
    if function is None:
        raise no_method(generic, x)
    known, takes_any = _keywords(function)
    spelled = {}
    for name, value in kwargs.items():
        full = name if takes_any else completed(name, known)
        if full is None or full in spelled:
            raise RlikeError(f"unused argument ({name}) to {generic}{did_you_mean(name, known)}")
        spelled[full] = value
    return function(inner, *args, **spelled)


def generic(default: Method) -> Method:
    """Let packages add methods to a function, which goes on serving every other class."""
    methods = _METHODS[default.__name__]

    @wraps(default)
    def choosing(*args: Any, **kwargs: Any) -> Any:
        if args and type(args[0]) in methods:
            return use_method(default.__name__, *args, **kwargs)
        return default(*args, **kwargs)

    return cast("Method", choosing)


def call_as_r(function: Callable[..., Any], values: Iterable[Any], named: Mapping[str, Any]) -> Any:
    """Call as R does: the values fill the parameters that the named arguments have left."""
    values, named = list(values), dict(named)
    if named and inspect.isfunction(function):
        for place, (name, p) in enumerate(inspect.signature(function).parameters.items()):
            if name in named and place < len(values) and p.kind is p.POSITIONAL_OR_KEYWORD:
                values.insert(place, named.pop(name))
    return function(*values, **named)


def set_arguments(function: Callable[..., Any], **arguments: object) -> dict[str, object]:
    """Those that differ from their defaults, so that a method gets only what was asked for."""
    defaults = _parameters(function)
    return {k: x for k, x in arguments.items() if not _is_default(x, defaults[k])}


def no_method(generic: str, x: object, advice: str = "") -> RlikeError:
    """R's error for an object that a function does not apply to."""
    return RlikeError(
        f"no applicable method for '{generic}' applied to an object of class"
        f' "{type(x).__name__}"{advice}'
    )


def _is_default(value: object, parameter: inspect.Parameter) -> bool:
    return isinstance(value, bool | int | float | None) and value == parameter.default


@cache
def _keywords(method: Callable[..., Any]) -> tuple[list[str], bool]:
    """The keywords of a method, and whether it takes any other."""
    parameters = _parameters(method)
    known = [k for k, p in parameters.items() if p.kind is not p.VAR_POSITIONAL][1:]
    return known, any(p.kind is p.VAR_KEYWORD for p in parameters.values())


@cache
def _parameters(function: Callable[..., Any]) -> Mapping[str, inspect.Parameter]:
    return inspect.signature(function).parameters
