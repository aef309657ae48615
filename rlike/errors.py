"""How rlike stops and warns, and the phrases that its messages share."""

import math
import os
import sys
import warnings
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from difflib import get_close_matches
from types import FrameType
from typing import Any

_PACKAGE = os.path.dirname(__file__) + os.sep
# Cached properties and decorators put the standard library between two frames of ours, and
# `df.pipe(lm)` puts a frame library between the user's and ours.
_PASS_THROUGH = ("functools", "contextlib", "pandas", "polars")
#: A pattern for the warnings that tell how rlike differs from R. No other warning names R.
ABOUT_R = r"\bR\b(?!-)"
_HELD: ContextVar[list[str] | None] = ContextVar("held_warnings", default=None)


class RlikeError(ValueError):
    """Raised where R stops. The message holds R's words, then the cause."""


class ObjectNotFound(RlikeError):
    """A formula names a variable that is in neither the data nor the caller's scope."""


class RlikeWarning(UserWarning):
    """Issued where R warns."""


def user_frame() -> tuple[FrameType, int]:
    """The nearest calling frame outside rlike, and its stack level as seen by our caller."""
    frame, level = sys._getframe(1), 1
    while frame.f_back and (
        frame.f_code.co_filename.startswith(_PACKAGE)
        or str(frame.f_globals.get("__name__")).partition(".")[0] in _PASS_THROUGH
    ):
        frame, level = frame.f_back, level + 1
    return frame, level


def warn(message: str) -> None:
    """Warn, pointing at the user's line however deep the call."""
    if (held := _HELD.get()) is None:
        warnings.warn(message, RlikeWarning, stacklevel=user_frame()[1])
    else:
        held.append(message)


@contextmanager
def held_warnings() -> Iterator[list[str]]:
    """Collect this thread's warnings, for work whose user is on another thread or machine."""
    token = _HELD.set(held := list[str]())
    try:
        yield held
    finally:
        _HELD.reset(token)


def message(text: str) -> None:
    """Tell the user something on standard error, where R's `message` does."""
    print(text, file=sys.stderr)


def did_you_mean(name: str, known: Iterable[str]) -> str:
    """A clause that offers the likely spelling, or nothing."""
    by_lowercase = {candidate.lower(): candidate for candidate in known}
    close = get_close_matches(name.lower(), by_lowercase, n=1)
    return f"; did you mean '{by_lowercase[close[0]]}'?" if close else ""


def listed(items: Iterable[Any], most: int = 5) -> str:
    """The first few items, and how many more there are."""
    everything = list(items)
    shown = ", ".join(map(str, everything[:most]))
    return shown if len(everything) <= most else f"{shown} and {len(everything) - most} more"


def listed_rows(labels: Collection[Any]) -> str:
    """Some rows by label, for a message."""
    return f"row{'s' * (len(labels) > 1)} {listed(labels)}"


def completed(name: str, known: Collection[str]) -> str | None:
    """The one known name that `name` spells or abbreviates, as R's `pmatch` finds it."""
    matches = [name] if name in known else [full for full in known if full.startswith(name)]
    return matches[0] if name and len(matches) == 1 else None


def match_arg(value: Any, choices: Sequence[str], argument: str) -> str:
    """The one choice that `value` spells or abbreviates, as R's `match.arg` finds it."""
    if isinstance(value, str) and (choice := completed(value, choices)):
        return choice
    offered = ", ".join(f"'{choice}'" for choice in choices)
    raise RlikeError(f"'{argument}' should be one of {offered}, not {value!r}")


def as_count(value: Any, argument: str, least: int = 0) -> int:
    """A whole number that may be written as a float, as `1e6` is in R."""
    try:
        if value == int(value) and value >= least:
            return int(value)
    except (TypeError, ValueError, OverflowError):
        pass
    raise RlikeError(f"invalid '{argument}' argument: {value!r} is not a whole number >= {least}")


def as_number(value: Any, argument: str, least: float = -math.inf) -> float:
    """One number, which may be infinite or NaN."""
    try:
        if not value < least:
            return float(value)
    except (TypeError, ValueError):
        pass
    limit = f" >= {least:g}" * (least > -math.inf)
    raise RlikeError(f"invalid '{argument}' argument: {value!r} is not a number{limit}")


def check_level(level: float, argument: str = "level") -> float:
    """A confidence level, which is a share and not a percentage."""
    if not 0 <= as_number(level, argument) <= 1:
        raise RlikeError(f"'{argument}' must be between 0 and 1, such as 0.95, not {level!r}")
    return level
