"""Folders of private messages, and one message."""

import re
from dataclasses import dataclass

from bs4 import Tag

from parsers.errors import _
from parsers.pages.forumactif.body import read_body
from parsers.pages.forumactif.head import closing_words, split_off_time
from parsers.pages.forumactif.links import addresses, linked_members, offsets
from parsers.pages.forumactif.page import Page
from parsers.pages.forumactif.topics import author_id
from parsers.pages.markup import as_id, attribute, closest, first, label, number_in, select
from parsers.pages.model import Envelope, PageNotUnderstood, PrivateMessage
from parsers.pages.page import read_form
from parsers.pages.phpbb2 import mail as phpbb2


@dataclass(frozen=True)
class PmRow(Envelope):
    """No member's HTML reaches a folder's page, so its word beats that of the PM's own page.

    The date ends `date`.
    """

    address: str
    name: str


def read_folder_page(page: Page, start: int) -> phpbb2.FolderPage:
    selectors = page.selectors
    field = first(page.frame, selectors.folder_field)
    form = None if field is None else field.find_parent("form")
    if form is None:
        raise _not_a_folder(page, "folder_field")
    boxes = list(select(form, selectors.pm_checkbox))
    gauge = re.search(r"([0-9]{1,3})\s?%", label(first(page.frame, selectors.folder_gauge)))
    lists_more = len(list(select(form, selectors.row_title))) > len(boxes)
    if lists_more or (not boxes and any("mode=read" in url for url in addresses(form))):
        raise _not_a_folder(page, "pm_checkbox")
    return phpbb2.FolderPage(
        rows=[_read_row(page, box) for box in boxes],
        goes_on=any(other > start for other in offsets(page.frame, "privmsg")),
        fullness=int(gauge[1]) if gauge else None,
        form=read_form(form),
    )


def _read_row(page: Page, checkbox: Tag) -> PmRow:
    selectors, pm = page.selectors, as_id(attribute(checkbox, "value"))
    row = closest(checkbox, selectors.row)
    if row is None or pm is None:
        raise _not_a_folder(page, "row" if row is None else "pm_checkbox")
    title, date = first(row, selectors.row_title), first(row, selectors.row_date)
    if title is None or date is None:
        raise _not_a_folder(page, "row_title" if title is None else "row_date")
    member = next(iter(linked_members(row)), None)
    number, name = (member.id, member.name) if member else (None, "")
    address = attribute(title, "href")
    return PmRow(pm, label(title), number, True, address, name, date=closing_words(date))


def read_listed_pm(page: Page, row: PmRow) -> PrivateMessage:
    frame, text = _take_apart(page)
    sender = (row.member, row.name) if row.member else _sender(page, frame)
    _unused, shown = split_off_time(row.date, page.theme, page.now)
    return PrivateMessage(row.id, *sender, shown.time, text, row.subject, precision=shown.precision)


def read_saved_pm(page: Page) -> PrivateMessage:
    frame, text = _take_apart(page)
    date = first(frame, page.selectors.pm_date)
    if date is None:
        raise _not_a_pm(page, "pm_date")
    rest, shown = split_off_time(closing_words(date), page.theme, page.now)
    subject = label(first(frame, page.selectors.pm_subject)) or rest
    pm = next(filter(None, (number_in(url, "p") for url in addresses(frame))), 0)
    sender = _sender(page, frame)
    return PrivateMessage(pm, *sender, shown.time, text, subject, precision=shown.precision)


def _take_apart(page: Page) -> tuple[Tag, str]:
    frame = first(page.frame, page.selectors.pm)
    body = None if frame is None else first(frame, page.selectors.pm_body)
    if frame is None or body is None:
        raise _not_a_pm(page, "pm" if frame is None else "pm_body")
    body.extract()
    for aside in list(select(body, page.selectors.asides)):
        aside.extract()
    return frame, read_body(body, page.selectors).text


def _sender(page: Page, frame: Tag) -> tuple[int | None, str]:
    """A second one may be the real one, after another that the sender typed."""
    names = list(select(frame, page.selectors.pm_sender))
    if len(names) != 1 or not label(names[0]):
        raise _not_a_pm(page, "pm_sender")
    return author_id(names[0], frame, page.selectors), label(names[0])


def _not_a_pm(page: Page, selector: str) -> PageNotUnderstood:
    return page.is_not(_("a private message"), selector)


def _not_a_folder(page: Page, selector: str) -> PageNotUnderstood:
    return page.is_not(_("a folder of private messages"), selector)
