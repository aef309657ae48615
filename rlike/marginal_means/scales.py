"""The scale of the linear predictor, and the way back from it to the response."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace

import numpy as np

from rlike.arrays import Floats
from rlike.models.fit import offers
from rlike.models.protocols import Estimates, Factored
from rlike.numerics.links import LINKS
from rlike.printing.numbers import format_number
from rlike.syntax.tree import Call, Chain, Literal, Node
from rlike.values.coerce import as_numbers
from rlike.values.vectors import Matrix

#: Each as a link, a number that multiplies its argument, and one taken from its result.
_FUNCTIONS = {
    "I": ("identity", 1.0, 0.0),
    "log": ("log", 1.0, 0.0),
    "log2": ("log", math.log(2), 0.0),
    "log10": ("log", math.log(10), 0.0),
    "log1p": ("log", 1.0, 1.0),
    "sqrt": ("sqrt", 1.0, 0.0),
    "exp": ("exp", 1.0, 0.0),
    "logit": ("logit", 1.0, 0.0),
}
_MEAN_NAMES = {"binomial": "prob", "poisson": "rate"}


@dataclass(frozen=True)
class ResponseScale:
    """The response is `link`'s inverse of `stretch` times the predictor, less `shift`."""

    name: str
    #: None if the inverse is unknown.
    link: str | None
    stretch: float = 1.0
    shift: float = 0.0
    #: The heading of estimates that have been taken back.
    heading: str = "response"
    #: What is undone next, when a model has a link and a transformed response.
    then: ResponseScale | None = None

    @property
    def full_name(self) -> str:
        """The name of all that `back` undoes."""
        return f"{self.then.name}[{self.name}]" if self.then else self.name

    def back(self, eta: Floats) -> tuple[Floats, Floats]:
        """The values on the scale of the response, and their derivatives."""
        x = eta * self.stretch
        if self.link == "exp":
            mu, slope = np.log(np.maximum(x, 0)), 1 / x
        elif self.link == "asin.sqrt":
            mu, slope = np.sin(np.clip(x, 0, math.pi / 2)) ** 2, np.sin(2 * x)
        else:
            assert self.link
            is_power = self.link in ("sqrt", "inverse", "1/mu^2")
            mu, slope = LINKS[self.link].mu_and_slope(np.maximum(x, 0) if is_power else x)
        mu, slope = mu - self.shift, slope * self.stretch
        if self.then:
            mu, further = self.then.back(mu)
            slope = slope * further
        return mu, slope

    @property
    def of_differences(self) -> ResponseScale | None:
        """The scale on which contrasts go back to ratios, if there is one."""
        keeps_ratios = self.then is None or self.then.name in ("identity", "sqrt")
        if self.shift or not keeps_ratios or self.link not in ("log", "logit"):
            return None
        if self.link == "logit":
            return replace(self, name="log odds ratio", link="log", heading="odds.ratio")
        return self if self.heading == "odds.ratio" else replace(self, heading="ratio")


def scale_of(fit: Estimates) -> ResponseScale | None:
    """From the fit's link and the way that its response is written."""
    written = _of_response(fit.frame.terms.formula.left, fit)
    if not offers(fit, Factored) or (family := fit.family).link == "identity":
        return written
    heading = _MEAN_NAMES.get(family.family.removeprefix("quasi"), "response")
    if written and written.link:
        return ResponseScale(family.link, family.link, then=written)
    return ResponseScale(family.link, family.link, heading=heading)


def _of_response(node: Node | None, fit: Estimates) -> ResponseScale | None:
    match node:
        case Chain((Literal(float(times)), Call() as call), ("*",)) if times:
            if scale := _of_response(call, fit):
                name = f"{format_number(times)}*{scale.name}"
                return replace(scale, name=name, stretch=scale.stretch / times)
        case Call("asin", ((_, Call("sqrt")),)):
            return ResponseScale("asin(sqrt(mu))", "asin.sqrt")
        case Call("log", (_, (_, Literal(float(base))))):
            return ResponseScale(f"log{format_number(base)}", "log", math.log(base))
        case Call("scale", (_,)) if isinstance(y := fit.frame.unchecked_values[0], Matrix):
            assert y.learnt
            centre, spread = (float(as_numbers(y.learnt[k])[0]) for k in ("center", "scale"))
            name = f"scale({format_number(centre, 3)}, {format_number(spread, 3)})"
            return ResponseScale(name, "identity", spread, -centre)
        case Call(function, ((_, argument),)) if function in _FUNCTIONS:
            name = "identity" if function == "I" else function
            return _shifted(ResponseScale(name, *_FUNCTIONS[function]), argument)
        case Call(function):
            return ResponseScale(function, None)
    return None


def _shifted(scale: ResponseScale, argument: Node | None) -> ResponseScale:
    """With the constant of `log(y + 1)`."""
    match argument:
        case Chain((_, Literal(float(c))), ("+",)) | Chain((Literal(float(c)), _), ("+",)):
            name = f"{scale.name}(mu + {format_number(c)})"
            return replace(scale, name=name, shift=scale.shift + c)
    return scale
