"""One page of a topic, or of a section's list of topics."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice, takewhile

from bs4 import Tag
from bs4.element import NavigableString

from parsers.errors import _
from parsers.pages.dates import DateNotUnderstood, Shown
from parsers.pages.markup import (
    attribute,
    closest,
    first,
    label,
    lines,
    linked_number,
    select,
    sentence,
    within,
)
from parsers.pages.model import PageNotUnderstood, Post, TopicRow, TopicSummary
from parsers.pages.phpbb2.body import BODY, read_body
from parsers.pages.phpbb2.page import Page
from parsers.pages.structure.reader import Reader, either_way

# One page of a topic. No tag encloses a post: it is the rows that follow its anchor.

POSTED = r"Posté le|Publié le|Envoyé le|Écrit le|Posted(?: on)?"

_POST_ID = re.compile(r"p?([1-9][0-9]{0,11})")
_DATE_LABEL = re.compile(rf"\s*(?:{POSTED})\b")
_SUBJECT_LABEL = re.compile(r"\b(?:Sujet|Titre|Post subject|Subject)\b", re.IGNORECASE)
_POST_COUNT = re.compile(r"\s*(?:Messages|Posts)\s*:\s*\d+\s*")
_LOCKED = re.compile(r"verrouill|locked", re.IGNORECASE)
# "Posté le : <b>Hier</b> à 12:00" takes three.
_DATE_NODES = 4


@dataclass(frozen=True)
class TopicPage:
    """`goes_on` says that there may be posts after these."""

    topic: int
    section: int
    title: str
    locked: bool
    posts: list[Post]
    goes_on: bool


def read_topic_page(page: Page, start: int) -> TopicPage:
    posts, selectors = read_posts(page, live=True), page.selectors
    title = first(page.frame, selectors.topic_title)
    reply = first(page.frame, selectors.reply_link)
    topic = linked_number(reply, "t") or linked_number(title, "t")
    section = linked_number(first(page.frame, selectors.new_topic_link), "f")
    if topic is None:
        raise page.lacks(_("button to reply"), "reply_link")
    if section is None:
        raise page.lacks(_("link to its section"), "new_topic_link")
    button = "" if reply is None else label(reply) + attribute(reply.find("img"), "alt")
    locked = page.has(selectors.lock) or _LOCKED.search(button) is not None
    heading = label(title) or label(page.frame.find("title")).partition(" - ")[2]
    return TopicPage(topic, section, heading, locked, posts, page.goes_on(start, len(posts)))


def read_posts(page: Page, *, live: bool = False) -> list[Post]:
    return either_way(
        page.theme, partial(_by_selectors, page), partial(_by_structure, page, live=live)
    )


def _by_structure(page: Page, *, live: bool) -> list[Post]:
    theme = replace(page.theme, zone=page.zone or page.theme.zone)
    posts = Reader(page.whole_tree(), page.signs, theme, page.now).posts(needs_ids=live)
    return [found.as_post(read_body(found.body, page.selectors)) for found in posts]


def _by_selectors(page: Page) -> list[Post]:
    heads = _heads(page)
    if not heads:
        raise page.is_not(_("a topic"), "anchor" if page.bodies else "body")
    # Some themes put the date in a row above the anchor's.
    last = _rows(list(heads.values())[-1], set())
    if not _date_starts(page, last, None):
        heads = {post: head.find_previous_sibling() or head for post, head in heads.items()}
    holders = {id(tag) for head in heads.values() for tag in (head, *head.parents)}
    blocks = {post: _rows(head, holders) for post, head in heads.items()}
    # An anchor with neither text nor date is one of the theme's own, such as a row's number.
    posts = [
        _read_post(page, post, rows)
        for post, rows in blocks.items()
        if any(within(rows, BODY)) or _date_starts(page, rows, None)
    ]
    if not posts:
        raise page.is_not(_("a topic"), "body")
    _check_that_none_is_missed(page, posts)
    return posts


def _heads(page: Page) -> dict[int, Tag]:
    """Each post's first row: the smallest around its anchor with a text, but no other's anchor."""
    anchors: dict[int, Tag] = {}
    posts_in: dict[int, set[int]] = defaultdict(set)
    for anchor in select(page.frame, page.selectors.anchor):
        if numbered := _POST_ID.fullmatch(attribute(anchor, "name") or attribute(anchor, "id")):
            anchors.setdefault(int(numbered[1]), anchor)
            for parent in anchor.parents:
                posts_in[id(parent)].add(int(numbered[1]))
    with_text = {id(parent) for place in select(page.frame, BODY) for parent in place.parents}
    heads = {}
    for post, head in anchors.items():
        while id(head) not in with_text and head.parent and len(posts_in[id(head.parent)]) == 1:
            head = head.parent
        heads[post] = head
    return heads


def _rows(head: Tag, holders: set[int]) -> list[Tag]:
    later = (row for row in head.next_siblings if isinstance(row, Tag))
    return [head, *takewhile(lambda row: id(row) not in holders, later)]


def _read_post(page: Page, post: int, rows: Sequence[Tag]) -> Post:
    selectors = page.selectors
    place = next(within(rows, BODY), None)
    name = next(filter(label, within(rows, selectors.name)), None)
    if place is None:
        raise page.lacks(_("text for post {post}", post=post), "body")
    if name is None:
        raise page.lacks(_("author for post {post}", post=post), "name")
    author = page.author_among(within(rows, selectors.author_link), label(name))
    if author is None and any(map(_POST_COUNT.fullmatch, _lines_in(rows, name))):
        raise page.lacks(_("profile button for post {post}", post=post), "author_link")
    shown, own = _read_time(page, post, rows, name), read_body(page.bodies[id(place)], selectors)
    return Post(
        post,
        author,
        label(name),
        shown.time,
        own.text,
        images=own.images,
        marked=own.marked,
        precision=shown.precision,
    )


def _lines_in(rows: Sequence[Tag], name: Tag | None) -> Iterator[NavigableString]:
    """Less the author's name, which may be made to look like anything."""
    in_name = set() if name is None else set(map(id, name.descendants))
    return (node for row in rows for node in lines(row.descendants) if id(node) not in in_name)


