"""One page of a section's list of topics."""

import re
from dataclasses import dataclass

from bs4 import Tag

from parsers.pages.markup import label, linked_number, select, sentence
from parsers.pages.model import TopicRow, TopicSummary
from parsers.pages.phpbb2.page import Page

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
        raise page.is_not("a list of topics", "une liste de sujets", "new_topic_link")
    rows: dict[int, TopicRow] = {}
    for title in page.links(selectors.row_title):
        if (topic := linked_number(title, "t")) and topic not in rows:
            rows[topic] = _read_row(page, topic, title.css.closest(selectors.row) or title)
    if not rows and any(linked_number(link, "t") for link in page.links("a[href*=viewtopic]")):
        raise page.lacks("titles of topics", "titres des sujets", "row_title")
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
