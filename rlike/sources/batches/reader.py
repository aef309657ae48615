"""Passes over a lazy frame, each of which must find the same data."""

from __future__ import annotations

import operator
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, NamedTuple

import numpy as np
import pandas as pd

from rlike.arrays import quiet
from rlike.errors import RlikeError, held_warnings, listed, warn
from rlike.sources.batches.engine import Chunk, Engine, LazyEngine, Result
from rlike.sources.batches.fingerprints import Fingerprint, added, fingerprint
from rlike.sources.batches.kinds import as_kind, common_kind, kind_of
from rlike.values.coerce import missing
from rlike.values.from_python import to_vector
from rlike.values.vectors import Factor, Matrix, Time, Vector

Kinds = Mapping[str, Vector | None]


class Batch(NamedTuple):
    """Some consecutive rows, as R's vectors."""

    number: int
    labels: pd.Index[Any]
    columns: Mapping[str, Vector]


class DataChanged(RlikeError):
    """A pass did not find the rows that an earlier one did."""

    @classmethod
    def of(cls, what: str) -> DataChanged:
        """The error, with a clause on what differs."""
        return cls(
            f"the data changed between two passes over it: {what}. Fit the model again. If the"
            " query gives other rows or other rounding each time, write it to Parquet first"
        )


class Batches:
    """One fit's view of a lazy frame. It remembers what was read, and never holds the rows."""

    def __init__(self, engine: Engine) -> None:
        self.engine, self.names = engine, engine.names
        #: What formulas have learnt from all the rows, by the text of the expression.
        self.learnt: dict[str, Any] = {}
        self._kinds: dict[str, Vector | None] = {}
        self._seen: Fingerprint = {}
        self._seen_by_batch: dict[int, Fingerprint] = {}
        self._warned: set[str] = set()

    @property
    def time_units(self) -> dict[str, str]:
        """The unit of each column of times that has been read. Set it to those of a fit."""
        return {name: kind.unit for name, kind in self._kinds.items() if isinstance(kind, Time)}

    @time_units.setter
    def time_units(self, units: Mapping[str, str]) -> None:
        self._kinds |= {name: Time(np.empty(0), unit) for name, unit in units.items()}

    def blank(self, names: Collection[str]) -> Batch:
        """These columns with no rows."""
        return _batch(self.engine.blank(self._settled(names)), self._kinds)

    def reduce(
        self,
        names: Collection[str],
        work: Callable[[Batch], Result],
        merge: Callable[[Result, Result], Result],
        title: str,
    ) -> Result:
        """One pass over these columns: `work` on each batch, merged in the order of the rows.

        Both functions may run in another process, and more than once.
        """
        names = self._settled(names)
        on_chunk = partial(_worked, work, dict(self._kinds))
        done: _Done[Result] = self.engine.reduce(names, on_chunk, partial(_merged, merge), title)
        _compare(self._seen, done.whole)
        self._seen |= done.whole
        if isinstance(self.engine, LazyEngine):
            for number, own in enumerate(done.by_batch):
                self._seen_by_batch.setdefault(number, {}).update(own)
        self._warn(done.warnings)
        return done.result

    def map(self, names: Collection[str], work: Callable[[Batch], Any], title: str) -> Any:
        """The pandas results of the batches end to end: lazy on Dask, and otherwise at once."""
        blank = _worked(work, self._kinds, self.engine.blank(names := self._settled(names)))
        self._warn(blank.warnings)
        if isinstance(self.engine, LazyEngine):
            seen = {number: dict(own) for number, own in self._seen_by_batch.items()}
            later = partial(_checked, work, dict(self._kinds), seen, set(self._warned))
            return self.engine.map(names, later, blank.result)
        return pd.concat(self.reduce(names, lambda batch: [work(batch)], operator.iadd, title))

    def _settled(self, names: Collection[str]) -> list[str]:
        """The names in order, after a pass for the types of any that need it."""
        names = [name for name in self.names if name in names]
        if unknown := [x for x in names if x in self.engine.unsettled and x not in self._kinds]:
            self._kinds |= self.engine.reduce(unknown, _kinds_in, _common_kinds, "Types")
        return names

    def _warn(self, warnings: Mapping[str, str]) -> None:
        for gist in [gist for gist in warnings if gist not in self._warned]:
            self._warned.add(gist)
            warn(warnings[gist])


@dataclass
class _Done(Generic[Result]):
    result: Result
    whole: Fingerprint
    by_batch: list[Fingerprint]
    #: By their words up to any colon, after which they name rows or values of one batch.
    warnings: dict[str, str]


def _vector(column: object, name: str, kind: Vector | None = None) -> Vector:
    if not isinstance(column, Vector):
        unit = kind.unit if isinstance(kind, Time) else None
        column = to_vector(column, name, copy=False, time_unit=unit)
    if isinstance(column, Matrix):
        raise RlikeError(f"'{name}' holds arrays, which data in batches may not: split it up")
    settled = as_kind(column, kind)
    if isinstance(kind, Factor) and (missing(settled) != missing(column)).any():
        raise DataChanged.of(f"'{name}' has a new level")
    return settled


def _batch(chunk: Chunk, kinds: Kinds) -> Batch:
    columns = {name: _vector(x, name, kinds.get(name)) for name, x in chunk.columns.items()}
    return Batch(chunk.number, chunk.labels, columns)


def _kinds_in(chunk: Chunk) -> Kinds:
    return {name: kind_of(_vector(x, name)) for name, x in chunk.columns.items()}


def _common_kinds(first: Kinds, second: Kinds) -> Kinds:
    return {name: common_kind(first[name], second[name], name) for name in first}


def _worked(work: Callable[[Batch], Result], kinds: Kinds, chunk: Chunk) -> _Done[Result]:
    with quiet(), held_warnings() as warnings:
        batch = _batch(chunk, kinds)
        own, result = fingerprint(batch.columns, len(batch.labels)), work(batch)
    return _Done(result, own, [own], {x.partition(":")[0]: x for x in warnings[::-1]})


def _merged(
    merge: Callable[[Result, Result], Result], first: _Done[Result], second: _Done[Result]
) -> _Done[Result]:
    with quiet():
        result = merge(first.result, second.result)
    whole, by_batch = added(first.whole, second.whole), first.by_batch + second.by_batch
    return _Done(result, whole, by_batch, second.warnings | first.warnings)


def _checked(
    work: Callable[[Batch], Result],
    kinds: Kinds,
    seen: Mapping[int, Fingerprint],
    warned: Collection[str],
    chunk: Chunk,
) -> Result:
    """One partition of a lazy result, which may be computed long after the fit."""
    done = _worked(work, kinds, chunk)
    _compare(seen.get(chunk.number, {}), done.whole)
    for gist in done.warnings.keys() - warned:
        warn(done.warnings[gist])
    return done.result


def _compare(before: Fingerprint, now: Fingerprint) -> None:
    changed = [key for key, value in now.items() if before.get(key, value) != value]
    if None in changed:
        raise DataChanged.of(f"there were {before[None]:,} rows, and now there are {now[None]:,}")
    if names := [repr(key) for key in changed if isinstance(key, str)]:
        raise DataChanged.of(f"there are other values in {listed(names)}")
    if changed:
        raise DataChanged.of("its columns are paired differently")
