"""The forum's clock against ours. A jump of either is never taken at its word."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from sqlalchemy import func, select, update
from sqlalchemy.orm import Session

from parsers.errors import Explained, Wording, _, located
from parsers.pages.model import Post
from service.forums.errors import Unavailable
from service.store.tables import (
    Fate,
    GameRow,
    LetterRow,
    MessageRow,
    NoticeRow,
    PostRow,
    TopicRow,
    TroubleRow,
)
from service.worker.forum_context import JUMP, ForumContext
from service.worker.references import references_in

# So that the next run of a cron line confirms it.
_TO_BE_BELIEVED = timedelta(seconds=45)
_SLOW_WRITE = timedelta(seconds=30)


def begin_tick(context: ForumContext) -> None:
    """If our own clock has been put back, what we were waiting for must not seem far off."""
    now = context.clock.now()
    with context.db.writing() as tx:
        row = context.row(tx)
        context.clock_went_back = row.ticked_at is not None and row.ticked_at > now + JUMP
        row.ticked_at = now
        if not context.clock_went_back:
            return
        for name in ("retry_at", "next_write_at", "next_pm_at", "read_at", "alerted_at"):
            setattr(row, name, getattr(row, name) and min(getattr(row, name), now))
        row.inbox_read_at = row.jump = None
        own_topics = TopicRow.game_id.in_(select(GameRow.id).filter_by(forum=context.name))
        for column, own in (
            (TopicRow.reread_at, own_topics),
            (LetterRow.look_at, LetterRow.forum == context.name),
            (NoticeRow.not_before, NoticeRow.forum == context.name),
            (NoticeRow.queued_at, NoticeRow.forum == context.name),
            (TroubleRow.since, TroubleRow.forum == context.name),
        ):
            tx.execute(update(column.class_).where(own, column > now).values({column: now}))


def note_contact(context: ForumContext) -> datetime:
    """Just after a request: keep who we are and how far the forum's clock is off. Its time."""
    if context.settings.by_hand:
        return context.clock.now()
    herald, answered, ours = context.forum.me().id, context.forum.now(), context.clock.now()
    with context.db.writing() as tx:
        row = context.row(tx)
        now, skew = answered - timedelta(seconds=row.lag), timedelta(seconds=row.skew)
        jump = now - ours - skew
        if JUMP < -jump < ours - context.made_at + _SLOW_WRITE:
            return now  # we have slept since that answer, so it says nothing of either clock
        if row.herald is not None and abs(jump) > JUMP:
            went_back = row.read_at is not None and now < row.read_at + skew - JUMP
            if context.clock_went_back or (jump < timedelta() and not went_back):
                context.alerts.append(located(context.name, _ours_has_jumped(-jump)))
            elif _is_confirmed(tx, context, jump):
                _shift(tx, context, jump, now)
            else:
                tx.commit()
                raise Unavailable(_forums_has_jumped(jump))
        row.herald, row.skew, row.jump = herald, (now - ours).total_seconds(), None
    return now


def compare_with_posts(context: ForumContext, topic: TopicRow, posts: Sequence[Post]) -> None:
    """A proxy may date the answers by another clock than the one that dates the messages."""
    herald = context.forum.me().id
    marked = [(p, references_in(p.text)) for p in posts if p.author_id == herald]
    with context.db.writing() as tx:
        row = context.row(tx)
        for post, references in marked:
            is_new = tx.get(PostRow, (topic.id, post.id)) is None
            if len(references) != 1 or not is_new:
                continue
            sent = select(LetterRow).filter_by(reference=references[0], fate=Fate.SENT)
            letter = tx.scalar(sent.where(LetterRow.id > row.lag_letter))
            if letter and letter.sent_at and (lag := _lag(letter, letter.sent_at, post)):
                row.lag, row.skew = row.lag + lag.total_seconds(), row.skew - lag.total_seconds()
                row.lag_letter = tx.scalar(select(func.max(LetterRow.id))) or 0
                _shift(tx, context, -lag, context.forum_time(tx))
                context.alerts.append(located(context.name, _two_clocks(lag)))


def _lag(letter: LetterRow, sent_at: datetime, post: Post) -> timedelta | None:
    if letter.written_at - (post.time + post.precision) > _SLOW_WRITE:
        return letter.written_at - post.time
    return sent_at - post.time if post.time - sent_at > JUMP else None


def _is_confirmed(tx: Session, context: ForumContext, jump: timedelta) -> bool:
    row, now = context.row(tx), context.clock.now()
    if row.jump is None or abs(timedelta(seconds=row.jump) - jump) > JUMP:
        row.jump, row.jump_at = jump.total_seconds(), now
    return row.jump_at is not None and now - row.jump_at >= _TO_BE_BELIEVED


def _shift(tx: Session, context: ForumContext, by: timedelta, now: datetime) -> None:
    from service.rules.core.events import Shifted
    from service.worker.referee import ledger

    for game in tx.scalars(select(GameRow).filter_by(forum=context.name, finished_at=None)).all():
        game.blocked_since = game.blocked_since and game.blocked_since + by
        if by < timedelta():
            game.opened_at, game.last_event_at = game.opened_at + by, game.last_event_at + by
        ledger.apply(tx, context, game, Shifted(now, by))
    pending = select(MessageRow).filter_by(forum=context.name, outcome=None)
    for message in tx.scalars(pending.where(MessageRow.time > now + JUMP)):
        message.time, message.latest = min(message.time + by, now), None


def _span(jump: timedelta) -> str:
    minutes = round(jump / timedelta(minutes=1))
    return f"{minutes:+} min" if abs(minutes) < 120 else f"{round(minutes / 60):+} h"


def _ours_has_jumped(by: timedelta) -> Explained:
    return Explained(
        _(
            "This machine's clock has jumped by {span}; games follow the forum's, but do keep it "
            "on time.",
            span=_span(by),
        )
    )


def _forums_has_jumped(by: timedelta) -> Wording:
    return _(
        "The forum's clock has jumped by {span}; if it stays so, the herald will follow it "
        "within a minute, and no deadline will come any sooner.",
        span=_span(by),
    )


def _two_clocks(lag: timedelta) -> Explained:
    return Explained(
        _(
            "The forum's answers are dated {span} from its posts; the herald now goes by the "
            "posts, but check `timezone`, and tell the forum's host.",
            span=_span(lag),
        )
    )
