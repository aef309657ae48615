"""The ways to take a fit to R. Each loads its machinery when it is first called."""

from __future__ import annotations

import os
from pathlib import Path
from typing import TYPE_CHECKING, Any

from rlike.errors import RlikeError
from rlike.models.fit import Fit, needs
from rlike.models.protocols import Rows

if TYPE_CHECKING:
    from rlike.bridge.report import Comparison


def compare_with_r(fit: Fit, tolerance: float = 1e-8) -> Comparison:
    """Fit the same model in real R, and compare the two much as R's `all.equal` would.

    R gets the raw columns, the formula and the options, and never rlike's model matrix. It runs
    in an `Rscript` process, so this needs R but not rpy2, and may be called from threads.

    Parameters
    ----------
    fit : Model
        A fit that keeps its rows, such as one from `lm`, `aov` or `glm`.
    tolerance : float
        The largest relative difference that counts as the same.

    Returns
    -------
    Comparison
        It prints as a table, and is true if `ok` is: the names, the printed summary and the
        numbers agree. `differences` and `verdicts` have an entry for each quantity, `diff` has
        the text that differs, and `notes` has R's warnings and the causes of differences.

    Examples
    --------
    >>> report = compare_with_r(lm("mpg ~ wt + factor(cyl)", data("mtcars")))
    >>> report.ok, report.verdicts["printed summary"]
    (True, 'same')
    """
    from rlike.bridge.compare import compared

    fit = needs(fit, Rows, "compare_with_r", several_responses=True)
    if not (isinstance(tolerance, int | float) and 0 <= tolerance < 1):
        raise RlikeError(f"'tolerance' must be a number from 0 up to 1, not {tolerance!r}")
    return compared(fit, tolerance)


def to_r(fit: Fit) -> Any:
    """The same model, fitted by R's own function, as an rpy2 object.

    Pass it to the R packages that rlike lacks. This needs rpy2, which starts R inside Python.

    Parameters
    ----------
    fit : Model
        A fit that keeps its rows, such as one from `lm`, `aov` or `glm`.

    Returns
    -------
    rpy2.robjects.ListVector
        R's fit. Its variables are in `environment(formula(x))`, and not in R's global
        environment. They are only those that the model read.

    Examples
    --------
    >>> model = to_r(lm("mpg ~ wt", data("mtcars")))
    >>> [round(b, 4) for b in model.rx2("coefficients")]
    [37.2851, -5.3445]
    """
    from rlike.bridge.embedded import r_object

    return r_object(needs(fit, Rows, "to_r", several_responses=True))


def write_r_script(fit: Fit, path: str | os.PathLike[str]) -> Path:
    """Write an R script that makes this fit again, as `fit`, and prints its summary.

    The columns that the model read are inside the script, as R's `dump` would put them, and no
    other file is written. R is not needed to write it.

    Parameters
    ----------
    fit : Model
        A fit that keeps its rows, such as one from `lm`, `aov` or `glm`.
    path : path
        Where to write. A file of that name is replaced.

    Returns
    -------
    pathlib.Path
        The script's path.

    Examples
    --------
    >>> mtcars = data("mtcars")
    >>> script = write_r_script(lm("mpg ~ wt", data=mtcars), "model.R").read_text()
    >>> "lm(formula = mpg ~ wt, data = mtcars)" in script, "qsec" in script
    (True, False)
    """
    from rlike.bridge.script import script_of

    code = script_of(needs(fit, Rows, "write_r_script", several_responses=True))
    target = Path(path).expanduser()
    target.write_text(code, encoding="utf-8", newline="\n")
    return target
