"""A table before it has a format. Each cell is written three ways, and users' text is escaped."""

from __future__ import annotations

import html
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

_LATEX_ESCAPES = str.maketrans(
    {
        **{character: f"\\{character}" for character in "_&%$#{}"},
        "\\": r"\textbackslash ",
        "^": r"$\hat{\mkern6mu}$",
        "~": r"\textasciitilde ",
        "<": r"\textless ",
        ">": r"\textgreater ",
        "*": r"\textasteriskcentered ",
        "|": r"\textbar ",
    }
)


@dataclass(frozen=True)
class Cell:
    """What a cell holds, in each format."""

    text: str
    latex: str
    html: str
    #: The number of columns that it covers.
    span: int = 1

    def __add__(self, other: Cell | str) -> Cell:
        other = plain(other) if isinstance(other, str) else other
        return Cell(self.text + other.text, self.latex + other.latex, self.html + other.html)

    def over(self, span: int) -> Cell:
        """The same across several columns."""
        return Cell(self.text, self.latex, self.html, span)


def plain(text: str) -> Cell:
    """Text that means only itself."""
    text = " ".join(text.splitlines())
    return Cell(text, text.translate(_LATEX_ESCAPES), html.escape(text, quote=False))


def code(text: str) -> Cell:
    """R code, such as the name of a term. Outside LaTeX, R drops carets and spaces some signs."""
    cell = plain(re.sub(r"([<>|*]) ?", r"\1 ", text.replace("^", "")).rstrip())
    return Cell(cell.text, plain(text).latex, cell.html)


def italic(text: str) -> Cell:
    """In italics."""
    cell = plain(text)
    return Cell(cell.text, rf"\textit{{{cell.latex}}}", f"<em>{cell.html}</em>")


def raised(text: str) -> Cell:
    """A superscript, or nothing."""
    cell = plain(text)
    latex = "*".join(plain(part).latex for part in text.split("*"))
    return Cell(text, f"$^{{{latex}}}$", f"<sup>{cell.html}</sup>") if text else cell


BLANK = plain("")
MINUS = Cell("-", "$-$", "-")

#: What a row is for, which decides its spacing in LaTeX and whether its numbers are aligned.
Role = Literal["caption", "spaced heading", "numbers", "term", "below", "gap", "plain", "note"]


class Row(NamedTuple):
    """The first cell is the row's label."""

    cells: Sequence[Cell]
    role: Role = "plain"


#: A line across the table, or one under the caption that leaves out the labels.
Rule = Literal["single", "double", "partial"]


class TextTable(NamedTuple):
    """Rows and rules from top to bottom."""

    parts: Sequence[Row | Rule]
    n_columns: int
    kind: Literal["models", "summary", "contents"]
