"""One page of a topic, or of a section's list of topics."""

import re
from dataclasses import dataclass
from functools import partial

from bs4 import Tag

from parsers.errors import Wording, _
from parsers.pages.dates import DateNotUnderstood, Shown
from parsers.pages.forumactif.body import read_body
from parsers.pages.forumactif.head import Head, closing_words, read_saved_times
from parsers.pages.forumactif.links import (
    SECTION,
    TOPIC,
    Place,
    linked_members,
    member_in,
    offsets,
    place_in,
    places,
)
from parsers.pages.forumactif.page import Block, Page
from parsers.pages.forumactif.selectors import Selectors
from parsers.pages.markup import (
    as_id,
    attribute,
    closest,
    first,
    is_blank,
    label,
    linked_number,
    select,
)
from parsers.pages.model import (
    SECOND,
    Image,
    Member,
    PageNotUnderstood,
    Post,
    TopicRow,
    TopicSummary,
)
from parsers.pages.phpbb2 import topics as phpbb2
from parsers.pages.phpbb2.topics import SectionPage
from parsers.pages.structure.reader import Found, Reader, either_way
from parsers.pages.structure.signs import Unsettled

# Telling which member a name stands for, beside a message or in the list of members.


def author_id(name: Tag | None, frame: Tag, selectors: Selectors) -> int | None:
    if name is not None and (linked := linked_members(name)):
        return linked[0].id
    sign = first(frame, selectors.author_id)
    return as_id(attribute(sign, "data-id")) or member_in(attribute(sign, "href"))


def read_members(page: Page) -> tuple[list[Member], frozenset[int]]:
    """Those on a page of the list of members, and the offsets of its other pages."""
    selectors = page.selectors
    if not page.has(selectors.member_field):
        raise page.is_not(_("the list of members"), "member_field")
    members = linked_members(page.frame)
    for card in select(page.frame, selectors.member_card):
        name = first(card, selectors.member_name)
        if name is not None and (member := author_id(name, card, selectors)):
            members.append(Member(member, label(name)))
    return members, offsets(page.frame, "memberlist")


# One page of a topic, or of a section's list of topics.

# One page of a topic.

# The button stays on a locked topic, with another picture or other words.
_LOCKED = re.compile(r"verrouill|\block|_lock", re.IGNORECASE)


@dataclass(frozen=True)
class TopicPage(phpbb2.TopicPage):
    head: Head


def read_topic_page(page: Page, start: int) -> TopicPage:
    """For a session, which knows at what offset the page starts. No post may be missing."""
    selectors = page.selectors
    buttons = list(select(page.frame, selectors.reply_link))
    place = place_in(page.canonical, TOPIC)
    topic = place.number if place else linked_number(next(iter(buttons), None), "t")
    next_start = _next_start(page, topic, start)
    count = _count(page, start, next_start)
    posts = either_way(
        page.theme, partial(_live_posts, page, count), partial(_live_by_structure, page, count)
    )
    title = label(first(page.frame, selectors.topic_title)) or page.head.title
    section = page.head.section or _last_section_in_path(page)
    if not (topic and title and section):
        lacking = "breadcrumb" if topic and title else "topic_title" if topic else "canonical"
        raise page.is_not(_("a topic"), lacking)
    locked = any(map(_is_locked, buttons))
    return TopicPage(topic, section, title, locked, posts, next_start is not None, page.head)


def _live_posts(page: Page, count: int | None) -> list[Post]:
    blocks, posts = _blocks(page, count), []
    if count not in (None, len(blocks)):
        raise _miscounted()
    for block in blocks:
        if not (date := _date_text(block, page.selectors)):
            raise _lacks(block.id, _("date"), "date")
        posts.append(_read_post(block, page.read_date(date), page.selectors))
    return posts


def _live_by_structure(page: Page, count: int | None) -> list[Post]:
    found = _found(page, count)
    if count not in (None, len(found)):
        raise Unsettled
    return [post.as_post(read_body(post.body, page.selectors)) for post in found]


def read_saved_posts(page: Page) -> list[Post]:
    """It may be an extract."""
    place = place_in(page.canonical, TOPIC) or Place(0, 0, None)
    count = _count(page, place.start, _next_start(page, place.number, place.start))
    return either_way(
        page.theme, partial(_saved_posts, page, count), partial(_saved_by_structure, page, count)
    )


def _saved_by_structure(page: Page, count: int | None) -> list[Post]:
    found = _found(page, count)
    try:
        times = read_saved_times([post.date for post in found], page.head, page.theme, page.now)
    except DateNotUnderstood:  # in figures, which the rest of the page has put in order
        times = [post.shown for post in found]
    pairs = zip(found, times, strict=True)
    return [post.as_post(read_body(post.body, page.selectors), shown) for post, shown in pairs]


def _found(page: Page, count: int | None) -> list[Found]:
    """Members may write HTML, and so a whole post: there must be no more than the page counts."""
    found = Reader(page.whole_tree(), page.signs, page.theme, page.now).posts(count)
    if count is not None and len(found) > count:
        raise Unsettled
    return found


def _saved_posts(page: Page, count: int | None) -> list[Post]:
    """A post with no date, among others that have one, gets the page's."""
    blocks = _blocks(page, count)
    if count is not None and len(blocks) > count:
        raise _miscounted()
    dates = {b.id: text for b in blocks if (text := _date_text(b, page.selectors))}
    if not dates:
        raise _lacks(blocks[0].id, _("date"), "date")
    shown = read_saved_times([*dates.values()], page.head, page.theme, page.now)
    times, undated = dict(zip(dates, shown, strict=True)), Shown(page.now, SECOND)
    return [_read_post(block, times.get(block.id, undated), page.selectors) for block in blocks]


