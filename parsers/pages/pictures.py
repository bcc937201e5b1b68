"""The author's own images in the body of a post."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from urllib.parse import unquote

from bs4 import Tag
from bs4.element import PageElement

from parsers.images import full_size, is_web_address, links_to_image
from parsers.pages.markup import attribute
from parsers.pages.model import Image
from parsers.pages.words import is_left_out, is_smiley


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
