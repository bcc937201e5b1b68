"""Reading topics and PMs where Forumactif departs from phpBB 2."""

from dataclasses import replace

from parsers.errors import _
from parsers.pages.forumactif.mail import PmRow, read_listed_pm
from parsers.pages.forumactif.topics import TopicPage, no_author_ids
from parsers.pages.model import PageNotUnderstood, Post, PrivateMessage
from service.forums import errors
from service.forums.forumactif.session import Session
from service.forums.interface import Anchor, Inbox, TopicReading
from service.forums.phpbb2 import reading as phpbb2

# Reading topics by whole pages, since no other offset is known to work.

ATTEMPTS = 3


class Topics(phpbb2.Topics):
    def read(self, topic: int, since: Anchor | None) -> TopicReading:
        if since is not None and (reading := self._read_since(topic, since)):
            return reading
        pages = self._steady_pages(topic, 0)
        if not pages:
            raise errors.pages_do_not_join(topic)
        if not _show_ids(pages):
            raise no_author_ids()
        return _reading(pages, 0, since if _has_at(pages, 0, since) else None)

    def first_page(self, topic: int) -> TopicPage:
        page = super().first_page(topic)
        assert isinstance(page, TopicPage)
        return page

    def _page_size(self, topic: int) -> int:
        noted = self._session.browser.notes.get("page_size")
        return int(noted) if noted else len(self.first_page(topic).posts)

    def _read_from(self, topic: int, start: int) -> TopicReading | None:
        try:
            pages = self._steady_pages(topic, start)
        except PageNotUnderstood:  # past the end, or the size of a page has changed
            return None
        return _reading(pages, start, None) if pages and _show_ids(pages) else None

    def _read_since(self, topic: int, since: Anchor) -> TopicReading | None:
        """None if only the whole topic can tell, as when its last posts are all by guests."""
        size = int(self._session.browser.notes.get("page_size", 0))
        start = since.rank - since.rank % size if size else 0
        try:
            pages = self._steady_pages(topic, start) if start else None
        except PageNotUnderstood:  # past the end, or the size of a page has changed
            return None
        if pages and _show_ids(pages) and _has_at(pages, start, since):
            return _reading(pages, start, since)
        return None

    def _steady_pages(self, topic: int, start: int) -> list[TopicPage] | None:
        """A deletion between two requests hides a post, but changes what the heads say."""
        earlier: list[int] = []
        for _unused in range(ATTEMPTS):
            pages = self._pages(topic, start)
            if pages is None:
                continue
            ids = [post.id for post in _posts(pages)]
            states = {(page.head.total, page.head.last_reply) for page in pages}
            unchanged = len(pages) == 1 or (len(states) == 1 and None not in states.pop())
            if len(set(ids)) == len(ids) and (unchanged or ids == earlier):
                return pages
            earlier = ids
        return None

    def _pages(self, topic: int, start: int) -> list[TopicPage] | None:
        pages: list[TopicPage] = []
        while not pages or pages[-1].goes_on:
            page = self._page(topic, start)
            if not isinstance(page, TopicPage):
                return None
            if start == 0 and page.goes_on:
                self._session.browser.note(page_size=str(len(page.posts)))
            pages.append(page)
            start += len(page.posts)
        return pages


def _posts(pages: list[TopicPage]) -> list[Post]:
    return [post for page in pages for post in page.posts]


def _show_ids(pages: list[TopicPage]) -> bool:
    return any(post.author_id is not None for post in _posts(pages))


def _has_at(pages: list[TopicPage], start: int, anchor: Anchor | None) -> bool:
    ranked = enumerate(_posts(pages), start)
    return any(Anchor(post.id, rank) == anchor for rank, post in ranked)


def _reading(pages: list[TopicPage], start: int, since: Anchor | None) -> TopicReading:
    rank, last = since.rank if since else start, pages[-1]
    return TopicReading(_posts(pages)[rank - start :], rank, last.section, last.title, last.locked)


# Reading a PM through its row in the inbox, which gives its address and its true sender.

# No board allows more, so this tells of a full inbox in a theme that has no gauge.
LARGEST_INBOX = 200


class Mailbox(phpbb2.Mailbox):
    _session: Session

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._rows: dict[int, PmRow] = {}

    def list_inbox(self) -> Inbox:
        inbox = super().list_inbox()
        return replace(inbox, overflowed=inbox.overflowed or len(inbox.ids) >= LARGEST_INBOX)

    def listing(self) -> phpbb2.Listing:
        listing = super().listing()
        self._rows = {row.id: row for row in listing.rows if isinstance(row, PmRow)}
        return listing

    def _view(self, pm: int) -> PrivateMessage | None:
        if pm not in self._rows:
            self.listing()
        if (row := self._rows.get(pm)) is None:
            return None
        page = self._session.page(row.address)
        if not page.shows_messages:
            self.listing()
            if pm not in self._rows:
                return None
        message = read_listed_pm(page, row)
        # Only a deleted member has no id.
        if message.author_id is None and self._session.find_member(message.author):
            raise page.is_not(_("a PM with its sender's id"), "author_id")
        return message
