"""One page of a section's list of topics."""

import re

from bs4 import Tag

from parsers.pages.forumactif.links import SECTION, TOPIC, linked_members, place_in, places
from parsers.pages.forumactif.page import Page
from parsers.pages.markup import attribute, first, label, select
from parsers.pages.model import TopicRow, TopicSummary
from parsers.pages.phpbb2.section import SectionPage


def read_section_page(page: Page, section: int, start: int) -> SectionPage:
    own = [place for place in places(page.frame, SECTION) if place.number == section]
    canonical = place_in(page.canonical, SECTION)
    if page.shows_messages or (canonical.number != section if canonical else not own):
        raise page.is_not("a list of topics", "une liste de sujets", "canonical")
    titles = select(page.frame, page.selectors.row_title)
    rows = [row for title in titles if (row := _read_row(page, title))]
    later = (place.start for place in own if place.start > start)
    return SectionPage(rows or _rows_by_links(page), min(later, default=None))


def _read_row(page: Page, title: Tag) -> TopicRow | None:
    place = place_in(attribute(title, "href"), TOPIC)
    row = title.css.closest(page.selectors.row)
    if place is None or row is None:
        return None
    posts = (link.post for link in places(row, TOPIC) if link.number == place.number)
    figures = re.match(r"[0-9]{1,9}(?![0-9.,])", label(first(row, page.selectors.row_replies)))
    summary = TopicSummary(
        max(filter(None, posts), default=None), int(figures[0]) if figures else None
    )
    # A lone name may be that of the last poster.
    members = linked_members(row)
    return TopicRow(place.number, members[0].id if len(members) == 2 else None, summary)


def _rows_by_links(page: Page) -> list[TopicRow]:
    """However its rows are rewritten, a theme links to each topic's last post."""
    last_posts: dict[int, int] = {}
    for link in places(page.frame, TOPIC):
        if link.post is not None:
            last_posts[link.number] = max(link.post, last_posts.get(link.number, 0))
    return [TopicRow(t, None, TopicSummary(post, None)) for t, post in last_posts.items()]
