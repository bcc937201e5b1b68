"""What a game may ask of the world beyond it. Like the dice, the answers are handed in."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from pydantic import BaseModel, JsonValue

from parsers.moves.rp import themes_in
from service.rules.findings import Findings, Specimen

WIN = "win"
BEDRIDDEN = "bedridden"


class Fact(BaseModel, frozen=True):
    """What a game leaves to the later ones of its forum. For a win, `value` names the prize."""

    kind: str
    member: int | None
    value: JsonValue = None
    # The title of the game that it comes from, once it is recalled.
    source: str = ""


def _at_a_glance(specimen: Specimen) -> Findings:
    return Findings(themes=dict.fromkeys(themes_in(specimen.text, specimen.themes), ()))


@dataclass(frozen=True)
class Surroundings:
    """They answer only during a step, so a game keeps in its state whatever it means to show."""

    examine: Callable[[Specimen], Findings] = _at_a_glance
    # The facts of one kind that the forum's other games have left, oldest first.
    recall: Callable[[str], Sequence[Fact]] = lambda kind: ()


NOWHERE = Surroundings()
