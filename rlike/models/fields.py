"""Results whose attributes are the fields of an R list."""

from typing import TYPE_CHECKING, Any, ClassVar

from rlike.errors import completed, did_you_mean
from rlike.printing.printable import Printable
from rlike.printing.python_values import list_lines


class Abbreviable:
    """`fit.df` finds `df_residual`, since no other of R's `_FIELDS` starts so."""

    _FIELDS: ClassVar[tuple[str, ...]] = ()

    if not TYPE_CHECKING:  # Type checkers should still catch a misspelt attribute.

        def __getattr__(self, name):
            full = completed(name, self._FIELDS)
            if full is None or full == name:
                hint = "" if name.startswith("_") else did_you_mean(name, self._FIELDS)
                raise AttributeError(f"{type(self).__name__} has no attribute {name!r}{hint}")
            return getattr(self, full)


class FieldList(Printable, Abbreviable):
    """A result that is a plain list in R, and prints as one. Fields that are None are left out."""

    def keys(self) -> list[str]:
        """The names of R's list."""
        return [k.replace("_", ".") for k in self._FIELDS if getattr(self, k) is not None]

    def __getitem__(self, name: str) -> Any:
        return getattr(self, name.replace(".", "_"))

    def lines(self, digits: int | None = None, signif_stars: bool | None = None) -> list[str]:
        return list_lines(dict(self), digits)
