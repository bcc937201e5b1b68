"""Reading sections and topics."""

import json
from collections.abc import Iterator
from functools import partial
from itertools import count

from parsers.pages.model import Post
from parsers.pages.mybb.calendar import check_past
from parsers.pages.mybb.page import Page
from parsers.pages.mybb.section import Row, read_rows
from parsers.pages.mybb.topic import TopicPage, read_topic_page
from service.forums import refusals
from service.forums.errors import OutOfReach, Unavailable
from service.forums.interface import Anchor, TopicReading
from service.forums.mybb.paging import Run, read_back
from service.forums.mybb.session import Session, Visit

READ_ATTEMPTS = 3
# Forgetting a topic's stubs only costs one read from its start.
TOPICS_WITH_STUBS = 50
# The account's or the section's own settings could change the order, or hide what is old.
_NEWEST_FIRST = "sortby=lastpost&order=desc&datecut=9999"


class Topics:
    def __init__(self, session: Session) -> None:
        self._session = session

    def read(self, topic: int, since: Anchor | None) -> TopicReading:
        stubs: dict[str, list[int]] = json.loads(self._session.browser.notes.get("stubs", "{}"))
        for _ in range(READ_ATTEMPTS):
            if run := read_back(partial(self._page, topic), since, stubs.get(str(topic), ())):
                break
        else:
            raise Unavailable(
                f"The pages of topic {topic} do not join up; if this lasts, set "
                "selectors.current_page in the forum's configuration, or ask an administrator "
                "to rebuild the thread counters.",
                f"Les pages du sujet {topic} ne se raccordent pas ; si cela dure, réglez "
                "selectors.current_page dans la configuration du forum, ou demandez à un "
                "administrateur de reconstruire les compteurs des sujets.",
            )
        kept = [item for item in (stubs | {str(topic): run.stubs}).items() if item[1]]
        self._session.browser.note(stubs=json.dumps(dict(kept[-TOPICS_WITH_STUBS:])))
        return self._reading(run)

    def opening(self, topic: int) -> Post:
        post = self._page(topic, 1).entries[0].post
        if post is None:
            raise refusals.topic_out_of_reach(topic)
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
            page = self._open(address, refusals.section_out_of_reach(section)).page
            yield page, read_rows(page)
            if page.is_last or page.number != number:
                return

    def _page(self, topic: int, number: int | None) -> TopicPage:
        # In the threaded mode, which an account may prefer, a page has one post.
        address = f"showthread.php?tid={topic}&page={number or 'last'}&mode=linear"
        visit = self._open(address, refusals.topic_out_of_reach(topic))
        topic_page = read_topic_page(
            visit.page, self._session.calendars(visit), self._session.theme
        )
        if topic_page.topic not in (topic, None):
            raise visit.page.is_not(f"topic {topic}", f"le sujet {topic}", "topic_link")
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
