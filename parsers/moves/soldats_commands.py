"""The soldats' own commands for the arbiter."""

import re

from parsers.french.numbers import NUMBER as A_NUMBER
from parsers.french.numbers import number_in
from parsers.french.text import Text, phrase
from parsers.moves.commands import Command, Verb
from parsers.moves.reading import Context
from parsers.moves.soldats_cells import Placement

_WHERE = re.compile(r"(?:\s(?:en|sur)\s|:)\s*(?:(?:la|les|cases?)\s+)*(?=\d)", re.IGNORECASE)
_RUN = re.compile(r"(\d{1,9})(?: ?(?:-|à|a) ?(\d{1,9}))?")
_TOLL = phrase(rf"(?P<toll>{A_NUMBER}|un)(?: soldats?| morts?)?$")


def _read_revival(command: Command, context: Context) -> tuple[str, Placement] | None:
    """`Raoul de Coucy en 8, 9`"""
    where = _WHERE.search(command.argument)
    if where is None:
        return None
    runs = _RUN.findall(command.argument, where.end())
    cells = Placement(tuple((int(first), int(last or first)) for first, last in runs))
    return command.argument[: where.start()].strip(), cells


def _read_toll(command: Command, context: Context) -> int | None:
    found = Text.of(command.argument).whole.opening(_TOLL)
    toll = found and found.group("toll")
    value = number_in(toll.words) if toll else 0
    return int(value) if value >= 1 and value == int(value) else None


VERBS = (
    Verb("réponse", r"(?:bonne )?reponse(?: de| d)?"),
    Verb(
        "réanimer",
        r"reanimer|reanimez|reanime|ranimer|ressusciter|reanimation(?: de| d)?",
        read=_read_revival,
    ),
    Verb("tuerie", r"(?:grande )?tuerie(?: de)?", read=_read_toll),
    Verb("capitaine", r"(?:(?:elire|nommer|election) (?:d )?(?:un |du |le )?)?capitaine"),
)
