"""A vote against a player, in any game that holds one in its topic."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from parsers.french.folding import fold
from parsers.french.model import NAME
from parsers.french.names import Named
from parsers.french.slots import Doubt, Slot, Words
from parsers.moves.balls import Unvote
from parsers.moves.reading import BLANK, Move, Post, Reading, Sure, reading

_VOTE, UNVOTE = "vote", "unvote"
TAKING_BACK = Words(UNVOTE, "RETIRER/ANNULER/REPRENDRE/ENLEVER vote|RETIRER ma voix")
WORDS = (
    Slot(_VOTE, (NAME,), "VOTER contre?|REVOTER contre?|vote contre?|ma voix contre"),
    TAKING_BACK,
)


@dataclass(frozen=True)
class Aimed(Move):
    """A move that names one player."""

    targets: tuple[Named, ...] = ()

    @property
    def missing(self) -> tuple[str, ...]:
        return () if len(self.targets) == 1 else ("targets",)

    @property
    def target(self) -> str:
        return self.targets[0].written if len(self.targets) == 1 else BLANK


@dataclass(frozen=True)
class Vote(Aimed):
    is_lasting = True

    @property
    def plain(self) -> str:
        return f"Je vote contre {self.target}"


@dataclass(frozen=True)
class CountAsked(Move):
    @property
    def plain(self) -> str:
        return "Décompte"


MOVES = (Vote, Unvote, CountAsked)


def read_ballot(post: Post) -> Iterator[Reading]:
    form = post.form
    if fold(post.source).strip(" \n.!?") == "decompte":
        yield Sure(CountAsked())
    taken_back = form.best(form.said(UNVOTE, requests=True))
    if targets := named_for(
        post, _VOTE, Vote, after=taken_back[-1].term.start if taken_back else -1
    ):
        yield reading(Vote(targets), form.doubt)
    elif taken_back:
        yield reading(Unvote(), taken_back[-1].doubt)


def named_for(post: Post, slot: str, kind: type[Move] | None, after: int = -1) -> tuple[Named, ...]:
    """Those whom he names for a slot, with their doubt in `form.doubt`."""
    form, context = post.form, post.context
    form.doubt = None
    fills = []
    for fill in form.filled(slot, alone=bool(kind and context.lacks(kind))):
        named: Named = fill.term.senses[NAME]
        named = named if named.keys else context.players.loosely(named.written)
        # A player is hanged by the votes against him: `pour` may mean either.
        is_for = slot == _VOTE and any(w.text == "pour" for w in form.message.before(fill.term, 2))
        doubt = fill.doubt or (Doubt.LEFTOVER if is_for else None)
        if fill.term.start > after and (named.keys or fill.rank):
            fills.append(replace(fill, value=named, doubt=doubt))
    return tuple(form.take(fills))
