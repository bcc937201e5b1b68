"""Cutting members' texts out of a page, where no one tag encloses them."""

from bs4 import Tag
from bs4.element import PageElement

from parsers.pages.markup import classes, first, select, within
from parsers.pages.phpbb2.selectors import Selectors

# Stands in the frame where a member's text was.
BODY = "member-text"


def cut_out_bodies(frame: Tag, selectors: Selectors) -> dict[int, Tag]:
    """Each text, by the `id()` of the tag that takes its place."""
    bodies, taken = {}, set[int]()
    for opening in list(select(frame, selectors.body)):
        # Some themes give the same class to all of a post's column.
        if id(opening) in taken or (opening.name != "span" and first(opening, selectors.date)):
            continue
        # Unless told, bs4 searches a loose tag for its kind at every match.
        body, place = Tag(name="div", is_xml=False), Tag(name=BODY, is_xml=False)
        parts = [opening, *_run_on(opening, selectors)]
        opening.insert_before(place)
        body.extend(parts)
        taken.update(map(id, body.descendants))
        bodies[id(place)] = body
    return bodies


def is_the_forums(link: Tag) -> bool:
    """The links that a member can type, a profile's website included, open in another window."""
    return not link.has_attr("target") and "postlink" not in classes(link)


def forum_links(frame: Tag, css: str) -> list[Tag]:
    return list(filter(is_the_forums, select(frame, css)))


def _run_on(opening: Tag, selectors: Selectors) -> list[PageElement]:
    """Each quote closes the body's tag, and ill-nested BBCode leaves text outside any."""
    parts: list[PageElement] = []
    reopened, buttons = 0, f"{selectors.author_link}, {selectors.anchor}"
    for node in opening.next_siblings:
        if isinstance(node, Tag) and any(map(is_the_forums, within([node], buttons))):
            break
        parts.append(node)
        if isinstance(node, Tag) and node.css.match(selectors.body):
            reopened = len(parts)
    return parts if opening.name == "span" else parts[:reopened]
