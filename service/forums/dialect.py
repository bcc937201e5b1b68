"""How to write for an engine. The templates write phpBB 3's BBCode, and a dialect adapts it."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta
from urllib.parse import SplitResult, parse_qs, urlsplit

from parsers.pages.model import WORD_JOINER
from service.forums.addresses import forum_root

_POST_ANCHOR = re.compile(r"(?:pid|p)?([0-9]{1,12})")
_POST_QUERY = re.compile(r"(?:^|&)(?:pid|p)=([0-9]{1,12})(?:&|$)")
_TAG = re.compile(
    r"\[(/?)(b|i|u|size|color|url|img|list|\*|quote|code|attachment)(?:=([^\]\n]*))?\]"
)


@dataclass(frozen=True)
class Tag:
    """One of the herald's own."""

    name: str
    argument: str | None
    closes: bool

    def __str__(self) -> str:
        argument = "" if self.argument is None else f"={self.argument}"
        return f"[{'/' * self.closes}{self.name}{argument}]"


def pieces(bbcode: str) -> Iterator[Tag | str]:
    """Our tags, and between them the text as it must show."""
    position = 0
    for found in _TAG.finditer(bbcode):
        yield bbcode[position : found.start()].replace(WORD_JOINER, "")
        yield Tag(found[2], found[3], closes=bool(found[1]))
        position = found.end()
    yield bbcode[position:].replace(WORD_JOINER, "")


def inert(text: str) -> str:
    """`text` with no tag left in it: none starts with this invisible character."""
    return text.replace("[", "[" + WORD_JOINER)


def as_references(text: str, altered: re.Pattern[str]) -> str:
    """`text` with all that matches written in decimal references, such as `&#91;`."""
    return altered.sub(lambda found: "".join(f"&#{ord(sign)};" for sign in found[0]), text)


class Dialect(ABC):
    """Needs no connection. The figures are the engine's defaults."""

    flood_interval: float
    # In the unit of `size_of`.
    max_length: int
    max_subject_length: int
    # Posts and PMs each have a flood interval of their own.
    floods_apart = False
    # An edit is refused within the flood interval of a post, though it starts none.
    edits_wait = False
    # For how long after a post its author's next reply is added to it, if nobody came between.
    merge_window = timedelta()
    # Its recipient cannot take a PM out of our sent folders, nor a full box keep it out.
    keeps_sent_pms = False
    attaches = False
    # Until they have posted a few times, they may send no PM.
    limits_new_members = False
    dates_to_the_second = False

    def __init__(self, url: str) -> None:
        self._root = forum_root(url)

    @abstractmethod
    def native(self, bbcode: str) -> str:
        """What to type on this engine: our tags work, and all else shows as it stands."""

    def size_of(self, bbcode: str) -> int:
        return len(self.native(bbcode))

    def subject(self, heading: str, mark: str = "") -> str:
        """What the forum can show of the heading, then the whole mark."""
        return heading[: self.max_subject_length - len(mark)] + mark

    @abstractmethod
    def topic_url(self, topic: int) -> str: ...

    @abstractmethod
    def post_url(self, post: int) -> str: ...

    @abstractmethod
    def pm_url(self, member: int) -> str:
        """The form for writing to that member."""

    @abstractmethod
    def topic_in(self, url: str) -> int | None:
        """The topic that an address of this forum names."""

    def post_in(self, url: str) -> int | None:
        """The post that an address of this forum names, by its anchor or else its query."""
        page = self._own_page(url)
        found = page and (_POST_ANCHOR.fullmatch(page.fragment) or _POST_QUERY.search(page.query))
        return int(found[1]) if found else None

    def _own_page(self, url: str) -> SplitResult | None:
        """The address, with its path from the forum's folder, if it is one of this forum's."""
        try:
            given, own = urlsplit(url.strip()), urlsplit(self._root)
        except ValueError:
            return None
        # People paste addresses with or without "www." and "https".
        hosts = {address.netloc.lower().removeprefix("www.") for address in (given, own)}
        if len(hosts) > 1 or not given.path.startswith(own.path):
            return None
        return given._replace(path=given.path.removeprefix(own.path))

    def _parameter(self, url: str, script: str, name: str) -> int | None:
        page = self._own_page(url)
        if page is None or page.path != script:
            return None
        value = parse_qs(page.query).get(name, [""])[-1]
        return int(value) if value.isdecimal() and len(value) <= 12 else None
