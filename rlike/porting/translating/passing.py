"""Matched arguments in the order and the spelling that Python takes."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from rlike.porting.translating import code as py
from rlike.porting.translating.code import Code, NotPortable, called, imported, string
from rlike.porting.translating.context import Context
from rlike.porting.translating.matching import DOTS, Matched


class Passed(NamedTuple):
    """An argument as Python gets it."""

    keyword: str | None
    code: Code


def written(passed: Sequence[Passed]) -> list[str]:
    """The arguments in order. One with a name is wrapped if one without follows it."""
    last_bare = max((k for k, x in enumerate(passed) if x.keyword is None), default=-1)
    keywords = [x.keyword for x in passed]
    last_bare = max(
        [last_bare, *(k for k, x in enumerate(keywords) if x in keywords[k + 1 :] and x)]
    )
    texts = []
    for place, (keyword, code) in enumerate(passed):
        if keyword is None:
            texts.append(code.text)
            continue
        is_plain = py.is_identifier(keyword)
        text = f"{keyword}={code.text}" if is_plain else f"**{{{string(keyword)}: {code.text}}}"
        if texts and not is_plain and texts[-1].startswith("**{") and place > last_bare:
            text = f"{texts.pop()[:-1]}, {text[3:]}"
        texts.append(called(imported("named"), text) if place <= last_bare else text)
    return texts


def with_dots(context: Context, passed: list[Passed], has_dots: bool) -> list[str]:
    """`...` goes on as `*args` after the arguments by position, and `**kwargs` at the end."""
    texts = written(passed)
    if not has_dots:
        return texts
    if context.read(DOTS) is None:
        raise NotPortable("`...` is used outside a function that has it")
    bare = max((k + 1 for k, x in enumerate(passed) if x.keyword is None), default=0)
    return [*texts[:bare], "*args", *texts[bare:], "**kwargs"]


def arranged(
    matched: Sequence[tuple[Matched, Code]], leading: Sequence[str], python: dict[str, str]
) -> list[Passed]:
    """By position what R had so and Python can, and the rest by name, in the order written."""
    in_dots = [(m, code) for m, code in matched if m.parameter == DOTS and m.name is None]
    places = [
        leading.index(m.parameter) for m, _ in matched if m.parameter in leading and not m.name
    ]
    given = {m.parameter: code for m, code in matched}
    count = len(leading) if in_dots else max(places, default=-1) + 1
    count = next((k for k in range(count) if leading[k] not in given), count)
    if in_dots and count < len(leading):
        raise NotPortable("an argument is left empty before others that go by position")
    by_position = leading[:count]
    return [
        *(Passed(None, given[name]) for name in by_position),
        *(Passed(None, code) for _, code in in_dots),
        *(
            Passed(python.get(m.parameter) or py.identifier(m.name or ""), code)
            for m, code in matched
            if m.parameter not in by_position and (m.parameter != DOTS or m.name)
        ),
    ]
