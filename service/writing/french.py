"""The grammar and typography that templates leave to filters."""

import re
from collections.abc import Iterable, Sequence
from datetime import datetime
from zoneinfo import ZoneInfo

NO_BREAK = "\u00a0"
_SMALL_NUMBERS = "un deux trois quatre cinq six sept huit neuf dix".split()
_DAYS = "lundi mardi mercredi jeudi vendredi samedi dimanche".split()
_MONTHS = (
    "janvier février mars avril mai juin juillet août septembre octobre novembre décembre".split()
)


def typeset(text: str) -> str:
    """Keep French punctuation from being left alone at the start of a line."""
    return re.sub(r" (?=[:;!?»])|(?<=«) |(?<=n°) ", NO_BREAK, text)


def listed(items: Iterable[object], conjunction: str = "et") -> str:
    *others, last = [str(item) for item in items] or [""]
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def in_turn(phrasings: Sequence[str], turn: int) -> str:
    """Two lists on one `turn` give every pairing, if their lengths share no factor."""
    return phrasings[turn % len(phrasings)]


def upper_first(text: str) -> str:
    return text[:1].upper() + text[1:]


def counted(number: float, singular: str, plural: str | None = None) -> str:
    noun = singular if abs(number) < 2 else plural or f"{singular}s"
    return f"{figure(number)}{NO_BREAK}{noun}"


def spelt(number: int, singular: str, plural: str | None = None, *, feminine: bool = False) -> str:
    """`counted`, for prose, where a small number is written out."""
    if not 1 <= number <= len(_SMALL_NUMBERS):
        return counted(number, singular, plural)
    word = "une" if feminine and number == 1 else _SMALL_NUMBERS[number - 1]
    return f"{word} {singular if number == 1 else plural or singular + 's'}"


def figure(number: float) -> str:
    return f"{number:g}".replace("-", "−")


def signed(number: int) -> str:
    return f"+{number}" if number > 0 else figure(number)


def moment(iso: str, zone: ZoneInfo, *, seconds: bool = True) -> str:
    """`vendredi 1er janvier à 21 h 05`"""
    local = datetime.fromisoformat(iso).astimezone(zone)
    local = local if seconds else local.replace(second=0)
    hour = [str(local.hour), "h"]
    if local.minute or local.second:
        hour.append(f"{local.minute:02}")
    if local.second:
        hour += ["min", f"{local.second:02}", "s"]
    return f"{day(iso, zone)} à {NO_BREAK.join(hour)}"


def day(iso: str, zone: ZoneInfo) -> str:
    local = datetime.fromisoformat(iso).astimezone(zone)
    number = "1er" if local.day == 1 else local.day
    return f"{_DAYS[local.weekday()]} {number} {_MONTHS[local.month - 1]}"


def duration(seconds: float) -> str:
    parts, left = [], int(seconds)
    for unit, size in (("jour", 86400), ("heure", 3600), ("minute", 60), ("seconde", 1)):
        number, left = divmod(left, size)
        if number:
            parts.append(counted(number, unit))
    return listed(parts)
