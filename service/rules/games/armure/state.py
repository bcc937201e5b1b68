"""A duel en armure's state: its fighters, their condition and their rounds."""

from pydantic import BaseModel

from parsers.moves.armure import Action, Hand, Zone
from parsers.moves.armure_annonce import Weapon
from service.rules.core.dice import Roll
from service.rules.core.state import Seat, Style, Words
from service.rules.games.armure.armoury import Kit, default_kit
from service.rules.games.armure.options import ArmureOptions
from service.rules.kits.points import Means, Points
from service.rules.kits.tournament import Side, TournamentState


class Annonce(BaseModel):
    """`match` is the one that it was made for: None at sign-up, or while he had no opponent."""

    kit: Kit
    post: int | None = None
    match: int | None = None


class Fighter(Seat):
    force: int
    intelligence: int
    charisme: int
    level: int
    annonces: list[Annonce] = []

    def kit(self, options: ArmureOptions) -> Kit:
        return self.annonces[-1].kit if self.annonces else default_kit(self.level, options)

    def full_life(self, options: ArmureOptions) -> int:
        return options.vie[f"niveau {self.level}"]


class Condition(BaseModel):
    """All of it is public."""

    life: int
    terror: int = 0
    damage_taken: int = 0
    down: bool = False
    dropped: list[Hand] = []
    shield_broken: bool = False
    flail_resting: bool = False
    stunned: bool = False

    @property
    def unconscious(self) -> bool:
        return self.stunned or self.life <= 0

    def suffer(self, damage: int) -> None:
        absorbed = min(damage, self.terror)
        self.terror -= absorbed
        self.life -= damage - absorbed
        self.damage_taken += damage


class Order(BaseModel, frozen=True):
    points: Points
    actions: tuple[Action, ...] = ()
    # One zone for every weapon that strikes, or the main weapon's and then the second's.
    aims: tuple[Zone, ...]
    guards: tuple[Zone, ...]
    vanne: Words | None = None
    # The side that he gave `le reste`, which in a kept order follows his luck.
    rest: str | None = None


class Blow(BaseModel):
    hand: Hand
    weapon: Weapon
    zone: Zone
    # What is added to Force and the attack points, by its cause.
    modifiers: dict[str, int]
    attack: int
    parried: bool
    margin: int
    doubled: bool
    damage: int
    critical: bool
    # The part of the damage that terreur took.
    absorbed: int = 0
    # What the critical did, if there was anything left to do.
    effect: str | None = None


class Play(BaseModel):
    """One fighter's part in a resolved round, with every term of the sums."""

    name: str
    style: Style
    kit: Kit
    luck: Roll
    budget: int
    means: Means
    order: Order
    by_default: bool
    on_the_ground: bool
    defence: int
    blows: list[Blow] = []
    after: Condition


class Duellist(Side):
    condition: Condition = Condition(life=0)
    # None until the annonces are closed.
    kit: Kit | None = None
    # Secret until the round is resolved.
    luck: Roll | None = None
    order: Order | None = None
    # His own play, then his opponent's.
    last_round: list[Play] = []
    bedridden: bool = False


class ArmureState(TournamentState[Fighter, Duellist]):
    pass
