"""The fit behind `nls`: a formula's right-hand side, as a curve in its parameters."""

import math
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, NoReturn

import numpy as np
from scipy import special

from rlike.arrays import Floats, quiet
from rlike.base.evaluate import evaluate
from rlike.dispatch import method
from rlike.errors import ObjectNotFound, RlikeError, as_count, listed, match_arg, warn
from rlike.formulas.design import Design
from rlike.formulas.frame import build_frame
from rlike.formulas.new_rows import NewVariables, like_fitted
from rlike.formulas.terms import Terms, expand
from rlike.formulas.variables import Variables
from rlike.models.arguments import as_floats, as_size
from rlike.models.call import ModelCall
from rlike.models.features import padded_rows
from rlike.models.formula_data import one_response
from rlike.models.labelled import series
from rlike.models.missing import na_action_name
from rlike.models.protocols import Likelihood
from rlike.numerics.gauss_newton import Linearised, StoppingRule, descend
from rlike.numerics.least_squares import solve
from rlike.numerics.model_matrix import ModelMatrix
from rlike.printing.numbers import format_number
from rlike.printing.options import current, summary_digits
from rlike.printing.python_values import value_lines
from rlike.syntax import tree
from rlike.syntax.deparse import deparse
from rlike.syntax.rewrite import sum_of
from rlike.values import coerce
from rlike.values.array import RArray
from rlike.values.exchange import to_value
from rlike.values.records import as_list
from rlike.values.vectors import Numeric, Record, Value

#: These call C's own exp and log, as R does. NumPy's can differ in the last bit, which forward
#: differences carry into the digits that R prints.
_AS_IN_C: dict[str, Callable[[Floats], Floats]] = {
    "exp": lambda x: special.inv_boxcox(x, 0),
    "log": lambda x: special.xlogy(1, x),
}


class _Parameters(Design):
    """Names the parameters, where a linear model has columns."""

    def __init__(self, terms: Terms, names: tuple[str, ...]) -> None:
        super().__init__(terms, {}, {})
        vars(self).update(column_names=names, assign=np.arange(1, len(names) + 1))

    def matrix(self, *_: object, **__: object) -> NoReturn:
        raise RlikeError("an nls fit has no model matrix")


class _CurveNames:
    """Where the curve finds its names: among these values, and then in `source`."""

    def __init__(self, values: Mapping[str, Value], source: Variables) -> None:
        self._values, self._source = values, source

    def value(self, name: str) -> Value:
        return self._values[name] if name in self._values else self._source.value(name)

    def function(self, name: str, *, is_r_function: bool) -> Callable[..., Value] | None:
        own = self._source.function(name, is_r_function=is_r_function)
        if own or name not in _AS_IN_C:
            return own

        def exact(x: Value, base: Value = None) -> Value:
            numbers = _AS_IN_C[name](coerce.as_numbers(x))
            return Numeric(numbers if base is None else numbers / np.log(coerce.as_numbers(base)))

        return exact


