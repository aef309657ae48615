"""What R's loops, prompt and function calls do, for the scripts that are ported."""

import inspect
from collections.abc import Callable, Iterator
from functools import wraps
from typing import Any

from rlike import errors
from rlike.base.applying import lapply, mapply
from rlike.base.arguments import Given
from rlike.base.choosing import which
from rlike.base.making import as_logical, seq_len, unlist
from rlike.base.subscripts import R
from rlike.printing.python_values import rprint
from rlike.syntax import tree
from rlike.syntax.parse import parse
from rlike.values import coerce
from rlike.values.array import RArray
from rlike.values.exchange import as_item, to_item, to_user, to_value
from rlike.values.records import as_list
from rlike.values.vectors import Factor, Record, Text

__all__ = [
    "Filter",
    "Negate",
    "Vectorize",
    "all_vars",
    "autoprint",
    "each",
    "is_function",
    "match_arg",
    "written_as",
]


def each(x: object) -> Iterator[Any]:
    """R's `for`: the values that it takes from `x`.

    Parameters
    ----------
    x : any value

    Returns
    -------
    iterator
        A vector's elements, a factor's labels, a matrix's cells column by column, a list's items
        or a frame's columns.

    Examples
    --------
    >>> list(each(matrix(seq(1, 4), 2)))
    [1, 2, 3, 4]
    """
    value = to_value(x)
    if isinstance(value, Record):
        return map(as_item, as_list(value).items)
    if isinstance(value, Factor):
        value = coerce.text(coerce.strings(value))
    if isinstance(value, Text):  # An array gives None for NA, which is R's NULL.
        return (to_item(coerce.text([None])) if x is None else x for x in coerce.strings(value))
    return iter(() if value is None else to_user(coerce.bare(coerce.flatten(value))))


def autoprint(x: object) -> None:
    """R's printing at top level, of a function that gives either a value or an invisible NULL.

    Parameters
    ----------
    x : any value
        It is printed by `rprint`, unless it is None.

    Examples
    --------
    >>> autoprint(None)
    >>> autoprint(2.5)
    [1] 2.5
    """
    if x is not None:
        rprint(x)


def written_as(name: str, x: object) -> Given:
    """An argument of R's `data.frame` that takes this name only if it has no column names.

    Parameters
    ----------
    name : str
        The name that R makes from the argument's code.
    x : any value

    Returns
    -------
    An argument for `data_frame`.

    Examples
    --------
    >>> rprint(data_frame(written_as("d.x", c(1, 2))))
      d.x
    1   1
    2   2
    """
    return Given(None, x, name)


def match_arg(arg: object, choices: object) -> str:
    """R's `match.arg`: the choice that `arg` spells or abbreviates.

    Parameters
    ----------
    arg : str
        None, or all the choices, stands for the first.
    choices : vector of str

    Returns
    -------
    str

    Examples
    --------
    >>> match_arg("med", c("mean", "median"))
    'median'
    """
    given, offered = (
        coerce.labels(to_value(x)) for x in (choices if arg is None else arg, choices)
    )
    is_one = given == offered or len(given) == 1
    return errors.match_arg(given[0] if is_one else given, offered, "arg")


def all_vars(expr: object) -> RArray:
    """R's `all.vars`: the names of the variables in a formula.

    Parameters
    ----------
    expr : str or terms

    Returns
    -------
    RArray
        Each name once, in the order written.

    Examples
    --------
    >>> all_vars("log(y) ~ x + I(x^2) + g")
    [1] "y" "x" "g"
    """
    text = expr if isinstance(expr, str) else getattr(expr, "formula", None)
    if not isinstance(text, str):
        raise errors.RlikeError(f"all_vars takes a formula, not a {type(expr).__name__}")
    names: RArray = to_user(coerce.text(list(dict.fromkeys(_variables(parse(text))))))
    return names


def _variables(node: tree.Node) -> Iterator[str]:
    for child in tree.children(node):
        yield from _variables(child)
    if isinstance(node, tree.Name | tree.Member):
        yield node.name


def is_function(x: object) -> bool:
    """R's `is.function`: whether a value can be called.

    Parameters
    ----------
    x : any value

    Returns
    -------
    bool

    Examples
    --------
    >>> is_function(mean)
    True
    """
    return callable(x)


def Filter(f: Callable[[Any], Any], x: object) -> Any:
    """R's `Filter`: the elements for which a function is true.

    Parameters
    ----------
    f : function
    x : vector, list or data frame

    Returns
    -------
    A value of the same kind as `x`.

    Examples
    --------
    >>> Filter(lambda k: k % 2, [1, 2, 3])
    [1] 1 3
    """
    truths = unlist(lapply(x, f))
    return R(x)[seq_len(0) if truths is None else which(as_logical(truths))]


def Negate(f: Callable[..., Any]) -> Callable[..., Any]:
    """R's `Negate`: a function that is true where another is false.

    Parameters
    ----------
    f : function

    Returns
    -------
    function

    Examples
    --------
    >>> Negate(is_na)([1, NA])
    [1]  TRUE FALSE
    """
    return lambda *args, **kwargs: ~R(f(*args, **kwargs))


def Vectorize(
    FUN: Callable[..., Any],
    vectorize_args: object = None,
    SIMPLIFY: bool = True,
    USE_NAMES: bool = True,
) -> Callable[..., Any]:
    """R's `Vectorize`: a function that calls `FUN` for each element of its arguments.

    Parameters
    ----------
    FUN : function
    vectorize_args : text, optional
        The parameters to go along. The default is all that have names.
    SIMPLIFY, USE_NAMES
        As for `mapply`.

    Returns
    -------
    function

    Examples
    --------
    >>> Vectorize(lambda n: n if n > 1 else 0)([1, 2, 3])
    [1] 0 2 3
    """
    signature = inspect.signature(FUN)
    wanted = [k for k, p in signature.parameters.items() if p.kind is p.POSITIONAL_OR_KEYWORD]
    if vectorize_args is not None:
        known, wanted = (
            wanted,
            [x.replace(".", "_") for x in coerce.labels(to_value(vectorize_args))],
        )
        if not set(wanted) <= set(known):
            raise errors.RlikeError("must specify names of formal arguments for 'vectorize'")

    @wraps(FUN)
    def vectorized(*args: Any, **kwargs: Any) -> Any:
        given = signature.bind(*args, **kwargs)
        along = {name: x for name, x in given.arguments.items() if name in wanted}

        def once(*values: object) -> Any:
            given.arguments.update(zip(along, values, strict=True))
            return FUN(*given.args, **given.kwargs)

        if not along:
            return once()
        return mapply(once, *along.values(), SIMPLIFY=SIMPLIFY, USE_NAMES=USE_NAMES)

    return vectorized
