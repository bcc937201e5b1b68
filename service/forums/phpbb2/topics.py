"""Reading sections and topics."""

from collections.abc import Iterator

from parsers.pages.model import Post, TopicRow
from parsers.pages.phpbb2.family import FamilyPage
from parsers.pages.phpbb2.section import SectionPage
from parsers.pages.phpbb2.topic import TopicPage
from service.forums import refusals
from service.forums.interface import Anchor, TopicReading
from service.forums.phpbb2.paging import read_on, read_whole
from service.forums.phpbb2.session import Session


class Topics:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._variant = session.variant

    def read(self, topic: int, since: Anchor | None) -> TopicReading:
        pages: list[TopicPage] = []

        def fetch(start: int) -> tuple[list[Post], bool]:
            page = self._page(topic, start)
            if page is None:
                return [], False
            pages.append(page)
            return page.posts, page.goes_on

        rank = since.rank if since else 0
        posts = _in_order(read_on(fetch, rank) if rank else None)
        if not (since and posts and posts[0].id == since.post_id):
            rank, posts = 0, _in_order(read_whole(fetch))
        if not posts:
            raise refusals.pages_do_not_join(topic)
        return TopicReading(posts, rank, pages[-1].section, pages[-1].title, pages[-1].locked)

    def opening(self, topic: int) -> Post:
        return _in_order(self.first_page(topic).posts)[0]

    def first_page(self, topic: int) -> TopicPage:
        address = self._variant.addresses.topic.format(topic=topic, start=0)
        page = self._session.get_or(address, refusals.topic_out_of_reach(topic))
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
        page = self._session.get_or(address, refusals.section_out_of_reach(section))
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
            raise page.is_not(f"topic {topic}", f"le sujet {topic}")
        return topic_page


def _in_order(posts: list[Post] | None) -> list[Post]:
    """phpBB sorts by time alone, which leaves those of the same second in any order."""
    return sorted(posts or (), key=lambda post: (post.time, post.id))
