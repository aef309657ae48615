"""R's generics, for the operations that each kind of object has its own method for."""

import math
from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any, Concatenate, ParamSpec, cast

from rlike.errors import RlikeError

Arguments = ParamSpec("Arguments")


def _generic(
    declared: Callable[Concatenate[Any, Arguments], Any],
) -> Callable[Concatenate[Any, Arguments], Any]:
    """R's `UseMethod`: the declaration lists the arguments, and a method does the work."""
    name = declared.__name__

    @wraps(declared)
    def dispatch(object: Any, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Any:
        kind = type(object)
        if not (kind.__module__.startswith("rlike.") and hasattr(kind, name)):
            hint = "; for data, use its describe()" if hasattr(kind, "describe") else ""
            raise RlikeError(
                f"no applicable method for '{name}' applied to an object of class"
                f' "{kind.__name__}"{hint * (name == "summary")}'
            )
        return getattr(object, name)(*args, **kwargs)

    return cast("Callable[Concatenate[Any, Arguments], Any]", dispatch)


@_generic
def summary(object: Any, correlation: bool = False, *, dispersion: float | None = None) -> Any:
    """R's `summary`, of a fit, of `influence_measures` or of `Boot`.

    The result prints as in R and holds the numbers: `summary(fit).r_squared`.
    `dispersion` is for a glm.
    """


@_generic
def predict(
    object: Any,
    newdata: object = None,
    *,
    se_fit: bool = False,
    scale: float | None = None,
    df: float = math.inf,
    interval: str = "none",
    level: float = 0.95,
    type: str = "response",
    terms: Sequence[str | int] | str | int | None = None,
    na_action: object = None,
    pred_var: object = None,
    weights: object = None,
    rankdeficient: str = "warnif",
    tol: float = 1e-6,
    dispersion: float | None = None,
) -> Any:
    """R's `predict`: predictions for `newdata`, or for the rows that were fitted.

    Gives a Series; with an `interval` ("confidence" or "prediction") a DataFrame of fit, lwr and
    upr; with `type="terms"` a column for each term; and with `se_fit` an object that holds `fit`,
    `se_fit`, `df` and `residual_scale`.

    For a glm, `type` is "link" (its default), "response" or "terms", `dispersion` takes the place
    of `scale`, and there are no intervals.
    """
