"""Squares, pieces, and where they stand. A square is its name, such as `e4`."""

import re
from enum import StrEnum
from typing import NamedTuple

from pydantic import BaseModel

from parsers.errors import Invalid
from parsers.moves.echecs import Side
from parsers.moves.echecs_wishes import Role

FILES = "abcdefgh"
USUAL = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR"
VALUES = {Role.PAWN: 1, Role.BISHOP: 2, Role.KNIGHT: 3, Role.ROOK: 4, Role.QUEEN: 5, Role.KING: 10}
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
            f"write a FEN placement, eight rows of eight squares, such as {USUAL}",
            f"écrivez un placement FEN, huit rangées de huit cases, comme {USUAL}",
        )
    if placement.count("K") != 1 or placement.count("k") != 1:
        raise Invalid("each side needs one king, K and k", "il faut un roi par camp, K et k")
    if "p" in (rows[0] + rows[-1]).lower():
        raise Invalid(
            "no pawn may stand on the first or the last rank",
            "nul pion ne peut se tenir sur la première ou la dernière rangée",
        )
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
