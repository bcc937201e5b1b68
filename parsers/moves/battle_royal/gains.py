"""`gains : FOR +1, RES +1`, `je mets mon point en RES`, `compétence : bravoure`"""

from dataclasses import dataclass, field

from parsers.moves.battle_royal.words import (
    ANY_CHARACTERISTIC,
    Ability,
    abilities_in,
    characteristic,
)
from parsers.moves.french.mood import is_meant
from parsers.moves.french.numbers import number_in
from parsers.moves.french.rewriting import blanked
from parsers.moves.french.text import Span, Text, phrase

_WHAT = rf"(?:{ANY_CHARACTERISTIC})(?! sur)"
_COUNT = r"(?:[+-]?\d+(?:[.,]\d)?|une?|deux|trois|quatre|cinq|six)"
_POINTS = r"(?:points?|pts?)"
_INTO = r"(?:(?:en|de|d|a|au|sur|dans|pour) )(?:(?:la|le|l|ma|mon) )?"
_PLAIN = (
    rf"{_WHAT} (?:[:=] |de )?[+-]\d+(?:[.,]\d)?"
    rf"|[+-]\d+(?:[.,]\d)? (?:{_POINTS} )?(?:{_INTO})?{_WHAT}"
    rf"|(?:{_COUNT}|mon|mes|le|les|ce|ces) {_POINTS} (?:va |vont |gagnes? )?{_INTO}{_WHAT}"
)
_GAIN = phrase(_PLAIN)
# Once points are spoken of, less will do.
_LOOSE_GAIN = phrase(
    rf"{_PLAIN}|(?:{_COUNT}|tout|l autre) {_INTO}{_WHAT}|{_WHAT} (?:[:=] |de )?{_COUNT}"
    rf"|{_COUNT} {_WHAT}|(?:(?<=gains : )|(?<=gain : )|(?<=augmente m[ao] )|(?<=augmente mon ))"
    rf"{_WHAT}(?! \+?\d)"
)
_OF_POINTS = phrase(r"gains?|(?<!ne )(?:\w+ )?(?:points|pts?)|(?:mon|un|1|le) point|augmente")
_ANNOUNCES_GAINS = phrase(r"gains? :|[+]\d+(?! pour)|(?:mon|mes|\d+) points?(?! de (?:vie|vue))")
_NOTHING = phrase(r"(?:gains?|competences?) : (?:aucune?s?|rien|neant|non)")
_NUMBER = phrase(rf"{_COUNT}|autre")
_CHARACTERISTIC = phrase(ANY_CHARACTERISTIC)
_LABEL = phrase(r"competences?")
_CLAIMS_AN_ABILITY = phrase(r"(?<!\bma )(?<!\bmes )competences?|competences?(?= [:=])")
_TAKES = phrase(
    r"competences?|gains?|prends|prendre|apprends|acquiers|recupere|vole|choisis|echange|troque"
)


@dataclass
class Gains:
    # None stands for all the points that he has.
    points: list[tuple[str, float | None]] = field(default_factory=list)
    abilities: list[Ability] = field(default_factory=list)
    # Something is claimed that could not be read.
    unclear: bool = False

    def __bool__(self) -> bool:
        return bool(self.points or self.abilities or self.unclear)


def read_gains(text: Text) -> tuple[Gains, Text]:
    """The gains, and the text without them."""
    text, gains = blanked(text, text.find_all(_NOTHING)), Gains()
    named = list(abilities_in(text.whole))
    for ability, span in named:
        taking = span.before.find(_TAKES) or Span(text, max(span.start - 2, 0), span.start).find(
            _LABEL
        )
        if taking and is_meant(taking) and ability not in gains.abilities:
            gains.abilities.append(ability)
    text = blanked(text, (span for _, span in named))
    found = list(text.find_all(_LOOSE_GAIN if text.find(_OF_POINTS) else _GAIN))
    for span in filter(is_meant, found):
        what, count = span.find(_CHARACTERISTIC), span.find(_NUMBER)
        points = (1 if count.folded == "autre" else number_in(count.words)) if count else None
        if what:
            gains.points.append((characteristic(what.folded), points))
    text = blanked(text, found)
    unread = [s for s in text.find_all(_ANNOUNCES_GAINS) if s.folded[0] == "+" or not gains]
    unread += [] if gains.abilities else text.find_all(_CLAIMS_AN_ABILITY)
    gains.unclear = any(map(is_meant, unread))
    return gains, text
