"""What the game remembers."""

from datetime import datetime
from typing import Annotated

from pydantic import BaseModel

from parsers.moves.battle_royal_order import MERCENAIRE, Posture, Verb
from parsers.moves.figurines import Ability
from service.rules.core.state import Authored, Packed, Seat, State
from service.rules.games.battle_royal.profiles import Profile, Wound
from service.rules.games.battle_royal.table import BESIDE


class Habits(BaseModel, frozen=True):
    """The part of an order that stands until it is changed. It is secret."""

    posture: Posture = Posture.BALANCE
    cible: int | None = None
    mercenaire: int | None = None


class Order(BaseModel, frozen=True):
    verb: Verb = Verb.STAY
    cell: int | None = None
    target: int | None = None
    shot: int | None = None
    habits: Habits = Habits()
    leaves_body: bool = False
    gains: dict[str, int] = {}
    # The abilities that he takes, each with the victim that it comes from.
    trades: dict[Ability, int] = {}


class Player(Seat):
    # The card that he brings, until the deal. None if the roster is to lend one.
    card: Profile | None = None
    order: Order | None = None
    ordered_at: datetime | None = None


class Figurine(BaseModel):
    """`key` is the seat that plays it, and `owner` the one that brought it."""

    key: int
    owner: int | None = None
    profile: Profile
    cell: int | None = None
    wound: Wound = Wound.NONE
    body: bool = False
    # The highest PEUR that it has overcome.
    braved: int = 0
    # The points still to spend, by victim, in the order of the kills.
    spoils: dict[int, int] = {}
    # The victims whose ability it took, and whose body cannot heal it.
    spurned: list[int] = []
    habits: Habits = Habits()

    @property
    def alive(self) -> bool:
        return self.wound is not Wound.KILLED

    @property
    def points(self) -> int:
        return sum(self.spoils.values())

    @property
    def at(self) -> int:
        """Its cell, once it is deployed."""
        assert self.cell is not None
        return self.cell

    def can(self, ability: Ability) -> bool:
        return ability in self.profile.abilities


class Field(BaseModel):
    """All that a resolution changes. Tour 0 is the deployment."""

    tour: int = 0
    # In seat order, the mercenaire last.
    figurines: list[Figurine] = []
    # From and to, and where figurines fell, in the last tour.
    moves: list[tuple[int, int]] = []
    losses: list[int] = []

    def figurine(self, key: int) -> Figurine:
        return next(figurine for figurine in self.figurines if figurine.key == key)

    @property
    def living(self) -> list[Figurine]:
        return [figurine for figurine in self.figurines if figurine.alive]

    @property
    def contenders(self) -> list[Figurine]:
        """The living figurines of players."""
        return [figurine for figurine in self.living if figurine.key != MERCENAIRE]

    def in_contact(self, figurine: Figurine) -> list[Figurine]:
        beside = BESIDE[figurine.at]
        return [other for other in self.figurines if other.cell in beside and other.alive]


class BattleState(State[Player]):
    decor: list[int] = []
    field: Field = Field()
    wait: str = ""
    time_is_up: bool = False
    # The last resolution's orders and deeds. They are large and seldom read, so they stay as
    # JSON, which costs nothing to carry from step to step.
    last_tour: Packed = ""
    # The redoublant that an earlier game lent to this one.
    borrowed: Profile | None = None
    # What its owner has decided for the winner.
    given_name: Annotated[str | None, Authored(blank=None)] = None
    returns: bool = False
