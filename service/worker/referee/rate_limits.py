"""How often one member is answered, so that nobody can make the herald flood or talk for ever.

Only answers are rationed: every message is still stored, applied and written in the journal.
"""

from datetime import timedelta

from sqlalchemy.orm import Session

from service.rules.core.hearing import Outcome
from service.rules.core.notices import Audience, Kind, Notice
from service.rules.core.record import Record
from service.rules.core.referee import Step
from service.store.tables import GameRow, MessageRow, RationRow, Source
from service.worker.context import Station
from service.worker.send import outbox

POSTS_AN_HOUR = 30
PMS_AN_HOUR = 120
FRUITLESS_IN_A_ROW = 20
_HOUR = timedelta(hours=1)
_FORGOTTEN_AFTER = timedelta(days=7)


def allowed(
    tx: Session, station: Station, game: GameRow, message: MessageRow, before: Record, step: Step
) -> list[Notice]:
    """The notices that may go out, of those that a message has brought about."""
    fruitful = _has_changed(before, step)
    owed = [notice for notice in step.notices if fruitful and _is_owed(notice, message)]
    if len(owed) < len(step.notices) and message.source in (Source.POST, Source.PM):
        return step.notices if _draw(tx, station, game, message, fruitful=fruitful) else owed
    if fruitful and (ration := tx.get(RationRow, (station.name, message.author_id or 0))):
        ration.fruitless = 0
    return step.notices


def reply(
    tx: Session, station: Station, pm: MessageRow, notice: Notice, *, fruitful: bool = False
) -> None:
    """Answer a PM that belongs to no game."""
    if _draw(tx, station, None, pm, fruitful=fruitful):
        outbox.put(tx, station, None, [notice])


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
    tx: Session, station: Station, game: GameRow | None, message: MessageRow, *, fruitful: bool
) -> bool:
    """Count one more answer, and tell whether it may be given."""
    ration, now = _ration_of(tx, station, message), message.time
    ration.fruitless = 0 if fruitful else ration.fruitless + 1
    if message.source == Source.PM:
        ration.pms += 1
        is_too_fast = ration.pms > PMS_AN_HOUR
    else:
        ration.posts += 1
        is_too_fast = ration.posts > POSTS_AN_HOUR
    excess = ration.fruitless - FRUITLESS_IN_A_ROW
    # Never twice running, which ends an exchange with another robot however slow it is.
    tries_afresh = not ration.answered and now - ration.last_at >= _HOUR
    granted = not is_too_fast and (excess <= 0 or tries_afresh)
    warns = not granted and excess <= 1 and now - (ration.warned_at or now - _HOUR) >= _HOUR
    if warns:
        ration.warned_at = now
        _warn(tx, station, game, message, in_a_row=excess > 0)
    ration.answered, ration.last_at = granted or warns, max(ration.last_at, now)
    return granted


def _ration_of(tx: Session, station: Station, message: MessageRow) -> RationRow:
    """On the clock of the messages, so that those read together after an outage are no flood."""
    member, now = message.author_id or 0, message.time
    ration = tx.get(RationRow, (station.name, member))
    if ration is None:
        ration = RationRow(forum=station.name, member=member, hour_since=now, last_at=now)
        tx.add(ration)
        tx.flush()
    if now - ration.hour_since >= _HOUR:
        ration.hour_since, ration.posts, ration.pms = now, 0, 0
    if now - ration.last_at >= _FORGOTTEN_AFTER:
        ration.fruitless = 0
    return ration


def _warn(
    tx: Session, station: Station, game: GameRow | None, message: MessageRow, *, in_a_row: bool
) -> None:
    data = {"in_a_row": in_a_row}
    to = message.author_id or Audience.SENDER
    notice = Notice(to=to, kind=Kind.REFUSAL, template="desk#silence", data=data, slot="silence")
    outbox.put(tx, station, None, [notice])
    if game and message.author_id not in game.summary["arbiters"]:
        outbox.tell_arbiters(tx, station, game, "member_unanswered", name=message.author)
