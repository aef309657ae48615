"""A profile log-likelihood with its 95% interval, as MASS's `boxcox` draws it."""

import numpy as np
from scipy.special import chdtri

from rlike.arrays import Floats
from rlike.graphics.arguments import limits_or
from rlike.graphics.scene import Curve, Mark, Panel, Rule, Scale, Words
from rlike.graphics.style import style
from rlike.graphics.ticks import axis_extent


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
    floor, dotted = axis_extent(up)[0], style(lty=3)
    # The note goes beneath the line when the box leaves it no room above.
    adj = 0, (-0.3 if up[1] - cut > 0.04 * (up[1] - up[0]) else 1.3)
    marks: list[Mark] = [
        Curve(x, y, style()),
        Rule(cut, 0, dotted),
        *(Curve(np.array([at, at]), np.array([floor, top]), dotted) for at, top in drops),
        Words(x[:1], np.array([cut]), ["95%"], style(), adj=adj),
    ]
    return Panel(Scale(across, xlab), Scale(up, ylab), marks)
