"""What the duelling games' orders share: points of attack and defence, and standing orders."""

from dataclasses import dataclass

from parsers.moves.french.keywords import Vocabulary
from parsers.moves.french.mood import is_supposed, meant
from parsers.moves.french.numbers import labelled_amounts
from parsers.moves.french.text import Text, phrase

ATTACK = "attaque|attaq|attq?|atk|atq|at"
DEFENCE = "defense|defence|deff?"
_LABELS = {
    "attack": phrase(rf"{ATTACK}|a(?= (?:[:=] )?\+?\d+ (?:\S )?d (?:[:=] )?\+?\d)"),
    "defence": phrase(rf"{DEFENCE}|(?:(?<=\d )|(?<=\d \S ))d(?= (?:[:=] )?\+?\d)"),
}
_SIDE = rf"(?:en|dans|sur|a|pour) (?:la |l |ma |mon )?(?:(?P<attack>{ATTACK})|{DEFENCE})"
_THE_REST = phrase(
    rf"(?:tout|tous (?:mes|les|ses) points|toute (?:mon|l|son) intelligence|le reste) {_SIDE}"
)
_VOCABULARY = Vocabulary("attaque", "defense defence", others="defends defend defendre depense")
_KEEPS_ORDER = phrase(
    r"(?:je )?(?:garde|conserve|maintiens|gardez|conservez) (?:cet|cette|mon|mes|ces|le|l)"
    r" (?:meme )?ordres?"
)


@dataclass(frozen=True)
class Figure:
    """A signed figure is points added; an unsigned one may be that, or a total."""

    value: float
    signed: bool


@dataclass(frozen=True)
class Allocation:
    """The different figures given for each side, and the side that takes what is left."""

    attack: tuple[Figure, ...] = ()
    defence: tuple[Figure, ...] = ()
    rest: str | None = None

    @property
    def sides(self) -> int:
        return bool(self.attack or self.rest == "attack") + bool(
            self.defence or self.rest == "defence"
        )


def read_allocation(text: Text) -> Allocation:
    text = text.mended(_VOCABULARY)
    figures = {
        side: tuple(
            dict.fromkeys(Figure(a.value, a.signed) for a in given if not is_supposed(a.span))
        )
        for side, given in labelled_amounts(text, _LABELS).items()
    }
    rest = next(meant(text, _THE_REST), None)
    return Allocation(
        figures.get("attack", ()),
        figures.get("defence", ()),
        None if rest is None else "attack" if rest.group("attack") else "defence",
    )


def keeps_order(text: Text) -> bool:
    """`je garde cet ordre`"""
    return any(meant(text.mended(Vocabulary("garde gardez", "ordre ordres")), _KEEPS_ORDER))
