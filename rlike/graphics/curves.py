"""`curve`: the graph of a function."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Unpack

import numpy as np

from rlike.arrays import Floats, quiet
from rlike.base.evaluate import evaluate
from rlike.caller.scope import Scope
from rlike.errors import RlikeError, as_count
from rlike.formulas.variables import Variables
from rlike.graphics.additions import marks_of_type
from rlike.graphics.arguments import (
    finite_numbers,
    limits_or,
    log_axes,
    name_of,
    sample_of,
    spanning,
)
from rlike.graphics.coordinates import Coordinates
from rlike.graphics.device import pen, show_or_add, window
from rlike.graphics.parameters import TitledPars
from rlike.graphics.scene import Panel, Scale
from rlike.graphics.style import Setting
from rlike.graphics.ticks import Limits
from rlike.printing.echo import invisible
from rlike.syntax import tree
from rlike.syntax.deparse import deparse
from rlike.syntax.parse import parse
from rlike.syntax.rewrite import names_in
from rlike.values.coerce import as_numbers

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def curve(
    expr: str | Callable[[Any], Any],
    from_: float | None = None,
    to: float | None = None,
    n: int = 101,
    add: bool = False,
    type: str = "l",
    xname: str = "x",
    *,
    log: str | None = None,
    col: Setting = ...,
    pch: Setting = ...,
    lty: Setting = ...,
    lwd: Setting = ...,
    cex: Setting = 1,
    ax: Axes | None = None,
    **pars: Unpack[TitledPars],
) -> Coordinates:
    """R's `curve` (graphics): draw a function over an interval.

    Parameters
    ----------
    expr : str or callable
        R code in `x`, the name of a function, or a Python function that takes an array.
    from_, to : float, optional
        The interval. It defaults to `xlim`, then with `add` to the current plot's, then to 0 to 1.
    n : int
        How many points.
    add : bool
        Draw over the current plot.
    xname : str
        The name of the variable in `expr`.
    log : str, optional
        "x", "y" or "xy" for logarithmic axes. With `add` it follows the current plot.
    type, col, pch, lty, lwd, cex, ax, **pars
        As for `plot`.

    Returns
    -------
    Coordinates
        The `x` and `y` of the points, and the `figure`.

    Examples
    --------
    >>> curve("x^2 - 1", -2, 2)
    >>> curve(lambda x: 2 * x, add=True, lty=2)
    """
    seen = window("x", ax) if add else None
    is_log = log_axes(log) if log is not None else (bool(seen and seen.log), False)
    usual = limits_or(pars.get("xlim"), _limits(seen.extent, seen.log) if seen else (0, 1), "xlim")
    start = usual[0] if from_ is None else finite_numbers(from_, "from_")[0]
    end = usual[1] if to is None else finite_numbers(to, "to")[0]
    if is_log[0] and min(start, end) <= 0:
        raise RlikeError("'from' and 'to' must be > 0 with log=\"x\"")
    x = (np.geomspace if is_log[0] else np.linspace)(start, end, as_count(n, "n", least=1))
    with quiet():
        y, label = (
            _of_code(expr, x, xname) if isinstance(expr, str) else _of_function(expr, x, xname)
        )
    if len(y) != len(x):
        raise RlikeError("'expr' did not evaluate to an object of length 'n'")
    # What is added needs no limits of its own.
    up = spanning(y, "y", label, log=is_log[1], given=(1, 1) if add else pars.get("ylim"))
    marks = marks_of_type(x, y, type, pen(col, pch, lty, lwd, cex))
    panel = Panel(Scale((start, end), xname, log=is_log[0]), up, marks)
    return invisible(Coordinates(x, y, figure=show_or_add(panel, add, ax, pars)))


def _limits(extent: Limits, is_log: bool) -> Limits:
    """The limits of an axis, less the 4% that was added at each end."""
    places = (np.geomspace if is_log else np.linspace)(*extent, 28)
    return places[1], places[-2]


def _of_code(code: str, x: Floats, xname: str) -> tuple[Floats, str]:
    node = parse(code)
    if isinstance(node, tree.Name) and node.name != xname:
        node = tree.Call(node.name, (tree.Argument(None, tree.Name(xname)),))
    if xname not in names_in(node):
        raise RlikeError(
            f"'expr' must be a function, or a call or an expression containing '{xname}'"
        )
    return as_numbers(evaluate(node, Variables({xname: x}, Scope()))).ravel(), deparse(node)


def _of_function(function: object, x: Floats, xname: str) -> tuple[Floats, str]:
    if not callable(function):
        raise RlikeError("'expr' must be a function, or R code in quotes such as '2 * x'")
    name = name_of(function, getattr(function, "__name__", "f").replace("<lambda>", "f"))
    body = re.fullmatch(r"lambda \w+: (.*)", name)
    return sample_of(function(x.copy()), "expr"), body[1] if body else f"{name}({xname})"
