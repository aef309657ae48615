"""`train`: a regression, with its errors of prediction estimated by resampling."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from rlike.api import fitted, glm, lm, residuals, summary
from rlike.arrays import Floats, Ints, quiet
from rlike.base.draws import sample_int, set_seed
from rlike.base.making import as_data_frame
from rlike.caret.confusion import agreement
from rlike.caret.resampling import Resampling, trainControl
from rlike.dispatch import method
from rlike.errors import RlikeError, match_arg, warn
from rlike.formulas.frame import ModelFrame
from rlike.graphics.arguments import label_texts
from rlike.models.features import Features, formula_frame
from rlike.models.fields import Abbreviable
from rlike.models.formula_data import one_response
from rlike.models.refusals import check_rows
from rlike.numerics.random.stream import seeded
from rlike.printing.layout import matrix
from rlike.printing.numbers import format_numbers
from rlike.printing.printable import Printable
from rlike.syntax.rewrite import names_in
from rlike.values.column_names import make_names
from rlike.values.exchange import to_user
from rlike.values.marks import mark_invented
from rlike.values.vectors import Coded, Factor, Vector

#: R's draws show that `train` takes the seeds of its fits from the numbers up to this.
_SEEDS = 1_000_000
_MOST_SIZES = 6


class Trained(Printable, Abbreviable):
    """The result of `train`. What R reads with `$` is an attribute of the same name."""

    _FIELDS = ("method", "results", "bestTune", "finalModel", "resample")
    _ONLY_IN_R = ("pred", "control", "modelInfo", "trainingData", "coefnames", "call", "times")

    def __init__(self, frame: ModelFrame, method: str, plan: Resampling, family: object) -> None:
        check_rows(frame)
        self.method, self._plan, self._features = method, plan, Features.of_frame(frame)
        self._features.check_finite("x")
        terms, response = frame.terms, frame.values[0]
        used = {v for term in terms.terms for v in term}
        self._n_predictors = len({name for v in used for name in names_in(terms.variables[v])})
        self._levels = list(response.levels) if isinstance(response, Coded) else None
        if isinstance(response, Coded) and (method == "lm" or len(response.levels) != 2):
            raise RlikeError("wrong model type for classification: 'glm' takes two classes")
        y = response.codes if isinstance(response, Coded) else one_response(frame, "train")
        self._y: Floats = y.astype(float)
        self._family = family or ("binomial" if self._levels else "gaussian")
        self._resample(response)
        columns = self._columns(slice(None)) | {".outcome": to_user(response.named(None))}
        self.finalModel = self._fitted(
            pd.DataFrame(columns).set_axis(make_names(label_texts(frame.labels)))
        )

    def _resample(self, response: Vector) -> None:
        """R's stream shows a seed for the folds, one for each fit, and a restart from the last."""
        with seeded(int(sample_int(2**31 - 1, 1)[0])):
            samples = self._plan.samples(response)
        last_seed = int(sample_int(_SEEDS, len(samples) + 1)[-1])
        self._sizes = [len(rows) for rows in samples.values()]
        outcomes = [self._held_out(rows) for rows in samples.values()]
        set_seed(last_seed)
        setting = {"intercept": [True]} if self.method == "lm" else {"parameter": ["none"]}
        self.bestTune = _numbered(pd.DataFrame(setting))
        self.resample: pd.DataFrame | None = None
        if self._plan.method == "LOOCV":
            self._means = self._measures(*np.hstack(outcomes))
            self.results = _numbered(pd.DataFrame(setting | self._means))
            return
        each = pd.DataFrame([self._measures(*outcome) for outcome in outcomes])
        if each.isna().to_numpy().any():
            warn("There were missing values in resampled performance measures.")
        self._means = each.mean().to_dict()  # type: ignore[assignment]
        spreads = each.std().add_suffix("SD").to_dict()
        self.results = _numbered(pd.DataFrame(setting | self._means | spreads))
        self.resample = _numbered(each.assign(Resample=list(samples)))

    def _columns(self, rows: Ints | slice) -> dict[str, Any]:
        return dict(zip(self._features.names or (), self._features.x[rows].T, strict=True))

    def _fitted(self, dat: object) -> Any:
        if self.method == "lm":
            return lm(".outcome ~ .", dat)
        return glm(".outcome ~ .", dat, family=self._family)

    def _expected(self, fit: Any, x: Floats) -> Floats:
        coefficients = np.nan_to_num(np.asarray(fit.coefficients))
        linear: Floats = coefficients[0] + x @ coefficients[1:]
        return linear if self.method == "lm" else np.asarray(fit.family.linkinv(linear))

    def _held_out(self, rows: Ints) -> Floats:
        """The other rows' responses, above their predictions by a fit to these rows."""
        fit = self._fitted(self._columns(rows) | {".outcome": self._y[rows]})
        others = np.flatnonzero(np.bincount(rows, minlength=len(self._y)) == 0)
        return np.array([self._y[others], self._expected(fit, self._features.x[others])])

    def _measures(self, y: Floats, predicted: Floats) -> dict[str, float]:
        with quiet():
            if self._levels:
                counts = np.bincount((2 * y + (predicted >= 0.5)).astype(int), minlength=4)
                return dict(
                    zip(("Accuracy", "Kappa"), agreement(counts.reshape(2, 2)), strict=True)
                )
            errors, n = y - predicted, np.float64(len(y))
            varies = len(y) and np.ptp(y) and np.ptp(predicted)
            return {
                "RMSE": np.sqrt(errors @ errors / n),
                "Rsquared": np.corrcoef(y, predicted)[0, 1] ** 2 if varies else np.nan,
                "MAE": np.abs(errors).sum() / n,
            }

    def predict(self, newdata: object = None, type: str = "raw") -> Any:
        """caret's `predict`: the final model's values or classes, or with "prob" their shares."""
        rows = self._features.like(newdata)
        if np.isnan(rows.x).any():
            raise RlikeError("'newdata' has missing values, whose rows R would drop: use na_omit")
        values = self._expected(self.finalModel, rows.x)
        if match_arg(type, ("raw", "prob"), "type") == "raw":
            if self._levels:
                return to_user(Factor((values >= 0.5).astype(np.intp), self._levels))
            return rows.per_row(values, ())
        if not self._levels:
            raise RlikeError("only classification models that produce probabilities are allowed")
        return as_data_frame(rows.per_row(np.column_stack([1 - values, values]), self._levels))

    def lines(self, digits: int | None = None, signif_stars: bool | None = None) -> list[str]:
        is_lm, n, count = self.method == "lm", len(self._y), self._n_predictors
        width = len(str(max(n, count)))
        classes = ", ".join(f"'{level}'" for level in self._levels or ())
        sizes = [*map(str, self._sizes[:_MOST_SIZES]), *["..."] * (len(self._sizes) >= _MOST_SIZES)]
        cells = [format_numbers([x], digits) for x in self._means.values()]
        return [
            *("Linear Regression " if is_lm else "Generalized Linear Model ", ""),
            *(f"{n:{width}} samples", f"{count:{width}} predictor"),
            *[f"{2:{width}} classes: {classes} "] * bool(classes),
            *("", "No pre-processing", f"Resampling: {self._plan.title} "),
            *(f"Summary of sample sizes: {', '.join(sizes)} ", "Resampling results:", ""),
            *matrix([""], list(self._means), cells, right=False, gap=2),
            "",
            *["Tuning parameter 'intercept' was held constant at a value of TRUE"] * is_lm,
        ]


