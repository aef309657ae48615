"""A fit as users hold it, and the way from there to what an operation needs of it."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from functools import wraps
from operator import attrgetter
from typing import TYPE_CHECKING, Any, ClassVar, TypeAlias, TypeGuard, TypeVar, cast

import numpy as np
import pandas as pd

from rlike.arrays import Ints
from rlike.dispatch import Facade, classes_of, no_method, unwrapped, use_method
from rlike.errors import RlikeError, match_arg
from rlike.formulas.public import ModelTerms, frame_table
from rlike.formulas.records import Fitted
from rlike.models.call import ModelCall
from rlike.models.fields import Abbreviable
from rlike.models.labelled import Series
from rlike.models.protocols import Estimates, InBatches, Rows
from rlike.models.statsmodels_habits import refuse_attribute
from rlike.printing.printable import Printable
from rlike.printing.python_values import list_lines
from rlike.values.vectors import Factor

Protocol = TypeVar("Protocol", bound=Estimates)
Function = TypeVar("Function", bound=Callable[..., Any])
SomeModel = TypeVar("SomeModel", bound="Model")

_MODELS: dict[type, type[Model]] = {}

_RESIDUALS = ("working", "response", "deviance", "pearson")


def shown(name: str, path: str = "") -> Any:
    """A field of a model that is the attribute of this name, or at this path, of its fit."""
    getter = attrgetter(f"_inner.{path or name}")
    return property(getter, doc=f"R's `fit${name.replace('_', '.')}`.")


class _NamedList(Printable, dict[str, Any]):
    """Prints as R's list, where a plain dict of strings prints as a vector."""

    has_names = True

    def lines(self, digits: int | None = None, signif_stars: bool | None = None) -> list[str]:
        return list_lines(self, digits)


class Model(Facade, Fitted, Abbreviable):
    """A fitted model. What R reads with `$` is an attribute of the same name.

    A subclass names the class that does its work: `class LinearModel(Model, of=LinearFit)`.
    """

    _FIELDS: ClassVar[tuple[str, ...]] = (
        *("coefficients", "residuals", "fitted_values", "rank", "assign", "df_residual"),
        *("xlevels", "contrasts", "call", "terms", "model"),
    )
    _inner: Estimates

    def __init__(self, fit: Estimates) -> None:
        self._inner = fit

    def __init_subclass__(cls, of: type[Estimates] | None = None) -> None:
        if of:
            _MODELS[of] = cls

    def __repr__(self) -> str:
        return repr(self._inner)

    if not TYPE_CHECKING:  # Type checkers should still catch a misspelt attribute.

        def __getattr__(self, name):
            refuse_attribute(name)
            return super().__getattr__(name)

    call: ModelCall = shown("call")
    rank: int = shown("rank")
    df_residual: int = shown("df_residual")

    @property
    def coefficients(self) -> Series:
        """The estimates, with NaN for an aliased column."""
        fit = self._inner
        return fit.by_response(fit.with_aliased(fit.estimates), fit.design.column_names)

    @property
    def residuals(self) -> Series:
        """The working residuals. Unlike `residuals(fit)`, never padded by `na_exclude`."""
        fit = needs(self, Rows, "residuals", several_responses=True)
        return fit.frame.per_row(fit.rows.working_residuals, fit.column_labels())

    @property
    def fitted_values(self) -> Series:
        """The fitted values. Unlike `fitted(fit)`, never padded by `na_exclude`."""
        fit = needs(self, Rows, "fitted_values", several_responses=True)
        return fit.frame.per_row(fit.rows.fitted, fit.column_labels())

    coef = coefficients
    resid = residuals
    fitted = fitted_values

    @property
    def assign(self) -> Ints:
        """The term of each coefficient, counted from 1, with 0 for the intercept."""
        return self._inner.design.assign.copy()

    @property
    def terms(self) -> ModelTerms:
        """The expanded formula."""
        return ModelTerms.of(self._inner.frame.terms, self._inner.frame.source.formula_origin)

    @property
    def model(self) -> pd.DataFrame:
        """The model frame."""
        return frame_table(needs(self, Rows, "model", several_responses=True).frame)

    @property
    def xlevels(self) -> dict[str, list[str]]:
        """The levels of each factor."""
        frame = self._inner.frame
        named = zip(frame.terms.variable_names[1:], frame.unchecked_values[1:], strict=True)
        return _NamedList((name, list(x.levels)) for name, x in named if isinstance(x, Factor))

    @property
    def contrasts(self) -> dict[str, object] | None:
        """The contrasts of each factor, or None if there are no factors."""
        return _NamedList(self._inner.design.contrasts) or None

    @property
    def na_action(self) -> pd.Series[int] | None:
        """The numbers, from 1, of the rows dropped for a missing value, or None."""
        frame = self._inner.frame
        if not frame.n_omitted or frame.complete is None:
            return None
        dropped = np.flatnonzero(~frame.complete)
        return pd.Series(dropped + 1, frame.selected_labels.take(dropped))

    # The package maketables reads these three. `side_by_side` works out their numbers.
    @property
    def __maketables_coef_table__(self) -> pd.DataFrame:
        return cast("pd.DataFrame", use_method("maketables_coef_table", self))

    @property
    def __maketables_depvar__(self) -> str:
        return self._inner.frame.terms.variable_names[0]

    def __maketables_stat__(self, key: str) -> float | None:
        return cast("float | None", use_method("maketables_stat", self, key))

    def _by_accessor(self, accessor: str, **options: str) -> object:
        if accessor not in ("resid", "residuals", "fitted", "fitted.values"):
            if not hasattr(self, name := accessor.replace(".", "_")):
                raise no_method(accessor, self)
            return getattr(self, name)(**options)
        fit = needs(self, Rows, accessor, several_responses=True)
        if accessor.startswith("fitted"):
            return fit.by_row(fit.rows.fitted)
        kind = match_arg(options.get("type", fit.default_residuals), _RESIDUALS, "type")
        return fit.by_row(fit.rows.residuals(kind))


