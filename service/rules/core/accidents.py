"""What the herald's own trouble does to a game: nobody loses a turn by it."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from service.rules.core.dice import derive, fingerprint
from service.rules.core.events import Annulment, LateAnswer, Outage, Resumed, Shifted, Unanswered
from service.rules.core.open_record import OpenRecord
from service.rules.core.record import Seed
from service.rules.core.state import Stage
from service.rules.core.waits import Ending, Wait

# A seed is revealed when its game ends, and no die is ever rolled from one that is known.


def reveal(opened: OpenRecord) -> None:
    game, record = opened.game, opened.record
    was_revealed, record.revealed = record.revealed, game.state.stage is Stage.OVER
    if was_revealed or not record.revealed:
        return
    record.paused_at = None
    if game.uses_dice and (game.has_tableau or record.rolled):
        game.announce_figures("seed_revealed", seed=record.seeds[-1].value)


def replace(opened: OpenRecord, annulment: Annulment) -> None:
    """Players have seen rolls to come, and perhaps seeds that the reserve would give."""
    game, record = opened.game, opened.record
    record.reserve = annulment.reserve
    if game.uses_dice and not record.revealed:
        record.rolled = max(record.rolled, annulment.rolled)
        renew(opened, annulment.seed)


def renew(opened: OpenRecord, value: str) -> None:
    game, record = opened.game, opened.record
    seed = Seed(value=value, first_roll=record.rolled + 1)
    game.announce_figures("seed_revealed", seed=record.seeds[-1].value)
    game.announce_figures("seed_renewed", fingerprint=fingerprint(value), first=seed.first_roll)
    record.seeds.append(seed)
    opened.refresh()


def next_seed(opened: OpenRecord) -> str:
    record = opened.record
    given = iter(opened.game.around.later_seeds[len(record.seeds) - 1 :])
    return next(given, derive(record.reserve, str(len(record.seeds))).hex())


@contextmanager
def kept_secret(opened: OpenRecord) -> Iterator[None]:
    """Around what may reopen a finished game, or roll in it."""
    game, record = opened.game, opened.record
    if not (record.revealed and game.uses_dice):
        yield
        return
    value = next_seed(opened)
    seed = Seed(value=value, first_roll=record.rolled + 1)
    record.seeds.append(seed)
    opened.refresh()
    yield
    game, record = opened.game, opened.record
    if game.state.stage is Stage.OVER and record.rolled < seed.first_roll:
        record.seeds.pop()
    else:
        record.revealed = False
        game.announce_figures("seed_renewed", fingerprint=fingerprint(value), first=seed.first_roll)


# What the herald's own trouble does to a game: nobody loses a turn by it.

# All that these tell is in the deadlines, which every post gives anew.
CLOCK_TALK = frozenset(
    f"topic#{block}"
    for block in (
        *("closed_by_arbiter", "extended", "paused", "resumed", "move_entered"),
        *("outage", "mail_lost", "late_answer", "clock_jumped", "caught_up", "posted_again"),
    )
)
# A cron line and a flood interval take this long by themselves.
_PROMPT = timedelta(minutes=5)


def make_up_for(opened: OpenRecord, outage: Outage) -> None:
    moved = opened.clocks.make_up_for(outage)
    if outage.mail_lost:
        opened.clocks.leave_time_to_resend(outage.time)
        opened.game.announce("mail_lost")
    elif moved:
        opened.game.announce_figures("outage")


def leave_time_to_reply(opened: OpenRecord, event: Unanswered) -> None:
    clocks, moved = opened.clocks, False
    for wait, timer in clocks.running:
        deadline, start = timer.deadline, timer.started_at
        if not (deadline and start) or timer.closed or wait.id not in clocks.due(event.time):
            continue
        lost = [
            min(deadline, answer.answered_at) - max(start, answer.asked_at)
            for answer in event.answers
            if _may_cost_a_turn(opened, wait, answer)
            and deadline - answer.answered_at < wait.delay / 4
        ]
        if lost and max(lost) > min(_PROMPT, wait.delay / 4):
            clocks.give_back(wait, max(lost), event.time)
            moved = True
    if moved:
        opened.game.announce_figures("late_answer")


def _may_cost_a_turn(opened: OpenRecord, wait: Wait, answer: LateAnswer) -> bool:
    if not wait.awaited:
        return wait.ending is Ending.DEADLINE
    seat = opened.game.seat_of(answer.member)
    return seat is not None and seat.key in wait.awaited


def follow_the_clock(opened: OpenRecord, event: Shifted) -> None:
    """Always to the players' advantage: deadlines move forward only, and openings back only."""
    if event.by < timedelta():
        opened.record.phase_since += event.by
        opened.record.clock_reached = event.time - event.by
        for timer in opened.record.timers.values():
            timer.announced_at = timer.announced_at and timer.announced_at + event.by
    elif opened.clocks.postpone(event.by):
        opened.game.announce_figures("clock_jumped")


def resume(opened: OpenRecord, event: Resumed) -> None:
    if annulment := event.annulment:
        opened.game.announce("annulled", post=annulment.post)
        replace(opened, annulment)
        for timer in opened.record.timers.values():
            timer.closed = False
    else:
        opened.game.announce_figures("caught_up")
    opened.clocks.start_afresh(event.time)
