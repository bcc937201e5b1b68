"""What only some games can do. A game that can names the class among its bases.

The core asks `Judged.of(game)`, and gets a stand-in that does nothing if the game is not one.
"""

from collections.abc import Sequence
from random import Random
from typing import Any, Self

from parsers.moves.commands import Command
from parsers.moves.reading import Move
from service.rules.core.boards import Board
from service.rules.core.controls import Control
from service.rules.core.events import Message, News
from service.rules.core.marks import MarkSheet, Specimen, Submission
from service.rules.core.notices import Misdirected, Refusal
from service.rules.core.surroundings import Fact
from service.rules.core.waits import Example


class Capability:
    @classmethod
    def of(cls, game: object) -> Self:
        return game if isinstance(game, cls) else cls()


class Judged(Capability):
    """Players write texts, and an arbiter marks them. `kits/judged_texts.py` is a whole contest."""

    @classmethod
    def has_preview(cls) -> bool:
        return cls.preview is not Judged.preview

    def submissions(self) -> list[Submission]:
        """The texts whose marks can be given or changed now, oldest first. Called often."""
        return []

    def name_in_the_queue(self, seat: Any) -> str:
        return str(seat.name)

    def specimen(self, submission: Submission) -> Specimen | None:
        """What to look for in it, if any hint is of use."""
        return None

    def mark_sheet(self, submission: Submission) -> MarkSheet:
        return MarkSheet(())

    def preview(self) -> dict[str, Any] | None:
        """The coming score, with the notes given so far, for `arbiter#preview`."""
        return None

    def admit(self, moves: Sequence[Move], message: Message, seat: Any | None) -> bool:
        """Take an edited post in the place of its first reading. False to strike and reread it."""
        return False

    def settle(self) -> bool:
        """A message or a deadline has been taken: end one wait that waits for nothing more."""
        return False


class Editable(Capability):
    """It has its own answer to the editing of an accepted post."""

    def follow_edit(self, moves: Sequence[Move], message: Message, *, deleted: bool) -> bool:
        """False to leave it to the arbiter."""
        return False


class Endless(Capability):
    """It has no end at which to reveal its seed, so it spends one after another."""

    @property
    def seeds_spent(self) -> int:
        return 0


class Commanded(Capability):
    """The arbiter has commands of its own to give it."""

    def controls(self) -> list[Control]:
        """Those of its own commands, `corriger` included, that are of use now."""
        return []

    def obey(self, command: Command, meaning: Any, message: Message) -> None:
        """Carry out one of `verbs`, as its `read` has it. What a last note sets off is `settle`."""
        raise Misdirected("nothing_to_mark")

    def correct(self, seat: Any, points: int) -> None:
        raise Refusal("no_score")

    def arbiter_examples(self, pick: Random) -> list[str]:
        """Commands that would each settle something that waits for the arbiter."""
        return []


class Reseating(Capability):
    """A change of player takes more than a change of name."""

    def brief(self, seat: Any) -> None:
        """Send him again whatever he must know in order to play."""
        return

    def check_return(self, seat: Any) -> None:
        """Refuse `réintégrer`, if his going cannot be taken back."""
        return

    def is_vacant(self, seat: Any) -> bool:
        """Its player is out, yet the arbiter may give it to another."""
        return False

    def make_way(self, seat: Any) -> None:
        """Its member is to replace a player: remove this seat, if it was never given a part."""
        return

    def seat_taken_over(self, seat: Any) -> None:
        """It has a new member."""
        self.brief(seat)

    def seat_latecomer(self, seat: Any) -> None:
        """Find a place for a seat that the arbiter adds during play."""
        raise Refusal("no_place_for_latecomer")


class Attended(Capability):
    """It is played by talking, so the arbiter hears of a player who has fallen silent."""

    def day(self) -> int:
        """The day of the game that is under way, from 1."""
        return 0


class OnABoard(Capability):
    """It is played on a board."""

    def board(self) -> Board | None:
        return None

    def alias_of(self, seat: Any) -> str:
        """The name of whatever acts for him in a story, if not he himself."""
        return ""


class Simulated(Capability):
    """What simulated players and `heraut simulate` need beyond `examples`."""

    def simulated_moves(self, member: int, pick: Random) -> list[Example] | None:
        """What a simulated player picks from, if not `examples`. It may give a secret away."""
        return None

    def traits(self, seat: Any) -> dict[str, str]:
        """What kind of character he is, such as `{"Arme": "hache"}`, for `heraut simulate`."""
        return {}


class InAFete(Capability):
    """It depends on other games, or they on it."""

    def learn(self, place: int, news: News) -> None:
        """For a fête: one of its games has opened, ended or been taken up again."""
        return

    def check_unused(self, lost: Sequence[Fact]) -> None:
        """Refuse a way back that takes away one of its `facts`, if another game has used it."""
        return
