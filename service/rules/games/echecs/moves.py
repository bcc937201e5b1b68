"""Where a piece may go, on the board as it stands. There is no check."""

from collections.abc import Iterator
from typing import NamedTuple

from parsers.moves.echecs import Side
from parsers.moves.echecs_wishes import Role
from service.rules.games.echecs.position import HOME_ROW, Position, distance, shifted

_STRAIGHT = ((1, 0), (-1, 0), (0, 1), (0, -1))
_SLANTED = ((1, 1), (1, -1), (-1, 1), (-1, -1))
_DIRECTIONS = {
    Role.KING: _STRAIGHT + _SLANTED,
    Role.QUEEN: _STRAIGHT + _SLANTED,
    Role.ROOK: _STRAIGHT,
    Role.BISHOP: _SLANTED,
    Role.KNIGHT: ((1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)),
}
_SLIDERS = (Role.QUEEN, Role.ROOK, Role.BISHOP)
# By the file to which the king goes: the rook's two files, and those that must be empty.
_CASTLINGS = {"g": ("h", "f", "fg"), "c": ("a", "d", "bcd")}


class Move(NamedTuple):
    origin: str
    target: str
    # Set if, and only if, it takes a pawn to the last rank.
    promotion: Role | None = None


def moves_from(position: Position, origin: str) -> list[Move]:
    """A pawn that reaches the last rank is given as becoming a queen."""
    piece = position.pieces[origin]
    if piece.role is Role.PAWN:
        last = HOME_ROW[piece.side.other]
        targets = _pawn_targets(position, origin)
        return [Move(origin, t, Role.QUEEN if t[1] == last else None) for t in targets]
    return [Move(origin, t) for t in (*_targets(position, origin), *_castlings(position, origin))]


def castling_rook(position: Position, move: Move) -> Move | None:
    """The rook's half of this move, if it is a castling."""
    if position.pieces[move.origin].role is not Role.KING or distance(*move[:2]) == 1:
        return None
    origin, target, _ = _CASTLINGS[move.target[0]]
    return Move(origin + move.origin[1], target + move.origin[1])


def passed_pawn(position: Position, move: Move) -> str | None:
    """The square of the pawn that this move would take en passant."""
    is_slanted = move.origin[0] != move.target[0]
    if position.pieces[move.origin].role is Role.PAWN and is_slanted:
        return None if move.target in position.pieces else move.target[0] + move.origin[1]
    return None


def notation(position: Position, move: Move) -> str:
    """`Cg1-f3`, `e7xd8=D`, `O-O`"""
    if castling_rook(position, move):
        return "O-O" if move.target[0] == "g" else "O-O-O"
    role = position.pieces[move.origin].role
    letter = "" if role is Role.PAWN else role.letter
    sign = "x" if move.target in position.pieces or passed_pawn(position, move) else "-"
    promotion = f"={move.promotion.letter}" if move.promotion else ""
    return f"{letter}{move.origin}{sign}{move.target}{promotion}"


def _targets(position: Position, origin: str) -> Iterator[str]:
    piece = position.pieces[origin]
    for direction in _DIRECTIONS[piece.role]:
        square = shifted(origin, *direction)
        while square:
            met = position.pieces.get(square)
            if met is None or met.side is not piece.side:
                yield square
            square = shifted(square, *direction) if not met and piece.role in _SLIDERS else None


def _pawn_targets(position: Position, origin: str) -> Iterator[str]:
    pieces, side = position.pieces, position.pieces[origin].side
    forward, first_row = (1, "2") if side is Side.WHITE else (-1, "7")
    for length in (1, 2) if origin[1] == first_row else (1,):
        square = shifted(origin, 0, forward * length)
        if square is None or square in pieces:
            break
        yield square
    for square in filter(None, (shifted(origin, -1, forward), shifted(origin, 1, forward))):
        beside = square[0] + origin[1]
        prey = pieces.get(square) or (pieces[beside] if beside in position.leapers else None)
        if prey and prey.side is not side:
            yield square


def _castlings(position: Position, origin: str) -> Iterator[str]:
    king = position.pieces[origin]
    row = HOME_ROW[king.side]
    if king.role is not Role.KING or king.moved or origin != f"e{row}":
        return
    for file, (corner, _, between) in _CASTLINGS.items():
        rook = position.pieces.get(corner + row)
        is_ready = rook and (rook.side, rook.role, rook.moved) == (king.side, Role.ROOK, False)
        if is_ready and not any(empty + row in position.pieces for empty in between):
            yield file + row
