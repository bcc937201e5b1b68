"""Reading the inbox: each PM is stored before it is deleted, and old mail is not touched."""

import hashlib
from collections.abc import Collection, Mapping, Sequence
from datetime import datetime, timedelta
from math import ceil

from sqlalchemy import select
from sqlalchemy.orm import Session

from parsers.errors import Explained, _
from parsers.pages.model import SECOND, Envelope, Member, PrivateMessage
from service.erased import ERASED
from service.forums.errors import ForumError, Unavailable, is_forum_wide
from service.forums.interface import Inbox
from service.store.tables import GameRow, MessageRow, Source
from service.worker import troubles
from service.worker.forum_context import JUMP, ForumContext

# Which stored PMs stay in the inbox: those from which a restored database can retrace a game.

# The other half is for what comes in before the next tick.
_MOST_FULLNESS = 0.5
# Where no page gives the size of the box.
_USUAL_SIZE = 50
# Of rounds that are over: with those of the open one, the list still fits a page or two.
_MOST_RESOLVED = 20
_AFTER_THE_END = timedelta(days=3)


def spare_pms(
    tx: Session, context: ForumContext, inbox: Inbox, stored: Collection[int]
) -> list[int]:
    """Those to delete. An open round's orders go last, and only to make room."""
    if inbox.held:
        return list(stored)
    rows = select(MessageRow, GameRow).outerjoin(GameRow).order_by(MessageRow.revision)
    rows = rows.where(MessageRow.forum == context.name, MessageRow.source == Source.PM)
    found = {m.number: (m, g) for m, g in tx.execute(rows.where(MessageRow.number.in_(stored)))}
    needless, resolved, in_play = list[int](), list[int](), list[int]()
    long_ago = context.forum_time(tx) - _AFTER_THE_END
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


# Reading the inbox: each PM is stored before it is deleted, and old mail is not touched.

_MOST_RELEASES = 10
_UNREADABLE = "read inbox"
_UNDELETABLE = "empty inbox"


def read(context: ForumContext) -> bool:
    """Read all that is new, held PMs included. Whether the box is crowded."""
    forum = context.forum
    # Reading a PM clears its unread mark, so after a crash only this says to look again.
    with context.db.writing() as tx:
        row = context.row(tx)
        was_cut_short, row.inbox_read_at = row.inbox_read_at is None, None
    for _unused in range(_MOST_RELEASES):
        listing = forum.list_inbox()
        envelopes, known = _sort_out(context, listing)
        if listing.overflowed:
            _note_overflow(context, listing.ids)
        unreadable = [
            (envelope, error)
            for envelope in envelopes
            if was_cut_short or not (envelope.is_read and known.get(envelope.id) == _look(envelope))
            if (error := _fetch(context, envelope.id))
        ]
        failed = {envelope.id for envelope, _unused in unreadable}
        stored = [envelope for envelope in envelopes if envelope.id not in failed]
        with context.db.writing() as tx:
            context.row(tx).read_pms = {str(envelope.id): _look(envelope) for envelope in stored}
            _note_unreadable(tx, context, unreadable)
            spare = spare_pms(tx, context, listing, [envelope.id for envelope in stored])
        emptied = _delete(context, spare)
        if not listing.held:
            pin_organisers(context)
            with context.db.writing() as tx:
                if not failed:
                    context.row(tx).inbox_read_at = context.clock.now()
                if emptied:
                    troubles.clear(tx, context, _UNDELETABLE)
            return is_crowded(listing)
        if not emptied:
            break
        forum.release_held_pms()
    raise Unavailable(
        _("The inbox is full and holds messages back; log in as the herald and empty it.")
    )


def leave_old_mail(context: ForumContext) -> None:
    """Before a first game, so that its players' PMs are not taken for the account's own."""
    with context.db.reading() as tx:
        is_first = context.row(tx).old_pms is None
    if is_first:
        _sort_out(context, context.forum.list_inbox())


def _sort_out(context: ForumContext, listing: Inbox) -> tuple[list[Envelope], dict[int, str]]:
    """The PMs that are the herald's, oldest first, and how those that it has read looked then."""
    with context.db.writing() as tx:
        row = context.row(tx)
        old = set(listing.ids) & set(listing.ids if row.old_pms is None else row.old_pms)
        row.old_pms = sorted(old)
        row.old_unread = sum(e.id in old and not e.is_read for e in listing.envelopes)
        known = {int(pm): look for pm, look in row.read_pms.items()}
    return sorted((e for e in listing.envelopes if e.id not in old), key=lambda e: e.id), known


def _look(envelope: Envelope) -> str:
    shown = f"{envelope.member} {envelope.subject} {envelope.date}"
    return hashlib.sha256(shown.encode(errors="replace")).hexdigest()[:12]


