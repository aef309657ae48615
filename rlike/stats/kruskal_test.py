"""Tests of whether several groups differ in their ranks: in level, or in spread."""

import numpy as np
from scipy import special

from rlike.arrays import Floats, quiet
from rlike.numerics.quantiles import median
from rlike.numerics.ranks import mid_ranks
from rlike.stats.htest import HTest, chi_squared_findings
from rlike.stats.samples import Env, Groups, RowChoice, read_groups


def kruskal_test(
    x: object,
    g: object = None,
    *,
    data: object = None,
    subset: object = None,
    na_action: object = None,
    env: Env = None,
) -> HTest:
    """R's `kruskal.test`: Kruskal and Wallis' (1952) rank test that groups have one location.

    Parameters
    ----------
    x, g
        The values and their groups. Or `x` is a list of samples, or the formula "y ~ group".
    data, subset, na_action, env
        For a formula, as in `lm`.

    Returns
    -------
    HTest
        With `statistic`, `parameter` and `p_value`.

    Examples
    --------
    >>> kruskal_test("weight ~ group", data=data("PlantGrowth"))
    Kruskal-Wallis rank sum test
    data:  weight by group
    Kruskal-Wallis chi-squared = 7.9882, df = 2, p-value = 0.01842
    """
    groups = read_groups(x, g, RowChoice(data, subset, na_action, env), by_rank=True)
    ranks = mid_ranks(groups.y)[0]
    return _score_test(groups, ranks, "Kruskal-Wallis rank sum test", "Kruskal-Wallis chi-squared")


def fligner_test(
    x: object,
    g: object = None,
    *,
    data: object = None,
    subset: object = None,
    na_action: object = None,
    env: Env = None,
) -> HTest:
    """R's `fligner.test`: a rank test that groups have one variance (Conover and others, 1981).

    Parameters
    ----------
    x, g
        The values and their groups. Or `x` is a list of samples, or the formula "y ~ group".
    data, subset, na_action, env
        For a formula, as in `lm`.

    Returns
    -------
    HTest
        With `statistic`, `parameter` and `p_value`.

    Examples
    --------
    >>> fligner_test("breaks ~ wool", data=data("warpbreaks"))
    Fligner-Killeen test of homogeneity of variances
    data:  breaks by wool
    Fligner-Killeen:med chi-squared = 1.3272, df = 1, p-value = 0.2493
    """
    groups = read_groups(x, g, RowChoice(data, subset, na_action, env))
    ranks = mid_ranks(groups.distances(median))[0]
    scores = special.ndtri((1 + ranks / (len(ranks) + 1)) / 2)
    method = "Fligner-Killeen test of homogeneity of variances"
    return _score_test(groups, scores, method, "Fligner-Killeen:med chi-squared")


def _score_test(groups: Groups, scores: Floats, method: str, symbol: str) -> HTest:
    """The sum of squares between the groups' scores, over the variance of all."""
    centred = scores - scores.sum() / len(scores)
    sums = np.bincount(groups.codes, centred)
    with quiet():
        statistic = sums.dot(sums / groups.sizes) / centred.dot(centred) * (len(scores) - 1)
    df = len(groups.levels) - 1
    return HTest(chi_squared_findings(method, groups.name, symbol, statistic, df))
