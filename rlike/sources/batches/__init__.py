"""Data that is read a batch of rows at a time: from polars, Dask or Arrow."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rlike.sources.tables import lazy_engine

if TYPE_CHECKING:
    from rlike.sources.batches.reader import Batches


def as_batches(data: object) -> Batches | None:
    """The batches of a polars LazyFrame, a Dask frame or an Arrow dataset, or else None."""
    if (engine := lazy_engine(data)) is None:
        return None
    from rlike.sources.batches.reader import Batches

    if engine == "polars":
        from rlike.sources.batches.polars_engine import PolarsEngine

        return Batches(PolarsEngine(data))  # type: ignore[arg-type]
    if engine == "arrow":
        from rlike.sources.batches.arrow_engine import ArrowEngine

        return Batches(ArrowEngine(data))
    from rlike.sources.batches.dask_engine import DaskEngine

    return Batches(DaskEngine(data))
