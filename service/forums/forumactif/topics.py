"""Reading topics by whole pages, since no other offset is known to work."""

from parsers.pages.forumactif.topic import TopicPage, no_author_ids
from parsers.pages.model import PageNotUnderstood, Post
from service.forums import refusals
from service.forums.interface import Anchor, TopicReading
from service.forums.phpbb2 import topics as phpbb2

ATTEMPTS = 3


class Topics(phpbb2.Topics):
    def read(self, topic: int, since: Anchor | None) -> TopicReading:
        if since is not None and (reading := self._read_since(topic, since)):
            return reading
        pages = self._steady_pages(topic, 0)
        if not pages:
            raise refusals.pages_do_not_join(topic)
        if not _show_ids(pages):
            raise no_author_ids()
        return _reading(pages, 0, since if _has_at(pages, 0, since) else None)

    def first_page(self, topic: int) -> TopicPage:
        page = super().first_page(topic)
        assert isinstance(page, TopicPage)
        return page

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
        for _ in range(ATTEMPTS):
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
