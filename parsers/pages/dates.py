"""Dates as forums show them to a reader, in French or English."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from functools import cache

from parsers.errors import Invalid
from parsers.pages.model import MINUTE, SECOND, PageNotUnderstood

_MONTHS = (
    "janvier january janv jan",
    "fevrier february fevr fev feb",
    "mars march mar",
    "avril april avr apr",
    "mai may",
    "juin june jun",
    "juillet july juil jul",
    "aout august aou aug",
    "septembre september sept sep",
    "octobre october oct",
    "novembre november nov",
    "decembre december dec",
)
_WEEKDAYS = (
    "lundi monday lun mon",
    "mardi tuesday mar tue",
    "mercredi wednesday mer wed",
    "jeudi thursday jeu thu",
    "vendredi friday ven fri",
    "samedi saturday sam sat",
    "dimanche sunday dim sun",
)
_MONTH_OF = {name: rank for rank, names in enumerate(_MONTHS, 1) for name in names.split()}
_WEEKDAY_OF = {name: rank for rank, names in enumerate(_WEEKDAYS) for name in names.split()}
_DAYS_AGO = {"aujourd'hui": 0, "today": 0, "avant-hier": 2, "hier": 1, "yesterday": 1}

# PHP's letters, by the group that each fills.
_FIELDS = {
    "dj": r"(?P<day>\d{1,2})(?:er|st|nd|rd|th)?",
    "Dl": rf"(?P<weekday>{'|'.join(_WEEKDAY_OF)})",
    "FM": rf"(?P<month>{'|'.join(_MONTH_OF)})",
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
    r"(?P<hour>\d{1,2}) ?[:h] ?(?P<minute>\d{2})(?::(?P<second>\d{2}))?(?: ?(?P<half>[ap]m)\b)?"
)
_THEN = rf"{_GAP}(?:(?:a|at|t) ?)?"
_RELATIVE = rf"(?P<ago>{'|'.join(_DAYS_AGO)})"
# Those that cannot be taken two ways, longest first: "Mar" is both mardi and mars.
_USUAL_DAYS = (
    *("D j M Y", "D M j Y", "j M Y", "M j Y", "Y m d"),
    *("D j M", "D M j", "j M", "M j"),
)
_LONGEST = 300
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


def read_date(text: str, formats: Sequence[str], zone: tzinfo, now: datetime) -> Shown:
    """The date in `text`, on a page served at `now`. `formats` come before the usual ones.

    A day and a month in figures need a format, which says which is which.
    """
    folded = _fold(text)[-_LONGEST:]
    for pattern in (*map(compile_format, formats), *_usual()):
        if found := pattern.search(folded):
            with suppress(ValueError, OverflowError):
                return _shown(found.groupdict(), zone, now)
    shown = "".join(filter(str.isprintable, " ".join(text.split())))[:80]
    raise DateNotUnderstood(
        f'The date "{shown}" cannot be read; give its pattern as date_formats in the forum\'s '
        "configuration, or choose another date format in the account's profile.",
        f"La date « {shown} » ne se lit pas ; indiquez son format par date_formats dans la "
        "configuration du forum, ou choisissez-en un autre dans le profil du compte.",
    )


@cache
def compile_format(php_format: str) -> re.Pattern[str]:
    """Raises `Invalid` unless it gives a day, a month, an hour and a minute, once each."""
    source = _source(php_format)
    groups = re.findall(r"\?P<(\w+)>", source)
    if len(groups) > len(set(groups)) or not {"day", "month", "hour", "minute"} <= set(groups):
        raise Invalid(
            f"{php_format!r} must give the day, month, hour and minute, once each and in PHP's "
            "letters, such as d/m/Y H:i",
            f"« {php_format} » doit donner le jour, le mois, l’heure et la minute, une fois "
            "chacun et avec les lettres de PHP, comme d/m/Y H:i",
        )
    return re.compile(rf"(?<!\w){source}(?!\d)")


@cache
def _usual() -> list[re.Pattern[str]]:
    days = (_RELATIVE, *map(_source, _USUAL_DAYS))
    # Not the end of a longer date, such as one whose year is in two figures.
    return [re.compile(rf"(?<!\w){day}(?!\d){_THEN}{_CLOCK}(?!\d)") for day in days]


def _source(php_format: str) -> str:
    """Spaces and punctuation match loosely: themes and language packs change them."""
    pieces = []
    for escaped, character in re.findall(r"(\\?)(.)", php_format):
        if not escaped and character in _FIELD_OF:
            pieces.append(_FIELD_OF[character])
        elif character.isalnum():
            pieces.append(re.escape(_fold(character)))
        elif pieces and pieces[-1] != _GAP:
            pieces.append(_GAP)
    return "".join(pieces)


def _fold(text: str) -> str:
    decomposed = unicodedata.normalize("NFKD", text.replace("’", "'").lower())
    return " ".join("".join(c for c in decomposed if not unicodedata.combining(c)).split())


def _shown(found: Mapping[str, str | None], zone: tzinfo, now: datetime) -> Shown:
    hour = int(found["hour"] or 0)
    if half := found.get("half"):
        hour = hour % 12 + 12 * (half == "pm")
    clock = time(hour, int(found["minute"] or 0), int(found.get("second") or 0))
    precision = SECOND if found.get("second") else MINUTE
    instants = [
        _instant(day, clock, zone, now) for day in _days(found, now.astimezone(zone).date())
    ]
    if not instants:
        raise ValueError("no such day")
    past = (instant for instant in instants if instant <= now + _HALF_DAY)
    return Shown(next(past, instants[0]), precision)


def _days(found: Mapping[str, str | None], today: date) -> Iterator[date]:
    """The days that it may mean, latest first."""
    if ago := found.get("ago"):
        # The page may have been made just before midnight, and have come just after.
        yield from (today - timedelta(days=_DAYS_AGO[ago] + late) for late in (0, 1))
        return
    name, day = found["month"] or "", int(found["day"] or 0)
    month = _MONTH_OF.get(name) or int(name)
    if year := found.get("year"):
        yield date(int(year) + 2000 * (len(year) == 2), month, day)
        return
    weekday = _WEEKDAY_OF.get(found.get("weekday") or "")
    for number in range(today.year + 1, today.year - _CYCLE - 1, -1):
        with suppress(ValueError):
            if weekday in (None, date(number, month, day).weekday()):
                yield date(number, month, day)


def _instant(day: date, clock: time, zone: tzinfo, now: datetime) -> datetime:
    """In the hour that comes twice in autumn, the later one, once it has come."""
    first, second = (
        datetime.combine(day, clock.replace(fold=fold), zone).astimezone(UTC) for fold in (0, 1)
    )
    return second if first < second <= now else first
