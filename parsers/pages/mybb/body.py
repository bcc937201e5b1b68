"""The words and images of a post, once what MyBB made of them is undone."""

import re
from collections.abc import Iterator

from bs4 import Comment, Tag
from bs4.element import NavigableString, PageElement

from parsers.images import links_to_image
from parsers.pages.body import is_smiley, marked_words, own_images, own_words
from parsers.pages.markup import attribute, label, linked_number, number_in, select
from parsers.pages.model import Piece
from parsers.pages.mybb.selectors import Selectors

# A smiley shows its name, not its code. Most stock codes are the file's name between colons.
_SMILEY_CODES = {
    "smile": ":)",
    "wink": ";)",
    "biggrin": ":D",
    "tongue": ":P",
    "sad": ":(",
    "angry": ":@",
    "confused": ":s",
    "undecided": ":-/",
    "lightbulb": ":idea:",
}
_SHORTENED_URL = re.compile(r"(\S{40})\.\.\.(\S{10})")
_HIDDEN_IMAGE = r"\[Image\s?:\s?\Z"
_FILE_FIGURES = r"\A\s*\([^()]*\)"
_NBSP = "\u00a0"


class Body:
    def __init__(self, body: Tag, author: str, selectors: Selectors) -> None:
        self._body = body
        self._selectors = selectors
        _rebuild(body, {id(node): "" for node in body.descendants if isinstance(node, Comment)})
        self._rewritten: dict[int, str] = {}
        self._attached = {id(tag): number for tag, number in attached_pictures(body, selectors)}
        self._foreign = {id(tag) for tag in select(body, selectors.not_typed)}
        self._set_attachments_aside()
        self._restore_blocks()
        _restore_smilies(body)
        self._restore_links()
        for action in list(select(body, "span.mycode_me")):
            self._rewrite(next(iter(action.contents), None), rf"\A\* {re.escape(author)} ", "/me ")
        _rebuild(body, self._rewritten)

    def whole(self) -> Piece:
        return self._read(self._body)

    def split(self) -> list[Piece]:
        """What stands between the joining rules, if it has any. This takes the body apart."""
        rules = {id(rule) for rule in select(self._body, self._selectors.joining_rule)}
        if not any(id(node) in rules for node in self._body.contents):
            return []
        parts = [Tag(name="div")]
        for node in list(self._body.contents):
            node.extract()
            if id(node) in rules:
                parts.append(Tag(name="div"))
            else:
                parts[-1].append(node)
        return [self._read(part) for part in parts]

    def _read(self, root: Tag) -> Piece:
        tags = [node for node in root.descendants if isinstance(node, Tag)]
        foreign = [tag for tag in tags if id(tag) in self._foreign]
        attached = [(tag, self._attached[id(tag)]) for tag in tags if id(tag) in self._attached]
        images = tuple(own_images(root, foreign, attached))
        return Piece(own_words(root, foreign), images, marked_words(root, foreign))

    def _set_attachments_aside(self) -> None:
        """One that stands in the text has no box: its icon and figures lie loose around it."""
        for picture in list(select(self._body, self._selectors.attached_picture)):
            self._rewrite((_link_around(picture) or picture).next_sibling, rf"\A{_NBSP}+", " ")
        for link in list(select(self._body, self._selectors.attached_file)):
            self._foreign.add(id(link))
            if (icon := link.find_previous_sibling()) is not None and icon.name == "img":
                self._foreign.add(id(icon))
            self._rewrite(link.previous_sibling, r"\A\s+\Z", "")
            self._rewrite(link.next_sibling, _FILE_FIGURES, "")

    def _restore_blocks(self) -> None:
        for block in list(select(self._body, self._selectors.code)):
            block.name = "pre"
            for text in block.descendants:
                self._rewrite(text, r"[\r\n]", "")
                self._rewrite(text, _NBSP, " ")
        # MyBB ends these with a line break of its own.
        for block in list(select(self._body, "pre, blockquote")):
            if isinstance(after := block.next_sibling, Tag) and after.name == "br":
                self._foreign.add(id(after))

    def _restore_links(self) -> None:
        for link in list(select(self._body, "a")):
            address = attribute(link, "href")
            ends = _SHORTENED_URL.fullmatch(link.string or "")
            if ends and address.startswith(ends[1]) and address.endswith(ends[2]):
                link.string = address
            # An account that hides images is shown "[Image: address]".
            before, after = link.previous_sibling, link.next_sibling
            is_framed = isinstance(before, str) and isinstance(after, str) and after.startswith("]")
            if is_framed and self._rewrite(before, _HIDDEN_IMAGE, ""):
                self._rewrite(after, r"\A\]", "")
                link.clear()
                link.name, link.attrs = "img", {"src": address}

    def _rewrite(self, node: PageElement | None, pattern: str, replacement: str) -> bool:
        """Whether `node` is a text that held the pattern."""
        if not isinstance(node, NavigableString):
            return False
        text, count = re.subn(pattern, replacement, self._rewritten.get(id(node), node))
        if count:
            self._rewritten[id(node)] = text
        return bool(count)


def attached_pictures(root: Tag, selectors: Selectors) -> Iterator[tuple[Tag, int]]:
    """Shown whole, as a thumbnail, or as a mere file, each with its number."""
    for tag in select(root, f"{selectors.attached_picture}, {selectors.attached_file}"):
        if tag.name == "img":
            source = attribute(tag, "src")
            # A browser that saves the page renames the pictures, but not the links to them.
            number = (
                number_in(source, "aid")
                or number_in(source, "thumbnail")
                or linked_number(_link_around(tag), "aid")
            )
        else:
            is_picture = links_to_image(f"https://forum/file.{label(tag).rpartition('.')[2]}")
            number = linked_number(tag, "aid") if is_picture else None
        if number is not None:
            yield tag, number


def _link_around(picture: Tag) -> Tag | None:
    """Unless a member wrote it."""
    link = picture.parent
    is_the_forums = link is not None and link.name == "a" and not link.has_attr("class")
    return link if is_the_forums else None


def _restore_smilies(body: Tag) -> None:
    for picture in select(body, "img"):
        if is_smiley(picture):
            file = attribute(picture, "src").rpartition("/")[2]
            name = re.sub(r"\W", "", file.partition(".")[0])[:30] or "smiley"
            picture["alt"] = _SMILEY_CODES.get(name, f":{name}:")


def _rebuild(root: Tag, texts: dict[int, str]) -> None:
    """Replace texts all at once: one by one, each would be searched for among its siblings."""
    parents = {id(node.parent): node.parent for node in root.descendants if id(node) in texts}
    for parent in filter(None, parents.values()):
        children = [texts.get(id(node), node) for node in parent.contents]
        parent.clear()
        parent.extend([child for child in children if child != ""])
