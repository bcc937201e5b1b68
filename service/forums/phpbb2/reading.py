"""Reading sections, topics and the folders of private messages."""

from bisect import bisect_left
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import count
from typing import Protocol, TypeVar

from parsers.errors import _
from parsers.pages.model import Envelope, PageNotUnderstood, Post, PrivateMessage, TopicRow
from parsers.pages.phpbb2.mail import FolderPage
from parsers.pages.phpbb2.page import FamilyPage
from parsers.pages.phpbb2.topics import SectionPage, TopicPage
from service.forums import errors
from service.forums.errors import Unavailable
from service.forums.interface import Anchor, Inbox, TopicReading
from service.forums.phpbb2.session import Session, Visit

# Reading a list that is paged by offset and gives no total, while its items may shift.

# How many items two pages have in common, at each attempt.
OVERLAPS = (1, 4, 7)


class Numbered(Protocol):
    @property
    def id(self) -> int: ...


Item = TypeVar("Item", bound=Numbered)


Fetch = Callable[[int], tuple[Sequence[Item], bool]]


def read_on(fetch: Fetch[Item], start: int = 0, overlap: int = 1) -> list[Item] | None:
    """All from `start`, or None if there may be a gap. `fetch` also tells whether more may follow.

    Pages overlap, and the items must add up. Their places prove nothing: the database orders
    those of the same second anew for each request.
    """
    items, goes_on = fetch(offset := start)
    found = {item.id: item for item in items}
    while goes_on:
        if len(items) < 2:
            return None
        offset += max(len(items) - overlap, 1)
        items, goes_on = fetch(offset)
        found.update((item.id, item) for item in items)
        if not items or start + len(found) != offset + len(items):
            return None
    return list(found.values())


def read_whole(fetch: Fetch[Item]) -> list[Item] | None:
    attempts = (read_on(fetch, 0, overlap) for overlap in OVERLAPS)
    return next((items for items in attempts if items is not None), None)


# Reading sections and topics.


_DOUBLINGS = 16


