"""Where the dictionaries are: in `heraut_data`, which `hatch_build.py` fills at install time.

Sounds are in Lexique's alphabet, one character each: `replet` is `R°plE`.
"""

import gzip
import re
import zlib
from bisect import bisect_left
from collections.abc import Callable, Iterator
from functools import cached_property
from importlib.util import find_spec
from pathlib import Path
from threading import Lock
from typing import Generic, TypeVar

from rapidfuzz.distance import Prefix

from parsers.french.lexicon import Headword
from service.hints.hunspell import Hunspell
from service.hints.words import spelled

# Lexique: how words sound, and how often they are used.

# Forms come in six bands. These are their typical uses per million words.
_USES = {"10": 4.2, "20": 1.0, "30": 0.27, "40": 0.1, "50": 0.04, "60": 0.02}


class Lexique:
    def __init__(self, sounds: Path, bands: Path) -> None:
        self._sounds = {form: sound for form, _, sound, _ in _rows(sounds)}
        self._uses = {form: _USES[band] for form, band in _rows(bands)}
        if not (self._sounds and self._uses):
            raise ValueError("a table is empty")

    def __contains__(self, spelling: str) -> bool:
        return spelling in self._sounds

    def uses(self, spelling: str) -> float:
        """Per million words, roughly."""
        return self._uses.get(spelling, 0)

    def sound(self, spelling: str) -> str:
        """A word that is not listed borrows the sound of the one that ends most like it."""
        if spelling in self._sounds:
            return self._sounds[spelling]
        backwards = spelling[::-1]
        place = bisect_left(self._backwards, backwards)
        neighbours = self._backwards[max(place - 1, 0) : place + 1]
        shared, closest = max((Prefix.similarity(backwards, one), one) for one in neighbours)
        return self._sounds[closest[::-1]] if shared > 1 else ""

    @cached_property
    def _backwards(self) -> tuple[str, ...]:
        """A tuple, which the garbage collector does not walk again."""
        return tuple(sorted(form[::-1] for form in self._sounds))


def _rows(path: Path) -> Iterator[list[str]]:
    text = gzip.decompress(path.read_bytes()).decode()
    return (line.split("\t") for line in text.splitlines())


# Where the dictionaries are: in `heraut_data`, which `hatch_build.py` fills at install time.

T = TypeVar("T")

_DAMAGE = (OSError, EOFError, ValueError, KeyError, re.error, zlib.error)


class Source(Generic[T]):
    """A dictionary that is read when first needed, and at most once."""

    def __init__(self, read: Callable[..., T], package: str, *files: str) -> None:
        self._read = read
        self._package = package
        self._files = files
        self._lock = Lock()
        self._tried = False
        self._dictionary: T | None = None

    def load(self) -> T | None:
        """None if it is absent or damaged."""
        with self._lock:
            if not self._tried:
                paths = self._paths()
                try:
                    self._dictionary = self._read(*paths) if paths else None
                except _DAMAGE:
                    self._dictionary = None
                self._tried = True
            return self._dictionary

    def is_missing(self) -> bool:
        """Reads nothing, so damage is known only once `load` has met it."""
        return self._dictionary is None if self._tried else not self._paths()

    def _paths(self) -> list[Path]:
        spec = find_spec(self._package)
        for folder in (spec and spec.submodule_search_locations) or ():
            paths = [Path(folder, file) for file in self._files]
            if all(path.is_file() for path in paths):
                return paths
        return []


HUNSPELL = Source(Hunspell, "heraut_data", "fr.aff", "fr.dic")
LEXIQUE = Source(Lexique, "heraut_data", "syllables.txt.gz", "graded_words.txt.gz")


def headwords(spelling: str) -> list[Headword]:
    """For the reader, which must tell a verb from a noun, and a word from a slip."""
    hunspell = HUNSPELL.load()
    found = hunspell.likeliest(spelled(spelling)) if hunspell else []
    return [Headword(one.entry.lemma, one.conjugated) for one in found if not one.entry.is_name]
