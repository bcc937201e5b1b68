"""Folders of private messages, and one message."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime

from bs4 import Tag

from parsers.errors import _
from parsers.pages.markup import (
    as_id,
    attribute,
    closest,
    first,
    label,
    linked_number,
    number_in,
    select,
)
from parsers.pages.model import Envelope, PageNotUnderstood, PrivateMessage
from parsers.pages.page import Form, read_form
from parsers.pages.phpbb3.page import Page

_PM_ID = re.compile(r"post-([0-9]{1,12})")
_ISO_TIME = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d[+-]\d\d:\d\d")
_UNREAD = "[class*=unread]"


@dataclass(frozen=True)
class FolderPage:
    """A withdrawn PM keeps its row, and its room, until deleted."""

    rows: list[Envelope]
    total: int | None
    starts: frozenset[int]
    held: bool
    form: Form


@dataclass(frozen=True)
class PmView:
    """`time` is None unless the account shows its dates in ISO 8601."""

    id: int
    author_id: int | None
    author: str
    subject: str
    text: str
    time: datetime | None

    def sent_at(self, time: datetime) -> PrivateMessage:
        return PrivateMessage(self.id, self.author_id, self.author, time, self.text, self.subject)


def read_folder_page(page: Page, folder: int) -> FolderPage:
    selectors = page.selectors
    form = first(page.frame, selectors.folder)
    if form is None or number_in(attribute(form, "action"), "f") != folder:
        raise _not_a_folder(page)
    rows = [_read_row(page, box) for box in select(form, selectors.pm_checkbox)]
    paging = page.paging()
    titles = list(select(form, selectors.row_title))
    # An empty folder shows no count.
    if len(rows) < len(titles) or (not rows and (paging.total or paging.starts)):
        raise _not_a_folder(page)
    held = page.has(selectors.release_link)
    return FolderPage(rows, paging.total, paging.starts, held, read_form(form))


def _read_row(page: Page, checkbox: Tag) -> Envelope:
    pm = as_id(attribute(checkbox, "value"))
    row = closest(checkbox, page.selectors.row)
    title = None if row is None else first(row, page.selectors.row_title)
    if row is None or title is None or pm is None:
        raise _not_a_folder(page)
    member = linked_number(first(row, page.selectors.profile_link), "u")
    is_unread = row.css.match(_UNREAD) or first(row, _UNREAD) is not None
    return Envelope(pm, label(title), member, not is_unread)


def read_pm_view(page: Page, pm: int | None) -> PmView:
    """With no `pm`, whichever the page shows."""
    selectors = page.selectors
    shown = {
        int(numbered[1]): block
        for block in page.blocks
        if (numbered := _PM_ID.fullmatch(attribute(block.frame, "id")))
    }
    pm = next(iter(shown), 0) if pm is None else pm
    block = shown.get(pm)
    byline = None if block is None else first(block.frame, selectors.byline)
    # The sender is named before the recipients.
    name = None if byline is None else first(byline, selectors.name)
    if block is None or block.body is None or byline is None or name is None:
        raise page.is_not(_("a private message"))
    return PmView(
        id=pm,
        author_id=page.member_named_by(name),
        author=label(name),
        subject=label(first(block.frame, selectors.pm_subject)),
        text=page.words(block.body),
        time=_time_before(name, byline),
    )


def _time_before(name: Tag, byline: Tag) -> datetime | None:
    """Only what precedes the names is searched, as a member may be named like a date."""
    for node in byline.descendants:
        if node is name:
            break
        if isinstance(node, str) and (shown := _ISO_TIME.search(node)):
            with suppress(ValueError, OverflowError):
                return datetime.fromisoformat(shown[0]).astimezone(UTC)
    return None


def read_quoted_time(page: Page, sender: str) -> datetime | None:
    """When a PM was sent, from the form that quotes it; None if the form does not say."""
    quoting = page.form(page.selectors.posting_form)
    # The name comes first, half escaped, and may itself look like attributes.
    name = r"\s*".join(rf"\\?{re.escape(sign)}" for sign in "".join(sender.split()))
    pattern = rf"""\s*\[quote=["']?{name}["']?(?: msg_id=\d+)? time=(\d{{9,11}}) user_id=\d+\]"""
    opening = re.match(pattern, quoting.form.fields.get("message", "")) if quoting else None
    return datetime.fromtimestamp(int(opening[1]), UTC) if opening else None


def _not_a_folder(page: Page) -> PageNotUnderstood:
    return page.is_not(_("a folder of private messages"))
