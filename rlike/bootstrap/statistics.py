"""The numbers that a user's statistic gives, and R's table of their replicates."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from rlike.arrays import Floats, quiet
from rlike.errors import RlikeError
from rlike.models.printed_frame import with_blanks
from rlike.printing.layout import numeric_matrix
from rlike.values.array import RArray


def statistics_of(result: object, function: str) -> tuple[Floats, list[str] | None]:
    """The numbers that the argument called `function` gave, and their names if it gave any."""
    if isinstance(result, Mapping):
        result = pd.Series(result)
    values = _numbers(result, function)
    if isinstance(result, RArray) and result.ndim == 1 and result.names is not None:
        return values, list(map(str, result.names))
    return values, list(map(str, result.index)) if isinstance(result, pd.Series) else None


def replicate_of(result: object, function: str, length: int) -> Floats:
    """The numbers for a resample, which must be as many as for the data."""
    values = _numbers(list(result.values()) if isinstance(result, Mapping) else result, function)
    if len(values) != length:
        raise RlikeError(
            f"number of items to replace is not a multiple of replacement length: '{function}'"
            f" gave {length} values for the data, and {len(values)} for a resample"
        )
    return values


def _numbers(result: object, function: str) -> Floats:
    try:
        values = (
            result.to_numpy(float) if isinstance(result, pd.Series) else np.array(result, float)
        )
    except (TypeError, ValueError):
        values = np.empty(0)
    if result is None or not values.size:
        kind = type(result).__name__
        raise RlikeError(f"'{function}' must return numbers, and gave a {kind} of none")
    return values.ravel(order="F")


def boot_lines(
    title: str,
    call: list[str],
    originals: Floats,
    replicates: Floats,
    digits: int | None,
    importance: Floats | None = None,
) -> list[str]:
    """R's `print.boot`. `replicates` has a column for each statistic."""
    known, rows, notes = [], [], []
    columns = ["original", " bias  ", " std. error", *[" mean(t*)"] * (importance is not None)]
    for j, (original, column) in enumerate(zip(originals, replicates.T, strict=True), 1):
        if len(values := column[is_known := ~np.isnan(column)]):
            weights = None if importance is None or not np.ptp(importance) else importance[is_known]
            with quiet():
                mean = np.average(values, weights=weights)
                variance = np.average(np.square(values - mean), weights=weights)
                variance *= np.divide(len(values), len(values) - (weights is None))
            known.append(f"t{j}*")
            rows.append(
                [original, mean - original, np.sqrt(variance), values.mean()][: len(columns)]
            )
        else:
            notes.append(f"WARNING: All values of t{j}* are NA")
    body = numeric_matrix(known, columns, with_blanks(np.array(rows)), digits) if rows else []
    return ["", title, "", "", "Call:", *call, "", "", "Bootstrap Statistics :", *body, *notes]
