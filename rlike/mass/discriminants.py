"""Classifiers that take each group to be multivariate normal: the work of `lda` and `qda`."""

from abc import abstractmethod
from typing import Any, ClassVar

import numpy as np
import pandas as pd
from scipy.linalg import solve_triangular

from rlike.arrays import Floats, Ints, quiet
from rlike.dispatch import method
from rlike.errors import RlikeError, as_count, listed, warn
from rlike.models.arguments import as_floats
from rlike.models.features import Features
from rlike.models.fields import Abbreviable
from rlike.models.labelled import Series, labelled_array, series, table
from rlike.models.shown_call import ShownCall
from rlike.numerics.random.ties import winners
from rlike.numerics.singular import right_singular
from rlike.printing.numbers import round_all
from rlike.printing.printable import Printable
from rlike.printing.python_values import value_lines
from rlike.values.array import RArray, RFactor, RList
from rlike.values.exchange import to_user
from rlike.values.naming import name_array
from rlike.values.vectors import Factor

#: Probabilities this close, relative to the largest, are tied for R's `max.col`.
_TIED = 1e-5
_COLLINEAR = 1e-7


class Classification(RList):
    """R's list of each row's `class` and `posterior` probabilities, and for `lda` its scores."""

    @property
    def class_(self) -> RFactor:
        """The most probable group."""
        classes: RFactor = self["class"]
        return classes


class Discriminant(Printable, Abbreviable):
    """What the results of `lda` and `qda` share."""

    _FIELDS: ClassVar[tuple[str, ...]]
    call: ShownCall

    def __init__(self, features: Features, groups: Factor, prior: object) -> None:
        self._features = features
        self.lev, self.N = RArray(list(groups.levels)), len(groups)
        counts = np.bincount(groups.codes, minlength=len(groups.levels))
        self._levels, self._present = groups.levels, np.flatnonzero(counts)
        self._names = [groups.levels[j] for j in self._present.tolist()]
        if empty := [level for level in groups.levels if level not in self._names]:
            many = len(empty) > 1
            warn(f"group{'s' * many} {' '.join(empty)} {'are' if many else 'is'} empty")
        if len(self._names) < 2:
            raise RlikeError("there must be at least two groups to tell apart")
        shares = counts / self.N if prior is None else _as_prior(prior, len(counts))
        self._prior, self._counts = shares[self._present], counts[self._present]
        self._codes: Ints = np.cumsum(counts > 0)[groups.codes] - 1
        sums = [np.bincount(self._codes, column) for column in features.x.T]
        self._means: Floats = np.column_stack(sums) / self._counts[:, None]

    @property
    def prior(self) -> Series:
        """The prior probability of each group."""
        return series(self._prior, self._names)

    @property
    def counts(self) -> "pd.Series[int]":
        """The number of rows in each group."""
        return pd.Series(self._counts, self._names, copy=True)

    @property
    def means(self) -> pd.DataFrame:
        """The mean of each variable in each group."""
        numbers = [str(j + 1) for j in range(self._means.shape[1])]
        return table(self._means, self._names, self._features.names or numbers)

    @abstractmethod
    def _left_out(self) -> Floats:
        """Minus twice each row's log density in each group, by the fit to the other rows."""

    def cross_validated(self) -> Classification:
        """The class and the posterior probabilities of each row when it is left out."""
        with quiet():
            return self._classified(self._features, self._left_out(), self._prior)

    def _prior_or(self, prior: object) -> Floats:
        return self._prior if prior is None else _as_prior(prior, len(self._prior))

    def _classified(
        self, rows: Features, distances: Floats, prior: Floats, **more: Any
    ) -> Classification:
        scores = np.log(prior) - distances / 2
        posterior = np.exp(scores - scores.max(axis=1, keepdims=True))
        posterior /= posterior.sum(axis=1, keepdims=True)
        best = self._present[winners(posterior, _TIED * posterior.max(axis=1))]
        classes = Factor(np.where(np.isnan(posterior[:, 0]), -1, best), self._levels)
        fields = {"class": to_user(classes), "posterior": rows.per_row(posterior, self._names)}
        return Classification((fields | more).values(), name_array([*fields, *more]))

    def lines(self, digits: int | None = None, signif_stars: bool | None = None) -> list[str]:
        return [
            *("Call:", *self.call.lines(), ""),
            *("Prior probabilities of groups:", *value_lines(self.prior, digits), ""),
            *("Group means:", *value_lines(self.means, digits)),
        ]


