"""Public functions whose modules load on first use, since `from rlike import *` asks for all."""

import ast
from collections.abc import Callable
from importlib import import_module
from pkgutil import get_data
from types import FunctionType, MethodType
from typing import Any


class Deferred:
    # Stands for a function to callers, `help`, `inspect` and `pickle`, and binds as a method.

    __isabstractmethod__ = False  # Asked of every method when a class is made.

    def __init__(self, package: str, module: str, name: str) -> None:
        self.__module__ = package  # Where pickle, and so joblib, will find this very object.
        self._module = module
        self.__name__ = self.__qualname__ = name

    def __getattr__(self, name: str) -> Any:
        self.__wrapped__ = getattr(import_module(self._module), self.__name__)
        return self.__wrapped__ if name == "__wrapped__" else getattr(self.__wrapped__, name)

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        return self.__wrapped__(*args, **kwargs)

    def __get__(self, instance: object, owner: type | None = None) -> Callable[..., Any]:
        return self if instance is None else MethodType(self.__wrapped__, instance)

    def __reduce__(self) -> str:
        return self.__name__

    def __repr__(self) -> str:
        return repr(self.__wrapped__)

    __class__ = FunctionType  # type: ignore[assignment]
    __doc__ = property(lambda self: self.__wrapped__.__doc__)


def deferred_names(package: str) -> dict[str, object]:
    """What a package's `__init__.pyi` defines: a `Deferred` for each import, and `__all__`."""
    names: dict[str, object] = {}
    for statement in ast.parse(get_data(package, "__init__.pyi") or b"").body:
        match statement:
            case ast.ImportFrom(str(module), functions):
                names |= {f.name: Deferred(package, module, f.name) for f in functions}
            case ast.Assign([ast.Name(name)], value):
                names[name] = ast.literal_eval(value)
    return names
