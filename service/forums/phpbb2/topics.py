"""Reading sections and topics."""

from collections.abc import Collection, Iterator
from itertools import islice

from parsers.pages.model import Post
from parsers.pages.phpbb2.section import SectionPage
from parsers.pages.phpbb2.topic import TopicPage
from service.forums import refusals
from service.forums.errors import OutOfReach
from service.forums.interface import Anchor, Receipt, SectionListing, TopicReading
from service.forums.phpbb2.pages import Page
from service.forums.phpbb2.paging import read_on, read_whole
from service.forums.phpbb2.session import Session

# How far "lately" goes when looking for a topic of ours.
RECENT_PAGES = 2
RECENT_TOPICS = 5


class Topics:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._variant = session.variant

    def list_section(self, section: int, wanted: Collection[int]) -> SectionListing:
        topics, unread_pms = {}, 0
        for page, listing in self.section_pages(section):
            topics.update({row.topic: row.summary for row in listing.rows})
            unread_pms = page.unread_pms
            if topics.keys() >= set(wanted):
                break
        return SectionListing(topics, unread_pms)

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

    def find(self, section: int, reference: str) -> Receipt | None:
        me = self._session.member()
        rows = [
            r for _, page in islice(self.section_pages(section), RECENT_PAGES) for r in page.rows
        ]
        ours = {row.topic for row in rows if row.starter in (me, None)}
        for topic in sorted(ours, reverse=True)[:RECENT_TOPICS]:
            try:
                page = self._page(topic, 0)
            except OutOfReach:  # moved away, leaving its shadow
                continue
            for opening in _in_order(page.posts if page else None)[:1]:
                if opening.author_id == me and reference in opening.text:
                    return Receipt(topic, opening.id)
        return None

    def topic_of(self, post: int) -> int:
        page = self._session.get(self._variant.addresses.post.format(post=post)).page
        return self._variant.read_topic(page, 0).topic

    def section_pages(self, section: int) -> Iterator[tuple[Page, SectionPage]]:
        start: int | None = 0
        while start is not None:
            address = self._variant.addresses.section.format(section=section, start=start)
            page = self._session.get_or(address, refusals.section_out_of_reach(section))
            listing = self._variant.read_section(page, section, start)
            yield page, listing
            start = listing.next_start

    def _page(self, topic: int, start: int) -> TopicPage | None:
        """None past the end, which is answered with a notice, as a deleted topic is."""
        address = self._variant.addresses.topic.format(topic=topic, start=start)
        if start == 0:
            page = self._session.get_or(address, refusals.topic_out_of_reach(topic))
        elif (page := self._session.get(address).page).notice is not None:
            return None
        topic_page = self._variant.read_topic(page, start)
        if topic_page.topic != topic:
            raise page.is_not(f"topic {topic}", f"le sujet {topic}")
        return topic_page


def _in_order(posts: list[Post] | None) -> list[Post]:
    """phpBB sorts by time alone, which leaves those of the same second in any order."""
    return sorted(posts or (), key=lambda post: (post.time, post.id))
