"""The one way a game changes: in a single transaction with its input, its dice and its notices."""

from datetime import datetime
from functools import partial

from pydantic_core import to_jsonable_python
from sqlalchemy import select, update
from sqlalchemy.event import listen
from sqlalchemy.orm import Session

from service import logs
from service.rules.catalog import FETE
from service.rules.core import queue, referee
from service.rules.core.answers import HELP
from service.rules.core.capabilities import Judged
from service.rules.core.events import (
    Delivered,
    Due,
    Event,
    LateAnswer,
    Message,
    Outage,
    Revised,
    Unanswered,
)
from service.rules.core.handling import Outcome
from service.rules.core.notices import Audience, Kind, Notice
from service.rules.core.open_record import OpenRecord
from service.rules.core.record import Record
from service.rules.core.referee import Step
from service.rules.core.state import Stage
from service.store.tables import (
    HELD,
    EntryRow,
    GameRow,
    Hold,
    LetterRow,
    MessageRow,
    NoticeRow,
    RollRow,
    Source,
)
from service.worker.admin import recovery
from service.worker.community import pages
from service.worker.documents import NOTICE_VERSION, keep_record, record_of
from service.worker.forum_context import ForumContext
from service.worker.read import kept_pictures
from service.worker.read.recovery import leave
from service.worker.referee import rate_limits, traces
from service.worker.referee.surroundings import amend, surroundings
from service.worker.send import outbox

# Refusals and questions that a member may have got too late to act on.


def note(tx: Session, game: GameRow, message: MessageRow, step: Step) -> datetime | None:
    """When he wrote, if he needs the answer. A valid move makes earlier answers needless."""
    if message.author_id in game.summary["arbiters"]:
        return None
    if step.asked or step.partly_refused or step.outcome is Outcome.REFUSED:
        return message.time
    if step.outcome is Outcome.ACCEPTED and step.history.added:
        his = update(NoticeRow).filter_by(game_id=game.id, member=message.author_id)
        tx.execute(his.where(NoticeRow.asked_at.is_not(None)).values(asked_at=None))
    return None


def before_deadline(tx: Session, game: GameRow, now: datetime) -> Unanswered | None:
    """Those that a deadline must allow for."""
    rows = select(NoticeRow, LetterRow.sent_at).outerjoin(LetterRow)
    rows = rows.where(NoticeRow.game_id == game.id, NoticeRow.asked_at >= game.phase_since)
    answers = []
    for notice, sent_at in tx.execute(rows).all():
        if notice.member and notice.asked_at:
            answers.append(LateAnswer(notice.member, notice.asked_at, sent_at or now))
    return Unanswered(now, tuple(answers)) if answers else None


# The one way a game changes: in a single transaction with its input, its dice and its notices.

# Writing a game's journal: for each message and deadline, what was understood and rolled.


def write(
    tx: Session, game: GameRow, before: Record, event: Event, step: Step, message: MessageRow | None
) -> None:
    said = event.now if isinstance(event, Revised) else event
    ended = []
    if isinstance(event, Due):
        waits = OpenRecord(before).game.waits()
        ended = [wait.label for wait in waits if wait.id not in step.record.timers]
    if message or ended or step.rolls:
        notices = understood(said, step) if isinstance(said, Message) else []
        tx.add(
            EntryRow(
                game_id=game.id,
                time=event.time,
                message_id=message and message.id,
                ended=ended,
                version=NOTICE_VERSION,
                notices=[notice.model_dump(mode="json") for notice in notices],
                rolls=[roll.model_dump() for roll in step.rolls],
            )
        )


def understood(said: Message, step: Step) -> list[Notice]:
    """The answers to a message; for an accepted post, which gets none, how its author stands."""
    answers = [
        notice
        for notice in step.notices
        if notice.kind in (Kind.REFUSAL, Kind.ACKNOWLEDGEMENT) and notice.template != HELP
    ]
    if step.outcome is not Outcome.ACCEPTED or not said.is_public:
        return answers
    game = OpenRecord(step.record).game
    situation = game.situation(said.author.id)
    game.notify(Audience.ARBITERS, Kind.ACKNOWLEDGEMENT, "private#situation", situation)
    return [*game.notices, *answers]


