"""What the herald says unasked: reminders, and the arbiter's digest of what waits."""

from datetime import datetime, timedelta

from service.rules.core import questions, queue
from service.rules.core.capabilities import Attended
from service.rules.core.game import AnyGame
from service.rules.core.notices import Audience, Kind
from service.rules.core.open_record import OpenRecord
from service.rules.core.record import Timer
from service.rules.core.state import Stage
from service.rules.core.waits import Ending, Wait

_DAYS_OF_SILENCE = 2
_LONGEST_BETWEEN_DIGESTS = timedelta(hours=1)


def next_nudge(opened: OpenRecord, now: datetime) -> datetime | None:
    times = [_digest_time(opened, now)]
    if not opened.record.paused_at:
        times.append(questions.next_alert(opened))
        for wait, timer in opened.clocks.running:
            times += [timer.remind_at, _overdue_time(wait, timer)]
    return min(filter(None, times), default=None)


def nudge(opened: OpenRecord, now: datetime) -> None:
    record, game = opened.record, opened.game
    if (digest_at := _digest_time(opened, now)) and digest_at <= now:
        record.digested, record.digested_at = queue.contents(game), now
        send_digest(game, Audience.ARBITERS)
    if record.paused_at:
        return
    questions.alert(opened, now)
    for wait, timer in opened.clocks.running:
        if timer.remind_at and timer.remind_at <= now:
            timer.remind_at = None
            _remind(opened, wait, timer, now)
        if (overdue_at := _overdue_time(wait, timer)) and overdue_at <= now:
            timer.escalated = True
            data = {"label": wait.label, "arbiters": [arbiter.name for arbiter in record.arbiters]}
            game.notify(Audience.ORGANISERS, Kind.REMINDER, "arbiter#overdue", data, wait.id)


def report_silence(opened: OpenRecord) -> None:
    """At a change of phase: those who have neither posted nor written in the last two days."""
    game, heard = opened.game, opened.record.heard_on
    today = Attended.of(game).day()
    for seat in game.seats if today and game.state.stage is Stage.PLAY else ():
        if today - heard.setdefault(seat.member, today - 1) > _DAYS_OF_SILENCE and seat.in_play:
            heard[seat.member] = today - 1
            game.notify(Audience.ARBITERS, Kind.REMINDER, "arbiter#silent", {"name": seat.name})


def send_digest(game: AnyGame, to: Audience, *, reminder: bool = False) -> None:
    judgements = [wait.label for wait in game.waits() if wait.ending is Ending.JUDGEMENT]
    data = {
        "texts": [queue.digest_entry(game, submission) for submission in queue.waiting(game)],
        "hints_off": queue.hints_off(game),
        "judgements": judgements,
        "reminder": reminder,
        "table": game.tableau(),
    }
    game.notify(to, Kind.SECRET, "arbiter#digest", data, slot="digest")


def brief(game: AnyGame, arbiter: Audience | int) -> None:
    game.notify(arbiter, Kind.REMINDER, "arbiter#briefing", {})


def _remind(opened: OpenRecord, wait: Wait, timer: Timer, now: datetime) -> None:
    game = opened.game
    if wait.ending is Ending.JUDGEMENT:
        send_digest(game, Audience.ARBITERS, reminder=True)
    elif timer.deadline and timer.deadline > now:
        for member in (game.seat(key).member for key in wait.owing):
            data = {
                "label": wait.label,
                "deadline": timer.deadline,
                "examples": opened.examples(member)[:1],
            }
            game.notify(member, Kind.REMINDER, "private#reminder", data, wait.id)


def _overdue_time(wait: Wait, timer: Timer) -> datetime | None:
    return timer.deadline if wait.ending is Ending.JUDGEMENT and not timer.escalated else None


def _digest_time(opened: OpenRecord, now: datetime) -> datetime | None:
    """Texts that trickle in share a digest, which goes at once if nothing else is awaited."""
    record, game = opened.record, opened.game
    news = set(queue.contents(game)) - set(record.digested)
    if not news:
        return None
    if record.digested_at is None or news & record.timers.keys():
        return now
    gap: timedelta = min(_LONGEST_BETWEEN_DIGESTS, game.options.delai / 10)
    return record.digested_at + gap
