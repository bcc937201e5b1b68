"""Lexique: how words sound, and how often they are used.

Sounds are in Lexique's alphabet, one character each: `replet` is `R°plE`.
"""

import gzip
from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from rapidfuzz.distance import Prefix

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
