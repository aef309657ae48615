"""`check_port`: whether a port prints what its R script prints."""

from __future__ import annotations

import os
from pathlib import Path
from typing import TYPE_CHECKING

from rlike.errors import RlikeError, as_number

if TYPE_CHECKING:
    from rlike.porting.checking.report import PortCheck

TIMEOUT = 600


def check_port(
    script: str | os.PathLike[str],
    port: str | os.PathLike[str],
    timeout: float | None = TIMEOUT,
    *,
    encoding: str | None = None,
) -> PortCheck:
    """Run an R script with `Rscript` and its port with Python, and compare what they print.

    This is the command `rlike check`. Both files are run, in the script's folder, so check only
    code that you trust. The port may have any layout: where its text is not R's, each number
    that R prints must be in its output, in R's order.

    Parameters
    ----------
    script : path
        An .R file, or the R chunks of an .Rmd, .qmd or .ipynb file.
    port : path
        A .py file, or the Python cells of an .ipynb or .qmd file.
    timeout : float or None
        The seconds after which either side is stopped.
    encoding : str, optional
        That of the script, such as "windows-1252", if it is not UTF-8.

    Returns
    -------
    PortCheck
        It prints as a report, and is true if `ok` is. `verdicts` has the `line`, `code`, `kind`
        and `reason` for each statement that printed, and `differences` has the real differences
        among them. `script_stop` and `port_stop` say why a side did not finish.

    Examples
    --------
    >>> from pathlib import Path
    >>> _ = Path("cars.R").write_text("mean(cars$speed); sd(cars$speed)")
    >>> _ = Path("cars.py").write_text("print('Mean: 15.40, SD: 5.23')")
    >>> [verdict.reason for verdict in check_port("cars.R", "cars.py").differences]
    ['the port does not print 5.287644']
    """
    from rlike.porting.checking.comparing import compare_runs, notes_on_draws
    from rlike.porting.checking.report import PortCheck
    from rlike.porting.checking.running import run_port, run_script
    from rlike.porting.documents import code_of, read_chunks

    if timeout is not None and not as_number(timeout, "timeout") > 0:
        raise RlikeError(f"'timeout' must be a positive number of seconds, not {timeout!r}")
    in_r, in_python = (Path(path).expanduser().absolute() for path in (script, port))
    if in_r.suffix.lower() == ".py" or in_python.suffix.lower() == ".r":
        raise RlikeError("the R script comes first, and its Python port second")
    r_chunks, python_chunks = read_chunks(in_r, encoding=encoding), read_chunks(in_python, "python")
    theirs = run_script(in_r, r_chunks, timeout, is_recoded=bool(encoding))
    ours = run_port(in_python, python_chunks, in_r.parent, timeout)
    verdicts, notes = compare_runs(theirs, ours)
    notes += notes_on_draws(theirs, verdicts, code_of(python_chunks))
    names = os.fspath(script), os.fspath(port)
    return PortCheck(*names, tuple(verdicts), theirs.stop, ours.stop, tuple(notes))
