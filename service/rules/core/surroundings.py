"""What a game may ask of the world beyond it. Like the dice, the answers are handed in."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import TYPE_CHECKING

from pydantic import BaseModel, JsonValue

from parsers.french.lexicon import Dictionary, no_dictionary
from parsers.moves.rp import themes_in
from service.rules.core.marks import Findings, Specimen

if TYPE_CHECKING:
    from service.rules.core.history.deeds import Deed

WIN = "win"
BEDRIDDEN = "bedridden"
# Taken out of a fight for being bedridden, so that the result which left him so has been used.
BARRED = "barred"
CHARACTERISTICS = "characteristics"
# A `Sheet`. Only those of the members that an event names are recalled.
SHEET = "sheet"


class Fact(BaseModel, frozen=True):
    """What a game leaves to the later ones of its forum. For a win, `value` names the prize."""

    kind: str
    member: int | None
    value: JsonValue = None
    # The title of the game that it comes from, once it is recalled.
    source: str = ""


class Declaration(BaseModel):
    """The Force, Intelligence and Charisme that a member gave, on the grid."""

    at: datetime
    values: dict[str, int]
    # When he gave those that are carried over from an earlier declaration.
    carried: dict[str, datetime] = {}

    def given_at(self, name: str) -> datetime:
        return self.carried.get(name, self.at)

    def after(self, earlier: "Declaration | None") -> "Declaration":
        """What he does not repeat keeps its date, lest it outrank what he gave elsewhere since."""
        if earlier is None:
            return self
        kept = (name for name in earlier.values if name not in self.values)
        carried = {name: earlier.given_at(name) for name in kept}
        return Declaration(at=self.at, values=earlier.values | self.values, carried=carried)

    def about(self, member: int) -> Fact:
        return Fact(kind=CHARACTERISTICS, member=member, value=self.model_dump(mode="json"))


class Sheet(BaseModel):
    """The figures that a member last gave, or those that an arbiter has `fixed`."""

    values: dict[str, int] = {}
    fixed: list[str] = []
    # Those of his last game that has begun, so that sign-ups alone cannot climb step by step.
    played: dict[str, int] = {}

    def after(self, here: Declaration | None) -> "Sheet":
        """What he gave in this very game is later than what another remembers."""
        later = here.values if here and self.values and not self.fixed else {}
        return self.model_copy(update={"values": self.values | later})


def _at_a_glance(specimen: Specimen) -> Findings:
    return Findings(themes=dict.fromkeys(themes_in(specimen.text, specimen.themes), ()))


@dataclass(frozen=True)
class Surroundings:
    """They answer only during a step, so a game keeps in its state whatever it means to show."""

    examine: Callable[[Specimen], Findings] = _at_a_glance
    # The facts of one kind that the forum's other games have left, oldest first.
    recall: Callable[[str], Sequence[Fact]] = lambda kind: ()
    # The same, from the fête that this game is part of and from its other games alone.
    recall_in_fete: Callable[[str], Sequence[Fact]] = lambda kind: ()
    # Those with which a scenario's game goes on, each time that it is reopened after its end.
    later_seeds: Sequence[str] = ()
    dictionary: Dictionary = no_dictionary
    # All that has been done in this game. Only the referee asks.
    history: Callable[[], Sequence["Deed"]] = tuple


NOWHERE = Surroundings()
