"""Attributes that may be abbreviated, as R's `$` allows."""

from typing import TYPE_CHECKING, ClassVar

from rlike.errors import completed, did_you_mean


class Abbreviable:
    """`fit.df` finds `df_residual`, since no other of R's `FIELDS` starts so."""

    FIELDS: ClassVar[tuple[str, ...]] = ()

    if not TYPE_CHECKING:  # Type checkers should still catch a misspelt attribute.

        def __getattr__(self, name):
            full = completed(name, self.FIELDS)
            if full is None or full == name:
                hint = "" if name.startswith("_") else did_you_mean(name, self.FIELDS)
                raise AttributeError(f"{type(self).__name__} has no attribute {name!r}{hint}")
            return getattr(self, full)
