"""The chessboard: its squares and pieces, and where they may go."""

import re
from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from pydantic import BaseModel

from parsers.errors import Invalid, _
from parsers.moves.echecs import Side
from parsers.moves.echecs_wishes import Role

# Squares, pieces, and where they stand. A square is its name, such as `e4`.

FILES = "abcdefgh"
USUAL = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR"
VALUES: dict[str, int] = {
    Role.PAWN: 1,
    Role.BISHOP: 2,
    Role.KNIGHT: 3,
    Role.ROOK: 4,
    Role.QUEEN: 5,
    Role.KING: 10,
}
HOME_ROW = {Side.WHITE: "1", Side.BLACK: "8"}


class Corps(StrEnum):
    """A command, in the order in which they are dealt."""

    KING = "roi"
    QUEEN = "dame"
    ROOKS = "tours"
    KNIGHTS = "cavaliers"
    BISHOPS = "fous"


_ROW = "[kqrbnpKQRBNP.]{8}"
_FEN_ROLES = dict(zip("kqrbnp", Role, strict=True))
_CORPS = {
    Role.KING: Corps.KING,
    Role.QUEEN: Corps.QUEEN,
    Role.ROOK: Corps.ROOKS,
    Role.KNIGHT: Corps.KNIGHTS,
    Role.BISHOP: Corps.BISHOPS,
}
_BEHIND_PAWN = {file: _FEN_ROLES[letter] for file, letter in zip(FILES, "rnbqkbnr", strict=True)}


class Piece(NamedTuple):
    side: Side
    role: Role
    corps: Corps
    moved: bool = False


class Position(BaseModel):
    pieces: dict[str, Piece] = {}
    # Where the pawns stand that advanced two squares last turn.
    leapers: list[str] = []

    def squares_of(self, side: Side) -> set[str]:
        return {square for square, piece in self.pieces.items() if piece.side is side}


def coordinates(square: str) -> tuple[int, int]:
    """File and row, from 0 at a1."""
    return FILES.index(square[0]), int(square[1]) - 1


def shifted(square: str, files: int, rows: int) -> str | None:
    file, row = coordinates(square)
    file, row = file + files, row + rows
    return f"{FILES[file]}{row + 1}" if 0 <= file < 8 and 0 <= row < 8 else None


def distance(first: str, second: str) -> int:
    """In king's steps."""
    return max(abs(a - b) for a, b in zip(coordinates(first), coordinates(second), strict=True))


def board_order(square: str) -> str:
    """A key that sorts a1, b1 … h8."""
    return square[::-1]


def set_up(placement: str) -> Position:
    """From the first field of a FEN, whose letters are English."""
    rows = [re.sub("[1-8]", lambda n: "." * int(n[0]), row) for row in placement.split("/")]
    if len(rows) != 8 or "." in placement or not all(re.fullmatch(_ROW, row) for row in rows):
        raise Invalid(
            _("write a FEN placement, eight rows of eight squares, such as {usual}", usual=USUAL)
        )
    if placement.count("K") != 1 or placement.count("k") != 1:
        raise Invalid(_("each side needs one king, K and k"))
    if "p" in (rows[0] + rows[-1]).lower():
        raise Invalid(_("no pawn may stand on the first or the last rank"))
    return Position(
        pieces={
            f"{file}{number}": _piece(letter, file)
            for number, row in enumerate(reversed(rows), 1)
            for file, letter in zip(FILES, row, strict=True)
            if letter != "."
        }
    )


def _piece(letter: str, file: str) -> Piece:
    role = _FEN_ROLES[letter.lower()]
    corps = _CORPS[_BEHIND_PAWN[file] if role is Role.PAWN else role]
    return Piece(Side.WHITE if letter.isupper() else Side.BLACK, role, corps)


# Where a piece may go, on the board as it stands. There is no check.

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
    origin, target, _unused = _CASTLINGS[move.target[0]]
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
    for file, (corner, _unused, between) in _CASTLINGS.items():
        rook = position.pieces.get(corner + row)
        is_ready = rook and (rook.side, rook.role, rook.moved) == (king.side, Role.ROOK, False)
        if is_ready and not any(empty + row in position.pieces for empty in between):
            yield file + row
