"""What the JSON-LD in a page's head says of its topic. Themes keep it, and it has the years."""

import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from bs4 import Tag

from parsers.pages.forumactif.links import SECTION, place_in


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
