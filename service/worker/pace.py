"""Live play: which forums must be read often, and which delays are too short to be fair."""

from collections.abc import Collection
from datetime import timedelta

from sqlalchemy import select

from parsers.errors import Explained, _
from service.store.database import Database
from service.store.tables import GameRow

# As in deploy/crontab.
_CRON_PERIOD = timedelta(minutes=1)
_SHORTEST_BY_HAND = timedelta(minutes=10)


def live_forums(db: Database, among: Collection[str]) -> set[str]:
    running = select(GameRow.forum, GameRow.summary).filter_by(finished_at=None)
    with db.reading() as tx:
        rows = tx.execute(running.where(GameRow.forum.in_(among)))
        return {forum for forum, summary in rows if summary.get("live")}


def warnings(
    shortest: timedelta, flood_interval: timedelta, *, by_hand: bool = False
) -> list[Explained]:
    delay, flood, found = shortest.total_seconds(), flood_interval.total_seconds(), []
    if shortest <= flood_interval:
        found.append(
            Explained(
                _(
                    "Warning: a delay of {delay:g} s is within the forum's flood interval "
                    "({flood:g} s), so a player may be unable to post in time; lengthen it.",
                    delay=delay,
                    flood=flood,
                )
            )
        )
    if by_hand and shortest < _SHORTEST_BY_HAND:
        found.append(
            Explained(
                _(
                    "Warning: a delay of {delay:g} s leaves the arbiter no time to carry each "
                    "message by hand; lengthen it.",
                    delay=delay,
                )
            )
        )
    # One tick to read a move, and at worst another to answer it.
    elif shortest < 2 * _CRON_PERIOD:
        found.append(
            Explained(
                _(
                    "Warning: a delay of {delay:g} s is too short for a cron line, which reads "
                    "once a minute; run `heraut serve` for this game.",
                    delay=delay,
                )
            )
        )
    return found
