"""The soldats' board, and what is kept of a game.

Cells and turns belong to armies, numbered in list order: a replacement only changes who leads one.
"""

from collections.abc import Iterator
from enum import StrEnum

from pydantic import BaseModel

from parsers.moves.soldats_cells import Placement
from service.rules.core.game import Game
from service.rules.core.notices import Refusal
from service.rules.core.state import Seat, State, Style
from service.rules.games.soldats.options import LETTERS, SoldatsOptions
from service.rules.kits.questions import Question

# What is kept of a game of soldats.


class Phase(StrEnum):
    PREPARATORY = "préparatoire"
    BLOODY = "sanglante"
    THOUGHTFUL = "réfléchie"
    FINAL = "finale"


class Step(StrEnum):
    RENDEZVOUS = "rendezvous"
    ROLL_CALL = "roll_call"
    QUESTION = "question"
    PLACING = "placing"
    CHOOSING = "choosing"
    PAUSE = "pause"
    TURN = "turn"
    ELECTION = "election"


ONE_AT_A_TIME = (Step.PLACING, Step.CHOOSING, Step.TURN)


class Deed(BaseModel):
    """A player's last move, for `détail`."""

    tour: int
    origin: int
    target: int
    victim: Style | None
    drawn: bool
    removed: int | None = None


class Leader(Seat):
    army: int = 0
    # He gave up or was put out, unlike one who was eliminated and may come back.
    left: bool = False
    misses: int = 0
    deed: Deed | None = None

    @property
    def letter(self) -> str:
        return LETTERS[self.army]


class Turn(BaseModel):
    """What the player whose turn it is still owes."""

    moves: int = 1
    removal: bool = False
    has_moved: bool = False


class Position(BaseModel):
    phase: Phase = Phase.PREPARATORY
    step: Step = Step.QUESTION
    # The step that an election has interrupted.
    suspended: Step | None = None
    # How many played at the start.
    players: int = 0
    soldiers: dict[int, int] = {}
    black: list[int] = []
    tour: int = 0
    calm_tours: int = 0
    is_calm: bool = True
    # The army that opens each tour until the finale, the one awaited, and those after it.
    first: int = 0
    current: int = 0
    queue: list[int] = []
    turn: Turn = Turn()
    question: Question | None = None
    unanswered: int = 0
    # The armies that have answered the question, or the roll-call.
    answered: list[int] = []
    # By seat key.
    votes: dict[int, int] = {}
    captain: int | None = None
    last_moves: list[tuple[int, int]] = []
    last_losses: list[int] = []


class SoldatsState(State[Leader]):
    position: Position = Position()
    wait: int = 0
    # The mark of each question asked.
    asked: list[str] = []
    champions: list[int] = []


Table = Game[SoldatsOptions, SoldatsState, Leader]


# The board: who stands where, what touches what, and which cells may go.


class Field:
    def __init__(self, options: SoldatsOptions, position: Position) -> None:
        self._options = options
        self._soldiers = position.soldiers
        self._open = set(range(1, options.cells + 1)).difference(position.black)

    def place_of(self, cell: int) -> tuple[int, int]:
        row, column = divmod(cell - 1, self._options.largeur)
        return column, row

    def neighbours(self, cell: int) -> Iterator[int]:
        """In rising order, black cells aside."""
        width, (column, row) = self._options.largeur, self.place_of(cell)
        for y in (row - 1, row, row + 1):
            for x in range(max(column - 1, 0), min(column + 2, width)):
                other = y * width + x + 1
                touches = self._options.diagonales or x == column or y == row
                if touches and other != cell and other in self._open:
                    yield other

    def cells_of(self, army: int) -> list[int]:
        return sorted(cell for cell, owner in self._soldiers.items() if owner == army)

    def blank(self) -> list[int]:
        return sorted(self._open - self._soldiers.keys())

    def marches(self, army: int) -> list[tuple[int, int]]:
        """There is always one, since the board is connected and holds another army."""
        return [
            (origin, target)
            for origin in self.cells_of(army)
            for target in self.neighbours(origin)
            if self._soldiers.get(target) != army
        ]

    def removable(self) -> list[int]:
        return [cell for cell in self.blank() if self.holds_without(cell)]

    def holds_without(self, cell: int) -> bool:
        """Whether its neighbours can still reach each other."""
        sought = set(self.neighbours(cell))
        reached = [sought.pop()]
        seen = {cell, *reached}
        for one in reached:
            if not sought:
                break
            fresh = [other for other in self.neighbours(one) if other not in seen]
            seen.update(fresh)
            sought.difference_update(fresh)
            reached += fresh
        return not sought

    def distances(self, goals: list[int]) -> dict[int, int]:
        """From each cell to the nearest of `goals`."""
        steps, reached = dict.fromkeys(goals, 0), list(goals)
        for cell in reached:
            for other in self.neighbours(cell):
                if other not in steps:
                    steps[other] = steps[cell] + 1
                    reached.append(other)
        return steps

    def check_open(self, cell: int) -> None:
        if not 1 <= cell <= self._options.cells:
            raise Refusal("no_such_cell", cell=cell, last=self._options.cells)
        if cell not in self._open:
            raise Refusal("cell_is_black", cell=cell)

    def blank_cells_in(self, placement: Placement) -> list[int]:
        cells: list[int] = []
        for first, last in placement.runs:
            self.check_open(last)
            for cell in range(first, last + 1):
                self.check_open(cell)
                if cell in self._soldiers:
                    raise Refusal("cell_is_taken", cell=cell)
                if cell in cells:
                    raise Refusal("cell_twice", cell=cell)
                cells.append(cell)
        return sorted(cells)