#: What an operation takes: a user's model, or from another operation the fit behind it.
Fit: TypeAlias = Model | Estimates


def offers(fit: Estimates, protocol: type[Protocol]) -> TypeGuard[Protocol]:
    """Whether a fit offers a protocol. Unlike `isinstance`, it is not met by mere inheritance."""
    return protocol in classes_of(fit)


def needs(
    x: object, protocol: type[Protocol], function: str, *, several_responses: bool = False
) -> Protocol:
    """The fit behind a model, or a refusal if it does not offer what `function` needs."""
    fit = unwrapped(x)
    if not isinstance(fit, Estimates):
        raise no_method(function, x, ": it needs a fit")
    if not offers(fit, protocol):
        if offers(fit, InBatches):
            raise needs_memory(f"'{function}'")
        raise RlikeError(
            f"'{function}' applies to {protocol.KIND} only, and this is a {fit.call.function} fit"
        )
    if fit.has_several_responses and not several_responses:
        raise RlikeError(f"'{function}' does not support multiple responses")
    return fit


def needs_memory(what: str) -> RlikeError:
    """The refusal of something that a fit in batches could do only by collecting its data."""
    return RlikeError(
        f"{what} is not available for a fit to data in batches, whose rows are never held in"
        " memory. To use it, fit the model to the collected data, or to a sample of it"
    )


def by_batch(function: Function) -> Function:
    """Let a function that gives a value for each row of a fit take a fit in batches too."""
    first = next(iter(inspect.signature(function).parameters))

    @wraps(function)
    def of_any(*args: Any, **kwargs: Any) -> Any:
        fit = unwrapped(args[0] if args else kwargs.get(first))
        if not (isinstance(fit, InBatches) and offers(fit, InBatches)):
            return function(*args, **kwargs)
        kwargs.pop(first, None)
        return fit.each_row(lambda part: of_any(part, *args[1:], **kwargs), function.__name__)

    return cast("Function", of_any)


def as_model(fit: Estimates) -> Any:
    """A fit as users hold it: for a result, or to pass to a user's function."""
    return next((_MODELS[c] for c in classes_of(fit) if c in _MODELS), Model)(fit)
