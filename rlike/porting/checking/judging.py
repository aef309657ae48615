"""Say of each statement whether the port prints the same results, and if not, why."""

import re
from collections.abc import Iterator, Sequence
from statistics import mode

from rlike.errors import listed
from rlike.porting.checking.lines import PrintedLine, is_caption, read_lines
from rlike.porting.checking.numbers import Number, PortNumbers, is_tie
from rlike.porting.checking.pairing import Passage, pair
from rlike.porting.checking.report import DEPARTURE, DIFFERENT, LAYOUT, ROUNDING, SAME, Verdict

_NEGATIONS = ("not", "no", "non")


class Judge:
    """Holds the port's output, and which of its lines a verdict has accounted for."""

    def __init__(self, port: list[PrintedLine], departures: Sequence[str]) -> None:
        self._port = port
        self._departures = departures
        self._explained: set[int] = set()

    def verdicts(self, passages: list[Passage]) -> list[Verdict]:
        """A verdict on each passage."""
        for passage in passages:
            self._explained.update(passage.span)
        first = [self._verdict(passage) for passage in passages]
        # Only now is it known which lines are no other statement's.
        return [
            verdict if verdict.kind in (DIFFERENT, DEPARTURE) else self._surplus(passage) or verdict
            for passage, verdict in zip(passages, first, strict=True)
        ]

    def unexplained(self) -> list[PrintedLine]:
        """The port's lines that hold numbers and answer to nothing in R's output."""
        lines = (line for place, line in enumerate(self._port) if place not in self._explained)
        return [line for line in lines if line.results]

    def _verdict(self, passage: Passage) -> Verdict:
        if passage.is_verbatim:
            return self._of_verbatim(passage)
        twin = self._twin(passage)
        self._pair_ties(passage)
        if passage.statement.kind == "report":
            self._pair_moved(passage)
        if any(number.partner is None for number in passage.results):
            return self._lacking(passage, twin)
        if not passage.results and not twin:
            return self._of_words(passage)
        if changed := _changed_labels(passage, twin) or self._swapped_labels(passage):
            theirs, ours = zip(*changed, strict=True)
            return _said(passage, DIFFERENT, "the text differs", theirs, ours)
        pairs = [(n, n.partner) for n in passage.results if n.partner]
        rough = [(r, port) for r, port in pairs if r.value != port.value]
        if not rough:
            return _said(passage, LAYOUT)
        # Further digits that round to R's are not worth a word.
        doubtful = [
            f"{r.text} as {p.text}" for r, p in rough if abs(r.value - p.value) > r.unit * 0.501
        ]
        return _said(passage, ROUNDING, listed(doubtful, 3))

    def _of_verbatim(self, passage: Passage) -> Verdict:
        """Case and punctuation are layout, except in the strings of two vectors."""
        both = zip(passage.lines, (self._port[place] for place in passage.span), strict=True)
        changed = [(r, port) for r, port in both if r.spelling != port.spelling]
        vectors = [(r, port) for r, port in changed if r.is_of_a_vector and port.is_of_a_vector]
        is_text = not passage.results and not is_caption(passage.statement)
        if is_text and any(r.strings != port.strings for r, port in vectors):
            return _said(passage, DIFFERENT, "the text differs", *zip(*vectors, strict=True))
        return _said(passage, LAYOUT if changed else SAME)

    def _twin(self, passage: Passage) -> list[tuple[PrintedLine, PrintedLine]]:
        """R's lines beside the port's, if the port has R's layout."""
        shape = [(len(line.words), len(line.numbers)) for line in passage.lines]
        starts = [number.partner.line - number.line for number in passage.results if number.partner]
        free = (place for place in passage.region if place not in self._explained)
        start = mode(starts) if starts else next(free, -1)
        places = range(start, start + len(shape))
        if places[0] not in passage.region or places[-1] not in passage.region:
            return []
        ours = self._port[places.start : places.stop]
        if [(len(line.words), len(line.numbers)) for line in ours] != shape:
            return []
        if not passage.results and passage.lines[0].is_of_a_vector != ours[0].is_of_a_vector:
            return []
        self._explained.update(places)
        return list(zip(passage.lines, ours, strict=True))

    def _spare(self, passage: Passage) -> list[Number]:
        return [n for place in passage.region for n in self._port[place].numbers if not n.partner]

    def _pair_ties(self, passage: Passage) -> None:
        """Pair a number that is rounded the other way, if it stands where R's does."""
        spare = set(self._spare(passage))
        ours = [number for place in passage.region for number in self._port[place].numbers]
        following = dict(zip([None, *ours], ours, strict=False))
        previous = None
        for number in passage.results:
            candidate = following.get(previous)
            while not number.partner and candidate in spare and candidate:
                if is_tie(number, candidate, passage.statement.values):
                    pair(number, candidate)
                    self._explained.add(candidate.line)
                spare.remove(candidate)
                candidate = following.get(candidate)
            previous = number.partner or previous

    def _pair_moved(self, passage: Passage) -> None:
        """Another program's report gives `R-squared: 0.75` in another place, but by that name."""
        for line in (line for line in passage.lines if line.is_prose):
            for number in (number for number in line.results if not number.partner):
                spare = self._spare(passage)
                agreement = PortNumbers(spare).agreeing_with(number)
                for other in (n for n, agrees in zip(spare, agreement, strict=True) if agrees):
                    words = self._port[other.line].words
                    if words != line.words and set(words) & set(line.words):
                        pair(number, other)
                        self._explained.add(other.line)
                        break

    def _lacking(self, passage: Passage, twin: list[tuple[PrintedLine, PrintedLine]]) -> Verdict:
        lacking = [number for number in passage.results if not number.partner]
        theirs = [passage.lines[place] for place in dict.fromkeys(n.line for n in lacking)]
        if changed := [(r, port) for r, port in twin if r.key != port.key]:
            theirs, ours = [r for r, _ in changed], [port for _, port in changed]
        else:
            places = dict.fromkeys(n.line for n in self._spare(passage) if not n.is_label)
            places = {p: None for p in places if p in passage.span or p not in self._explained}
            ours = [self._port[place] for place in places]
            self._explained.update(places)
        warning = self._departure(lacking, passage) if ours else None
        verb = "R has" if ours else "the port does not print"
        reason = warning or f"{verb} {listed(number.text for number in lacking)}"
        return _said(passage, DEPARTURE if warning else DIFFERENT, reason, theirs, ours)

    def _departure(self, lacking: list[Number], passage: Passage) -> str | None:
        """rlike's warnings that it differs from R, if they quote R's figures."""
        used, quoted = [], set()
        for warning in self._departures:
            figures = [n for line in read_lines(warning) for n in line.numbers if not n.is_whole]
            candidates = PortNumbers(figures)
            if found := {n.line for n in lacking if candidates.agreeing_with(n).any()}:
                used.append(warning)
                quoted |= found
        # A report is one computation, which one figure accounts for. A loop's lines are not.
        is_whole = passage.statement.kind == "report" or quoted == {n.line for n in lacking}
        return " ".join(dict.fromkeys(used)) if used and is_whole else None

    def _of_words(self, passage: Passage) -> Verdict:
        """Text with no number in it is a result too, unless it is a caption."""
        if is_caption(passage.statement):
            return _said(passage, LAYOUT)
        wanted = [word for line in passage.lines for word in line.words]
        places = [place for place in passage.region if place not in self._explained]
        homes = [place for place in places for _ in self._port[place].words]
        words = [word for place in places for word in self._port[place].words]
        n_strings = sum(len(line.strings) for line in passage.lines)
        for start in range(len(words) - len(wanted) + 1):
            stop = start + len(wanted)
            if words[start:stop] != wanted or (start and words[start - 1] in _NEGATIONS):
                continue
            if sum(len(self._port[p].strings) for p in set(homes[start:stop])) in (0, n_strings):
                return _said(passage, LAYOUT)
        ours = [self._port[place] for place in places]
        return _said(passage, DIFFERENT, "the port does not print this text", passage.lines, ours)

    def _swapped_labels(self, passage: Passage) -> list[tuple[PrintedLine, PrintedLine]]:
        """The rows whose numbers the port gives under the name of another row."""
        named = list(_named_numbers(passage.lines))
        names = {name for name, _ in named}
        return [
            (passage.lines[number.line], port)
            for name, number in named
            if number.partner and (port := self._port[number.partner.line]).words in names
            if port.words != name
        ]

    def _surplus(self, passage: Passage) -> Verdict | None:
        """More numbers than R has, in what is plainly the same vector or table."""
        own = self._port[passage.span.start : passage.span.stop]
        shapes = {(line.words, len(line.numbers)) for line in passage.lines}
        longer = [
            line
            for line in own
            if any(not number.partner for number in line.results)
            and (not line.words or (line.words, len(line.numbers)) in shapes)
            and not _are_labels(line, passage)
        ]
        longer += self._further_lines(passage, own)
        if not longer:
            return None
        return _said(passage, DIFFERENT, "the port has other numbers too", passage.lines, longer)

    def _further_lines(self, passage: Passage, own: list[PrintedLine]) -> Iterator[PrintedLine]:
        for place in (passage.span.start - 1, passage.span.stop) if own else ():
            if place in self._explained or place not in passage.region:
                continue
            line = self._port[place]
            if not line.results or _are_labels(line, passage):
                continue
            alike = [other for other in own if len(other.numbers) == len(line.numbers)]
            is_repeat = bool(line.words) and any(line.words == other.words for other in alike)
            is_row = (
                len(alike) > 1 and not line.is_prose and bool(line.words) == bool(alike[-1].words)
            )
            goes_on = line.is_of_a_vector and not line.text.lstrip().startswith("[1]")
            if is_repeat or is_row or goes_on:
                self._explained.add(place)
                yield line