def _date_starts(page: Page, rows: Sequence[Tag], name: Tag | None) -> list[list[str]]:
    """The words from each place where the date may start, likeliest first.

    A member's location and a post's subject stand beside it, and may be written like dates.
    """
    cells = [list(_lines_in([cell], name)) for cell in within(rows, page.selectors.date)]
    for nodes in (*cells, list(_lines_in(rows, name))):
        for rank, node in enumerate(nodes):
            if _DATE_LABEL.match(node):
                return [list(islice(nodes, rank, rank + _DATE_NODES))]
    anchors = within(rows, page.selectors.anchor)
    beside_the_name = {id(anchor.find_parent("td")) for anchor in anchors} - {id(None)}
    return [
        list(nodes[:_DATE_NODES])
        for nodes in sorted(
            filter(None, cells), key=lambda c: id(c[0].find_parent("td")) in beside_the_name
        )
        if not any(map(_POST_COUNT.fullmatch, nodes))
    ]


def _read_time(page: Page, post: int, rows: Sequence[Tag], name: Tag) -> Shown:
    failure: PageNotUnderstood | None = None
    for nodes in _date_starts(page, rows, name):
        for count in range(1, len(nodes) + 1):
            try:
                return page.read_date(_SUBJECT_LABEL.split(" ".join(nodes[:count]))[0])
            except DateNotUnderstood as error:
                failure = failure or error
    raise failure or page.lacks(_("date for post {post}", post=post), "date")


def _check_that_none_is_missed(page: Page, posts: list[Post]) -> None:
    quotable = {linked_number(link, "p") for link in page.links('a[href*="mode=quote"]')}
    if missed := quotable - {None} - {post.id for post in posts}:
        post = missed.pop()
        raise page.lacks(_("anchor for post {post}", post=post), "anchor")


# One page of a section's list of topics.

_RIGHT = r"(?:Vous (?:(ne )?pouvez(?: pas)?)|You can(not)?) (?:{})"
_REPLYING, _EDITING = "répondre|reply", "éditer|modifier|edit"


@dataclass(frozen=True)
class SectionPage:
    """The rights are the reader's; None if the page does not list them."""

    rows: list[TopicRow]
    next_start: int | None
    may_reply: bool | None = None
    may_edit: bool | None = None


def read_section_page(page: Page, section: int, start: int) -> SectionPage:
    selectors = page.selectors
    buttons = page.links(selectors.new_topic_link)
    if page.bodies or section not in (linked_number(button, "f") for button in buttons):
        raise page.is_not(_("a list of topics"), "new_topic_link")
    rows: dict[int, TopicRow] = {}
    for title in page.links(selectors.row_title):
        if (topic := linked_number(title, "t")) and topic not in rows:
            rows[topic] = _read_row(page, topic, closest(title, selectors.row) or title)
    if not rows and any(linked_number(link, "t") for link in page.links("a[href*=viewtopic]")):
        raise page.lacks(_("titles of topics"), "row_title")
    pages = (link for link in page.links(selectors.page_link) if not linked_number(link, "t"))
    later = [offset for link in pages if (offset := linked_number(link, "start") or 0) > start]
    return SectionPage(
        list(rows.values()), min(later, default=None), _may(page, _REPLYING), _may(page, _EDITING)
    )


def _read_row(page: Page, topic: int, row: Tag) -> TopicRow:
    links = list(select(row, "a[href]"))
    last_post = next(filter(None, (linked_number(link, "p") for link in links)), None)
    # The replies come before the views; a title or a name in figures is inside a link.
    cells = (cell for cell in select(row, page.selectors.row_replies) if cell.find("a") is None)
    replies = next((int(n) for n in map(label, cells) if n.isdecimal() and len(n) < 10), None)
    # A lone name may be that of the last poster.
    members = list(filter(None, (linked_number(link, "u") for link in links)))
    starter = members[0] if len(members) == 2 else None
    return TopicRow(topic, starter, TopicSummary(last_post, replies))


def _may(page: Page, verbs: str) -> bool | None:
    lists = {id(node.parent): node.parent for node in page.lines if node.strip() in ("Vous", "You")}
    said = " ".join(sentence(rights, 1000) for rights in lists.values())
    found = re.search(_RIGHT.format(verbs), said)
    return None if found is None else not any(found.groups())
