"""Averaging a grid over the variables that are not asked for."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from rlike.arrays import Floats, quiet
from rlike.errors import RlikeError, match_arg, message
from rlike.marginal_means.grid import EmmGrid
from rlike.models.arguments import as_floats
from rlike.values.coerce import text

Weights: TypeAlias = str | ArrayLike | None


def averaged(grid: EmmGrid, shown: list[str], by: tuple[str, ...], weights: Weights) -> EmmGrid:
    """A row for each combination of the levels of `shown` and `by`."""
    if not grid.nesting and len(grid.values) < math.prod(map(len, grid.levels.values())):
        raise RlikeError("Irregular reference grid: Marginal means cannot be determined")
    asked = {*shown, *by}
    if asked and any(asked < term for term in grid.coefficients.interactions) and not grid.nesting:
        message("NOTE: Results may be misleading due to involvement in interactions")
    nests = [outer for name in (*shown, *by) for outer in grid.nesting.get(name, ())]
    shown = list(dict.fromkeys([*shown, *(name for name in nests if name not in by)]))
    kept = [*shown, *by]
    others = [name for name, x in grid.levels.items() if name not in kept and len(x) > 1]
    in_order = sorted(others, key=lambda name: name not in grid.nesting)
    shares, groups = _weights(grid, others, weights), grid.groups(kept)
    with quiet():
        parts = [(rows, shares[rows] / shares[rows].sum()) for rows in groups]
        linfct = np.array([share @ grid.linfct[rows] for rows, share in parts])
        values = np.array([share @ grid.values[rows] for rows, share in parts])
    first = [rows[0] for rows in groups]
    levels = {name: grid.levels[name] for name in kept}
    codes = {name: grid.codes[name][first] for name in kept}
    if not shown:
        levels, codes = {"1": text(["overall"])} | levels, {"1": np.zeros(len(first), int)} | codes
    return replace(
        grid,
        levels=levels,
        codes=codes,
        linfct=linfct,
        values=values,
        counts=np.array([grid.counts[rows].sum() for rows in groups]),
        nesting={name: outer for name, outer in grid.nesting.items() if name in kept},
        by=by,
        averaged=(*grid.averaged, *in_order),
        is_pairwise=False,
        options={"infer": (True, False), **grid.options},
    )


def _weights(grid: EmmGrid, others: Sequence[str], weights: Weights) -> Floats:
    """The weight of each row in an average over `others`."""

    def margin(names: Sequence[str], of: Floats) -> Floats:
        cells = grid.cells(names)
        return np.bincount(cells, of)[cells].astype(float)

    if weights is not None and not isinstance(weights, str):
        given, cells = (
            as_floats(weights, "weights", "a name or numbers").ravel(),
            grid.cells(others),
        )
        if len(given) != cells.max() + 1:
            raise RlikeError(
                f"Nonconforming number of weights -- need {cells.max() + 1}, not {len(given)}"
            )
        return given[cells]
    kinds = ("equal", "proportional", "outer", "cells", "flat")
    kind = match_arg(weights or "equal", kinds, "weights")
    nested: Mapping[str, Sequence[str]] = {k: v for k, v in grid.nesting.items() if k in others}
    if kind == "flat":
        return (grid.counts > 0).astype(float)
    if kind == "cells":
        return grid.counts
    if nested and kind != "equal":
        raise RlikeError('nested factors are averaged with "equal", "cells" or "flat" weights')
    if kind == "proportional":
        return margin(others, grid.counts)
    shares = np.ones(len(grid.values))
    for name in others if kind == "outer" else ():
        shares *= margin([name], grid.counts) / grid.counts.sum()
    for name, outer in nested.items():  # Each nest counts once, however many levels it holds.
        shares /= margin(outer, 1 / margin([name, *outer], np.ones(len(shares))))
    return shares
