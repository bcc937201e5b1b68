"""One page of a section's list of topics."""

import re
from dataclasses import dataclass

from bs4 import Tag

from parsers.pages.markup import first, label, linked_number, number_in, select
from parsers.pages.model import PageNotUnderstood, TopicRow, TopicSummary
from parsers.pages.phpbb3.page import Page


@dataclass(frozen=True)
class SectionPage:
    rows: list[TopicRow]
    next_start: int | None


def read_section_page(page: Page) -> SectionPage:
    address, selectors = page.canonical, page.selectors
    if page.notice is not None or "viewforum" not in address:
        raise _not_a_section(page)
    titled = ((row, first(row, selectors.row_title)) for row in select(page.frame, selectors.row))
    # Rows without a topic's title are subsections or adverts.
    rows = [_read_row(page, row, title) for row, title in titled if title is not None]
    paging = page.paging()
    if not rows and (paging.total != 0 or page.has(selectors.row_title)):
        raise _not_a_section(page)
    start = number_in(address, "start") or 0
    return SectionPage(rows, min((other for other in paging.starts if other > start), default=None))


def _read_row(page: Page, row: Tag, title: Tag) -> TopicRow:
    selectors = page.selectors
    topic = linked_number(title, "t")
    linked_posts = (linked_number(link, "p") for link in select(row, selectors.row_last_post))
    last_post = next(filter(None, linked_posts), None)
    replies = re.search(r"\d{1,12}", label(first(row, selectors.row_replies)))
    if topic is None or last_post is None or replies is None:
        raise _not_a_section(page)
    starter = first(row, selectors.row_starter)
    return TopicRow(topic, linked_number(starter, "u"), TopicSummary(last_post, int(replies[0])))


def _not_a_section(page: Page) -> PageNotUnderstood:
    return page.is_not("a list of topics", "une liste de sujets")