# The one way a game changes: in a single transaction with its input, its dice and its notices.


def apply(
    tx: Session,
    context: ForumContext,
    game: GameRow,
    event: Event,
    message: MessageRow | None = None,
) -> Step:
    """The row's version is checked when it is written, so a concurrent change is never lost."""
    before, answers = record_of(game), traces.Answers()
    step = referee.step(before, event, around=surroundings(tx, game, answers, event))
    had_ended = game.finished_at is not None
    keep(game, step, event.time)
    if had_ended or game.finished_at:
        pages.touch(tx, context, pages.HALL_OF_FAME)
    amend(tx, game, step.history)
    tx.add_all(RollRow(game_id=game.id, **roll.model_dump()) for roll in step.rolls)
    write(tx, game, before, event, step, message)
    traces.write(tx, game, before, event, step, message, answers)
    # The command line and the console show their answers at once.
    on_forum = message is not None and message.source in (Source.POST, Source.PM)
    notices = (
        rate_limits.allowed(tx, context, game, message, before, step) if message else step.notices
    )
    outbox.withdraw(tx, game, step.withdrawn)
    if message and on_forum:
        asked_at = note(tx, game, message, step)
        outbox.put(tx, context, game, notices, message.author_id, asked_at)
    else:
        outbox.put(tx, context, game, notices)
    outbox.drop_overtaken(tx, game)
    for remedy in step.remedies:
        recovery.carry_out(tx, context, game, remedy, event.time)
    if game.hold in HELD and step.record.is_stopped:
        leave(tx, context, game)
    elif step.record.is_stopped:
        outbox.drop_if_unopened(tx, game)
    if message and step.outcome is Outcome.ACCEPTED:
        kept_pictures.wish(tx, context, game, message)
    _log(tx, game, event, step, message)
    if any(notice.wait and notice not in notices for notice in step.notices):
        # `grace` would wait for an acknowledgement that is never to go.
        apply(tx, context, game, Delivered(event.time, frozenset(), outbox.owing(tx, game.id)))
    return step


def _log(tx: Session, game: GameRow, event: Event, step: Step, message: MessageRow | None) -> None:
    """Once it is committed, since a step that is rolled back never happened."""
    fields: dict[str, object] = {"forum": game.forum, "game": game.ref, "rolls": len(step.rolls)}
    if message is not None:
        fields |= {"source": message.source, "id": message.number, "author": message.author_id}
        line = partial(logs.note, "message", **fields, outcome=step.outcome)
    elif isinstance(event, Due | Outage):
        line = partial(logs.note, "deadline" if isinstance(event, Due) else "outage", **fields)
    else:
        return
    listen(tx, "after_commit", lambda _: line(), once=True)


def keep(row: GameRow, step: Step, time: datetime) -> None:
    record = step.record
    game = OpenRecord(record).game
    keep_record(row, record)
    row.summary = to_jsonable_python(
        {
            "players": game.players(),
            "winners": game.winners(),
            "queue": len(queue.waiting(game)),
            "judged": [one.post for one in Judged.of(game).submissions() if one.post],
            "members": [seat.member for seat in game.seats],
            "in_play": [seat.member for seat in game.seats if seat.in_play],
            "arbiters": [arbiter.id for arbiter in record.arbiters],
            "names": {s.member: s.name for s in game.seats}
            | {a.id: a.name for a in record.arbiters},
            "waits": list(record.timers),
            "facts": game.facts(),
            "is_signing_up": game.state.stage is Stage.SIGN_UP,
            "void": game.state.void,
            "takes_any_pm": game.takes_any_pm,
            "asked": list(record.drafts),
            "paused": record.paused_at is not None,
            "live": not record.paused_at and any(wait.is_live for wait in game.waits()),
        }
    )
    row.last_event_at = max(row.last_event_at, time)
    row.phase_since, row.ends_at, row.nudge_at = record.phase_since, step.ends_at, step.nudge_at
    row.finished_at = (row.finished_at or time) if game.state.stage is Stage.OVER else None
    row.blocked_since = None if row.finished_at else row.blocked_since
    row.stale_since = row.stale_since if row.tableau_stale else time
    row.tableau_stale = row.hold != Hold.LEFT and not row.is_table
    row.unreported = row.fete is not None or row.game == FETE
