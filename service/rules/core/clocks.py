"""When waits end. All arithmetic is in UTC; only `heure` and dates are in the forum's zone."""

from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

from service.rules.core.events import Delivered, Outage
from service.rules.core.game import SIGN_UP_WAIT
from service.rules.core.options import Options
from service.rules.core.record import Record, Timer
from service.rules.core.waits import Ending, Wait

SHORTEST_REMINDED = timedelta(minutes=10)
# A round announced just after `heure` would otherwise gain a whole day for a few seconds.
_HOUR_SLACK = timedelta(minutes=5)
_DAY = timedelta(days=1)
_HOUR = timedelta(hours=1)
_MINUTE = timedelta(minutes=1)


class Clocks:
    """The timers of a record, kept in step with its game's waits."""

    def __init__(self, record: Record, options: Options, waits: list[Wait]) -> None:
        self._record = record
        self._options = options
        self._zone = ZoneInfo(record.zone)
        record.timers = {wait.id: record.timers.get(wait.id) or Timer() for wait in waits}
        self.running = [(wait, record.timers[wait.id]) for wait in waits]

    def unannounced(self, at: datetime) -> frozenset[str]:
        return self._record.unannounced(at)

    def due(self, at: datetime) -> list[str]:
        ends = ((wait.id, self.ends_at(wait, timer)) for wait, timer in self.running)
        return [wait for wait, end in ends if end and end <= at]

    def delivered(self, event: Delivered) -> None:
        for wait, timer in self.running:
            if wait.id in event.announced and timer.announced_at in (None, event.instead_of):
                timer.announced_at = event.seen_from or event.time
            if timer.announced_at is None or wait.id in event.owing:
                continue
            timer.quiet_since = timer.quiet_since or event.time
            if timer.started_at is None:
                timer.started_at = event.time
                timer.deadline = self.deadline(wait, event.time)
                left = timer.deadline - event.time
                if left >= SHORTEST_REMINDED:
                    timer.remind_at = timer.deadline - left / 4

    def deadline(self, wait: Wait, now: datetime) -> datetime:
        """The wait's deadline, or what it would be if its clock started now."""
        timer = self._record.timers[wait.id]
        if timer.deadline is not None:
            return timer.deadline
        if timer.reopened and wait.id == SIGN_UP_WAIT:
            return self._after(now, self._options.delai + timer.extension)
        if wait.until is not None:
            until = wait.until if wait.until.tzinfo else wait.until.replace(tzinfo=self._zone)
            return until.astimezone(UTC) + timer.extension
        hour = self._options.heure
        if wait.ending is Ending.HOUR and hour is not None:
            return self._next(hour, now + wait.delay) + timer.extension
        return self._after(now, wait.delay + timer.extension)

    def ends_at(self, wait: Wait, timer: Timer) -> datetime | None:
        if timer.closed:
            return timer.deadline
        if self._record.paused_at or wait.ending is Ending.JUDGEMENT or timer.deadline is None:
            return None
        if wait.ending is Ending.ALL_IN and not wait.awaited and timer.quiet_since:
            quiet = timer.quiet_since + self._options.grace_period
            return min(timer.deadline, max(quiet, timer.not_before or quiet))
        return timer.deadline

    def next_ending(self) -> datetime | None:
        return min(filter(None, (self.ends_at(*pair) for pair in self.running)), default=None)

    def order_received(self, wait: str, at: datetime) -> None:
        """`grace` starts again once the acknowledgement is out. With no grace, why wait for it?"""
        if timer := self._record.timers.get(wait):
            timer.quiet_since = None if self._options.grace_period else at

    def close(self, timer: Timer, at: datetime) -> None:
        timer.closed, timer.deadline, timer.remind_at = True, at, None
        timer.started_at = timer.started_at or at

    def extend(self, timer: Timer, by: timedelta) -> None:
        if timer.deadline is None:
            timer.extension += by
        elif not timer.closed:
            timer.deadline += by
            timer.remind_at = timer.remind_at and timer.remind_at + by

    def resume(self, at: datetime) -> None:
        paused_at, self._record.paused_at = self._record.paused_at, None
        for wait, timer in self.running:
            if paused_at and timer.started_at and timer.deadline:
                stopped = max(at - max(paused_at, timer.started_at), timedelta())
                if wait.ending is not Ending.HOUR:
                    self.extend(timer, self._after(timer.deadline, stopped) - timer.deadline)
                elif self._options.heure and timer.deadline < at:
                    self.extend(timer, self._next(self._options.heure, at) - timer.deadline)
                timer.quiet_since = timer.quiet_since and max(timer.quiet_since, at)

    def make_up_for(self, outage: Outage) -> bool:
        """Give back the time lost, where less than that is left. Whether any deadline moved."""
        moved = False
        for wait, timer in self.running:
            if not (timer.deadline and timer.started_at) or timer.closed or self._record.paused_at:
                continue
            lost = min(timer.deadline, outage.time) - max(timer.started_at, outage.since)
            played = wait.ending is Ending.DEADLINE or (
                wait.ending is Ending.ALL_IN and wait.awaited
            )
            if played and lost > timedelta() and timer.deadline < outage.time + lost:
                self.give_back(wait, lost, outage.time)
                moved = True
        return moved

    def give_back(self, wait: Wait, lost: timedelta, now: datetime) -> None:
        timer = self._record.timers[wait.id]
        if timer.deadline:
            deadline = self._after(max(timer.deadline, now), max(lost, _time_to_notice(wait)))
            self.extend(timer, deadline - timer.deadline)

    def postpone(self, by: timedelta) -> bool:
        """Whether any deadline moved."""
        timed = [(w, t) for w, t in self.running if t.deadline and w.ending is not Ending.JUDGEMENT]
        for _, timer in timed:
            self.extend(timer, timedelta(minutes=round(by / _MINUTE)))
            timer.quiet_since = timer.quiet_since and timer.quiet_since + by
        return any(not timer.closed for _, timer in timed)

    def start_afresh(self, now: datetime) -> None:
        """A whole delay, since nothing tells what the arbiter had granted."""
        for wait, timer in self.running:
            if timer.deadline and not timer.closed and wait.ending is not Ending.JUDGEMENT:
                before, timer.deadline = timer.deadline, None
                timer.reopened |= before <= now
                whole = self.deadline(wait, now) if wait.closable else now + self._options.delai
                timer.deadline = max(before, whole)
                left = timer.deadline - now
                timer.remind_at = timer.deadline - left / 4 if left >= SHORTEST_REMINDED else None

    def leave_time_to_resend(self, now: datetime) -> None:
        """Even where all orders seem to be in: the one that was lost may have replaced another."""
        for wait, timer in self.running:
            if timer.deadline and not timer.closed and wait.ending is not Ending.JUDGEMENT:
                soonest = self._after(now, _time_to_notice(wait))
                self.extend(timer, max(soonest - timer.deadline, timedelta()))
                timer.not_before = soonest

    def leave_time(self, wait: Wait, now: datetime) -> None:
        """Someone is awaited who was not."""
        timer = self._record.timers[wait.id]
        if timer.deadline and wait.ending is not Ending.JUDGEMENT:
            self.extend(timer, max(self._after(now, wait.delay / 4) - timer.deadline, timedelta()))

    def _after(self, start: datetime, delay: timedelta) -> datetime:
        if self._options.heure is not None and delay >= _DAY:
            return self._next(self._options.heure, start + delay - _HOUR_SLACK)
        # A long delay ends on a whole minute, so that the hour announced is exact.
        step = _MINUTE if delay >= SHORTEST_REMINDED else timedelta(seconds=1)
        end = start + delay
        return end + (datetime.min.replace(tzinfo=UTC) - end) % step

    def _next(self, hour: time, moment: datetime) -> datetime:
        today = moment.astimezone(self._zone).date()
        hours = (datetime.combine(day, hour, self._zone) for day in (today, today + _DAY))
        return next(at.astimezone(UTC) for at in hours if at.astimezone(UTC) >= moment)


def _time_to_notice(wait: Wait) -> timedelta:
    return min(wait.delay / 4, _HOUR)