class LinearDiscriminant(Discriminant):
    """A classifier as `lda` returns it. What R reads with `$` is an attribute of the same name."""

    _FIELDS = ("prior", "counts", "means", "scaling", "lev", "svd", "N", "call")

    def __init__(
        self, features: Features, groups: Factor, prior: object, is_mle: bool, tol: float
    ) -> None:
        super().__init__(features, groups, prior)
        n_groups, within = len(self._names), features.x - self._means[self._codes]
        spread = np.sqrt(np.einsum("ij,ij->j", within, within) / (self.N - 1))
        if (is_constant := spread < tol).any():
            raise RlikeError(
                f"variable {features.columns_where(is_constant)} appears to be constant within"
                " groups: leave it out, or if its units are large, rescale it"
            )
        self._df = self.N if is_mle else self.N - n_groups
        sizes, axes = right_singular(within / (spread * np.sqrt(self._df)))
        if (rank := np.count_nonzero(sizes > tol)) < len(spread):
            warn("variables are collinear")
        self._sphering = axes[:rank].T / sizes[:rank] / spread[:, None]
        weights = np.sqrt(self.N * self._prior / (n_groups - (not is_mle)))
        between = weights[:, None] * (self._means - self._prior @ self._means) @ self._sphering
        ratios, axes = right_singular(between)
        if not (rank := np.count_nonzero(ratios > tol * ratios[0])):
            raise RlikeError("group means are numerically identical")
        self._scaling, self.svd = self._sphering @ axes[:rank].T, RArray(ratios[:rank])
        self._axes = [f"LD{j + 1}" for j in range(rank)]

    @property
    def scaling(self) -> Any:
        """The coefficients of the discriminants, which have variance 1 within groups."""
        return self._features.per_column(self._scaling, self._axes)

    def predict(
        self, newdata: object = None, prior: object = None, dimen: int | None = None
    ) -> Classification:
        """MASS's `predict.lda`: each row's `class`, `posterior` probabilities and scores `x`."""
        rows, shares = self._features.like(newdata), self._prior_or(prior)
        used = slice(None if dimen is None else as_count(dimen, "dimen", 1))
        centre, scaling = shares @ self._means, self._scaling[:, used]
        with quiet():
            scores, means = (rows.x - centre) @ scaling, (self._means - centre) @ scaling
            distances = np.square(means).sum(axis=1) - 2 * scores @ means.T
            x = rows.per_row(scores, self._axes[used])
            return self._classified(rows, distances, shares, x=x)

    def scores_by_group(self) -> tuple[Floats, Ints, list[str]]:
        """What is plotted: the scores about the plain mean of the groups, and each row's group."""
        scores = (self._features.x - self._means.mean(axis=0)) @ self._scaling
        return scores, self._codes, self._names

    def _left_out(self) -> Floats:
        x, means = self._features.x @ self._sphering, self._means @ self._sphering
        own, gain = x - means[self._codes], (self._counts / (self._counts - 1))[self._codes]
        offsets = (
            np.where((self._codes == j)[:, None], gain[:, None] * own, x - mean)
            for j, mean in enumerate(means)
        )
        return np.column_stack([_without_row(offset, own, gain, self._df) for offset in offsets])

    def lines(self, digits: int | None = None, signif_stars: bool | None = None) -> list[str]:
        lines = [*super().lines(digits), "", "Coefficients of linear discriminants:"]
        lines += value_lines(self.scaling, digits)
        if len(squares := np.square(np.asarray(self.svd))) > 1:
            shares = np.array(round_all(squares / squares.sum(), 4))
            lines += ["", "Proportion of trace:", *value_lines(series(shares, self._axes), digits)]
        return lines


