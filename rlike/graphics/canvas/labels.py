"""Text beside points and along edges, placed so that none covers another or leaves the box."""

from itertools import cycle
from typing import NamedTuple

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.text import Text
from matplotlib.transforms import Affine2D

from rlike.arrays import Floats
from rlike.graphics.canvas.measures import shifted, size_in_points, text_size
from rlike.graphics.canvas.page import Plot
from rlike.graphics.canvas.text import fitted, lettering, width_of
from rlike.graphics.layout import LINE_HEIGHT
from rlike.graphics.parameters import Parameters
from rlike.graphics.scene import EdgeNotes, Key, Labels, Mark, Points, Side, Words

_ROWS_TRIED = 12
_DIRECTIONS = {"bottom": (0, -1), "left": (-1, 0), "top": (0, 1), "right": (1, 0)}
# What a place costs, against 1 for each row that a label is moved from its point.
_OUTSIDE, _COVERS_TEXT, _COVERS_NAMED_POINT, _AMBIGUOUS, _COVERS_POINT = 1000, 100, 10, 2, 0.7
_CROSSES_TEXT = 40


class Box(NamedTuple):
    """A rectangle, in points from the lower left corner of the plot."""

    left: float
    bottom: float
    right: float
    top: float


class _Spot(NamedTuple):
    """Where a name goes, measured from its point."""

    box: Box
    is_led: bool
    cost: float


