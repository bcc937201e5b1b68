"""The figurines and mercenaires that the herald lends: one card a line, as at sign-up."""

from dataclasses import dataclass
from functools import lru_cache
from importlib.resources import files

from parsers.errors import Invalid
from parsers.french.names import name_words
from parsers.moves.battle_royal import read_card
from parsers.moves.figurines import Card
from service.rules.core.notices import Refusal
from service.rules.games.battle_royal.profiles import CHEAPEST_MERCENAIRE, Profile, profile_of

OGRE = "Ogre (MOU 10, INI 3, ATT 4, FOR 9, DEF 3, RES 7, PEUR 6, DIS 1, PA 55)"
_FAULTS = {
    "card_forbidden": ("{written!r} is not allowed", "« {written} » n’est pas permis"),
    "card_unknown": ("{written!r} is no known ability", "« {written} » n’est pas une compétence"),
    "card_incomplete": ("it lacks {missing}", "il y manque {missing}"),
    "card_courage_and_fear": ("give COU or PEUR, not both", "donnez COU ou PEUR, non les deux"),
    "card_value_twice": ("{name} is given twice", "{name} y figure deux fois"),
    "card_value": ("{name} must be whole, from 0 to {most}", "{name} va de 0 à {most}, en entier"),
    "card_weapon": (
        "write TIR 3, arme FOR 4 portée 20/40/60",
        "écrivez TIR 3, arme FOR 4 portée 20/40/60",
    ),
    "card_too_dear": ("a figurine costs {most} PA at most", "une figurine vaut {most} PA au plus"),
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
            english, french = f"line {number}: {fault.english}", f"ligne {number} : {fault.french}"
            raise Invalid(english, french) from None
    if not figurines:
        raise Invalid("it holds no figurine", "il y faut au moins une figurine")
    return Roster(tuple(figurines), tuple(mercenaires))


@lru_cache(maxsize=32)
def written_mercenaire(text: str) -> Profile:
    card, least = read_card(text), CHEAPEST_MERCENAIRE
    profile = _checked(card, mercenaire=True)
    if not card.redoublant and profile.values["PA"] < least:
        raise Invalid(
            f"a mercenaire costs {least} PA or more", f"un mercenaire vaut {least} PA au moins"
        )
    return profile


def called(name: str, among: tuple[Profile, ...]) -> Profile | None:
    words = name_words(name)
    return next((profile for profile in among if name_words(profile.name) == words), None)


def _checked(card: Card, *, mercenaire: bool) -> Profile:
    try:
        return profile_of(card, mercenaire=mercenaire)
    except Refusal as refusal:
        data = refusal.data | {"missing": ", ".join(refusal.data.get("missing", ()))}
        raise Invalid(*(text.format(**data) for text in _FAULTS[refusal.reason])) from None
