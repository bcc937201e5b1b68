"""One page of a folder of private messages."""

import re
from dataclasses import dataclass

from parsers.pages.forms import Form, read_form
from parsers.pages.markup import attribute, classes, first, label, linked_number, select
from parsers.pages.model import Envelope, PageNotUnderstood
from parsers.pages.mybb.links import member_in
from parsers.pages.mybb.page import Page, figure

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
            row = link.css.closest(selectors.row) or link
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
    return page.is_not("a folder of private messages", "une boîte de messages privés", selector)
