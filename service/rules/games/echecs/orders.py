"""From the moves that a player describes to those of his pieces, or to the reason why not."""

from collections.abc import Sequence
from random import Random

from parsers.moves.echecs_wishes import Role, Wish
from service.rules.core.notices import Refusal
from service.rules.core.waits import Example
from service.rules.games.echecs import state
from service.rules.games.echecs.position import (
    VALUES,
    Move,
    Position,
    castling_rook,
    distance,
    moves_from,
    notation,
    passed_pawn,
)
from service.rules.games.echecs.resolution import MISES
from service.rules.games.echecs.state import Captain, owner


def mise_of(figures: Sequence[float]) -> int:
    if len(figures) > 1:
        raise Refusal("figure_twice", side="mise")
    if figures[0] not in MISES:
        raise Refusal("bad_mise", figure=figures[0]).about("mises")
    return int(figures[0])


class OrderReader:
    def __init__(self, position: Position, sender: Captain, seats: Sequence[Captain]) -> None:
        self._position = position
        self._pieces = position.pieces
        self._sender = sender
        self._seats = seats

    def order(self, wishes: Sequence[Wish]) -> list[Move]:
        """A move may be said twice, as in `petit roque (e1-g1)`."""
        moves: dict[str, Move] = {}
        for wish in wishes:
            if len(wish.origin) == 2 and wish.origin not in self._pieces:
                self._check_no_second_leg(wish, list(moves.values()))
            move = self._promoted(self._only_move(wish), wish)
            if moves.setdefault(move.origin, move) != move:
                raise Refusal("moves_twice", written=wish.written, **self._named(move.origin))
        return list(moves.values())

    def _check_no_second_leg(self, wish: Wish, earlier: list[Move]) -> None:
        for move in earlier:
            if move.target == wish.origin:
                raise Refusal("moves_twice", written=wish.written, **self._named(move.origin))

    def _only_move(self, wish: Wish) -> Move:
        fitting = self._fitting(wish, wish.role, wish.origin)
        pawns = self._fitting(wish, Role.PAWN, wish.or_pawn) if wish.or_pawn else []
        by_piece, by_pawn = (
            [move for move in moves if self._sender.commands(self._pieces[move.origin])]
            for moves in (fitting, pawns)
        )
        own = (by_piece or by_pawn) if wish.capital else (by_pawn or by_piece)
        if len(own) > 1:
            choices = [notation(self._position, move) for move in own]
            raise Refusal("several_moves", written=wish.written, choices=choices)
        if not own:
            raise self._why_not(wish, [*fitting, *pawns])
        return own[0]

    def _fitting(self, wish: Wish, role: Role | None, origin: str) -> list[Move]:
        """Among the moves of the whole team."""
        return [
            move
            for square, piece in self._pieces.items()
            if piece.side is self._sender.side and origin in square
            if role in (None, piece.role)
            for move in moves_from(self._position, square)
            if self._fits(move, wish)
        ]

    def _fits(self, move: Move, wish: Wish) -> bool:
        if wish.castling is not None:
            return bool(castling_rook(self._position, move)) and wish.castling in move.target
        if wish.target:
            return move.target == wish.target
        if wish.prey:
            prey = self._pieces.get(passed_pawn(self._position, move) or move.target)
            return prey is not None and prey.role is wish.prey
        is_pawn = self._pieces[move.origin].role is Role.PAWN
        goes_straight = move.origin[0] == move.target[0]
        return is_pawn and goes_straight and distance(move.origin, move.target) == wish.steps

    def _promoted(self, move: Move, wish: Wish) -> Move:
        if wish.promotion is None:
            return move
        if move.promotion is None:
            raise Refusal("no_promotion", written=wish.written)
        if wish.promotion in (Role.KING, Role.PAWN):
            raise Refusal("bad_promotion", written=wish.written)
        return move._replace(promotion=wish.promotion)

    def _why_not(self, wish: Wish, teammates_moves: list[Move]) -> Refusal:
        written, has_origin = wish.written, len(wish.origin) == 2
        if teammates_moves:
            return self._not_yours(written, teammates_moves[0].origin)
        if wish.castling is not None:
            return Refusal("no_castling", written=written)
        if has_origin:
            piece = self._pieces.get(wish.origin)
            if piece is None or piece.side is not self._sender.side:
                return Refusal("no_piece_there", written=written, square=wish.origin)
            if wish.role not in (None, piece.role):
                return Refusal("another_piece", written=written, **self._named(wish.origin))
            if not self._sender.commands(piece):
                return self._not_yours(written, wish.origin)
        if (met := self._pieces.get(wish.target)) and met.side is self._sender.side:
            return Refusal("friend_there", written=written, **self._named(wish.target))
        if has_origin:
            targets = sorted(move.target for move in moves_from(self._position, wish.origin))
            return Refusal(
                "out_of_reach", written=written, targets=targets, **self._named(wish.origin)
            )
        return Refusal("no_piece_fits", written=written, role=wish.role)

    def _not_yours(self, written: str, square: str) -> Refusal:
        name = owner(self._seats, self._pieces[square]).name
        return Refusal("not_your_piece", written=written, name=name, **self._named(square))

    def _named(self, square: str) -> dict[str, str]:
        return {"role": self._pieces[square].role, "square": square}


# Legal moves, in several wordings. They take what they can, and march on the enemy king.

_STAYS = "je ne bouge pas"
_MOST_MOVES = 3


def sign_up(others: Sequence[Captain], pick: Random) -> Example:
    side = state.smaller_side(others)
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

    moves = [m for square in state.squares_of(seat, position) for m in moves_from(position, square)]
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
