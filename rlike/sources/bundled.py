"""R's `datasets` package, as r_reference/tools/export_datasets.R wrote it."""

import json
from functools import cache
from pathlib import Path
from typing import Any, Literal, NotRequired, TypeAlias, TypedDict, cast

import numpy as np

from rlike.sources.r_objects import Stored

_FOLDER = Path(__file__).parent


#: These tell a type checker that every other bundled set is a frame.
NotAFrame: TypeAlias = Literal[
    "ability.cov", "airmiles", "AirPassengers", "austres", "BJsales", "BJsales.lead", "co2",
    "crimtab", "discoveries", "euro", "euro.cross", "eurodist", "EuStockMarkets", "fdeaths",
    "freeny.x", "freeny.y", "gait", "HairEyeColor", "Harman23.cor", "Harman74.cor", "iris3",
    "islands", "JohnsonJohnson", "LakeHuron", "ldeaths", "lh", "lynx", "mdeaths", "nhtemp", "Nile",
    "nottem", "occupationalStatus", "precip", "presidents", "rivers", "Seatbelts", "stack.loss",
    "stack.x", "state.abb", "state.area", "state.center", "state.division", "state.name",
    "state.region", "state.x77", "sunspot.m2014", "sunspot.month", "sunspot.year", "sunspots",
    "Titanic", "treering", "UCBAdmissions", "UKDriverDeaths", "UKgas", "USAccDeaths", "UScitiesD",
    "USPersonalExpenditure", "uspop", "VADeaths", "volcano", "WorldPhones", "WWWusage",
]  # fmt: skip


class Entry(TypedDict):
    title: str
    source: str
    #: The name under which R's `data` loads it along with others.
    topic: NotRequired[str]


class BundledPackage:
    """The data sets that come with rlike."""

    name = "datasets"

    def topics(self) -> dict[str, list[str]]:
        topics: dict[str, list[str]] = {}
        for name, entry in catalogue().items():
            topics.setdefault(entry.get("topic", name), []).append(name)
        return topics

    def is_lazy(self) -> bool:
        return True

    def objects(self, name: str) -> dict[str, Stored]:
        names = self.topics().get(name) or [name] * (name in catalogue())
        return {name: bundled(name) for name in names}


@cache
def catalogue() -> dict[str, Entry]:
    """The title and source of each data set, by name."""
    return cast(dict[str, Entry], json.loads((_FOLDER / "catalogue.json").read_bytes()))


@cache
def bundled(name: str) -> Stored:
    """One data set. Only its own line of the file is parsed."""
    start = f'["{name}",'.encode()
    with open(_FOLDER / "datasets.jsonl", "rb") as lines:
        return _stored(json.loads(next(line for line in lines if line.startswith(start)))[1])


def _stored(x: dict[str, Any]) -> Stored:
    kind, values = x["type"], x.get("values")
    if kind == "list":
        values = list(map(_stored, x["values"]))
    elif kind != "NULL":
        values = np.array(values, dtype=object if kind == "character" else float)
    attributes = {name: _stored(item) for name, item in x.get("attributes", {}).items()}
    return Stored(kind, values, attributes)
