"""Generalised least squares, for a weight matrix that is known."""

import math
from collections.abc import Mapping
from typing import NoReturn

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.linalg import blas, lapack

from rlike.arrays import Floats, quiet
from rlike.caller.scope import Scope
from rlike.dispatch import method, no_method
from rlike.errors import RlikeError, listed, warn
from rlike.formulas.frame import ModelFrame
from rlike.formulas.variables import Variables
from rlike.models.arguments import as_floats
from rlike.models.call import ModelCall
from rlike.models.fit import Model
from rlike.models.fit_text import call_lines, coefficient_lines
from rlike.models.formula_data import one_response
from rlike.models.protocols import Rows
from rlike.models.refusals import naming_bad_values
from rlike.models.row_values import RowValues
from rlike.models.side_variables import in_order_of
from rlike.numerics.least_squares import solve
from rlike.numerics.model_matrix import ModelMatrix
from rlike.printing.numbers import format_number
from rlike.stats.htest import warn_of_r


class GlsFit(Rows, offers=[Rows]):
    """Least squares on the whitened rows. Its residuals are on the scale of the response."""

    def __init__(self, call: ModelCall, source: Variables) -> None:
        with quiet():
            super().__init__(call, source)
            frame, inverse = self.frame, bool(call["inverse"])
            y = one_response(frame, "lm_gls")
            x, whiten = self.matrix.block(), blas.dtrsm if inverse else blas.dtrmm
            root = _upper_root(call["W"], frame)
            responses = [y] if frame.offset is None else [y - frame.offset, y]
            whitened = whiten(1.0, root, np.vstack([x, *responses]).T, trans_a=inverse).T
            matrix = ModelMatrix.of(list(whitened[: len(x)]), len(y), intercept=False)
            with naming_bad_values(frame):
                self.solution = solve(matrix, target := whitened[len(x)])
            self._squares = np.square(self.solution.residuals(matrix, target)).sum()
            self.rows = RowValues(y, None, None, responses[0] - self.solution.coefficients @ x)
            if frame.offset is not None:
                in_r = solve(matrix, whitened[-1]).coefficients[self.solution.kept].tolist()
                warn_of_r(f"the estimates {listed(map(format_number, in_r))}", "ignores the offset")

    @property
    def dispersion(self) -> float:
        return float(self._squares) / self.df_residual if self.df_residual else math.nan

    def lines(self, digits: int | None = None, signif_stars: bool | None = None) -> list[str]:
        return [*call_lines(self.call), *coefficient_lines(self, digits), ""]


class GlsModel(Model, of=GlsFit):
    """A model as `lm_gls` returns it."""


@method("summary", GlsFit)
def _no_summary(fit: GlsFit) -> NoReturn:
    raise no_method("summary", GlsModel(fit), ": coeftest(fit) gives the coefficient table")


def lm_gls(
    formula: str,
    data: object = None,
    W: ArrayLike | None = None,
    subset: object = None,
    na_action: object = None,
    inverse: bool = False,
    *,
    contrasts: Mapping[str, object] | None = None,
    env: Mapping[str, object] | None = None,
) -> GlsModel:
    """MASS's `lm.gls`: generalised least squares, for a known weight matrix.

    Parameters
    ----------
    formula, data, subset, na_action, contrasts, env
        As for `lm`.
    W : matrix
        Positive definite, with a row and a column for each row that is fitted, after `subset` and
        missing values.
    inverse : bool
        If True, `W` is the covariance of the errors, up to a factor, and not its inverse.

    Returns
    -------
    GlsModel
        Its `residuals` and `fitted_values` are on the scale of the response. `coef`, `vcov`,
        `confint`, `coeftest`, `linearHypothesis`, `tidy` and `update` take it.

    Notes
    -----
    The coefficients minimise e'We, and their covariance is (X'WX)^-1 e'We / (n - p).

    Examples
    --------
    >>> import numpy as np
    >>> covariance = 0.5 ** abs(np.subtract.outer(range(32), range(32)))
    >>> rprint(coef(lm_gls("mpg ~ wt", data("mtcars"), W=covariance, inverse=True)))
    (Intercept)          wt
      37.769272   -5.526942
    """
    scope = Scope(env)
    return GlsModel(GlsFit(ModelCall.matched(lm_gls, scope, locals()), Variables(data, scope)))


def _upper_root(given: ArrayLike | None, frame: ModelFrame) -> Floats:
    """U with U'U = W."""
    if given is None:
        raise RlikeError('argument "W" is missing, with no default')
    matrix, n_rows = as_floats(given, "W", "a matrix"), frame.n_rows
    if matrix.shape != (n_rows, n_rows):
        raise RlikeError(
            f"dim(W) is not correct: its shape is {matrix.shape}, and {n_rows} rows are fitted"
        )
    if isinstance(given, pd.DataFrame) and not isinstance(given.index, pd.RangeIndex):
        places = pd.Series(range(n_rows), given.index)
        order = in_order_of(frame.labels, places, frame, "W").to_numpy()
        matrix = matrix[np.ix_(order, order)]
    if not np.isfinite(matrix).all():
        raise RlikeError("infinite or missing values in 'W'")
    if (matrix - matrix.T).max() > 1e-8 * matrix.diagonal().max():
        warn("'W' is not symmetric: rlike uses (W + W') / 2, where R reads only its lower triangle")
        matrix = (matrix + matrix.T) / 2
    upper, failed = lapack.dpotrf(matrix.T)
    if failed:
        raise RlikeError(f"'W' is not positive definite: see its first {failed} rows and columns")
    return np.asarray(upper)
