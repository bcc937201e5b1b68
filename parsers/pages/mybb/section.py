"""One page of a section's list of topics."""

from dataclasses import dataclass

from bs4 import Tag

from parsers.pages.markup import attribute, first, label, select
from parsers.pages.model import PageNotUnderstood
from parsers.pages.mybb.links import member_in
from parsers.pages.mybb.page import Page, figure


@dataclass(frozen=True)
class TopicRow:
    """The shadow that a moved topic leaves has that topic's id, is `closed`, and has no count.

    `starter` is None for a guest, and in a theme that does not say.
    """

    topic: int
    starter: int | None
    replies: int | None
    closed: bool


def read_rows(page: Page) -> list[TopicRow]:
    selectors = page.selectors
    rows = [_read_row(page, title) for title in select(page.frame, selectors.row_title)]
    if not rows and page.has(selectors.row_replies):
        raise _not_a_section(page, "row_title")
    if not rows and not page.has(selectors.topic_list):
        raise _not_a_section(page, "topic_list")
    return rows


def _read_row(page: Page, title: Tag) -> TopicRow:
    selectors = page.selectors
    topic, row = figure(attribute(title, "id")), title.css.closest(selectors.row)
    if topic is None or row is None:
        raise _not_a_section(page, "row")
    return TopicRow(
        topic,
        starter=member_in(attribute(first(row, selectors.row_starter), "href")),
        replies=figure(label(first(row, selectors.row_replies))),
        closed=first(row, selectors.row_closed) is not None,
    )


def _not_a_section(page: Page, selector: str) -> PageNotUnderstood:
    return page.is_not("a list of topics", "une liste de sujets", selector)
