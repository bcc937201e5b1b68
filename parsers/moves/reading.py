"""What a game declares in order to be read, and what comes of reading a message."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import MISSING, dataclass, field, fields, replace
from functools import cached_property
from typing import Any, ClassVar, Self

from parsers.french.lexicon import Dictionary, Lexicon, no_dictionary
from parsers.french.names import Names
from parsers.french.slots import Doubt, Form, Slot, Words
from parsers.pages.model import Image

BLANK = "…"


@dataclass(frozen=True)
class Move:
    """A field at its default is a part that was not given."""

    # It is an order, which goes by PM.
    is_secret: ClassVar[bool] = False
    # It stands whatever becomes of the wait in which it was made, as a vote does.
    is_lasting: ClassVar[bool] = False
    # It is his prose, taken as written.
    is_a_text: ClassVar[bool] = False
    # It needs no seat, so that an arbiter could otherwise make it.
    is_barred_to_arbiters: ClassVar[bool] = False

    @property
    def plain(self) -> str:
        """The wording that is always sure, with a blank for each part that is `missing`."""
        raise NotImplementedError

    @property
    def missing(self) -> tuple[str, ...]:
        return ()

    @property
    def given(self) -> dict[str, Any]:
        parts = ((part, getattr(self, part.name)) for part in fields(self))
        return {part.name: value for part, value in parts if value != _default(part)}

    @property
    def is_repeatable(self) -> bool:
        """By `idem`."""
        return self.is_secret

    def replaces(self, earlier: "Move") -> bool:
        """When the arbiter gives it in the place of a player's own."""
        return type(earlier) is type(self)

    def adds_to(self, other: "Move") -> bool:
        """Whether it gives a part that the other lacks, and agrees with it on the rest."""
        own, lacking = self.given, other.missing
        kept = {name: value for name, value in other.given.items() if name not in lacking}
        agrees = all(self._holds(own.get(name), value) for name, value in kept.items())
        return agrees and self.plain != other.plain

    def _holds(self, whole: object, part: object) -> bool:
        if isinstance(whole, dict) and isinstance(part, dict):
            return all(whole.get(name) == value for name, value in part.items() if value)
        if isinstance(whole, tuple) and isinstance(part, tuple) and self.is_secret:
            return all(one in whole for one in part)
        return whole == part

    def completed_by(self, answer: Self) -> Self:
        return replace(self, **answer.given)

    def without(self, *parts: str) -> Self:
        return replace(self, **{p.name: _default(p) for p in fields(self) if p.name in parts})


def _default(part: Any) -> Any:
    return part.default if part.default_factory is MISSING else part.default_factory()


@dataclass(frozen=True)
class Sure:
    move: Move


@dataclass(frozen=True)
class Unsure:
    move: Move
    why: Doubt
    # What a strict reading gave, to be asked about if this wider move cannot stand.
    narrower: Move | None = field(default=None, compare=False)


# A message gives any number of these. With none, it is read as nothing.
Reading = Sure | Unsure


def reading(move: Move, doubt: Doubt | None) -> Reading:
    return Unsure(move, doubt) if doubt else Sure(move)


@dataclass(frozen=True)
class Context:
    """What a reader must know of the game. `scene` is whatever more that game's vocabulary asks."""

    author: str
    players: Names
    is_private: bool = False
    # The arbiter enters it for its author, wherever it should have gone.
    is_entered: bool = False
    is_backstage: bool = False
    sign_ups_open: bool = False
    is_seated: bool = False
    is_playing: bool = False
    # The move that he was last asked about or refused, which this message may complete.
    draft: Move | None = None
    # It says too much else for a lone word in it to be the answer.
    is_chatty: bool = False
    images: tuple[Image, ...] = ()
    scene: Any = None
    dictionary: Dictionary = no_dictionary
    # The name of whatever acts for him, as a figurine does.
    alias: str = ""

    @property
    def is_public(self) -> bool:
        return not (self.is_private or self.is_entered)

    def lacks(self, kind: type[Move]) -> tuple[str, ...]:
        is_an_answer = not (self.is_chatty and self.is_public)
        return self.draft.missing if is_an_answer and isinstance(self.draft, kind) else ()


@dataclass(frozen=True)
class Post:
    """A message before a game's reader. `written` still has its markup; `source` has not."""

    written: str
    source: str
    context: Context
    analyse: Callable[[str], Form]
    form: Form


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """`read` makes the game's `moves` of the slots that a message has filled."""

    words: Sequence[Words | Slot]
    read: Callable[[Post], Iterable[Reading]]
    moves: Sequence[type[Move]]
    notations: Sequence[tuple[str, re.Pattern[str]]] = field(default=())
    # Takes out, before anything is read, words that a move only carries.
    without_free_text: Callable[[str, Context], str] | None = None
    # The kinds of term, and the slots for a figure, that an order may not silently leave out.
    parts: Sequence[str] = ()

    @cached_property
    def slots(self) -> list[Slot]:
        return [entry for entry in self.words if isinstance(entry, Slot)]

    @cached_property
    def lexicon(self) -> Lexicon:
        return Lexicon((sense for entry in self.words for sense in entry.senses()), self.notations)
