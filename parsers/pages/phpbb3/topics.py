"""One page of a topic, or of a section's list of topics."""

import re
from collections.abc import Iterable, Iterator
from copy import copy
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import partial
from math import gcd

from bs4 import Tag
from bs4.element import PageElement

from parsers.errors import _
from parsers.pages.body import own_images
from parsers.pages.markup import (
    attribute,
    classes,
    closest,
    first,
    label,
    linked_number,
    number_in,
    select,
    within,
)
from parsers.pages.model import Image, PageNotUnderstood, Piece, Post, Theme, TopicRow, TopicSummary
from parsers.pages.phpbb3.page import Block, Page, profiles_hidden
from parsers.pages.phpbb3.selectors import Selectors
from parsers.pages.structure.reader import Reader, either_way

# Replies that an extension has added to their author's previous post.

# "Added after 5 minutes 3 seconds:", small and coloured, on a line of its own.
_DELAY = re.compile(r"[^\d:]{3,40}(?:\d{1,3} [^\d:]{1,20}){1,6}:")


def merged_parts(body: Tag) -> list[Tag]:
    """Copies of what stands between the extension's rules; none if there is no rule."""
    if not any(map(_is_a_rule, body.contents)):
        return []
    parts = [Tag(name="div", is_xml=False)]
    for node in body.contents:
        if _is_a_rule(node):
            parts.append(Tag(name="div", is_xml=False))
        else:
            parts[-1].append(copy(node))
    return parts


def _is_a_rule(node: PageElement) -> bool:
    if not isinstance(node, Tag) or "font-size" not in attribute(node, "style"):
        return False
    is_coloured = "color" in attribute(node.find("span"), "style")
    return is_coloured and _DELAY.fullmatch(" ".join(node.get_text().split())) is not None


# The images of a post, with those that phpBB shows as attachments.

# All that phpBB may show as a picture, since a setting or a preference can make it a link.
_PICTURE_NAME = re.compile(r"\.(?:jpe?g|png|gif|webp|avif|bmp|tiff?|tga)\Z", re.IGNORECASE)


def read_images(body: Tag, attach_box: Tag | None, selectors: Selectors) -> tuple[Image, ...]:
    inline = [
        (place, number)
        for place in select(body, selectors.inline_attachment)
        for number in _pictures_in(place, selectors)
    ]
    boxed = [] if attach_box is None else _pictures_in(attach_box, selectors)
    images = own_images(body, select(body, selectors.not_typed), inline)
    return tuple(dict.fromkeys([*images, *(Image(attachment=number) for number in boxed)]))


def _pictures_in(place: Tag, selectors: Selectors) -> list[int]:
    numbers = (_picture(file, selectors) for file in select(place, selectors.attached_file))
    return [number for number in numbers if number is not None]


def _picture(file: Tag, selectors: Selectors) -> int | None:
    if shown := first(file, selectors.attached_picture):
        return number_in(attribute(shown, "src"), "id")
    link = first(file, selectors.attached_link)
    return linked_number(link, "id") if _PICTURE_NAME.search(label(link)) else None


# One page of a topic.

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
            _(
                "Post {post} shows no sure author, date or text; run `heraut doctor --post`, "
                "which learns the style, or set the account's to prosilver with `heraut doctor "
                "--tune`.",
                post=post,
            )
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
    return page.is_not(_("a topic"))


# One page of a section's list of topics.


@dataclass(frozen=True)
class SectionPage:
    rows: list[TopicRow]
    next_start: int | None


def read_section_page(page: Page) -> SectionPage:
    address, selectors = page.canonical, page.selectors
    if "viewforum" not in address:
        sorting = first(page.frame, "form[action*='viewforum.php']:has([name=sk])")
        address = attribute(sorting, "action")
    if page.notice is not None or not address:
        raise _not_a_section(page)
    rows = [_read_row(page, _row_of(page, title), title) for title in _titles(page)]
    paging = page.paging()
    if not rows and (paging.total != 0 or page.has(selectors.row_title)):
        raise _not_a_section(page)
    start = number_in(address, "start") or 0
    return SectionPage(rows, min((other for other in paging.starts if other > start), default=None))


def _titles(page: Page) -> list[Tag]:
    return [title for title in select(page.frame, page.selectors.row_title) if label(title)]


def _row_of(page: Page, title: Tag) -> Tag:
    """Whatever the style, it is the first box around a title to link to a post as well."""
    if row := closest(title, page.selectors.row):
        return row
    for box in title.parents:
        if len(list(select(box, page.selectors.row_title))) > 1:
            break
        if any(linked_number(link, "p") for link in select(box, "a[href*=viewtopic]")):
            return box
    raise _not_a_section(page)


def _read_row(page: Page, row: Tag, title: Tag) -> TopicRow:
    selectors = page.selectors
    topic = linked_number(title, "t")
    links = list(select(row, selectors.row_last_post)) or select(row, "a[href*=viewtopic]")
    last_post = max(filter(None, (linked_number(link, "p") for link in links)), default=None)
    replies = re.search(r"\d{1,12}", label(first(row, selectors.row_replies)))
    if topic is None or last_post is None:
        raise _not_a_section(page)
    starter = first(row, selectors.row_starter)
    summary = TopicSummary(last_post, int(replies[0]) if replies else None)
    return TopicRow(topic, linked_number(starter, "u"), summary)


def _not_a_section(page: Page) -> PageNotUnderstood:
    return page.is_not(_("a list of topics"))