class Typesetter:
    """Writes in one plot, and places the names afresh if the page changes size."""

    def __init__(self, ax: Axes, look: Parameters) -> None:
        self.ax, self.look = ax, look
        self._begin()

    def _begin(self) -> None:
        self.width, self.height = size_in_points(self.ax)
        self.radius = 0.3 * text_size(self.ax)
        #: What the names must keep clear of, and the names with their artists.
        self.seen: list[tuple[Floats | Key | Labels | EdgeNotes, list[Text]]] = []
        self.taken: list[Box] = []
        self.points = np.empty((0, 2))
        #: Places all along the leader lines.
        self.leaders = np.empty((0, 2))

    def note(self, mark: Mark, drawn: list[Artist]) -> list[Text]:
        """Write the mark if it is text, or else remember where it has been drawn."""
        if isinstance(mark, Words):
            return self.write_words(mark)
        if isinstance(mark, Points) and drawn and isinstance(drawn[-1], Line2D):
            return self._place(np.asarray(drawn[-1].get_xydata()))
        if isinstance(mark, Labels | EdgeNotes) and isinstance(self.ax, Plot):
            self.ax.retypeset = self._place_again
        return self._place(mark) if isinstance(mark, Key | Labels | EdgeNotes) else []

    def _place(self, item: Floats | Key | Labels | EdgeNotes) -> list[Text]:
        written = []
        match item:
            case Labels():
                written = self.name_points(item)
            case EdgeNotes():
                written = self.note_edge(item)
            case Key():
                self.avoid_key(item)
            case _:
                self.points = np.vstack([self.points, self._in_points(*item.T)])
        self.seen.append((item, written))
        return written

    def _place_again(self) -> None:
        seen, texts = self.seen, [text for _, written in self.seen for text in written]
        if not set(texts) <= set(self.ax.texts):
            return  # The user has taken them in hand.
        for text in texts:
            text.remove()
        self._begin()
        for item, _ in seen:
            self._place(item)

    def avoid_key(self, key: Key) -> None:
        """Keep clear of a legend in the corner where the diagnostic panels have theirs."""
        if key.where == "bottomleft":
            size = text_size(self.ax) * key.text_style.cex[0]
            width = max(width_of(text, size) for text in key.texts) + 3 * size
            self.taken.append(Box(0, 0, width, 1.7 * size * len(key.texts)))

    def name_points(self, labels: Labels) -> list[Text]:
        """Write each label in the best place that is left, the first label first.

        If texts and leader lines then get in each other's way, other orders are tried.
        """
        places = self._in_points(labels.x, labels.y)
        is_seen = ((places >= 0) & (places <= (self.width, self.height))).all(axis=1)
        seen, start = np.flatnonzero(is_seen), (self.taken, self.leaders)
        size = text_size(self.ax) * labels.style.cex[0]
        texts = [fitted(text, size, self.width - 4) for text in labels.texts]
        by_x, by_y = (seen[np.argsort(along)] for along in places[seen].T)
        attempts = []
        for order in (seen, by_x, by_x[::-1], by_y, by_y[::-1]):
            self.taken, self.leaders = list(start[0]), start[1]
            spots = {i: self._claim(places, i, texts[i], labels.sides[i]) for i in order.tolist()}
            trouble = sum(spot.cost for spot in spots.values() if spot.cost >= _CROSSES_TEXT)
            attempts.append((trouble, spots, self.taken, self.leaders))
            if not trouble:
                break
        _, spots, self.taken, self.leaders = min(attempts, key=lambda attempt: attempt[0])
        written = []
        for i, spot in sorted(spots.items()):
            text, size = texts[i]
            written.append(
                self._write(text, size, (labels.x[i], labels.y[i]), spot.box, spot.is_led)
            )
            written[-1].set_color(tuple(labels.style.col[0]))
        return written

    def _claim(self, places: Floats, i: int, sized: tuple[str, float], side: Side) -> _Spot:
        """Take the best place for the name of the `i`th point."""
        (x, y), (text, size) = places[i], sized
        width, height = width_of(text, size), 1.2 * size * (1 + text.count("\n"))
        boxes, moves = self._options(x, y, width, height, side)
        # Above or below its point, a label could be taken for that of a neighbour.
        rivals = _overlaps(boxes, _around(np.delete(places, i, axis=0), 2.5 * self.radius))
        stacked = (moves < 1) & (boxes[:, 0] < x) & (x < boxes[:, 2])
        costs = self._costs(boxes, places) + moves + _AMBIGUOUS * stacked * (rivals > 0)
        if moves[best := costs.argmin()] >= 1:
            leaders = _leaders(boxes, x, y)
            crossed = _overlaps(_around(leaders.reshape(-1, 2), 0), np.reshape(self.taken, (-1, 4)))
            costs += _CROSSES_TEXT * (moves >= 1) * crossed.reshape(len(costs), -1).any(axis=1)
            if moves[best := costs.argmin()] >= 1:
                self.leaders = np.vstack([self.leaders, leaders[best]])
        self.taken.append(Box(*boxes[best].tolist()))
        return _Spot(Box(*(boxes[best] - (x, y, x, y)).tolist()), moves[best] >= 1, costs[best])

    def write_words(self, words: Words) -> list[Text]:
        """Write each text where R would, whatever is there already."""
        written = []
        sides = cycle(words.sides or [None])
        for i, (x, y, text, side) in enumerate(zip(*words[:3], sides, strict=False)):
            look = words.style.entry(i)
            size = text_size(self.ax) * look.cex[0]
            if not (size and np.isfinite([x, y]).all()):
                continue
            way = np.array(_DIRECTIONS[side] if side else (0, 0))
            adj = (1 - way) / 2 if side else np.array(words.adj)
            # matplotlib aligns on an edge or the middle, and a shift makes up the rest.
            nearest = np.clip(np.round(2 * adj), 0, 2).astype(int)
            shift = (nearest / 2 - adj) * (width_of(text, size), 0.75 * size)
            shift = Affine2D().rotate_deg(words.degrees).transform(shift)
            shift += way * words.offset * LINE_HEIGHT * text_size(self.ax)
            face = lettering(text, self.look.family, words.font or self.look.font)
            written.append(self.ax.text(x, y, text, size=size, clip_on=True, **face))
            written[-1].set(
                rotation=words.degrees,
                rotation_mode="anchor",
                transform=shifted(self.ax, self.ax.transData, *shift),
                color=tuple(look.col[0]),
                ha=("left", "center", "right")[nearest[0]],
                va=("baseline", "center_baseline", "top")[nearest[1]],
            )
        return written

    def note_edge(self, notes: EdgeNotes) -> list[Text]:
        """Write the notes that are in range, but not one that would touch another."""
        ax, at = self.ax, np.array(notes.at, dtype=float)
        size = text_size(ax) * notes.style.cex[0]
        written = []
        for value, (x, y), text in zip(at, self._in_points(at, at), notes.texts, strict=True):
            width = width_of(text, size)
            if notes.side == "right":
                box = Box(self.width + 3, y - size / 2, self.width + 3 + width, y + size / 2)
                place, offset = (1, value), (3 + width / 2, 0.0)
                inside, transform = 0 <= y <= self.height, ax.get_yaxis_transform()
            else:
                box = Box(x - width - 4, self.height - 2 - size, x - 4, self.height - 2)
                place, offset = (value, 1), (-4 - width / 2, -2 - size / 2)
                inside, transform = box.left >= 0 and x <= self.width, ax.get_xaxis_transform()
            if inside and not _overlaps(np.array([box]), np.reshape(self.taken, (-1, 4)))[0]:
                self.taken.append(box)
                note = ax.text(*place, text, size=size, ha="center", va="center_baseline")
                note.set(**lettering(text, self.look.family))
                note.set(transform=shifted(ax, transform, *offset), color=tuple(notes.style.col[0]))
                written.append(note)
        return written

    def _in_points(self, x: Floats, y: Floats) -> Floats:
        shares = (self.ax.transScale + self.ax.transLimits).transform(np.column_stack([x, y]))
        return np.asarray(shares * (self.width, self.height))

    def _options(
        self, x: float, y: float, width: float, height: float, side: Side
    ) -> tuple[Floats, Floats]:
        """Boxes for a label, with what each costs for being other than R's."""
        row = np.arange(-_ROWS_TRIED, _ROWS_TRIED + 1)
        gap = self.radius + 1.5 + height * (row != 0)
        level = y + (row - 0.5) * height
        moved = (abs(row) + 0.5) * (row != 0)
        centred = np.full(len(row), max(2, min(x - width / 2, self.width - width - 2)))
        # In each row: to the right, to the left, and straight above or below.
        choices = (
            (x + gap, level, moved + 0.3 * (side != "right")),
            (x - gap - width, level, moved + 0.3 * (side != "left")),
            (
                centred,
                level + np.sign(row) * (self.radius + 0.1 - height / 2),
                np.where(row, moved * (abs(row) > 1) + 0.5 * ((row < 0) | (side != "top")), np.inf),
            ),
        )
        left, bottom, costs = np.array(choices).transpose(1, 2, 0).reshape(3, -1)
        return np.array([left, bottom, left + width, bottom + height]).T, costs

    def _costs(self, boxes: Floats, named: Floats) -> Floats:
        outside = (boxes[:, :2] < 1) | (boxes[:, 2:] > (self.width - 1, self.height))
        # Of a crowd, one point in each small square is enough to keep clear of.
        (left, bottom), (right, top) = boxes[:, :2].min(axis=0), boxes[:, 2:].max(axis=0)
        x, y = self.points.T
        near = self.points[(x > left) & (x < right) & (y > bottom) & (y < top)]
        squares = (near // (2 * self.radius)) @ (1, 2**16)
        near = near[np.unique(squares, return_index=True)[1]]
        costs: Floats = (
            _OUTSIDE * outside.any(axis=1)
            + _COVERS_TEXT * _overlaps(boxes, np.reshape(self.taken, (-1, 4)))
            + _CROSSES_TEXT * (_overlaps(boxes, _around(self.leaders, 0.5)) > 0)
            + _COVERS_NAMED_POINT * np.minimum(_overlaps(boxes, _around(named, self.radius)), 3)
            + _COVERS_POINT * np.minimum(_overlaps(boxes, _around(near, self.radius)), 4)
        )
        return costs

    def _write(
        self, text: str, size: float, point: tuple[float, float], box: Box, led: bool
    ) -> Text:
        """Text in a box measured from its point, hard against the nearer side.

        If `led`, a line joins the two.
        """
        share = 0 if box.left >= 0 else 1 if box.right <= 0 else 0.5
        offset = box.left + share * (box.right - box.left), (box.bottom + box.top) / 2
        leader = {"arrowstyle": "-", "lw": 0.5, "color": "0.45", "shrinkA": 0, "shrinkB": 3}
        # From the nearest part of the text, so as not to cross the labels above and below.
        leader["relpos"] = min(max(-box.left / (box.right - box.left or 1), 0), 1), 0.5
        return self.ax.annotate(
            text,
            point,
            offset,
            textcoords="offset points",
            arrowprops=leader if led else None,
            size=size,
            ha={0: "left", 0.5: "center", 1: "right"}[share],
            va="center",
            **lettering(text, self.look.family),
        )


def _leaders(boxes: Floats, x: float, y: float) -> Floats:
    """For each box, places along the line from its nearest edge to the point."""
    left, bottom, right, top = boxes.T
    starts = np.column_stack([np.clip(x, left, right), (bottom + top) / 2])
    return np.linspace(starts, (x, y), 40, axis=1)[:, :-1]


def _around(points: Floats, radius: float) -> Floats:
    return np.hstack([points - radius, points + radius])


def _overlaps(boxes: Floats, others: Floats) -> Floats:
    """How many of the others each box meets."""
    left, bottom, right, top = boxes.T[:, :, None]
    meets = (left < others[:, 2]) & (right > others[:, 0])
    meets &= (bottom < others[:, 3] - 1e-6) & (top > others[:, 1] + 1e-6)
    counts: Floats = meets.sum(axis=1)
    return counts
