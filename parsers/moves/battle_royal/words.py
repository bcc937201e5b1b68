"""The game's terms, and the ways in which they are written."""

import re
from collections.abc import Iterator
from enum import StrEnum

from parsers.moves.french.folding import fold
from parsers.moves.french.text import Span, phrase

# Among the keys of the seats, which begin at 1.
MERCENAIRE = 0


class Posture(StrEnum):
    ATTACK = "attaque"
    BALANCE = "équilibre"
    DEFENCE = "défense"


class Ability(StrEnum):
    SCOUT = "éclaireur"
    BRAVERY = "bravoure"
    BORN_KILLER = "tueur né"
    FURY = "furie guerrière"
    BRUTISH_CHARGE = "charge bestiale"
    AMBIDEXTROUS = "ambidextre"
    HARD_BOILED = "dur à cuire"
    SURVIVAL = "instinct de survie"
    REGENERATION = "régénération"
    INSTINCTIVE_SHOT = "tir instinctif"


CHARACTERISTICS = {
    "MOU": "mou|mouv|mvt|mouvement",
    "INI": "ini|init|initiative",
    "ATT": "att|atq|attaque",
    "FOR": "for|force",
    "DEF": "def|defense",
    "RES": "res|resistance",
    "TIR": "tir",
    "COU": "cou|courage",
    "PEUR": "peur|peu",
    "DIS": "dis|discipline",
}
ANY_CHARACTERISTIC = "|".join(CHARACTERISTICS.values())
KEYWORDS = (
    *"mouvement initiative force resistance courage discipline bravoure furie guerriere".split(),
    *"bestiale ambidextre cuire instinct survie regeneration instinctif".split(),
    "attaque attaquer attaquerai attaquera",
    "defense defends defend defendre",
    "eclaireur eclaireuse",
    "tueur tueuse",
    "competence competences",
)
_SPELLINGS = {ability: fold(ability) for ability in Ability} | {
    Ability.SCOUT: "eclaireur|eclaireuse",
    Ability.BORN_KILLER: "tueur ne|tueuse nee",
    Ability.HARD_BOILED: "dure? a cuire",
    Ability.SURVIVAL: "instinct de survie(?: / 6)?",
    Ability.REGENERATION: "regeneration(?: / 5)?",
}
_ANY_ABILITY = phrase("|".join(_SPELLINGS.values()))


def abilities_in(span: Span) -> Iterator[tuple[Ability, Span]]:
    for found in span.find_all(_ANY_ABILITY):
        yield next(a for a, way in _SPELLINGS.items() if re.fullmatch(way, found.folded)), found


def characteristic(word: str) -> str:
    return next(name for name, ways in CHARACTERISTICS.items() if word in ways.split("|"))
