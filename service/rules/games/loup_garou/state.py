"""The options and the state of a loup-garou."""

import re
from datetime import datetime, timedelta
from enum import StrEnum
from typing import Annotated, Literal

from pydantic import BaseModel, BeforeValidator, Field

from parsers.errors import Invalid, _
from parsers.french.folding import fold
from parsers.moves.loup_garou import Act
from service.rules.core.dice import Roll
from service.rules.core.options import AnySpelling, Delay, Options, Whole, YesOrNo
from service.rules.core.state import Seat
from service.rules.kits.ballot import Ballot, VotingState

FEWEST_PLAYERS, MOST_PLAYERS = 5, 30


class Role(StrEnum):
    """In the order in which they are dealt."""

    LOUP = "loup"
    VOYANTE = "voyante"
    SORCIERE = "sorcière"
    CHASSEUR = "chasseur"
    GARDE = "garde"
    VILLAGEOIS = "villageois"


_DEALT_FROM = {Role.VOYANTE: 0, Role.SORCIERE: 7, Role.CHASSEUR: 9, Role.GARDE: 11}


def _roles(value: object) -> list[Role]:
    written = value if isinstance(value, list | tuple) else re.split(r"[,;]", str(value))
    names = [name for one in written if (name := fold(str(one)).strip())]
    known = {fold(role): role for role in Role}
    if unknown := next((name for name in names if name not in known), None):
        among = ", ".join(Role)
        raise Invalid(_("{role!r} is no role; choose among {among}", role=unknown, among=among))
    roles = sorted((known[name] for name in names), key=list(Role).index)
    if Role.LOUP not in roles or any(roles.count(role) > 1 for role in _DEALT_FROM):
        raise Invalid(_("needs a loup, and at most one voyante, sorcière, chasseur and garde"))
    return roles


class LoupGarouOptions(Options):
    joueurs_max: Whole = Field(
        MOST_PLAYERS,
        ge=FEWEST_PLAYERS,
        le=MOST_PLAYERS,
        title="Joueurs, au plus",
        description="nombre de places",
    )
    roles: Annotated[tuple[Role, ...], BeforeValidator(_roles)] | None = Field(
        None,
        title="Rôles",
        description="par exemple loup, loup, voyante ; à défaut, selon le nombre",
    )
    reveler: YesOrNo = Field(True, title="Révéler", description="dire le rôle de qui meurt")
    egalite: Annotated[Literal["personne", "sort"], AnySpelling] = Field(
        "personne",
        title="Égalité",
        description="qui est pendu à égalité de voix : personne ou sort",
    )
    majorite: YesOrNo = Field(
        False, title="Majorité", description="finir le jour dès qu’une majorité est acquise"
    )
    nuit: Delay | None = Field(None, description="durée d’une nuit ; à défaut, la moitié du délai")

    @property
    def night(self) -> timedelta:
        return self.nuit or self.delai / 2

    @property
    def shortest_delay(self) -> timedelta:
        return min(super().shortest_delay, self.night)

    def roles_for(self, players: int) -> list[Role]:
        usual = [Role.LOUP] * (players // 4) + [r for r, n in _DEALT_FROM.items() if players >= n]
        roles = list(self.roles or usual)
        return roles + [Role.VILLAGEOIS] * (players - len(roles))


class Step(StrEnum):
    NIGHT = "Nuit"
    DAWN = "Aube"
    DAY = "Jour"
    SHOT = "Le tir du chasseur"


class Villager(Seat):
    role: Role | None = None
    has_forfeited: bool = False
    # For the open night or dawn: whom each act names, if anyone.
    orders: dict[Act, int | None] = {}
    ordered_at: datetime | None = None
    spent: list[Act] = []


class Night(BaseModel):
    """What came of one, by seat. It is told when the game ends."""

    bitten: int | None = None
    protected: int | None = None
    probed: int | None = None
    saved: bool = False
    poisoned: int | None = None

    @property
    def victim(self) -> int | None:
        return None if self.bitten == self.protected else self.bitten


class Village(VotingState[Villager]):
    step: Step = Step.NIGHT
    nights: list[Night] = []
    # Each day's votes, in the order in which they were cast.
    days: list[list[Ballot]] = []
    shooter: int | None = None
    # They are kept until the end, since their values and even their numbers tell of the roles.
    rolls: list[Roll] = []
