"""`regsubsets`: the best subsets of each size of a linear model's columns."""

from collections.abc import Callable, Mapping, Sequence
from string import ascii_lowercase
from typing import NamedTuple, TypeAlias

import numpy as np
import pandas as pd

from rlike.arrays import Floats, Ints, quiet
from rlike.caller.scope import Scope
from rlike.errors import RlikeError, as_count, match_arg, warn
from rlike.formulas.frame import RowArguments
from rlike.formulas.variables import Variables
from rlike.leaps import search
from rlike.leaps.exhaustive import exhaustive
from rlike.leaps.subsets import SearchedColumns, Subsets
from rlike.models.arguments import as_floats, positions_of
from rlike.models.formula_data import formula_frame, one_response_problem
from rlike.models.shown_call import keeps_call
from rlike.models.submodels import Reduced
from rlike.numerics.least_squares import solve
from rlike.numerics.model_matrix import ModelMatrix
from rlike.sources.tables import as_table
from rlike.stats.htest import warn_of_r

Forced: TypeAlias = Sequence[str | int] | str | int | None

_SEARCHES: dict[str, Callable[[search.FreeColumns, search.Leaders], list[Ints] | None]] = {
    "exhaustive": exhaustive,
    "backward": search.backward,
    "forward": search.forward,
}
#: R asks for `really.big` beyond this many columns, or this many subsets of each size.
_MANY_COLUMNS, _MANY_SUBSETS = 50, 40


class _Data(NamedTuple):
    names: Sequence[str]
    columns: Floats
    y: Floats
    weights: Floats | None


@keeps_call("regsubsets.formula", as_typed=True)
def regsubsets(
    x: object,
    data: object = None,
    weights: object = None,
    nbest: int = 1,
    nvmax: int | None = 8,
    force_in: Forced = None,
    force_out: Forced = None,
    intercept: bool = True,
    method: str = "exhaustive",
    really_big: bool = False,
    *,
    y: object = None,
    subset: object = None,
    na_action: object = None,
    env: Mapping[str, object] | None = None,
) -> Subsets:
    """leaps' `regsubsets`: the subsets of each size with the least residual sum of squares.

    Parameters
    ----------
    x : str, matrix or frame
        A formula, or the predictors. Each column of the model matrix is chosen by itself.
    data, y
        The data of a formula, or the response that goes with a matrix.
    weights, subset, na_action, env
        As for `lm`. With a matrix, only `weights` applies.
    nbest : int
        How many subsets of each size to keep.
    nvmax : int or None
        The largest size, or None for all.
    force_in, force_out : optional
        Columns, by name or by number from 1, that every subset has, or that none has.
    intercept : bool
        Whether every subset has an intercept.
    method : str
        "exhaustive", "backward" or "forward".
    really_big : bool
        Allow an exhaustive search of 50 columns or more, or for over 40 subsets of each size.

    Returns
    -------
    Subsets
        Its `summary` has `which`, `rsq`, `rss`, `adjr2`, `cp`, `bic` and `outmat`, with a row for
        each subset. `coef(x, id)` and `vcov(x, id)` give the fit in row `id`, counted from 1, and
        `plot(x, scale="bic")` ranks the subsets by "bic", "Cp", "adjr2" or "r2".

    Notes
    -----
    The exhaustive search is the branch and bound of Furnival and Wilson (1974).

    Examples
    --------
    >>> best = regsubsets("mpg ~ .", data("mtcars"), nvmax=4)
    >>> rprint(summary(best).bic)
    [1] -37.79462 -46.34824 -46.77320 -45.09947
    >>> rprint(coef(best, 3))
    (Intercept)          wt        qsec          am
       9.617781   -3.916504    1.225886    2.935837
    """
    method, count = _method(method), as_count(nbest, "nbest", 1)
    if isinstance(x, str) and y is None:
        rows = RowArguments(subset, weights)
        given = _of_formula(x, Variables(data, Scope(env)), rows, na_action)
    elif subset is None and na_action is None and (data is None) != (y is None):
        given = _of_matrix(x, data if y is None else y, weights)
    else:
        raise RlikeError("regsubsets takes a formula with its 'data', or else only 'x' and 'y'")
    names, first = given.names, int(bool(intercept))
    inside, outside = _forced(force_in, names), _forced(force_out, names)
    if np.intersect1d(inside, outside).size:
        raise RlikeError("Can't force the same variable in and out")
    free = np.setdiff1d(np.arange(len(names)), np.append(inside, outside))
    n_searched = first + len(inside) + len(free)
    is_slow = n_searched > _MANY_COLUMNS or count > _MANY_SUBSETS
    if method == "exhaustive" and is_slow and not really_big:
        raise RlikeError("Exhaustive search will be S L O W, must specify really_big=True")
    largest = len(names) if nvmax is None else min(as_count(nvmax, "nvmax", 1), len(names))
    with quiet():
        whole = _reduced(given, bool(intercept))
        fixed = np.append(np.arange(first), inside + first)
        order = np.concatenate([fixed, free + first, outside + first])
        problem, aliased = _problem(whole, fixed, free + first)
        largest, shown = _allowing_for(aliased, order, n_searched, largest, first)
        n_chosen = min(largest - len(inside), len(problem.kept))
        if n_chosen < 1:
            raise RlikeError(
                f"there is nothing to choose: 'nvmax' is {largest}, {len(inside)} columns are"
                f" forced in, and {len(problem.kept)} others are free and not aliased"
            )
        leaders = search.Leaders(problem, n_chosen, count)
        orders = _SEARCHES[method](problem, leaders)
        # Asked for several of each size, R's stepwise searches also report those that they pass.
        if orders and count > 1 and (sizes := search.leading(problem, leaders, orders)):
            better = ",".join(str(size + len(inside)) for size in sizes)
            warn(f"model with initial ({better}) variables was better, and is reported")
    return Subsets(
        SearchedColumns(("(Intercept)",) * first + tuple(names), whole, shown, n_searched),
        [np.append(fixed, free[list(chosen)] + first) for chosen in leaders.ranked()],
        np.isin(np.arange(first + len(names)), inside + first),
        np.isin(np.arange(first + len(names)), outside + first),
        bool(intercept),
        method,
        count,
        largest + first,
        len(given.y),
        is_reordered=not np.array_equal(shown, order),
        is_from_formula=isinstance(x, str),
    )


