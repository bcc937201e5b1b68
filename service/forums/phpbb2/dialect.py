"""How to write for phpBB 2, whose one escape is the decimal reference, such as `&#91;`."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from html import escape
from urllib.parse import quote

from service.forums.dialect import Dialect, Tag, as_references, pieces

_ALTERED = re.compile(
    r"""
      \[(?=/?[a-z*])                     # a tag, of this board's own too
    | < | &(?=\#)                        # HTML, where the board allows it
    | :(?=[^\s\d])                       # a smiley, or an address
    | (?<![a-z0-79à-ÿ.!?…»%\s])\)        # "8)", and ";)" after any reference
    | (?:(?<=www)|(?<=ftp))\. | (?<=\S)@(?=\w)
    """,
    re.IGNORECASE | re.VERBOSE,
)
# phpBB pairs each of these with the first closing tag of its name.
_UNNESTABLE = {"b", "i", "u", "size", "color"}
_BLOCKS = {"list", "*", "quote", "code"}
_TEXT_PIXELS, _SMALLEST, _LARGEST = 12, 9, 29
# Each tag is stored with the post's key, as `[/code:1:0123456789]`.
_TAG_KEY = 13
_ESCAPED_IN_CODE = re.compile(r"[:\[\](){}]")
_CODE = re.compile(r"\[code\].*?(?:\[/code\]|\Z)", re.DOTALL)


class Phpbb2Dialect(Dialect):
    flood_interval = 15.0
    # Bytes in the database, which cuts at 65,535 and at 60 and reports success.
    max_length = 60_000
    max_subject_length = 60
    floods_apart = True
    edits_wait = True

    def native(self, bbcode: str) -> str:
        written, before = [], None
        for piece in _unnested(pieces(bbcode)):
            if isinstance(piece, Tag):
                written.append(self._tag(piece))
                before = piece
            else:
                written.append(self._text(piece, before))
        return "".join(written)

    def size_of(self, bbcode: str) -> int:
        """At most, whichever charset the board has."""
        text = self.native(bbcode)
        in_code = sum(len(_ESCAPED_IN_CODE.findall(code)) for code in _CODE.findall(text))
        added = text.count("\n") + _TAG_KEY * text.count("[") + len("#91;") * in_code
        return stored_size(text) - len("amp;") * text.count("&#") + added

    def subject(self, heading: str, mark: str = "") -> str:
        shown = showable(heading)[: self.max_subject_length]
        while shown and stored_size(shown + mark) > self.max_subject_length:
            shown = shown[:-1]
        return ((shown.rstrip() or "…") + mark).strip()

    def topic_url(self, topic: int) -> str:
        return f"{self._root}viewtopic.php?t={topic}"

    def post_url(self, post: int) -> str:
        return f"{self._root}viewtopic.php?p={post}#{post}"

    def pm_url(self, member: int) -> str:
        return f"{self._root}privmsg.php?mode=post&u={member}"

    def topic_in(self, url: str) -> int | None:
        return self._parameter(url, "viewtopic.php", "t")

    def _tag(self, tag: Tag) -> str:
        argument = tag.argument
        if tag.name == "attachment":
            return ""
        if argument is None:
            return str(tag)
        if tag.name == "size" and argument.isdecimal():
            pixels = round(_TEXT_PIXELS * int(argument[:4]) / 100)
            argument = str(min(max(pixels, _SMALLEST), _LARGEST))
        elif tag.name == "color" and re.fullmatch(r"#\w{3}", argument):
            argument = re.sub(r"\w", r"\g<0>\g<0>", argument)
        elif tag.name == "url":
            argument = _address(argument)
        elif tag.name == "quote":
            argument = '"{}"'.format(self._escaped(argument.strip('"')).replace('"', "&#34;"))
        return str(Tag(tag.name, argument, tag.closes))

    def _text(self, text: str, before: Tag | None) -> str:
        if before is None:
            return self._escaped(text)
        if before.name in ("url", "img") and before.argument is None and not before.closes:
            return _address(text)
        if before.name == "url" and not before.closes and text.startswith("?"):
            return "&#63;" + self._escaped(text[1:])
        # phpBB 2 would add this line break to the one that a block makes.
        return self._escaped(text.removeprefix("\n") if before.name in _BLOCKS else text)

    def _escaped(self, text: str) -> str:
        return as_references(text, _ALTERED)


def showable(subject: str) -> str:
    """A subject shows references as they are typed, so it must keep to Windows-1252."""
    characters = map(_western, unicodedata.normalize("NFC", subject))
    return re.sub(r"[\x00-\x20]+", " ", "".join(characters)).strip()


def stored_size(text: str) -> int:
    """Its bytes once phpBB has escaped it, in the costlier of Windows-1252 and UTF-8."""
    escaped = escape(text)
    western = escaped.encode("cp1252", "xmlcharrefreplace")
    return max(len(western), len(escaped.encode(errors="replace")))


def _western(character: str) -> str:
    for spelling in (character, unicodedata.normalize("NFKD", character)):
        if kept := spelling.encode("cp1252", "ignore"):
            return kept.decode("cp1252")
    return {"Pd": "-", "Lu": "?", "Ll": "?", "Lo": "?"}.get(unicodedata.category(character), "")


def _address(url: str) -> str:
    return quote(url, safe="#$%&~/:;=,?@+")


def _unnested(parts: Iterator[Tag | str]) -> Iterator[Tag | str]:
    """A tag inside one of its own name closes that one, and reopens it after."""
    opened: dict[str, list[Tag]] = defaultdict(list)
    for part in parts:
        if not isinstance(part, Tag) or part.name not in _UNNESTABLE:
            yield part
        elif part.closes:
            del opened[part.name][-1:]
            yield from (part, *opened[part.name][-1:])
        else:
            if opened[part.name]:
                yield Tag(part.name, None, closes=True)
            opened[part.name].append(part)
            yield part
