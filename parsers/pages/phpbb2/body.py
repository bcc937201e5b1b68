"""What a member wrote, less the quotes, signature and notices that phpBB 2 mixes with it."""

import re

from bs4 import Tag
from bs4.element import AttributeValueList, NavigableString, PageElement

from parsers.errors import _
from parsers.pages.body import marked_words, own_images, own_words
from parsers.pages.markup import attribute, classes, drop_what_follows, first, select, within
from parsers.pages.model import SIGNATURE_RULE, PageNotUnderstood, Piece
from parsers.pages.phpbb2.selectors import Selectors

_EDIT_NOTICE = re.compile(r"Dernière édition par |Last edited by ")
_QUOTE_HEADING = re.compile(r"(?:.* (?:a écrit|wrote)|Citation|Quote)\s?:\s*")
_LAYOUT = {"table", "tbody", "tr", "td", "div", "dl", "dd", "fieldset"}
# The page keeps only the picture; each stock one is given the shortest of its codes.
_SMILEY_FILE = re.compile(r"icon_(\w+)\.\w+\Z")
_SMILIES = {
    **{name: f":{name}:" for name in "lol cry evil twisted idea arrow mrgreen".split()},
    "biggrin": ":D",
    "smile": ":)",
    "sad": ":(",
    "surprised": ":o",
    "eek": ":shock:",
    "confused": ":?",
    "cool": "8)",
    "mad": ":x",
    "razz": ":P",
    "redface": ":oops:",
    "rolleyes": ":roll:",
    "wink": ";)",
    "exclaim": ":!:",
    "question": ":?:",
    "neutral": ":|",
}


def read_body(body: Tag, selectors: Selectors) -> Piece:
    """It rewrites `body` into the markup that all engines share."""
    _cut_what_the_forum_added(body)
    for quote in list(select(body, selectors.quote)):
        _box_around(quote, body).name = "blockquote"
    for smiley in select(body, selectors.smiley):
        restore_smiley(smiley)
    for code in list(select(body, selectors.code)):
        text, box = own_words(code).replace("\xa0", " "), _box_around(code, body)
        box.name, box.string = "pre", text
    _check_for_unknown_quotes(body)
    foreign = list(select(body, selectors.not_typed))
    return Piece(
        own_words(body, foreign), tuple(own_images(body, foreign)), marked_words(body, foreign)
    )


def restore_smiley(smiley: Tag) -> None:
    file = _SMILEY_FILE.search(attribute(smiley, "src"))
    smiley["alt"] = _SMILIES.get(file[1], "") if file else ""
    smiley["class"] = AttributeValueList(["smilies"])


def _cut_what_the_forum_added(body: Tag) -> None:
    start = next(filter(_starts_an_addition, body.descendants), None)
    if start is None:
        return
    drop_what_follows(start)
    start.extract()


def _starts_an_addition(node: PageElement) -> bool:
    """A line break that was typed has raw newlines around it; those that phpBB adds have none."""
    if not isinstance(node, NavigableString) or not _is_break(before := node.previous_sibling):
        return False
    if node == SIGNATURE_RULE:
        return _is_break(node.next_sibling)
    return bool(before and _is_break(before.previous_sibling) and _EDIT_NOTICE.match(node))


def _is_break(node: PageElement | None) -> bool:
    return isinstance(node, Tag) and node.name == "br"


def _box_around(cell: Tag, body: Tag) -> Tag:
    """The table or the block that holds a quote or a piece of code together with its heading."""
    box = cell
    while box.name not in ("table", "blockquote") and (parent := box.parent) is not None:
        if parent is body or parent.name not in _LAYOUT or _holds_prose(parent):
            break
        box = parent
    return box


def _holds_prose(tag: Tag) -> bool:
    return "postbody" in classes(tag) or any(
        "postbody" in classes(child) if isinstance(child, Tag) else child.get_text().strip()
        for child in tag.contents
    )


def _check_for_unknown_quotes(body: Tag) -> None:
    """A quote that is not recognised would pass for its author's own words."""
    pending = [(body, False)]
    while pending:
        tag, is_boxed = pending.pop()
        # No BBCode gives such a tag.
        is_the_themes = tag.name in ("b", "strong", "legend", "dt", "th") or (
            classes(tag) and {"postbody", "postlink"}.isdisjoint(classes(tag))
        )
        only = tag.contents[0] if len(tag.contents) == 1 else None
        if is_boxed and is_the_themes and isinstance(only, str) and _QUOTE_HEADING.fullmatch(only):
            raise PageNotUnderstood(
                _(
                    "This theme's quotes cannot be told from a member's own words; give the "
                    "selector quote in the forum's configuration."
                )
            )
        pending += (
            (child, is_boxed or (child.name in _LAYOUT and "postbody" not in classes(child)))
            for child in tag.contents
            if isinstance(child, Tag) and child.name != "blockquote"
        )


# Cutting members' texts out of a page, where no one tag encloses them.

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
