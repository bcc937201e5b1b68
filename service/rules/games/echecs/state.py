"""The options of the échecs d'équipe, and what is kept of a game."""

from collections.abc import Sequence
from datetime import datetime
from itertools import cycle
from typing import Annotated

from pydantic import AfterValidator, BaseModel, Field

from parsers.moves.echecs import Side
from service.rules.core.figures import Figures, Table
from service.rules.core.game import Game
from service.rules.core.notices import Refusal
from service.rules.core.options import Options, Whole
from service.rules.core.state import Seat, State
from service.rules.games.echecs.position import USUAL, VALUES, Corps, Move, Piece, Position, set_up
from service.rules.games.echecs.resolution import Outcome


def _placement(written: str) -> str:
    """A whole FEN may be pasted: the fields after the first are of no use here."""
    placement = written.strip().partition(" ")[0]
    set_up(placement)
    return placement


class EchecsOptions(Options):
    valeurs: Annotated[Table, Figures(VALUES, 0, 1000)] = Field(
        VALUES, description="ce que rapporte la prise de chaque pièce"
    )
    mise: Whole = Field(9, ge=1, le=10, description="la mise de qui n’en donne pas")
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


# Who is on which side, and who commands what.

LARGEST_TEAM = len(Corps)


def team(seats: Sequence[Captain], side: Side) -> list[Captain]:
    """Those who are still in play, in seat order."""
    return [seat for seat in seats if seat.side is side and seat.in_play]


def smaller_side(seats: Sequence[Captain]) -> Side:
    return min(Side, key=lambda side: len(team(seats, side)))


def is_full(seats: Sequence[Captain]) -> bool:
    return len(seats) >= len(Side) * LARGEST_TEAM


def granted_side(asked: set[Side], others: Sequence[Captain]) -> Side | None:
    if is_full(others):
        raise Refusal("teams_full").unmendable()
    if len(asked) > 1:
        raise Refusal("both_sides")
    side = next(iter(asked), None)
    if side and len(team(others, side)) >= LARGEST_TEAM:
        raise Refusal("team_full", side=side, other=side.other).about("sides")
    return side


def deal(seats: Sequence[Captain]) -> None:
    """Give a side to those who named none, then each side's commands, round and round."""
    for seat in seats:
        seat.side = seat.side or smaller_side(seats)
    for side in Side:
        for corps, seat in zip(Corps, cycle(team(seats, side))):
            seat.corps.append(corps)


def owner(seats: Sequence[Captain], piece: Piece) -> Captain:
    return next(seat for seat in seats if seat.commands(piece))


def squares_of(seat: Captain, position: Position) -> list[str]:
    return sorted(square for square, piece in position.pieces.items() if seat.commands(piece))
