"""The pure step: a record and an event give a new record, an outcome and notices."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from parsers.moves.commands import Command
from parsers.pages.model import Member
from service.rules.catalog import stored_type
from service.rules.core import accidents, questions, reminders
from service.rules.core.capabilities import Endless
from service.rules.core.dice import Roll, fingerprint
from service.rules.core.events import (
    Barred,
    Delivered,
    Due,
    Event,
    Message,
    Nudge,
    Outage,
    Reported,
    Resumed,
    Revised,
    Shifted,
    Unanswered,
)
from service.rules.core.game import SIGN_UP_WAIT
from service.rules.core.handling import MessageHandler, Outcome, Relevance
from service.rules.core.history import replaying
from service.rules.core.history.actions import Learned, Removed
from service.rules.core.history.deeds import Amendment
from service.rules.core.notices import Audience, Kind, Notice
from service.rules.core.open_record import OpenRecord
from service.rules.core.options import Options
from service.rules.core.record import Record, Seed
from service.rules.core.seating import Removal
from service.rules.core.state import Stage
from service.rules.core.surroundings import NOWHERE, Surroundings


@dataclass(frozen=True)
class Step:
    record: Record
    outcome: Outcome
    notices: list[Notice]
    rolls: list[Roll]
    remedies: list[Command]
    relevance: Relevance
    partly_refused: bool
    # Its author was put a question about the message.
    asked: bool
    history: Amendment
    # The digests of earlier notices that no longer hold, and are not to go out.
    withdrawn: list[str]
    ends_at: datetime | None
    nudge_at: datetime | None


def open_game(
    game: str,
    options: Options,
    arbiters: Sequence[Member],
    *,
    time: datetime,
    zone: str,
    seed: str,
    reserve: str,
) -> Step:
    kind = stored_type(game)
    opened = OpenRecord(
        Record(
            game=game,
            zone=zone,
            options=options.written(),
            state=kind.state_type().model_dump(mode="json"),
            state_version=len(kind.upgrades) + 1,
            arbiters=list(arbiters),
            seeds=[Seed(value=seed)],
            reserve=reserve,
            phase=Stage.SIGN_UP,
            phase_since=time,
        )
    )
    if kind.has_tableau:
        opened.game.announce("opening", fingerprint=fingerprint(seed) if kind.uses_dice else None)
    reminders.brief(opened.game, Audience.ARBITERS)
    if not (kind.has_seats and kind.has_sign_ups):
        replaying.end_wait(opened, SIGN_UP_WAIT, time)
    return _conclude(opened, time, Outcome.ACCEPTED)


def step(
    record: Record,
    event: Event,
    script: Sequence[int] | None = None,
    around: Surroundings = NOWHERE,
) -> Step:
    opened = OpenRecord(record, script, around)
    outcome, handler, spent = Outcome.ACCEPTED, None, Endless.of(opened.game).seeds_spent
    match event:
        case Message():
            handler = MessageHandler(opened, event)
            outcome = handler.hear()
        case Revised():
            handler = MessageHandler(opened, event.now)
            outcome = handler.hear_revision(event)
        case Delivered():
            opened.clocks.delivered(event)
        case Due():
            for wait in event.waits or opened.clocks.due(event.time):
                questions.play_unanswered(opened, wait)
                replaying.end_wait(opened, wait, event.time)
        case Nudge():
            reminders.nudge(opened, event.time)
        case Outage():
            accidents.make_up_for(opened, event)
        case Unanswered():
            accidents.leave_time_to_reply(opened, event)
        case Shifted():
            accidents.follow_the_clock(opened, event)
        case Resumed():
            accidents.resume(opened, event)
        case Reported():
            opened.do(Learned(place=event.place, news=event.news), event.time)
        case Barred():
            opened.do(Removed(member=event.member, why=Removal.BARRED), event.time)
    questions.forget_lapsed(opened)
    if Endless.of(opened.game).seeds_spent > spent:
        accidents.renew(opened, accidents.next_seed(opened))
    accidents.reveal(opened)
    _announce_new_waits(opened, known=set(record.timers))
    return _conclude(opened, event.time, outcome, handler)


def _announce_new_waits(opened: OpenRecord, known: set[str]) -> None:
    """A clock starts with the post that announces its wait, so there must be one."""
    is_new = any(wait.id not in known for wait in opened.game.waits())
    if is_new and not any(notice.to is Audience.TOPIC for notice in opened.notices):
        opened.game.announce("play_goes_on")


def _conclude(
    opened: OpenRecord, time: datetime, outcome: Outcome, handler: MessageHandler | None = None
) -> Step:
    record, clocks = opened.record, opened.clocks
    if opened.game.phase != record.phase:
        record.phase, record.phase_since = opened.game.phase, time
        record.displaced, record.helped = [], []
        reminders.report_silence(opened)
    notices = []
    for notice in opened.notices:
        turn = record.turns.get(notice.template, 0)
        record.turns[notice.template] = turn + 1
        notices.append(notice.model_copy(update={"turn": turn}))
        if notice.kind is Kind.ACKNOWLEDGEMENT and notice.wait:
            clocks.order_received(notice.wait, time)
    refusals = handler.refusals if handler else []
    return Step(
        record,
        outcome,
        notices,
        opened.rolls,
        opened.remedies,
        relevance=handler.relevance if handler else Relevance.NONE,
        partly_refused=outcome is Outcome.ACCEPTED and bool(refusals),
        asked=bool(handler and handler.asked),
        history=opened.history.amendment,
        withdrawn=opened.withdrawn,
        ends_at=clocks.next_ending(),
        nudge_at=reminders.next_nudge(opened, time),
    )
