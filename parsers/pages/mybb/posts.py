"""The posts of a page; and PMs, which MyBB shows as posts, with their folders."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from bs4 import Tag

from parsers.errors import _
from parsers.pages.dates import Shown
from parsers.pages.markup import attribute, classes, closest, first, label, linked_number, select
from parsers.pages.model import (
    Envelope,
    Image,
    PageNotUnderstood,
    Piece,
    Post,
    PrivateMessage,
    Theme,
)
from parsers.pages.mybb.body import Body, attached_pictures
from parsers.pages.mybb.calendar import Calendar, date_text, read_dates
from parsers.pages.mybb.page import Block, Page, figure, member_in
from parsers.pages.page import Form, read_form
from parsers.pages.structure.reader import Reader

# The posts of a page, and a PM, which MyBB shows as a post.


def read_posts(page: Page, blocks: Sequence[Block], calendars: Sequence[Calendar]) -> list[Post]:
    edited = [_is_edited(page, block) for block in blocks]
    dates = read_dates([_date_of(page, block) for block in blocks], calendars)
    return [_read_post(page, *post) for post in zip(blocks, dates, edited, strict=True)]


def read_by_structure(
    page: Page, calendars: Sequence[Calendar], theme: Theme, *, live: bool
) -> list[Post]:
    """Its reader only finds the dates: the calendars know how to read them."""
    likeliest = calendars[0]
    found = Reader(
        page.whole_tree(), page.signs, theme, likeliest.now, day_first=likeliest.day_first
    ).posts(needs_ids=live)
    dates = read_dates([post.date for post in found], calendars)
    blocks = [Block(post.id, post.frame[0], post.body) for post in found]
    return [
        _post_of(page, block, (post.author_id, post.author), date, edited=_is_edited(page, block))
        for post, block, date in zip(found, blocks, dates, strict=True)
    ]


def read_pm(page: Page, calendars: Sequence[Calendar]) -> PrivateMessage:
    """Its id is 0 if no button gives it."""
    if [block.id for block in page.blocks] != [0]:
        raise page.is_not(_("a private message"), "post")
    if not page.name:
        raise page.is_not(_("a private message"), "breadcrumb")
    [post] = read_posts(page, page.blocks, calendars)
    pm = linked_number(first(page.blocks[0].frame, page.selectors.pm_buttons), "pmid")
    return PrivateMessage(
        pm or 0,
        post.author_id,
        post.author,
        post.time,
        post.text,
        page.name,
        precision=post.precision,
    )


def _read_post(page: Page, block: Block, date: Shown, edited: bool) -> Post:
    # A custom MyCode that leaves its HTML open makes a body swallow the posts after it.
    if block.body is None or first(block.body, page.selectors.date) is not None:
        raise _lacks(page, "body")
    return _post_of(page, block, _author_of(page, block), date, edited=edited)


def _is_edited(page: Page, block: Block) -> bool:
    return first(block.frame, page.selectors.edited) is not None


def _post_of(
    page: Page, block: Block, by: tuple[int | None, str], date: Shown, *, edited: bool
) -> Post:
    assert block.body is not None
    author_id, author = by
    body = Body(block.body, author, page.selectors)
    boxed = [Image(attachment=n) for _unused, n in attached_pictures(block.frame, page.selectors)]
    whole = _with_images(body.whole(), boxed)
    pieces = body.split() if edited else []
    # Nothing tells with which reply a file came, and the first must not lose what it had.
    pieces[:1] = [_with_images(piece, boxed) for piece in pieces[:1]]
    return Post(
        block.id,
        author_id,
        author,
        date.time,
        whole.text,
        images=whole.images,
        marked=whole.marked,
        precision=date.precision,
        pieces=tuple(pieces),
    )


def _with_images(piece: Piece, images: list[Image]) -> Piece:
    return replace(piece, images=tuple(dict.fromkeys([*piece.images, *images])))


def _date_of(page: Page, block: Block) -> str:
    date = first(block.frame, page.selectors.date)
    if date is None:
        raise _lacks(page, "date")
    # The notice of an edit has a date of its own, and the editor's own words.
    for notice in list(select(date, f"span[id^=edited_by_], {page.selectors.edited}")):
        notice.extract()
    return date_text(date)


def _author_of(page: Page, block: Block) -> tuple[int | None, str]:
    """No id for a guest or a deleted member, whose names are not links."""
    box = first(block.frame, page.selectors.author)
    if box is None:
        raise _lacks(page, "author")
    name = first(box, page.selectors.name) or next(filter(_names_a_member, select(box, "a")), None)
    if name is None:
        raise _lacks(page, "name")
    link = name if name.name == "a" else first(name, "a") or name.find_parent("a")
    # Where a plugin puts names in addresses, the buttons still have the id.
    links = (link, first(block.frame, page.selectors.author_buttons))
    member = next(filter(None, (member_in(attribute(one, "href")) for one in links)), None)
    if member is None and link is not None:
        raise _lacks(page, "author_buttons")
    return member, label(name)


def _names_a_member(link: Tag) -> bool:
    address = attribute(link, "href")
    is_a_profile = "action=profile" in address or "user-" in address
    return is_a_profile and member_in(address) is not None and bool(label(link))


def _lacks(page: Page, selector: str) -> PageNotUnderstood:
    return page.is_not(_("a message"), selector)


# One page of a folder of private messages.

_WIDTH = re.compile(r"width:\s*(\d{1,3}(?:\.\d+)?)")


@dataclass(frozen=True)
class FolderPage:
    """`fullness` is that of all folders, up to 1."""

    rows: list[Envelope]
    fullness: float | None
    form: Form


def read_folder_page(page: Page) -> FolderPage:
    selectors = page.selectors
    form = first(page.frame, selectors.folder)
    if form is None:
        raise _not_a_folder(page, "folder")
    rows: dict[int, Envelope] = {}
    for link in select(form, selectors.pm_link):
        # The link that denies a receipt comes second.
        if (pm := linked_number(link, "pmid")) and not (pm in rows and rows[pm].subject):
            row = closest(link, selectors.row) or link
            named = (member_in(attribute(other, "href")) for other in select(row, "a"))
            member = next(filter(None, named), None)
            rows[pm] = Envelope(pm, label(link), member, "new_pm" not in classes(link))
    boxes = {figure(attribute(box, "name")) for box in select(form, selectors.pm_checkbox)}
    if boxes != rows.keys():
        raise _not_a_folder(page, "pm_link" if boxes - rows.keys() else "pm_checkbox")
    gauge = _WIDTH.search(attribute(first(page.frame, selectors.space_used), "style"))
    fullness = float(gauge[1]) / 100 if gauge else None
    return FolderPage(list(rows.values()), fullness, read_form(form))


def _not_a_folder(page: Page, selector: str) -> PageNotUnderstood:
    return page.is_not(_("a folder of private messages"), selector)
