"""One pass over one forum: read, referee, send. An idle one loads no game and no template."""

import hashlib
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import Select, or_, select

from parsers.errors import Explained, _
from service.forums.errors import ForumError, LoginRefused, Unavailable
from service.store.tables import UNSETTLED, GameRow, Hold, LetterRow, MessageRow, NoticeRow
from service.worker import pace, troubles
from service.worker.admin import health
from service.worker.community import pages
from service.worker.forum_context import ForumContext
from service.worker.read import kept_pictures, newcomers, sections, timekeeping
from service.worker.read.reading import Reader, Reading

_FAILURES_BEFORE_BACK_OFF = 3
_LONGEST_BACK_OFF = timedelta(minutes=15)
_MOST_READINGS = 3


def tick(context: ForumContext, budget: float, live_budget: float | None = None) -> None:
    """While a game is live, a caller that will soon tick again gives the shorter `live_budget`."""
    if context.settings.by_hand:  # nothing happens there but at an arbiter's word
        return
    try:
        timekeeping.begin_tick(context)
        _read_and_send(context, budget, live_budget)
    except Exception as error:
        cause = _with_remedy(troubles.as_explained(error))
        health.alert_once(context, cause, needs_a_person=isinstance(error, LoginRefused))


def _read_and_send(context: ForumContext, budget: float, live_budget: float | None) -> None:
    with reaching(context, reads=True):
        _referee(context, Reader(context).read())
    with reaching(context):
        newcomers.look(context)
    if _has_mail(context):
        from service.worker.send.sending import Sender

        if live_budget is not None and pace.live_forums(context.db, [context.name]):
            budget = min(budget, live_budget)
        with reaching(context):
            Sender(context, budget).run()
    else:
        with context.db.writing() as tx:  # what would not go is no longer needed
            troubles.clear(tx, context, *(troubles.failing(is_pm=kind) for kind in (False, True)))
    if _exists(context, *pages.work(context)):
        from service.worker.community.publishing import publish_one

        with reaching(context):
            publish_one(context)
    with reaching(context):
        kept_pictures.fetch(context)


@contextmanager
def reaching(context: ForumContext, *, reads: bool = False) -> Iterator[None]:
    """Use the forum, unless its password was refused or it was to be left alone for a while."""
    _check_welcome(context)
    try:
        yield
    except ForumError as error:
        _note_failure(context, error, stops_clocks=reads)
        raise
    if reads:
        with context.db.writing() as tx:
            row = context.row(tx)
            row.read_at, row.failures = context.clock.now(), 0
            row.retry_at = row.refused = None
            troubles.clear(tx, context, troubles.FORUM)


def _referee(context: ForumContext, read: Reading) -> None:
    for _unused in range(_MOST_READINGS):
        if not _has_work(context, read.horizon):
            return
        from service.worker.referee.sequence import Sequencer

        held = Sequencer(context, read).run()
        # An edit is dated when it is seen, which is after the reading began.
        edits = _pending(context, context.forum_now(), after=read.horizon)
        if not held and not _exists(context, edits):
            return
        read = Reader(context).read_for_resolution()


def _pending(context: ForumContext, until: datetime, after: datetime | None = None) -> Select[int]:
    query = select(MessageRow.id).filter_by(forum=context.name, outcome=None)
    query = query.where(MessageRow.time <= until)
    return query if after is None else query.where(MessageRow.time > after)


def _has_work(context: ForumContext, horizon: datetime) -> bool:
    due = or_(
        GameRow.ends_at <= horizon,
        GameRow.nudge_at <= horizon,
        GameRow.blocked_since.is_not(None),
        GameRow.unreported,
        GameRow.hold.in_((Hold.NEW, Hold.ASKED)),
    )
    games = select(GameRow.id).filter_by(forum=context.name).where(due)
    return _exists(
        context, _pending(context, horizon), games, sections.idle_tables(context.name, horizon)
    )


def _has_mail(context: ForumContext) -> bool:
    unsettled = LetterRow.fate.in_(UNSETTLED) | LetterRow.untold
    return _exists(
        context,
        select(NoticeRow.id).filter_by(forum=context.name, letter_id=None),
        select(LetterRow.id).filter_by(forum=context.name).where(unsettled),
        select(GameRow.id).filter_by(forum=context.name, tableau_stale=True),
    )


def _exists(context: ForumContext, *queries: Select[Any]) -> bool:
    with context.db.reading() as tx:
        return any(tx.scalar(query.limit(1)) is not None for query in queries)


def _check_welcome(context: ForumContext) -> None:
    with context.db.reading() as tx:
        row, trouble = context.row(tx), troubles.current(tx, context).get(troubles.FORUM)
    if trouble is None:
        return
    is_resting = row.retry_at and row.retry_at > context.clock.now()
    if is_resting or (
        row.refused and row.refused == _credentials(context, row.refused.split(":")[0])
    ):
        raise Explained(trouble)


def _note_failure(context: ForumContext, error: ForumError, *, stops_clocks: bool) -> None:
    refused = (
        _credentials(context, secrets.token_hex(8)) if isinstance(error, LoginRefused) else None
    )
    with context.db.writing() as tx:
        row = context.row(tx)
        row.refused, row.failures = refused, row.failures + 1
        row.inbox_read_at = None  # so that the next tick asks the forum something, games or not
        pause = timedelta()
        if row.failures >= _FAILURES_BEFORE_BACK_OFF and not refused:
            doublings = min(row.failures - _FAILURES_BEFORE_BACK_OFF, 10)
            pause = min(timedelta(seconds=90) * 2**doublings, _LONGEST_BACK_OFF)
        if isinstance(error, Unavailable) and error.retry_after:
            pause = max(pause, timedelta(seconds=error.retry_after))
        row.retry_at = context.clock.now() + pause
        troubles.report(tx, context, troubles.FORUM, _with_remedy(error), alert=False)
        if stops_clocks:
            for game in tx.scalars(select(GameRow).filter_by(forum=context.name, finished_at=None)):
                troubles.stop_clocks(tx, context, game)


def _with_remedy(error: Explained) -> Explained:
    if not isinstance(error, LoginRefused):
        return error
    return Explained(
        _(
            "{error} No login is tried until the password changes, or until `heraut tick "
            "--retry-login`.",
            error=error,
        )
    )


def _credentials(context: ForumContext, salt: str) -> str:
    """Enough to tell that they have changed, and too slow to guess a password from."""
    settings = context.settings
    secret = f"{settings.url}\n{settings.username}\n{context.config.password_of(context.name)}"
    return f"{salt}:{hashlib.pbkdf2_hmac('sha256', secret.encode(), salt.encode(), 200_000).hex()}"
