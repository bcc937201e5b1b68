"""What a finished game gives each of its players, for a season's ranking."""

from enum import StrEnum

from parsers.pages.model import Member
from service.rules.core.game import AnyGame


class Award(StrEnum):
    FIRST = "vainqueur"
    SECOND = "second"
    PRESENT = "participant"


def awards(game: AnyGame) -> dict[Member, list[Award]]:
    """All that each has earned, since which is best depends on the season's scale."""
    if game.state.void or not game.prizes:
        return {}
    winners, first = game.winners(), game.first_prizes or game.prizes[:1]
    earned = {}
    for seat in game.seats:
        won = {prize for prize, names in winners.items() if seat.name in names}
        stayed = seat.in_play or seat.member not in game.state.quit
        due = {
            Award.FIRST: won & set(first),
            Award.SECOND: won - set(first) or (stayed and seat in game.finalists()),
            Award.PRESENT: stayed,
        }
        earned[Member(seat.member, seat.name)] = [award for award in Award if due[award]]
    return earned
