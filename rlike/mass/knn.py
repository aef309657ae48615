"""Classification by nearest neighbours, from MASS's companion package class."""

import numpy as np

from rlike.errors import RlikeError, as_count, warn
from rlike.mass.groups import as_groups
from rlike.models.features import Features
from rlike.numerics.nearest import neighbours_votes
from rlike.numerics.random.ties import winners
from rlike.values.array import RArray, RFactor
from rlike.values.exchange import to_user, to_value
from rlike.values.vectors import Factor


class Voted(RFactor):
    """Classes that keep the winner's share of each vote, until they are operated on."""

    attributes: dict[str, RArray] | None = None

    def lines(self, digits: int | None = None, signif_stars: bool | None = None) -> list[str]:
        *classes, levels = super().lines(digits)
        shares = (
            ['attr(,"prob")', *self.attributes["prob"].lines(digits)] if self.attributes else []
        )
        return [*classes, *shares, levels]


def knn(
    train: object,
    test: object,
    cl: object,
    k: int = 1,
    l: int = 0,  # noqa: E741
    prob: bool = False,
) -> RFactor:
    """class's `knn`: classify each row by a vote of its nearest neighbours.

    Parameters
    ----------
    train, test : matrix or frame
        Numbers, with the same columns in the same order. Distances are Euclidean.
    cl : vector
        The class of each row of `train`.
    k : int
        The number of neighbours. Any that are as near as the kth vote too.
    l : int
        The least number of votes for a decision. With fewer, the class is missing.
    prob : bool
        Keep the winner's share of each vote, which `attr(result, "prob")` reads.

    Returns
    -------
    RFactor
        A class for each row of `test`. A tied vote is settled at random, by R's own draws.

    Examples
    --------
    >>> from rlike.base import cbind
    >>> iris = data("iris")
    >>> knn(iris[["Petal.Length", "Petal.Width"]], cbind([1.5, 4, 6], [0.2, 1, 2]), iris.Species, 3)
    [1] setosa     versicolor virginica
    Levels: setosa versicolor virginica
    """
    known = Features.of_matrix(train, "train")
    n, width = known.x.shape
    new = Features.of_matrix(test, "test", width)
    groups = as_groups(to_value(cl, "cl"), "cl", n)
    if new.x.shape[1] != width:
        raise RlikeError(f"dims of 'test' and 'train' differ: {new.x.shape[1]} and {width} columns")
    known.check_finite("train")
    new.check_finite("test")
    k, least = as_count(k, "k", 1), as_count(l, "l")
    if k > n:
        warn(f"k = {k} exceeds number {n} of patterns")
        k = n
    votes = neighbours_votes(known.x, groups.codes, len(groups.levels), new.x, k)
    # A class must first beat doubt, which has one vote less than is needed. Ties at the kth
    # distance raise what is needed.
    voters = votes.sum(axis=1, keepdims=True)
    doubt = (least - 1 + voters - k) * (least > 0)
    codes = winners(np.hstack([doubt, votes]), 0, np.hstack([doubt, votes]) >= least) - 1
    result: RFactor = to_user(Factor(codes, groups.levels))
    if prob:
        shares = np.maximum(votes.max(axis=1), doubt[:, 0]) / voters[:, 0]
        result = Voted(result)
        result.attributes = {"prob": RArray(shares)}
    return result