def no_author_ids() -> PageNotUnderstood:
    return PageNotUnderstood(
        _(
            "Posts show no member id, so members cannot be told from guests; let the account "
            "view profiles, or set selectors.author_id to a post's link to its author."
        )
    )


def _last_section_in_path(page: Page) -> int | None:
    links = select(page.frame, page.selectors.breadcrumb)
    path = [place for link in links if (place := place_in(attribute(link, "href"), SECTION))]
    return path[-1].number if path else None


def _next_start(page: Page, topic: int | None, start: int) -> int | None:
    """Whatever the theme, its links to other pages are the ones that name no post."""
    links = (p for p in places(page.frame, TOPIC) if p.number == topic and p.post is None)
    return min((link.start for link in links if link.start > start), default=None)


def _count(page: Page, start: int, next_start: int | None) -> int | None:
    """How many posts the page must have, by what stands outside them."""
    end = next_start or page.head.total
    return None if end is None else end - start


def _blocks(page: Page, count: int | None) -> list[Block]:
    blocks = page.posts.take_apart(count)
    if blocks is None or len({block.id for block in blocks}) < len(blocks):
        raise _miscounted()
    if not blocks:
        raise page.is_not(_("a topic"), "post")
    if all(block.body is None or is_blank(block.body) for block in blocks):
        raise _lacks(blocks[0].id, _("text"), "body")
    for block in blocks:
        if block.body is None:
            raise _lacks(block.id, _("text"), "body")
        if not label(block.name):
            raise _lacks(block.id, _("sure author"), "name")
    return blocks


def _read_post(block: Block, shown: Shown, selectors: Selectors) -> Post:
    assert block.body is not None
    piece = read_body(block.body, selectors)
    images = (*piece.images, *(Image(attachment=number) for number in block.attachments))
    author = author_id(block.name, block.frame, selectors)
    return Post(
        block.id,
        author,
        _name_in(block.name),
        shown.time,
        piece.text,
        marked=piece.marked,
        images=tuple(dict.fromkeys(images)),
        precision=shown.precision,
    )


def _name_in(box: Tag | None) -> str:
    """A theme may put the rank in the same box."""
    linked = [] if box is None else linked_members(box)
    return linked[0].name if linked else label(box).partition("\n")[0].strip()


def _date_text(block: Block, selectors: Selectors) -> str:
    if (date := first(block.frame, selectors.date)) is not None:
        return closing_words(date)
    byline = first(block.frame, selectors.byline)
    # A member may be named like a date.
    return label(byline).split(label(block.name), 1)[-1].strip()


def _is_locked(button: Tag) -> bool:
    icon = first(button, "img")
    file = attribute(icon, "src").rpartition("/")[2]
    return bool(_LOCKED.search(f"{label(button)} {attribute(icon, 'alt')} {file}"))


def _lacks(post: int, wording: Wording, selector: str) -> PageNotUnderstood:
    return PageNotUnderstood(
        _(
            "Post {post} shows no {wording}; run `heraut doctor --post` or set "
            "selectors.{selector} for this theme, or have a moderator mend that post's HTML.",
            post=post,
            wording=wording,
            selector=selector,
        )
    )


def _miscounted() -> PageNotUnderstood:
    return PageNotUnderstood(
        _(
            "The page does not show the posts that it counts; have a moderator mend any post "
            "whose HTML breaks the page, or set selectors.post for this theme."
        )
    )


# One page of a section's list of topics.


def read_section_page(page: Page, section: int, start: int) -> SectionPage:
    own = [place for place in places(page.frame, SECTION) if place.number == section]
    canonical = place_in(page.canonical, SECTION)
    if page.shows_messages or (canonical.number != section if canonical else not own):
        raise page.is_not(_("a list of topics"), "canonical")
    titles = select(page.frame, page.selectors.row_title)
    rows = [row for title in titles if (row := _read_row(page, title))]
    later = (place.start for place in own if place.start > start)
    return SectionPage(rows or _rows_by_links(page), min(later, default=None))


def _read_row(page: Page, title: Tag) -> TopicRow | None:
    place = place_in(attribute(title, "href"), TOPIC)
    row = closest(title, page.selectors.row)
    if place is None or row is None:
        return None
    posts = (link.post for link in places(row, TOPIC) if link.number == place.number)
    figures = re.match(r"[0-9]{1,9}(?![0-9.,])", label(first(row, page.selectors.row_replies)))
    summary = TopicSummary(
        max(filter(None, posts), default=None), int(figures[0]) if figures else None
    )
    # A lone name may be that of the last poster.
    members = linked_members(row)
    return TopicRow(place.number, members[0].id if len(members) == 2 else None, summary)


def _rows_by_links(page: Page) -> list[TopicRow]:
    """However its rows are rewritten, a theme links to each topic's last post."""
    last_posts: dict[int, int] = {}
    for link in places(page.frame, TOPIC):
        if link.post is not None:
            last_posts[link.number] = max(link.post, last_posts.get(link.number, 0))
    return [TopicRow(t, None, TopicSummary(post, None)) for t, post in last_posts.items()]
