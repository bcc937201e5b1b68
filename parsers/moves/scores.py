"""A note made of numeric marks: `poésie 4, humour : 2/5, trois en aisance, pas d'imitation`."""

import re
from collections.abc import Container, Mapping
from dataclasses import dataclass, field

from parsers.moves.french.asides import in_character
from parsers.moves.french.keywords import Vocabulary
from parsers.moves.french.numbers import NUMBER, number_in
from parsers.moves.french.phrases import POLITENESS
from parsers.moves.french.text import Span, Text, phrase

# Several times what every mark at once would take.
_LONGEST_NOTE = 2000
_VALUE = rf"(?P<value>une?(?! \w)|{NUMBER}|une?)"
# In `imitation 4 en poésie`, the number is the next mark's.
_OWN_POINTS = r"(?P<value>[+-]?\d+)(?! en| pour)"
_ARTICLE = r"(?:(?:le|la|l|les|une?) )?"
_TO_VALUE = r"(?:(?:[:=()…-]|a|de|vaut) )*"
_DENIAL = r"(?:pas (?:de|d)|sans|aucune?)"
_BETWEEN = phrase(rf"[^\w\s]|et|plus|avec|mais|puis|merci bien|{POLITENESS}")
_ITEM_END = phrase(r"[,;]")


@dataclass
class Scores:
    """A note as written, repeats included. A mark that is named without a number has None."""

    given: list[tuple[str, float | None]] = field(default_factory=list)
    denied: list[str] = field(default_factory=list)
    unknown: list[str] = field(default_factory=list)


class ScoreReader:
    """`marks` gives each mark's name a pattern of the folded words that stand for it.

    `flags` take no number but their own points. The others may be written out of five, or of ten.
    """

    def __init__(
        self, marks: Mapping[str, str], flags: Container[str] = (), out_of_ten: Container[str] = ()
    ) -> None:
        self._forms: list[tuple[str, re.Pattern[str]]] = []
        for name, words in marks.items():
            mark = rf"{_ARTICLE}(?:{words})"
            most = "10|dix" if name in out_of_ten else "5|cinq"
            value = rf"{_VALUE}(?: (?:/|sur) (?:{most}))?(?: points?| pts?)?"
            forms = [
                rf"(?P<denied>{_DENIAL} {mark}|{mark} {_TO_VALUE}(?:non|aucune?))",
                rf"{mark} {_TO_VALUE}{_OWN_POINTS if name in flags else value}",
                rf"{value} (?:(?:en|de|d|pour|a) )?{mark}",
                rf"{mark}(?: {_TO_VALUE}oui)?",
            ]
            self._forms += [(name, phrase(form)) for form in forms]
        self._any_mark = phrase("|".join(marks.values()))
        keywords = {word for name in marks for word in Text.of(name).words}
        self._vocabulary = Vocabulary(*sorted(keywords))

    def read(self, note: str) -> Scores:
        """An out-of-character remark that names no mark is no part of the note."""
        whole = self._read(note)
        if not whole.unknown or len(note) > _LONGEST_NOTE:
            return whole
        bare = in_character(note)
        return self._read(bare) if self._marks_named(bare) == self._marks_named(note) else whole

    def _marks_named(self, note: str) -> int:
        text = Text.of(note).mended(self._vocabulary)
        return sum(1 for _ in text.find_all(self._any_mark))

    def _read(self, note: str) -> Scores:
        scores = Scores()
        rest = Text.of(note[:_LONGEST_NOTE]).mended(self._vocabulary).whole
        while rest.words:
            rest = rest.since(self._take(rest, scores) or _pass_over(rest, scores))
        if len(note) > _LONGEST_NOTE:
            scores.unknown.append("…")
        return scores

    def _take(self, rest: Span, scores: Scores) -> int | None:
        """Add the mark with which `rest` opens, and tell where it ends."""
        for name, form in self._forms:
            found = rest.opening(form)
            if found is None:
                continue
            value = found.group_if_any("value")
            if "denied" in form.groupindex:
                scores.denied.append(name)
            else:
                scores.given.append((name, number_in(value.words) if value else None))
            return found.end
        return None


def _pass_over(rest: Span, scores: Scores) -> int:
    if between := rest.opening(_BETWEEN):
        return between.end
    item = rest.first().onwards.until(_ITEM_END)
    scores.unknown.append(item.written)
    return item.end
