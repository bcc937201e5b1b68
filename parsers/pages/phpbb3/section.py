"""One page of a section's list of topics."""

import re
from dataclasses import dataclass

from bs4 import Tag

from parsers.pages.markup import attribute, first, label, linked_number, number_in, select
from parsers.pages.model import PageNotUnderstood, TopicRow, TopicSummary
from parsers.pages.phpbb3.page import Page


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
    if row := title.css.closest(page.selectors.row):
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
    return page.is_not("a list of topics", "une liste de sujets")