def _numbered(frame: pd.DataFrame) -> pd.DataFrame:
    return mark_invented(frame.set_axis(frame.index + 1))


method("predict", Trained)(Trained.predict)


@method("summary", Trained)
def _summary(x: Trained) -> Any:
    return summary(x.finalModel)


@method("fitted", Trained)
def _fitted(x: Trained) -> Any:
    return x.predict() if x._levels else fitted(x.finalModel)


@method("residuals", Trained)
def _residuals(x: Trained) -> Any:
    if x._levels:
        raise RlikeError("residuals() of train is only for a numeric response")
    return residuals(x.finalModel, "response")


def train(
    form: str,
    data: object = None,
    *,
    method: str,
    trControl: Resampling | None = None,
    family: object = None,
    subset: object = None,
    na_action: object = "na.fail",
    env: Mapping[str, object] | None = None,
) -> Trained:
    """caret's `train`: fit an lm or a glm, and estimate by resampling how well it predicts.

    Parameters
    ----------
    form : str
        The formula. Its response is numbers, or for "glm" may be a factor of two levels.
    method : {"lm", "glm"}
    trControl : optional
        From `trainControl`. The default is 25 bootstrap samples.
    family : optional
        For "glm". The default is binomial for a factor, and otherwise gaussian.
    data, subset, na_action, env
        As for `lm`, but by default a missing value is an error.

    Returns
    -------
    Trained
        `results` holds the mean of each measure and `resample` its values. `finalModel` is the
        fit to all the rows, which `summary` and `predict` use. The resamples are R's own.

    Examples
    --------
    >>> fit = train("mpg ~ wt", data("mtcars"), method="lm", trControl=trainControl("LOOCV"))
    >>> rprint(fit.results)
      intercept     RMSE  Rsquared      MAE
    1      TRUE 3.201673 0.7104641 2.517436
    """
    if method not in ("lm", "glm"):
        raise RlikeError(
            f"rlike's train has only the methods lm and glm: for {method!r} use sklearn"
        )
    if method == "lm" and family is not None:
        raise RlikeError("'family' applies only to method='glm'")
    if not isinstance(plan := trControl or trainControl(), Resampling):
        raise RlikeError("'trControl' must be the result of trainControl")
    frame = formula_frame(form, data, subset, na_action, env, drop_levels=False)
    return Trained(frame, method, plan, family)
