"""`port_script`: read an R script, and write its port."""

from __future__ import annotations

import os
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from rlike.errors import RlikeError
from rlike.printing.printable import Printable

if TYPE_CHECKING:
    from rlike.porting.translating.code import Omission


@dataclass(frozen=True, repr=False)
class Port(Printable):
    """What `port_script` wrote, and what it left out."""

    script: Path
    path: Path
    data_files: tuple[Path, ...]
    #: Each has the `line` of the script and the `reason`.
    omissions: tuple[Omission, ...]

    def lines(self, digits: int | None = None, signif_stars: bool | None = None) -> list[str]:
        lines = [f"Wrote {path}" for path in (self.path, *self.data_files)]
        if count := len(self.omissions):
            lines.append(f"{count} statement{'s are' if count > 1 else ' is'} marked NOT PORTED:")
        causes = [each for each in self.omissions if not each.is_dependent]
        lines += [f"  {self.script}:{line}: {reason}" for line, reason in causes]
        if more := count - len(causes):
            lines.append(f"  and {more} that depend{'s' * (more == 1)} on the above")
        return lines


def port_script(
    script: str | os.PathLike[str],
    output: str | os.PathLike[str] | None = None,
    *,
    overwrite: bool = False,
    encoding: str | None = None,
) -> Port:
    """Write an R script as Python that prints what R prints. The script is never run.

    Parameters
    ----------
    script : path
        An .R file, or an .Rmd or .qmd file with R chunks.
    output : path, optional
        A .py or .ipynb file. The default is the script's name with .py.
    overwrite : bool
        Replace files that exist.
    encoding : str, optional
        That of the script, such as "windows-1252", if it is not UTF-8.

    Returns
    -------
    Port
        With `path`, the `data_files` saved beside it, and `omissions`: the `line` and `reason` of
        each statement that is left as a marked comment.

    Examples
    --------
    >>> from pathlib import Path
    >>> _ = Path("slope.R").write_text("coef(lm(dist ~ speed, cars))")
    >>> port_script("slope.R")
    Wrote slope.py
    >>> print(Path("slope.py").read_text())
    from rlike import coef, data, lm, rprint

    cars = data("cars")
    rprint(coef(lm("dist ~ speed", cars)))
    """
    # The translator is a tenth of the package, and most programs never need it.
    from rlike.porting.documents import read_chunks
    from rlike.porting.writing import translated
    from rlike.sources.rds_writer import rds_bytes

    source = Path(script)
    target = source.with_suffix(".py") if output is None else Path(output)
    if target.suffix not in (".py", ".ipynb"):
        raise RlikeError(f"the port must be a .py or .ipynb file, not '{target}'")
    if target.exists() and source.exists() and target.samefile(source):
        raise RlikeError(f"the port would replace the script '{source}'")
    chunks = read_chunks(source, encoding=encoding)
    translation = translated(
        chunks, source, as_notebook=target.suffix == ".ipynb", encoding=encoding
    )
    data_files = {
        target.with_name(k): rds_bytes(x.stored) for k, x in translation.data_sets.items()
    }
    _write({target: translation.text.encode(), **data_files}, overwrite)
    return Port(source, target, tuple(data_files), translation.omissions)


def _write(files: dict[Path, bytes], overwrite: bool) -> None:
    try:
        for path, content in files.items():
            if not overwrite and path.exists() and path.read_bytes() != content:
                raise RlikeError(f"'{path}' exists: choose another name, or pass overwrite=True")
        for path, content in files.items():
            path.write_bytes(content)
    except OSError as problem:
        raise RlikeError(f"cannot write '{problem.filename}': {problem.strerror}") from None
