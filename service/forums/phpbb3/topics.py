"""Reading sections and topics."""

from collections.abc import Iterator
from functools import partial

from parsers.pages.model import Post, TopicRow
from parsers.pages.phpbb3.page import Page
from parsers.pages.phpbb3.section import read_section_page
from parsers.pages.phpbb3.topic import TopicPage, read_topic_page
from service.forums import refusals
from service.forums.errors import OutOfReach
from service.forums.interface import Anchor, TopicReading
from service.forums.look_ahead import LookAhead
from service.forums.phpbb3.paging import Run, WithoutRepeats, read_from, read_whole
from service.forums.phpbb3.session import Session, Visit
from service.forums.web import Answer

READ_ATTEMPTS = 3
# The account's own preferences could reverse the order, or hide what is old.
_OLDEST_FIRST = "st=0&sk=t&sd=a"
_NEWEST_FIRST = "st=0&sk=t&sd=d"


class Topics:
    def __init__(self, session: Session) -> None:
        self._session = session

    def read(self, topic: int, since: Anchor | None) -> TopicReading:
        shown = partial(self._page_ahead, LookAhead(self._session.browser), topic)
        fetch = WithoutRepeats(shown, self._session.browser)
        run = read_from(since, fetch) if since is not None and since.rank > 0 else None
        for _ in range(READ_ATTEMPTS):
            run = run or read_whole(fetch)
        if run is None:
            raise refusals.pages_do_not_join(topic)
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
        page = _unless_refused(visit, refusals.topic_out_of_reach(topic))
        topic_page = self._read(page)
        if topic_page.topic != topic:
            raise page.is_not(f"topic {topic}", f"le sujet {topic}")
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
                f"Topic {last.topic} cannot be read whole while the herald's posts await "
                "approval there; ask a moderator to approve them.",
                f"Le sujet {last.topic} ne peut être lu en entier tant que des messages du héraut "
                "y attendent une approbation ; demandez à un modérateur de les approuver.",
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
            address = f"viewforum.php?f={section}&start={start}&{_NEWEST_FIRST}"
            page = _unless_refused(
                self._session.get(address), refusals.section_out_of_reach(section)
            )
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
