"""One turn: every move is judged against the same position, and only then is any made."""

from collections.abc import Callable, Iterable, Sequence
from enum import StrEnum

from pydantic import BaseModel

from parsers.moves.echecs import Side
from parsers.moves.echecs_wishes import Role
from service.rules.core.dice import Dice, Roll
from service.rules.core.figures import Table
from service.rules.games.echecs.position import (
    Corps,
    Move,
    Piece,
    Position,
    board_order,
    castling_rook,
    distance,
    notation,
    passed_pawn,
)

# Two pieces fight: each owner's mise plus two dice, as near to 21 as can be.

LIMIT = 21
MISES = range(1, 11)


class Hand(BaseModel, frozen=True):
    mise: int
    rolls: tuple[Roll, Roll]
    total: int

    @property
    def worth(self) -> int:
        return self.total if self.total <= LIMIT else 0


def blackjack(mises: Sequence[int], dice: Dice) -> tuple[int, list[list[Hand]]]:
    """The winner's place among the two `mises`, and each deal that it took."""
    deals = []
    while True:
        first, second = deal = [_hand(mise, dice) for mise in mises]
        deals.append(deal)
        if first.worth != second.worth:
            return int(second.worth > first.worth), deals


def _hand(mise: int, dice: Dice) -> Hand:
    rolls = dice.d6(), dice.d6()
    return Hand(mise=mise, rolls=rolls, total=mise + sum(roll.value for roll in rolls))


# One turn: every move is judged against the same position, and only then is any made.

SPEED = (Role.KNIGHT, Role.BISHOP, Role.PAWN, Role.ROOK, Role.QUEEN, Role.KING)


class Cause(StrEnum):
    HEAD_ON = "head_on"
    FIGHT = "fight"
    OUTNUMBERED = "outnumbered"
    STAYED = "stayed"
    FELL_BACK = "fell_back"
    EN_PASSANT = "en_passant"


class Actor(BaseModel, frozen=True):
    """A piece as the turn found it."""

    side: Side
    role: Role
    corps: Corps
    origin: str


class March(Actor, frozen=True):
    target: str
    written: str
    arrived: bool
    taken: bool
    promotion: Role | None
    castles: bool
    # The enemy that left the square in time.
    escaped: Actor | None


class Capture(BaseModel, frozen=True):
    victim: Actor
    taker: Actor
    square: str
    cause: Cause
    points: int
    # White's hand, then black's, for each deal of the fight if there was one.
    deals: list[list[Hand]] = []


class Outcome(BaseModel, frozen=True):
    marches: list[March] = []
    captures: list[Capture] = []

    def points(self, side: Side) -> int:
        return sum(capture.points for capture in self.captures if capture.taker.side is side)


def with_rooks(position: Position, ordered: Iterable[Move]) -> dict[str, Move]:
    """By origin, in board order. A rook with a move of its own does not follow its king."""
    own = {move.origin: move for move in ordered}
    rooks = filter(None, (castling_rook(position, move) for move in own.values()))
    moves = {rook.origin: rook for rook in rooks} | own
    return {origin: moves[origin] for origin in sorted(moves, key=board_order)}


def contenders(position: Position, ordered: Iterable[Move]) -> list[Piece]:
    """The pieces that are in a head-on, or bound for the same square as an enemy."""
    moves, pieces = with_rooks(position, ordered), position.pieces
    claims = {(move.target, pieces[origin].side) for origin, move in moves.items()}
    return [
        pieces[origin]
        for origin, move in moves.items()
        if _is_head_on(move, moves) or (move.target, pieces[origin].side.other) in claims
    ]


def resolve(
    position: Position,
    ordered: Iterable[Move],
    mise_of: Callable[[Piece], int],
    values: Table,
    dice: Dice,
) -> tuple[Position, Outcome]:
    turn = _Turn(position, with_rooks(position, ordered), mise_of, values, dice)
    turn.fight_head_ons()
    turn.award_squares()
    turn.take_those_at_home()
    return turn.new_position(), turn.outcome()


def _is_head_on(move: Move, moves: dict[str, Move]) -> bool:
    # No piece may be sent to a friend's square, so the other is an enemy.
    return move.target in moves and moves[move.target].target == move.origin


