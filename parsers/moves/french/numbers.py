"""Numbers, in figures or in words, and the labels that they stand beside."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import timedelta
from itertools import pairwise

from parsers.moves.french.folding import fold
from parsers.moves.french.text import Span, Text, phrase

_UNITS = "zero un deux trois quatre cinq six sept huit neuf dix onze douze treize quatorze quinze"
_VALUES = {word: value for value, word in enumerate(_UNITS.split())} | {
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
_WORD = "|".join(_VALUES)
_FIGURES = r"[+-]?\d+(?:[.,]\d)?"
# `un` is an article far more often than a number.
_IN_WORDS = (
    rf"(?!une? (?!en |points? |[^a-z]))(?:{_WORD})(?: (?:et (?=une? |onze))?(?:{_WORD})){{0,4}}"
)
NUMBER = rf"(?:{_FIGURES}|{_IN_WORDS})"
_LONGEST_NUMBER = 9

_AMOUNT = phrase(rf"(?P<first>{NUMBER})(?: (?P<added>\+\d+)(?: = (?P<total>\d+))?)?")
_LABEL_TO_NUMBER = re.compile(r"(?:(?:totale?|est|vaut|sera|de|d|a|avec|[:=(-]) ?){0,3}")
_NUMBER_TO_LABEL = re.compile(r"(?:(?:points?|pts?|en|de|d|a|pour|dans|sur|la|l|ma|mon) ?){0,4}")


@dataclass(frozen=True)
class Amount:
    value: float
    signed: bool
    span: Span


def number_in(words: list[str]) -> float:
    """The value of the tokens that `NUMBER` matched."""
    if words[0] not in _VALUES:
        return float(words[0][:_LONGEST_NUMBER].replace(",", "."))
    total = 0
    for value in (_VALUES[word] for word in words if word != "et"):
        if value == 100:
            total = max(total, 1) * 100
        elif value == 20 and total % 100 == 4:
            total += 76  # quatre-vingts
        else:
            total += value
    return total


def labelled_amounts(text: Text, labels: Mapping[str, re.Pattern[str]]) -> dict[str, list[Amount]]:
    """Pair labels with numbers, on either side: `Force 8`, `For: 8`, `F8`, `8 en force`."""
    items: list[tuple[Span, str | None]] = [(span, None) for span in text.find_all(_AMOUNT)]
    items += [(span, key) for key, label in labels.items() for span in text.find_all(label)]
    items.sort(key=lambda item: item[0].start)
    # In `8 force 6 charisme` the 6 could go either way: keep the pairing that serves most labels.
    pairs = max(_pair(items, labels_first=True), _pair(items, labels_first=False), key=len)
    amounts: dict[str, list[Amount]] = {}
    for key, number, label in pairs:
        whole = Span(text, min(number.start, label.start), max(number.end, label.end))
        amounts.setdefault(key, []).append(_amount(number, whole))
    return amounts


def _pair(
    items: list[tuple[Span, str | None]], *, labels_first: bool
) -> list[tuple[str, Span, Span]]:
    links = []
    for index, ((left, left_key), (right, right_key)) in enumerate(pairwise(items)):
        between = Span(left.text, left.end, min(right.start, left.end + 5)).folded
        if left_key and not right_key and _LABEL_TO_NUMBER.fullmatch(between):
            links.append((0, index, (left_key, right, left)))
        elif right_key and not left_key and _NUMBER_TO_LABEL.fullmatch(between):
            same_line = not right.text.tokens[right.start].opens_line
            if same_line and len(right.folded) > 1:
                links.append((int(labels_first), index, (right_key, left, right)))
    taken: set[int] = set()
    pairs = []
    for _, index, pair in sorted(links, key=lambda link: link[:2]):
        if taken.isdisjoint((index, index + 1)):
            taken.update((index, index + 1))
            pairs.append(pair)
    return pairs


def _amount(number: Span, whole: Span) -> Amount:
    """`8 +3` and `8 +3 = 11` both give 11."""
    first, added, total = (number.group(name) for name in ("first", "added", "total"))
    terms = [total] if total else [term for term in (first, added) if term]
    value = sum(number_in(term.words) for term in terms)
    return Amount(value, signed=terms[0].folded[0] in "+-", span=whole)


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
