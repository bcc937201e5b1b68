"""The French Hunspell dictionary, read for the lemmas of a word and the forms of a lemma.

Words are looked up by their folded key, so that a missing accent still finds its word.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from parsers.french.folding import fold
from service.hints.words import spelled

# The dictionary lists these plurals as words of their own.
_SINGULARS = {
    "yeux": "oeil",
    "cieux": "ciel",
    "aulx": "ail",
    "aïeux": "aïeul",
    "messieurs": "monsieur",
    "messeigneurs": "monseigneur",
    "mesdames": "madame",
    "mesdemoiselles": "mademoiselle",
    "gentilshommes": "gentilhomme",
    "bonshommes": "bonhomme",
}


class Entry(NamedTuple):
    """A headword, and the two-letter flags of the suffix tables that inflect it."""

    headword: str
    flags: tuple[str, ...]

    @property
    def lemma(self) -> str:
        return _SINGULARS.get(self.headword, self.headword.lower())

    @property
    def is_name(self) -> bool:
        return not self.headword.islower()


class Reading(NamedTuple):
    entry: Entry
    form: str
    conjugated: bool


class _Suffix(NamedTuple):
    strip: str
    add: str
    condition: str
    conjugated: bool

    def reading(self, entry: Entry) -> Reading | None:
        word = entry.headword
        if not (word.endswith(self.strip) and _ending(self.condition).search(word)):
            return None
        return Reading(entry, word.removesuffix(self.strip).lower() + self.add, self.conjugated)


class Hunspell:
    def __init__(self, affixes: Path, headwords: Path) -> None:
        self._tables: dict[str, list[_Suffix]] = defaultdict(list)
        # By the key of what they add, then of what they strip, then by flag.
        self._suffixes: dict[str, dict[str, dict[str, list[_Suffix]]]] = {}
        for flag, suffix in _suffixes_in(_read(affixes)):
            self._tables[flag].append(suffix)
            strips = self._suffixes.setdefault(fold(suffix.add), {})
            strips.setdefault(fold(suffix.strip), {}).setdefault(flag, []).append(suffix)
        self._longest_suffix = max(map(len, self._suffixes))
        self._lines = _lines_by_key(_read(headwords))
        self.alike = lru_cache(maxsize=8192)(self._alike)

    def readings(self, spelling: str) -> list[Reading]:
        """The readings of a word spelt exactly so."""
        return [reading for reading in self.alike(fold(spelling)) if reading.form == spelling]

    def likeliest(self, spelling: str) -> list[Reading]:
        """Its exact readings, or else those with other accents."""
        return self.readings(spelling) or list(self.alike(fold(spelling)))

    def forms(self, entry: Entry) -> Iterator[Reading]:
        yield Reading(entry, entry.headword.lower(), False)
        for flag in entry.flags:
            yield from filter(None, (one.reading(entry) for one in self._tables.get(flag, ())))

    def _alike(self, key: str) -> tuple[Reading, ...]:
        """The readings of every word that folds to this key."""
        found = [Reading(entry, entry.headword.lower(), False) for entry in self._entries(key)]
        for cut in range(max(len(key) - self._longest_suffix, 0), len(key) + 1):
            for strip, by_flag in self._suffixes.get(key[cut:], {}).items():
                for entry in self._entries(key[:cut] + strip):
                    suffixes = (one for flag in entry.flags for one in by_flag.get(flag, ()))
                    found += filter(None, (suffix.reading(entry) for suffix in suffixes))
        return tuple(dict.fromkeys(found))

    def _entries(self, key: str) -> Iterator[Entry]:
        for line in self._lines.get(key, "").split():
            headword, _, flags = line.partition("/")
            yield Entry(headword, tuple(re.findall("..", flags)))


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8").replace("œ", "oe").replace("æ", "ae")


@lru_cache(maxsize=1024)
def _ending(condition: str) -> re.Pattern[str]:
    return re.compile(f"{condition}$")


def _suffixes_in(affixes: str) -> Iterator[tuple[str, _Suffix]]:
    awaited = 0
    for line in affixes.splitlines():
        match line.split():
            case ["SFX", _, _, count]:
                awaited += int(count)
            case ["SFX", flag, strip, added, condition, *_]:
                awaited -= 1
                add, _, elisions = added.partition("/")
                # There are no tags, but only a conjugated verb may follow n’ and not d’.
                conjugated = "n'" in elisions and "d'" not in elisions
                _ending(condition)  # A damaged one must fail now, not in the middle of a text.
                yield (
                    flag,
                    _Suffix(strip.strip("0"), spelled(add.strip("0")), condition, conjugated),
                )
    if awaited:
        raise ValueError("the affix file is cut short")


def _lines_by_key(headwords: str) -> dict[str, str]:
    """Lines stay unparsed until they are asked for, and all are folded at once, for speed."""
    count, *lines = headwords.strip().split("\n")
    # The count is only approximate.
    if len(lines) < 0.99 * int(count):
        raise ValueError("the word file is cut short")
    decomposed = unicodedata.normalize("NFD", spelled("\n".join(lines)))
    keys = re.sub(r"[\u0300-\u036f]|/.*", "", decomposed).split("\n")
    by_key: dict[str, str] = {}
    for key, line in zip(keys, lines, strict=True):
        by_key[key] = f"{by_key[key]} {line}" if key in by_key else line
    return by_key
