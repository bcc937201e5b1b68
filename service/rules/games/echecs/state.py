"""The options of the échecs d'équipe, and what is kept of a game."""

from datetime import datetime
from typing import Annotated

from pydantic import AfterValidator, BaseModel, Field

from parsers.moves.echecs import Side
from service.rules.core.game import Game
from service.rules.core.options import Options, Whole
from service.rules.core.state import Seat, State
from service.rules.games.echecs.moves import Move
from service.rules.games.echecs.position import USUAL, Corps, Piece, Position, set_up
from service.rules.games.echecs.resolution import Outcome


def _placement(written: str) -> str:
    """A whole FEN may be pasted: the fields after the first are of no use here."""
    placement = written.strip().partition(" ")[0]
    set_up(placement)
    return placement


class EchecsOptions(Options):
    tours_max: Whole = Field(
        20, ge=1, title="Tours, au plus", description="tours joués si aucun roi ne tombe"
    )
    position: Annotated[str, AfterValidator(_placement)] = Field(
        USUAL,
        title="Position",
        description="placement de départ, en notation FEN, avec les deux rois",
    )


class Captain(Seat):
    # None until sign-ups close, for one who named no side.
    side: Side | None = None
    corps: list[Corps] = []
    mise: int | None = None
    # None while he has given none; empty for `je ne bouge pas`.
    order: list[Move] | None = None
    ordered_at: datetime | None = None
    staked_at: datetime | None = None

    def commands(self, piece: Piece) -> bool:
        return piece.side is self.side and piece.corps in self.corps


class Battlefield(BaseModel):
    """All that a turn changes."""

    position: Position = Position()
    played: int = 0
    points: dict[Side, int] = dict.fromkeys(Side, 0)
    last: Outcome = Outcome()
    # The seats that gave an order for the last turn.
    heard: list[int] = []


class EchecsState(State[Captain]):
    field: Battlefield = Battlefield()
    corrections: dict[Side, int] = dict.fromkeys(Side, 0)
    wait: str = ""
    # The orders are closed, and the turn waits for mises.
    staking: bool = False

    @property
    def position(self) -> Position:
        return self.field.position

    @property
    def turn_number(self) -> int:
        return self.field.played + 1


Chess = Game[EchecsOptions, EchecsState, Captain]
