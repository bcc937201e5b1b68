"""The bal: a secret word, and a dancer's post, with its rp and its ornaments."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from parsers.french.model import (
    Place,
)
from parsers.french.names import Named
from parsers.french.slots import Doubt
from parsers.moves import balls, common, rp
from parsers.moves.bal_ornaments import (
    ORNAMENTS,
    Declared,
    ornaments_declared,
    ornaments_told,
)
from parsers.moves.bal_word import WORD, Offer, read_offer
from parsers.moves.balls import Ballot, DancerSignUp, Unvote, read_dancer, read_votes
from parsers.moves.reading import Move, Post, Reading, Sure, Unsure, Vocabulary, reading
from parsers.moves.sign_up import CHARACTERISTICS

_MOST_ORNAMENTS = 12
_BRIEF = 14


@dataclass(frozen=True)
class Told:
    """An ornament that only the prose holds, and where."""

    declared: Declared
    start: int
    end: int


@dataclass(frozen=True)
class Dance(Move):
    """A post that is long enough to be an rp."""

    is_a_text = True
    prose: str = ""
    ornaments: tuple[Declared, ...] = ()
    told: tuple[Told, ...] = ()

    @property
    def plain(self) -> str:
        return "\n".join(filter(None, (self.prose, Gestures(self.ornaments).plain)))


@dataclass(frozen=True)
class Gestures(Move):
    ornaments: tuple[Declared, ...] = ()

    @property
    def plain(self) -> str:
        return " ".join(ornament.plain for ornament in self.ornaments)


def _read(post: Post) -> Iterator[Reading]:
    context = post.context
    dancer = read_dancer(post)
    is_dancing = context.is_playing and not context.sign_ups_open
    if dancer and (not is_dancing or (dancer[0].declared and dancer[0].stated and not dancer[1])):
        yield reading(*dancer)
        return
    # A secret word may well be `baiser`.
    is_an_rp = is_dancing and context.is_entered and len(post.form.message.words) > _BRIEF
    offer = None if is_an_rp else read_offer(post)
    if context.is_playing and not offer and (danced := list(_dance(post))):
        yield from danced
        return
    yield from list(read_votes(post)) or filter(None, [offer])


def _dance(post: Post) -> Iterator[Reading]:
    form, context = post.form, post.context
    disowning = list(rp.read_disowning(post))
    yield from disowning
    if disowning and not (context.is_public and rp.disowns_in_an_aside(post)):
        return
    found = list(ornaments_declared(form))[:_MOST_ORNAMENTS]
    sure = tuple(fill.value for fill in found if fill.doubt is None)
    doubted = [fill for fill in found if fill.doubt and fill.value not in sure]
    prose, doubt = rp.read_rp(post, {f.clause.sentence for f in found if f.doubt is None})
    if prose and (context.scene.owes_rp or disowning or context.is_entered):
        yield reading(Dance(prose, sure, tuple(_told_in(post, prose))), doubt)
    elif sure:
        yield Sure(Gestures(sure))
    elif len(form.message.words) <= _BRIEF and context.is_public:
        doubted += [f for f in ornaments_told(form) if isinstance(f.value.target, Named)]
    if doubted:
        yield Unsure(
            Gestures(tuple(fill.value for fill in doubted)), doubted[0].doubt or Doubt.STORY
        )


def _told_in(post: Post, prose: str) -> Iterator[Told]:
    """The prose is the message less its remarks, so its passages come in the same order."""
    message, start = post.form.message, 0
    told = (fill for fill in ornaments_told(post.form) if fill.clause.place is not Place.ASIDE)
    for fill in islice(told, _MOST_ORNAMENTS):
        passage = " ".join(message.written(fill.term.words[0], fill.clause.words[-1]).split())
        keyword = message.written(fill.term.words[0], fill.term.words[0])
        passage = passage if passage in prose[start:] else keyword
        if (found := prose.find(passage, start)) >= 0:
            start = found
            yield Told(fill.value, start, start + len(passage))


VOCABULARY = Vocabulary(
    (*common.WORDS, *CHARACTERISTICS, *balls.ROLES, *balls.VOTES, *rp.WORDS, *ORNAMENTS, WORD),
    _read,
    (*common.MOVES, DancerSignUp, Ballot, Unvote, Offer, Dance, Gestures, rp.Disowning),
)
