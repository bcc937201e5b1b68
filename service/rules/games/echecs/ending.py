"""What ends the game, and who wins it."""

from parsers.moves.echecs import Side
from parsers.moves.echecs_wishes import Role
from service.rules.games.echecs import teams, views
from service.rules.games.echecs.state import Chess


def end(game: Chess) -> None:
    game.finish()
    side = winning_side(game)
    game.announce(
        "closing",
        side=side,
        names=[seat.style for seat in teams.team(game.seats, side)] if side else [],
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
    return next((side for side in Side if not teams.team(game.seats, side)), None)


def winning_side(game: Chess) -> Side | None:
    if deserted := deserted_side(game):
        return deserted.other
    scores = views.scores(game.state)
    return next((side for side in Side if scores[side] > scores[side.other]), None)
