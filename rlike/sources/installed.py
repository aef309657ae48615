"""The data sets of a package that the user's own R has."""

import tempfile
from pathlib import Path

from rlike.errors import RlikeError
from rlike.rscript import find_rscript, run_rscript
from rlike.sources.r_format import read_workspace
from rlike.sources.r_objects import Stored


class InstalledPackage:
    """A package in R's library. Each answer takes one run of Rscript, and is kept."""

    def __init__(self, name: str) -> None:
        self.name = name

    def topics(self) -> dict[str, list[str]]:
        listing = (_ask(self.name, "") or {})["topics"]
        pairs = zip(listing.labels("names"), listing.values, strict=True)
        return {topic: list(names.values) for topic, names in pairs}

    def is_lazy(self) -> bool:
        return bool((_ask(self.name, "") or {})["is_lazy"].values[0])

    def objects(self, name: str) -> dict[str, Stored]:
        return _ask(self.name, name) or {}


def installed_package(package: str, topic: str = "") -> InstalledPackage | None:
    """The package, if there is an R that has it. Naming the topic wanted saves a run of R."""
    is_there = find_rscript() is not None and _ask(package, topic) is not None
    return InstalledPackage(package) if is_there else None


_answers: dict[tuple[str, str], dict[str, Stored]] = {}


def _ask(package: str, topic: str) -> dict[str, Stored] | None:
    if (package, topic) not in _answers:
        with tempfile.TemporaryDirectory() as folder:
            answer = Path(folder, "answer.RData")
            script = Path(__file__).with_name("installed_data.R")
            done = run_rscript(script, package, str(answer), f"topic={topic}")
            if done.returncode:
                raise RlikeError(f"R could not read package '{package}': {done.stderr.strip()}")
            if not answer.exists():
                return None  # This is not kept, since the user may now install the package.
            _answers[package, topic] = read_workspace(answer)
    return _answers[package, topic]
