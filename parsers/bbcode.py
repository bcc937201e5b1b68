"""BBCode to words and images: for scenarios, and for the tags that a forum served unparsed."""

import re
from collections import Counter
from dataclasses import dataclass

from parsers.images import is_web_address, links_to_image

_TAG = re.compile(r'\[(/?)([a-z]+[1-6]?|\*)(?:=(?:"[^"\n]{0,200}")?[^\[\]\n]{0,500})?\]', re.I)
_SILENT = frozenset({"quote", "s", "strike", "del", "barre", "img", "attachment", "youtube"})
_BLOCKS = frozenset({"quote", "code", "list", "*", "hr", "center", "left", "right", "justify"})
_INLINE = frozenset({"b", "i", "u", "color", "size", "font", "url", "email", "spoiler"})
_MEANINGFUL = frozenset({"hrp"})
_SET_APART = re.compile(
    r'\[(quote|code)(?:="?(?P<source>[^"\]\n]{0,200})[^\]\n]{0,500})?\]'
    r"(?P<text>(?:(?!\[/?(?:quote|code)).){0,2000})\[/\1\]",
    re.I | re.S,
)

ADDRESS = re.compile(r"\b(?:https?://|www\.)[^\s\[\]<>\"«»\U000f0000-\U000ffffd]+", re.I)
_SHOWN = re.compile(r"\[img(?:[=( ][^\[\]\n]{0,200})?\]([^\[\]]*)\[/img\]", re.I)
_ATTACHED = re.compile(r"\[attachment(?:=(\d{1,9}))?\](?:([^\[\]]*)\[/attachment\])?", re.I)
_LINKED = re.compile(r"\[url=([^\[\]\n]*)\]((?:(?!\[/?url).)*)\[/url\]", re.I | re.S)
_SMILEY_FILE = re.compile(r"/(?:smilies|smileys?|smiles|emoticons?|(?:tw)?emojis?)/", re.I)
_FILE_NAME = re.compile(r"\.\w{2,4}\Z")
# A plane of private characters, which no reading of words alters or takes for a word.
_STAND_INS = range(0xF0000, 0xFFFFE)
_STAND_IN = re.compile("[\U000f0000-\U000ffffd]")


def own_words(bbcode: str) -> str:
    """Drop markup, quotes, code and struck-out text. A bracket that is no tag, `[gifle]`, stays."""
    tags = list(_TAG.finditer(bbcode))
    closed = {tag[2].lower() for tag in tags if tag[1]}
    # An unclosed quote runs to the end of the post; a lone `[s]` is more likely "chevalier[s]".
    markup = (_BLOCKS | _INLINE | closed) - _MEANINGFUL
    silenced: Counter[str] = Counter()
    pieces, position, in_code = [], 0, False
    for tag in tags:
        closing, name = bool(tag[1]), tag[2].lower()
        if name not in markup or (in_code and (name, closing) != ("code", True)):
            continue
        if not silenced.total():
            pieces.append(bbcode[position : tag.start()])
        position = tag.end()
        in_code = name == "code" and not closing
        if name in _SILENT or name == "code":
            silenced[name] = max(silenced[name] + (-1 if closing else 1), 0)
        if name in _BLOCKS:
            pieces.append("\n")
    if not silenced.total():
        pieces.append(bbcode[position:])
    return "".join(pieces).strip()


def set_apart(bbcode: str) -> list[tuple[str, str]]:
    """The quotes and code blocks that hold no other, each with the source that it names."""
    return [(found["source"] or "", found["text"]) for found in _SET_APART.finditer(bbcode)]


@dataclass(frozen=True)
class Illustrated:
    """BBCode in which one character stands in for each image, so that cleaning it loses none.

    An image is its web address, or the number of an attachment.
    """

    bbcode: str
    images: dict[str, str | int]

    @classmethod
    def of(cls, bbcode: str) -> "Illustrated":
        images: dict[str, str | int] = {}

        def stand_in(image: str | int) -> str:
            if len(images) == len(_STAND_INS) or _SMILEY_FILE.search(str(image)):
                return " "
            character = chr(_STAND_INS[len(images)])
            images[character] = image
            return character

        def shown(tag: re.Match[str]) -> str:
            return stand_in(tag[1].strip()) if is_web_address(tag[1].strip()) else " "

        def attached(tag: re.Match[str]) -> str:
            name = _FILE_NAME.search((tag[2] or "").strip())
            if name and not links_to_image(f"https://forum/file{name[0]}"):
                return " "
            return stand_in(int(tag[1] or len(images)))

        def linked(tag: re.Match[str]) -> str:
            target, label = tag[1].strip(" \"'"), tag[2]
            if not links_to_image(target) or len(_STAND_IN.findall(label)) > 1:
                return label
            # A thumbnail gives way to the picture that it leads to.
            return stand_in(target) + ADDRESS.sub(" ", _STAND_IN.sub("", label))

        def bare(found: re.Match[str]) -> str:
            address = found[0].rstrip(".,;:!?)…'’")
            if not links_to_image(address):
                return found[0]
            return stand_in(address) + found[0][len(address) :]

        text = _STAND_IN.sub("", bbcode)
        readings = ((_SHOWN, shown), (_ATTACHED, attached), (_LINKED, linked), (ADDRESS, bare))
        for pattern, reading in readings:
            text = pattern.sub(reading, text)
        return cls(text, images)

    @property
    def own_images(self) -> list[str | int]:
        """In order, each once, less those that are quoted or struck out."""
        kept = _STAND_IN.findall(own_words(self.bbcode))
        return list(dict.fromkeys(self.images[character] for character in kept))

    @staticmethod
    def without_images(part: str) -> str:
        return _STAND_IN.sub(" ", part)

    def with_images(self, part: str) -> str:
        """A part of `bbcode`, with its images as markup again."""

        def markup(found: re.Match[str]) -> str:
            image = self.images[found[0]]
            if isinstance(image, int):
                return f"[attachment={image}][/attachment]"
            return f"[img]{image}[/img]"

        return _STAND_IN.sub(markup, part)
