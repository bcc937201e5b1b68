"""Which stored PMs stay in the inbox: those from which a restored database can retrace a game."""

from collections.abc import Collection
from datetime import timedelta
from math import ceil

from sqlalchemy import select
from sqlalchemy.orm import Session

from service.erased import ERASED
from service.forums.interface import Inbox
from service.store.tables import GameRow, MessageRow, Source
from service.worker.station import Station

# The other half is for what comes in before the next tick.
_MOST_FULLNESS = 0.5
# Where no page gives the size of the box.
_USUAL_SIZE = 50
# Of rounds that are over: with those of the open one, the list still fits a page or two.
_MOST_RESOLVED = 20
_AFTER_THE_END = timedelta(days=3)


def spare(tx: Session, station: Station, inbox: Inbox, stored: Collection[int]) -> list[int]:
    """Those to delete. An open round's orders go last, and only to make room."""
    if inbox.held:
        return list(stored)
    rows = select(MessageRow, GameRow).outerjoin(GameRow).order_by(MessageRow.revision)
    rows = rows.where(MessageRow.forum == station.name, MessageRow.source == Source.PM)
    found = {m.number: (m, g) for m, g in tx.execute(rows.where(MessageRow.number.in_(stored)))}
    needless, resolved, in_play = list[int](), list[int](), list[int]()
    long_ago = station.forum_time(tx) - _AFTER_THE_END
    for pm in sorted(stored):
        message, game = found.get(pm, (None, None))
        if message and message.outcome is None:
            in_play.append(pm)
        elif not (message and game) or message.text == ERASED:
            needless.append(pm)
        elif game.finished_at:
            (needless if game.finished_at < long_ago else resolved).append(pm)
        else:
            (resolved if message.time < game.phase_since else in_play).append(pm)
    count = len(inbox.envelopes)
    surplus = ceil(count - count * _MOST_FULLNESS / _fullness(inbox)) if count else 0
    least = len(needless) + max(len(resolved) - _MOST_RESOLVED, 0)
    return sorted([*needless, *resolved, *in_play][: max(surplus, least)])


def is_crowded(inbox: Inbox) -> bool:
    """So full that orders may have been deleted before their round's end."""
    count = len(inbox.envelopes)
    return bool(count) and _fullness(inbox) * (count + 1) / count > _MOST_FULLNESS


def _fullness(inbox: Inbox) -> float:
    return inbox.fullness or len(inbox.envelopes) / _USUAL_SIZE
