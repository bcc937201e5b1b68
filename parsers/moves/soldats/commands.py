"""The arbiter's own commands in the soldats."""

import re

from parsers.moves.commands import Verb
from parsers.moves.french.numbers import NUMBER, number_in
from parsers.moves.french.text import Text, phrase
from parsers.moves.soldats.placement import Placement, read_cells

VERBS = (
    Verb("réponse", r"(?:bonne )?reponse(?: de| d)?"),
    Verb("réanimer", r"reanimer|reanimez|reanime|ranimer|ressusciter|reanimation(?: de| d)?"),
    Verb("tuerie", r"(?:grande )?tuerie(?: de)?"),
    Verb("capitaine", r"(?:(?:elire|nommer|election) (?:d )?(?:un |du |le )?)?capitaine"),
)
_WHERE = re.compile(r"(?:\s(?:en|sur)\s|:)\s*(?:(?:la|les|cases?)\s+)*(?=\d)", re.IGNORECASE)
_TOLL = phrase(rf"(?P<toll>{NUMBER}|un)(?: soldats?| morts?)?$")


def read_revival(argument: str) -> tuple[str, Placement] | None:
    """`Raoul de Coucy en 8, 9`"""
    where = _WHERE.search(argument)
    if where is None:
        return None
    cells = read_cells(Text.of(argument[where.end() :]))
    return (argument[: where.start()].strip(), cells) if cells.runs else None


def read_toll(argument: str) -> int | None:
    found = Text.of(argument).whole.opening(_TOLL)
    toll = found and found.group("toll")
    value = number_in(toll.words) if toll else 0
    return int(value) if value >= 1 and value == int(value) else None
