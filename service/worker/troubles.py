"""Trouble that lasts: the admin and the game's arbiters hear of it once."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from traceback import extract_tb
from typing import Any

from sqlalchemy import ColumnElement, delete, select
from sqlalchemy.orm import Session

from parsers.errors import Explained, _, located
from service import logs
from service.store.tables import HELD, UNSETTLED, GameRow, LetterRow, NoticeRow, TroubleRow
from service.worker.forum_context import ForumContext

FORUM = "forum"
# An arbiter need not hear of a page that failed once or twice.
PATIENCE = timedelta(minutes=10)
# Trouble began some time after the last good read; past this, the herald was simply not running.
_LONGEST_UNNOTICED = timedelta(minutes=15)
_WRITE = "write "
_SENDING = "sending "


def unreadable(topic: int) -> str:
    return f"read topic {topic}"


def unwritable(topic: int) -> str:
    return f"{_WRITE}topic {topic}"


def uneditable(game: int) -> str:
    return f"{_WRITE}tableau {game}"


def unreachable(game: int | None, member: int) -> str:
    return f"{_WRITE}member {member} of {game}"


def failing(*, is_pm: bool) -> str:
    """From a write that fails, for whatever reason, until one of its kind goes out."""
    return f"{_SENDING}{'PMs' if is_pm else 'posts'}"


def is_unposted(key: str) -> bool:
    return key.startswith((_SENDING, f"{_WRITE}topic"))


def is_refused_write(key: str) -> bool:
    return key.startswith(_WRITE)


def held(game: int) -> str:
    return f"held {game}"


def faulty_input(message: int) -> str:
    return f"input {message}"


def report(
    tx: Session,
    context: ForumContext,
    key: str,
    error: Explained,
    game: int | None = None,
    *,
    stops_clocks: bool = False,
    alert: bool = True,
    tell: str | None = None,
    patience: timedelta = timedelta(),
    **data: Any,
) -> datetime:
    """`tell` is the block of `arbiter.j2` that the arbiters get once it has lasted `patience`.

    Returns when it began.
    """
    now = context.clock.now()
    row = tx.get_one(GameRow, game) if game else None
    matters = row is None or is_active(tx, row)
    trouble = tx.scalar(select(TroubleRow).filter_by(forum=context.name, key=key, game_id=game))
    if trouble is None:
        trouble = TroubleRow(forum=context.name, game_id=game, key=key, since=now, told=False)
        tx.add(trouble)
        logs.warn("trouble", forum=context.name, game=row and row.ref, key=key, cause=error.english)
        if matters and alert:
            context.alerts.append(located(row.ref if row else context.name, error))
    trouble.english, trouble.french = error.english, error.french
    trouble.stops_clocks = stops_clocks
    if row and stops_clocks:
        stop_clocks(tx, context, row)
    if row and matters and tell and not trouble.told and now >= trouble.since + patience:
        from service.worker.send import outbox

        trouble.told = True
        outbox.tell_arbiters(tx, context, row, tell, cause=error.french, **data)
    return trouble.since


@contextmanager
def contained(
    context: ForumContext, key: str, games: Iterable[int], *, stops_clocks: bool = False
) -> Iterator[Session]:
    """A transaction whose failure is these games' trouble alone, and does not raise."""
    try:
        with context.db.writing() as tx:
            yield tx
            clear(tx, context, key)
    except Exception as error:
        report_fault(context, key, error, games, stops_clocks=stops_clocks)


def report_fault(
    context: ForumContext,
    key: str,
    error: Exception,
    games: Iterable[int],
    *,
    stops_clocks: bool = False,
) -> None:
    fault = as_explained(error)
    with context.db.writing() as tx:
        for game in list[int | None](games) or [None]:
            report(tx, context, key, fault, game, stops_clocks=stops_clocks, tell="fault")


def clear(tx: Session, context: ForumContext, *keys: str) -> None:
    over = delete(TroubleRow).where(TroubleRow.forum == context.name, TroubleRow.key.in_(keys))
    for key in tx.scalars(over.returning(TroubleRow.key)):
        logs.note("trouble over", forum=context.name, key=key)


def current(tx: Session, context: ForumContext) -> dict[str, TroubleRow]:
    rows = tx.scalars(select(TroubleRow).filter_by(forum=context.name))
    return {trouble.key: trouble for trouble in rows}


def stop_clocks(tx: Session, context: ForumContext, game: GameRow) -> None:
    """Note since when, so that the time can be given back."""
    is_running = game.finished_at is None and game.tableau_post is not None and not game.hold
    if game.blocked_since is None and is_running:
        now = context.clock.now()
        unnoticed = min(now - (context.row(tx).read_at or now), _LONGEST_UNNOTICED)
        game.blocked_since = context.forum_time(tx) - unnoticed


def clock_runs() -> ColumnElement[bool]:
    stopping = select(TroubleRow.id).where(
        TroubleRow.game_id == GameRow.id, TroubleRow.stops_clocks
    )
    return ~stopping.exists()


def has_more_to_say() -> ColumnElement[bool]:
    unsaid = select(NoticeRow.id).outerjoin(LetterRow).where(NoticeRow.game_id == GameRow.id)
    return unsaid.where(LetterRow.id.is_(None) | LetterRow.fate.in_(UNSETTLED)).exists()


def is_active(tx: Session, game: GameRow) -> bool:
    """Moderators lock and move the topics of finished games, which troubles nobody."""
    unsaid = select(GameRow.id).filter_by(id=game.id).where(has_more_to_say())
    return game.finished_at is None or game.hold in HELD or tx.scalar(unsaid) is not None


def as_explained(error: Exception) -> Explained:
    """A bug, by its kind and place. Its own message might quote a secret, and is left out."""
    if isinstance(error, Explained):
        return error
    stack = [f"{frame.name}:{frame.lineno}" for frame in extract_tb(error.__traceback__)]
    bug = f"{type(error).__name__}, {stack[-1]}"
    logs.warn("bug", kind=type(error).__name__, stack=stack)
    return Explained(
        _(
            "Internal error ({bug}); nothing is lost and it will be tried again; please report it.",
            bug=bug,
        )
    )
