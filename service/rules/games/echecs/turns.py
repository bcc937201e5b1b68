"""A turn: who is awaited, the call for mises, and the moves played and told."""

from parsers.moves.echecs import Side
from parsers.moves.echecs_wishes import Role
from service.rules.core.notices import Kind
from service.rules.core.waits import Turning
from service.rules.games.echecs import state, views
from service.rules.games.echecs.position import Move, Piece
from service.rules.games.echecs.resolution import contenders, resolve
from service.rules.games.echecs.state import Battlefield, Captain, Chess

# What ends the game, and who wins it.


def end(game: Chess) -> None:
    game.finish()
    side = winning_side(game)
    game.announce(
        "closing",
        side=side,
        names=[seat.style for seat in state.team(game.seats, side)] if side else [],
        scores=views.scores(game.state),
        deserted=deserted_side(game),
        fallen=fallen_kings(game),
    )


def fallen_kings(game: Chess) -> list[Side]:
    standing = {
        piece.side for piece in game.state.position.pieces.values() if piece.role is Role.KING
    }
    return [side for side in Side if side not in standing]


def deserted_side(game: Chess) -> Side | None:
    return next((side for side in Side if not state.team(game.seats, side)), None)


def winning_side(game: Chess) -> Side | None:
    if deserted := deserted_side(game):
        return deserted.other
    scores = views.scores(game.state)
    return next((side for side in Side if scores[side] > scores[side.other]), None)


# A turn: who is awaited, the call for mises, and the moves played and told.


def open_next(game: Chess) -> None:
    game.state.wait, game.state.staking = f"tour-{game.next_serial()}", False
    for seat in game.seats:
        seat.order = None


def close(game: Chess) -> None:
    """The orders or the mises are in, or their time is up."""
    owing = unstaked(game)
    if owing and not game.state.staking:
        _call_for_mises(game, owing)
        return
    for seat in owing:
        seat.mise = game.options.mise
        game.notify(
            seat.member, Kind.SECRET, "private#mise_by_default", {"mise": game.options.mise}
        )
    _play(game)


def awaited(game: Chess) -> list[Captain]:
    return unstaked(game) if game.state.staking else _silent(game)


def unstaked(game: Chess) -> list[Captain]:
    pieces = contenders(game.state.position, _moves(game))
    return [s for s in game.seats if s.mise is None and any(map(s.commands, pieces))]


def ask_for_mise(game: Chess, seat: Captain) -> None:
    data = {"number": game.state.turn_number}
    game.notify(seat.member, Kind.SECRET, "private#mise_asked", data, game.state.wait)


def _call_for_mises(game: Chess, owing: list[Captain]) -> None:
    game.state.wait, game.state.staking = f"mises-{game.next_serial()}", True
    game.turning = Turning.INTERLUDE
    game.announce("mises_called", number=game.state.turn_number)
    for seat in owing:
        ask_for_mise(game, seat)


def _play(game: Chess) -> None:
    def staked_on(piece: Piece) -> int:
        return state.owner(game.seats, piece).mise or game.options.mise

    before, silent = game.state.field, [seat.name for seat in _silent(game)]
    position, outcome = resolve(
        game.state.position, _moves(game), staked_on, game.options.valeurs, game.dice
    )
    game.state.field = Battlefield(
        position=position,
        played=before.played + 1,
        points={side: before.points[side] + outcome.points(side) for side in Side},
        last=outcome,
        heard=[seat.key for seat in game.seats if seat.order is not None],
    )
    open_next(game)
    report = views.report(game.state, game.turn_of)
    game.announce("turn_told", **report)
    game.announce_figures("turn_figures", silent=silent, **report)
    if fallen_kings(game) or game.state.field.played >= game.options.tours_max:
        end(game)
    game.show_board()


def _silent(game: Chess) -> list[Captain]:
    return [s for s in game.seats if s.order is None and state.squares_of(s, game.state.position)]


def _moves(game: Chess) -> list[Move]:
    return [move for seat in game.seats for move in seat.order or ()]
