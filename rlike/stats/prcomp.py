"""`prcomp`: principal components, by the singular value decomposition."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any, ClassVar

import numpy as np
import pandas as pd

from rlike.arrays import Floats, quiet
from rlike.dispatch import method, no_method
from rlike.errors import RlikeError, as_count
from rlike.formulas.records import Fitted
from rlike.models.arguments import as_floats, as_size
from rlike.models.features import Features, formula_frame, refuse_without_formula
from rlike.models.fields import Abbreviable
from rlike.models.labelled import table
from rlike.numerics.singular import refined_means, right_singular
from rlike.printing.numbers import round_all
from rlike.printing.options import summary_digits
from rlike.printing.printable import Printable
from rlike.printing.python_values import value_lines
from rlike.values.array import RArray
from rlike.values.exchange import to_user, to_value
from rlike.values.vectors import Matrix, Numeric


class PrincipalComponents(Printable, Fitted, Abbreviable):
    """The result of `prcomp`. What R reads with `$` is an attribute of the same name."""

    _FIELDS: ClassVar[tuple[str, ...]] = ("sdev", "rotation", "center", "scale", "x")
    _IN_FORMULAS = ("x",)

    def __init__(
        self, features: Features, center: object, scale: object, tol: float | None, rank: int | None
    ) -> None:
        self._features, x = features, features.x
        self._center = _for_each_column(center, "center", refined_means(x))
        self._scale = None
        root_df = np.sqrt(max(len(x) - 1, 1))
        spread = np.linalg.norm(self._standardised(x), axis=0) / root_df
        self._scale = _for_each_column(scale, "scale_", spread)
        if self._scale is not None and not self._scale.all():
            raise RlikeError(
                "cannot rescale a constant/zero column to unit variance: see column"
                f" {features.columns_where(self._scale == 0)}"
            )
        #: What was subtracted from each column and what it was divided by, or else False.
        self.center = _shown(center, self._center, features)
        self.scale = _shown(scale, self._scale, features)
        sizes, axes = right_singular(self._standardised(x))
        kept = len(sizes) if tol is None else np.count_nonzero(sizes > sizes[0] * tol)
        self._rotation = axes[: min(kept, rank or kept)].T
        self._sdev: Floats = sizes / root_df
        self._axes = [f"PC{j + 1}" for j in range(self._rotation.shape[1])]

    def _by_accessor(self, accessor: str, **options: str) -> object:
        raise no_method(accessor, self)

    def _standardised(self, x: Floats) -> Floats:
        x = x if self._center is None else x - self._center
        return x if self._scale is None else x / self._scale

    @property
    def sdev(self) -> RArray:
        """The standard deviation of each component."""
        return RArray(self._sdev)

    @property
    def rotation(self) -> Any:
        """The loadings, with a column for each component."""
        return self._features.per_column(self._rotation, self._axes)

    @cached_property
    def x(self) -> Any:
        """The scores of the rows."""
        return self._scores(self._features)

    def predict(self, newdata: object = None) -> Any:
        """R's `predict.prcomp`: the scores of new rows."""
        return self._scores(self._features.like(newdata))

    def _scores(self, rows: Features) -> Any:
        with quiet():
            return rows.per_row(self._standardised(rows.x) @ self._rotation, self._axes)

    def lines(self, digits: int | None = None, signif_stars: bool | None = None) -> list[str]:
        return [
            f"Standard deviations (1, .., p={len(self._sdev)}):",
            *value_lines(self.sdev, digits),
            "",
            "Rotation (n x k) = ({} x {}):".format(*self._rotation.shape),
            *value_lines(self.rotation, digits),
        ]


