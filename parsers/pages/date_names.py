"""The names of months and weekdays, from Babel's locale data.

A language pack shortens them in its own way, so a word counts for the names that it begins.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Literal

_USUAL = ("fr", "en")
# For a page that does not state its language: those of the engines' main language packs.
_OTHERS = tuple("de es it pt nl pl ru uk cs sk hu ro tr sv da nb fi el ca bg hr sl".split())
_SHORTEST = 2


def month_of(word: str, language: str) -> int | None:
    """From 1. None if the word is no month, or may be two."""
    return _rank(word, "months", language) if len(word) > _SHORTEST else None


def weekday_of(word: str, language: str) -> int | None:
    """From 0, which is Monday."""
    return _rank(word, "days", language)


def fold(text: str) -> str:
    decomposed = unicodedata.normalize("NFKD", text.replace("’", "'").lower())
    return " ".join("".join(c for c in decomposed if not unicodedata.combining(c)).split())


def _rank(word: str, kind: Literal["months", "days"], language: str) -> int | None:
    for languages in ((language,), _USUAL, _OTHERS) if word else ():
        if ranks := {rank for code in languages for rank in _starts(kind, code).get(word, ())}:
            return ranks.pop() if len(ranks) == 1 else None
    return None


@cache
def _starts(kind: str, language: str) -> Mapping[str, set[int]]:
    ranks: dict[str, set[int]] = defaultdict(set)
    for rank, name in _names(kind, language):
        word = max(re.findall(r"[^\W\d_]+", fold(name)), key=len, default="")
        for length in range(_SHORTEST, len(word) + 1):
            ranks[word[:length]].add(rank)
    return ranks


def _names(kind: str, language: str) -> Iterator[tuple[int, str]]:
    from babel import Locale, localedata  # not for an idle tick to load

    if re.fullmatch("[a-z]{2,3}", language) and localedata.exists(language):
        for context in getattr(Locale(language), kind).values():
            for width in ("wide", "abbreviated"):
                yield from context[width].items()
