"""Forgiving one slip in a keyword."""

from collections.abc import Iterable

from rapidfuzz.distance import OSA
from rapidfuzz.process import extractOne

SHORTEST_FORGIVEN = 5
_ELIDED = "jl"


class Vocabulary:
    """A grammar's keywords. Each argument is one keyword: its folded forms, space-separated.

    `others` are ordinary words that lie one slip from a keyword and must be left alone.
    """

    def __init__(self, *keywords: str, others: str = "") -> None:
        self._keywords = [keyword.split() for keyword in keywords]
        self._forms = {form for forms in self._keywords for form in forms}
        self._known = self._forms | set(others.split())
        self._forgiven = [form for form in self._forms if len(form) >= SHORTEST_FORGIVEN]

    def slips(self, words: Iterable[str]) -> dict[str, str]:
        """Those of the words that `mend` changes, and what they become."""
        return {word: right for word in set(words) if (right := self.mend(word)) != word}

    def mend(self, word: str) -> str:
        """The keyword that `word` misses by one slip, if only one is that close; else `word`.

        A missing apostrophe gives two words: `jvise` is `j vise`.
        """
        if word in self._known or len(word) < SHORTEST_FORGIVEN - 1:
            return word
        if word[0] in _ELIDED and word[1:] in self._forms:
            return f"{word[0]} {word[1:]}"
        if extractOne(word, self._forgiven, scorer=OSA.distance, score_cutoff=1) is None:
            return word
        close = [form for forms in self._keywords if (form := _closest(word, forms))]
        return close[0] if len(close) == 1 else word


def _closest(word: str, forms: list[str]) -> str | None:
    for form in forms:
        if len(form) >= SHORTEST_FORGIVEN and OSA.distance(word, form, score_cutoff=1) == 1:
            return form
    return None