@method("summary", PrincipalComponents)
class ComponentsSummary(PrincipalComponents):
    """R's `summary.prcomp`, which adds `importance` to the fields of the components."""

    _FIELDS = (*PrincipalComponents._FIELDS, "importance")

    def __init__(self, components: PrincipalComponents) -> None:
        vars(self).update(vars(components))

    @property
    def importance(self) -> pd.DataFrame:
        """Each component's standard deviation, and its share of the variance."""
        with quiet():
            shares = np.square(self._sdev) / np.square(self._sdev).sum()
        cells = np.array([self._sdev, round_all(shares, 5), round_all(shares.cumsum(), 5)])
        rows = ("Standard deviation", "Proportion of Variance", "Cumulative Proportion")
        return table(cells, rows, [*self._axes, *[""] * (len(shares) - len(self._axes))])

    def lines(self, digits: int | None = None, signif_stars: bool | None = None) -> list[str]:
        kept, count = len(self._axes), len(self._sdev)
        which = f"first k={kept} (out of {count}) " * (kept < count)
        shown = table(self.importance.to_numpy()[:, :kept], self.importance.index, self._axes)
        return [f"Importance of {which}components:", *value_lines(shown, summary_digits(digits))]


method("predict", PrincipalComponents)(PrincipalComponents.predict)


@method("class", PrincipalComponents)
def _class(x: PrincipalComponents) -> tuple[str]:
    return ("summary.prcomp" if isinstance(x, ComponentsSummary) else "prcomp",)


@method("names", PrincipalComponents)
def _names(x: PrincipalComponents) -> list[str]:
    if x._features.fields_of_formula():
        raise RlikeError("the fields of prcomp on a formula go by name only")
    return [name for name in x._FIELDS if name != "x" or x.x is not None]


def _for_each_column(given: object, argument: str, usual: Floats) -> Floats | None:
    if isinstance(given, bool | np.bool_):
        return usual if given else None
    numbers = np.array(as_floats(given, argument)).ravel()
    if numbers.shape != usual.shape or not np.isfinite(numbers).all():
        raise RlikeError(f"'{argument}' must be True, False, or a number for each column of 'x'")
    return numbers


def _shown(given: object, used: Floats | None, features: Features) -> Any:
    if isinstance(given, bool | np.bool_):
        return used is not None and features.per_column(used)
    return to_user(to_value(given))


def prcomp(
    x: object,
    data: object = None,
    *,
    center: object = True,
    scale_: object = False,
    tol: float | None = None,
    rank_: int | None = None,
    retx: bool = True,
    scale: object = None,
    subset: object = None,
    na_action: object = None,
    env: Mapping[str, object] | None = None,
) -> PrincipalComponents:
    """R's `prcomp` (stats): principal components analysis.

    Parameters
    ----------
    x : matrix, frame or str
        Numbers with no missing value, or a formula with no response, such as `"~ a + b"`.
    center, scale_ : bool or vector
        Whether to give each column mean 0 and variance 1, or what to subtract and divide by.
    tol, rank_ : optional
        Leave out components with at most `tol` times the first's standard deviation, and those
        after the first `rank_`.
    retx : bool
        Whether the result has the scores.
    scale
        Short for `scale_`, as it is in R.
    data, subset, na_action, env
        With a formula, as for `lm`.

    Returns
    -------
    PrincipalComponents
        Its fields are `sdev`, `rotation`, `center`, `scale` and the scores `x`. `summary`,
        `predict`, `plot`, `screeplot` and `biplot` take it.

    Notes
    -----
    The sign of a component is arbitrary, and is LAPACK's choice, as it is in R.

    Examples
    --------
    >>> summary(prcomp(data("trees"), scale_=True))
    Importance of components:
                              PC1    PC2     PC3
    Standard deviation     1.5525 0.7494 0.16758
    Proportion of Variance 0.8034 0.1872 0.00936
    Cumulative Proportion  0.8034 0.9906 1.00000
    """
    if isinstance(x, str):
        frame = formula_frame(x, data, subset, na_action, env)
        if frame.terms.has_response:
            raise RlikeError("response not allowed in formula")
        if not all(isinstance(value, Numeric | Matrix) for value in frame.values):
            raise RlikeError("PCA applies only to numerical variables")
        features = Features.of_frame(frame, pads=True)
    else:
        refuse_without_formula("prcomp", data=data, subset=subset, na_action=na_action)
        features = Features.of_matrix(x, "x")
    features.check_finite("x")
    components = PrincipalComponents(
        features,
        center,
        scale_ if scale is None else scale,
        None if tol is None else as_size(tol, "tol"),
        None if rank_ is None else as_count(rank_, "rank_", 1),
    )
    if not retx:
        components.x = None
    return components
