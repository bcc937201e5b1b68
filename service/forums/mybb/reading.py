"""Reading sections, topics and the folders of private messages.

MyBB pages by number and gives no total. A member's deletion leaves a stub in its place; a
moderator's, or a late approval, moves every later post.
"""

import json
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial
from itertools import count, islice

from parsers.errors import _
from parsers.pages.model import Envelope, Post, PrivateMessage
from parsers.pages.mybb.calendar import check_past
from parsers.pages.mybb.page import Page
from parsers.pages.mybb.posts import FolderPage, read_folder_page, read_pm
from parsers.pages.mybb.topics import Entry, Row, TopicPage, read_rows, read_topic_page
from service.forums import errors
from service.forums.errors import OutOfReach, Unavailable, no_message_at_stake
from service.forums.interface import Anchor, Inbox, TopicReading, reference_of
from service.forums.mybb.session import Session, Visit

# Reading a topic whose posts may shift between two requests.

# None asks for the last page.
FetchPage = Callable[[int | None], TopicPage]


@dataclass(frozen=True)
class Run:
    """Consecutive entries to the end of the topic. `stubs` are the places of all deleted posts."""

    entries: list[Entry]
    first_rank: int
    stubs: list[int]
    last_page: TopicPage


def read_back(
    fetch: FetchPage, anchor: Anchor | None, stubs: Collection[int], since: datetime | None = None
) -> Run | None:
    """From the last page back to the anchor, to `since`, or to the start.

    None if posts shifted on the way.
    An anchor's rank leaves stubs out, so those of the pages that are not read must be given.
    """
    page = last = fetch(None)
    entries = list(last.entries)
    start = 0 if last.number == 1 else last.start
    while (run := _run(entries, start, anchor, stubs, last)) is None:
        if since and start and any(entry.post and entry.post.time < since for entry in entries):
            run = Run(entries, start, [*stubs], last)
            break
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


# Reading sections and topics.

READ_ATTEMPTS = 3
# Forgetting a topic's stubs only costs one read from its start.
TOPICS_WITH_STUBS = 50
# The account's or the section's own settings could change the order, or hide what is old.
_NEWEST_FIRST = "sortby=lastpost&order=desc&datecut=9999"


class Topics:
    def __init__(self, session: Session) -> None:
        self._session = session

    def tail(self, topic: int, since: datetime, replies: int | None) -> TopicReading:
        return self.read(topic, None, since)

    def read(
        self, topic: int, since: Anchor | None, back_to: datetime | None = None
    ) -> TopicReading:
        stubs: dict[str, list[int]] = json.loads(self._session.browser.notes.get("stubs", "{}"))
        for _unused in range(READ_ATTEMPTS):
            fetch = partial(self._page, topic)
            if run := read_back(fetch, since, stubs.get(str(topic), ()), back_to):
                break
        else:
            raise Unavailable(
                _(
                    "The pages of topic {topic} do not join up; if this lasts, set "
                    "selectors.current_page in the forum's configuration, or ask an "
                    "administrator to rebuild the thread counters.",
                    topic=topic,
                )
            )
        kept = [item for item in (stubs | {str(topic): run.stubs}).items() if item[1]]
        self._session.browser.note(stubs=json.dumps(dict(kept[-TOPICS_WITH_STUBS:])))
        return self._reading(run)

    def opening(self, topic: int) -> Post:
        post = self._page(topic, 1).entries[0].post
        if post is None:
            raise errors.topic_out_of_reach(topic)
        return post

    def topic_of(self, post: int) -> int | None:
        visit = self._session.get(f"showthread.php?pid={post}&mode=linear")
        if self._session.is_refusal(visit.page):
            return None
        return read_topic_page(
            visit.page, self._session.calendars(visit), self._session.theme
        ).topic

    def section_pages(self, section: int) -> Iterator[tuple[Page, list[Row]]]:
        for number in count(1):
            address = f"forumdisplay.php?fid={section}&page={number}&{_NEWEST_FIRST}"
            page = self._open(address, errors.section_out_of_reach(section)).page
            yield page, read_rows(page)
            if page.is_last or page.number != number:
                return

    def _page(self, topic: int, number: int | None) -> TopicPage:
        # In the threaded mode, which an account may prefer, a page has one post.
        address = f"showthread.php?tid={topic}&page={number or 'last'}&mode=linear"
        visit = self._open(address, errors.topic_out_of_reach(topic))
        topic_page = read_topic_page(
            visit.page, self._session.calendars(visit), self._session.theme
        )
        if topic_page.topic not in (topic, None):
            raise visit.page.is_not(_("topic {topic}", topic=topic), "topic_link")
        for entry in topic_page.entries:
            if entry.post is not None:
                check_past(entry.post.time, visit.time)
        return topic_page

    def _reading(self, run: Run) -> TopicReading:
        me, last = self._session.member(), run.last_page
        shown = [(entry.post, entry.unapproved) for entry in run.entries if entry.post is not None]
        posts = [post for post, unapproved in shown if not unapproved or post.author_id == me]
        queued = frozenset(post.id for post, waits in shown if waits and post.author_id == me)
        return TopicReading(posts, run.first_rank, last.section, last.title, last.locked, queued)

    def _open(self, address: str, refusal: OutOfReach) -> Visit:
        visit = self._session.get(address)
        if self._session.is_refusal(visit.page):
            raise refusal
        return visit


