"""The pure step: a record and an event give a new record, an outcome and notices."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from parsers.moves.commands import Command
from parsers.pages.model import Member
from service.rules.catalog import stored_type
from service.rules.core import accidents, questions, reminders
from service.rules.core.dice import Roll, fingerprint
from service.rules.core.events import (
    Barred,
    Delivered,
    Due,
    Event,
    Nudge,
    Outage,
    Reported,
    Resumed,
    Revised,
    Said,
    Shifted,
    Unanswered,
)
from service.rules.core.game import SIGN_UP_WAIT
from service.rules.core.hearing import Hearing, Outcome, Relevance
from service.rules.core.history import replaying
from service.rules.core.history.actions import Learned, Removed
from service.rules.core.history.deeds import Amendment
from service.rules.core.notices import Audience, Kind, Notice
from service.rules.core.options import Options
from service.rules.core.record import Record, Seed
from service.rules.core.seating import Removal
from service.rules.core.sitting import Sitting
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
    sitting = Sitting(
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
    sitting.game.announce("opening", fingerprint=fingerprint(seed) if kind.uses_dice else None)
    reminders.brief(sitting.game, Audience.ARBITERS)
    if not kind.has_seats:
        replaying.end_wait(sitting, SIGN_UP_WAIT, time)
    return _conclude(sitting, time, Outcome.ACCEPTED)


def step(
    record: Record,
    event: Event,
    script: Sequence[int] | None = None,
    around: Surroundings = NOWHERE,
) -> Step:
    sitting = Sitting(record, script, around)
    outcome, hearing = Outcome.ACCEPTED, None
    match event:
        case Said():
            hearing = Hearing(sitting, event)
            outcome = hearing.hear()
        case Revised():
            hearing = Hearing(sitting, event.now)
            outcome = hearing.hear_revision(event)
        case Delivered():
            sitting.clocks.delivered(event)
        case Due():
            for wait in event.waits or sitting.clocks.due(event.time):
                questions.play_unanswered(sitting, wait)
                replaying.end_wait(sitting, wait, event.time)
        case Nudge():
            reminders.nudge(sitting, event.time)
        case Outage():
            accidents.make_up_for(sitting, event)
        case Unanswered():
            accidents.leave_time_to_reply(sitting, event)
        case Shifted():
            accidents.follow_the_clock(sitting, event)
        case Resumed():
            accidents.resume(sitting, event)
        case Reported():
            sitting.do(Learned(place=event.place, news=event.news), event.time)
        case Barred():
            sitting.do(Removed(member=event.member, why=Removal.BARRED), event.time)
    questions.forget_lapsed(sitting)
    accidents.reveal(sitting)
    _announce_new_waits(sitting, known=set(record.timers))
    return _conclude(sitting, event.time, outcome, hearing)


def _announce_new_waits(sitting: Sitting, known: set[str]) -> None:
    """A clock starts with the post that announces its wait, so there must be one."""
    opened = any(wait.id not in known for wait in sitting.game.waits())
    if opened and not any(notice.to is Audience.TOPIC for notice in sitting.notices):
        sitting.game.announce("play_goes_on")


def _conclude(
    sitting: Sitting, time: datetime, outcome: Outcome, hearing: Hearing | None = None
) -> Step:
    record, clocks = sitting.record, sitting.clocks
    if sitting.game.phase != record.phase:
        record.phase, record.phase_since = sitting.game.phase, time
        record.displaced, record.helped = [], []
    notices = []
    for notice in sitting.notices:
        turn = record.turns.get(notice.template, 0)
        record.turns[notice.template] = turn + 1
        notices.append(notice.model_copy(update={"turn": turn}))
        if notice.kind is Kind.ACKNOWLEDGEMENT and notice.wait:
            clocks.order_received(notice.wait, time)
    refusals = hearing.refusals if hearing else []
    return Step(
        record,
        outcome,
        notices,
        sitting.rolls,
        sitting.remedies,
        relevance=hearing.relevance if hearing else Relevance.NONE,
        partly_refused=outcome is Outcome.ACCEPTED and bool(refusals),
        asked=bool(hearing and hearing.asked),
        history=sitting.history.amendment,
        withdrawn=sitting.withdrawn,
        ends_at=clocks.next_ending(),
        nudge_at=reminders.next_nudge(sitting, time),
    )
