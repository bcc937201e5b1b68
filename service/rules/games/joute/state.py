"""The joute's options, and what it remembers."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

from parsers.moves.joute import Zone
from parsers.moves.joute_annonce import HIMSELF, Prayer
from service.rules.core.dice import Roll
from service.rules.core.figures import Figures, Table
from service.rules.core.options import AnySpelling, Whole, YesOrNo
from service.rules.core.state import Seat, Style, Words
from service.rules.kits.points import Means, Points
from service.rules.kits.tournament import DuelOptions, Side, TournamentState

FORCES = {"libre": range(11), "petite": range(8), "grande": range(7, 11)}


ZONE_VALUES = dict(zip(map(str, Zone), (5, 4, 3, 2, 1), strict=True))


class JouteOptions(DuelOptions):
    zones: Annotated[Table, Figures(ZONE_VALUES, least=0, new_names="[a-z]{2,20}")] = Field(
        ZONE_VALUES, description="ce que vaut chaque zone ; un nouveau nom en ajoute une"
    )
    blessure: Whole = Field(
        2,
        ge=0,
        le=6,
        title="Blessure grave",
        description="quand les deux tombent, le plus haut dé qui met hors de combat",
    )
    priere: YesOrNo = Field(True, title="Prière", description="une prière vaut un dé")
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