def _method(method: str) -> str:
    method = match_arg(method, (*_SEARCHES, "seqrep"), "method")
    if method == "seqrep":
        raise RlikeError('method="seqrep" is not available: "exhaustive" finds the best subsets')
    return method


def _of_formula(formula: str, source: Variables, rows: RowArguments, na_action: object) -> _Data:
    frame = formula_frame(formula, source, rows, na_action, drop_levels=False)
    design, matrix, y = one_response_problem(frame, "regsubsets")
    names, columns = design.column_names, matrix.block()
    if not matrix.intercept:
        raise RlikeError(
            "R's regsubsets drops the first predictor of a formula that has no intercept:"
            " leave the intercept in the formula, and pass intercept=False"
        )
    if frame.offset is not None:
        warn_of_r("other subsets", "ignores the offset")
        y = y - frame.offset
    return _Data(names[1:], columns[1:], y, frame.weights)


def _of_matrix(x: object, y: object, weights: object) -> _Data:
    if (table := as_table(x)) is not None:
        x = pd.DataFrame({name: np.asarray(table[name]) for name in table.names})
    columns, response = as_floats(x, "x", "a matrix of numbers").T, as_floats(y, "y").ravel()
    prior = None if weights is None else as_floats(weights, "weights").ravel()
    if columns.ndim != 2:
        raise RlikeError("'x' must be a formula, or a matrix with a column for each predictor")
    if len(response) != columns.shape[1] or (prior is not None and len(prior) != len(response)):
        raise RlikeError(
            f"y, x and any weights have different lengths: x has {len(columns.T)} rows"
        )
    if prior is not None and (prior < 0).any():
        raise RlikeError("negative weights not allowed")
    labels = getattr(x, "columns", None)
    if labels is None:  # R's names: a to z, and then a.1 and so on.
        rounds = (divmod(j, len(ascii_lowercase)) for j in range(len(columns)))
        labels = [ascii_lowercase[j] + f".{turn}" * (turn > 0) for turn, j in rounds]
    return _Data(list(map(str, labels)), columns, response, prior)


def _forced(wanted: Forced, names: Sequence[str]) -> Ints:
    if wanted is None:
        return np.arange(0)
    if np.asarray(wanted).dtype == bool and np.size(wanted) == len(names):
        return np.flatnonzero(wanted)
    return np.unique(positions_of(wanted, names, "column")).astype(int)


def _reduced(given: _Data, intercept: bool) -> Reduced:
    names, columns, y, weights = given
    for name, values in (*zip(names, columns, strict=True), ("y", y), ("weights", weights)):
        if values is not None and not np.isfinite(values).all():
            raise RlikeError(f"NA/NaN/Inf in '{name}'")
    if not (len(names) and len(y)):
        raise RlikeError(f"there is nothing to choose: {len(y)} rows and {len(names)} predictors")
    matrix = ModelMatrix.of(list(columns), len(y), intercept=intercept)
    solution = solve(matrix, y, weights)
    squares = np.square(solution.residuals(matrix, y)) * (1.0 if weights is None else weights)
    rss = float(squares.sum()) if len(y) > solution.rank else 0.0
    return Reduced.of(solution, rss, shifted=False)


def _problem(whole: Reduced, fixed: Ints, free: Ints) -> tuple[search.FreeColumns, Ints]:
    """The free columns with the fixed ones taken out, and which of them all are aliased."""
    columns = np.append(fixed, free)
    part, start = whole.select(columns), len(fixed)
    if not np.array_equal(part.kept[:start], np.arange(start)):
        raise RlikeError("Linear dependency in force_in variables")
    norms = part.norms[start:]
    x = part.triangle[start:, start:] / np.where(norms, norms, 1)
    problem = search.FreeColumns(x, part.effects[start:], part.kept[start:] - start)
    return problem, np.delete(columns, part.kept)


def _allowing_for(
    aliased: Ints, order: Ints, n_searched: int, largest: int, first: int
) -> tuple[int, Ints]:
    """R's largest size and order of the columns, and its remarks, when some are aliased."""
    if not len(aliased):
        return largest, order
    warn(f"{len(aliased)}  linear dependencies found")
    searched, most = order[:n_searched], n_searched - len(aliased) - first
    moved = np.concatenate([searched[~np.isin(searched, aliased)], aliased, order[n_searched:]])
    if not np.array_equal(moved, order):
        print("Reordering variables and trying again:")
        return min(largest + first, most), moved  # R's second try goes one size further.
    if largest > most:
        warn(f"nvmax reduced to  {most}")
    return min(largest, most), order