class QuadraticDiscriminant(Discriminant):
    """A classifier as `qda` returns it. What R reads with `$` is an attribute of the same name."""

    _FIELDS = ("prior", "counts", "means", "scaling", "ldet", "lev", "N", "call")

    def __init__(self, features: Features, groups: Factor, prior: object, is_mle: bool) -> None:
        super().__init__(features, groups, prior)
        width, self._df = features.x.shape[1], self._counts - (not is_mle)
        if len(self._names) < len(groups.levels) or self._counts.min() <= width:
            raise RlikeError(f"some group is too small for 'qda': each needs {width + 1} rows")
        roots = []
        for j, mean in enumerate(self._means):
            root = np.linalg.qr((features.x[self._codes == j] - mean) / np.sqrt(self._df[j]), "r")
            if (is_flat := np.abs(np.diag(root)) <= _COLLINEAR * np.hypot.reduce(root)).any():
                raise RlikeError(
                    f"rank deficiency in group {self._names[j]}, where"
                    f" {features.columns_where(is_flat)} is constant or follows from the rest"
                )
            roots.append(root)
        self._scalings = [solve_triangular(root, np.eye(width)) for root in roots]
        self._ldet: Floats = np.array([2 * np.log(np.abs(np.diag(root))).sum() for root in roots])

    @property
    def scaling(self) -> RArray:
        """For each group, along the last axis, a matrix that makes its covariance the identity."""
        cells = np.stack(self._scalings, axis=2)
        labels = self._features.names, [str(j + 1) for j in range(len(cells))], self._names
        return labelled_array(cells, labels)

    @property
    def ldet(self) -> RArray:
        """The logarithm of the determinant of each group's covariance."""
        return RArray(self._ldet.copy())

    def predict(self, newdata: object = None, prior: object = None) -> Classification:
        """MASS's `predict.qda`: each row's `class` and `posterior` probabilities."""
        rows = self._features.like(newdata)
        with quiet():
            return self._classified(rows, self._distances(rows.x), self._prior_or(prior))

    def _distances(self, x: Floats) -> Floats:
        sphered = ((x - mean) @ s for mean, s in zip(self._means, self._scalings, strict=True))
        lengths: Floats = np.column_stack([np.einsum("ij,ij->i", z, z) for z in sphered])
        return lengths + self._ldet

    def _left_out(self) -> Floats:
        x = self._features.x
        distances = self._distances(x)
        for j, (count, df) in enumerate(zip(self._counts, self._df, strict=True)):
            inside, gain = self._codes == j, count / (count - 1)
            own = (x[inside] - self._means[j]) @ self._scalings[j]
            shrinkage = (df / (df - 1)) ** x.shape[1] * (1 - gain * np.square(own).sum(axis=1) / df)
            ldet = self._ldet[j] + np.log(shrinkage)
            distances[inside, j] = ldet + _without_row(gain * own, own, gain, df)
        return distances


def _without_row(offset: Floats, own: Floats, gain: Floats, df: int) -> Floats:
    """Mahalanobis' squared length of each offset, once its row has left a covariance that was I.

    `own` is the row less its group's mean, and `gain` is n / (n - 1) for that group.
    """
    change = gain * (offset * own).sum(axis=1) ** 2 / (df - gain * np.square(own).sum(axis=1))
    lengths: Floats = (df - 1) / df * (np.square(offset).sum(axis=1) + change)
    return lengths


def _as_prior(prior: object, n_groups: int) -> Floats:
    shares = np.array(as_floats(prior, "prior")).ravel()
    if not (shares >= 0).all() or round(shares.sum(), 5) != 1:
        raise RlikeError(f"invalid 'prior': {listed(shares)} are not shares that add up to 1")
    if len(shares) != n_groups:
        raise RlikeError(f"'prior' is of incorrect length: there are {n_groups} groups")
    return shares


method("predict", LinearDiscriminant)(LinearDiscriminant.predict)
method("predict", QuadraticDiscriminant)(QuadraticDiscriminant.predict)


@method("coef", LinearDiscriminant)
def _coef(fit: LinearDiscriminant) -> Any:
    return fit.scaling


@method("class", Discriminant)
def _class(fit: Discriminant) -> tuple[str]:
    return ("lda" if isinstance(fit, LinearDiscriminant) else "qda",)


@method("names", Discriminant)
def _names(fit: Discriminant) -> list[str]:
    return [*fit._FIELDS, *fit._features.fields_of_formula()]
