"""Finding out what is new, in as few requests as will do."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import or_, select
from sqlalchemy.orm import Session

from parsers.pages.model import TopicSummary
from service.forums.errors import OutOfReach, Unavailable
from service.store.tables import GameRow, TopicRow
from service.worker import inbox, topics, troubles
from service.worker.station import Station

INBOX_EVERY = timedelta(minutes=5)
# A finished game still answers late posts for this long.
WATCHED_AFTER_END = timedelta(days=3)


@dataclass(frozen=True)
class Reading:
    """Nothing dated up to `horizon` can have been missed for the games in `thorough`."""

    horizon: datetime
    thorough: frozenset[int]


def read(station: Station) -> Reading:
    """List the sections, and read only what they show to have changed or what is due."""
    with station.db.reading() as tx:
        watched = _watched(station, tx)
        troubled = troubles.current(tx, station).keys()
    sought = {
        t.number
        for t, g in watched
        if not g.finished_at and troubles.unreadable(t.id) not in troubled
    }
    sections: dict[int, set[int]] = defaultdict(set)
    for topic, _ in watched:
        sections[topic.section].update({topic.number or 0} & sought)
    summaries: dict[int, TopicSummary] = {}
    unread, horizon = 0, None
    for section, wanted in sections.items():
        try:
            listing = station.forum.list_section(section, wanted)
            summaries |= listing.topics
            unread = listing.unread_pms
        except OutOfReach:
            pass  # each of its topics is then asked for by itself, and may have moved
        horizon = horizon or station.note_contact()
    return _follow_up(station, horizon, summaries, unread_pms=unread > 0)


def read_for_resolution(station: Station) -> Reading:
    """After a first reading, for the waits that what was read has brought to an end."""
    return _follow_up(station, station.forum.now(), None, unread_pms=False)


def _watched(station: Station, tx: Session) -> list[tuple[TopicRow, GameRow]]:
    recent = GameRow.finished_at > station.forum_time(tx) - WATCHED_AFTER_END
    query = (
        select(TopicRow, GameRow)
        .join(GameRow)
        .where(GameRow.forum == station.name, TopicRow.number.is_not(None))
        .where(or_(GameRow.finished_at.is_(None), recent))
        .order_by(TopicRow.id)
    )
    return [(topic, game) for topic, game in tx.execute(query)]


def _follow_up(
    station: Station,
    horizon: datetime | None,
    summaries: dict[int, TopicSummary] | None,
    *,
    unread_pms: bool,
) -> Reading:
    now = station.clock.now()
    with station.db.reading() as tx:
        watched = _watched(station, tx)
        known = troubles.current(tx, station)
        inbox_read_at = station.row(tx).inbox_read_at
    stopped = {trouble.game_id for trouble in known.values() if trouble.stops_clocks}
    due = {
        game.id
        for _, game in watched
        if game.id not in stopped
        and (game.blocked_since or (horizon and game.ends_at and game.ends_at <= horizon))
    }
    failures = 0
    for topic, game in watched:
        troubled = troubles.unreadable(topic.id) in known
        summary = None if summaries is None else summaries.get(topic.number or 0)
        missing = summaries is not None and summary is None and not troubled
        periodic = summaries is not None and (topic.reread_at is None or topic.reread_at <= now)
        tended = troubled or not game.finished_at
        whole_phase = game.id in due or (tended and (periodic or missing))
        changed = summary is not None and summary != TopicSummary(
            topic.last_post or 0, topic.replies or 0
        )
        if not (whole_phase or (changed and not troubled)):
            continue
        try:
            if not topics.read(station, topic, whole_phase=whole_phase):
                due.discard(game.id)
        except Unavailable as error:
            # One bad topic is its game's trouble; a second in the same pass is the forum's.
            failures += not troubled
            if failures > 1 or error.retry_after is not None:
                raise
            topics.note_failure(station, topic, error)
            due.discard(game.id)
    if due or unread_pms or inbox_read_at is None or inbox_read_at + INBOX_EVERY <= now:
        inbox.read(station)
        horizon = horizon or station.note_contact()
    return Reading(horizon or now, frozenset(due))
