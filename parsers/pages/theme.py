"""What is configured or learnt of a forum's pages, where they differ from its engine's own."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime, tzinfo


@dataclass(frozen=True)
class KnownPost:
    """A topic's first, by the herald, with its first and last words. A forum may give one id."""

    author: str
    time: datetime
    opening: str
    ending: str
    topic: int | None = None
    post: int | None = None


@dataclass(frozen=True)
class Layout:
    """What a known post has taught: where a post has its text, its author's name and its date.

    These are empty where the theme is read without them. `day_first` is None if dates do not say.
    """

    source: KnownPost
    body: str = ""
    name: str = ""
    date: str = ""
    day_first: bool | None = None


@dataclass(frozen=True)
class Theme:
    """`selectors` replace the engine's of the same names. `date_formats` are PHP's patterns, tried
    before the usual ones. `zone` serves for pages that do not state their own.
    """

    selectors: Mapping[str, str] = field(default_factory=dict)
    date_formats: tuple[str, ...] = ()
    zone: tzinfo = UTC
    layout: Layout | None = None

    @property
    def day_first(self) -> bool | None:
        return self.layout.day_first if self.layout else None


STOCK = Theme()
