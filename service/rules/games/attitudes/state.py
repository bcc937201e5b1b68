"""The game's options, and what it remembers."""

from pydantic import BaseModel, Field

from parsers.moves.attitudes import Attitude, Manoeuvre
from service.rules.core.dice import Roll
from service.rules.core.options import Whole, YesOrNo
from service.rules.core.state import Seat, Style
from service.rules.kits.tournament import DuelOptions, Side, TournamentState


class AttitudesOptions(DuelOptions):
    vie: Whole = Field(
        12, ge=1, le=1000, title="Vie", description="points de vie au début de chaque rencontre"
    )
    points: Whole = Field(
        6, ge=0, le=300, title="Points", description="points de maîtrise à répartir"
    )
    maitrise_max: Whole = Field(
        4, ge=0, le=100, title="Maîtrise, au plus", description="plafond dans une même attitude"
    )
    degats: Whole = Field(4, ge=0, le=1000, title="Dégâts", description="dégâts d’un coup armé")
    degats_sans_arme: Whole = Field(
        2, ge=0, le=1000, title="Dégâts sans arme", description="dégâts d’un coup à mains nues"
    )
    armure: Whole = Field(
        1, ge=0, le=1000, title="Armure", description="dégâts que l’armure retire à chaque coup"
    )
    resistance: Whole = Field(
        1,
        ge=0,
        le=100,
        title="Résistance",
        description="avance qu’il faut à une manœuvre contre une Garde",
    )
    chute: Whole = Field(2, ge=0, le=100, description="ce que perd au total qui vient de tomber")
    manoeuvres: YesOrNo = Field(
        True, title="Manœuvres", description="une manœuvre peut remplacer les dégâts"
    )
    echanges_max: Whole = Field(
        15,
        ge=1,
        le=100,
        title="Échanges, au plus",
        description="nombre d’échanges avant de départager",
    )


class Fighter(Seat):
    mastery: dict[Attitude, int]


class Order(BaseModel, frozen=True):
    attitude: Attitude
    manoeuvre: Manoeuvre | None = None


class Condition(BaseModel):
    """What a fighter has suffered in his match. Anyone may know it."""

    wounds: int = 0
    weapon_broken: bool = False
    armour_broken: bool = False
    disarmed: bool = False
    # The manoeuvre that hampers him for the next exchange only.
    hindrance: Manoeuvre | None = None

    @property
    def armed(self) -> bool:
        return not (self.weapon_broken or self.disarmed)


class Blow(BaseModel, frozen=True):
    """Every term of the damage, each with its sign."""

    armed: bool
    base: int
    armour: int
    own_attitude: int
    victims_attitude: int
    damage: int


class Stroke(BaseModel):
    """One fighter's part in a resolved exchange. It is published: a manoeuvre figures here only
    if it was tried."""

    name: str
    style: Style
    attitude: Attitude
    by_default: bool
    dominant: bool
    rolls: list[Roll]
    mastery: int
    hindrance: Manoeuvre | None
    penalty: int
    total: int
    succeeds: bool = False
    manoeuvre: Manoeuvre | None = None
    resisted: bool = False
    blow: Blow | None = None
    rearmed: bool = False


class Duellist(Side):
    order: Order | None = None
    condition: Condition = Condition()
    attitudes: list[Attitude] = []
    # None if he gave none for the last exchange.
    last_order: Order | None = None
    # His own stroke first.
    last_exchange: list[Stroke] = []


class AttitudesState(TournamentState[Fighter, Duellist]):
    pass
