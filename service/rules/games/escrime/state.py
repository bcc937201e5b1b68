"""What the escrime remembers."""

from typing import Any

from pydantic import BaseModel

from parsers.moves.escrime import Deed
from parsers.moves.escrime_coups import Style, Zone
from parsers.moves.escrime_order import Garde
from service.rules.core.state import Seat, Words
from service.rules.kits.tournament import Side, TournamentState

# The counter that numbers the exchanges of vannes.
EXCHANGE = "exchange"


class Fencer(Seat):
    force: int
    intelligence: int
    charisme: int

    @property
    def base(self) -> int:
        return max(-(-self.force // 2), 1)

    @property
    def force_left(self) -> int:
        return max(self.force - self.base, 0)


class Act(BaseModel):
    """One turn of the préparation. A vanne that answers another holds their exchange."""

    deed: Deed
    garde: Garde | None = None
    text: Words = ""
    post: int | None = None
    by_default: bool = False
    edits: int = 0
    exchange: int | None = None
    judged: bool = False
    # The seat whose vanne was the better; None for a tie.
    winner: int | None = None
    under_review: bool = False


class Figure(BaseModel, frozen=True):
    """A style as it is used: an esquive and a riposte have their zone."""

    style: Style
    cost: int
    zone: Zone | None = None


class Coup(BaseModel, frozen=True):
    zone: Zone | None = None
    figures: tuple[Figure, ...] = ()

    def figure(self, style: Style) -> Figure | None:
        return next((figure for figure in self.figures if figure.style is style), None)


class Order(BaseModel, frozen=True):
    """`attack` and `defence` are Intelligence; `excess` is Force."""

    attack: int = 0
    defence: int = 0
    excess: int = 0
    garde: Garde | None = None
    parades: tuple[Zone, ...] = ()
    coups: tuple[Coup, ...] = ()

    @property
    def styles(self) -> list[Style]:
        return [figure.style for coup in self.coups for figure in coup.figures]


Terms = list[tuple[str, int]]


class Blow(BaseModel):
    """An attack or a riposte. `terms` are its author's own: none comes from the opposing order."""

    coup: int
    zone: Zone
    is_riposte: bool
    terms: Terms
    # The Excellence that it earns: 0 if it does not touch.
    points: int
    wounds: bool


class Play(BaseModel):
    """One fencer's part in a resolved round. It is for his eyes only."""

    bout: int
    order: Order
    by_default: bool
    garde: Garde | None
    defences: dict[Zone, Terms]
    blows: list[Blow]


class Blade(Side):
    acts: list[Act] = []
    # He posted first.
    opened: bool = False
    # The préparation is over and counted.
    ready: bool = False
    style_lost: int = 0
    excellence: int = 0
    # Of this match alone.
    cruelty: int = 0
    # That of the last round.
    garde: Garde | None = None
    # The worst wound taken in the last round, by its margin.
    wound: int = 0
    order: Order | None = None
    last: Play | None = None

    @property
    def declared_garde(self) -> Garde | None:
        return next((act.garde for act in reversed(self.acts) if act.garde), None)

    @property
    def last_garde(self) -> Garde | None:
        return self.garde or self.declared_garde


class EscrimeState(TournamentState[Fencer, Blade]):
    pass


def count_exchanges_as_told(state: dict[str, Any]) -> dict[str, Any]:
    return state | {"told": state["told"] | {EXCHANGE: state["exchanges"] - 1}}
