"""R's `options`: the settings that printing and model fitting consult."""

from collections.abc import Callable, Mapping, Sequence
from math import isfinite
from numbers import Real
from typing import Any, NamedTuple

import numpy as np

from rlike.errors import RlikeError, did_you_mean, warn
from rlike.printing.echo import invisible

Named = str | Callable[..., object]

_CONTRASTS = ("contr.treatment", "contr.sum", "contr.helmert", "contr.poly", "contr.SAS")
NA_ACTIONS = ("na.omit", "na.exclude", "na.fail")


class RSettings(NamedTuple):
    digits: int = 7
    scipen: int = 0
    width: int = 80
    show_signif_stars: bool = True
    contrasts: tuple[str, str] = ("contr.treatment", "contr.poly")
    na_action: str = "na.omit"
    max_print: int = 99999
    repos: tuple[str, ...] = ("https://cloud.r-project.org",)
    pair_by: str = "label"
    integer_overflow: str = "warn"


_settings = RSettings()


def current() -> RSettings:
    """The settings in force."""
    return _settings


def pairs_by_label() -> bool:
    """Whether the labels of pandas objects decide which of their rows go together."""
    return _settings.pair_by == "label"


def options(
    saved: Mapping[str, Any] | None = None,
    /,
    *,
    digits: int | None = None,
    scipen: int | None = None,
    width: int | None = None,
    show_signif_stars: bool | None = None,
    contrasts: Sequence[Named] | Mapping[str, Named] | None = None,
    na_action: Named | None = None,
    max_print: int | None = None,
    repos: str | Sequence[str] | Mapping[str, str] | None = None,
    pair_by: str | None = None,
    integer_overflow: str | None = None,
) -> dict[str, Any]:
    """R's `options`: change settings, and return their previous values.

    Parameters
    ----------
    saved : dict, optional
        What an earlier call returned, to restore it.
    digits, scipen, width, max_print, show_signif_stars
        How numbers and tables are printed.
    contrasts, na_action
        The defaults of models: two codings, for unordered and for ordered factors, and what to do
        about missing values.
    repos : str
        Where `data` fetches a package that your R lacks.
    pair_by : str
        How formulas and tests pair the rows of pandas objects: by "label", the default, or by
        "position" as R does. R has no such option, and ported scripts set it.
    integer_overflow : str
        What arithmetic on integers gives past 2^31: the true value if "warn", the default, and R's
        NA if "NA". Either way there is a warning. Ported scripts set this too.

    Returns
    -------
    dict
        The previous values of those that were given, which a prompt does not echo. With none
        given, it is every setting.

    Examples
    --------
    >>> old = options(digits=3)
    >>> rprint(2 / 3)
    [1] 0.667
    >>> options(old)
    """
    global _settings
    if not isinstance(saved, Mapping | None):
        raise RlikeError(f"invalid argument: {saved!r}; give name=value, or use getOption to read")
    given: tuple[object, ...]
    given = (digits, scipen, width, show_signif_stars, contrasts, na_action, max_print, repos)
    given += (pair_by, integer_overflow)
    wanted = {_field(name): value for name, value in (saved or {}).items()}
    wanted |= {name: v for name, v in zip(RSettings._fields, given, strict=True) if v is not None}
    previous = _settings._asdict()
    _settings = _settings._replace(**{name: _CHECKS[name](v) for name, v in wanted.items()})
    return invisible({name: previous[name] for name in wanted}) if wanted else previous


def getOption(x: str, default: Any = None) -> Any:
    """R's `getOption`: one setting of `options`.

    Parameters
    ----------
    x : str
        Its name, with dots or underscores.
    default : optional
        What to give if there is no such setting.

    Returns
    -------
    The setting's value.

    Examples
    --------
    >>> getOption("digits")
    7
    """
    if not isinstance(x, str):
        raise RlikeError(f"'x' must be a character string, the name of an option, not {x!r}")
    return _settings._asdict().get(x.replace(".", "_"), default)


def summary_digits(digits: int | None) -> int:
    """The digits that R prints a model or a summary with."""
    return max(3, current().digits - 3) if digits is None else digits


def as_digits(value: object) -> int:
    """A valid number of significant digits."""
    return _within(value, "digits", 1, 22)


def _field(name: str) -> str:
    field = str(name).replace(".", "_")
    if field not in RSettings._fields:
        raise RlikeError(f"rlike has no option '{name}'{did_you_mean(field, RSettings._fields)}")
    return field


def _within(value: object, name: str, least: int, most: int) -> int:
    if not isinstance(value, Real) or not least <= float(value) <= most or float(value) % 1:
        raise RlikeError(f"invalid '{name}' parameter, allowed {least}...{most}, not {value!r}")
    return int(float(value))


def _scipen(value: Any) -> int:
    if not isinstance(value, Real) or not isfinite(value):
        raise RlikeError(f"invalid 'scipen': {value!r} is not a finite number")
    wanted = int(float(value))
    used = min(max(wanted, -9), 9999)
    if used != wanted:
        warn(f"invalid 'scipen' {wanted}, used {used}")
    return used


def _flag(value: object) -> bool:
    if not isinstance(value, Real | np.bool_) or value not in (True, False):
        raise RlikeError(f"option 'show_signif_stars' must be True or False, not {value!r}")
    return bool(value)


def _dotted(value: object, choices: Sequence[str], option: str) -> str:
    name = str(getattr(value, "__name__", value)).replace("_", ".")
    if name not in choices:
        raise RlikeError(f"invalid value for '{option}': {name} is not one of {', '.join(choices)}")
    return name


def _contrasts(value: Any) -> tuple[str, ...]:
    if isinstance(value, Mapping) and value.keys() == {"unordered", "ordered"}:
        value = value["unordered"], value["ordered"]
    pair = np.array(value, dtype=object)
    if pair.shape != (2,):
        raise RlikeError(
            "invalid value for 'contrasts': give one for unordered factors and one for ordered, "
            'such as ["contr.sum", "contr.poly"]'
        )
    return tuple(_dotted(name, _CONTRASTS, "contrasts") for name in pair)


def _repositories(value: Any) -> tuple[str, ...]:
    addresses = np.ravel(list(value.values()) if isinstance(value, Mapping) else value).tolist()
    if not addresses or not all(isinstance(url, str) and "://" in url for url in addresses):
        raise RlikeError(f"invalid value for 'repos': {value!r} is not one or more URLs")
    return tuple(addresses)


_CHECKS: dict[str, Callable[[Any], Any]] = {
    "digits": as_digits,
    "scipen": _scipen,
    "width": lambda value: _within(value, "width", 10, 10000),
    "show_signif_stars": _flag,
    "contrasts": _contrasts,
    "na_action": lambda value: _dotted(value, NA_ACTIONS, "na_action"),
    "max_print": lambda value: _within(value, "max.print", 1, 2**31 - 1),
    "repos": _repositories,
    "integer_overflow": lambda value: _dotted(value, ("warn", "NA"), "integer_overflow"),
    "pair_by": lambda value: _dotted(value, ("label", "position"), "pair_by"),
}
