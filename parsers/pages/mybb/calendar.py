"""Reading MyBB's dates, which state neither their offset nor whether the day or month is first.

The clock at the foot of every page is written in the same way as they are, so it tells both.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from itertools import pairwise

from bs4 import Tag

from parsers.errors import _
from parsers.pages.dates import DateNotUnderstood, Shown, day_comes_first, read_date
from parsers.pages.markup import attribute, first, language_of, lines, select
from parsers.pages.model import MINUTE, PageNotUnderstood, Theme
from parsers.pages.mybb.page import Page

_LATELY = re.compile(r"(?<!\d)(\d{1,2})\s+(?:(minute)|heure|hour)", re.IGNORECASE)
_QUARTER = timedelta(minutes=15)
_WIDEST_OFFSET = timedelta(hours=15)
_DRIFT = timedelta(minutes=10)


@dataclass(frozen=True)
class Calendar:
    """How one page, made at `now`, writes its dates. MyBB gives them all today's offset."""

    formats: tuple[str, ...]
    day_first: bool
    zone: tzinfo
    now: datetime
    language: str = ""

    def read(self, text: str) -> Shown:
        try:
            return read_date(
                text, self.formats, self.zone, self.now, self.language, day_first=self.day_first
            )
        except DateNotUnderstood:
            if lately := _LATELY.search(text):
                return self._ago(int(lately[1]), MINUTE if lately[2] else 60 * MINUTE)
            raise

    def _ago(self, count: int, unit: timedelta) -> Shown:
        """Older language packs give no date behind "5 minutes ago". "1" also stands for 0."""
        span = unit * (2 if count == 1 else 1) + MINUTE
        return Shown(self.now.replace(second=0, microsecond=0) - (count + 1) * unit, span)


def live_calendars(page: Page, theme: Theme, now: datetime) -> list[Calendar]:
    """Those that fit a page served at `now`: one, unless the day is also the month's number."""
    clock = clock_text(page)
    if clock is None:
        return _in_both_orders(page, theme, now)
    fitting = []
    for calendar in _in_both_orders(page, theme, now):
        with suppress(DateNotUnderstood):
            gap = replace(calendar, zone=UTC).read(clock).time - now
            if abs(gap) <= _WIDEST_OFFSET:
                offset = round(gap / _QUARTER) * _QUARTER
                fitting.append(replace(calendar, zone=timezone(offset)))
    if not fitting:
        raise DateNotUnderstood(
            _(
                "The clock at the foot of the forum's pages cannot be read as the present time; "
                "give its pattern as date_formats in the forum's configuration, or choose "
                "another date format in the account's options."
            )
        )
    return fitting


def saved_calendars(page: Page, theme: Theme, saved_at: datetime) -> list[Calendar]:
    """For a page of uncertain age, taken to be in the configured zone. The likeliest first."""
    clock, fitting = clock_text(page) or "", []
    for calendar in _in_both_orders(page, theme, saved_at):
        with suppress(DateNotUnderstood):
            made = replace(calendar, zone=theme.zone).read(clock).time
            fitting.append(replace(calendar, zone=_offset_of(theme, made), now=made))
    # A file's date tells the order only if it is the day on which the page was made.
    fitting.sort(key=lambda calendar: abs(calendar.now - saved_at) > 2 * _WIDEST_OFFSET)
    return fitting or _in_both_orders(page, theme, saved_at)


def read_dates(texts: Sequence[str], calendars: Sequence[Calendar]) -> list[Shown]:
    """By the first calendar that puts them in order and in the past, or comes nearest to it."""
    readings, failure = [], None
    for calendar in calendars:
        try:
            dates = [calendar.read(text) for text in texts]
        except DateNotUnderstood as error:
            failure = error
            continue
        # A wrong zone must not pass for a wrong order.
        times = [*(date.time for date in dates), calendar.now + _WIDEST_OFFSET]
        readings.append((sum(a > b + _DRIFT for a, b in pairwise(times)), dates))
    if failure is not None and not readings:
        raise failure
    return min(readings, key=lambda reading: reading[0])[1]


def check_past(time: datetime, now: datetime) -> None:
    if time > now + _DRIFT:
        raise PageNotUnderstood(
            _(
                "The forum dates a message in the future; set timezone in the forum's "
                "configuration to that of the account's options, or selectors.clock to the "
                "page's current time."
            )
        )


def clock_text(page: Page) -> str | None:
    clock = first(page.frame, page.selectors.clock)
    return None if clock is None else clock.get_text(" ")


def date_text(date: Tag) -> str:
    """With "Yesterday" or "2 hours ago" replaced by the date that MyBB keeps in their title."""
    for relative in list(select(date, "span[title]")):
        if re.search(r"\d", title := attribute(relative, "title")):
            relative.replace_with(title)
    return f"{attribute(date, 'title')} {date.get_text()}"


def _in_both_orders(page: Page, theme: Theme, now: datetime) -> list[Calendar]:
    """First comes the order that other dates on the page show, or else that of its language."""
    language, zone = language_of(page.frame), _offset_of(theme, now)
    shown = day_comes_first(lines(page.frame.descendants))
    usual = language != "en" if shown is None else shown
    orders = (usual, not usual)
    return [Calendar(theme.date_formats, order, zone, now, language) for order in orders]


def _offset_of(theme: Theme, time: datetime) -> tzinfo:
    return timezone(time.astimezone(theme.zone).utcoffset() or timedelta())
