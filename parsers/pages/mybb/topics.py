"""One page of a topic, or of a section's list of topics."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from bs4 import Tag

from parsers.errors import _
from parsers.pages.markup import attribute, closest, first, label, select
from parsers.pages.model import PageNotUnderstood, Post, Theme, TopicRow, TopicSummary
from parsers.pages.mybb.calendar import Calendar
from parsers.pages.mybb.page import Page, figure, member_in, post_in, section_in, topic_in
from parsers.pages.mybb.posts import read_by_structure, read_posts
from parsers.pages.structure.reader import either_way
from parsers.pages.structure.signs import Unsettled

# One page of a topic.

# Not the subject, which some themes put in the same link.
_RANK = re.compile(r"#\s?\d[\d\s,.]*")


@dataclass(frozen=True)
class Entry:
    """A place on the page. A deleted post keeps its own, but has no `post`."""

    id: int
    post: Post | None
    unapproved: bool


@dataclass(frozen=True)
class TopicPage:
    """`start` counts the entries of the pages before, if the theme numbers its posts."""

    topic: int | None
    section: int
    title: str
    locked: bool
    entries: list[Entry]
    number: int
    start: int | None


def read_topic_page(page: Page, calendars: Sequence[Calendar], theme: Theme) -> TopicPage:
    entries, selectors = read_entries(page, calendars, theme, live=True), page.selectors
    trail = first(page.frame, selectors.breadcrumb)
    links = [] if trail is None else select(trail, "a")
    sections = [found for link in links if (found := section_in(attribute(link, "href")))]
    if not sections:
        raise _not_a_topic(page, "breadcrumb")
    start = _start(page)
    if start and page.number == 1:
        raise _not_a_topic(page, "current_page")
    return TopicPage(
        topic=topic_in(attribute(first(page.frame, selectors.topic_link), "href")),
        section=sections[-1],
        title=page.name or label(first(page.frame, "title")),
        locked=page.has(selectors.lock),
        entries=entries,
        number=page.number,
        start=start,
    )


def read_entries(
    page: Page, calendars: Sequence[Calendar], theme: Theme, *, live: bool = False
) -> list[Entry]:
    def by_structure() -> list[Entry]:
        if page.has(f"{page.selectors.deleted}, {page.selectors.unapproved}"):
            raise Unsettled
        posts = read_by_structure(page, calendars, theme, live=live)
        return [Entry(post.id, post, False) for post in posts]

    return either_way(theme, partial(_by_selectors, page, calendars), by_structure)


def _by_selectors(page: Page, calendars: Sequence[Calendar]) -> list[Entry]:
    blocks, selectors = page.blocks, page.selectors
    # A body that is left in the frame belongs to a post that was not recognised.
    if not blocks or not all(block.id for block in blocks) or page.has(selectors.body):
        raise _not_a_topic(page, "post")
    shown = [block for block in blocks if not block.frame.css.match(selectors.deleted)]
    posts = {post.id: post for post in read_posts(page, shown, calendars)}
    return [
        Entry(block.id, posts.get(block.id), block.frame.css.match(selectors.unapproved))
        for block in blocks
    ]


def _start(page: Page) -> int | None:
    for index, block in enumerate(page.blocks):
        for link in select(block.frame, page.selectors.rank):
            is_its_own = post_in(attribute(link, "href")) == block.id
            if is_its_own and _RANK.fullmatch(label(link)) and (rank := figure(label(link))):
                return rank - 1 - index
    return None


def _not_a_topic(page: Page, selector: str) -> PageNotUnderstood:
    return page.is_not(_("a topic"), selector)


# One page of a section's list of topics.


@dataclass(frozen=True)
class Row(TopicRow):
    """No row names its last post. The shadow of a moved topic is `closed`, and has no count."""

    closed: bool


def read_rows(page: Page) -> list[Row]:
    selectors = page.selectors
    rows = [_read_row(page, title) for title in select(page.frame, selectors.row_title)]
    if not rows and page.has(selectors.row_replies):
        raise _not_a_section(page, "row_title")
    if not rows and not page.has(selectors.topic_list):
        raise _not_a_section(page, "topic_list")
    return rows


def _read_row(page: Page, title: Tag) -> Row:
    selectors = page.selectors
    topic, row = figure(attribute(title, "id")), closest(title, selectors.row)
    if topic is None or row is None:
        raise _not_a_section(page, "row")
    return Row(
        topic,
        starter=member_in(attribute(first(row, selectors.row_starter), "href")),
        summary=TopicSummary(None, figure(label(first(row, selectors.row_replies)))),
        closed=first(row, selectors.row_closed) is not None,
    )


def _not_a_section(page: Page, selector: str) -> PageNotUnderstood:
    return page.is_not(_("a list of topics"), selector)
