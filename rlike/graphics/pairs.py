"""`pairs`: a scatter plot of every pair of some variables."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import product
from types import EllipsisType
from typing import TYPE_CHECKING, Any, TypeAlias, Unpack, overload

from rlike.dispatch import generic
from rlike.errors import RlikeError
from rlike.graphics.arguments import finite_numbers, label_texts, panel_function, title_text
from rlike.graphics.coordinates import Variable, columns_of, formula_variables, refuse_data
from rlike.graphics.device import show
from rlike.graphics.layout import PageLayout
from rlike.graphics.parameters import Pars, Title, check_parameter
from rlike.graphics.scene import NO_TICKS, Heading, Mark, Panel, Points, Scale
from rlike.graphics.style import Setting
from rlike.printing.echo import invisible

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from rlike.graphics.device import AxesArgument

PanelFunction: TypeAlias = Callable[..., object]


@overload
def pairs(
    x: object,
    data: object = None,
    *,
    labels: object = None,
    panel: PanelFunction | None = None,
    lower_panel: PanelFunction | EllipsisType | None = ...,
    upper_panel: PanelFunction | EllipsisType | None = ...,
    diag_panel: PanelFunction | None = None,
    cex_labels: float | None = None,
    font_labels: int = 1,
    gap: float = 1,
    log: str = "",
    subset: object = None,
    main: Title = "",
    xlim: Sequence[float] | None = None,
    ylim: Sequence[float] | None = None,
    col: Setting = ...,
    pch: Setting = ...,
    lwd: Setting = ...,
    cex: Setting = ...,
    bg: Setting = ...,
    ax: AxesArgument = None,
    **pars: Unpack[Pars],
) -> Figure: ...
@overload
def pairs(x: Any, /, *args: Any, **kwargs: Any) -> Any: ...
@generic  # The methods of other packages take the second form.
def pairs(
    x: object,
    data: object = None,
    *,
    labels: object = None,
    panel: PanelFunction | None = None,
    lower_panel: PanelFunction | EllipsisType | None = ...,
    upper_panel: PanelFunction | EllipsisType | None = ...,
    diag_panel: PanelFunction | None = None,
    cex_labels: float | None = None,
    font_labels: int = 1,
    gap: float = 1,
    log: str = "",
    subset: object = None,
    main: Title = "",
    xlim: Sequence[float] | None = None,
    ylim: Sequence[float] | None = None,
    col: Setting = ...,
    pch: Setting = ...,
    lwd: Setting = ...,
    cex: Setting = ...,
    bg: Setting = ...,
    ax: AxesArgument = None,
    **pars: Unpack[Pars],
) -> Figure:
    """R's `pairs` (graphics): a scatter plot of each pair of variables.

    Parameters
    ----------
    x : frame, matrix or str
        The variables, or a formula such as "~ a + b + c" with its `data` and `subset`. The
        result of `emmeans` gives its pairwise differences instead: see `contrast`.
    data, subset
        For a formula, as in `lm`.
    labels, cex_labels, font_labels
        The names on the diagonal, their size and their font.
    panel : callable, optional
        Draws each pair in place of `points`, as `panel_smooth` does. It is called with x and y,
        and with those of `col`, `pch`, `lwd`, `cex` and `bg` that you gave and it takes.
    lower_panel, upper_panel : callable or None
        The same for one triangle. None leaves that triangle out.
    diag_panel : callable, optional
        Draws on the diagonal, given the variable.
    gap : float
        The distance between the panels, in lines.
    ax : array of Axes, optional
        One for every cell of the grid.
    log, main, xlim, ylim, col, pch, lwd, cex, bg, **pars
        As for `plot`.

    Returns
    -------
    Figure

    Examples
    --------
    >>> pairs(data("trees"), lower_panel=panel_smooth, upper_panel=None)
    """
    variables = _variables(x, data, subset)
    count = len(variables)
    names = [variable.name for variable in variables] if labels is None else label_texts(labels)
    if len(names) != count:
        raise RlikeError(f"there are {len(names)} 'labels' for {count} variables")
    check_parameter("font", font_labels)
    given: dict[str, Any] = {"col": col, "pch": pch, "lwd": lwd, "cex": cex, "bg": bg}
    given = {name: value for name, value in given.items() if value is not ...}
    look = variables[0].style(**given)
    # By the sign of row - column: the function, `...` for plain points, or None for nothing.
    drawers = {
        side: (panel or ...) if own is ... else own
        for side, own in ((1, lower_panel), (-1, upper_panel))
    }
    calls = {
        side: panel_function(f, given)
        for side, f in (drawers | {0: diag_panel}).items()
        if f not in (None, ...)
    }
    across = [variable.on_axis("x", log) for variable in variables]
    up = [variable.on_axis("y", log) for variable in variables]
    x_scales = [variable.scale(xlim, "", "xlim") for variable in across]
    y_scales = [variable.scale(ylim, "", "ylim") for variable in up]
    cells = [(i, j, (i > j) - (i < j)) for i, j in product(range(count), repeat=2)]
    has_lower, has_upper = (drawers[side] is not None for side in (1, -1))
    panels = []
    for row, column, side in cells:
        marks: list[Mark] = []
        if side == 0:
            height = 0.83 if diag_panel else 0.5
            marks = [Heading(names[row], names, cex_labels, font_labels, height)]
        elif drawers[side] is ...:
            marks = [Points(across[column].numbers, up[row].numbers, look)]
        # The axes alternate between the two sides of the grid, if both have panels.
        on_top = not has_lower or (has_upper and column % 2 == 1)
        on_right = not has_lower or (has_upper and row % 2 == 0)
        is_drawn = side == 0 or drawers[side] is not None
        x_scale = _edge(x_scales[column], is_drawn and row == (0 if on_top else count - 1), on_top)
        y_scale = _edge(
            y_scales[row], is_drawn and column == (count - 1 if on_right else 0), on_right
        )
        panels.append(Panel(x_scale, y_scale, marks, boxed=is_drawn))

    def draw_pair(position: int) -> None:
        row, column, side = cells[position]
        if side in calls:
            calls[side](*(across[column].numbers, up[row].numbers)[: 1 + abs(side)])

    margins = (finite_numbers(gap, "gap")[0] / 2,) * 4
    layout = PageLayout(count, count, mar=margins, oma=(3, 3, 5.5 if title_text(main) else 3, 3))
    return invisible(show(panels, ax, pars, title=main, layout=layout, then=draw_pair))


def _variables(x: object, data: object, subset: object) -> list[Variable]:
    if isinstance(x, str):
        variables = formula_variables(x, data, subset)[0]
    else:
        refuse_data(data, subset, "~ x + y")
        variables = columns_of(x) or []
    if len(variables) < 2:
        raise RlikeError("only one column in the argument to 'pairs'")
    if len({len(variable.value) for variable in variables}) > 1:
        raise RlikeError("'x' and 'y' lengths differ: the columns must be equally long")
    return variables


def _edge(scale: Scale, has_ticks: bool, opposite: bool) -> Scale:
    return replace(scale, opposite=opposite) if has_ticks else replace(scale, ticks=NO_TICKS)
