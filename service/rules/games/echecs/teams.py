"""Who is on which side, and who commands what."""

from collections.abc import Sequence
from itertools import cycle

from parsers.moves.echecs import Side
from service.rules.core.notices import Refusal
from service.rules.games.echecs.position import Corps, Piece, Position
from service.rules.games.echecs.state import Captain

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