# Reading and emptying the folders of private messages, which share one quota.

INBOX, SENT = 0, 2
# How far "lately" goes when looking for a PM of ours.
RECENT_PAGES = 2
# Copies serve only to find a PM again after a doubt.
COPIES_KEPT = 5
CROWDED = 15
NEARLY_FULL = 0.75


class Mailbox:
    def __init__(self, session: Session) -> None:
        self._session = session

    def list_inbox(self) -> Inbox:
        pages = list(self._pages(INBOX, "asc"))
        if len(pages) > 1:
            # A PM taken back shifts the pages, and so may two of the same second. What one
            # order misses, the other finds.
            pages += self._pages(INBOX, "desc")
        fullness = pages[0].fullness
        if (fullness or 0) >= NEARLY_FULL and self.make_room():
            fullness = self.open(INBOX)[1].fullness
        rows = {row.id: row for page in pages for row in page.rows}
        return Inbox(list(rows.values()), False, fullness)

    def read(self, pm: int) -> PrivateMessage | None:
        visit = self._session.get(f"private.php?action=read&pmid={pm}")
        if visit.page.notice is not None:
            # Losing the right to read PMs looks the same, but closes the inbox too.
            self.open(INBOX)
            return None
        message = read_pm(visit.page, self._session.calendars(visit))
        check_past(message.time, visit.time)
        return replace(message, id=pm)

    def delete(self, pms: Collection[int]) -> None:
        """Twice, since the trash counts too. Whatever else it holds is the account's own."""
        browser = self._session.browser
        doomed = sorted({*map(str, pms), *browser.notes.get("trashed", "").split()})
        browser.note(trashed=" ".join(doomed))
        visit, folder = self.open(INBOX)
        for _unused in range(2):
            values = {f"check[{pm}]": "1" for pm in doomed}
            with no_message_at_stake():
                answer = self._session.submit(visit, folder.form, "delete", values)
            target = answer.location or self._session.open(answer).page.refreshes_to
            if "private.php" not in (target or ""):
                raise Unavailable(
                    _(
                        "The forum did not delete the herald's PMs; if this lasts, try it in a "
                        "browser, and empty the account's trash."
                    )
                )
        browser.note(trashed="")

    def make_room(self) -> bool:
        """A full box refuses the players' orders, and keeps no copy of ours. Whether any went."""
        rows = (row for page in self._pages(SENT, "desc") for row in page.rows)
        spare = sorted(row.id for row in rows if reference_of(row.subject))[:-COPIES_KEPT]
        if spare:
            self.delete(spare)
        return bool(spare)

    def sent(self) -> Iterator[Envelope]:
        for page in islice(self._pages(SENT, "desc"), RECENT_PAGES):
            yield from page.rows

    def keeps_copies(self) -> bool:
        return (self.open(SENT)[1].fullness or 0) < 1

    def has_copy(self, subject: str, recipient: int) -> bool:
        return any((row.subject, row.member) == (subject, recipient) for row in self.sent())

    def open(self, folder: int, options: str = "") -> tuple[Visit, FolderPage]:
        visit = self._session.get(f"private.php?fid={folder}{options}")
        return visit, read_folder_page(visit.page)

    def _pages(self, folder: int, order: str) -> Iterator[FolderPage]:
        for number in count(1):
            visit, page = self.open(folder, f"&sortby=dateline&order={order}&page={number}")
            yield page
            if visit.page.is_last or visit.page.number != number:
                return
