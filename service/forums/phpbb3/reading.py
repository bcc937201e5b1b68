"""Reading sections, topics and the folders of private messages.

phpBB pages by offset, so a deletion or a late approval moves every later post by one place.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property, partial
from itertools import islice
from typing import Protocol

from parsers.errors import _
from parsers.pages.model import Envelope, Post, PrivateMessage, TopicRow
from parsers.pages.phpbb3.account import read_folder_size
from parsers.pages.phpbb3.mail import (
    FolderPage,
    read_folder_page,
    read_pm_view,
    read_quoted_time,
)
from parsers.pages.phpbb3.page import Page
from parsers.pages.phpbb3.topics import Entry, TopicPage, read_section_page, read_topic_page
from service.forums import errors
from service.forums.errors import OutOfReach, Unavailable
from service.forums.interface import Anchor, Inbox, TopicReading
from service.forums.phpbb3.session import Session, Visit
from service.forums.session import LookAhead
from service.forums.web import Answer, Browser

# Reading a topic whose posts may shift between two requests.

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


def read_whole(fetch: FetchPage, since: datetime | None = None) -> Run | None:
    """One request a page, last page first. None if posts shifted on the way.

    Going backwards, a deletion shows a post twice and an approval changes the total. Going
    forwards, a deletion and a new post would together hide a post and leave no trace.
    """
    pages = [fetch(PAST_THE_END)]
    if not pages[0].is_last:
        return None
    while (later := pages[-1]).start > 0 and not (since and later.entries[0].post.time < since):
        start = later.previous_start
        ahead = max(start - (later.start - start), 0) if start and not since else None
        page = fetch(start, then=ahead)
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
    return Run(entries, pages[-1].start, pages[0])


def _starts_on(page: TopicPage, anchor: Anchor) -> bool:
    return Anchor(page.entries[0].post.id, page.start) == anchor


# Reading sections and topics.

READ_ATTEMPTS = 3
# The account's own preferences could reverse the order, or hide what is old.
_OLDEST_FIRST = "st=0&sk=t&sd=a"
_LATEST_POSTS_FIRST = "st=0&sk=t&sd=d"


class Topics:
    def __init__(self, session: Session) -> None:
        self._session = session

    def tail(self, topic: int, since: datetime, replies: int | None) -> TopicReading:
        return self.read(topic, None, since)

    def read(
        self, topic: int, since: Anchor | None, back_to: datetime | None = None
    ) -> TopicReading:
        shown = partial(self._page_ahead, LookAhead(self._session.browser), topic)
        fetch = WithoutRepeats(shown, self._session.browser)
        run = read_from(since, fetch) if since is not None and since.rank > 0 else None
        for _unused in range(READ_ATTEMPTS):
            run = run or read_whole(fetch, back_to)
        if run is None:
            raise errors.pages_do_not_join(topic)
        return self._reading(run)

    def opening(self, topic: int) -> Post:
        return self.page(topic, 0).entries[0].post

    def topic_of(self, post: int) -> int | None:
        visit = self._session.get(f"viewtopic.php?p={post}")
        return None if visit.is_refusal else self._read(visit.page).topic

    def page(self, topic: int, start: int) -> TopicPage:
        return self._topic_page(topic, self._session.get(_address(topic, start)))

    def _page_ahead(
        self, ahead: LookAhead, topic: int, start: int, then: int | None = None
    ) -> TopicPage:
        def read(answer: Answer) -> TopicPage | None:
            visit = self._session.open(answer)
            return None if self._session.is_guest(visit.page) else self._topic_page(topic, visit)

        self._session.member()
        following = None if then is None else _address(topic, then)
        return ahead.get(_address(topic, start), following, read) or self.page(topic, start)

    def _topic_page(self, topic: int, visit: Visit) -> TopicPage:
        page = _unless_refused(visit, errors.topic_out_of_reach(topic))
        topic_page = self._read(page)
        if topic_page.topic != topic:
            raise page.is_not(_("topic {topic}", topic=topic))
        return topic_page

    def _read(self, page: Page) -> TopicPage:
        return read_topic_page(page, self._session.theme, self._session.now())

    def _reading(self, run: Run) -> TopicReading:
        me, last = self._session.member(), run.last_page
        queued = frozenset(
            e.post.id for e in run.entries if e.unapproved and e.post.author_id == me
        )
        # phpBB shows members their own queued posts without counting them in its offsets, so
        # that each can push someone else's post off every page.
        if queued and run.first_rank + len(run.entries) - len(queued) < last.total:
            raise OutOfReach(
                _(
                    "Topic {topic} cannot be read whole while the herald's posts await approval "
                    "there; ask a moderator to approve them.",
                    topic=last.topic,
                )
            )
        posts = [
            entry.post
            for entry in run.entries
            if not entry.deleted and (not entry.unapproved or entry.post.author_id == me)
        ]
        return TopicReading(posts, run.first_rank, last.section, last.title, last.locked, queued)

    def section_pages(self, section: int) -> Iterator[tuple[Page, list[TopicRow]]]:
        start = 0
        while True:
            address = f"viewforum.php?f={section}&start={start}&{_LATEST_POSTS_FIRST}"
            page = _unless_refused(self._session.get(address), errors.section_out_of_reach(section))
            listing = read_section_page(page)
            yield page, listing.rows
            if listing.next_start is None or listing.next_start <= start:
                return
            start = listing.next_start


def _address(topic: int, start: int) -> str:
    return f"viewtopic.php?t={topic}&start={start}&{_OLDEST_FIRST}"


def _unless_refused(visit: Visit, refusal: OutOfReach) -> Page:
    if visit.is_refusal or visit.page.has(visit.page.selectors.section_password_form):
        raise refusal
    return visit.page


# Reading and emptying the folders of private messages.

INBOX, SENTBOX, OUTBOX = 0, -1, -2
# How far "lately" goes when looking for a PM of ours.
RECENT_PAGES = 2
_BY_SENDER, _NEWEST_FIRST, _BY_SUBJECT = "sk=a&sd=a", "sk=t&sd=d", "sk=s&sd=a"


class Mailbox:
    def __init__(self, session: Session) -> None:
        self._session = session

    def list_inbox(self) -> Inbox:
        rows: dict[int, Envelope] = {}
        # Where PMs tie, phpBB may show one on two pages and another on none, and arrivals
        # shift the pages too. What one order misses, the next finds.
        for order in (_BY_SENDER, _NEWEST_FIRST, _BY_SUBJECT):
            pages = list(self._pages(INBOX, order))
            rows.update((row.id, row) for _unused, page in pages for row in page.rows)
            visit, last = pages[-1]
            if len(rows) >= (last.total or 0):
                size = read_folder_size(visit.page, len(rows))
                return Inbox(list(rows.values()), last.held, len(rows) / size if size else None)
        raise Unavailable(
            _(
                "The herald's inbox lists fewer messages than it counts; if this lasts, look at "
                "it in a browser."
            )
        )

    def read(self, pm: int) -> PrivateMessage | None:
        visit = self._session.get(f"ucp.php?i=pm&mode=view&f={INBOX}&p={pm}")
        if visit.is_refusal:
            # Losing the right to read PMs looks the same, but closes the inbox too.
            self.open(INBOX)
            return None
        view = read_pm_view(visit.page, pm)
        if view.author_id is None:
            # A deleted member cannot be quoted, and plays no more: the time matters little.
            return view.sent_at(view.time or self._session.now())
        return view.sent_at(view.time or self._quoted_time(pm, view.author))

    def _quoted_time(self, pm: int, sender: str) -> datetime:
        visit = self._session.get(f"ucp.php?i=pm&mode=compose&action=quote&f={INBOX}&p={pm}")
        time = read_quoted_time(visit.page, sender)
        if time is None:
            raise Unavailable(
                _(
                    "The forum does not tell exactly when a PM was sent; in the herald's board "
                    'preferences, set "My date format" to the custom value c.'
                )
            )
        return time

    def delete(self, pms: Collection[int]) -> None:
        visit, inbox = self.open(INBOX)
        marked = {f"marked_msg_id[{index}]": str(pm) for index, pm in enumerate(pms)}
        values = {**marked, "mark_option": "delete_marked", "cur_folder_id": str(INBOX)}
        visit = self._session.open(self._session.submit(visit, inbox.form, "submit_mark", values))
        question = visit.page.form(visit.page.selectors.confirm_form)
        if question is not None:
            # The answer must be the button's own, translated, label.
            visit = self._session.open(self._session.submit(visit, question.form, "confirm", {}))
        if visit.page.notice is None or visit.page.refreshes_to is None:
            raise errors.pms_not_deleted()

    def release_held(self) -> None:
        self.open(INBOX, "release=1")

    def sent(self) -> Iterator[Envelope]:
        # In the order in which a PM travels, so that one delivered meanwhile is not missed.
        for folder in (OUTBOX, SENTBOX):
            for _unused, page in islice(self._pages(folder, _NEWEST_FIRST), RECENT_PAGES):
                yield from page.rows

    def keeps_copies(self) -> bool:
        return True

    def _pages(self, folder: int, order: str) -> Iterator[tuple[Visit, FolderPage]]:
        start: int | None = 0
        while start is not None:
            visit, page = self.open(folder, f"st=0&{order}&start={start}")
            yield visit, page
            start = min((other for other in page.starts if other > start), default=None)

    def open(self, folder: int, options: str = "st=0") -> tuple[Visit, FolderPage]:
        visit = self._session.get(f"ucp.php?i=pm&mode=view&action=view_folder&f={folder}&{options}")
        return visit, read_folder_page(visit.page, folder)
