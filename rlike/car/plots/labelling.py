"""Which points a plot names: car's `id` argument."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np
import pandas as pd

from rlike.arrays import Floats, Ints
from rlike.errors import RlikeError, as_count, match_arg
from rlike.graphics.arguments import label_texts, numbers_of
from rlike.graphics.scene import Labels, Side
from rlike.graphics.style import style
from rlike.models.arguments import positions_of
from rlike.numerics.order import largest
from rlike.values.array import RList

Id: TypeAlias = bool | Mapping[str, Any] | RList
_USUAL: dict[str, Any] = {
    "n": 2,
    "method": "noteworthy",
    "labels": None,
    "cex": 1,
    "col": "black",
    "location": "lr",
}


class Named(NamedTuple):
    """The points that were chosen, in the order of choice, and their names."""

    rows: Ints
    names: "pd.Index[Any]"
    mark: Labels
    #: Whether the plot's own method chose them.
    is_usual: bool


def named_points(id: Id, x: Floats, y: Floats, names: "pd.Index[Any]", usual: object) -> Named:
    """The `n` most extreme points by each method, which is `usual` unless `id` has its own."""
    settings = settings_of(id, _USUAL, "id") or _USUAL | {"method": "none"}
    count = as_count(settings["n"], "n")
    if settings["labels"] is not None:
        names = pd.Index(label_texts(settings["labels"]))
        if len(names) != len(x):
            raise RlikeError(f"'labels' has {len(names)} names for {len(x)} points")
    method = settings["method"]
    method = usual if isinstance(method, str) and method == "noteworthy" else method
    is_several = isinstance(method, list | tuple | RList) and all(map(_is_method, method))
    methods: Any = method if is_several else [method]
    chosen = [row for each in methods for row in _chosen(each, x, y, names, count).tolist()]
    rows = np.array(list(dict.fromkeys(chosen)), int)
    sides: Sequence[Side]
    if match_arg(settings["location"], ("lr", "ab", "avoid"), "location") == "ab":
        sides = ["bottom" if at > _middle(y) else "top" for at in y[rows]]
    else:
        sides = ["left" if at > _middle(x) else "right" for at in x[rows]]
    look = style(settings["col"], cex=0.85 * settings["cex"])
    mark = Labels(x[rows], y[rows], label_texts(names[rows]), sides, look)
    return Named(rows, names[rows], mark, method is usual)


def settings_of(given: object, usual: Mapping[str, Any], argument: str) -> dict[str, Any] | None:
    """An argument that is True for the `usual` settings, False for none, or changes to them."""
    if isinstance(given, bool | np.bool_):
        return dict(usual) if given else None
    if not isinstance(given, Mapping | RList):
        example = f"dict({next(iter(usual))}=...)"
        raise RlikeError(f"'{argument}' must be True, False or settings such as {example}")
    changes = dict(given).items()
    return {
        **usual,
        **{match_arg(k.replace(".", "_"), list(usual), argument): x for k, x in changes},
    }


def _is_method(item: Any) -> bool:
    return item in ("x", "y", "r", "mahal", "none") if isinstance(item, str) else np.ndim(item) > 0


def _middle(values: Floats) -> float:
    return float(np.nanmin(values) + np.nanmax(values)) / 2


def _chosen(method: Any, x: Floats, y: Floats, names: "pd.Index[Any]", count: int) -> Ints:
    if isinstance(method, str):
        if method == "none":
            return np.array([], int)
        sizes = _sizes(match_arg(method, ("x", "y", "r", "mahal"), "method"), x, y)
    elif np.size(method) == len(x):
        sizes = numbers_of(method, "method")
    else:
        return positions_of(method, label_texts(names), "point")
    return largest(np.where(np.isfinite(x + y), sizes, np.nan), count)


def _sizes(method: str, x: Floats, y: Floats) -> Floats:
    if method != "mahal":
        values = x if method == "x" else y
        return np.abs(values if method == "r" else values - np.nanmean(values))
    places, is_drawn = np.array([x, y]), np.isfinite(x + y)
    places -= places[:, is_drawn].mean(axis=1, keepdims=True)
    distances: Floats = (places * (np.linalg.pinv(np.cov(places[:, is_drawn])) @ places)).sum(
        axis=0
    )
    return distances
