"""What a page's head says of its topic, and the dates that it helps to read."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta, timezone
from typing import Any

from bs4 import Tag
from bs4.element import NavigableString

from parsers.pages.dates import DateNotUnderstood, Shown, read_date
from parsers.pages.forumactif.links import SECTION, place_in
from parsers.pages.model import SECOND, Theme

# What the JSON-LD in a page's head says of its topic. Themes keep it, and it has the years.


@dataclass(frozen=True)
class Head:
    """`opened` and `last_reply` are the times of the first and last posts; `total`, their count."""

    title: str = ""
    section: int | None = None
    total: int | None = None
    opened: datetime | None = None
    last_reply: datetime | None = None


def read_head(scripts: Iterable[Tag]) -> Head:
    by_type: dict[str, dict[str, Any]] = {}
    for script in scripts:
        with suppress(ValueError, RecursionError):
            for item in _objects(json.loads(script.string or "")):
                by_type.setdefault(str(item.get("@type")), item)
    topic = by_type.get("DiscussionForumPosting", {})
    crumbs = (
        place_in(str(item.get("@id")), SECTION)
        for crumb in _objects(by_type.get("BreadcrumbList", {}).get("itemListElement"))
        for item in _objects(crumb.get("item"))
    )
    sections = [crumb.number for crumb in crumbs if crumb]
    return Head(
        title=str(topic.get("headline") or ""),
        section=sections[-1] if sections else None,
        total=_total(topic),
        opened=_instant(topic.get("datePublished")),
        last_reply=_instant(topic.get("dateModified")),
    )


def _objects(value: object) -> Iterator[dict[str, Any]]:
    """JSON-LD allows a list wherever it allows one object."""
    values = value if isinstance(value, list) else [value]
    return (item for item in values if isinstance(item, dict))


def _total(topic: dict[str, Any]) -> int | None:
    for counter in _objects(topic.get("interactionStatistic")):
        if str(counter.get("interactionType")).endswith("CommentAction"):
            with suppress(ValueError):
                return int(str(counter.get("userInteractionCount"))) + 1
    return None


def _instant(value: object) -> datetime | None:
    try:
        instant = datetime.fromisoformat(str(value))
    except ValueError:
        return None
    return instant if instant.tzinfo and 1970 < instant.year < 9999 else None


# Dates, which Forumactif shows in the reader's zone, most often with no year.

_DAY = timedelta(days=1)
_SEPARATOR = re.compile(r"\s-\s|,\s|\n")
_MOST_SEPARATORS = 4


def closing_words(tag: Tag) -> str:
    """What follows the last link or icon in it, so that no subject is taken for a date."""
    own = [text for text in tag.children if type(text) is NavigableString and text.strip()]
    return own[-1].strip() if own and re.search(r"\d", own[-1]) else tag.get_text(" ").strip()


def read_time(text: str, theme: Theme, now: datetime) -> Shown:
    return read_date(text, theme.date_formats, theme.zone, now, day_first=theme.day_first)


def split_off_time(text: str, theme: Theme, now: datetime) -> tuple[str, Shown]:
    """From "subject - date", whatever dates the subject holds."""
    for separator in reversed(list(_SEPARATOR.finditer(text))[-_MOST_SEPARATORS:]):
        with suppress(DateNotUnderstood):
            return text[: separator.start()].strip(), read_time(text[separator.end() :], theme, now)
    return "", read_time(text, theme, now)


def read_saved_times(texts: Sequence[str], head: Head, theme: Theme, now: datetime) -> list[Shown]:
    """A file's date says little of when its page was served, nor our zone of its reader's.

    The head knows better: no post is later than the last, and "yesterday" is soon after it.
    """
    last = head.last_reply
    if last is None:
        return [read_time(text, theme, now) for text in texts]
    exact = [time.astimezone(UTC) for time in (head.opened, last) if time]
    readings = [
        [read_time(text, replace(theme, zone=zone), served) for text in texts]
        for zone in (theme.zone, timezone(last.utcoffset() or timedelta()))
        for served in (max(now, last), last + _DAY, last)
    ]

    def fit(reading: list[Shown]) -> tuple[bool, int]:
        ends = (reading[0], reading[-1])
        agreed = sum(_covers(shown, time) for shown in ends for time in exact)
        return all(shown.time <= last for shown in reading), agreed

    times = max(readings, key=fit)
    for rank, time in ((-1, last), (0, head.opened)):
        if time is not None and _covers(times[rank], time):
            times[rank] = Shown(time.astimezone(UTC), SECOND)
    return times


def _covers(shown: Shown, time: datetime) -> bool:
    return shown.time <= time < shown.time + shown.precision
