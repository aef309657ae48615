"""R's `data`: the data sets of R itself and of its packages."""

import re
from typing import Any, Protocol, overload

import pandas as pd

from rlike.errors import RlikeError, did_you_mean, listed
from rlike.sources.bundled import BundledPackage, NotAFrame, bundled, catalogue
from rlike.sources.r_objects import Stored, restored


class Package(Protocol):
    """A source of data sets. A topic is what R's `data` takes, and may hold several objects."""

    def topics(self) -> dict[str, list[str]]:
        """The names of the objects in each topic."""

    def is_lazy(self) -> bool:
        """Whether R finds its objects by name once it is attached, with no call of `data`."""

    def objects(self, name: str) -> dict[str, Stored]:
        """The objects of this topic or, if there is none, at least the object of this name."""


def find_package(package: str, topic: str = "") -> Package:
    """The bundled copy, or the one in the user's R, or else the source archive."""
    if not (isinstance(package, str) and re.fullmatch(r"[A-Za-z][A-Za-z0-9.]*", package)):
        raise RlikeError(f"invalid package name {package!r}")
    if package == "datasets":
        return BundledPackage()
    from rlike.sources.archives import ArchivedPackage
    from rlike.sources.installed import installed_package

    return installed_package(package, topic) or ArchivedPackage(package)


def find_data_set(name: str, package: str = "datasets") -> Stored:
    """The object of this name, or the only object in the topic of this name."""
    source = find_package(package, name)
    objects = source.objects(name)
    if name in objects or len(objects) == 1:
        return objects.get(name) or next(iter(objects.values()))
    if objects:
        raise RlikeError(f"'{name}' holds several data sets: ask for one of {listed(objects, 10)}")
    hint = did_you_mean(name, [name for names in source.topics().values() for name in names])
    if package == "datasets":
        hint += " If it is a package's, pass package=" if hint else "; data() lists them all"
        raise RlikeError(f"data set '{name}' not found{hint}")
    raise RlikeError(f"data set '{name}' not found in package '{package}'{hint}")


@overload
def data(name: None = None, package: str = ...) -> pd.DataFrame: ...
@overload
def data(name: NotAFrame) -> Any: ...
@overload
def data(name: str) -> pd.DataFrame: ...
@overload
def data(name: str, package: str) -> Any: ...
def data(name: str | None = None, package: str = "datasets") -> Any:
    """R's `data`: a fresh copy of a data set, or with no name the list of them all.

    Parameters
    ----------
    name : str
        The name of one object, such as "mtcars" or "state.x77".
    package : str
        The R package that has it. R's own `datasets` are bundled. Any other is read from your R
        if it is installed there, and otherwise from its source archive at `options(repos=)`,
        which is fetched once. Nothing in an archive is run.

    Returns
    -------
    DataFrame, array, factor or list
        With R's values, names and level order, as `readRDS` gives them. A time series is its
        values.

    Examples
    --------
    >>> rprint(data("BOD").head(2))
      Time demand
    1    1    8.3
    2    2   10.3
    >>> Boston = data("Boston", package="MASS")  # doctest: +SKIP
    """
    if name is None:
        return _listing(package)
    if not (isinstance(name, str) and name):
        raise RlikeError('data() takes the name of a data set in quotes, as in data("mtcars")')
    return restored(find_data_set(name, package))


def _listing(package: str) -> pd.DataFrame:
    if package != "datasets":
        topics = find_package(package).topics()
        pairs = [(name, topic) for topic, names in topics.items() for name in names]
        return pd.DataFrame(pairs, columns=["name", "topic"]).set_index("name")
    entries = [
        (name, about["title"], *_size(restored(bundled(name))), about["source"])
        for name, about in catalogue().items()
    ]
    headings = ["name", "title", "rows", "columns", "source"]
    return pd.DataFrame(entries, columns=headings).set_index("name")


def _size(value: Any) -> tuple[int, ...]:
    return (*getattr(value, "shape", [len(value)]), 1)[:2]