class Topics:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._variant = session.variant

    def read(self, topic: int, since: Anchor | None) -> TopicReading:
        reading = self._read_from(topic, since.rank) if since and since.rank else None
        if not (since and reading and reading.posts[0].id == since.post_id):
            reading = self._read_from(topic, 0)
        if reading is None:
            raise errors.pages_do_not_join(topic)
        return reading

    def tail(self, topic: int, since: datetime, replies: int | None) -> TopicReading:
        size, step = self._page_size(topic), 1
        page = self._last_page(topic, size) if replies is None else replies // size
        while page > 0:
            reading = self._read_from(topic, page * size)
            if reading and reading.posts[0].time < since:
                return reading
            page, step = page - step, 2 * step
        return self.read(topic, None)

    def _page_size(self, topic: int) -> int:
        """Any will do, since a page may start anywhere."""
        return 10

    def _last_page(self, topic: int, size: int) -> int:
        """No page tells the number of posts in a way that every theme shares."""

        def is_past_the_end(page: int) -> bool:
            try:
                return self._page(topic, page * size) is None
            except PageNotUnderstood:
                return True

        beyond = next(2**n for n in count() if is_past_the_end(2**n) or n > _DOUBLINGS)
        return bisect_left(range(beyond), True, lo=beyond // 2, key=is_past_the_end) - 1

    def _read_from(self, topic: int, start: int) -> TopicReading | None:
        pages: list[TopicPage] = []

        def fetch(offset: int) -> tuple[list[Post], bool]:
            page = self._page(topic, offset)
            if page is None:
                return [], False
            pages.append(page)
            return page.posts, page.goes_on

        if not (posts := _in_order(read_on(fetch, start) if start else read_whole(fetch))):
            return None
        return TopicReading(posts, start, pages[-1].section, pages[-1].title, pages[-1].locked)

    def opening(self, topic: int) -> Post:
        return _in_order(self.first_page(topic).posts)[0]

    def first_page(self, topic: int) -> TopicPage:
        address = self._variant.addresses.topic.format(topic=topic, start=0)
        page = self._session.get_or(address, errors.topic_out_of_reach(topic))
        return self._read_page(page, topic, 0)

    def topic_of(self, post: int) -> int:
        page = self._session.get(self._variant.addresses.post.format(post=post)).page
        return self._variant.read_topic(page, 0).topic

    def section_pages(self, section: int) -> Iterator[tuple[FamilyPage, list[TopicRow]]]:
        start: int | None = 0
        while start is not None:
            page, listing = self.section_page(section, start)
            yield page, listing.rows
            start = listing.next_start

    def section_page(self, section: int, start: int) -> tuple[FamilyPage, SectionPage]:
        address = self._variant.addresses.section.format(section=section, start=start)
        page = self._session.get_or(address, errors.section_out_of_reach(section))
        return page, self._variant.read_section(page, section, start)

    def _page(self, topic: int, start: int) -> TopicPage | None:
        """None past the end, which is answered with a notice, as a deleted topic is."""
        if start == 0:
            return self.first_page(topic)
        address = self._variant.addresses.topic.format(topic=topic, start=start)
        page = self._session.get(address).page
        return self._read_page(page, topic, start) if page.notice is None else None

    def _read_page(self, page: FamilyPage, topic: int, start: int) -> TopicPage:
        topic_page = self._variant.read_topic(page, start)
        if topic_page.topic != topic:
            raise page.is_not(_("topic {topic}", topic=topic))
        return topic_page


def _in_order(posts: list[Post] | None) -> list[Post]:
    """phpBB sorts by time alone, which leaves those of the same second in any order."""
    return sorted(posts or (), key=lambda post: (post.time, post.id))


# Reading and emptying the folders of private messages.

INBOX, OUTBOX, SENTBOX = "inbox", "outbox", "sentbox"


@dataclass(frozen=True)
class Listing:
    """`fullness` is a percentage; None if the page does not say, or if there is no limit."""

    rows: list[Envelope]
    fullness: int | None
    visit: Visit
    last_page: FolderPage


class Mailbox:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._variant = session.variant
        # Each PM as the caller last got it; None once it is known to have changed since.
        self._handed: dict[int, PrivateMessage | None] = {}

    def list_inbox(self) -> Inbox:
        inbox = self.listing()
        fullness = None if inbox.fullness is None else inbox.fullness / 100
        return Inbox(inbox.rows, False, fullness, overflowed=(fullness or 0) >= 1)

    def listing(self) -> Listing:
        opened: list[tuple[Visit, FolderPage]] = []

        def fetch(start: int) -> tuple[list[Envelope], bool]:
            visit, page = self._open(INBOX, start)
            opened.append((visit, page))
            return page.rows, page.goes_on

        rows = read_whole(fetch)
        if rows is None:
            raise Unavailable(
                _(
                    "The pages of the herald's inbox do not join up; if this lasts, look at it "
                    "in a browser."
                )
            )
        return Listing(rows, self._fullness(opened[0][1]), *opened[-1])

    def read(self, pm: int) -> PrivateMessage | None:
        if message := self._view(pm):
            self._handed[pm] = message
        return message

    def delete(self, pms: Collection[int]) -> None:
        """One that has changed since it was read stays, to be read again."""
        inbox = self.listing()
        doomed = [row.id for row in inbox.rows if row.id in pms and not self._has_changed(row)]
        if not doomed:
            return
        session, marked = self._session, {"mark[]": list(map(str, doomed))}
        answer = session.submit(inbox.visit, inbox.last_page.form, "delete", marked)
        if answer.location is None:
            visit = session.open(answer)
            if question := visit.page.form(visit.page.selectors.confirm_field):
                answer = session.submit(visit, question.form, "confirm", marked)
        page = None if answer.location else session.open(answer).page
        if page is not None and page.has(page.selectors.folder_field):
            left = self._variant.read_folder(page, 0)
        else:
            _unused, left = self._open(INBOX, 0)
        self._fullness(left)
        if any(row.id in doomed for row in left.rows):
            raise errors.pms_not_deleted()
        for pm in doomed:
            self._handed.pop(pm, None)

    def sent(self) -> Iterator[Envelope]:
        # In the order in which a PM travels, so that one read meanwhile is not missed.
        for folder in (OUTBOX, SENTBOX):
            yield from self._open(folder, 0)[1].rows

    def keeps_copies(self) -> bool:
        return True

    def _has_changed(self, row: Envelope) -> bool:
        """A form opened while a PM was unread can still rewrite it, which makes it unread again."""
        if row.id not in self._handed:
            return False
        if (not row.is_read or row.date) and self._view(row.id) != self._handed[row.id]:
            self._handed[row.id] = None
        return self._handed[row.id] is None

    def _fullness(self, first_page: FolderPage) -> int | None:
        """An inbox with no limit always shows as full, which only an empty one gives away."""
        browser = self._session.browser
        if not first_page.rows or first_page.fullness != 100:
            browser.note(inbox="boundless" if first_page.fullness == 100 else "bounded")
        return None if browser.notes.get("inbox") == "boundless" else first_page.fullness

    def _view(self, pm: int) -> PrivateMessage | None:
        page = self._session.get(self._variant.addresses.pm.format(pm=pm)).page
        if page.has(page.selectors.folder_field) and not page.shows_messages:
            return None  # gone: this is the inbox
        message = self._variant.read_pm(page)
        if message.id != pm:
            raise page.is_not(_("PM {pm}", pm=pm), "pm_checkbox")
        return message

    def _open(self, folder: str, start: int) -> tuple[Visit, FolderPage]:
        visit = self._session.get(self._variant.addresses.folder.format(folder=folder, start=start))
        return visit, self._variant.read_folder(visit.page, start)
