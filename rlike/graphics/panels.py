"""The six diagnostic panels of R's `plot.lm`, as numbers."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from rlike.arrays import Floats, Ints
from rlike.errors import message
from rlike.graphics.arguments import limits_or
from rlike.graphics.observations import Observations
from rlike.graphics.parameters import Title
from rlike.graphics.quantiles import quartile_line
from rlike.graphics.scene import (
    Curve,
    EdgeNotes,
    Key,
    Labels,
    Mark,
    Panel,
    Points,
    Rule,
    Scale,
    Side,
    Spikes,
    Ticks,
)
from rlike.graphics.smoothing import smooth_curve
from rlike.graphics.style import NO_SYMBOL, Style, style
from rlike.graphics.ticks import Limits, axis_extent, extended, pretty
from rlike.numerics.order import largest
from rlike.printing.numbers import as_character, format_number


@dataclass(frozen=True)
class Choices:
    """The arguments of `plot(fit)` that shape a panel."""

    points: Style
    xlim: Limits | None
    id_n: int
    #: The text for the observations at some positions.
    name: Callable[[Ints], Sequence[str]]
    label_style: Style
    #: Where labels go in the left half of a panel, and in the right.
    label_sides: Sequence[Side]
    qqline: bool
    cook_levels: Floats
    cook_style: Style
    #: None for no smoother.
    iter_smooth: int | None
    room_for_labels: tuple[float, float]

    def cloud(self, x: Floats, y: Floats, order: Ints) -> list[Mark]:
        """The points and their smoother."""
        marks: list[Mark] = [Points(x, y, self.points)]
        if self.iter_smooth is not None:
            look = style(col=2)._replace(lwd=self.points.lwd)
            marks.append(smooth_curve(x, y, look, iterations=self.iter_smooth, order=order))
        return marks

    def labels(self, x: Floats, y: Floats, size: Floats, side: Side | None = None) -> Labels:
        """The names of the `id_n` points of greatest size."""
        rows = largest(size, self.id_n)
        middle = np.mean(_range(x))
        sides = [side or self.label_sides[int(at > middle)] for at in x[rows]]
        return Labels(x[rows], y[rows], self.name(rows), sides, self.label_style)

    def roomy(self, y: Floats) -> Limits:
        """The range of y, with room for the labels if there are any."""
        return extended(_range(y), *self.room_for_labels) if self.id_n else _range(y)


def residuals_vs_fitted(seen: Observations, choices: Choices) -> Panel:
    """Panel 1."""
    x, y = seen.predicted, seen.residuals
    marks = [_guide(slope=0), *choices.cloud(x, y, seen.predicted_order)]
    marks.append(choices.labels(x, y, np.abs(y)))
    ylab = "Pearson Residuals" if seen.is_glm else "Residuals"
    return Panel(_fitted_scale(seen), Scale(choices.roomy(y), ylab), marks)


def quantiles(seen: Observations, choices: Choices) -> Panel:
    """Panel 2: normal for a linear model, and half-normal for a glm's deviance residuals."""
    y = np.abs(seen.standardized_deviance) if seen.is_glm else seen.standardized
    x = seen.normal_scores(y)
    low, high = _range(y)
    marks: list[Mark] = [Points(x, y, choices.points)]
    if choices.qqline:
        marks.append(quartile_line(y[seen.sampled], style("gray50", lty=3), folded=seen.is_glm))
    marks.append(choices.labels(x, y, np.abs(y)))
    ylim = extended((0 if seen.is_glm else low, high), 0, 0.075)
    ylab = "|Std. Deviance resid.|" if seen.is_glm else _standardized_name(seen)
    return Panel(Scale(_range(x), "Theoretical Quantiles"), Scale(ylim, ylab), marks)


def scale_location(seen: Observations, choices: Choices) -> Panel:
    """Panel 3."""
    x, y = seen.predicted, np.sqrt(np.abs(seen.standardized))
    up = Scale((0, _range(y)[1]), f"√|{_standardized_name(seen)}|")
    marks = [*choices.cloud(x, y, seen.predicted_order), choices.labels(x, y, y)]
    return Panel(_fitted_scale(seen), up, marks)


def cooks_distances(seen: Observations, choices: Choices) -> Panel:
    """Panel 4."""
    x, y = seen.numbers.astype(float), seen.cook
    up = Scale((0, _range(y)[1] * (1.075 if choices.id_n else 1)), "Cook's distance")
    marks: list[Mark] = [Spikes(x, y, choices.points), choices.labels(x, y, y, "top")]
    return Panel(Scale((1, x[-1]), "Obs. number"), up, marks)


def residuals_vs_leverage(seen: Observations, choices: Choices) -> Panel:
    """Panel 5, with the contours of equal Cook's distance."""
    x, y = np.where(seen.hat < 1, seen.hat, np.nan), seen.standardized
    across = Scale(choices.xlim or (0, _range(x)[1]), "Leverage")
    marks = [_guide(slope=0), _guide(slope=None), *choices.cloud(x, y, seen.smoothing_order(x))]
    if len(choices.cook_levels):
        start = min(seen.hat.min(), seen.hat.max() / 100)
        marks += _cook_contours(
            seen.fit.rank, start, min(max(axis_extent(across.limits)), 1), choices
        )
    marks.append(choices.labels(x, y, seen.cook))
    return Panel(across, Scale(choices.roomy(y), _standardized_name(seen)), marks)


