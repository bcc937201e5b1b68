"""The pure step: a record and an event give a new record, an outcome and notices."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from parsers.pages.model import Member
from service.rules import queue, reminders, seating
from service.rules.catalog import stored_type
from service.rules.dice import Roll, derive, fingerprint
from service.rules.events import (
    Barred,
    Delivered,
    Due,
    Event,
    Nudge,
    Outage,
    Reported,
    Revised,
    Said,
)
from service.rules.game import SIGN_UP_WAIT
from service.rules.hearing import Hearing, Outcome, Relevance
from service.rules.notices import Audience, Kind, Notice
from service.rules.options import Options
from service.rules.record import Record, Seed
from service.rules.sitting import Sitting
from service.rules.state import Stage
from service.rules.surroundings import NOWHERE, Surroundings


@dataclass(frozen=True)
class Step:
    record: Record
    outcome: Outcome
    notices: list[Notice]
    rolls: list[Roll]
    remedies: list[str]
    relevance: Relevance
    partly_refused: bool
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
    with sitting.all_or_nothing() as opened:
        opened.announce("opening", fingerprint=fingerprint(seed) if kind.uses_dice else None)
        reminders.brief(opened, Audience.ARBITERS)
        if not opened.has_seats:
            seating.close_sign_ups(opened)
    return _conclude(sitting, time, Outcome.ACCEPTED)


def step(
    record: Record,
    event: Event,
    script: Sequence[int] | None = None,
    around: Surroundings = NOWHERE,
) -> Step:
    sitting = Sitting(record, script, around)
    was_over = sitting.game.state.stage is Stage.OVER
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
            _end_waits(sitting, event.waits or sitting.clocks.due(event.time))
        case Nudge():
            with sitting.all_or_nothing():
                reminders.nudge(sitting, event.time)
        case Outage():
            with sitting.all_or_nothing() as game:
                moved = sitting.clocks.make_up_for(event)
                if event.mail_lost:
                    sitting.clocks.leave_time_to_resend(event.time)
                    game.announce("mail_lost")
                elif moved:
                    game.announce_figures("outage")
        case Reported():
            with sitting.all_or_nothing() as game:
                game.learn(event.place, event.news)
        case Barred():
            with sitting.all_or_nothing() as game:
                seating.bar(game, event.member)
    queue.keep_up(sitting, event.time)
    _tend_seed(sitting, was_over=was_over)
    _announce_new_waits(sitting, known=set(record.timers))
    return _conclude(sitting, event.time, outcome, hearing)


def _end_waits(sitting: Sitting, due: Sequence[str]) -> None:
    for wait in due:
        with sitting.all_or_nothing() as game:
            if wait == SIGN_UP_WAIT:
                seating.close_sign_ups(game)
            elif any(still.id == wait for still in game.waits()):
                game.expire(wait)


def _tend_seed(sitting: Sitting, *, was_over: bool) -> None:
    """Reveal the seed at the end. A game that is then reopened cannot go on with a known one."""
    if (sitting.game.state.stage is Stage.OVER) == was_over:
        return
    with sitting.all_or_nothing() as game:
        record = sitting.record
        if not was_over:
            record.paused_at = None
        if not game.uses_dice:
            return
        if was_over:
            given = iter(game.around.later_seeds[len(record.seeds) - 1 :])
            value = next(given, derive(record.reserve, str(len(record.seeds))).hex())
            record.seeds.append(Seed(value=value, first_roll=record.rolled + 1))
            game.announce_figures(
                "seed_renewed", fingerprint=fingerprint(value), first=record.rolled + 1
            )
        else:
            game.announce_figures("seed_revealed", seed=record.seeds[-1].value)


def _announce_new_waits(sitting: Sitting, known: set[str]) -> None:
    """A clock starts with the post that announces its wait, so there must be one."""
    opened = any(wait.id not in known for wait in sitting.game.waits())
    if opened and not any(notice.to is Audience.TOPIC for notice in sitting.notices):
        with sitting.all_or_nothing() as game:
            game.announce("play_goes_on")


def _conclude(
    sitting: Sitting, time: datetime, outcome: Outcome, hearing: Hearing | None = None
) -> Step:
    record, clocks = sitting.record, sitting.clocks
    if sitting.game.phase != record.phase:
        record.phase, record.phase_since, record.displaced = sitting.game.phase, time, []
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
        ends_at=clocks.next_ending(),
        nudge_at=reminders.next_nudge(sitting, time),
    )
