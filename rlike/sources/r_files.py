"""readRDS, saveRDS and load: R's own files."""

from typing import Any

from rlike.errors import RlikeError, warn
from rlike.sources.files import File, Location
from rlike.sources.r_objects import restored


def readRDS(file: File) -> Any:
    """R's `readRDS`: the object in an .rds file.

    Parameters
    ----------
    file : path, URL or open binary file

    Returns
    -------
    DataFrame, array, factor, list, number or str
        With R's names, row names and level order. What is not data, such as a function or a
        fitted model, is an error.

    Examples
    --------
    >>> saveRDS(data("warpbreaks"), "looms.rds")
    >>> list(readRDS("looms.rds").tension.cat.categories)
    ['L', 'M', 'H']
    """
    from rlike.sources.r_format import read_object

    stored = read_object(file)
    try:
        return restored(stored)
    except RlikeError as problem:
        raise RlikeError(f"cannot read '{file}': {problem}") from None


def load(file: File) -> dict[str, Any]:
    """R's `load`: the objects in an .RData or .rda file, by name.

    R makes a variable of each. Here you name those that you want.

    Parameters
    ----------
    file : path, URL or open binary file

    Returns
    -------
    dict
        Each object as `readRDS` gives it. What is not data is left out, with a warning.

    Examples
    --------
    >>> saved = load("helpdesk.RData")  # doctest: +SKIP
    >>> calls, target = saved["calls"], saved["target"]  # doctest: +SKIP
    """
    from rlike.sources.r_format import read_workspace

    objects = {}
    for name, stored in read_workspace(file).items():
        try:
            objects[name] = restored(stored)
        except RlikeError as problem:
            warn(f"'{name}' is left out: {problem}")
    return objects


def saveRDS(object: Any, file: Location) -> None:
    """R's `saveRDS`: write one object to a file that R and `readRDS` both read.

    Parameters
    ----------
    object : frame, array, factor, dict, number or str
        A dict is R's list. Values, names and level order are kept exactly.
    file : path

    Examples
    --------
    >>> saveRDS({"n": 3, "label": "trial"}, "notes.rds")
    >>> readRDS("notes.rds")["label"]
    'trial'
    """
    from rlike.sources.rds_writer import write_rds
    from rlike.sources.storing import to_stored

    write_rds(to_stored(object), file)
