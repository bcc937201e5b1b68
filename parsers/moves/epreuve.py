"""An épreuve's moves. Its vocabulary is made from the organiser's own words."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from parsers.french.folding import fold
from parsers.french.model import NUMBER
from parsers.french.slots import Doubt, Slot, Words
from parsers.moves import common
from parsers.moves.reading import BLANK, Move, Post, Reading, Sure, Vocabulary, reading
from parsers.moves.sign_up import CHARACTERISTICS, SignUp, read_sign_up

_CHOICE, _TEAM = "a choice", "a team"
_MOST_OTHER_WORDS = 2


@dataclass(frozen=True)
class Entry(SignUp):
    teams: tuple[str, ...] = ()

    @property
    def plain(self) -> str:
        team = self.teams[0] if len(self.teams) == 1 else BLANK
        return f"{super().plain}, équipe : {team}" if self.teams else super().plain


@dataclass(frozen=True)
class Choice(Move):
    chosen: tuple[str, ...] = ()

    @property
    def plain(self) -> str:
        return self.chosen[0] if len(self.chosen) == 1 else BLANK

    @property
    def missing(self) -> tuple[str, ...]:
        return () if len(self.chosen) == 1 else ("chosen",)


@dataclass(frozen=True)
class SecretChoice(Choice):
    is_secret = True


@dataclass(frozen=True)
class Turn(Move):
    """With nothing to choose, any message takes it."""

    is_a_text = True

    @property
    def plain(self) -> str:
        return "Je joue"


def as_a_phrase(written: str) -> str:
    """None of the organiser's signs has a meaning in a vocabulary."""
    return " ".join(re.findall(r"[^\W_]+", fold(written)))


@lru_cache(maxsize=64)
def vocabulary_of(
    characteristics: tuple[str, ...],
    choices: tuple[tuple[str, ...], ...],
    teams: tuple[str, ...],
    *,
    is_secret: bool,
) -> Vocabulary:
    """Each of `choices` is its name, then its other words."""

    def read(post: Post) -> Iterator[Reading]:
        form, context = post.form, post.context
        if context.sign_ups_open or not context.is_seated:
            sides = form.said(_TEAM, requests=True)
            others = [name for name in common.SHARED if name not in characteristics]
            if found := read_sign_up(post, characteristics, others, evidence=sides):
                move = Entry(**vars(found[0]), teams=tuple(form.take(sides)))
                yield reading(move, found[1] or form.doubt)
                return
        if len(choices) < 2:
            is_the_way = context.is_entered or context.is_private == is_secret
            yield from [Sure(Turn())] * (is_the_way and not context.is_backstage)
            return
        form.doubt = None
        fills = [
            replace(fill, doubt=fill.doubt or Doubt.STORY)
            if not fill.rank or len(fill.clause.foreign) > _MOST_OTHER_WORDS
            else fill
            for fill in form.said(_CHOICE)
        ]
        if chosen := tuple(form.take(fills)):
            yield reading((SecretChoice if is_secret else Choice)(chosen), form.doubt)

    own = [name for name in characteristics if name not in common.SHARED]
    words: tuple[Words | Slot, ...] = (
        *common.WORDS,
        *CHARACTERISTICS,
        *(Slot(name, (NUMBER,), as_a_phrase(name)) for name in own),
        Words(
            _CHOICE,
            {
                one[0]: "|".join(map(as_a_phrase, one))
                for one in choices[: len(choices) * (len(choices) > 1)]
            },
        ),
        Words(_TEAM, {team: _ARTICLE.sub("", as_a_phrase(team)) for team in teams}),
    )
    return Vocabulary(words, read, (*common.MOVES, Entry, Choice, SecretChoice, Turn))


_ARTICLE = re.compile(r"^(?:les?|la|l) ")
