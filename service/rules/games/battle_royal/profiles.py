"""A figurine's profile, and what articles 1 and 3 ask of it."""

from typing import Annotated

from pydantic import BaseModel

from parsers.french.folding import fold
from parsers.moves.figurines import CHARACTERISTICS, Ability, Card
from service.rules.core.authored import Authored
from service.rules.core.notices import Refusal

REQUIRED = ("MOU", "INI", "ATT", "FOR", "DEF", "RES", "COU", "DIS", "PA")
HIGHEST_VALUE = 20
DEAREST_FIGURINE = 41
CHEAPEST_MERCENAIRE = 55
_POINT_OF_MOU = 2.5
_NAMELESS = "Figurine sans nom"


class Profile(BaseModel, frozen=True):
    name: Annotated[str, Authored(blank=_NAMELESS)]
    mou: float
    # Every other characteristic that it has, and PA.
    values: dict[str, int]
    # Its FOR, then its three ranges.
    weapon: tuple[int, ...] = ()
    abilities: tuple[Ability, ...] = ()
    redoublant: bool = False

    def has(self, characteristic: str) -> bool:
        return characteristic == "MOU" or characteristic in self.values

    def raised(self, characteristic: str, points: int) -> "Profile":
        if characteristic == "MOU":
            return self.model_copy(update={"mou": self.mou + points * _POINT_OF_MOU})
        raised = {characteristic: self.values[characteristic] + points}
        return self.model_copy(update={"values": self.values | raised})

    def taught(self, *abilities: Ability) -> "Profile":
        known = sorted({*self.abilities, *abilities}, key=fold)
        return self.model_copy(update={"abilities": tuple(known)})

    @property
    def written(self) -> str:
        """As a player would write it, and as it reads back."""
        parts = [f"MOU {self.mou:g}".replace(".", ",")]
        parts += [f"{k} {self.values[k]}" for k in (*CHARACTERISTICS, "PA") if k in self.values]
        if self.weapon:
            parts.append("arme FOR {} portée {}/{}/{}".format(*self.weapon))
        parts += ["redoublant"] if self.redoublant else []
        return f"{self.name} ({', '.join([*parts, *self.abilities])})"


def profile_of(card: Card, *, mercenaire: bool = False) -> Profile:
    if card.forbidden:
        raise Refusal("card_forbidden", written=card.forbidden)
    if card.unknown or (card.redoublant and not mercenaire):
        raise Refusal("card_unknown", written=card.unknown or "redoublant", known=list(Ability))
    values = _values(card)
    if ("TIR" in values) != bool(card.weapon) or list(card.weapon[1:]) != sorted(card.weapon[1:]):
        raise Refusal("card_weapon")
    if card.weapon and card.weapon[0] > HIGHEST_VALUE:
        raise Refusal("card_value", name="FOR", most=HIGHEST_VALUE)
    if not mercenaire and values["PA"] > DEAREST_FIGURINE:
        raise Refusal("card_too_dear", most=DEAREST_FIGURINE)
    return Profile(
        name=card.name or _NAMELESS,
        mou=values.pop("MOU"),
        values={name: int(value) for name, value in values.items()},
        weapon=card.weapon,
        redoublant=card.redoublant,
    ).taught(*card.abilities)


def _values(card: Card) -> dict[str, float]:
    given = card.stated.keys() | ({"COU"} if "PEUR" in card.stated else set())
    if missing := [name for name in REQUIRED if name not in given]:
        raise Refusal("card_incomplete", missing=missing)
    if {"COU", "PEUR"} <= card.stated.keys():
        raise Refusal("card_courage_and_fear")
    for name, (value, *others) in card.stated.items():
        if others:
            raise Refusal("card_value_twice", name=name)
        # A redoublant's gains have no ceiling.
        too_high = value > HIGHEST_VALUE and name != "PA" and not card.redoublant
        if value < 0 or too_high or (name != "MOU" and value % 1):
            raise Refusal("card_value", name=name, most=HIGHEST_VALUE)
    return {name: values[0] for name, values in card.stated.items()}
