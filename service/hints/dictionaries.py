"""Where the dictionaries are: in `heraut_data`, which `hatch_build.py` fills at install time."""

import re
import zlib
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from threading import Lock
from typing import Generic, TypeVar

from parsers.french.lexicon import Headword
from service.hints.hunspell import Hunspell
from service.hints.lexique import Lexique
from service.hints.words import spelled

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
