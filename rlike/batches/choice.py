"""Whether a fit or its data is in batches. The rest of this package is loaded only if it is."""

from __future__ import annotations

import inspect
from functools import partial, wraps
from typing import TYPE_CHECKING, Any, TypeGuard, cast

from rlike.dispatch import classes_of, method, unwrapped
from rlike.formulas.variables import Variables
from rlike.models.call import ModelCall
from rlike.models.fit import Function, needs
from rlike.models.generalised import GeneralisedFit
from rlike.models.glm_protocol import Generalised
from rlike.models.linear import Linear, LinearFit
from rlike.models.predict import predict_glm, predict_lm
from rlike.models.protocols import Estimates, Factored, InBatches
from rlike.sources.tables import lazy_engine

if TYPE_CHECKING:
    from rlike.batches.fit import BatchedFit


def is_batched(fit: object) -> TypeGuard[BatchedFit]:
    """Whether this is a fit that offers `InBatches`."""
    return InBatches in classes_of(fit)


def fitted_as(kind: type[Estimates], call: ModelCall, source: Variables) -> Estimates:
    """A fit of this kind, in batches if the data is lazy. Other kinds refuse its columns."""
    if issubclass(kind, InBatches):
        kind = LinearFit if kind.is_linear else GeneralisedFit
    if source.batches and kind in (LinearFit, GeneralisedFit):
        from rlike.batches.generalised import BatchedGeneralisedFit
        from rlike.batches.linear import BatchedLinearFit

        kind = BatchedLinearFit if kind.is_linear else BatchedGeneralisedFit
    return kind(call, source)


def also_in_batches(predict: Function) -> Function:
    """`predict_lm` or `predict_glm`, for fits and for new data of either kind."""

    @wraps(predict)
    def of_any(object: Any, newdata: Any = None, *args: Any, **kwargs: Any) -> Any:
        if not (is_batched(unwrapped(object)) or lazy_engine(newdata)):
            return predict(object, newdata, *args, **kwargs)
        from rlike.batches.prediction import predicted

        arguments = dict(inspect.signature(predict).bind(None, None, *args, **kwargs).arguments)
        del arguments["object"], arguments["newdata"]
        fit = needs(object, Factored, "predict on lazy new data")
        plain = predict_lm if fit.is_linear else predict_glm
        return predicted(fit, newdata, partial(plain, **arguments), arguments)

    return cast("Function", of_any)


method("predict", Linear)(also_in_batches(predict_lm))
method("predict", Generalised)(also_in_batches(predict_glm))
