"""The author's own words and images in the body of a post."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field
from urllib.parse import unquote

from bs4 import Tag
from bs4.element import NavigableString, PageElement, PreformattedString

from parsers.images import full_size, is_web_address, links_to_image
from parsers.pages.markup import attribute, classes
from parsers.pages.model import WORD_JOINER, Image

# The author's own words in the body of a post.

_BLOCKS = {
    *("address", "article", "aside", "blockquote", "center", "dd", "details", "div", "dl", "dt"),
    *("fieldset", "figure", "h1", "h2", "h3", "h4", "h5", "h6", "hr", "legend", "li", "ol", "p"),
    *("pre", "section", "summary", "table", "td", "th", "tr", "ul"),
}
_QUOTED_OR_STRUCK = {"blockquote", "cite", "s", "del", "strike"}
_NOT_PROSE = {"button", "iframe", "noscript", "object", "script", "select", "style", "svg"}
_STRUCK_STYLE = re.compile(r"text-decoration[\w-]*\s*:[^;]*line-through", re.IGNORECASE)
_STRUCK_CLASS = re.compile(r"(?:^|[-_])(?:strike|strikethrough|line-through)$")
_SMILEY_CLASSES = {"smilies", "smilie", "emoji"}
_SHORTENED_URL = re.compile(r"(\S{20,}) \.\.\. (\S{5,})")
_BOARD_PAGE = re.compile(r"\w+\.php\S*")
_BOXES = ("blockquote", "pre")
_MOST_BOXES, _LONGEST_SHEET, _WORDS_TO_A_FIGURE = 50, 2000, 6
_WROTE = re.compile(r"\s*(?:a écrit|wrote)\b.*", re.IGNORECASE)
_UNQUOTABLE = r'["\[\]]'
_SOURCE_NEWLINE = re.compile(r"[\r\n]+")


def marked_words(body: Tag, foreign: Sequence[Tag] = (), quotes: Sequence[Tag] = ()) -> str:
    """Empty unless it has code, which is no move, or quotes a sheet, which may complete one.

    `quotes` are those of an engine that does not make them a `blockquote`.
    """
    boxes = [tag for tag in body.descendants if isinstance(tag, Tag) and tag.name in _BOXES]
    marks = {id(box): mark for box in (*boxes, *quotes)[:_MOST_BOXES] if (mark := _marked(box))}
    return own_words(body, foreign, marks) if marks else ""


def _marked(box: Tag) -> str:
    title = None if box.name == "pre" else box.find(("cite", "dt"))
    inside = Tag(name="pre" if box.name == "pre" else "div")
    if box.find("blockquote") or len(box.get_text()) > _LONGEST_SHEET:
        return "[code][/code]" if box.name == "pre" else ""
    inside.extend(copy(child) for child in box.contents)
    text = own_words(inside, inside.find_all("dt", limit=1)).replace("[", "(")
    if box.name == "pre":
        return f"[code]{text}[/code]"
    # Only what is mostly figures is kept of a quote: the rest is someone else's writing.
    is_a_sheet = _WORDS_TO_A_FIGURE * len(re.findall(r"\d+", text)) >= len(text.split()) > 0
    source = _WROTE.sub("", " ".join(title.get_text(" ").split())) if title else ""
    return f'[quote="{re.sub(_UNQUOTABLE, "", source)[:100]}"]{text}[/quote]' if is_a_sheet else ""


def own_words(
    body: Tag, foreign: Iterable[Tag] = (), marks: Mapping[int, str] | None = None
) -> str:
    """The text less quotes, struck-out words and the `foreign` parts that an engine adds.

    `marks` are written in the place of the tags with those ids.
    """
    left_out = {id(tag) for tag in foreign}
    lines = _Lines()
    # A stack of our own, since members decide how deep their tags nest. None ends a block.
    pending: list[tuple[PageElement | None, bool]] = [(body, False)]
    while pending:
        node, verbatim = pending.pop()
        if node is None:
            lines.end_block()
        elif isinstance(node, Tag):
            if node.name in _BLOCKS:
                lines.end_block()
                pending.append((None, verbatim))
            if marks and id(node) in marks:
                lines.write(marks[id(node)])
                continue
            if is_left_out(node, left_out):
                continue
            if node.name == "br":
                lines.end_line()
            elif typed := _as_typed(node):
                lines.write(typed)
            else:
                verbatim = verbatim or node.name == "pre"
                pending.extend((child, verbatim) for child in reversed(node.contents))
        elif isinstance(node, NavigableString) and not isinstance(node, PreformattedString):
            lines.write(node if verbatim else _SOURCE_NEWLINE.sub(" ", node), verbatim)
    return lines.text().replace(WORD_JOINER, "")


def is_left_out(tag: Tag, foreign: Collection[int]) -> bool:
    return (
        tag.name in _QUOTED_OR_STRUCK
        or tag.name in _NOT_PROSE
        or id(tag) in foreign
        or _STRUCK_STYLE.search(attribute(tag, "style")) is not None
        or any(_STRUCK_CLASS.search(name) for name in classes(tag))
    )


def is_smiley(tag: Tag) -> bool:
    return tag.name == "img" and not _SMILEY_CLASSES.isdisjoint(classes(tag))


def _as_typed(tag: Tag) -> str:
    """What the member typed, where the forum shows a picture or an abridged address instead."""
    if is_smiley(tag):
        return attribute(tag, "alt")
    if tag.name == "a" and len(tag.contents) == 1 and isinstance(tag.contents[0], str):
        shown, address = tag.get_text(), attribute(tag, "href")
        if parts := _SHORTENED_URL.fullmatch(shown):
            if parts[1] in address and address.endswith(parts[2]):
                return address
        elif _BOARD_PAGE.fullmatch(shown) and address.endswith("/" + shown):
            return address
    return ""


class _Lines:
    """Collects text, dropping the spaces that only lay out the HTML source."""

    def __init__(self) -> None:
        self._done: list[str] = []
        self._open: list[str] = []

    def write(self, text: str, verbatim: bool = False) -> None:
        if not self._open and not verbatim:
            text = text.lstrip(" \t")
        if text:
            self._open.append(text)

    def end_line(self) -> None:
        self._done.append("".join(self._open).rstrip(" \t"))
        self._open = []

    def end_block(self) -> None:
        if self._open:
            self.end_line()

    def text(self) -> str:
        self.end_block()
        return "\n".join(self._done).strip()


# The author's own images in the body of a post.


@dataclass
class _Link:
    target: str
    pictures: list[str] = field(default_factory=list)
    words: list[str] = field(default_factory=list)

    def addresses(self) -> list[str]:
        text = "".join(self.words).strip()
        shown = self.pictures or ([text] if self._stands_for_a_picture(text) else [])
        if len(shown) == 1:
            return [full_size(shown[0], self.target)]
        return shown or ([self.target] if text and links_to_image(self.target) else [])

    def _stands_for_a_picture(self, text: str) -> bool:
        """An account that hides images is given a thumbnail's address as the text of its link."""
        is_the_target = unquote(text) == unquote(self.target)
        return not is_the_target and len(text.split()) == 1 and links_to_image(text)


