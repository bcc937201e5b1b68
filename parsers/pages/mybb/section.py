"""One page of a section's list of topics."""

from dataclasses import dataclass

from bs4 import Tag

from parsers.pages.markup import attribute, first, label, select
from parsers.pages.model import PageNotUnderstood, TopicRow, TopicSummary
from parsers.pages.mybb.links import member_in
from parsers.pages.mybb.page import Page, figure


@dataclass(frozen=True)
class Row(TopicRow):
    """No row names its last post. The shadow of a moved topic is `closed`, and has no count."""

    closed: bool


def read_rows(page: Page) -> list[Row]:
    selectors = page.selectors
    rows = [_read_row(page, title) for title in select(page.frame, selectors.row_title)]
    if not rows and page.has(selectors.row_replies):
        raise _not_a_section(page, "row_title")
    if not rows and not page.has(selectors.topic_list):
        raise _not_a_section(page, "topic_list")
    return rows


def _read_row(page: Page, title: Tag) -> Row:
    selectors = page.selectors
    topic, row = figure(attribute(title, "id")), title.css.closest(selectors.row)
    if topic is None or row is None:
        raise _not_a_section(page, "row")
    return Row(
        topic,
        starter=member_in(attribute(first(row, selectors.row_starter), "href")),
        summary=TopicSummary(None, figure(label(first(row, selectors.row_replies)))),
        closed=first(row, selectors.row_closed) is not None,
    )


def _not_a_section(page: Page, selector: str) -> PageNotUnderstood:
    return page.is_not("a list of topics", "une liste de sujets", selector)