def _named_numbers(lines: list[PrintedLine]) -> Iterator[tuple[tuple[str, ...], Number]]:
    """The first number of each row, and each element of a named vector, with its name."""
    for above, line in zip([None, *lines], lines, strict=False):
        if line.words and line.results:
            yield line.words, line.results[0]
        elif above and not above.results and len(names := above.text.split()) == len(line.results):
            for name, number in zip(names, line.results, strict=True):
                yield from ((cell.words, number) for cell in read_lines(name) if cell.words)


def _are_labels(line: PrintedLine, passage: Passage) -> bool:
    """Whether the line's spare numbers are R's labels, or count columns from 0."""
    labels = {n.value for other in passage.lines for n in other.numbers if n.is_label}
    labels |= {label / 100 for label in labels}  # pandas writes 25% as 0.25.
    labels |= {n.value for n in line.numbers if n.is_label and n.partner}  # Paired too early.
    spare = [number.value for number in line.results if not number.partner]
    return set(spare) <= labels or [n.value for n in line.numbers] == [*range(max(len(spare), 2))]


def _said(
    passage: Passage,
    kind: str,
    reason: str = "",
    theirs: Sequence[PrintedLine] = (),
    ours: Sequence[PrintedLine] = (),
) -> Verdict:
    in_r, in_port = (tuple(line.text for line in lines) for lines in (theirs, ours))
    return Verdict(passage.statement.line, passage.statement.code, kind, reason, in_r, in_port)


