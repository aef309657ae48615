"""Results whose attributes are the fields of an R list."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

from rlike.errors import completed, did_you_mean
from rlike.printing.printable import Printable
from rlike.printing.python_values import list_lines

Part = TypeVar("Part")


class Abbreviable:
    """`fit.df` finds `df_residual`, since no other of R's `_FIELDS` starts so."""

    _FIELDS: ClassVar[tuple[str, ...]] = ()
    #: Fields of R's that rlike lacks, whose use `rlike port` marks.
    _ONLY_IN_R: ClassVar[tuple[str, ...]] = ()

    if not TYPE_CHECKING:  # Type checkers should still catch a misspelt attribute.

        def __getattr__(self, name):
            full = completed(name, self._FIELDS)
            if full is None or full == name:
                hint = "" if name.startswith("_") else did_you_mean(name, self._FIELDS)
                raise AttributeError(f"{type(self).__name__} has no attribute {name!r}{hint}")
            return getattr(self, full)


class NamedParts(Printable, Mapping[str, Part]):
    """A result that is a list of tables in R. Each is found by its name, or its position from 0."""

    #: What R puts before each name, and may be left out.
    _PREFIX: ClassVar[str] = ""
    _parts: dict[str, Part]

    def __getitem__(self, key: str | int) -> Part:
        if isinstance(key, int):
            return list(self._parts.values())[key]
        name = key.strip()
        return self._parts[name if name in self._parts else self._PREFIX + name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._parts)

    def __len__(self) -> int:
        return len(self._parts)


class FieldList(Printable, Abbreviable):
    """A result that is a plain list in R, and prints as one. Fields that are None are left out."""

    def keys(self) -> list[str]:
        """The names of R's list."""
        return [k.replace("_", ".") for k in self._FIELDS if getattr(self, k) is not None]

    def __getitem__(self, name: str) -> Any:
        return getattr(self, name.replace(".", "_"))

    def lines(self, digits: int | None = None, signif_stars: bool | None = None) -> list[str]:
        return list_lines(dict(self), digits)
