"""A translation as the text of a Python script or of a notebook."""

from __future__ import annotations

import ast
import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from rlike.errors import RlikeError
from rlike.porting.documents import DocumentChunk
from rlike.porting.imports import Imports
from rlike.porting.line_layout import laid_out
from rlike.porting.translating.code import Line, Omission, imported
from rlike.porting.translating.surroundings import DataSet, Surroundings
from rlike.porting.translating.translator import Translator
from rlike.syntax.script import parse_script
from rlike.syntax.tree import Block

#: Each chunk's prose or code.
Parts = list[str | list[Line]]

_LATE_BINDING = "# ruff: noqa: B023 (as in R, a function reads a variable when it runs)"
_BY_POSITION = (
    Line(f'{imported("options", "rlike")}(pair_by="position")', "# as R pairs rows"),
    Line(),
)


class Translation(NamedTuple):
    """A port that has not been saved yet."""

    text: str
    omissions: tuple[Omission, ...]
    #: The data sets that it reads, by the names of their files.
    data_sets: dict[str, DataSet]


def translated(
    chunks: Sequence[DocumentChunk],
    script: Path,
    *,
    as_notebook: bool = False,
    encoding: str | None = None,
) -> Translation:
    """The port of a script's chunks. Files that it names are looked for beside `script`."""
    try:
        blocks = [parse_script(x.text, x.line) if x.is_code else None for x in chunks]
    except RlikeError as problem:
        raise RlikeError(f"{script}, {problem}") from None
    whole = Block(tuple(x for block in blocks if block for x in block.statements))
    surroundings = Surroundings(script.parent, encoding)

    def one_pass(first: Translator | None) -> tuple[Translator, Parts]:
        surroundings.restart()
        translator = Translator(whole, surroundings, is_notebook=as_notebook, first_pass=first)
        pairs = zip(chunks, blocks, strict=True)
        return translator, [
            x.text if code is None else translator.top_level(code) for x, code in pairs
        ]

    translator, parts = one_pass(None)
    # It can be written more plainly once its functions' arguments and its sums' uses are known.
    if translator.passed or translator.counters:
        translator, parts = one_pass(translator)
    if translator.may_pair_by_label:
        next(part for part in parts if isinstance(part, list))[:0] = _BY_POSITION
    lines = [line for part in parts if isinstance(part, list) for line in part]
    imports = Imports(lines, translator.spellings.taken)
    parts = [part if isinstance(part, str) else imports.resolved(part) for part in parts]
    text = (_notebook if as_notebook else _script)(imports.lines(filled=as_notebook), parts)
    code = "".join(line.code for line in lines)
    data_sets = {file: x for file, x in surroundings.to_save.items() if file in code}
    return Translation(text, tuple(line.omission for line in lines if line.omission), data_sets)


def _script(imports: list[str], parts: Parts) -> str:
    """Prose becomes comments."""
    lines: list[Line] = []
    for part in parts:
        if isinstance(part, str):
            part = [Line(comment=f"# {x}".rstrip()) for x in part.strip("\n").split("\n")]
        lines += [*part, Line()]
    body = laid_out(lines)
    if _closes_over_a_loop("\n".join(body)):
        imports = [_LATE_BINDING, *imports]
    gap = [""] * (1 + bool(body and re.match("def ", next((x for x in body if x[:1] != "#"), ""))))
    return "".join(f"{line}\n" for line in ([*imports, *gap] if imports else []) + body)


def _closes_over_a_loop(code: str) -> bool:
    """Whether a function made inside a loop reads a variable that the loop assigns."""

    def names(node: ast.AST, use: type) -> set[str]:
        return {x.id for x in ast.walk(node) if isinstance(x, ast.Name) and isinstance(x.ctx, use)}

    for loop in (x for x in ast.walk(ast.parse(code)) if isinstance(x, ast.For | ast.While)):
        for function in (x for x in ast.walk(loop) if isinstance(x, ast.Lambda | ast.FunctionDef)):
            own = names(function, ast.Store) | {x.arg for x in function.args.args}
            if names(loop, ast.Store) & (names(function, ast.Load) - own):
                return True
    return False


def _notebook(imports: list[str], parts: Parts) -> str:
    """Prose becomes Markdown cells. A plain script gets a cell for each paragraph."""
    cells = [("code", "\n".join(imports))] * bool(imports)
    for part in parts:
        if isinstance(part, str):
            cells.append(("markdown", part.strip("\n")))
            continue
        code = "\n".join(laid_out(part))
        paragraphs = re.split(r"\n\n+(?=\S)", code) if len(parts) == 1 else [code]
        cells += [("code", paragraph) for paragraph in paragraphs if paragraph]
    notebook = {
        "cells": [_cell(kind, text, place) for place, (kind, text) in enumerate(cells)],
        "metadata": {
            "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}
        },
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return json.dumps(notebook, indent=1, ensure_ascii=False) + "\n"


def _cell(kind: str, text: str, place: int) -> dict[str, object]:
    cell = {"cell_type": kind, "id": f"cell-{place}", "metadata": {}}
    results: dict[str, object] = {"execution_count": None, "outputs": []} if kind == "code" else {}
    return {**cell, **results, "source": text.splitlines(keepends=True)}
