"""A fit as one file for `Rscript`, with its data written out as constants."""

import math

import numpy as np

from rlike.arrays import Floats, quiet
from rlike.bridge.description import fit_code, has_summary, printing_options_code
from rlike.bridge.quoting import hexadecimal_code, number_code, string_code
from rlike.bridge.vectors import Cells, indented
from rlike.models.protocols import Rows

# Rscript parses an unfinished statement again at each new line, which takes quadratic time.
# So only this many cells are written in place, and the rest in short statements beforehand.
_CELLS_IN_PLACE = 3000
_CELLS_A_STATEMENT = 100
_CELLS_A_LINE = 10

_HEADING = """\
# A model from the Python package rlike, with its data. Run it with Rscript, or source() it.
# Numbers are whole numbers over a power of ten, or hexadecimal, because R reads those exactly.
"""
_UTF8 = """\
# This file is in UTF-8.
for (.locale in c("C.UTF-8", "en_US.UTF-8")) {
  if (!l10n_info()[["UTF-8"]]) suppressWarnings(Sys.setlocale("LC_CTYPE", .locale))
}
"""
_ENGLISH = """\
# The first level is the baseline, and rlike sorts text as English does.
if (capabilities("ICU") && !interactive()) icuSetCollate(locale = "en_US")
"""


def script_of(fit: Rows) -> str:
    """The text that `write_r_script` saves."""
    constants = _Constants()
    code = fit_code(fit, constants.code)
    printing = [f".saved <- options({printing_options_code()})", "on.exit(options(.saved))"]
    printing.append("print(summary(fit))" if has_summary(fit) else "print(coef(fit))")
    parts = [
        _ENGLISH,
        *constants.statements,
        f"fit <- {code}\n",
        f"local({{\n{indented(printing)}\n}})\n",
    ]
    body = "\n".join(parts)
    return "\n".join([_HEADING, body] if body.isascii() else [_HEADING, _UTF8, body])


class _Constants:
    def __init__(self) -> None:
        #: For each vector too long to write in place, the code that fills a variable with it.
        self.statements: list[str] = []
        self._room = _CELLS_IN_PLACE

    def code(self, cells: Cells) -> str:
        if isinstance(cells, np.ndarray):
            mode, (words, divisor) = "double", _number_words(cells)
        else:
            mode, words, divisor = "character", list(map(string_code, cells)), 1
        scaling = f" / {divisor}" if divisor > 1 else ""
        if not words:
            return f"{mode}()"
        if len(words) <= self._room:
            self._room -= len(words)
            lines = [", ".join(part) for _, part in _parts(words, _CELLS_A_LINE)]
            inside = f"\n{indented(lines, ',')}\n" if lines[1:] else lines[0]
            return f"c({inside}){scaling}"
        name = f".data{len(self.statements) + 1}"
        filling = (
            f"{name}[{start + 1}:{start + len(part)}] <- c({','.join(part)})\n"
            for start, part in _parts(words, _CELLS_A_STATEMENT)
        )
        self.statements.append(f"{name} <- {mode}({len(words)})\n{''.join(filling)}")
        return name + scaling


def _parts(words: list[str], size: int) -> list[tuple[int, list[str]]]:
    return [(start, words[start : start + size]) for start in range(0, len(words), size)]


def _number_words(values: Floats) -> tuple[list[str], int]:
    """The numbers as constants, and what to divide them by. Division is correctly rounded."""
    finite = values[np.isfinite(values)]
    with quiet():
        for divisor in (10**places for places in range(10)):
            whole = np.round(finite * divisor)
            if (np.abs(whole) < 1e15).all() and (whole / divisor == finite).all():
                scaled = np.round(values * divisor).tolist()
                return [f"{x:.0f}" if math.isfinite(x) else _special(x) for x in scaled], divisor
    return [hexadecimal_code(x) if math.isfinite(x) else _special(x) for x in values.tolist()], 1


def _special(x: float) -> str:
    return "NA_real_" if math.isnan(x) else number_code(x)
