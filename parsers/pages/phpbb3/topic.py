"""One page of a topic."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import partial
from math import gcd

from bs4 import Tag

from parsers.pages.markup import (
    attribute,
    classes,
    first,
    label,
    linked_number,
    number_in,
    select,
    within,
)
from parsers.pages.model import Image, PageNotUnderstood, Piece, Post
from parsers.pages.phpbb3.attachments import read_images
from parsers.pages.phpbb3.merging import merged_parts
from parsers.pages.phpbb3.page import Block, Page, profiles_hidden
from parsers.pages.structure.fallback import either_way
from parsers.pages.structure.reader import Reader
from parsers.pages.theme import Theme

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


def read_topic_page(page: Page, theme: Theme, now: datetime) -> TopicPage:
    """For a session, in which members must be told from guests."""
    entries, selectors = read_entries(page, theme, now, live=True), page.selectors
    title = first(page.frame, selectors.topic_title)
    address = next((one for one in _own_addresses(page, title) if number_in(one, "t")), "")
    topic, start = number_in(address, "t"), number_in(address, "start") or 0
    crumbs = list(select(page.frame, selectors.breadcrumb))
    sections = (number_in(one, "f") for one in _own_addresses(page, title))
    section = linked_number(crumbs[-1], "f") if crumbs else next(filter(None, sections), None)
    paging = page.paging()
    starts = paging.starts or _linked_starts(page, topic)
    total = paging.total if paging.starts or not starts else None
    if total is None and starts:
        total = _least_total(start, len(entries), starts)
    # Some languages spell out "one post" and "two posts", but then there is a single page.
    total = total or (None if page.has(selectors.next_page) else start + len(entries))
    if title is None or topic is None or section is None or total is None:
        raise _not_a_topic(page)
    return TopicPage(
        topic=topic,
        section=section,
        title=label(title),
        locked=page.has(selectors.lock),
        entries=entries,
        start=start,
        previous_start=max((other for other in starts if other < start), default=0),
        total=total,
    )


def _own_addresses(page: Page, title: Tag | None) -> Iterator[str]:
    """Before 3.1 there is no canonical one, and an extension may rewrite it."""
    yield page.canonical
    yield attribute(first(page.frame, "form[action*='viewtopic.php']:has([name=sk])"), "action")
    yield attribute(title, "href")
    yield attribute(first(page.frame, "a[href*='mode=reply']"), "href")


def _linked_starts(page: Page, topic: int | None) -> frozenset[int]:
    links = (a for a in select(page.frame, "a[href*='start=']") if label(a).isdecimal())
    ours = (link for link in links if linked_number(link, "t") == topic)
    return frozenset(linked_number(link, "start") or 0 for link in ours)


def _least_total(start: int, shown: int, starts: frozenset[int]) -> int:
    """Where no count is shown. A full page that starts between two others may not be the last."""
    size = gcd(*starts) or start
    may_go_on = size > 0 and shown >= size and start % size > 0
    return max(start + shown + may_go_on, max(starts) + 1)


def read_entries(page: Page, theme: Theme, now: datetime, *, live: bool = False) -> list[Entry]:
    by_structure = partial(_by_structure, page, theme, now, live=live)
    return either_way(theme, partial(_by_selectors, page), by_structure)


def _by_structure(page: Page, theme: Theme, now: datetime, *, live: bool) -> list[Entry]:
    """The page's frame becomes what this reading leaves."""
    frame, selectors, entries = page.whole_tree(), page.selectors, []
    for found in Reader(frame, page.signs, theme, now).posts(needs_ids=live):
        box = next(within(found.frame, selectors.attach_box), None)
        images = read_images(found.body, box, selectors)
        post = found.as_post(Piece(page.words(found.body), images, page.marked(found.body)))
        post = replace(post, pieces=_pieces(page, found.body, images))
        deleted = any("deleted" in classes(row) for row in found.frame)
        unapproved = any(within(found.frame, f"{selectors.unapproved}, .postapprove"))
        entries.append(Entry(post, deleted, unapproved))
    for aside in list(select(frame, selectors.asides)):
        aside.extract()
    page.frame = frame
    return entries


def _by_selectors(page: Page) -> list[Entry]:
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
            f"Post {post} shows no sure author, date or text; run `heraut doctor --post`, which "
            "learns the style, or set the account's to prosilver with `heraut doctor --tune`.",
            f"Le message {post} n’a pas d’auteur, de date ou de texte certains ; lancez « heraut "
            "doctor --post », qui apprend le style, ou donnez au compte le style prosilver par "
            "« heraut doctor --tune ».",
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
            pieces=_pieces(page, block.body, images),
        ),
        deleted="deleted" in classes(block.frame),
        unapproved=first(block.frame, selectors.unapproved) is not None,
    )


def _pieces(page: Page, body: Tag, images: tuple[Image, ...]) -> tuple[Piece, ...]:
    pieces = [
        Piece(page.words(part), read_images(part, None, page.selectors), page.marked(part))
        for part in merged_parts(body)
    ]
    if pieces:  # nothing tells with which reply a file came, and the first must keep what it had
        later = {image for piece in pieces[1:] for image in piece.images}
        pieces[0] = replace(pieces[0], images=tuple(i for i in images if i not in later))
    return tuple(pieces)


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
