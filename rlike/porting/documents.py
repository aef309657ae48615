"""The code and the prose of a script, an R Markdown or Quarto document, or a notebook."""

import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Literal, NamedTuple, TypeAlias

from rlike.errors import RlikeError, warn
from rlike.syntax.tokens import tokenize

Language: TypeAlias = Literal["r", "python"]

_MARKDOWN = (".rmd", ".qmd")
_NOTEBOOK = ".ipynb"
_FENCE = re.compile(r"(?P<indent>[ \t>]*)(?P<ticks>`{3,})\s*(?P<header>[^`]*)")
_HEADER = re.compile(r"\{\s*(?P<language>\w+)(?P<options>[ ,].*)?\}\s*")
#: What Python reads in place of a byte that the encoding does not allow.
_UNREADABLE = re.compile("[\udc80-\udcff]")
_NOT_RUN = re.compile(r"\beval\s*=\s*F(ALSE)?\b|^#\|\s*eval\s*:\s*(false|FALSE|no)\b", re.M)


class DocumentChunk(NamedTuple):
    """A stretch of code or of prose, without fences and without its last line break."""

    is_code: bool
    text: str
    #: Its first line in the file, from 1. A notebook's lines run on from cell to cell.
    line: int


def is_document(path: Path) -> bool:
    """Whether the file holds its code in chunks or cells."""
    return path.suffix.lower() in (*_MARKDOWN, _NOTEBOOK)


def read_chunks(
    path: Path, language: Language = "r", encoding: str | None = None
) -> list[DocumentChunk]:
    """The file's chunks in order. A plain script is one chunk.

    Code in another language, or with `eval = FALSE`, is part of the prose, fences and all.
    """
    try:
        text = path.read_text(encoding or "utf-8-sig", "surrogateescape")
    except OSError as problem:
        raise RlikeError(f"cannot open file '{path}': {problem.strerror}") from None
    except (LookupError, UnicodeError) as problem:
        raise RlikeError(f"cannot read '{path}' as '{encoding}': {problem}") from None
    if _UNREADABLE.search(text):
        _check_unreadable(code_of(_chunks(text, path, language)), path, encoding or "UTF-8")
    return _chunks(_UNREADABLE.sub("\N{REPLACEMENT CHARACTER}", text), path, language)


def _chunks(text: str, path: Path, language: Language) -> list[DocumentChunk]:
    if not is_document(path):
        return [DocumentChunk(True, text.removesuffix("\n"), 1)]
    is_notebook = path.suffix.lower() == _NOTEBOOK
    chunks = _cells(text, path) if is_notebook else _fenced(text.split("\n"), language, path)
    return [chunk for chunk in chunks if chunk.text.strip()]


def _check_unreadable(code: str, path: Path, encoding: str) -> None:
    """R runs a script whose bytes in another encoding are all in its comments."""
    advice = "give the script's encoding, as in encoding='windows-1252'"
    for token in tokenize(code):
        if found := _UNREADABLE.search(code, token.position, token.end):
            line = code.count("\n", 0, found.start()) + 1
            raise RlikeError(f"line {line} of '{path}' is not {encoding}: {advice}")
    warn(f"some comments in '{path}' are not {encoding}. To keep them readable, {advice}")


def code_of(chunks: Iterable[DocumentChunk]) -> str:
    """The code alone, with each line where it is in the file."""
    lines: list[str] = []
    for chunk in chunks:
        if chunk.is_code:
            lines += [""] * (chunk.line - 1 - len(lines)) + chunk.text.split("\n")
    return "\n".join([*lines, ""])


def _cells(text: str, path: Path) -> Iterator[DocumentChunk]:
    try:
        cells = [(cell["cell_type"], "".join(cell["source"])) for cell in json.loads(text)["cells"]]
    except (ValueError, KeyError, TypeError):
        raise RlikeError(f"'{path}' is not a Jupyter notebook") from None
    line = 1
    for kind, source in cells:
        chunk = DocumentChunk(kind == "code", source.removesuffix("\n"), line)
        yield chunk
        line += chunk.text.count("\n") + 1


def _fenced(lines: list[str], language: Language, path: Path) -> Iterator[DocumentChunk]:
    prose_start = 0
    fences = ((i, fence) for i, line in enumerate(lines) if (fence := _FENCE.fullmatch(line)))
    for start, opening in fences:
        closings = (i for i, f in fences if not f["header"] and f["ticks"] >= opening["ticks"])
        end = next(closings, None)
        header = _HEADER.fullmatch(opening["header"])
        if not header or header["language"].lower() != language:
            continue
        if end is None:
            raise RlikeError(f"the chunk at line {start + 1} of '{path}' has no closing ```")
        code = "\n".join(line.removeprefix(opening["indent"]) for line in lines[start + 1 : end])
        settings = [header["options"] or "", *re.findall(r"(?m)^#\|.*", code)]
        if not _NOT_RUN.search("\n".join(settings)):
            yield DocumentChunk(False, "\n".join(lines[prose_start:start]), prose_start + 1)
            yield DocumentChunk(True, code, start + 2)
            prose_start = end + 1
    yield DocumentChunk(False, "\n".join(lines[prose_start:]).removesuffix("\n"), prose_start + 1)
