"""Numbers and durations, in figures or in words."""

import re
from datetime import timedelta

from parsers.french.folding import fold

_UNITS = "zero un deux trois quatre cinq six sept huit neuf dix onze douze treize quatorze quinze"
SPELT = {word: value for value, word in enumerate(_UNITS.split())} | {
    "une": 1,
    "seize": 16,
    "vingt": 20,
    "vingts": 20,
    "trente": 30,
    "quarante": 40,
    "cinquante": 50,
    "soixante": 60,
    "cent": 100,
    "cents": 100,
}
_WORD = "|".join(SPELT)
_FIGURES = r"[+-]?\d+(?:[.,]\d)?"
# `un` is an article far more often than a number.
_IN_WORDS = (
    rf"(?!une? (?!en |points? |[^a-z]))(?:{_WORD})(?: (?:et (?=une? |onze))?(?:{_WORD})){{0,4}}"
)
NUMBER = rf"(?:{_FIGURES}|{_IN_WORDS})"
_LONGEST_NUMBER = 9


def number_in(words: list[str]) -> float:
    """The value of the tokens that `NUMBER` matched."""
    if words[0] not in SPELT:
        return float(words[0][:_LONGEST_NUMBER].replace(",", "."))
    total = 0
    for value in (SPELT[word] for word in words if word != "et"):
        if value == 100:
            total = max(total, 1) * 100
        elif value == 20 and total % 100 == 4:
            total += 76  # quatre-vingts
        else:
            total += value
    return total


_UNIT_SECONDS = {
    "s|sec|secondes?": 1,
    "m|mn|min|minutes?": 60,
    "h|heures?": 3600,
    "j|jours?|journees?": 86400,
    "sem|semaines?": 604800,
}
_DURATION_PART = re.compile(rf"({_FIGURES}|(?:(?:{_WORD}) )*(?:{_WORD})) ?([a-z]+)?(?: et)? ?")


def read_duration(written: str) -> timedelta | None:
    """`30s`, `10min`, `48h`, `3j`, `1h30`, `deux jours`. A bare `24` is no duration."""
    rest, seconds, unit = fold(written).strip(), 0.0, None
    while rest:
        part = _DURATION_PART.match(rest)
        if part is None or part[1].startswith("-"):
            return None
        if part[2] is None:
            unit = 60 if unit == 3600 else None
        else:
            unit = next((n for u, n in _UNIT_SECONDS.items() if re.fullmatch(u, part[2])), None)
        if unit is None:
            return None
        seconds += number_in(part[1].split()) * unit
        rest = rest[part.end() :]
    return timedelta(seconds=min(seconds, 1e10)) if unit else None