class NonlinearFit(Likelihood, offers=[Likelihood]):
    """Its `solution` is that of the linear model in the gradient at the estimates."""

    is_linear = False

    def __init__(self, call: ModelCall, source: Variables) -> None:
        self.call, self.rule = call, _stopping_rule(call["control"])
        match_arg(call["algorithm"], ("default",), "algorithm")
        starts = _starts(
            call["start"] if "start" in call.given else _ones(call, source), call.formula
        )
        ends = np.cumsum([len(x) for x in starts.values()])
        self._parts = {
            name: slice(end - len(x), end)
            for (name, x), end in zip(starts.items(), ends, strict=True)
        }
        with quiet():
            self._read_rows(source)
            y = one_response(self.frame, "nls").astype(float)
            weights = self.frame.weights
            roots = np.ones(len(y)) if weights is None else np.sqrt(weights)
            names = tuple(
                name + str(i + 1) * (len(x) > 1)
                for name, x in starts.items()
                for i in range(len(x))
            )
            if self.nobs <= len(names):
                raise RlikeError(f"nls needs more rows than its {len(names)} parameters")
            self.design = _Parameters(self.frame.terms, names)
            start = Linearised(self._curve, y, roots, np.concatenate(list(starts.values())))
            self.descent = descend(start, self.rule, _trace if call["trace"] else None)
            self.end = self.descent.end
            if self.descent.failure:
                if not self.rule.warnOnly:
                    raise RlikeError(f"{self.descent.failure}: try another start")
                warn(self.descent.failure)
            gradient = ModelMatrix.of(list(self.end.gradient()), len(y), intercept=False)
            self.solution = solve(gradient, self.end.residuals, tol=0)
        source.detach(call.sources.get("data"))

    def _read_rows(self, source: Variables) -> None:
        """The frame holds the variables that have a value for each row. The rest are constants."""
        response, curve = self.call.formula
        assert response
        n_rows = len(coerce.as_vector(evaluate(response, source)))
        names = (name for name in _names_in(curve) if name not in self._parts)
        values = {name: evaluate(tree.Name(name), source) for name in names}
        self._variables = [
            name
            for name, x in values.items()
            if not isinstance(x, Record | None) and len(x) == n_rows
        ]
        columns: list[tree.Node] = [tree.Literal(1.0, "double"), *map(tree.Name, self._variables)]
        terms = expand(tree.Tilde(response, sum_of(columns)))
        action = na_action_name(self.call["na_action"])
        frame = build_frame(terms, source, self.call.row_arguments, action, drop_levels=False)
        self.frame = replace(frame, terms=replace(terms, formula=self.call.formula))
        held = dict(zip(terms.variable_names, frame.values, strict=True))
        self._rows = {name: held[name] for name in self._variables}
        self.frame.guard()

    def _curve(self, parameters: Floats) -> Floats:
        return self._values(parameters, self._rows, self.frame.source, self.frame.n_rows)

    def _values(
        self, parameters: Floats, rows: Mapping[str, Value], source: Variables, n_rows: int
    ) -> Floats:
        bound = {name: Numeric(parameters[part]) for name, part in self._parts.items()}
        value = evaluate(self.call.formula[1], _CurveNames({**rows, **bound}, source))
        numbers = coerce.as_numbers(value).ravel()
        if len(numbers) not in (1, n_rows):
            raise RlikeError(f"the model gives {len(numbers)} values, and there are {n_rows} rows")
        return numbers if len(numbers) == n_rows else numbers.repeat(n_rows)

    def predicted(self, newdata: object = None) -> RArray:
        """R's `predict.nls`."""
        if newdata is None:
            return RArray(np.asarray(padded_rows(self.frame, self.end.fitted)))
        source = NewVariables(newdata, self.frame.source)
        rows = {
            name: like_fitted(source.evaluated(tree.Name(name), name), fitted, name)
            for name, fitted in self._rows.items()
            if source.table and name in source.table
        }
        if lacking := [name for name in self._variables if name not in rows]:
            raise source.lacking(lacking[0])
        if not rows:
            raise RlikeError("the model has no variable that 'newdata' could give")
        return RArray(self._values(self.estimates, rows, source, max(map(len, rows.values()))))

    @property
    def estimates(self) -> Floats:
        return self.end.parameters.copy()

    @property
    def nobs(self) -> int:
        return self.frame.n_weighted

    @property
    def df_residual(self) -> int:
        return self.nobs - self.n_columns

    @property
    def deviance(self) -> float:
        return self.end.deviance

    @property
    def dispersion(self) -> float:
        return self.deviance / self.df_residual

    def log_likelihood(self) -> tuple[float, int, int]:
        n, roots = self.nobs, self.end.roots
        with quiet():
            spread = n * (np.log(2 * math.pi * self.deviance / n) + 1) / 2
        return float(np.log(roots[roots > 0]).sum() - spread), self.n_columns + 1, n

    def extract_aic(self, scale: float, k: float) -> NoReturn:
        raise RlikeError("'extractAIC' does not apply to an nls fit: use AIC")

    def convergence_lines(self, digits: int) -> list[str]:
        """How the iterations ended."""
        _, count, offset, failure = self.descent
        return [
            "",
            f"Number of iterations {'till stop' if failure else 'to convergence'}: {count} ",
            f"Achieved convergence tolerance: {format_number(offset, digits)}",
            *[f"Reason stopped: {failure}"] * bool(failure),
        ]

    def lines(self, digits: int | None = None, signif_stars: bool | None = None) -> list[str]:
        digits, data = summary_digits(digits), dict(self.call.node.arguments).get("data")
        kind = "weighted " * self.frame.has_unequal_weights
        return [
            "Nonlinear regression model",
            f"  model: {deparse(tree.Tilde(*self.call.formula))}",
            f"   data: {deparse(data) if data else 'parent.frame()'}",
            *value_lines(series(self.estimates, self.kept_names), digits),
            f" {kind}residual sum-of-squares: {format_number(self.deviance, digits)}",
            *self.convergence_lines(digits),
        ]


