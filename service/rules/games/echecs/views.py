"""What the templates are told: of the teams, of a turn, and of one player's own secrets."""

from collections.abc import Callable
from typing import Any

from parsers.moves.echecs import Side
from parsers.moves.echecs_wishes import Role
from service.rules.core.boards import Board, Cell, Key, Token
from service.rules.games.echecs.position import (
    FILES,
    Piece,
    Position,
    castling_rook,
    coordinates,
    notation,
)
from service.rules.games.echecs.resolution import Actor, March, Outcome
from service.rules.games.echecs.state import Captain, EchecsState, squares_of


def scores(state: EchecsState) -> dict[Side, int]:
    return {side: state.field.points[side] + state.corrections[side] for side in Side}


def card(state: EchecsState, seat: Captain) -> dict[str, Any]:
    """What anyone may know of him."""
    position = state.position
    pieces = [f"{position.pieces[s].role.letter}{s}" for s in squares_of(seat, position)]
    return seat.model_dump(include={"name", "announced_as", "in_play", "side", "corps"}) | {
        "style": seat.style,
        "pieces": sorted((p.removeprefix("P") for p in pieces), key=lambda p: p[0].islower()),
    }


def situation(state: EchecsState, seat: Captain) -> dict[str, Any]:
    position = state.position
    moves = [
        move._asdict()
        | {
            "written": notation(position, move),
            "role": position.pieces[move.origin].role,
            "castles": castling_rook(position, move) is not None,
        }
        for move in seat.order or ()
    ]
    return {
        "captain": card(state, seat),
        "number": state.turn_number,
        "order": None if seat.order is None else moves,
        "mise": seat.mise,
        "staking": state.staking,
    }


def report(state: EchecsState, turn_of: Callable[[str], int]) -> dict[str, Any]:
    """The turn just played. Each event has the number of its `phrasing`."""
    last = state.field.last
    captures = [
        dict(capture)
        | {
            "phrasing": turn_of(capture.cause),
            "taker_name": _captain(state, capture.taker).style,
            "victim_name": _captain(state, capture.victim).style,
        }
        for capture in last.captures
    ]
    feats = [
        dict(march) | {"feat": feat, "phrasing": turn_of(feat)}
        for march in last.marches
        if (feat := _feat(march))
    ]
    return {
        "number": state.field.played,
        "marches": last.marches,
        "captures": captures,
        "feats": feats,
        "quiet": None if captures else turn_of("quiet"),
        "scores": scores(state),
    }


def detail(state: EchecsState, seat: Captain) -> dict[str, Any]:
    last = state.field.last
    return {
        "number": state.field.played,
        "heard": seat.key in state.field.heard,
        "marches": [march for march in last.marches if _is_his(seat, march)],
        "captures": [c for c in last.captures if _is_his(seat, c.taker) or _is_his(seat, c.victim)],
    }


def _feat(march: March) -> str | None:
    """What is worth telling of a move, its captures aside."""
    if not march.arrived:
        return None if march.taken else "retreat"
    if march.promotion:
        return "promotion"
    return "castling" if march.castles else "escape" if march.escaped else None


def _is_his(seat: Captain, actor: Actor) -> bool:
    return seat.commands(Piece(actor.side, actor.role, actor.corps))


def _captain(state: EchecsState, actor: Actor) -> Captain:
    return next(seat for seat in state.seats if _is_his(seat, actor))


# The chessboard as anyone may see it: white at the bottom, and in capitals.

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
