"""`friedman.test`: a rank test for a block design."""

import numpy as np

from rlike.arrays import Floats, quiet
from rlike.errors import RlikeError
from rlike.formulas.terms import parse_formula
from rlike.models.features import Features
from rlike.stats.htest import HTest, chi_squared_findings
from rlike.stats.samples import Env, RowChoice, as_sample, name_of, read_vector
from rlike.syntax import tree
from rlike.syntax.deparse import deparse
from rlike.values import coerce
from rlike.values.vectors import Vector


def friedman_test(
    y: object,
    groups: object = None,
    blocks: object = None,
    *,
    data: object = None,
    subset: object = None,
    na_action: object = None,
    env: Env = None,
) -> HTest:
    """R's `friedman.test`: whether treatments differ, by their ranks within blocks.

    Parameters
    ----------
    y : vector, matrix or str
        The values, a matrix with a row for each block, or a formula `"y ~ group | block"`.
    groups, blocks : vector
        For a vector `y`. Each group must occur once in each block.
    data, subset, na_action, env
        With a formula, as for `lm`.

    Returns
    -------
    HTest
        A block that has a missing value is left out.

    Examples
    --------
    >>> friedman_test("extra ~ group | ID", data=data("sleep"))
            Friedman rank sum test

    data:  extra and group and ID
    Friedman chi-squared = 9, df = 1, p-value = 0.0027
    """
    rows = RowChoice(data, subset, na_action, env)
    if isinstance(y, str):
        match parse_formula(y):
            case tree.Tilde(response, tree.Chain((group, block), ("|",))) if response:
                names = [deparse(node) for node in (response, group, block)]
            case _:
                raise RlikeError("incorrect specification for 'formula': write y ~ group | block")
        cells = _by_block(*rows.frame("{} ~ {} + {}".format(*names), groups).values)
        name = " and ".join(names)
    elif groups is None and blocks is None:
        rows.refuse()
        cells, name = Features.of_matrix(y, "y").x, name_of(y, "y")
    else:
        rows._replace(data=None).refuse()  # Scripts pass `data` here, and R ignores it.
        given = {"y": y, "groups": groups, "blocks": blocks}
        cells = _by_block(*(read_vector(x, argument) for argument, x in given.items()))
        name = "{}, {} and {}".format(*(name_of(x, argument) for argument, x in given.items()))
    cells = cells[~np.isnan(cells).any(axis=1)]
    if not len(cells) or (k := cells.shape[1]) < 2:
        raise RlikeError("the test needs two groups, and a block with no missing value")
    from scipy.stats import rankdata

    centred = rankdata(cells, axis=1) - (k + 1) / 2
    with quiet():
        statistic = (k - 1) * np.square(centred.sum(axis=0)).sum() / np.square(centred).sum()
    method, symbol = "Friedman rank sum test", "Friedman chi-squared"
    return HTest(chi_squared_findings(method, name, symbol, statistic, k - 1))


def _by_block(y: Vector, groups: Vector, blocks: Vector) -> Floats:
    if not len(y) == len(groups) == len(blocks):
        raise RlikeError("'y', 'groups' and 'blocks' must have the same length")
    down, across = (coerce.drop_unused_levels(coerce.as_factor(x)) for x in (blocks, groups))
    if min(down.codes.min(initial=0), across.codes.min(initial=0)) < 0:
        raise RlikeError("NA's are not allowed in 'groups' or 'blocks'")
    places = down.codes * len(across.levels) + across.codes
    if not len(np.unique(places)) == len(places) == len(down.levels) * len(across.levels):
        raise RlikeError("not an unreplicated complete block design")
    return as_sample(y, "y")[np.argsort(places)].reshape(len(down.levels), len(across.levels))
