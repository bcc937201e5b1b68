"""`vanne 1 : Aliénor`, `vanne 2 : égalité`"""

import re
from dataclasses import dataclass

from parsers.moves.commands import Command, Verb
from parsers.moves.french.folding import fold

VERDICT = Verb("vanne", r"(?:la |l )?(?:vannes?|echange)(?= (?:n |no |numero )?\d)")
TIE = "égalité"

_NUMBER = r"(?:n ?[°ºo]? ?|num[ée]ro |#)?(\d{1,6})(?!\d)"
_FIRST = re.compile(rf"{_NUMBER}[\s:=>,.→–—-]*(.*)", re.IGNORECASE | re.DOTALL)
_NEXT = re.compile(r"(?:[,;./]| et) ?vanne ?(?=(?:n ?[°º] ?)?\d)", re.IGNORECASE)
_TIE = re.compile(r"(?:a |c'est une? )?(?:egalite|egaux|ex ?-?a?equo|(?:match )?nul(?:le)?)")
_NO_CHOICE = ("", "...", "rien")
_PRAISE = re.compile(
    r"\A(?:(?:point |victoire |avantage )?(?:pour |[àa] )|victoire d(?:e |['’])|victoire |avantage "
    r"|(?:gagn|remport)[ée]e? par )| (?:gagne|l['’]emporte)\Z",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Verdict:
    """`names` are the ways to read its winner, the most literal first, if it has one."""

    number: int
    names: tuple[str, ...] = ()
    tie: bool = False


def read_verdicts(command: Command) -> list[Verdict]:
    """A line may hold several; one from a form holds one, whatever the name in it."""
    parts = [command.argument] if command.target else _NEXT.split(command.argument)
    found = filter(None, (_FIRST.match(part.strip()) for part in parts))
    return [_verdict(int(match[1]), match[2].strip()) for match in found]


def _verdict(number: int, choice: str) -> Verdict:
    if _TIE.fullmatch(fold(choice)):
        return Verdict(number, tie=True)
    if fold(choice) in _NO_CHOICE:
        return Verdict(number)
    return Verdict(number, (choice, _PRAISE.sub("", choice)))
