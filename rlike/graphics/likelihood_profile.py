"""A profile log-likelihood with its 95% interval, as MASS's `boxcox` draws it."""

import numpy as np
from scipy.special import chdtri

from rlike.arrays import Floats
from rlike.graphics.coordinates import limits_or
from rlike.graphics.scene import Curve, Labels, Mark, Panel, Rule, Scale
from rlike.graphics.style import style

#: R's axes run this share of the range beyond it.
_MARGIN = 0.04


def profile_panel(x: Floats, y: Floats, xlab: str, ylab: str) -> Panel:
    """The curve, the height that bounds the interval, and drops from its ends and from the peak."""
    order = np.argsort(x)
    x, y = x[order], y[order]
    peak = int(y.argmax())
    cut = y[peak] - chdtri(1, 0.05) / 2
    across, up = limits_or(None, x, "xlim"), limits_or(None, np.append(y, cut), "ylim")
    drops = [(x[peak], y[peak])] * (0 < peak < len(x) - 1)
    inside = np.flatnonzero(y > cut)
    for outer, inner in ((inside[0] - 1, inside[0]), (inside[-1] + 1, inside[-1])):
        if 0 <= outer < len(x):
            drops.append((np.interp(cut, y[[outer, inner]], x[[outer, inner]]), cut))
    floor, dotted = up[0] - _MARGIN * (up[1] - up[0]), style(lty=3)
    note_at = np.array([across[0] + _MARGIN * (across[1] - across[0])])
    marks: list[Mark] = [
        Curve(x, y, style()),
        Rule(cut, 0, dotted),
        *(Curve(np.array([at, at]), np.array([floor, top]), dotted) for at, top in drops),
        Labels(note_at, np.array([cut]), ["95%"], ["top"], style()),
    ]
    return Panel(Scale(across, xlab), Scale(up, ylab), marks)
