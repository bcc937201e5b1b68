"""Figurines: their profiles, their wounds, and those that the herald lends."""

import re
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache
from importlib.resources import files
from typing import Annotated

from pydantic import BaseModel

from parsers.errors import Invalid, _
from parsers.french.folding import fold
from parsers.french.names import name_words
from parsers.moves.battle_royal import read_card
from parsers.moves.figurines import CHARACTERISTICS, Ability, Card
from service.rules.core.notices import Refusal
from service.rules.core.state import Authored

# A figurine's profile, and what articles 1 and 3 ask of it.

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


# Wound levels, and the table that a wound roll is read on.


class Wound(IntEnum):
    """Short of death, each is its own penalty."""

    NONE = 0
    LIGHT = 1
    SERIOUS = 2
    CRITICAL = 3
    KILLED = 4

    @property
    def label(self) -> str:
        return ("indemne", "légère", "grave", "critique", "tué net")[self]

    def after(self, taken: "Wound") -> "Wound":
        return taken if taken > self else Wound(self + 1)


NOTHING, STUNNED = "rien", "sonné"
WOUND_NAMED = {wound.label: wound for wound in Wound if wound}
LOCATIONS = ("jambes", "bras", "abdomen", "thorax", "tête")
ROWS = 6
_BAND = 5
_RESULTS = {fold(result): result for result in (NOTHING, STUNNED, *WOUND_NAMED)}

WoundTable = tuple[tuple[str, ...], ...]
USUAL_TABLE: WoundTable = (
    ("rien", "sonné", "sonné", "légère", "légère"),
    ("légère", "légère", "légère", "grave", "grave"),
    ("légère", "grave", "grave", "critique", "critique"),
    ("grave", "critique", "critique", "tué net", "tué net"),
    ("critique", "tué net", "tué net", "tué net", "tué net"),
    ("tué net",) * 5,
)


def row_of(damage: int) -> int:
    return min(max((damage + _BAND - 1) // _BAND, 0), ROWS - 1)


def read_table(value: object) -> WoundTable:
    """A list of rows, or one text with `;` or a line break after each."""
    rows = value if isinstance(value, list | tuple) else re.split(r"[;\n]", str(value))
    words = [re.findall(r"tue net|\w+", fold(str(row))) for row in rows if str(row).strip()]
    if len(words) != ROWS or any(len(r) != len(LOCATIONS) or set(r) - set(_RESULTS) for r in words):
        known = ", ".join(_RESULTS.values())
        raise Invalid(
            _("needs six rows of five results, with ; between rows, among {known}", known=known)
        )
    return tuple(tuple(_RESULTS[word] for word in row) for row in words)


def write_table(table: WoundTable) -> str:
    return " ; ".join(", ".join(row) for row in table)


# The figurines and mercenaires that the herald lends: one card a line, as at sign-up.

OGRE = "Ogre (MOU 10, INI 3, ATT 4, FOR 9, DEF 3, RES 7, PEUR 6, DIS 1, PA 55)"
_FAULTS = {
    "card_forbidden": _("{written!r} is not allowed"),
    "card_unknown": _("{written!r} is no known ability"),
    "card_incomplete": _("it lacks {missing}"),
    "card_courage_and_fear": _("give COU or PEUR, not both"),
    "card_value_twice": _("{name} is given twice"),
    "card_value": _("{name} must be whole, from 0 to {most}"),
    "card_weapon": _("write TIR 3, arme FOR 4 portée 20/40/60"),
    "card_too_dear": _("a figurine costs {most} PA at most"),
}


@dataclass(frozen=True)
class Roster:
    figurines: tuple[Profile, ...]
    mercenaires: tuple[Profile, ...]


@lru_cache(maxsize=8)
def read_roster(text: str | None) -> Roster:
    """None stands for our own. A card's PA tells a mercenaire."""
    if text is None:
        text = files(__package__).joinpath("roster.txt").read_text("utf-8")
    figurines, mercenaires = list[Profile](), list[Profile]()
    for number, line in enumerate(text.splitlines(), 1):
        if not line.strip() or line.lstrip().startswith("#"):
            continue
        card = read_card(line)
        hired = card.redoublant or max(card.stated.get("PA", [0])) >= CHEAPEST_MERCENAIRE
        try:
            (mercenaires if hired else figurines).append(_checked(card, mercenaire=hired))
        except Invalid as fault:
            raise Invalid(_("line {line}: {fault}", line=number, fault=fault)) from None
    if not figurines:
        raise Invalid(_("it holds no figurine"))
    return Roster(tuple(figurines), tuple(mercenaires))


@lru_cache(maxsize=32)
def written_mercenaire(text: str) -> Profile:
    card, least = read_card(text), CHEAPEST_MERCENAIRE
    profile = _checked(card, mercenaire=True)
    if not card.redoublant and profile.values["PA"] < least:
        raise Invalid(_("a mercenaire costs {least} PA or more", least=least))
    return profile


def called(name: str, among: tuple[Profile, ...]) -> Profile | None:
    words = name_words(name)
    return next((profile for profile in among if name_words(profile.name) == words), None)


def _checked(card: Card, *, mercenaire: bool) -> Profile:
    try:
        return profile_of(card, mercenaire=mercenaire)
    except Refusal as refusal:
        data = refusal.data | {"missing": ", ".join(refusal.data.get("missing", ()))}
        raise Invalid(_FAULTS[refusal.reason].given(**data)) from None
