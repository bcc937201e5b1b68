"""How often one member is answered, so that nobody can make the herald flood or talk for ever.

Only answers are rationed: every message is still stored, applied and written in the journal.
"""

from datetime import timedelta

from sqlalchemy.orm import Session

from service.rules.core.handling import Outcome
from service.rules.core.notices import Audience, Kind, Notice
from service.rules.core.record import Record
from service.rules.core.referee import Step
from service.store.tables import GameRow, MessageRow, RateLimitRow, Source
from service.worker.forum_context import ForumContext
from service.worker.send import outbox

POSTS_AN_HOUR = 30
PMS_AN_HOUR = 120
FRUITLESS_IN_A_ROW = 20
_HOUR = timedelta(hours=1)
_FORGOTTEN_AFTER = timedelta(days=7)


def allowed(
    tx: Session,
    context: ForumContext,
    game: GameRow,
    message: MessageRow,
    before: Record,
    step: Step,
) -> list[Notice]:
    """The notices that may go out, of those that a message has brought about."""
    fruitful = _has_changed(before, step)
    owed = [notice for notice in step.notices if fruitful and _is_owed(notice, message)]
    if len(owed) < len(step.notices) and message.source in (Source.POST, Source.PM):
        return step.notices if _draw(tx, context, game, message, fruitful=fruitful) else owed
    if fruitful and (usage := tx.get(RateLimitRow, (context.name, message.author_id or 0))):
        usage.fruitless = 0
    return step.notices


def reply(
    tx: Session, context: ForumContext, pm: MessageRow, notice: Notice, *, fruitful: bool = False
) -> None:
    """Answer a PM that belongs to no game."""
    if _draw(tx, context, None, pm, fruitful=fruitful):
        outbox.put(tx, context, None, [notice])


def _has_changed(before: Record, step: Step) -> bool:
    after = step.record
    return any(notice.kind is Kind.RESULT for notice in step.notices) or (
        step.outcome is Outcome.ACCEPTED
        and (
            bool(step.remedies) or (before.state, before.arbiters) != (after.state, after.arbiters)
        )
    )


def _is_owed(notice: Notice, message: MessageRow) -> bool:
    """Results, what a player needs in order to play, and what is for someone else."""
    if isinstance(notice.to, int):
        return notice.to != message.author_id or notice.kind is Kind.SECRET
    return notice.kind is Kind.RESULT


def _draw(
    tx: Session, context: ForumContext, game: GameRow | None, message: MessageRow, *, fruitful: bool
) -> bool:
    """Count one more answer, and tell whether it may be given."""
    usage, now = _usage_of(tx, context, message), message.time
    usage.fruitless = 0 if fruitful else usage.fruitless + 1
    if message.source == Source.PM:
        usage.pms += 1
        is_too_fast = usage.pms > PMS_AN_HOUR
    else:
        usage.posts += 1
        is_too_fast = usage.posts > POSTS_AN_HOUR
    excess = usage.fruitless - FRUITLESS_IN_A_ROW
    # Never twice running, which ends an exchange with another robot however slow it is.
    tries_afresh = not usage.answered and now - usage.last_at >= _HOUR
    granted = not is_too_fast and (excess <= 0 or tries_afresh)
    warns = not granted and excess <= 1 and now - (usage.warned_at or now - _HOUR) >= _HOUR
    if warns:
        usage.warned_at = now
        _warn(tx, context, game, message, in_a_row=excess > 0)
    usage.answered, usage.last_at = granted or warns, max(usage.last_at, now)
    return granted


def _usage_of(tx: Session, context: ForumContext, message: MessageRow) -> RateLimitRow:
    """On the clock of the messages, so that those read together after an outage are no flood."""
    member, now = message.author_id or 0, message.time
    usage = tx.get(RateLimitRow, (context.name, member))
    if usage is None:
        usage = RateLimitRow(forum=context.name, member=member, hour_since=now, last_at=now)
        tx.add(usage)
        tx.flush()
    if now - usage.hour_since >= _HOUR:
        usage.hour_since, usage.posts, usage.pms = now, 0, 0
    if now - usage.last_at >= _FORGOTTEN_AFTER:
        usage.fruitless = 0
    return usage


def _warn(
    tx: Session, context: ForumContext, game: GameRow | None, message: MessageRow, *, in_a_row: bool
) -> None:
    data = {"in_a_row": in_a_row}
    to = message.author_id or Audience.SENDER
    notice = Notice(to=to, kind=Kind.REFUSAL, template="desk#silence", data=data, slot="silence")
    outbox.put(tx, context, None, [notice])
    if game and message.author_id not in game.summary["arbiters"]:
        outbox.tell_arbiters(tx, context, game, "member_unanswered", name=message.author)
