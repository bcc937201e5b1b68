"""Reading a topic whose posts may shift between two requests.

MyBB pages by number and gives no total. A member's deletion leaves a stub in its place; a
moderator's, or a late approval, moves every later post.
"""

from collections.abc import Callable, Collection
from dataclasses import dataclass

from parsers.pages.mybb.topic import Entry, TopicPage
from service.forums.interface import Anchor

# None asks for the last page.
FetchPage = Callable[[int | None], TopicPage]


@dataclass(frozen=True)
class Run:
    """Consecutive entries to the end of the topic. `stubs` are the places of all deleted posts."""

    entries: list[Entry]
    first_rank: int
    stubs: list[int]
    last_page: TopicPage


def read_back(fetch: FetchPage, anchor: Anchor | None, stubs: Collection[int]) -> Run | None:
    """From the last page back to the anchor, or to the start. None if posts shifted on the way.

    An anchor's rank leaves stubs out, so those of the pages that are not read must be given.
    """
    page = last = fetch(None)
    entries = list(last.entries)
    start = 0 if last.number == 1 else last.start
    while (run := _run(entries, start, anchor, stubs, last)) is None:
        wanted = page.number - 1
        page = fetch(wanted)
        if page.number != wanted:  # past the end, MyBB serves the first page
            return None
        entries[:0] = page.entries
        start = (wanted - 1) * len(page.entries)
    if len({entry.id for entry in entries}) < len(entries):
        return None
    # Whatever moved a post across a seam also changed the post with which the last page begins.
    # And a theme with no numbers at all may have passed its last page off as its first.
    if page is not last or (last.number == 1 and last.start is None):
        again = fetch(last.number)
        if (again.number, again.entries[0].id) != (last.number, last.entries[0].id):
            return None
    return run


def _run(
    entries: list[Entry],
    start: int | None,
    anchor: Anchor | None,
    known: Collection[int],
    last: TopicPage,
) -> Run | None:
    """None while earlier pages are needed."""
    if start is None:
        return None
    stubs = sorted(place for place in known if place < start)
    stubs += [start + index for index, entry in enumerate(entries) if entry.post is None]
    for index, entry in enumerate(entries):
        if anchor is not None and entry.id == anchor.post_id and entry.post is not None:
            place = start + index
            if place - sum(stub < place for stub in stubs) == anchor.rank:
                return Run(entries[index:], anchor.rank, stubs, last)
    return Run(entries, 0, stubs, last) if start == 0 else None
