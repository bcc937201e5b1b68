"""Dates as forums show them to a reader.

A language pack shortens them in its own way, so a word counts for the names that it begins.
"""

import json
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from functools import cache
from importlib.resources import files
from typing import Literal

from parsers.errors import Invalid, _
from parsers.pages.model import MINUTE, SECOND, PageNotUnderstood

# The names of months and weekdays.

_USUAL = ("fr", "en")
# For a page that does not state its language: those of the engines' main language packs.
_OTHERS = tuple("de es it pt nl pl ru uk cs sk hu ro tr sv da nb fi el ca bg hr sl".split())
_SHORTEST = 2


def month_of(word: str, language: str) -> int | None:
    """From 1. None if the word is no month, or may be two."""
    return _rank(word, "months", language) if len(word) > _SHORTEST else None


def weekday_of(word: str, language: str) -> int | None:
    """From 0, which is Monday."""
    return _rank(word, "days", language)


def fold(text: str) -> str:
    decomposed = unicodedata.normalize("NFKD", text.replace("’", "'").lower())
    return " ".join("".join(c for c in decomposed if not unicodedata.combining(c)).split())


def _rank(word: str, kind: Literal["months", "days"], language: str) -> int | None:
    for languages in ((language,), _USUAL, _OTHERS) if word else ():
        if ranks := {rank for code in languages for rank in _starts(kind, code).get(word, ())}:
            return ranks.pop() if len(ranks) == 1 else None
    return None


@cache
def _starts(kind: str, language: str) -> Mapping[str, set[int]]:
    ranks: dict[str, set[int]] = defaultdict(set)
    for name, rank in _calendars().get(language, {}).get(kind, {}).items():
        word = max(re.findall(r"[^\W\d_]+", fold(name)), key=len, default="")
        for length in range(_SHORTEST, len(word) + 1):
            ranks[word[:length]].add(rank)
    return ranks


@cache
def _calendars() -> Mapping[str, Mapping[str, Mapping[str, int]]]:
    """By language, then by kind. `hatch_build.py` takes them from Babel."""
    return dict(json.loads((files("heraut_data") / "calendars.json").read_bytes()))


# Dates as forums show them to a reader.

_DAYS_AGO = {"aujourd'hui": 0, "today": 0, "avant-hier": 2, "hier": 1, "yesterday": 1}

# PHP's letters, by the group that each fills.
_FIELDS = {
    "dj": r"(?P<day>\d{1,2})(?:er|st|nd|rd|th)?",
    "Dl": r"(?P<weekday>[^\W\d_]{2,12})(?![^\W\d_])",
    "FM": r"(?:de )?(?P<month>[^\W\d_]{3,12})(?![^\W\d_])(?: de\b)?",
    "mn": r"(?P<month>\d{1,2})",
    "Y": r"(?P<year>\d{4})",
    "y": r"(?P<year>\d{2})",
    "GgHh": r"(?P<hour>\d{1,2})",
    "i": r"(?P<minute>\d{2})",
    "s": r"(?P<second>\d{2})",
    "Aa": r"(?P<half>[ap]m)",
    "S": "",
}
_FIELD_OF = {letter: pattern for letters, pattern in _FIELDS.items() for letter in letters}
_GAP = r"[\W_]{0,4}"
_CLOCK = (
    r"(?P<hour>\d{1,2}) ?[:h] ?(?P<minute>\d{2})(?::(?P<second>\d{2}))?"
    r"(?: ?(?P<half>[ap](?:\. ?)?m)\b)?"
)
# Such as "à", "at", "um" or "a las".
_THEN = rf"{_GAP}(?:[^\W\d_]{{1,4}}(?![^\W\d_]){_GAP}){{0,2}}"
_RELATIVE = rf"(?P<ago>{'|'.join(_DAYS_AGO)})"
_IN_FIGURES = (
    r"(?<![-./])(?P<first>\d{1,2})(?P<by>[-./]) ?(?P<other>\d{1,2})(?P=by) ?(?P<year>\d{4}|\d{2})"
)
# Those that cannot be taken two ways, longest first: "Mar" is both mardi and mars.
_WITH_A_YEAR = ("D j M Y", "D M j Y", "j M Y", "M j Y", "Y m d", "Y M j")
_WITH_NONE = ("D j M", "D M j", "j M", "M j")
_WITH_AN_OFFSET = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d(:\d\d)?(?:\.\d+)?(?:Z|[+-]\d\d:?\d\d)")
_LONGEST, _MONTHS = 300, 12
_YEARS = range(1970, 2400)
# A weekday and a day of the year fall together again within this many years, 29 February too.
_CYCLE = 28
_HALF_DAY = timedelta(hours=12)


@dataclass(frozen=True)
class Shown:
    """The true instant is from `time` to just before `time + precision`."""

    time: datetime
    precision: timedelta


class DateNotUnderstood(PageNotUnderstood):
    pass


