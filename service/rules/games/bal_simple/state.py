"""What a bal simplifié remembers. Dancers are named by their seat's key, voters by their id."""

import re
from enum import StrEnum
from typing import Annotated

from pydantic import BaseModel, BeforeValidator, Field

from parsers.errors import Invalid, _
from parsers.french.folding import tidy
from service.rules.core.figures import Figures, Table
from service.rules.core.options import Options
from service.rules.core.state import Seat, Words
from service.rules.kits.judged_texts import Contest, ContestState, Piece

# What an organiser sets for a bal simplifié.

_LONGEST_THEME = 60
_ARTICLE = re.compile(r"\A(?:(?:les?|la|une?|des) |l['’])(?=\w)", re.IGNORECASE)


def _theme(value: object) -> str:
    theme = " ".join(tidy(value).strip(' «»"“”.').split()) if isinstance(value, str) else ""
    if not any(map(str.isalpha, theme)) or len(theme) > _LONGEST_THEME:
        raise Invalid(
            _(
                "must be a word or a few, {longest_theme} characters at most, such as lune",
                longest_theme=_LONGEST_THEME,
            )
        )
    return theme


_POINTS = {"costume": 3, "invitation déçue": -1}


class BalSimpleOptions(Options):
    theme: Annotated[str, BeforeValidator(_theme)] = Field(
        title="Thème", description="obligatoire : le mot que chaque tirade devra contenir"
    )
    bareme: Annotated[Table, Figures(_POINTS)] = Field(
        _POINTS, title="Barème", description="ce qui s’ajoute à la Présence, hors des notes"
    )

    @property
    def keyword(self) -> str:
        """What is looked for in a text: `la lune` is there in `un clair de lune`."""
        return _ARTICLE.sub("", self.theme)


# What a bal simplifié remembers. Dancers are named by their seat's key, voters by their id.


class Role(StrEnum):
    CAVALIER = "cavalier"
    DAME = "dame"


class Exit(StrEnum):
    ALONE = "alone"
    FORFEIT = "forfeit"


class Dancer(Seat):
    role: Role
    charisme: int
    exit: Exit | None = None


class Invitation(BaseModel):
    """`dame` is known only if she had signed up; else there is just the name as `written`."""

    cavalier: int
    written: Words
    dame: int | None
    post: int | None


class Couple(BaseModel):
    cavalier: int
    dame: int
    post: int | None


class Vote(BaseModel):
    voter: int
    name: str
    dancer: int
    # None for one that is secret.
    post: int | None


class Verdict(BaseModel):
    """What the close of the costumes decided."""

    votes: dict[int, int] = {}
    best_dressed: list[int] = []
    disappointed: list[int] = []


class Rp(Piece):
    author: int


class BalSimpleState(ContestState[Dancer]):
    # The last of each member counts.
    invitations: list[Invitation] = []
    votes: list[Vote] = []
    couples: list[Couple] = []
    verdict: Verdict = Verdict()
    rps: list[Rp] = []
    # The wait whose announcement opened the dance.
    opened_by: str = ""
    # Posting ended because all had danced, and not at its deadline.
    ended_early: bool = False

    def rp_of(self, dancer: Dancer | None) -> Rp | None:
        return next((rp for rp in self.rps if dancer and rp.author == dancer.key), None)

    def pairs(self) -> list[tuple[Dancer, Dancer]]:
        """Cavalier and dame. A withdrawal undoes a couple, and so does a change of role."""
        seated = {(dancer.key, dancer.role): dancer for dancer in self.seats}
        found = (
            (seated.get((couple.cavalier, Role.CAVALIER)), seated.get((couple.dame, Role.DAME)))
            for couple in self.couples
        )
        return [(cavalier, dame) for cavalier, dame in found if cavalier and dame]

    def partner_of(self, dancer: Dancer) -> Dancer | None:
        for cavalier, dame in self.pairs():
            if dancer.key in (cavalier.key, dame.key):
                return dame if dancer.key == cavalier.key else cavalier
        return None

    def invitation_of(self, dancer: Dancer) -> Invitation | None:
        own = [one for one in self.invitations if one.cavalier == dancer.key]
        return own[-1] if own and dancer.role is Role.CAVALIER else None

    def tirade_before(self, dancer: Dancer) -> Rp | None:
        """The tirade that his rp answers, or would answer."""
        own, partners = self.rp_of(dancer), self.rp_of(self.partner_of(dancer))
        is_earlier = partners and (own is None or self.rps.index(partners) < self.rps.index(own))
        return partners if is_earlier else None


Ball = Contest[BalSimpleOptions, BalSimpleState, Dancer]
