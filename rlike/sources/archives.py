"""The data sets in a package's source archive, which is fetched once and never run."""

import hashlib
import io
import os
import re
import shutil
import tarfile
import warnings
from contextlib import ExitStack
from email.parser import HeaderParser
from pathlib import Path
from typing import Any

from rlike.errors import RlikeError, RlikeWarning, message
from rlike.printing.options import current
from rlike.sources.files import open_bytes, open_location, read_text
from rlike.sources.r_format import read_workspace
from rlike.sources.r_objects import Stored
from rlike.sources.storing import to_stored
from rlike.sources.table_reader import read_table

#: The files that R's `data` reads, in the order in which it prefers them.
_KINDS = ("R", "r", "RData", "rdata", "rda", "tab", "txt", "TXT", "csv", "CSV")
_WANTED_FILE = rf"[^/]+/data/([^/]+?)\.({'|'.join(_KINDS)})(\.(gz|bz2|xz))?|[^/]+/DESCRIPTION"


class ArchivedPackage:
    """The files in the `data` folder of a source archive."""

    def __init__(self, name: str) -> None:
        self.name = name
        self._files: dict[str, tuple[str, bytes]] = {}
        path = _cached_archive(name)
        try:
            with open_bytes(path) as stream, tarfile.open(fileobj=stream, mode="r|") as archive:
                found = [
                    (match[1], match[2], file.read())
                    for member in archive
                    if member.isfile() and (match := re.fullmatch(_WANTED_FILE, member.name))
                    if (file := archive.extractfile(member))
                ]
        except (tarfile.TarError, RlikeError) as problem:
            raise RlikeError(f"'{path}' is damaged: delete it to fetch it again") from problem
        self._description = b"".join(content for topic, _, content in found if topic is None)
        data = (file for file in found if file[0] is not None)
        for topic, kind, content in sorted(data, key=lambda file: _KINDS.index(file[1])):
            self._files.setdefault(topic, (kind.lower(), content))

    def topics(self) -> dict[str, list[str]]:
        return {topic: self._names(topic) for topic in sorted(self._files)}

    def is_lazy(self) -> bool:
        return bool(re.search(rb"(?mi)^LazyData:\s*(yes|true)", self._description))

    def objects(self, name: str) -> dict[str, Stored]:
        holders = (topic for topic in self._files if name in self._names(topic))
        topic = name if name in self._files else next(holders, None)
        return {} if topic is None else self._read(topic)

    def _names(self, topic: str) -> list[str]:
        """Only a workspace can hold other names than its own."""
        is_workspace = self._files[topic][0] in ("rdata", "rda")
        try:
            return list(self._read(topic)) if is_workspace else [topic]
        except RlikeError:
            return [topic]  # Its fault is reported if it is asked for.

    def _read(self, topic: str) -> dict[str, Stored]:
        kind, content = self._files[topic]
        file = io.BytesIO(content)
        if kind == "r":
            raise RlikeError(
                f"data set '{topic}' is made by R code, which rlike does not run: "
                f'install R, and in it run install.packages("{self.name}")'
            )
        if kind in ("rdata", "rda"):
            return read_workspace(file)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", RlikeWarning)  # The user cannot mend this file.
            table = read_table(file, True, ";" if kind == "csv" else "", as_is=False)
        return {topic: to_stored(table)}


def _cached_archive(package: str) -> Path:
    import pooch

    repositories = current().repos
    cache = Path(os.environ.get("RLIKE_CACHE") or pooch.os_cache("rlike"))
    folder = cache / hashlib.sha256(" ".join(repositories).encode()).hexdigest()[:12]
    path = folder / f"{package}.tar.gz"
    if path.exists():
        return path
    try:
        url, checksum = _find(package, repositories)
        message(f"Fetching {url} into {folder}, once")
        log = pooch.get_logger()
        with ExitStack() as quiet:
            quiet.callback(log.setLevel, log.level)
            log.setLevel("WARNING")
            return Path(pooch.retrieve(url, checksum, path.name, folder, downloader=_download))
    except (OSError, ValueError) as problem:
        raise RlikeError(
            f"cannot get package '{package}': {problem}.\nConnect to the network, name another "
            f'repository in options(repos=), or install R and run install.packages("{package}")'
        ) from problem


def _download(url: str, destination: str, _: Any) -> None:
    """Unlike pooch's own, this takes the file:// repositories that R takes."""
    with open_location(url) as source, open(destination, "wb") as copy:
        shutil.copyfileobj(source, copy)


def _find(package: str, repositories: tuple[str, ...]) -> tuple[str, str | None]:
    """The address and checksum of the package's current version, from the first index with it."""
    record = re.compile(rf"^Package: *{re.escape(package)} *\n(?:.+\n?)*", re.MULTILINE)
    for repository in repositories:
        folder = f"{repository.rstrip('/')}/src/contrib"
        if entries := list(map(HeaderParser().parsestr, record.findall(_index(folder)))):
            # A recommended package is listed again, with a Path, for other versions of R.
            entry = max(entries, key=lambda e: ("Path" not in e, _version(e.get("Version", ""))))
            file = entry["File"] or f"{package}_{entry['Version']}.tar.gz"
            url = "/".join(filter(None, (folder, entry["Path"], file)))
            return url, entry["MD5sum"] and f"md5:{entry['MD5sum']}"
    raise RlikeError(f"there is no package called '{package}' at {', '.join(repositories)}")


def _index(folder: str) -> str:
    try:
        return read_text(f"{folder}/PACKAGES.gz", "latin-1")
    except RlikeError:  # A repository need only have the plain one.
        return read_text(f"{folder}/PACKAGES", "latin-1")


def _version(text: str) -> list[int]:
    return list(map(int, re.findall(r"\d+", text)))
