"""What the duelling games' orders share: points of attack and defence, and standing orders."""

from collections.abc import Callable, Set
from dataclasses import dataclass
from typing import TypeVar

from parsers.moves.french.keywords import Vocabulary
from parsers.moves.french.mood import is_supposed, meant
from parsers.moves.french.numbers import labelled_amounts
from parsers.moves.french.rewriting import without
from parsers.moves.french.text import Span, Text, phrase

ATTACK = "attaque|attaq|attq?|atk|atq|at|offensi(?:f|ve)"
DEFENCE = "defense|defence|deff?|defensi(?:f|ve)"
AIMS = r"vis(?:e|es|ee|ees|er|ez|erai|era|a|ait|ant)?|cibl\w+|frapp\w+|taper?|toucher?"
_AFTER_POINTS = r"(?:(?<=\+\d )|(?<=\+\d en )|(?<=\+\d\d )|(?<=\+\d\d en ))"
_LABELS = {
    "attack": phrase(
        rf"{ATTACK}|attaquer|force(?= \+\d)|{_AFTER_POINTS}force"
        r"|a(?= (?:[:=] )?\+?\d+ (?:\S )?d (?:[:=] )?\+?\d)"
    ),
    "defence": phrase(
        rf"{DEFENCE}|defend(?:s|re)?|charisme(?= \+\d)|{_AFTER_POINTS}charisme"
        r"|(?:(?<=\d )|(?<=\d \S ))d(?= (?:[:=] )?\+?\d)"
    ),
}
# Numbers that are plainly no points: a round, a game's reference, a characteristic, an hour.
_NOT_POINTS = phrase(
    r"(?:passe|round|tour|manche|joute|duel|n|numero|niveau|intelligence|int) ?-?$"
)
_COUNTS_SOMETHING = phrase(r"(?!points?|pts?|en|pour|et|je|j|sur|a|au|force|charisme)[a-z]+")
_SIDE = rf"(?:en|dans|sur|a|pour) (?:la |l |ma |mon )?(?:(?P<attack>{ATTACK})|{DEFENCE})"
_THE_REST = phrase(
    rf"(?:tout|tous (?:mes|les|ses) points|toute (?:mon|l|son) intelligence|le reste) {_SIDE}"
)
_VOCABULARY = Vocabulary("attaque", "defense defence", others="defends defend defendre depense")
_KEEPS_ORDER = phrase(
    r"(?:meme|cet) ordre (?:vaut |vaudra |valable )?"
    r"pour (?:toute?s? l\w+|les \w+ suivant\w+|la suite)"
    r"|(?:je )?(?:garde|conserve|maintiens|gardez|conservez) (?:cet|cette|mon|mes|ces|le|l)"
    r" (?:meme )?ordres?(?! (?:\w+ )?(?:secrets?|pour (?:vous|toi|moi)))"
)
_ROUND = r"(?:tour|round|passe|assaut|echange|manche|fois)"
_ANOTHER_ROUND = phrase(
    rf"(?:(?:et|mais) )?(?:(?:au|a la|a l|le|la) (?:(?:prochaine?|dernier|derniere) {_ROUND}"
    rf"|{_ROUND} (?:suivante?|prochaine?|precedente?|d apres|d avant))|tout a l heure)"
)

MoveT = TypeVar("MoveT")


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
    # Numbers that could be points, but for which side is anyone's guess.
    unlabelled: tuple[str, ...] = ()

    @property
    def sides(self) -> int:
        return bool(self.attack or self.rest == "attack") + bool(
            self.defence or self.rest == "defence"
        )


def read_allocation(text: Text, through: Set[str] = frozenset()) -> Allocation:
    """`through` are words that may stand between a side and its number: the game's zones."""
    text = text.mended(_VOCABULARY)
    amounts = {
        side: [amount for amount in given if not is_supposed(amount.span)]
        for side, given in labelled_amounts(text, _LABELS, through).items()
    }
    attack, defence = (
        tuple(dict.fromkeys(Figure(a.value, a.signed) for a in amounts.get(side, ())))
        for side in _LABELS
    )
    rest = next(meant(text, _THE_REST), None)
    side = None if rest is None else "attack" if rest.group("attack") else "defence"
    strays = [
        a.span for a in amounts.get(None, ()) if _may_be_points(a.span, bool(attack or defence))
    ]
    complete = bool(attack and defence) or rest is not None
    return Allocation(attack, defence, side, () if complete else tuple(s.written for s in strays))


def _may_be_points(number: Span, beside_others: bool) -> bool:
    before = number.before
    if before.find(_NOT_POINTS) or number.after.opening(_COUNTS_SOMETHING):
        return False
    # After `Attaque 11`, `(8 + 3)` spells it out, and `Force 8` recalls a base.
    spells_out = before.words[-1:] in (["("], ["force"], ["charisme"]) and beside_others
    is_smiley = (
        number.folded == "8"
        and number.after.words[:1] in ([")"], ["-"])
        and "(" not in before.words
    )
    return not (spells_out or is_smiley or number.folded[0].isalpha())


def for_this_round(text: Text, read: Callable[[Text], MoveT | None]) -> MoveT | None:
    """What `read` finds, less the plans and memories that follow the order.

    Before any order, `au prochain tour` is the round that is open.
    """
    asides = [when.onwards for when in text.find_all(_ANOTHER_ROUND) if not when.before.words]
    if asides and read(Text(text.source, text.tokens[: asides[0].start])):
        text = without(text, asides)
    return read(text)


def keeps_order(text: Text) -> bool:
    """`je garde cet ordre`"""
    return any(meant(text.mended(Vocabulary("garde gardez", "ordre ordres")), _KEEPS_ORDER))