def own_images(
    body: Tag, foreign: Iterable[Tag] = (), attachments: Iterable[tuple[Tag, int]] = ()
) -> list[Image]:
    """Those shown, linked or attached, each once and in order, wherever `own_words` would read.

    `attachments` are the tags in which the engine itself shows an attached picture, with its
    number. No address that a member can type makes one, since the herald may open files that the
    member may not.
    """
    images: list[Image] = []
    for found in _walk(body, foreign, attachments):
        images += map(Image, found.addresses()) if isinstance(found, _Link) else [found]
    return list(dict.fromkeys(images))


def _walk(
    body: Tag, foreign: Iterable[Tag], attachments: Iterable[tuple[Tag, int]]
) -> list[Image | _Link]:
    left_out = {id(tag) for tag in foreign}
    attached = {id(tag): number for tag, number in attachments}
    found: list[Image | _Link] = []
    pending: list[tuple[PageElement, _Link | None]] = [(body, None)]
    while pending:
        node, link = pending.pop()
        if not isinstance(node, Tag):
            if link is not None:
                link.words.append(node.get_text())
        elif id(node) in attached:
            found.append(Image(attachment=attached[id(node)]))
        elif is_left_out(node, left_out):
            continue
        elif is_smiley(node):
            if link is not None:
                link.words.append(attribute(node, "alt"))
        elif node.name == "img" and is_web_address(source := attribute(node, "src")):
            if link is None:
                found.append(Image(source))
            else:
                link.pictures.append(source)
        else:
            if node.name == "a":
                link = _Link(attribute(node, "href"))
                found.append(link)
            pending.extend((child, link) for child in reversed(node.contents))
    return found
