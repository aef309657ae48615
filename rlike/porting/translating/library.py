"""The rlike function that stands for each of R's, and its parameters under R's names."""

from __future__ import annotations

import inspect
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, Unpack, get_args, get_origin, get_overloads, is_typeddict

from rlike import faraway
from rlike.dispatch import methods_of
from rlike.graphics import boxplot, curve, pairs
from rlike.graphics.scatter import plot_data
from rlike.marginal_means import contrast
from rlike.marginal_means.grid import EmmGrid
from rlike.porting.translating.code import imported
from rlike.porting.translating.usage import names_of
from rlike.side_by_side.settings import Settings

#: In any other name of R's, an underscore marks another package's function, as in `read_csv`.
_WITH_UNDERSCORES = frozenset({"seq_len", "seq_along", "rep_len", "ref_grid"})
_RENAMED = {"row.names": "rownames", "list": "rlist", "print": "rprint", "class": "class_"}
#: What rlike has and R lacks, or has with another meaning.
_OURS_ALONE = names_of(
    "named each autoprint diagnose port rlist rprint written_as R cooks at caught TryError inexact"
)
#: Where a function sends the keywords that it does not list.
_PASSED_ON_TO: dict[str, tuple[Callable[..., Any], ...]] = {
    "plot": (plot_data, pairs, curve, boxplot),
    "pairs": (contrast, EmmGrid.summary),
    "confint": (EmmGrid.summary,),
    "summary": (EmmGrid.summary,),
    "stargazer": (Settings,),
}
_PYTHON_ONLY_PARAMETERS = frozenset({"env", "ax"})
_signature = cache(inspect.signature)


@dataclass(frozen=True)
class LibraryFunction:
    """A public function of `rlike` or `rlike.base`."""

    name: str
    module: str
    function: Callable[..., Any]

    @property
    def text(self) -> str:
        return imported(self.name, self.module)

    @cached_property
    def _own(self) -> list[inspect.Parameter]:
        return list(_signature(self.function).parameters.values())

    @cached_property
    def leading(self) -> list[str]:
        """The parameters that take an argument by position."""
        return [r_name(p.name) for p in self._own if p.kind <= p.POSITIONAL_OR_KEYWORD]

    @cached_property
    def keywords(self) -> dict[str, str]:
        """Python's name for each parameter, those of a generic's methods included."""
        takers = (self.function, *methods_of(self.name), *_PASSED_ON_TO.get(self.name, ()))
        names = [name for taker in takers for name in _keywords(taker)]
        named = {r_name(name): name for name in names if name.isidentifier()}
        return {k: name for k, name in named.items() if name not in _PYTHON_ONLY_PARAMETERS}

    @cached_property
    def takes_more_positions(self) -> bool:
        return any(p.kind is p.VAR_POSITIONAL for p in self._own)

    @cached_property
    def takes_any_name(self) -> bool:
        """Whether it passes on or keeps keywords that it does not list."""
        return (
            not self.is_generic
            and self.name not in _PASSED_ON_TO
            and "**" in _keywords(self.function)
        )

    @cached_property
    def may_pass_on(self) -> frozenset[str]:
        """Of a plot that takes any name, all those that its module or the device can use."""
        module = vars(sys.modules[self.function.__module__]).values()
        names = [name for x in module if inspect.isfunction(x) for name in _keywords(x)]
        return frozenset(map(r_name, [*names, *_keywords(plot_data)]))

    @property
    def is_generic(self) -> bool:
        return bool(methods_of(self.name)) and any(p.kind is p.VAR_KEYWORD for p in self._own)

    def takes(self, parameter: str) -> bool:
        return any(p.name == parameter for p in self._own)

    @property
    def draws_plot(self) -> bool:
        return self.takes("ax") or self.name in ("plot", "plot_new", "hist", "avPlot", "crPlot")

    def result(self, first: type | None) -> type | None:
        """The class of what it returns, given that of its first argument."""
        for overload in get_overloads(self.function) if first and self.name == "summary" else ():
            accepted = next(iter(_signature(overload).parameters.values())).annotation
            if _resolved(accepted, overload) is first:
                return _returned_class(overload)
        return _returned_class(self.function)

    @property
    def returns_nothing(self) -> bool:
        return _signature(self.function).return_annotation in (None, "None")


def r_name(python: str) -> str:
    """R's spelling of a parameter."""
    return python.rstrip("_").replace("_", ".") + "." * (python in ("vcov_", "scale_", "rank_"))


def _resolved(annotation: object, function: Callable[..., Any]) -> object:
    names = vars(sys.modules[function.__module__])
    return names.get(annotation) if isinstance(annotation, str) else annotation


def _returned_class(function: Callable[..., Any]) -> type | None:
    result = _resolved(_signature(function).return_annotation, function)
    is_ours = isinstance(result, type) and result.__module__.startswith("rlike.")
    return result if isinstance(result, type) and is_ours else None


def _keywords(function: Callable[..., Any]) -> Iterator[str]:
    """The names that it takes, and "**" if it takes any."""
    for p in inspect.signature(function).parameters.values():
        if p.kind is p.VAR_KEYWORD:
            yield from _unpacked(p.annotation, function) or ["**"]
        elif p.kind is not p.VAR_POSITIONAL:
            yield p.name


def _unpacked(annotation: object, function: Callable[..., Any]) -> list[str]:
    if isinstance(annotation, str):
        annotation = _resolved(annotation.removeprefix("Unpack[").removesuffix("]"), function)
    elif get_origin(annotation) is Unpack:
        (annotation,) = get_args(annotation)
    return list(annotation.__annotations__) if is_typeddict(annotation) else []


def _public(name: str) -> tuple[str, object] | None:
    """The module that offers a name, and its value. `rlike` imports this package."""
    for module in ("rlike.base", "rlike", "rlike.leaps", "rlike.sandwich"):
        value = getattr(sys.modules[module], name, None)
        if value is not None and not inspect.ismodule(value) and not name.startswith("_"):
            return module, value
    return None


@cache
def library_function(r_function: str) -> LibraryFunction | None:
    """The counterpart of R's function or replacement function, if rlike has one."""
    plain = r_function.removesuffix("<-")
    if plain in _OURS_ALONE or ("_" in plain and plain not in _WITH_UNDERSCORES):
        return None
    name = "set_" * (plain != r_function) + _RENAMED.get(plain, plain).replace(".", "_")
    module, function = _public(name) or ("", None)
    return LibraryFunction(name, module, function) if callable(function) else None


def of_faraway(name: str) -> LibraryFunction | None:
    """The function of the package faraway, which only a script that attaches it can mean."""
    is_there = name in faraway.__all__
    return LibraryFunction(name, faraway.__name__, getattr(faraway, name)) if is_there else None
