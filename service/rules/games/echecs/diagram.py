"""The chessboard as anyone may see it: white at the bottom, and in capitals."""

from parsers.moves.echecs import Side
from parsers.moves.echecs_wishes import Role
from service.rules.core.boards import Board, Cell, Key, Token
from service.rules.games.echecs.position import FILES, Piece, Position, coordinates
from service.rules.games.echecs.resolution import Outcome

_SYMBOLS = {
    Side.WHITE: dict(zip(Role, "♔♕♖♗♘♙", strict=True)),
    Side.BLACK: dict(zip(Role, "♚♛♜♝♞♟", strict=True)),
}
_LEGEND = (
    *(Key(text=role.letter, label=role) for role in Role),
    # The picture shows a counter of the side's colour in the place of this text.
    Key(text="MAJUSCULES", label=Side.WHITE, side=0),
    Key(text="minuscules", label=Side.BLACK, side=1),
)


def diagram(position: Position, last: Outcome) -> Board:
    return Board(
        width=8,
        height=8,
        columns=tuple(FILES),
        rows=tuple("87654321"),
        chequered=True,
        tokens=tuple(_token(square, piece) for square, piece in position.pieces.items()),
        moves=tuple((_cell(m.origin), _cell(m.target)) for m in last.marches if m.arrived),
        losses=tuple(dict.fromkeys(_cell(capture.square) for capture in last.captures)),
        legend=_LEGEND,
    )


def _cell(square: str) -> Cell:
    file, row = coordinates(square)
    return file, 7 - row


def _token(square: str, piece: Piece) -> Token:
    is_white = piece.side is Side.WHITE
    return Token(
        cell=_cell(square),
        text=piece.role.letter if is_white else piece.role.letter.lower(),
        side=0 if is_white else 1,
        symbol=_SYMBOLS[piece.side][piece.role],
    )
