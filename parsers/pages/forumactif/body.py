"""The author's own words and images in a post or a PM."""

import re
import sys

from bs4 import Tag
from bs4.element import AttributeValueList

from parsers.pages.body import marked_words, own_images, own_words
from parsers.pages.forumactif.selectors import Selectors
from parsers.pages.markup import attribute, select
from parsers.pages.model import Piece
from parsers.pages.phpbb2.body import restore_smiley

_EMOJI_FILE = re.compile(r"/twemoji/(?:\w+/)*([0-9a-f]{2,6}(?:-[0-9a-f]{2,6})*)\.(?:png|svg)\b")
_DEEPEST = 120
_SURROGATES = range(0xD800, 0xE000)
# Where a theme gives the notice no tag of its own, only its wording tells it from the text.
_EDIT_NOTICE = re.compile(r"(?:^|\n)(?:Dernière édition par|Last edited by) [^\n]*\Z")


def flatten(root: Tag) -> None:
    """Members decide how deep their HTML nests, and a selector looks at every ancestor."""
    level = [root]
    for _ in range(_DEEPEST):
        level = [child for tag in level for child in tag.children if isinstance(child, Tag)]
    for tag in level:
        if tag.contents:
            tag.string = tag.get_text(" ")


def restore_emoji(root: Tag) -> None:
    """They come back as pictures, whose files are named after their code points."""
    for picture in list(select(root, "img")):
        if found := _EMOJI_FILE.search(attribute(picture, "src")):
            points = [int(point, 16) for point in found[1].split("-")]
            if all(point <= sys.maxunicode and point not in _SURROGATES for point in points):
                picture["class"] = AttributeValueList(["emoji"])
                picture["alt"] = "".join(map(chr, points))


def read_body(body: Tag, selectors: Selectors) -> Piece:
    for smiley in select(body, selectors.smiley):
        restore_smiley(smiley)
    codes = list(select(body, selectors.code))
    # A quote that holds a code block is a box further up, and stays a quote.
    code_boxes = {id(code.find_parent("dl")) for code in codes}
    quotes = [box for box in select(body, selectors.box) if id(box) not in code_boxes]
    foreign = [*quotes, *select(body, selectors.not_typed)]
    for code in codes:
        if code.find_parent("pre") is None:
            _restore_spaces(code)
    text = _EDIT_NOTICE.sub("", own_words(body, foreign)).strip()
    marked = _EDIT_NOTICE.sub("", marked_words(body, foreign, quotes)).strip()
    return Piece(text, tuple(own_images(body, foreign)), marked)


def _restore_spaces(code: Tag) -> None:
    code.name = "pre"
    for text in list(code.strings):
        text.replace_with(re.sub(r"[\r\n]", "", text).replace("\xa0", " "))