class _Turn:
    """Pieces go by the squares on which they began the turn."""

    def __init__(
        self,
        position: Position,
        moves: dict[str, Move],
        mise_of: Callable[[Piece], int],
        values: Table,
        dice: Dice,
    ) -> None:
        self._position = position
        self._pieces = position.pieces
        self._moves = moves
        self._mise_of = mise_of
        self._values = values
        self._dice = dice
        self._taken: dict[str, Capture] = {}
        self._arrived: dict[str, Move] = {}

    def fight_head_ons(self) -> None:
        for origin, move in self._moves.items():
            if self._pieces[origin].side is Side.WHITE and _is_head_on(move, self._moves):
                self._fight(origin, move.target, Cause.HEAD_ON)

    def award_squares(self) -> None:
        moves = [move for move in self._moves.values() if move.origin not in self._taken]
        moves.sort(key=self._slowness)
        for square in sorted({move.target for move in moves}, key=board_order):
            white, black = (
                [
                    m.origin
                    for m in moves
                    if m.target == square and self._pieces[m.origin].side is side
                ]
                for side in Side
            )
            if len(white) == len(black):
                winner = self._fight(white[0], black[0], Cause.FIGHT)
            else:
                fewer, more = sorted((white, black), key=len)
                winner = more[0]
                for loser in fewer:
                    self._take(loser, winner, square, Cause.OUTNUMBERED)
            self._arrived[winner] = self._moves[winner]

    def take_those_at_home(self) -> None:
        for origin, move in self._arrived.items():
            if self._is_at_home(move.target):
                cause = Cause.FELL_BACK if move.target in self._moves else Cause.STAYED
                self._take(move.target, origin, move.target, cause)
        for origin, move in self._arrived.items():
            if (passed := passed_pawn(self._position, move)) and self._is_at_home(passed):
                self._take(passed, origin, passed, Cause.EN_PASSANT)

    def new_position(self) -> Position:
        pieces = {s: piece for s, piece in self._pieces.items() if self._is_at_home(s)}
        leapers = []
        for origin, move in self._arrived.items():
            piece = self._pieces[origin]
            pieces[move.target] = piece._replace(role=move.promotion or piece.role, moved=True)
            if piece.role is Role.PAWN and distance(origin, move.target) == 2:
                leapers.append(move.target)
        return Position(pieces=pieces, leapers=leapers)

    def outcome(self) -> Outcome:
        marches = [self._march(move) for move in self._moves.values()]
        return Outcome(marches=marches, captures=list(self._taken.values()))

    def _march(self, move: Move) -> March:
        origin, target = move.origin, move.target
        took = any(capture.taker.origin == origin for capture in self._taken.values())
        written = notation(self._position, move)
        return March(
            **dict(self._actor(origin)),
            target=target,
            written=written if took else written.replace("x", "-"),
            arrived=origin in self._arrived,
            taken=origin in self._taken,
            promotion=move.promotion,
            castles=castling_rook(self._position, move) is not None,
            escaped=self._actor(target) if target in self._arrived else None,
        )

    def _slowness(self, move: Move) -> tuple[int, int, str]:
        role = self._pieces[move.origin].role
        return SPEED.index(role), distance(move.origin, move.target), board_order(move.origin)

    def _is_at_home(self, square: str) -> bool:
        return square in self._pieces and square not in self._arrived and square not in self._taken

    def _fight(self, white: str, black: str, cause: Cause) -> str:
        pair = white, black
        place, deals = blackjack([self._mise_of(self._pieces[one]) for one in pair], self._dice)
        winner = pair[place]
        self._take(pair[1 - place], winner, self._moves[winner].target, cause, deals)
        return winner

    def _take(
        self, victim: str, taker: str, square: str, cause: Cause, deals: Iterable[list[Hand]] = ()
    ) -> None:
        self._taken[victim] = Capture(
            victim=self._actor(victim),
            taker=self._actor(taker),
            square=square,
            cause=cause,
            points=self._values[self._pieces[victim].role],
            deals=list(deals),
        )

    def _actor(self, origin: str) -> Actor:
        piece = self._pieces[origin]
        return Actor(side=piece.side, role=piece.role, corps=piece.corps, origin=origin)
