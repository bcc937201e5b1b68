"""What a member has written, and knowing it again wherever it was copied to."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from parsers.french.folding import fold
from parsers.pages.model import Image
from service.erased import ERASED

# So many words in a row are no coincidence.
_RUN = 5
_WORD = re.compile(r"[^\W_]+")
_A_REAL_WORD = re.compile(r"[^\W\d_]{3}")


def words_in(text: str | Image) -> str:
    """Folded, with a space before each and after the last, so that `in` finds whole words."""
    if isinstance(text, Image):
        text = text.address or (f"attachment {text.attachment}" if text.attachment else "")
    return " ".join(["", *_WORD.findall(fold(text.replace(ERASED, ""))), ""])


def strings_in(document: Any, skipped: Sequence[str] = ()) -> Iterator[str]:
    """Those of a JSON document, less what is under the `skipped` keys."""
    if isinstance(document, dict):
        document = [value for key, value in document.items() if key not in skipped]
    if isinstance(document, list):
        for item in document:
            yield from strings_in(item, skipped)
    elif isinstance(document, str):
        yield document


@dataclass(frozen=True)
class Writing:
    """A message, or a move that the arbiter entered for a player, as `words_in` gives it."""

    words: str
    is_his: bool
    # For such a move, the whole line that a refusal would repeat.
    command: str | None = None


def is_his(text: str | Image, writings: Sequence[Writing]) -> bool:
    """Whether he wrote what a game has kept, which may be his message less some of its words.

    A few words belong to whoever wrote them first: everyone repeats a theme.
    """
    words = words_in(text)
    if not words.strip():
        return False
    sources = [one for one in writings if words in one.words]
    if words.count(" ") > _RUN or not sources:
        own = (one for one in writings if one.is_his)
        return any(_is_drawn_from(words, one.words) for one in own)
    return sources[0].is_his


@dataclass(frozen=True)
class Quotations:
    """`kept` are those of his texts that the game held; `common` is what is the game's own."""

    writings: Sequence[Writing]
    kept: Sequence[str | Image] = ()
    common: frozenset[str] = frozenset()

    @cached_property
    def _whole(self) -> str:
        return "\n".join(one.words for one in self.writings)

    @cached_property
    def _runs(self) -> set[tuple[str, ...]]:
        return {run for one in self.writings for run in _runs_of(one.words)}

    @cached_property
    def _kept(self) -> list[str]:
        return list(map(words_in, self.kept))

    def is_kept(self, text: str) -> bool:
        return words_in(text) in self._kept

    def without_kept(self, text: str) -> str:
        """The longest first, since one may hold another."""
        for one in sorted(
            (one for one in self.kept if isinstance(one, str)), key=len, reverse=True
        ):
            spelt = r"[\W_]+".join(_WORD.findall(one))
            text = re.sub(rf"(?i)(?<![^\W_]){spelt}(?![^\W_])", ERASED, text)
        return text

    def is_quotation(self, text: str) -> bool:
        """Of one value in a notice: a piece of a message of his, perhaps cut short or framed."""
        words = words_in(text)
        if words in self.common or not _A_REAL_WORD.search(words):
            return self.is_kept(text)
        piece = words.rstrip() if text.endswith("…") else words
        shares_a_run = not self._runs.isdisjoint(_runs_of(words))
        is_a_command = any(words == one.command for one in self.writings)
        return piece in self._whole or shares_a_run or is_a_command or self.holds_one(text)

    def holds_one(self, text: str) -> bool:
        """Whether one of `kept` stands whole in that text."""
        return bool(self._kept) and any(map(words_in(text).__contains__, self._kept))


def _runs_of(words: str) -> Iterator[tuple[str, ...]]:
    row = words.split()
    return zip(*(row[start:] for start in range(_RUN)), strict=False)


def _is_drawn_from(words: str, source: str) -> bool:
    left = iter(source.split())
    return all(word in left for word in words.split())
