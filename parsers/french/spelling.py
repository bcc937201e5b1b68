"""Knowing a keyword again in an old spelling, a phone's, or with a slip in it."""

import re
from collections.abc import Callable, Iterable
from functools import cached_property, lru_cache
from itertools import groupby

from rapidfuzz.distance import OSA
from rapidfuzz.process import extract

SHORTEST_FORGIVEN = 5
_SHORTEST_HEARD = 4
_SOUNDS = {
    "eau": "o", "au": "o", "ai": "e", "ei": "e", "ez": "e", "er": "e", "ph": "f", "qu": "k",
    "ck": "k", "c": "k", "q": "k", "ch": "ch", "ce": "se", "ci": "si", "ge": "je", "gi": "ji",
    "en": "an", "z": "s",
}  # fmt: skip
_SOUND = re.compile(r"eau|a[ui]|ei|e[zr]$|ph|qu|c[khei]?|q|g[ei]|en(?![aeiou])|z")
# As old French has them: `teste`, `sainct`, `hault`, `deffense`.
_SILENT = re.compile(r"(?<=[aeioun])s(?=[tpcqmnl])|c(?=t)|(?<=[ao]u)l(?=[tdx])|(.)(?=\1)|[sx]$")


@lru_cache(maxsize=8192)
def sound(word: str) -> str:
    """What two spellings of one word have in common."""
    spoken = _SILENT.sub("", word.removeprefix("h").replace("y", "i").replace("oit", "ait"))
    return _SOUND.sub(lambda letters: _SOUNDS[letters[0]], spoken)


def _grouped(forms: Iterable[str], key: Callable[[str], str]) -> dict[str, list[str]]:
    return {part: list(alike) for part, alike in groupby(sorted(forms, key=key), key)}


class Keywords:
    """Each keyword is its folded forms, the likeliest first. `others` are words to leave alone."""

    def __init__(self, keywords: Iterable[Iterable[str]], others: Iterable[str] = ()) -> None:
        self._keyword_of: dict[str, int] = {}
        for number, forms in enumerate(keywords):
            for form in forms:
                self._keyword_of.setdefault(form, number)
        self._others = frozenset(others)
        self._forgiven = [form for form in self._keyword_of if len(form) >= SHORTEST_FORGIVEN]

    @cached_property
    def _by_sound(self) -> dict[str, str]:
        return {sound(form): form for form in reversed(self._keyword_of)}

    @cached_property
    def _by_stump(self) -> dict[str, str]:
        ending = (item for item in self._by_sound.items() if item[0].endswith(tuple("etdk")))
        return {heard[:-1]: form for heard, form in ending}

    @cached_property
    def _by_beginning(self) -> dict[str, list[str]]:
        return _grouped(self._forgiven, lambda form: form[:_SHORTEST_HEARD])

    @cached_property
    def _by_end(self) -> dict[str, list[str]]:
        return _grouped(self._forgiven, lambda form: form[-2:])

    @cached_property
    def _by_start(self) -> dict[str, list[str]]:
        return _grouped(self._forgiven, lambda form: form[:2])

    def respelt(self, word: str) -> str | None:
        """The keyword that sounds the same: `espee`, `nivo`."""
        return self._by_sound.get(sound(word)) if len(word) >= _SHORTEST_HEARD else None

    def slipped(self, word: str) -> str | None:
        """The one keyword that it misses by a silent ending, or by one slip."""
        if len(word) >= _SHORTEST_HEARD - 1:
            heard = sound(word)
            if cut_short := self._by_sound.get(heard) or self._by_stump.get(heard):
                return cut_short
        if len(word) < SHORTEST_FORGIVEN - 1:
            return None
        # One slip leaves either the first two letters or the last two as they should be.
        near = [*self._by_start.get(word[:2], ()), *self._by_end.get(word[-2:], ())]
        close = extract(word, near, scorer=OSA.distance, score_cutoff=1, limit=None)
        forms = sorted((form for form, _, _ in close), key=self._forgiven.index)
        return forms[0] if len({self._keyword_of[form] for form in forms}) == 1 else None

    def slipped_in_a_compound(self, word: str) -> str | None:
        """A part may be short where the whole is not: `croche-peid`."""
        close = extract(word, list(self._keyword_of), scorer=OSA.distance, score_cutoff=1, limit=2)
        return close[0][0] if len(close) == 1 and len(word) >= _SHORTEST_HEARD else None

    def abridged(self, word: str) -> str | None:
        """The shortest that it begins, as `protec` does `protection`."""
        alike = self._by_beginning.get(word[:_SHORTEST_HEARD], ())
        return min((form for form in alike if form.startswith(word)), key=len, default=None)

    def mend(self, word: str) -> str:
        is_known = word in self._keyword_of or word in self._others
        return word if is_known or len(word) < _SHORTEST_HEARD else self.slipped(word) or word
