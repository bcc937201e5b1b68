"""The move generator against python-chess, and what holds of any turn."""

from random import Random

import chess
import pytest

from parsers.moves.echecs import Side
from parsers.moves.echecs_wishes import Role
from service.rules.core.dice import Dice
from service.rules.games.echecs.position import (
    USUAL,
    VALUES,
    castling_rook,
    moves_from,
    passed_pawn,
    set_up,
)
from service.rules.games.echecs.resolution import resolve

STARTS = (USUAL, "r3k2r/1P1p1pp1/8/2P1P2P/p2p2p1/8/1PP2Pp1/R3K2R")


def position_of(board):
    position = set_up(board.board_fen())
    for square, piece in position.pieces.items():
        bit = chess.BB_SQUARES[chess.parse_square(square)]
        if piece.role is Role.ROOK and not board.clean_castling_rights() & bit:
            position.pieces[square] = piece._replace(moved=True)
    if board.ep_square:
        position.leapers = [chess.square_name(board.peek().to_square)]
    return position


class WithoutCheck(chess.Board):
    def attackers_mask(self, *_):
        return chess.BB_EMPTY


def test_it_allows_the_same_moves_as_the_oracle():
    castlings = passings = promotions = 0
    for seed in range(30):
        pick, board = Random(seed), WithoutCheck(f"{STARTS[seed % 2]} w KQkq - 0 1")
        while board.ply() < 40 and board.kings.bit_count() == 2:
            position, theirs = position_of(board), list(board.pseudo_legal_moves)
            squares = position.squares_of(Side.WHITE if board.turn else Side.BLACK)
            ours = [move for square in squares for move in moves_from(position, square)]
            assert sorted(m.origin + m.target + "q" * bool(m.promotion) for m in ours) == sorted(
                move.uci() for move in theirs if move.promotion in (None, chess.QUEEN)
            ), board.fen()
            castlings += any(castling_rook(position, move) for move in ours)
            passings += any(passed_pawn(position, move) for move in ours)
            promotions += any(move.promotion for move in ours)
            board.push(pick.choice(theirs))
    assert min(castlings, passings, promotions) >= 5


def crowded_orders(position, pick):
    """Most pieces move, and by preference to a square that another holds or wants."""
    moves, wanted = [], set(position.pieces)
    for square in position.pieces:
        if (legal := moves_from(position, square)) and pick.random() < 0.8:
            moves.append(pick.choice([m for m in legal if m.target in wanted] or legal))
            wanted.add(moves[-1].target)
    return moves


@pytest.mark.parametrize("seed", range(12))
def test_each_piece_ends_a_turn_taken_or_alone_on_its_square(seed):
    pick, position = Random(seed), set_up(STARTS[seed % 2])
    for turn in range(15):
        moves = crowded_orders(position, pick)
        after, outcome = resolve(position, moves, lambda _: 10, VALUES, Dice(str(seed), turn))
        taken = [capture.victim.origin for capture in outcome.captures]
        went = {march.origin: march.target for march in outcome.marches if march.arrived}
        ends = {went.get(s, s): piece for s, piece in position.pieces.items() if s not in taken}
        assert len(ends) + len(taken) == len(position.pieces)
        assert {s: (p.side, p.corps) for s, p in ends.items()} == {
            s: (p.side, p.corps) for s, p in after.pieces.items()
        }
        for side in Side:
            prey = [position.pieces[s] for s in taken if position.pieces[s].side is not side]
            assert outcome.points(side) == sum(VALUES[piece.role] for piece in prey)
        pick.shuffle(moves)
        assert resolve(position, moves, lambda _: 10, VALUES, Dice(str(seed), turn)) == (
            after,
            outcome,
        )
        position = after
