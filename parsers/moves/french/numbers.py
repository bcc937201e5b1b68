"""Numbers, in figures or in words, and the labels that they stand beside."""

import re
from collections.abc import Iterator, Mapping, Set
from dataclasses import dataclass
from datetime import timedelta
from itertools import pairwise
from typing import NamedTuple

from parsers.moves.french.effort import spend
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

_AMOUNT = phrase(
    rf"(?P<first>{NUMBER})(?: (?P<added>\+\d+)(?: = (?P<total>\d+))?)?"
    rf"(?: ou (?P<other>{NUMBER}))?"
)
_TOWARDS_NUMBER = frozenset(
    "total totale est vaut sera de d a avec je j mets met place ajoute : = ( - … .".split()
)
_LONGEST_GAP = 6
# What it costs to pair a number and work it out, in characters looked at.
_A_NUMBER = 400
_NUMBER_TO_LABEL = re.compile(r"(?:(?:points?|pts?|en|de|d|a|pour|dans|sur|la|l|ma|mon) ?){0,4}")


@dataclass(frozen=True)
class Amount:
    value: float
    signed: bool
    span: Span

    @property
    def as_rating(self) -> float:
        """The dash of `Force-8` is no minus sign."""
        return self.value if " -" in self.span.written else abs(self.value)


class _Link(NamedTuple):
    key: str
    label: Span
    number: Span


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


def labelled_amounts(
    text: Text, labels: Mapping[str, re.Pattern[str]], through: Set[str] = frozenset()
) -> dict[str | None, list[Amount]]:
    """Pair labels with numbers, on either side: `Force 8`, `For: 8`, `F8`, `8 en force`.

    `through` are words that may stand between a label and its number. Numbers with no label come
    under None.
    """
    numbers = []
    for number in text.find_all(_AMOUNT):
        spend(_A_NUMBER)
        numbers.append(number)
    items: list[tuple[Span, str | None]] = [(span, None) for span in numbers]
    items += [(span, key) for key, label in labels.items() for span in text.find_all(label)]
    items.sort(key=lambda item: item[0].start)
    links = list(_links(items, _TOWARDS_NUMBER | through))
    # In `8 force 6 charisme` the 6 could go either way: keep the pairing that serves most labels.
    labels_first = sorted(links, key=lambda link: link.number.start < link.label.start)
    paired = {link.number.start: link for link in max(_pair(labels_first), _pair(links), key=len)}
    amounts: dict[str | None, list[Amount]] = {}
    for number in numbers:
        link = paired.get(number.start)
        label = link.label if link else number
        whole = Span(text, min(number.start, label.start), max(number.end, label.end))
        amounts.setdefault(link.key if link else None, []).extend(_amounts(number, whole))
    return amounts


def _links(items: list[tuple[Span, str | None]], towards_number: Set[str]) -> Iterator[_Link]:
    for (left, left_key), (right, right_key) in pairwise(items):
        if right.start - left.end > _LONGEST_GAP:
            continue
        between = Span(left.text, left.end, right.start)
        if left_key and not right_key and towards_number >= set(between.words):
            yield _Link(left_key, left, right)
        elif right_key and not left_key and _NUMBER_TO_LABEL.fullmatch(between.folded):
            tokens = right.text.tokens
            # A lone letter follows its number only when glued to it: `8F`, but not `8 c'est`.
            glued = tokens[right.start].start == tokens[left.end - 1].end
            if not tokens[right.start].opens_line and (len(right.folded) > 1 or glued):
                yield _Link(right_key, right, left)


def _pair(links: list[_Link]) -> list[_Link]:
    """The first links that share no label and no number."""
    taken: set[int] = set()
    pairs = []
    for link in links:
        if taken.isdisjoint(ends := (link.label.start, link.number.start)):
            taken.update(ends)
            pairs.append(link)
    return pairs


def _amounts(number: Span, whole: Span) -> list[Amount]:
    """`8 +3` gives 11. `8 ou 9` gives both, and so does a sum that its total belies."""
    first, added, total, other = (
        number.group(name) for name in ("first", "added", "total", "other")
    )
    readings = [
        [term for term in (first, added) if term],
        *([term] for term in (total, other) if term),
    ]
    values = {sum(number_in(term.words) for term in terms): terms[0] for terms in readings}
    return [Amount(value, term.folded[0] in "+-", whole) for value, term in values.items()]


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
