"""The known classes of the rows that a classifier learns from."""

from rlike.errors import RlikeError
from rlike.values import coerce
from rlike.values.vectors import Factor, Value


def as_groups(value: Value, argument: str, n_rows: int) -> Factor:
    """A factor with a level for each row."""
    groups = coerce.as_factor(coerce.flatten(value))
    if len(groups) != n_rows:
        raise RlikeError(f"'{argument}' has {len(groups)} values, and the data have {n_rows} rows")
    if (groups.codes < 0).any():
        raise RlikeError(f"no missing values are allowed in '{argument}'")
    return groups
