"""Folders of private messages, and one message."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from bs4 import Tag

from parsers.errors import _
from parsers.pages.markup import (
    as_id,
    attribute,
    closest,
    first,
    label,
    lines,
    linked_number,
    select,
)
from parsers.pages.model import Envelope, PrivateMessage
from parsers.pages.page import Form
from parsers.pages.phpbb2.body import BODY, read_body
from parsers.pages.phpbb2.page import Page
from parsers.pages.phpbb2.topics import POSTED

# A sentence, as against the "0%", "50%" and "100%" of the gauge below it.
_FULLNESS = re.compile(r"[^\W\d]\s+(\d{1,4})\s?%")
_READ_FLAGS = {"message lu", "message déjà lu", "read message"}


@dataclass(frozen=True)
class FolderPage:
    """Newest first. `fullness` is a percentage, and always 100 where there is no limit."""

    rows: list[Envelope]
    goes_on: bool
    fullness: int | None
    form: Form


def read_folder_page(page: Page, start: int) -> FolderPage:
    selectors = page.selectors
    folder = page.form(selectors.folder_field)
    if folder is None or page.bodies:
        raise page.is_not(_("a folder of PMs"), "folder_field")
    rows: dict[int, Envelope] = {}
    for link in page.links(selectors.pm_link):
        if (pm := linked_number(link, "p")) and (pm not in rows or not rows[pm].subject):
            row = closest(link, selectors.row) or link
            member = linked_number(first(row, selectors.author_link), "u")
            rows[pm] = Envelope(pm, label(link), member, _is_read(row))
    if len(rows) < len(list(select(page.frame, selectors.pm_checkbox))):
        raise page.lacks(_("link to each PM"), "pm_link")
    fullness = next(filter(None, map(_FULLNESS.search, page.lines)), None)
    return FolderPage(
        list(rows.values()),
        page.goes_on(start, len(rows)),
        int(fullness[1]) if fullness else None,
        folder.form,
    )


def _is_read(row: Tag) -> bool:
    return any(attribute(flag, "alt").lower() in _READ_FLAGS for flag in select(row, "img"))


def read_pm(page: Page) -> PrivateMessage:
    """Its id is 0 if the page does not give it."""
    selectors = page.selectors
    place = first(page.frame, BODY)
    sender, date, subject = (_heading(page, n) for n in ("De|From", POSTED, "Sujet|Subject"))
    if subject is None and (title := first(page.frame, selectors.pm_subject)):
        subject = label(title)
    if place is None or sender is None or date is None or subject is None:
        setting = "body" if place is None else "pm_heading"
        raise page.is_not(_("a private message"), setting)
    box = place.find_parent("form") or page.frame
    author = page.author_among(select(box, selectors.author_link), sender)
    if author is None:  # guests send no PMs, and those of a deleted member go with the account
        raise page.lacks(_("profile button for the PM"), "author_link")
    pm = as_id(attribute(first(page.frame, selectors.pm_checkbox), "value"))
    shown, own = page.read_date(date), read_body(page.bodies[id(place)], selectors)
    return PrivateMessage(
        pm or 0, author, sender, shown.time, own.text, subject, precision=shown.precision
    )


def _heading(page: Page, labels: str) -> str | None:
    """What follows one of these labels, at the start of a line above the text."""
    for row in select(page.frame, page.selectors.pm_heading):
        if first(row, BODY) is None:
            for line in _lines_of(row):
                if found := re.match(rf"(?:{labels})\s*:\s*", line):
                    return line[found.end() :]
    return None


def _lines_of(row: Tag) -> Iterator[str]:
    buttons = select(row, 'a[href*="privmsg.php"]')
    in_buttons = {id(node) for button in buttons for node in button.descendants}
    nodes = (node for node in row.descendants if id(node) not in in_buttons)
    for _unused, line in groupby(nodes, lambda node: isinstance(node, Tag) and node.name == "br"):
        yield " ".join(words.strip() for words in lines(line))
