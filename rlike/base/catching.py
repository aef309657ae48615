"""R's conditions: raising errors and warnings, and catching them as `try` and `tryCatch` do."""

import sys
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache

from rlike import errors
from rlike.dispatch import method
from rlike.errors import ABOUT_R, RlikeError, RlikeWarning
from rlike.printing.printable import Printable
from rlike.values import coerce
from rlike.values.exchange import to_value
from rlike.values.vectors import Logical, Record

__all__ = [
    "TryError",
    "caught",
    "conditionMessage",
    "message",
    "stop",
    "stopifnot",
    "stopping_at_warnings",
    "suppressWarnings",
    "try_error",
    "warning",
]
#: A warning that tells how rlike differs from R is none of R's, so no handler may take it.
_AS_IN_R = f"(?s)(?!.*(?-i:{ABOUT_R}))"


class ScriptError(RlikeError):
    """From `stop`, and so the same in R."""


class ScriptWarning(RlikeWarning):
    """From `warning`, and so the same in R."""


@dataclass(frozen=True)
class RCondition(Printable):
    """R's condition object, which a handler of `tryCatch` is given."""

    message: str
    _classes: Sequence[str]

    def lines(self, digits: int | None = None, signif_stars: bool | None = None) -> list[str]:
        raise RlikeError("R prints a condition with the R code of its call: use conditionMessage")

    def __repr__(self) -> str:
        return f"<{self._classes[0]}: {self.message}>"


class TryError(RCondition):
    """The value of R's `try` after an error, which `try_error` makes. It has the `message`.

    Examples
    --------
    >>> isinstance(try_error(stop("no rows"), silent=True), TryError)
    True
    """


@method("class", RCondition)
def _class(x: RCondition) -> Sequence[str]:
    return x._classes


def _joined(parts: tuple[object, ...]) -> str:
    given = (x.message if isinstance(x, RCondition) else x for x in parts if x is not None)
    return "".join(text for x in given for text in coerce.labels(coerce.flatten(to_value(x))))


def message(*parts: object) -> None:
    """R's `message`: write a line to standard error.

    Parameters
    ----------
    *parts : vectors
        Joined with nothing between them.

    Examples
    --------
    >>> message("Pass ", 2, " is done")
    """
    errors.message(_joined(parts))


def warning(*parts: object) -> None:
    """R's `warning`: issue an `RlikeWarning`.

    Parameters
    ----------
    *parts : vectors
        Joined with nothing between them.

    Examples
    --------
    >>> warning("only ", 3, " rows are left")
    """
    warnings.warn(_joined(parts), ScriptWarning, stacklevel=2)


def stop(*parts: object) -> RlikeError:
    """R's `stop`: the error to raise, as in `raise stop("no rows")`.

    Parameters
    ----------
    *parts : vectors
        Joined with nothing between them.

    Returns
    -------
    RlikeError

    Examples
    --------
    >>> print(stop("only ", 3, " rows are left"))
    only 3 rows are left
    """
    return ScriptError(_joined(parts))


def stopifnot(*conditions: object) -> None:
    """R's `stopifnot`: raise `RlikeError` unless every element of every condition is TRUE.

    Parameters
    ----------
    *conditions : logical vectors

    Examples
    --------
    >>> stopifnot(c(1, 2) > 0)
    """
    for place, condition in enumerate(conditions, 1):
        truth = to_value(condition)
        truth = truth if isinstance(truth, Record | None) else coerce.flatten(truth)
        if not (isinstance(truth, Logical) and (truth.values == 1).all()):
            raise RlikeError(f"condition {place} of stopifnot is not all TRUE")


def caught(problem: RlikeError | RlikeWarning) -> RCondition:
    """What R's `tryCatch` gives to a handler, for an exception that `except` has caught.

    rlike stops at a few things that R takes, and its messages say more than R's. So one that did
    not come from `stop` or `warning` is reported in a warning, the first time that it is caught.

    Parameters
    ----------
    problem : RlikeError or RlikeWarning

    Returns
    -------
    RCondition
        With its `message`.

    Examples
    --------
    >>> caught(stop("no rows"))
    <simpleError: no rows>
    """
    kind = "warning" if isinstance(problem, Warning) else "error"
    if not isinstance(problem, ScriptError | ScriptWarning):
        _report_once(kind, str(problem))
    return RCondition(str(problem), (f"simple{kind.title()}", kind, "condition"))


@lru_cache
def _report_once(kind: str, text: str) -> None:
    errors.warn(f"caught rlike's {kind}, for which R may have other words or none: {text}")


def try_error(problem: RlikeError, silent: bool = False) -> TryError:
    """What R's `try` gives after an error, for an exception that `except` has caught.

    Parameters
    ----------
    problem : RlikeError
        It is reported as by `caught`.
    silent : bool
        Whether to keep the message off standard error.

    Returns
    -------
    TryError

    Examples
    --------
    >>> class_(try_error(stop("no rows"), silent=True))
    'try-error'
    """
    text = caught(problem).message
    if not silent:
        print(f"Error : {text}", file=sys.stderr)
    return TryError(text, ("try-error",))


def conditionMessage(c: RCondition) -> str:
    """R's `conditionMessage`: the text of an error or a warning.

    Parameters
    ----------
    c : RCondition
        From `caught`.

    Returns
    -------
    str

    Examples
    --------
    >>> conditionMessage(caught(stop("no rows")))
    'no rows'
    """
    if not isinstance(c, RCondition):
        raise RlikeError(f"conditionMessage takes what caught() gives, not a {type(c).__name__}")
    return c.message


@contextmanager
def _rs_warnings(*, are_raised: bool) -> Iterator[None]:
    with warnings.catch_warnings():
        for text, category in ((_AS_IN_R, RlikeWarning), ("", ScriptWarning)):
            warnings.filterwarnings("error" if are_raised else "ignore", text, category)
        yield


@contextmanager
def stopping_at_warnings() -> Iterator[None]:
    """R's `tryCatch(warning =)`: inside `with`, an `RlikeWarning` is raised as an exception.

    Returns
    -------
    A context manager. A warning that rlike differs from R is still only shown.

    Examples
    --------
    >>> try:
    ...     with stopping_at_warnings():
    ...         warning("few rows")
    ... except RlikeWarning as w:
    ...     print(w)
    few rows
    """
    with _rs_warnings(are_raised=True):
        yield


@contextmanager
def suppressWarnings() -> Iterator[None]:
    """R's `suppressWarnings`: inside `with`, no `RlikeWarning` is shown.

    Returns
    -------
    A context manager. A warning that rlike differs from R is still shown.

    Examples
    --------
    >>> with suppressWarnings():
    ...     as_numeric(c("1", "a"))
    [1]  1 NA
    """
    with _rs_warnings(are_raised=False):
        yield
