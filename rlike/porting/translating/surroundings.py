"""What a script finds outside itself: its packages, their data sets, and the heads of its files."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from rlike.errors import RlikeError
from rlike.sources import data_sets, formats, r_format
from rlike.sources.files import read_text
from rlike.sources.r_objects import Stored, restored
from rlike.sources.rds_writer import is_writable

_CHARACTERS_CHECKED = 10_000_000
#: The packages that `library` attaches along with the one named.
_BROUGHT_ALONG = {
    "car": ("carData",),
    "AER": ("carData", "car", "lmtest", "sandwich"),
} | dict.fromkeys(("alr4", "alr3", "effects"), ("carData", "car"))


class DataSet(NamedTuple):
    """An object of a package's data."""

    name: str
    package: str
    stored: Stored

    @property
    def columns(self) -> tuple[str, ...] | None:
        return columns_of(self.stored)

    @property
    def integer_columns(self) -> list[str]:
        columns = zip(self.columns or (), self.stored.values, strict=False)
        return [name for name, x in columns if x.type == "integer"]


def columns_of(stored: Stored) -> tuple[str, ...] | None:
    """The names of a data frame's columns, or None for anything else."""
    return tuple(stored.labels("names")) if "data.frame" in stored.labels("class") else None


class Surroundings:
    """Reads data, and never runs any of the script."""

    def __init__(self, folder: Path, encoding: str | None) -> None:
        #: That of the script and of the files that it sources, if it is not UTF-8.
        self.encoding = encoding
        self.script_folder = self.folder = folder
        #: In the order in which R searches them.
        self.packages: list[str] = []
        #: The data sets that must be saved beside the port, by the name of their file.
        self.to_save: dict[str, DataSet] = {}
        #: The packages whose data could not be had, with the cause.
        self.unreachable: dict[str, str] = {}
        self._opened: dict[str, tuple[data_sets.Package, dict[str, list[str]]] | None] = {}

    def restart(self) -> None:
        """Go back to where the script starts, keeping what has been read."""
        self.folder, self.packages = self.script_folder, []

    def attach_package(self, name: str) -> None:
        for package in (*_BROUGHT_ALONG.get(name, ()), name):
            if package not in self.packages:
                self.packages.insert(0, package)

    def _open(self, name: str) -> tuple[data_sets.Package, dict[str, list[str]]] | None:
        if name not in self._opened:
            self._opened[name] = None
            try:
                package = data_sets.find_package(name)
                self._opened[name] = package, package.topics()
            except RlikeError as problem:
                self.unreachable[name] = str(problem)
        return self._opened[name]

    def data_sets(self, name: str, package: str | None, *, as_topic: bool) -> list[DataSet]:
        """The object of this name or, `as_topic`, all that R's `data(name)` makes."""
        for candidate in [package] if package else [*self.packages, "datasets"]:
            if (opened := self._open(candidate)) is None:
                continue
            source, topics = opened
            is_object = any(name in names for names in topics.values())
            is_object = is_object and (as_topic or source.is_lazy())
            wanted = topics[name] if as_topic and name in topics else [name] * is_object
            if wanted:
                objects = source.objects(name)
                return [DataSet(each, candidate, objects[each]) for each in wanted]
        return []

    def file_for(self, found: DataSet) -> str:
        """The name of the file that will hold a package's data set."""
        restored(found.stored)  # Refuses what the port could not read back.
        file, stored = f"{found.package}_{found.name}.rds", found.stored
        # nlme's data sets carry formulas and functions, which only its own models read.
        kept = {k: x for k, x in stored.attributes.items() if is_writable(x)}
        self.to_save[file] = found._replace(stored=replace(stored, attributes=kept))
        return file

    def header(
        self, file: str, reader: Callable[..., pd.DataFrame], arguments: dict[str, Any]
    ) -> tuple[str, ...] | None:
        """The columns of a text file, if it is on this machine and can be read."""
        with suppress(RlikeError, OSError):
            if (path := self.path_of(file)).is_file():
                return tuple(formats.read_header(path, reader, **arguments))
        return None

    def check_encoding(self, file: str, arguments: dict[str, Any]) -> None:
        """R takes any bytes for text, where the port would stop at those that are not UTF-8."""
        if not arguments.keys() & {"fileEncoding", "encoding"} and self.path_of(file).is_file():
            read_text(self.path_of(file), "", _CHARACTERS_CHECKED)

    def stored_columns(self, file: str) -> tuple[str, ...] | None:
        """The columns of the frame in an .rds file."""
        with suppress(RlikeError, OSError):
            return columns_of(r_format.read_object(self.path_of(file)))
        return None

    def workspace(self, file: str) -> dict[str, Stored]:
        return r_format.read_workspace(self.path_of(file))

    def path_of(self, file: str) -> Path:
        return self.folder / Path(file).expanduser()
