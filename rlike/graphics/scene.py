"""What a plot holds, as numbers and text. `canvas` turns it into matplotlib's artists."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, TypeAlias

from rlike.arrays import Floats
from rlike.graphics.style import Style
from rlike.graphics.ticks import Limits

#: Up to this many points, every one is drawn.
CROWD = 10_000

#: A title or an axis label as the user gave it. `show` makes it text.
Title: TypeAlias = Any
Side: TypeAlias = Literal["bottom", "left", "top", "right"]
#: By R's `pos`.
SIDES: dict[float, Side] = {1: "bottom", 2: "left", 3: "top", 4: "right"}


class Points(NamedTuple):
    """A symbol at each place whose coordinates are finite."""

    x: Floats
    y: Floats
    style: Style
    #: Whether a line through the points stops short of each.
    hides_line: bool = False


class Curve(NamedTuple):
    """A line through the places, broken at NaN. `steps` is "post" or "pre" for a staircase."""

    x: Floats
    y: Floats
    style: Style
    steps: Literal["post", "pre"] | None = None


class Spikes(NamedTuple):
    """A vertical line from zero to each place."""

    x: Floats
    y: Floats
    style: Style


class Segments(NamedTuple):
    """Separate strokes. `ends` has a row of x0, y0, x1 and y1 for each."""

    ends: Floats
    style: Style


class Rule(NamedTuple):
    """A line across the whole plot. With no slope it is vertical, at x = `intercept`."""

    intercept: float
    slope: float | None
    style: Style
    #: Whether a logarithmic axis enters the equation by its logarithm, as in R's `abline`.
    in_logs: bool = False


class Boxes(NamedTuple):
    """Rectangles, filled with the style's `bg`."""

    left: Floats
    right: Floats
    bottom: Floats
    top: Floats
    style: Style


class Labels(NamedTuple):
    """Names of points, each on its preferred side unless something is in the way."""

    x: Floats
    y: Floats
    texts: Sequence[str]
    sides: Sequence[Side]
    style: Style


class Words(NamedTuple):
    """Texts just where they are asked for: beside each place, or else aligned on it by `adj`."""

    x: Floats
    y: Floats
    texts: Sequence[str]
    style: Style
    sides: Sequence[Side] = ()
    #: The gap between a place and the text beside it, in lines.
    offset: float = 0.5
    adj: tuple[float, float] = (0.5, 0.5)


class EdgeNotes(NamedTuple):
    """Names of lines where they leave the plot: outside on the right, inside at the top."""

    side: Side
    at: Sequence[float]
    texts: Sequence[str]
    style: Style


class Heading(NamedTuple):
    """Text in the middle of the plot, at a size that suits all those it is `among`."""

    text: str
    among: Sequence[str]


class Key(NamedTuple):
    """A legend. `where` is one of R's keywords, or the place of its top left corner."""

    where: str | tuple[float, float]
    texts: Sequence[str]
    style: Style
    text_style: Style
    fills: Style | None = None
    title: str | None = None
    framed: bool = True
    columns: int = 1
    #: Shares of the width and the height.
    inset: tuple[float, float] = (0, 0)


Mark: TypeAlias = (
    Points | Curve | Spikes | Segments | Rule | Boxes | Labels | Words | EdgeNotes | Heading | Key
)


class Ticks(NamedTuple):
    """Marks on an axis at chosen places."""

    at: Sequence[float]
    texts: Sequence[str]
    #: What the ticks are levels of, written before the first.
    heading: str = ""


NO_TICKS = Ticks((), ())


@dataclass(frozen=True)
class Scale:
    """One axis. Unless `ticks` says otherwise it has R's round numbers."""

    limits: Limits
    label: Title = ""
    #: "dates" reads the coordinates as days since 1970.
    ticks: Ticks | Literal["dates"] | None = None
    #: Whether the ticks are on the top or the right.
    opposite: bool = False
    log: bool = False


@dataclass(frozen=True)
class Panel:
    """One plot. `main` is its bold title, and `caption` a plain one beneath that."""

    x: Scale
    y: Scale
    marks: Sequence[Mark]
    main: Title = ""
    caption: Title = ""
    sub: Title = ""
    boxed: bool = True
