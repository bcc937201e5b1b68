"""One page of a topic."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime

from bs4 import Tag

from parsers.pages.markup import attribute, classes, first, label, linked_number, number_in, select
from parsers.pages.model import PageNotUnderstood, Post
from parsers.pages.phpbb3.attachments import read_images
from parsers.pages.phpbb3.page import Block, Page, profiles_hidden

_POST_ID = re.compile(r"p([0-9]{1,12})")


@dataclass(frozen=True)
class Entry:
    """Moderators are also shown deleted and unapproved posts, and members their own unapproved."""

    post: Post
    deleted: bool
    unapproved: bool


@dataclass(frozen=True)
class TopicPage:
    """`start` is the rank of the first entry; `previous_start`, that of the page before."""

    topic: int
    section: int
    title: str
    locked: bool
    entries: list[Entry]
    start: int
    previous_start: int
    total: int

    @property
    def is_last(self) -> bool:
        return self.start + len(self.entries) >= self.total


def read_topic_page(page: Page) -> TopicPage:
    entries = read_entries(page)
    title = first(page.frame, page.selectors.topic_title)
    address = page.canonical or attribute(title, "href")
    topic, start = number_in(address, "t"), number_in(address, "start") or 0
    crumbs = list(select(page.frame, page.selectors.breadcrumb))
    section = linked_number(crumbs[-1], "f") if crumbs else None
    paging = page.paging()
    # Some languages spell out "one post" and "two posts", but then there is a single page.
    is_paged = paging.starts or page.has(page.selectors.next_page)
    total = paging.total or (None if is_paged else start + len(entries))
    if title is None or topic is None or section is None or total is None:
        raise _not_a_topic(page)
    return TopicPage(
        topic=topic,
        section=section,
        title=label(title),
        locked=page.has(page.selectors.lock),
        entries=entries,
        start=start,
        previous_start=max((other for other in paging.starts if other < start), default=0),
        total=total,
    )


def read_entries(page: Page) -> list[Entry]:
    entries = []
    for block in page.blocks:
        if numbered := _POST_ID.fullmatch(attribute(block.frame, "id")):
            entries.append(_read_entry(page, block, int(numbered[1])))
        elif first(block.frame, page.selectors.time) is not None:
            # Adverts dress as posts, but have no date: this is a post that lost its id.
            raise _not_a_topic(page)
    if not entries:
        raise _not_a_topic(page)
    return entries


def _read_entry(page: Page, block: Block, post: int) -> Entry:
    selectors = page.selectors
    byline = first(block.frame, selectors.byline)
    name = _first_in((byline, first(block.frame, selectors.profile)), selectors.name)
    time = _instant(_first_in((byline, block.frame), selectors.time))
    # A custom tag that leaves its HTML open makes a body swallow the posts after it.
    if block.body is None or first(block.body, selectors.post) or name is None or time is None:
        raise PageNotUnderstood(
            f"Post {post} shows no author, date or text where phpBB 3.3 puts them; set the "
            "account's style to prosilver or one derived from it.",
            f"Le message {post} n’a pas son auteur, sa date ou son texte là où phpBB 3.3 les "
            "place ; donnez au compte le style prosilver ou l’un de ses dérivés.",
        )
    author = page.member_named_by(name)
    if author is None and first(block.frame, selectors.member_details) is not None:
        raise profiles_hidden()
    images = read_images(block.body, block.attach_box, selectors)
    return Entry(
        Post(
            post,
            author,
            label(name),
            time,
            page.words(block.body),
            images=images,
            marked=page.marked(block.body),
        ),
        deleted="deleted" in classes(block.frame),
        unapproved=first(block.frame, selectors.unapproved) is not None,
    )


def _first_in(places: Iterable[Tag | None], css: str) -> Tag | None:
    return next((tag for place in places if place for tag in select(place, css)), None)


def _instant(time: Tag | None) -> datetime | None:
    try:
        instant = datetime.fromisoformat(attribute(time, "datetime"))
        return instant.astimezone(UTC) if instant.tzinfo else None
    except (ValueError, OverflowError):
        return None


def _not_a_topic(page: Page) -> PageNotUnderstood:
    return page.is_not("a topic", "un sujet")
