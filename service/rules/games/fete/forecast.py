"""When a programme's games will open and end: as a rule, and at the latest."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from service.rules.catalog import game_type
from service.rules.core.lengths import Length
from service.rules.games.fete.state import Act, Item

# The field that is reckoned with, where `joueurs_max` sets none.
USUAL_PLAYERS, MOST_PLAYERS = 8, 16


@dataclass(frozen=True)
class Dates:
    title: str
    opens: datetime
    usual_end: datetime
    latest_end: datetime
    most_players: int


def forecast(acts: Sequence[Act], now: datetime) -> list[Dates]:
    dates: list[Dates] = []
    for act in acts:
        usual = act.at or max((d.usual_end for d in dates), default=now) + act.interval
        latest = act.at or max((d.latest_end for d in dates), default=now) + act.interval
        for item in act.items:
            players = item.options["joueurs_max"] or MOST_PLAYERS
            length = _length(item, usual, players)
            ends = usual + length.usual, latest + length.most
            dates.append(Dates(item.title, usual, *ends, players))
    return dates


def _length(item: Item, opens: datetime, most: int) -> Length:
    kind = game_type(item.game)
    options = kind.options_type.model_validate(item.options)
    closing = options.inscriptions
    if isinstance(closing, timedelta):
        # With `heure`, the first deadline may be up to a day further off; the others follow it.
        sign_ups = Length(closing, closing + timedelta(days=options.heure is not None))
    else:
        sign_ups = Length(closing - opens, closing - opens)
    usual, latest = kind.length(options, min(USUAL_PLAYERS, most)), kind.length(options, most)
    return sign_ups + Length(usual.usual, latest.most)
