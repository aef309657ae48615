"""`cv_glm`: the cross-validated prediction error of a glm."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from rlike.arrays import Floats
from rlike.bootstrap.leave_one_out import LeaveOneOut
from rlike.bootstrap.progress import progress_bar
from rlike.caller.scope import Scope
from rlike.errors import RlikeError, as_number, warn
from rlike.models.fit import Fit, needs
from rlike.models.generalised import GeneralisedFit
from rlike.models.predict import predict_glm
from rlike.models.shown_call import ShownCall, keeps_call
from rlike.numerics.random.integers import without_replacement
from rlike.numerics.random.stream import LOCK, current_stream
from rlike.printing.printable import Printable
from rlike.printing.python_values import list_lines
from rlike.sources.tables import data_table
from rlike.values.array import RArray


@dataclass(eq=False, repr=False)
class CrossValidation(Printable):
    """The result of `cv_glm`."""

    #: The number of folds that was used.
    K: int
    #: The estimate of prediction error, and the same adjusted for bias.
    delta: RArray
    call: ShownCall = field(init=False)

    def lines(self, digits: int | None = None, signif_stars: bool | None = None) -> list[str]:
        return list_lines({"call": self.call, "K": self.K, "delta": self.delta}, digits)


@keeps_call("cv.glm")
def cv_glm(
    data: object,
    glmfit: Fit,
    cost: Callable[[Any, Any], Any] | None = None,
    K: int | None = None,
) -> CrossValidation:
    """boot's `cv.glm`: K-fold cross-validation, with R's folds after `set_seed`.

    Parameters
    ----------
    data : frame
        The data that the model was fitted to.
    glmfit : model
        A fit by `glm`.
    cost : function, optional
        `cost(y, yhat)` gives one number for some responses and their predictions. The default is
        the mean squared error.
    K : int, optional
        The number of folds, which R moves to the nearest that gives folds of about one size. The
        default leaves out each row in turn.

    Returns
    -------
    CrossValidation
        `delta` holds the estimate of prediction error, and the same adjusted for the bias of
        fitting to fewer rows. `K` is the number of folds.

    Notes
    -----
    The adjustment is that of Davison and Hinkley (1997, algorithm 6.5). Leaving out each row of a
    gaussian fit takes one fit in all, unless the model learns from the rows, as `ns` does.

    Examples
    --------
    >>> mtcars = data("mtcars")
    >>> rprint(cv_glm(mtcars, glm("mpg ~ wt + hp", data=mtcars)).delta)
    [1] 7.703321 7.675719
    """
    fit, frame = needs(glmfit, GeneralisedFit, "cv_glm"), data_table(data).to_pandas()
    if not (cost is None or callable(cost)):
        raise RlikeError(f"'cost' must be a function of y and its predictions, not {cost!r:.40}")
    n_rows, y, scope = len(frame), fit.rows.y, Scope()
    count = _number_of_folds(K, n_rows)
    with LOCK:
        folds = without_replacement(current_stream(), count * -(-n_rows // count), n_rows) % count
    if len(y) < n_rows:
        warn(
            f"delta is NA, as in R: the model was fitted to {len(y)} of the {n_rows} rows of 'data'"
        )
        return CrossValidation(count, RArray([np.nan, np.nan]))

    def refit(rows: pd.DataFrame) -> GeneralisedFit:
        return type(fit)(fit.call, fit.frame.source.afresh(rows, scope, "caller"))

    whole = refit(frame)
    if not np.array_equal(whole.rows.y, y):
        raise RlikeError("'data' must hold the rows that the model was fitted to, in their order")
    # For each fold, the cost of its own rows and of all rows, when it is left out of the fit.
    costs, pending = np.zeros((count, 2)), np.unique(folds)
    with progress_bar("cv_glm") as progress:
        if count == n_rows and (shortcut := LeaveOneOut.of(whole)):
            rows = shortcut.safe_rows
            if cost is None:
                costs[folds[rows]] = shortcut.squared_errors(rows)
            else:
                for row in rows.tolist():
                    predictions = shortcut.predictions(row)
                    own = _cost(cost, y[[row]], predictions[[row]])
                    costs[folds[row]] = own, _cost(cost, y, predictions)
                    progress(1 / count)
            pending = np.setdiff1d(pending, folds[rows])
        for fold in pending:
            part = refit(frame[folds != fold])
            if part.frame.n_source_rows == n_rows:
                raise RlikeError("the formula must take its variables from 'data', as y ~ x does")
            for j, rows in enumerate((np.flatnonzero(folds == fold), np.arange(n_rows))):
                predictions = np.asarray(predict_glm(part, frame.iloc[rows], type="response"))
                costs[fold, j] = _cost(cost, y[rows], predictions)
            progress(1 / count)
    held_out, overall = np.bincount(folds, minlength=count) @ costs / n_rows
    apparent = _cost(cost, y, fit.rows.fitted)
    return CrossValidation(count, RArray([held_out, held_out + apparent - overall]))


def _number_of_folds(asked: int | None, n_rows: int) -> int:
    wanted = n_rows if asked is None else as_number(asked, "K")
    if not 1 < wanted <= n_rows:
        raise RlikeError(f"'K' outside allowable range: it must be from 2 to {n_rows}, the rows")
    possible = np.round(n_rows / np.arange(1, n_rows // 2 + 1))
    count = int(possible[np.abs(possible - round(wanted)).argmin()])
    if count != wanted:
        warn(f"'K' has been set to {count:f}")
    return count


def _cost(cost: Callable[[Any, Any], Any] | None, y: Floats, predictions: Floats) -> float:
    if cost is None:
        return float(np.square(y - predictions).mean())
    value = np.ravel(cost(RArray(y), RArray(predictions)))
    if len(value) != 1 or value.dtype.kind not in "fiub":
        raise RlikeError(f"'cost' must give one number, not {value!r:.40}")
    return float(value[0])
