"""Column names made fit for formulas, as R's `make.names(unique = TRUE)` makes them."""

import re
import unicodedata
from collections import Counter

_RESERVED = re.compile(
    "if|else|repeat|while|function|for|in|next|break"
    "|TRUE|FALSE|NULL|Inf|NaN|NA|NA_(integer|real|character|complex)_"
)


def make_names(names: list[str]) -> list[str]:
    """Syntactic names, all different. One that needed no change has first claim to itself."""
    made = [_syntactic(name) for name in names]
    taken, seen = set(made), set()
    suffixes: Counter[str] = Counter()
    for i in sorted(range(len(made)), key=lambda i: made[i] != names[i]):
        stem = made[i]
        if stem in seen:
            while made[i] in taken:
                suffixes[stem] += 1
                made[i] = f"{stem}.{suffixes[stem]}"
            taken.add(made[i])
        seen.add(stem)
    return made


def _syntactic(name: str) -> str:
    if not name or not (_is_letter(name[0]) or re.match(r"\.(?![0-9])", name)):
        name = "X" + name
    name = "".join(c if _is_letter(c) or c in "0123456789._" else "." for c in name)
    return name + "." if _RESERVED.fullmatch(name) else name


def _is_letter(character: str) -> bool:
    if character.isascii():
        return character.isalpha()
    # The digits and vowel signs of other scripts count, but separate accents do not.
    category = unicodedata.category(character)
    is_vowel_sign = category in ("Mn", "Mc") and not unicodedata.combining(character)
    return character.isalpha() or category in ("Nd", "Nl") or is_vowel_sign
