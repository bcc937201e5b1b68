"""Emptying the inbox: each PM is stored before it is deleted."""

from collections.abc import Mapping
from datetime import datetime

from sqlalchemy import select

from parsers.errors import Explained
from parsers.pages.model import SECOND, Member, PrivateMessage
from service.erased import ERASED
from service.forums.errors import ForumError, Unavailable, is_forum_wide
from service.store.tables import GameRow, MessageRow, Source
from service.worker import troubles
from service.worker.station import Station

_MOST_RELEASES = 10
_UNREADABLE = "read inbox"
_UNDELETABLE = "empty inbox"


def read(station: Station) -> None:
    """Read all of it, held PMs included. While one cannot be read, no deadline may fall."""
    forum = station.forum
    # Reading a PM clears its unread mark, so after a crash only this says to look again.
    with station.db.writing() as tx:
        station.row(tx).inbox_read_at = None
    for _ in range(_MOST_RELEASES):
        listing = forum.list_inbox()
        if listing.overflowed:
            _note_overflow(station, listing.ids)
        stored = [number for number in listing.ids if _fetch(station, number)]
        emptied = _delete(station, stored)
        if not listing.held:
            pin_organisers(station)
            with station.db.writing() as tx:
                if stored == listing.ids:
                    station.row(tx).inbox_read_at = station.clock.now()
                    troubles.clear(tx, station, _UNREADABLE)
                if emptied:
                    troubles.clear(tx, station, _UNDELETABLE)
            return
        if not emptied:
            break
        forum.release_held_pms()
    raise Unavailable(
        "The inbox is full and holds messages back; log in as the herald and empty it.",
        "La boîte du héraut est pleine et retient des messages ; il faut la vider à la main.",
    )


def _note_overflow(station: Station, pms: list[int]) -> None:
    """The oldest go first: while one that we have stored is there, none went unread."""
    with station.db.writing() as tx:
        stored = select(MessageRow.id).filter_by(forum=station.name, source=Source.PM)
        if tx.scalar(stored.where(MessageRow.number.in_(pms)).limit(1)) is None:
            for game in tx.scalars(select(GameRow).filter_by(forum=station.name, finished_at=None)):
                troubles.stop_clocks(tx, station, game)
                game.mail_lost = game.blocked_since is not None


def _fetch(station: Station, number: int) -> bool:
    try:
        pm = station.forum.read_pm(number)
    except Unavailable as error:
        if is_forum_wide(error):
            raise
        why = Explained(
            f"No deadline falls until PM {number} is read or deleted. {error.english}",
            error.french,
        )
        with station.db.writing() as tx:
            troubles.report(tx, station, _UNREADABLE, why)
            for game in tx.scalars(
                select(GameRow.id).filter_by(forum=station.name, finished_at=None)
            ).all():
                troubles.report(
                    tx,
                    station,
                    _UNREADABLE,
                    why,
                    game,
                    stops_clocks=True,
                    alert=False,
                    tell="pm_unreadable",
                    patience=troubles.PATIENCE,
                )
        return False
    if pm:
        _store(station, pm, station.forum.me().id, station.forum.now())
    return True


def _store(station: Station, pm: PrivateMessage, herald: int, now: datetime) -> None:
    with station.db.writing() as tx:
        same_id = select(MessageRow).filter_by(forum=station.name, source=Source.PM, number=pm.id)
        earlier = tx.scalars(same_id).all()
        # A forum restored from a backup gives old ids to new messages, and some let PMs be edited.
        last = max(earlier, key=lambda message: message.revision, default=None)
        is_known = last and (last.author_id, last.time) == (pm.author_id, pm.time)
        if not (last and is_known and last.text in (pm.text, ERASED)):
            tx.add(
                MessageRow(
                    forum=station.name,
                    source=Source.PM,
                    number=pm.id,
                    revision=len(earlier),
                    author_id=pm.author_id,
                    author=pm.author,
                    time=pm.time,
                    latest=max(pm.time, min(pm.time + pm.precision, now) - SECOND),
                    subject=pm.subject,
                    text=pm.text,
                    outcome="ignored" if pm.author_id in (None, herald) else None,
                )
            )


def _delete(station: Station, pms: list[int]) -> bool:
    """A failure here loses nothing, so it must not hold up the games."""
    try:
        if pms:
            station.forum.delete_pms(pms)
    except ForumError as error:
        if is_forum_wide(error):
            raise
        with station.db.writing() as tx:
            troubles.report(tx, station, _UNDELETABLE, error)
        return False
    return True


def pin_organisers(station: Station) -> None:
    """A name can pass to someone else; the id found on first use cannot."""
    with station.db.reading() as tx:
        pinned = station.row(tx).organisers
        stale = [key for key in troubles.current(tx, station) if key.startswith("organiser ")]
    unpinned = [name for name in station.settings.organisers if name not in pinned]
    if not (unpinned or stale):
        return
    found: Mapping[str, Member | None] = (
        station.find_members(unpinned)
        if station.settings.by_hand
        else {name: station.forum.find_member(name) for name in unpinned}
    )
    with station.db.writing() as tx:
        station.row(tx).organisers = pinned | {
            n: member.id for n, member in found.items() if member
        }
        missing = {f"organiser {name}": name for name, member in found.items() if member is None}
        troubles.clear(tx, station, *(key for key in stale if key not in missing))
        for key, name in missing.items():
            error = Explained(
                f"organisers: no member is named {name!r}; write the name as the forum does.",
                f"organisers : aucun membre ne s’appelle « {name} » ; vérifiez l’orthographe.",
            )
            troubles.report(tx, station, key, error)
