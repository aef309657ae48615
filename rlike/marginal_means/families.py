"""The families of contrasts that go by name: their labels and their coefficients."""

import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from rlike.arrays import Floats
from rlike.errors import RlikeError, as_count, did_you_mean, listed
from rlike.limits import MAX_LENGTH

Levels = int | str | Sequence[int] | Sequence[str]


class ContrastFamily(NamedTuple):
    """Contrasts with a row of coefficients each, and the adjustment that suits them."""

    labels: list[str]
    coefficients: Floats
    adjust: str = "none"


def family(
    name: str,
    levels: list[str],
    exclude: Levels = (),
    include: Levels | None = None,
    **arguments: Any,
) -> ContrastFamily:
    """The family of this name, among some of the levels."""
    if (key := name.replace("_", ".")) not in _FAMILIES:
        raise RlikeError(f"Contrast function '{name}.emmc' not found{did_you_mean(key, _FAMILIES)}")
    make, allowed, _ = _FAMILIES[key]
    if unused := [k for k in arguments if k not in allowed]:
        raise RlikeError(f"unused argument ({listed(unused)}) to the contrasts {name}")
    left_out = _places(exclude, levels)
    chosen = range(len(levels)) if include is None else _places(include, levels)
    used = sorted(set(chosen).difference(left_out))
    if len(used) < 2 and key != "identity":
        raise RlikeError("contrasts need at least two estimates in each group")
    if "ref" in arguments:
        arguments["ref"] = [levels[k] for k in _places(arguments["ref"], levels)]
    made = make([levels[k] for k in used], **arguments)
    coefficients = np.zeros((len(made.labels), len(levels)))
    coefficients[:, used] = made.coefficients
    return made._replace(coefficients=coefficients)


def _places(chosen: Levels, levels: list[str]) -> list[int]:
    """From 0, of levels given by name or by number from 1."""
    places = []
    for level in np.atleast_1d(chosen).tolist():
        if level not in (levels if isinstance(level, str) else range(1, len(levels) + 1)):
            raise RlikeError(f"there is no level {level!r}: they are {listed(levels, 12)}")
        places.append(levels.index(level) if isinstance(level, str) else int(level) - 1)
    return places


def _differences(
    levels: list[str], pairs: list[tuple[int, int]], adjust: str, reverse: bool = False
) -> ContrastFamily:
    first, second = np.array(pairs).T[:: -1 if reverse else 1]
    labels = [f"{levels[i]} - {levels[j]}" for i, j in zip(first, second, strict=True)]
    each = np.eye(len(levels))
    return ContrastFamily(labels, each[first] - each[second], adjust)


def _pairwise(levels: list[str], reverse: bool = False) -> ContrastFamily:
    k = len(levels)
    if k**3 > 2 * MAX_LENGTH:
        raise RlikeError(f"{k:,} estimates have too many pairs: compare them in groups, with 'by'")
    pairs = [(i, j) for i in range(k) for j in (range(i) if reverse else range(i + 1, k))]
    return _differences(levels, pairs, "tukey")


def _consecutive(levels: list[str], reverse: bool = False) -> ContrastFamily:
    return _differences(levels, [(i + 1, i) for i in range(len(levels) - 1)], "mvt", reverse)


def _with_control(
    levels: list[str], ref: Sequence[str] = (), reverse: bool = False
) -> ContrastFamily:
    ref = ref or levels[:1]
    is_control = np.isin(levels, ref)
    if is_control.sum() != len(set(ref)) or is_control.all():
        raise RlikeError("'ref' must be among the levels that are compared, and not all of them")
    control = ref[0] if len(ref) == 1 else f"avg({','.join(ref)})"
    others = [level for level in levels if level not in ref]
    labels = [f"{control} - {x}" if reverse else f"{x} - {control}" for x in others]
    coefficients = np.eye(len(levels))[~is_control] - is_control / is_control.sum()
    return ContrastFamily(labels, -coefficients if reverse else coefficients, "dunnettx")


def _with_last(levels: list[str], ref: Sequence[str] = (), reverse: bool = False) -> ContrastFamily:
    return _with_control(levels, ref or levels[-1:], reverse)


def _effects(levels: list[str], from_others: bool = False) -> ContrastFamily:
    k = len(levels)
    coefficients = (k * np.eye(k) - 1) / (k - from_others)
    return ContrastFamily([f"{level} effect" for level in levels], coefficients, "fdr")


def _mean_changes(levels: list[str], reverse: bool = False) -> ContrastFamily:
    k = len(levels)
    rows = [[-1 / i] * i + [1 / (k - i)] * (k - i) for i in range(1, k)]
    labels = [f"{a}|{b}" for a, b in pairwise(levels)]
    return ContrastFamily(labels, np.array(rows) * (-1 if reverse else 1), "mvt")


def _polynomials(levels: list[str], max_degree: int = 6) -> ContrastFamily:
    """The orthogonal polynomials of equally spaced points, in the least whole numbers."""
    k = len(levels)
    degrees = range(1, min(as_count(max_degree, "max_degree", 1), k - 1) + 1)
    x = np.array([Fraction(2 * i + 1 - k, 2) for i in range(k)])
    before, now, rows = 0 * x, x**0, []
    for n in range(len(degrees)):  # The recurrence of the discrete Chebyshev polynomials.
        before, now = now, x * now - Fraction(n * n * (k * k - n * n), 16 * n * n - 4) * before
        whole = [int(value) for value in now * math.lcm(*(value.denominator for value in now))]
        rows.append(np.array(whole, float) / math.gcd(*whole))
    names = {1: "linear", 2: "quadratic", 3: "cubic", 4: "quartic"}
    return ContrastFamily([names.get(d, f"degree {d}") for d in degrees], np.array(rows))


_PAIRS, _CONTROL = "pairwise differences", "differences from control"
#: Each function, the arguments that it takes, and R's words for its result.
_FAMILIES: dict[str, tuple[Callable[..., ContrastFamily], tuple[str, ...], str]] = {
    **dict.fromkeys(("pairwise", "tukey"), (_pairwise, ("reverse",), _PAIRS)),
    "revpairwise": (partial(_pairwise, reverse=True), (), _PAIRS),
    **dict.fromkeys(
        ("trt.vs.ctrl", "trt.vs.ctrl1", "dunnett"), (_with_control, ("ref", "reverse"), _CONTROL)
    ),
    "trt.vs.ctrlk": (_with_last, ("ref", "reverse"), _CONTROL),
    "consec": (_consecutive, ("reverse",), "changes between consecutive levels"),
    "mean.chg": (_mean_changes, ("reverse",), "mean after minus mean before"),
    "poly": (_polynomials, ("max_degree",), "polynomial contrasts"),
    "eff": (_effects, (), "differences from grand mean"),
    "del.eff": (partial(_effects, from_others=True), (), "differences from mean of others"),
    "identity": (lambda levels: ContrastFamily(levels, np.eye(len(levels))), (), "Identity"),
}


def family_title(name: str) -> str:
    """What R calls a family's contrasts in a list of results."""
    return _FAMILIES[name.replace("_", ".")][2]
