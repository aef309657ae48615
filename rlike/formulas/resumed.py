"""A fit's variables, for a later call that may name more of them."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Sized
from functools import cached_property
from typing import cast

import pandas as pd

from rlike.caller.scope import MISSING, Precedence, Scope
from rlike.caller.written import Written
from rlike.errors import ObjectNotFound, RlikeError, listed
from rlike.formulas.snapshots import is_same
from rlike.formulas.variables import Variables
from rlike.sources.tables import Table, as_table, lazy_engine
from rlike.values.vectors import Value


class Resumed(Variables):
    """What the fit read keeps its values. Anything else must go with the rows that were fitted."""

    def __init__(self, fitted: Variables, scope: Scope | None, *, checks: bool = True) -> None:
        for column in fitted.shared if checks else ():
            column.check()
        vars(self).update(vars(fitted))
        self.columns, self.shared = dict(fitted.columns), list(fitted.shared)
        self.scope, self._other_labels = scope, dict(fitted._other_labels)
        fitted.carried_to(self)

    def value(self, name: str) -> Value:
        if not (name in self.columns or name in self.outside or self.batches):
            self._choose_table(name)
        return super().value(name)

    def _choose_table(self, name: str) -> None:
        """As in R, a further column comes from the frame that now has the data's name."""
        now, then = self._now, self._then
        in_now, in_then = bool(now and name in now), bool(then and name in then)
        if not (in_now or in_then):
            found = self.scope.get(name) if self.scope else MISSING
            if self.is_unpickled and self.table and (found is MISSING or isinstance(found, Sized)):
                raise ObjectNotFound(
                    f"object '{name}' not found: a pickled fit holds only the columns that it read."
                    " Give it the rest with update(fit, data=...)"
                )
            if not isinstance(found, Sized) or isinstance(found, str):
                return
        elif self.data_argument and (lost := self.data_argument.lost_variable):
            raise RlikeError(
                f"'{lost}' was assigned again after the fit, in a function that has returned, so"
                f" '{name}' may have changed: use update(fit, data=...)"
            )
        if not self._changed and (in_now or not in_then):
            self.table = now
        elif in_then and not (in_now and self._is_recoded(name)):
            self.table = then
        else:
            raise RlikeError(
                f"{listed(map(repr, self._changed))} changed after the fit was made, so '{name}'"
                " may not go with the rows that were fitted: fit the model again"
            )

    @cached_property
    def _now(self) -> Table | None:
        return self._selection("origin") or as_table(self._named_data("origin", self.columns))

    def data_to_refit(self, names: Collection[str]) -> object:
        """The data as `update` reads it, for a formula with these names: as it is now."""
        needed = [name for name in self.columns if name in names]
        whole = self._whole("caller")
        if whole is None or self.data_argument is None:
            return self._named_data("caller", needed)
        data, text = cast(pd.DataFrame, self.data), self.data_argument.text
        if not all(name in whole for name in needed) or not _is_traceable(data, whole):
            return data
        if (selection := _same_rows(data, whole)) is None:
            changed = ["the rows"]
        else:
            kept = [name for name in self.columns if name in selection]
            if not (changed := list(map(repr, self._differing(selection, kept)))):
                return selection.source
        raise RlikeError(
            f"{listed(changed)} changed after the fit was made, and"
            f" {text} cannot be computed again: pass it in data="
        )

    def _named_data(self, precedence: Precedence, needed: Iterable[str]) -> object:
        """What the variable that held the data holds now, if that has the columns. Or the data."""
        if self.scope and self.data_argument:
            found = self.scope.now(self.data_argument, precedence)
            if (table := as_table(found)) and all(name in table for name in needed):
                return found
            if lazy_engine(found):
                return found
        return self.data

    def _whole(self, precedence: Precedence) -> pd.DataFrame | None:
        """For data such as `d[d.x > 0]`, what `d` holds now."""
        argument, scope = self.data_argument, self.scope
        if not (scope and argument and isinstance(self.data, pd.DataFrame)):
            return None
        whole = scope.now(x, precedence) if (x := argument.selected_from) else None
        return whole if isinstance(whole, pd.DataFrame) and whole.index.is_unique else None

    def _selection(self, precedence: Precedence) -> Table | None:
        """The data's rows and columns of the whole frame, if it still has them all."""
        whole, data = self._whole(precedence), cast(pd.DataFrame, self.data)
        if whole is None or not data.columns.isin(whole.columns).all():
            return None
        return _same_rows(data, whole)

    @cached_property
    def _then(self) -> Table | None:
        """The data as it was fitted, if that can be had."""
        if self.as_fitted is not None:
            return Table(self.as_fitted)
        table = as_table(self.data)
        return table if table and not self._differing(table, list(self.columns)) else None

    @cached_property
    def _changed(self) -> list[str]:
        return self._differing(self._now, [*self.columns, *self.outside])

    def _is_recoded(self, name: str) -> bool:
        """Whether the data's name holds the same rows, with other values of this column.

        If no fitted column is left as it was, the name has been reused for other data.
        """
        if set(self.columns) <= set(self._changed):
            return False
        return not is_same(*(self._reader(x).value(name) for x in (self._then, self._now)))

    def _differing(self, table: Table | None, names: list[str]) -> list[str]:
        now, differing = self._reader(table), []
        for name in names:
            try:
                if not is_same(self.value(name), now.value(name)):
                    differing.append(name)
            except RlikeError:
                differing.append(name)
        return differing

    def _reader(self, table: Table | None) -> Variables:
        reader = self.afresh(table and table.source, self.scope and self.scope.caller, "origin")
        reader.labels, reader._time_units = self.labels, dict(self._time_units)
        if self.is_unpickled:
            reader.columns = dict(self.columns)
        return reader

    def detach(self, data_argument: Written | None = None) -> None:
        for cached in ("_now", "_then", "_changed"):
            vars(self).pop(cached, None)
        self._let_go()


def _same_rows(data: pd.DataFrame, whole: pd.DataFrame) -> Table | None:
    rows = whole.index.get_indexer(data.index)
    if rows.min() < 0:
        return None
    return Table(whole.loc[:, whole.columns.isin(data.columns)].iloc[rows])


def _is_traceable(data: pd.DataFrame, whole: pd.DataFrame) -> bool:
    """Not if `whole` is now other data altogether, or if rows were renamed "3.1" or "NA"."""
    if data.index.nlevels != whole.index.nlevels:
        return False
    absent = data.index[~data.index.isin(whole.index)]
    is_renamed = any(isinstance(x, str) and re.search(r"^NA$|\.\d+$", x) for x in absent)
    return len(absent) < len(data) and not is_renamed