def _changed_labels(
    passage: Passage, twin: list[tuple[PrintedLine, PrintedLine]]
) -> list[tuple[PrintedLine, PrintedLine]]:
    """In R's own layout, another word is another result, unless the script spells the word out."""
    if is_caption(passage.statement):
        return []
    # In `if (p < 0.05) "yes" else "no"`, the words that are spelt out are the result.
    is_plain = passage.results and re.match(r"\s*(cat|print|paste|sprintf)", passage.statement.code)
    is_fixed = is_plain and not re.search(r"\bif(else)?\b", passage.statement.code)
    strings = " ".join(re.findall(r"\"[^\"]*\"|'[^']*'", passage.statement.code)) * bool(is_fixed)
    captions = {word for line in read_lines(strings.replace("\\n", " ")) for word in line.words}
    # Another printer has its own headings, and then only R's words in other places count.
    cells = (both for r, port in twin for both in zip(r.numbers, port.numbers, strict=True))
    has_rs_digits = all(a.text == b.text for a, b in cells if not a.is_label)
    own_words = {word for line in passage.lines for word in line.words}

    def is_changed(r: PrintedLine, port: PrintedLine) -> bool:
        words = zip(r.words, port.words, strict=True)
        labels = ((a, b) for a, b in zip(r.numbers, port.numbers, strict=True) if a.is_label)
        # pandas counts rows from 0, and columns that have no names.
        shifts = {a.value - b.value for a, b in labels if a.is_whole or not b.is_whole}
        is_renumbered = shifts not in (set(), {0}, {1})
        others = [b for a, b in words if a != b and a not in captions]
        return is_renumbered or any(has_rs_digits or word in own_words for word in others)

    return [lines for lines in twin if is_changed(*lines)]
