"""What a Battle Royal order is made of."""

from dataclasses import dataclass, field
from enum import StrEnum

from parsers.french.names import Named
from parsers.french.terms import Figure
from parsers.moves.figurines import Ability
from parsers.moves.reading import BLANK, Move

# Among the keys of the seats, which begin at 1.
MERCENAIRE = 0


class Posture(StrEnum):
    ATTACK = "attaque"
    BALANCE = "équilibre"
    DEFENCE = "défense"


class Verb(StrEnum):
    SEND = "mercenaire"
    DISENGAGE = "désengage"
    RUN = "cours"
    WALK = "marche"
    GO = "va"  # at a pace that he does not give
    PLACE = "place"
    CHARGE = "charge"
    ATTACK = "attaque"  # by a means that he does not give
    LOOT = "pille"
    SHOOT = "tire"
    MARK = "cible"
    STAY = "reste"


TO_A_CELL = (Verb.DISENGAGE, Verb.RUN, Verb.WALK, Verb.GO, Verb.PLACE)


@dataclass(frozen=True)
class Act:
    """A verb with what it bears on, either of which may be missing."""

    verb: Verb
    cell: str | None = None
    target: Named | None = None

    @property
    def plain(self) -> str:
        cell, target = self.cell or BLANK, self.target.written if self.target else BLANK
        return {
            Verb.STAY: "je ne bouge pas",
            Verb.PLACE: f"en {cell}",
            Verb.GO: f"je vais en {cell}",
            Verb.SHOOT: f"tire sur {target}",
            Verb.LOOT: f"pille {target}{f' puis {cell}' if self.cell else ''}",
            Verb.MARK: f"cible : {self.target.written if self.target else 'aucune'}",
            Verb.SEND: f"mercenaire : {self.target.written if self.target else 'aucune'}",
        }.get(
            self.verb,
            f"{self.verb} en {cell}" if self.verb in TO_A_CELL else f"{self.verb} {target}",
        )


@dataclass(frozen=True)
class Order(Move):
    is_secret = True
    acts: tuple[Act, ...] = ()
    postures: tuple[Posture, ...] = ()
    # None stands for all the points that he has.
    gains: tuple[tuple[str, float | None], ...] = ()
    abilities: tuple[Ability, ...] = ()
    leaves_body: bool = False
    # What keeps it from being an order: `choice`, `posture` or `gains`.
    flaw: str = ""
    put_off: tuple[str, ...] = field(default=(), compare=False)

    @property
    def plain(self) -> str:
        gains = ", ".join(
            f"{name} {Figure(n, True) if n else ''}".strip() for name, n in self.gains
        )
        parts = [
            *(act.plain for act in self.acts),
            *(f"posture : {posture}" for posture in self.postures),
            *["je laisse le corps"] * self.leaves_body,
            *[f"gains : {gains}"] * bool(gains),
            *[f"compétence : {', '.join(self.abilities)}"] * bool(self.abilities),
        ]
        return ", ".join(parts) or BLANK
