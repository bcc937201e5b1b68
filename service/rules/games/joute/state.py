"""The joute's options, and what it remembers."""

import re
from typing import Annotated, Literal

from pydantic import BaseModel, BeforeValidator, Field, PlainSerializer

from parsers.errors import Invalid, _
from parsers.french.folding import fold
from parsers.moves.joute import HIMSELF, Prayer, Zone
from service.rules.core.dice import Roll
from service.rules.core.options import AnySpelling, HouseRule, Whole, YesOrNo
from service.rules.core.state import Seat, Style, Words
from service.rules.kits.points import Means, Points
from service.rules.kits.tournament import DuelOptions, Side, TournamentState

FORCES = {"libre": range(11), "petite": range(8), "grande": range(7, 11)}


ZONE_VALUES = dict(zip(map(str, Zone), (5, 4, 3, 2, 1), strict=True))
_MOST_ZONES = 12


def _zones(value: object) -> dict[str, object]:
    """A table, or `tête = 3, écu = 0`, merged into the usual one."""
    pairs = [
        re.split(r"[=:]", one, maxsplit=1) for one in re.split(r"[,;]", str(value)) if one.strip()
    ]
    pairs = [list(pair) for pair in value.items()] if isinstance(value, dict) else pairs
    zones: dict[str, object] = dict(ZONE_VALUES)
    for name, *points in pairs:
        name = name.strip().lower()
        if not (points and re.fullmatch("[a-z]{2,20}", fold(name))):
            raise Invalid(_("give each zone one word and its value, such as tête = 3"))
        zones[next((zone for zone in zones if fold(zone) == fold(name)), name)] = points[0]
    return zones


def _write_zones(zones: dict[str, int]) -> str:
    return ", ".join(f"{name} = {value}" for name, value in zones.items())


class JouteOptions(DuelOptions):
    zones: Annotated[
        dict[str, Annotated[Whole, Field(ge=0, le=20)]],
        Field(max_length=_MOST_ZONES),
        BeforeValidator(_zones),
        PlainSerializer(_write_zones),
        HouseRule,
    ] = Field(ZONE_VALUES, description="ce que vaut chaque zone ; un nouveau nom en ajoute une")
    priere: Annotated[YesOrNo, HouseRule] = Field(
        True, title="Prière", description="une prière vaut un dé"
    )
    categorie: Annotated[Literal["libre", "petite", "grande"], AnySpelling] = Field(
        "libre",
        title="Catégorie",
        description="libre, petite (Force 0 à 7) ou grande (Force 7 à 10)",
    )
    passes_max: Whole = Field(
        5, ge=1, le=50, title="Passes, au plus", description="nombre de passes avant de départager"
    )


class Annonce(BaseModel):
    """The choices of one post; None leaves an earlier choice standing."""

    post: int | None
    honour: Words | None = None
    prayer: Prayer | None = None


class Knight(Seat):
    force: int
    charisme: int
    intelligence: int
    annonces: list[Annonce] = []

    @property
    def honour(self) -> str:
        return next((a.honour for a in reversed(self.annonces) if a.honour is not None), HIMSELF)

    @property
    def prayer(self) -> Prayer:
        return next((a.prayer for a in reversed(self.annonces) if a.prayer), Prayer.NONE)

    def means(self, halvings: int = 0) -> Means:
        def halved(value: int) -> int:
            return -(-value >> halvings)

        return Means(
            attack=halved(self.force),
            defence=halved(self.charisme),
            budget=halved(self.intelligence),
        )


class Order(BaseModel, frozen=True):
    points: Points
    aim: str
    guard: str


class Course(BaseModel):
    """One knight's part in a resolved pass, with every term of the sums."""

    name: str
    style: Style
    means: Means
    order: Order
    by_default: bool
    prayer: Prayer
    prayer_roll: Roll | None
    # Negative where the opponent protected the zone.
    zone_value: int
    attack: int
    defence: int
    # His attack less the opposing defence.
    margin: int = 0
    unhorsed: bool = False
    wound_roll: Roll | None = None
    wounded: bool = False


class Rider(Side):
    order: Order | None = None
    halvings: int = 0
    margins: int = 0
    last_pass: list[Course] = []
    # For a winner, who gained the renommée: a seat's key, or someone who does not joust.
    honoured: int | Words | None = None


class JouteState(TournamentState[Knight, Rider]):
    # Those honoured who do not joust, each as first written.
    outsiders: list[Words] = []
