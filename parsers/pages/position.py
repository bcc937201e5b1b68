"""Which topic a saved page is of, and where in it the page begins, on any engine."""

import re
from collections import Counter
from dataclasses import dataclass

from bs4 import Tag

from parsers.pages.markup import attribute, first, label, parse, select

_TOPIC = re.compile(r"(?:[?&;](?:t|tid)=|/t(?=\d+(?:p\d+)?-)|/thread-)(\d{1,12})")
_OFFSET = re.compile(r"(?:[?&;]start=|/t\d+p)(\d{1,9})")
_REPLY = 'a[href*="mode=reply"], a[href*="newreply.php"]'
_COUNTER = re.compile(r"\bPage\s+(\d{1,6})\s+(?:sur|of|de)\s+\d")
_PHPBB2_PAGE = 15


@dataclass(frozen=True)
class Position:
    """`start` is the rank of its first post, from 0. Either is None if the page does not say."""

    topic: int | None = None
    start: int | None = None


def read_position(html: bytes) -> Position:
    page = parse(html)
    canonical = attribute(first(page, "link[rel=canonical]"), "href")
    replies = (_number(_TOPIC, attribute(link, "href")) for link in select(page, _REPLY))
    usual = next(iter(Counter(filter(None, replies)).most_common(1)), (None,))[0]
    topic = _number(_TOPIC, canonical) or usual
    return Position(topic, _start(page, canonical, topic))


def _start(page: Tag, canonical: str, topic: int | None) -> int | None:
    if offset := _number(_OFFSET, canonical):
        return offset
    ranks = (re.fullmatch(r"#(\d{1,9})", label(link)) for link in select(page, 'a[href*="#pid"]'))
    if rank := next(filter(None, ranks), None):
        return int(rank[1]) - 1
    if counter := _COUNTER.search(page.get_text(" ")):
        links = (attribute(link, "href") for link in select(page, "a[href]"))
        offsets = {_number(_OFFSET, link) for link in links if _number(_TOPIC, link) == topic}
        return (int(counter[1]) - 1) * min(filter(None, offsets), default=_PHPBB2_PAGE)
    return 0 if canonical and "page" not in canonical.rpartition("/")[2] else None


def _number(pattern: re.Pattern[str], address: str) -> int | None:
    found = pattern.search(address)
    return int(found[1]) if found else None