def _cook_contours(rank: int, start: float, end: float, choices: Choices) -> list[Mark]:
    def residual(level: Floats, hat: Floats | float) -> Floats:
        return np.sqrt(level * rank * (1 - hat) / hat)

    look, levels, hats = choices.cook_style, choices.cook_levels, np.linspace(start, end, 101)
    curves = [Curve(hats, s * residual(level, hats), look) for level in levels for s in (1, -1)]
    exits = residual(levels, min(end, 0.99))
    small = look._replace(cex=choices.label_style.cex)
    names = EdgeNotes("right", [*exits, *-exits], 2 * list(map(as_character, levels)), small)
    line = look._replace(pch=np.array([NO_SYMBOL]))
    return [*curves, names, Key("bottomleft", ["Cook's distance"], line, look, framed=False)]


def residuals_vs_levels(seen: Observations, choices: Choices) -> Panel:
    """Panel 5 when leverage is constant: a place for each combination of levels."""
    (name, first), *_ = factors = seen.factors
    x, cells = np.zeros(len(first)), 1.0
    for _, factor in factors:
        x, cells = x * len(factor.levels) + factor.codes, cells * len(factor.levels)
    edges = np.linspace(-0.5, cells - 0.5, len(first.levels) + 1)
    ticks = Ticks(((edges[1:] + edges[:-1]) / 2).tolist(), first.levels, f"{name} :")
    y, long_dashes = seen.standardized, style("gray", lty="F4")
    marks = [Rule(edge, None, long_dashes) for edge in edges] + [_guide(slope=0)]
    return Panel(
        Scale((-0.5, cells - 0.5), "Factor Level Combinations", ticks),
        Scale(choices.roomy(y), _standardized_name(seen)),
        [*marks, *choices.cloud(x, y, seen.smoothing_order(x)), choices.labels(x, y, np.abs(y))],
    )


def cook_vs_leverage(seen: Observations, choices: Choices) -> Panel:
    """Panel 6: against h / (1 - h), so that equal standardized residuals lie on a ray."""
    x, y = np.where(seen.hat < 1, seen.hat / (1 - seen.hat), np.nan), seen.cook
    hats = pretty(*_range(seen.hat.mean(keepdims=True) if seen.has_constant_leverage else seen.hat))
    hats = hats[hats < 1]
    ticks = Ticks((hats / (1 - hats)).tolist(), list(map(as_character, hats)))
    across = Scale(choices.xlim or (0, _range(x)[1]), "Leverage  hᵢᵢ", ticks)
    up = Scale((0, 1.025 * _range(y)[1]), "Cook's distance")
    sizes = pretty(*_range(np.abs(seen.standardized)))
    slopes, names = sizes**2 / seen.fit.rank, list(map(as_character, sizes))
    right, top = axis_extent(across.limits)[1], axis_extent(up.limits)[1]
    dashed = style(lty=2, cex=choices.label_style.cex)
    marks = [
        *(Rule(0, slope, dashed) for slope in slopes),
        *choices.cloud(x, y, seen.smoothing_order(x)),
        EdgeNotes("right", list(slopes * right), names, dashed),
        EdgeNotes("top", list(top / slopes), names, dashed),
        choices.labels(x, y, y),
    ]
    return Panel(across, up, marks)


def _guide(slope: float | None) -> Rule:
    return Rule(0, slope, style("gray", lty=3))


def _fitted_scale(seen: Observations) -> Scale:
    return Scale(_range(seen.predicted), "Predicted values" if seen.is_glm else "Fitted values")


def _standardized_name(seen: Observations) -> str:
    return "Std. Pearson resid." if seen.is_glm else "Standardized residuals"


def _range(values: Floats) -> Limits:
    return limits_or(None, values, "ylim")


_PANELS = {
    1: (residuals_vs_fitted, "Residuals vs Fitted"),
    2: (quantiles, "Q-Q Residuals"),
    3: (scale_location, "Scale-Location"),
    4: (cooks_distances, "Cook's distance"),
    5: (residuals_vs_leverage, "Residuals vs Leverage"),
    6: (cook_vs_leverage, "Cook's dist vs Leverage* hᵢᵢ/(1 − hᵢᵢ)"),
}
_BY_LEVELS = residuals_vs_levels, "Constant Leverage:\n Residuals vs Factor Levels"


def numbered_panel(
    number: int, seen: Observations, choices: Choices, captions: list[Title] | None
) -> Panel | None:
    """The panel of this number, under its caption, unless it would show nothing."""
    build, caption = _PANELS[number]
    if number == 5 and seen.has_constant_leverage:
        if not seen.factors:
            message(
                f"hat values (leverages) are all = {format_number(seen.hat.mean())}\n"
                " and there are no factor predictors; no plot no. 5",
            )
            return None
        build, caption = _BY_LEVELS
    if captions is not None:
        caption = captions[number - 1] if number <= len(captions) else ""
    return replace(build(seen, choices), caption=caption)
