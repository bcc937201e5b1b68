"""Legal moves, in several wordings. They take what they can, and march on the enemy king."""

from collections.abc import Sequence
from random import Random

from parsers.moves.echecs_wishes import Role
from service.rules.core.waits import Example
from service.rules.games.echecs import teams
from service.rules.games.echecs.moves import Move, castling_rook, moves_from, notation
from service.rules.games.echecs.position import VALUES, Position, distance
from service.rules.games.echecs.state import Captain

_STAYS = "je ne bouge pas"
_MOST_MOVES = 3


def sign_up(others: Sequence[Captain], pick: Random) -> Example:
    side = teams.smaller_side(others)
    wordings = (f"Je m’inscris chez les {side}", f"Je rejoins les {side}", "Je m’inscris")
    return Example("S’inscrire", pick.choice(wordings), private=False)


def mise(pick: Random) -> Example:
    return Example("Votre mise", _mise(pick), private=True)


def order(position: Position, seat: Captain, pick: Random) -> Example:
    king = next(
        square
        for square, piece in position.pieces.items()
        if piece.role is Role.KING and piece.side is not seat.side
    )

    def appeal(move: Move) -> float:
        prey = position.pieces.get(move.target)
        nearer = distance(move.origin, king) - distance(move.target, king)
        return (2 * VALUES[prey.role] if prey else 0) + nearer + 3 * pick.random()

    moves = [m for square in teams.squares_of(seat, position) for m in moves_from(position, square)]
    chosen, wanted = list[Move](), pick.randint(2, _MOST_MOVES)
    for move in sorted(moves, key=appeal, reverse=True):
        clashes = any(
            move.origin == other.origin or move.target == other.target for other in chosen
        )
        if len(chosen) < wanted and not clashes:
            chosen.append(move)
    wording = pick.choice((notation, notation, _in_words))
    parts = [wording(position, move) for move in chosen] or [_STAYS]
    if seat.mise is None and pick.random() < 0.7:
        parts.append(_mise(pick))
    return Example("Votre ordre", ", ".join(parts), private=True)


def _mise(pick: Random) -> str:
    return f"mise {pick.randint(7, 10)}"


def _in_words(position: Position, move: Move) -> str:
    if castling_rook(position, move):
        return "petit roque" if move.target[0] == "g" else "grand roque"
    verb = "prend en" if move.target in position.pieces else "en"
    return f"{position.pieces[move.origin].role} {move.origin} {verb} {move.target}"