def read_date(
    text: str,
    formats: Sequence[str],
    zone: tzinfo,
    now: datetime,
    language: str = "",
    *,
    day_first: bool | None = None,
) -> Shown:
    """The date in `text`, on a page served at `now`. `formats` come before the usual ones.

    A day and a month in figures need a format or `day_first`, unless they can go only one way.
    """
    if exact := _WITH_AN_OFFSET.search(text[-_LONGEST:]):
        with suppress(ValueError, OverflowError):
            instant = datetime.fromisoformat(exact[0]).astimezone(UTC)
            return Shown(instant, SECOND if exact[1] else MINUTE)
    folded = fold(text)[-_LONGEST:]
    for pattern in (*map(compile_format, formats), *_usual()):
        if found := pattern.search(folded):
            with suppress(ValueError, OverflowError):
                return _shown(
                    _in_order(found.groupdict(), language, day_first), zone, now, language
                )
    shown = "".join(filter(str.isprintable, " ".join(text.split())))[:80]
    raise DateNotUnderstood(
        _(
            'The date "{shown}" cannot be read; run `heraut doctor --post`, choose another '
            "date format in the account's profile, or give this one as date_formats in the "
            "configuration.",
            shown=shown,
        )
    )


def day_comes_first(texts: Iterable[str]) -> bool | None:
    """By those of a page's dates that can go only one way, if they agree."""
    found = (date for text in texts for date in _day_and_clock(_IN_FIGURES).finditer(fold(text)))
    orders = {order for date in found if (order := _only_order(date.groupdict())) is not None}
    return orders.pop() if len(orders) == 1 else None


@cache
def compile_format(php_format: str) -> re.Pattern[str]:
    """Raises `Invalid` unless it gives a day, a month, an hour and a minute, once each."""
    source = _source(php_format)
    groups = re.findall(r"\?P<(\w+)>", source)
    if len(groups) > len(set(groups)) or not {"day", "month", "hour", "minute"} <= set(groups):
        raise Invalid(
            _(
                "{php_format!r} must give the day, month, hour and minute, once each and in "
                "PHP's letters, such as d/m/Y H:i",
                php_format=php_format,
            )
        )
    return re.compile(rf"(?<!\w){source}(?!\d)")


@cache
def _usual() -> list[re.Pattern[str]]:
    dated = (*map(_source, _WITH_A_YEAR), _IN_FIGURES)
    return [
        *map(_day_and_clock, (_RELATIVE, *dated)),
        *(re.compile(rf"(?<![\w:]){_CLOCK}{_THEN}{day}(?!\d)") for day in dated),
        *(_day_and_clock(_source(day), r"(?! \d{4}\b)") for day in _WITH_NONE),
    ]


@cache
def _day_and_clock(day: str, then: str = "") -> re.Pattern[str]:
    # Not the end of a longer date, such as one whose year is in two figures.
    return re.compile(rf"(?<!\w){day}(?!\d){_THEN}{_CLOCK}(?!\d){then}")


def _only_order(found: Mapping[str, str | None]) -> bool | None:
    first, other = (int(found[name] or 0) > _MONTHS for name in ("first", "other"))
    return first if first != other else None


def _in_order(
    found: Mapping[str, str | None], language: str, day_first: bool | None
) -> Mapping[str, str | None]:
    if "first" not in found:
        return found
    if day_first is None:
        day_first = _only_order(found)
    # Only English puts the month first between dots.
    is_plain = found["first"] == found["other"] or (found["by"] == "." and language != "en")
    if day_first is None and not is_plain:
        raise ValueError("it may be taken two ways")
    day, month = ("other", "first") if day_first is False else ("first", "other")
    return {**found, "day": found[day], "month": found[month]}


def _source(php_format: str) -> str:
    """Spaces and punctuation match loosely: themes and language packs change them."""
    pieces = []
    for escaped, character in re.findall(r"(\\?)(.)", php_format):
        if not escaped and character in _FIELD_OF:
            pieces.append(_FIELD_OF[character])
        elif character.isalnum():
            pieces.append(re.escape(fold(character)))
        elif pieces and pieces[-1] != _GAP:
            pieces.append(_GAP)
    return "".join(pieces)


def _shown(found: Mapping[str, str | None], zone: tzinfo, now: datetime, language: str) -> Shown:
    hour = int(found["hour"] or 0)
    if half := found.get("half"):
        hour = hour % 12 + 12 * half.startswith("p")
    clock = time(hour, int(found["minute"] or 0), int(found.get("second") or 0))
    precision = SECOND if found.get("second") else MINUTE
    instants = [
        _instant(day, clock, zone, now)
        for day in _days(found, now.astimezone(zone).date(), language)
    ]
    if not instants:
        raise ValueError("no such day")
    past = (instant for instant in instants if instant <= now + _HALF_DAY)
    return Shown(next(past, instants[0]), precision)


def _days(found: Mapping[str, str | None], today: date, language: str) -> Iterator[date]:
    """The days that it may mean, latest first."""
    if ago := found.get("ago"):
        # The page may have been made just before midnight, and have come just after.
        yield from (today - timedelta(days=_DAYS_AGO[ago] + late) for late in (0, 1))
        return
    name, day = found["month"] or "", int(found["day"] or 0)
    month = month_of(name, language) or int(name)
    if year := found.get("year"):
        if len(year) == 4 and int(year) not in _YEARS:
            raise ValueError("another calendar")
        yield date(int(year) + 2000 * (len(year) == 2), month, day)
        return
    weekday = weekday_of(found.get("weekday") or "", language)
    for number in range(today.year + 1, today.year - _CYCLE - 1, -1):
        with suppress(ValueError):
            if weekday in (None, date(number, month, day).weekday()):
                yield date(number, month, day)


def _instant(day: date, clock: time, zone: tzinfo, now: datetime) -> datetime:
    """In the hour that comes twice in autumn, the later one, once it has come."""
    first, second = (
        datetime.combine(day, clock.replace(fold=turn), zone).astimezone(UTC) for turn in (0, 1)
    )
    return second if first < second <= now else first
