"""A turn: who is awaited, the call for mises, and the moves played and told."""

from parsers.moves.echecs import Side
from service.rules.core.notices import Kind
from service.rules.core.waits import Turning
from service.rules.games.echecs import ending, teams, views
from service.rules.games.echecs.blackjack import DEFAULT_MISE
from service.rules.games.echecs.moves import Move
from service.rules.games.echecs.position import Piece
from service.rules.games.echecs.resolution import contenders, resolve
from service.rules.games.echecs.state import Battlefield, Captain, Chess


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
        seat.mise = DEFAULT_MISE
        game.notify(seat.member, Kind.SECRET, "private#mise_by_default", {"mise": DEFAULT_MISE})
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
        return teams.owner(game.seats, piece).mise or DEFAULT_MISE

    before, silent = game.state.field, [seat.name for seat in _silent(game)]
    position, outcome = resolve(game.state.position, _moves(game), staked_on, game.dice)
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
    if ending.fallen_kings(game) or game.state.field.played >= game.options.tours_max:
        ending.end(game)
    game.show_board()


def _silent(game: Chess) -> list[Captain]:
    return [s for s in game.seats if s.order is None and teams.squares_of(s, game.state.position)]


def _moves(game: Chess) -> list[Move]:
    return [move for seat in game.seats for move in seat.order or ()]
