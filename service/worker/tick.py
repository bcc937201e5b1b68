"""One pass over one forum: read, referee, send. An idle one loads no game and no template."""

import hashlib
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from sqlalchemy import Select, or_, select

from parsers.errors import Explained, _
from service.forums.errors import ForumError, LoginRefused, Unavailable
from service.store.tables import UNSETTLED, GameRow, Hold, LetterRow, MessageRow, NoticeRow
from service.worker import pace, troubles
from service.worker.admin import health
from service.worker.context import Station
from service.worker.read import kept_pictures, newcomers, timekeeping
from service.worker.read.reading import Reader, Reading

_FAILURES_BEFORE_BACK_OFF = 3
_LONGEST_BACK_OFF = timedelta(minutes=15)
_MOST_READINGS = 3


def tick(station: Station, budget: float, live_budget: float | None = None) -> None:
    """While a game is live, a caller that will soon tick again gives the shorter `live_budget`."""
    if station.settings.by_hand:  # nothing happens there but at an arbiter's word
        return
    try:
        timekeeping.begin_tick(station)
        _read_and_send(station, budget, live_budget)
    except Exception as error:
        cause = _with_remedy(troubles.as_explained(error))
        health.alert_once(station, cause, needs_a_person=isinstance(error, LoginRefused))


def _read_and_send(station: Station, budget: float, live_budget: float | None) -> None:
    with reaching(station, reads=True):
        _referee(station, Reader(station).read())
    with reaching(station):
        newcomers.look(station)
    if _has_mail(station):
        from service.worker.send.sending import Sender

        if live_budget is not None and pace.live_forums(station.db, [station.name]):
            budget = min(budget, live_budget)
        with reaching(station):
            Sender(station, budget).run()
    else:
        with station.db.writing() as tx:  # what would not go is no longer needed
            troubles.clear(tx, station, *(troubles.failing(is_pm=kind) for kind in (False, True)))
    with reaching(station):
        kept_pictures.fetch(station)


@contextmanager
def reaching(station: Station, *, reads: bool = False) -> Iterator[None]:
    """Use the forum, unless its password was refused or it was to be left alone for a while."""
    _check_welcome(station)
    try:
        yield
    except ForumError as error:
        _note_failure(station, error, stops_clocks=reads)
        raise
    if reads:
        with station.db.writing() as tx:
            row = station.row(tx)
            row.read_at, row.failures = station.clock.now(), 0
            row.retry_at = row.refused = None
            troubles.clear(tx, station, troubles.FORUM)


def _referee(station: Station, read: Reading) -> None:
    for _unused in range(_MOST_READINGS):
        if not _has_work(station, read.horizon):
            return
        from service.worker.referee.sequence import Sequencer

        held = Sequencer(station, read).run()
        # An edit is dated when it is seen, which is after the reading began.
        edits = _pending(station, station.forum_now(), after=read.horizon)
        if not held and not _exists(station, edits):
            return
        read = Reader(station).read_for_resolution()


def _pending(station: Station, until: datetime, after: datetime | None = None) -> Select[int]:
    query = select(MessageRow.id).filter_by(forum=station.name, outcome=None)
    query = query.where(MessageRow.time <= until)
    return query if after is None else query.where(MessageRow.time > after)


def _has_work(station: Station, horizon: datetime) -> bool:
    due = or_(
        GameRow.ends_at <= horizon,
        GameRow.nudge_at <= horizon,
        GameRow.blocked_since.is_not(None),
        GameRow.unreported,
        GameRow.hold.in_((Hold.NEW, Hold.ASKED)),
    )
    games = select(GameRow.id).filter_by(forum=station.name).where(due)
    return _exists(station, _pending(station, horizon), games)


def _has_mail(station: Station) -> bool:
    unsettled = LetterRow.fate.in_(UNSETTLED) | LetterRow.untold
    return _exists(
        station,
        select(NoticeRow.id).filter_by(forum=station.name, letter_id=None),
        select(LetterRow.id).filter_by(forum=station.name).where(unsettled),
        select(GameRow.id).filter_by(forum=station.name, tableau_stale=True),
    )


def _exists(station: Station, *queries: Select[int]) -> bool:
    with station.db.reading() as tx:
        return any(tx.scalar(query.limit(1)) is not None for query in queries)


def _check_welcome(station: Station) -> None:
    with station.db.reading() as tx:
        row, trouble = station.row(tx), troubles.current(tx, station).get(troubles.FORUM)
    if trouble is None:
        return
    is_resting = row.retry_at and row.retry_at > station.clock.now()
    if is_resting or (
        row.refused and row.refused == _credentials(station, row.refused.split(":")[0])
    ):
        raise Explained(trouble)


def _note_failure(station: Station, error: ForumError, *, stops_clocks: bool) -> None:
    refused = (
        _credentials(station, secrets.token_hex(8)) if isinstance(error, LoginRefused) else None
    )
    with station.db.writing() as tx:
        row = station.row(tx)
        row.refused, row.failures = refused, row.failures + 1
        row.inbox_read_at = None  # so that the next tick asks the forum something, games or not
        pause = timedelta()
        if row.failures >= _FAILURES_BEFORE_BACK_OFF and not refused:
            doublings = min(row.failures - _FAILURES_BEFORE_BACK_OFF, 10)
            pause = min(timedelta(seconds=90) * 2**doublings, _LONGEST_BACK_OFF)
        if isinstance(error, Unavailable) and error.retry_after:
            pause = max(pause, timedelta(seconds=error.retry_after))
        row.retry_at = station.clock.now() + pause
        troubles.report(tx, station, troubles.FORUM, _with_remedy(error), alert=False)
        if stops_clocks:
            for game in tx.scalars(select(GameRow).filter_by(forum=station.name, finished_at=None)):
                troubles.stop_clocks(tx, station, game)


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


def _credentials(station: Station, salt: str) -> str:
    """Enough to tell that they have changed, and too slow to guess a password from."""
    settings = station.settings
    secret = f"{settings.url}\n{settings.username}\n{station.config.password_of(station.name)}"
    return f"{salt}:{hashlib.pbkdf2_hmac('sha256', secret.encode(), salt.encode(), 200_000).hex()}"
