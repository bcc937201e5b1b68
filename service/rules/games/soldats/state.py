"""What is kept of a game of soldats.

Cells and turns belong to armies, numbered in list order: a replacement only changes who leads one.
"""

from enum import StrEnum

from pydantic import BaseModel

from service.rules.core.authored import Style
from service.rules.core.game import Game
from service.rules.core.state import Seat, State
from service.rules.games.soldats.options import LETTERS, SoldatsOptions
from service.rules.games.soldats.questions import Question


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
