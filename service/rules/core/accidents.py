"""What the herald's own trouble does to a game: nobody loses a turn by it."""

from datetime import timedelta

from service.rules.core import seeds
from service.rules.core.events import LateAnswer, Outage, Resumed, Shifted, Unanswered
from service.rules.core.sitting import Sitting
from service.rules.core.waits import Ending, Wait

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


def make_up_for(sitting: Sitting, outage: Outage) -> None:
    moved = sitting.clocks.make_up_for(outage)
    if outage.mail_lost:
        sitting.clocks.leave_time_to_resend(outage.time)
        sitting.game.announce("mail_lost")
    elif moved:
        sitting.game.announce_figures("outage")


def leave_time_to_reply(sitting: Sitting, event: Unanswered) -> None:
    clocks, moved = sitting.clocks, False
    for wait, timer in clocks.running:
        deadline, start = timer.deadline, timer.started_at
        if not (deadline and start) or timer.closed or wait.id not in clocks.due(event.time):
            continue
        lost = [
            min(deadline, answer.answered_at) - max(start, answer.asked_at)
            for answer in event.answers
            if _may_cost_a_turn(sitting, wait, answer)
            and deadline - answer.answered_at < wait.delay / 4
        ]
        if lost and max(lost) > min(_PROMPT, wait.delay / 4):
            clocks.give_back(wait, max(lost), event.time)
            moved = True
    if moved:
        sitting.game.announce_figures("late_answer")


def _may_cost_a_turn(sitting: Sitting, wait: Wait, answer: LateAnswer) -> bool:
    if not wait.awaited:
        return wait.ending is Ending.DEADLINE
    seat = sitting.game.seat_of(answer.member)
    return seat is not None and seat.key in wait.awaited


def follow_the_clock(sitting: Sitting, event: Shifted) -> None:
    """Always to the players' advantage: deadlines move forward only, and openings back only."""
    if event.by < timedelta():
        sitting.record.phase_since += event.by
        sitting.record.clock_reached = event.time - event.by
        for timer in sitting.record.timers.values():
            timer.announced_at = timer.announced_at and timer.announced_at + event.by
    elif sitting.clocks.postpone(event.by):
        sitting.game.announce_figures("clock_jumped")


def resume(sitting: Sitting, event: Resumed) -> None:
    if annulment := event.annulment:
        sitting.game.announce("annulled", post=annulment.post)
        seeds.replace(sitting, annulment)
        for timer in sitting.record.timers.values():
            timer.closed = False
    else:
        sitting.game.announce_figures("caught_up")
    sitting.clocks.start_afresh(event.time)
