"""Lay formatted cells out as R prints vectors and matrices, wrapped at the `width` option."""

import unicodedata
from collections.abc import Iterable, Sequence

from rlike.printing.numbers import Numbers, format_numbers
from rlike.printing.options import current

_ESCAPES = {ord(c): f"\\{letter}" for c, letter in zip("\a\b\f\n\r\t\v", "abfnrtv", strict=True)}


def _character_width(character: str) -> int:
    if unicodedata.category(character) in ("Mn", "Me", "Cf") and character != "\N{SOFT HYPHEN}":
        return 0
    if "\u1160" <= character <= "\u11ff":  # Hangul vowels and finals join the letter before.
        return 0
    return 2 if unicodedata.east_asian_width(character) in "WF" else 1


def display_width(text: str) -> int:
    """The terminal columns that text takes: two for a wide character, none for a combining one."""
    return len(text) if text.isascii() else sum(map(_character_width, text))


def widest(texts: Sequence[str]) -> int:
    """The greatest display width."""
    return max(map(len if "".join(texts).isascii() else display_width, texts), default=0)


def align_right(text: str, width: int) -> str:
    """Pad on the left to a display width."""
    return " " * (width - display_width(text)) + text


def align_left(text: str, width: int) -> str:
    """Pad on the right to a display width."""
    return text + " " * (width - display_width(text))


def aligned(texts: Sequence[str], right: bool = False) -> list[str]:
    """Pad to a common width, as R's `format` pads text."""
    width = widest(texts)
    if "".join(texts).isascii():
        return [text.rjust(width) if right else text.ljust(width) for text in texts]
    return [(align_right if right else align_left)(text, width) for text in texts]


def _escape(character: str) -> str:
    code = ord(character)
    if unicodedata.category(character) not in ("Cc", "Cs", "Zl", "Zp"):
        return character
    return _ESCAPES.get(code) or (f"\\{code:03o}" if code < 128 else f"\\u{code:04x}")


def escaped(text: str) -> str:
    """Text as R prints it, with backslashes and control characters spelled out."""
    text = text.replace("\\", "\\\\")
    return text if text.isprintable() else "".join(map(_escape, text))


def quoted(text: str) -> str:
    """Text as R prints it between double quotes."""
    return '"' + escaped(text).replace('"', '\\"') + '"'


def _labels(names: Iterable[object]) -> list[str]:
    labels = list(map(str, names))
    together = "".join(labels)
    return labels if escaped(together) == together else list(map(escaped, labels))


def named_vector(names: Iterable[object], cells: Sequence[str], gap: int = 1) -> list[str]:
    """Rows of names above rows of cells, all of one width."""
    count = len(cells)
    padded = aligned([*_labels(names), *cells], right=True)
    if not padded:
        return []
    per_line = max(1, current().width // (display_width(padded[0]) + gap))
    space = " " * gap
    return [
        space.join(row[start : start + per_line]) + space
        for start in range(0, count, per_line)
        for row in (padded[:count], padded[count:])
    ]


def unnamed_vector(cells: Sequence[str], right: bool = True) -> list[str]:
    """Cells of one width, each line led by the position of its first: `[1]`."""
    padded = aligned(cells, right)
    margin = len(str(len(cells))) + 2
    per_line = max(1, (current().width - margin) // (widest(cells) + 1))
    return [
        " ".join([f"[{start + 1}]".rjust(margin), *padded[start : start + per_line]])
        for start in range(0, len(cells), per_line)
    ]


def matrix(
    row_names: Iterable[object] | None,
    column_names: Iterable[object] | None,
    columns: Sequence[Sequence[str]],
    right: bool = True,
    gap: int = 1,
    titles: Sequence[str] | None = None,
) -> list[str]:
    """Columns of cells under their names, in as many blocks as the width needs.

    Where names are None, positions are shown: `[1,]` and `[,1]`. `titles` head the two sets.
    """
    if row_names is None:
        count = len(columns[0]) if columns else 0
        margin = aligned(
            [" " * (len(str(count + 1)) + 3), *(f"[{i + 1},]" for i in range(count))], True
        )
    else:
        margin = aligned(["", *_labels(row_names)] if any(columns) or not columns else ["    "])
    if titles:
        indent = " " * max(2, display_width(titles[0]) - len(margin[0]))
        margin = aligned([titles[0], *(indent + label for label in margin[1:])])
    if column_names is None:
        column_names = [f"[,{j + 1}]" for j in range(len(columns))]

    room = current().width - len(margin[0])
    blocks, used = [[margin]], 0
    for heading, cells in zip(_labels(column_names), columns, strict=True):
        column = aligned([heading, *cells], right)
        width = display_width(column[0]) + gap
        if used and used + width >= room:
            blocks.append([margin])
            used = 0
        blocks[-1].append(column)
        used += width
    space = " " * gap
    above = [" " * display_width(margin[0]) + titles[1]] if titles else []
    return [
        line for block in blocks for line in (*above, *map(space.join, zip(*block, strict=True)))
    ]


def numeric_matrix(
    row_names: Iterable[object] | None,
    column_names: Iterable[object] | None,
    columns: Iterable[Numbers],
    digits: int | None = None,
) -> list[str]:
    """A matrix of numbers as R prints it, each column formatted by itself."""
    return matrix(row_names, column_names, [format_numbers(column, digits) for column in columns])


def strwrap(text: str, width: float | None = None, prefix: str = "") -> list[str]:
    """R's `strwrap` of one paragraph: lines narrower than `width`, by default 90% of the option."""
    room = (0.9 * current().width if width is None else width) - 1 - len(prefix.strip("\t"))
    lines: list[str] = []
    space = ""
    for piece in text.replace("\n", " ").replace("\t", " ").split(" "):
        if not piece:
            # Two spaces survive only after the end of a sentence.
            if lines and lines[-1].rstrip(")\"'")[-1:] in (".", "?", "!"):
                space = "  "
            continue
        if lines and display_width(lines[-1] + space + piece) <= room:
            lines[-1] += space + piece
        else:
            lines.append(piece)
        space = " "
    return [prefix + line for line in lines or [""]]
