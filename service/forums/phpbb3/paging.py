"""Reading a topic whose posts may shift between two requests.

phpBB pages by offset, so a deletion or a late approval moves every later post by one place.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Protocol

from parsers.pages.phpbb3.topic import Entry, TopicPage
from service.forums.interface import Anchor
from service.forums.web import Browser

PAST_THE_END = 1_000_000_000  # answered with the last page


class FetchPage(Protocol):
    def __call__(self, start: int, then: int | None = None) -> TopicPage:
        """`then` is where the next page to be fetched will probably start."""


@dataclass(frozen=True)
class Run:
    """Consecutive entries, from `first_rank` to the end of `last_page`."""

    entries: list[Entry]
    first_rank: int
    last_page: TopicPage


class WithoutRepeats:
    """An extension may put a topic's first post at the head of every page."""

    def __init__(self, fetch: FetchPage, browser: Browser) -> None:
        self._fetch, self._browser = fetch, browser

    def __call__(self, start: int, then: int | None = None) -> TopicPage:
        page = self._fetch(start, then)
        overflows = page.start + len(page.entries) > page.total
        is_suspect = overflows or "repeats" in self._browser.notes
        if not (page.start and is_suspect and page.entries[1:]):
            return page
        if page.entries[0].post.id != self._opening:
            return page
        self._browser.note(repeats="first post")
        return replace(page, entries=page.entries[1:])

    @cached_property
    def _opening(self) -> int:
        return self._fetch(0).entries[0].post.id


def read_from(anchor: Anchor, fetch: FetchPage) -> Run | None:
    """Each page starts on a post already known, which proves there is no gap. None if not."""
    entries: list[Entry] = []
    known = anchor
    while True:
        page = fetch(known.rank)
        if not _starts_on(page, known) or (len(page.entries) == 1 and not page.is_last):
            return None
        entries[-1:] = page.entries
        if page.is_last:
            return Run(entries, anchor.rank, page)
        known = Anchor(entries[-1].post.id, anchor.rank + len(entries) - 1)


def read_whole(fetch: FetchPage) -> Run | None:
    """One request a page, last page first. None if posts shifted on the way.

    Going backwards, a deletion shows a post twice and an approval changes the total. Going
    forwards, a deletion and a new post would together hide a post and leave no trace.
    """
    pages = [fetch(PAST_THE_END)]
    if not pages[0].is_last:
        return None
    while (later := pages[-1]).start > 0:
        start = later.previous_start
        page = fetch(start, then=max(start - (later.start - start), 0) if start else None)
        seam = Anchor(later.entries[0].post.id, later.start)
        if page.start + len(page.entries) != seam.rank:
            return None
        # Most often the total only tells of a new post at the end, which shifts nothing.
        if page.total != later.total and not _starts_on(fetch(seam.rank), seam):
            return None
        pages.append(page)
    entries = [entry for page in reversed(pages) for entry in page.entries]
    if len({entry.post.id for entry in entries}) < len(entries):
        return None
    return Run(entries, 0, pages[0])


def _starts_on(page: TopicPage, anchor: Anchor) -> bool:
    return Anchor(page.entries[0].post.id, page.start) == anchor