def _note_overflow(context: ForumContext, pms: list[int]) -> None:
    """The oldest go first: while one that we had seen is there, none went unread."""
    with context.db.writing() as tx:
        stored = select(MessageRow.id).filter_by(forum=context.name, source=Source.PM)
        if context.row(tx).old_pms or tx.scalar(stored.where(MessageRow.number.in_(pms)).limit(1)):
            return
        for game in tx.scalars(select(GameRow).filter_by(forum=context.name, finished_at=None)):
            troubles.stop_clocks(tx, context, game)
            game.mail_lost = game.blocked_since is not None


def _fetch(context: ForumContext, number: int) -> Explained | None:
    try:
        pm = context.forum.read_pm(number)
    except Unavailable as error:
        if is_forum_wide(error):
            raise
        return error
    if pm:
        _store(context, pm, context.forum.me().id, context.forum_now())
    return None


def _note_unreadable(
    tx: Session, context: ForumContext, unreadable: Sequence[tuple[Envelope, Explained]]
) -> None:
    """It may be an order, so its sender's games wait; all do, if the list does not name him."""
    running = select(GameRow).filter_by(forum=context.name, finished_at=None)
    keys = set()
    for envelope, error in unreadable:
        keys.add(key := f"{_UNREADABLE} {envelope.id}")
        why = Explained(
            _(
                "No deadline falls in its sender's games until PM {pm} is read or deleted. {error}",
                pm=envelope.id,
                error=error,
            )
        )
        troubles.report(tx, context, key, why)
        for game in tx.scalars(running).all():
            if envelope.member in (None, *game.summary["in_play"], *game.summary["arbiters"]):
                troubles.report(
                    tx,
                    context,
                    key,
                    why,
                    game.id,
                    stops_clocks=True,
                    alert=False,
                    tell="pm_unreadable",
                    patience=troubles.PATIENCE,
                )
    over = (k for k in troubles.current(tx, context) if k.startswith(_UNREADABLE) and k not in keys)
    troubles.clear(tx, context, *over)


def _store(context: ForumContext, pm: PrivateMessage, herald: int, now: datetime) -> None:
    with context.db.writing() as tx:
        same_id = select(MessageRow).filter_by(forum=context.name, source=Source.PM, number=pm.id)
        earlier = tx.scalars(same_id).all()
        # A forum restored from a backup gives old ids to new messages, and some let PMs be edited.
        last = max(earlier, key=lambda message: message.revision, default=None)
        if last and any(
            _is_same(old, pm) for old in earlier if old is last or old.time != last.time
        ):
            return
        # It was written before the forum's clock was put back.
        is_misdated = pm.time > now + JUMP
        time = now if is_misdated else pm.time
        pending = select(MessageRow).filter_by(forum=context.name, source=Source.PM, outcome=None)
        for before in tx.scalars(pending.where(MessageRow.number < pm.id, MessageRow.time > time)):
            before.time = time if before.latest is None else before.time
        tx.add(
            MessageRow(
                forum=context.name,
                source=Source.PM,
                number=pm.id,
                revision=len(earlier),
                author_id=pm.author_id,
                author=pm.author,
                time=time,
                latest=None if is_misdated else max(time, min(time + pm.precision, now) - SECOND),
                subject=pm.subject,
                text=pm.text,
                outcome="ignored" if pm.author_id in (None, herald) else None,
            )
        )


def _is_same(old: MessageRow, pm: PrivateMessage) -> bool:
    is_of_that_time = old.time == pm.time or (old.latest is None and old.time < pm.time)
    return old.author_id == pm.author_id and is_of_that_time and old.text in (pm.text, ERASED)


def _delete(context: ForumContext, pms: list[int]) -> bool:
    """A failure here loses nothing, so it must not hold up the games."""
    try:
        if pms:
            context.forum.delete_pms(pms)
    except ForumError as error:
        if is_forum_wide(error):
            raise
        with context.db.writing() as tx:
            troubles.report(tx, context, _UNDELETABLE, error)
        return False
    return True


def pin_organisers(context: ForumContext) -> None:
    """A name can pass to someone else; the id found on first use cannot."""
    with context.db.reading() as tx:
        pinned = context.row(tx).organisers
        stale = [key for key in troubles.current(tx, context) if key.startswith("organiser ")]
    unpinned = [name for name in context.settings.organisers if name not in pinned]
    if not (unpinned or stale):
        return
    found: Mapping[str, Member | None] = (
        context.find_members(unpinned)
        if context.settings.by_hand
        else {name: context.forum.find_member(name) for name in unpinned}
    )
    with context.db.writing() as tx:
        context.row(tx).organisers = pinned | {
            n: member.id for n, member in found.items() if member
        }
        missing = {f"organiser {name}": name for name, member in found.items() if member is None}
        troubles.clear(tx, context, *(key for key in stale if key not in missing))
        for key, name in missing.items():
            error = Explained(
                _(
                    "organisers: no member is named {name!r}; write the name as the forum does.",
                    name=name,
                )
            )
            troubles.report(tx, context, key, error)
