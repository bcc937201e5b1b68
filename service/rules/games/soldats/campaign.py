"""What every part of the rules leans on: the armies and the open wait."""

from collections.abc import Sequence
from typing import Any, TypeVar

from service.rules.core.state import Stage
from service.rules.games.soldats.field import Field
from service.rules.games.soldats.options import LETTERS
from service.rules.games.soldats.state import Leader, Position, Step, Table

T = TypeVar("T")


class Campaign:
    def __init__(self, game: Table) -> None:
        self.game = game
        self.options = game.options
        self.state = game.state

    @property
    def position(self) -> Position:
        return self.state.position

    @property
    def field(self) -> Field:
        return Field(self.options, self.position)

    @property
    def step(self) -> Step | None:
        return self.position.step if self.state.stage is Stage.PLAY else None

    @property
    def playing(self) -> list[Leader]:
        return [seat for seat in self.from_army(0) if seat.in_play]

    @property
    def vacant(self) -> list[Leader]:
        armies = set(self.position.soldiers.values())
        return [seat for seat in self.from_army(0) if seat.left and seat.army in armies]

    @property
    def current(self) -> Leader:
        return self.leader(self.position.current)

    @property
    def soldiers_each(self) -> int:
        return self.options.cells // self.position.players

    def leader(self, army: int) -> Leader:
        return next(seat for seat in self.game.seats if seat.army == army)

    def from_army(self, first: int) -> list[Leader]:
        """The list, which wraps round."""
        return sorted(self.game.seats, key=lambda seat: (seat.army - first) % len(LETTERS))

    def awaited(self) -> list[Leader]:
        match self.step:
            case Step.PLACING | Step.CHOOSING | Step.TURN:
                return [self.current]
            case Step.QUESTION | Step.ROLL_CALL:
                return [seat for seat in self.playing if seat.army not in self.position.answered]
            case Step.ELECTION:
                return [seat for seat in self.playing if seat.key not in self.position.votes]
            case Step.RENDEZVOUS:
                return self.playing
        return []

    def wait_for(self, step: Step) -> None:
        self.position.step = step
        self.state.wait = self.game.next_serial()

    def tell(self, block: str, /, **data: Any) -> None:
        self.game.announce(block, nth=self.game.turn_of(block), **data)

    def draw(self, candidates: Sequence[T], among: str, wanted: int = 1) -> list[T]:
        """`among` says, in French, what the candidates are and how they are counted."""
        drawn = self.game.dice.draw(candidates, wanted)
        if drawn.rolls:
            self.game.announce_figures("drawn", among=[among], rolls=drawn.rolls)
        return drawn.items

    def draw_player(self, seats: Sequence[Leader]) -> Leader:
        return self.draw(seats, ", ".join(seat.name for seat in seats))[0]
