"""What R may be asked to call: the functions that rlike's own table resolved, and no others."""

from collections.abc import Collection, Iterable, Iterator

from rlike.base.evaluate import PACKAGES
from rlike.base.registry import FUNCTIONS, OPERATORS
from rlike.errors import RlikeError
from rlike.syntax import tree
from rlike.syntax.deparse import deparse

_SPECIAL_OPERATORS = ("%%", "%/%", "%in%", "%*%")


def python_function_error(what: str, remedy: str) -> RlikeError:
    """The refusal of a Python function."""
    return RlikeError(f"{what} is a Python function, which R cannot call: {remedy}")


def checked_functions(nodes: Iterable[tree.Node], python_functions: Collection[str]) -> set[str]:
    """The functions that the nodes call, even in a branch that rlike never took."""
    names = set()
    for name, has_package in (pair for node in nodes for pair in _called(node)):
        if name in python_functions and not has_package:
            raise python_function_error(
                f"'{name}'", "put its result in a column of the data, or write it in R's terms"
            )
        if name not in FUNCTIONS:
            raise RlikeError(f"'{name}' is not one of rlike's R functions, so R is not to call it")
        names.add(name)
    return names


def _called(node: tree.Node) -> Iterator[tuple[str, bool]]:
    if isinstance(node, tree.Chain):
        special = (operator for operator in node.operators if operator.startswith("%"))
        yield from ((operator, True) for operator in special if operator not in _SPECIAL_OPERATORS)
    if not isinstance(node, tree.Call):
        return
    if node.package not in (None, *PACKAGES):
        yield f"{node.package}::{node.function}", True
    yield node.function, node.package is not None
    function = FUNCTIONS.get(node.function)
    for argument in function.function_arguments(node.arguments) if function else ():
        match argument:
            # One that takes a function itself could be passed any name to call.
            case tree.Name(name) | tree.Literal(str(name)) if not _takes_function(name):
                yield from [] if name in OPERATORS else [(name, False)]
            case _:
                yield f"FUN = {deparse(argument)}", True


def _takes_function(name: str) -> bool:
    return name in FUNCTIONS and FUNCTIONS[name].takes_function