method("predict", NonlinearFit)(NonlinearFit.predicted)


@method("fitted", NonlinearFit)
def _fitted(fit: NonlinearFit) -> RArray:
    return _labelled(fit.predicted(), "Fitted values")


@method("residuals", NonlinearFit)
def _residuals(fit: NonlinearFit, type: str = "response") -> RArray:
    if match_arg(type, ("response", "pearson"), "type") == "pearson":
        # Unlike sigma, R's divisor counts the rows of zero weight.
        scaled = fit.end.residuals / np.sqrt(fit.deviance / (fit.frame.n_rows - fit.n_columns))
        return _labelled(padded_rows(fit.frame, scaled), "Standardized residuals")
    return _labelled(padded_rows(fit.frame, fit.end.y - fit.end.fitted), "Residuals")


def _labelled(values: Any, label: str) -> RArray:
    array = RArray(np.asarray(values))
    array.attributes = {"label": RArray([label])}
    return array


def _names_in(node: tree.Node) -> list[str]:
    return list(dict.fromkeys(x.name for x in tree.walk(node) if isinstance(x, tree.Name)))


def _ones(call: ModelCall, source: Variables) -> dict[str, float]:
    """R's start when there is none: 1 for each name that is no variable."""
    unknown = []
    for name in _names_in(call.formula[1]):
        try:
            evaluate(tree.Name(name), source)
        except ObjectNotFound:
            unknown.append(name)
    if unknown:
        warn(f"No starting values specified for some parameters: {listed(unknown)} start at 1")
    return dict.fromkeys(unknown, 1.0)


def _starts(start: object, formula: tree.Tilde) -> dict[str, Floats]:
    """The first value of each parameter, which may be a vector."""
    response, curve = formula
    items = as_list(to_value(start, "start"))
    if not items or not all(items.names):
        raise RlikeError("nls needs a 'start' that names each parameter, as in {'a': 1, 'b': 0.5}")
    if response is None or set(_names_in(response)) & set(items.names):
        raise RlikeError("the formula needs a response, with no parameter in it")
    if unused := [name for name in items.names if name not in _names_in(curve)]:
        raise RlikeError(f"'start' has {listed(unused)}, which the formula does not use")
    pairs = zip(items.names, items.items, strict=True)
    return {name: as_floats(x, "start").ravel() for name, x in pairs}


def _stopping_rule(control: Any) -> StoppingRule:
    given = {} if control is None else dict(control)
    if unknown := [name for name in given if name not in StoppingRule._fields]:
        raise RlikeError(f"'control' takes {listed(StoppingRule._fields)}, and not {unknown[0]}")
    rule = StoppingRule(**given)
    sizes = {k: as_size(getattr(rule, k), k) for k in ("tol", "minFactor", "scaleOffset")}
    if not sizes["minFactor"]:
        raise RlikeError("'minFactor' must be positive")
    return rule._replace(maxiter=as_count(rule.maxiter, "maxiter", 1), **sizes)  # type: ignore[arg-type]


def _trace(point: Linearised, offset: float) -> None:
    digits = current().digits
    parameters = " ".join(f"{x:.{digits}g}" for x in point.parameters)
    print(f"{point.deviance:<#{digits + 4}.{digits}g} ({offset:.2e}): par = ({parameters})")
