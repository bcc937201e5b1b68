"""How to write for MyBB 1.8."""

import re
from collections import Counter
from collections.abc import Iterator
from datetime import timedelta

from parsers.pages.mybb.page import topic_in
from service.forums.dialect import Dialect, Tag, as_references, pieces

# Shorter messages are refused, but tags count.
_SHORTEST, _FILLER = 5, "[i][/i]"
# The database keeps 120 characters of a subject, references and "RE: " included.
_SUBJECT_COLUMN = 116
# Only named sizes can nest. Each serves up to that percentage of the usual 14 pixels.
_SIZES = {65: "xx-small", 79: "x-small", 104: "small", 119: "medium", 144: "large", 199: "x-large"}
_NEVER_NESTED = ("b", "i", "u")

# A typed reference would be decoded, and MySQL's usual tables make "?" of an emoji.
_ALTERED_ANYWHERE = r"&(?=[#][0-9]+;)|[\U00010000-\U0010ffff]"
_IN_A_SUBJECT = re.compile(_ALTERED_ANYWHERE)
_IN_CODE = re.compile(rf"{_ALTERED_ANYWHERE}|\[(?=/code)|<(?=mybb-)", re.IGNORECASE)
_IN_AN_ADDRESS = re.compile(r"\[")
_IN_PROSE = re.compile(
    rf"""(?:{_ALTERED_ANYWHERE}
        | \[(?=[/*a-z])              # any tag, since boards add their own
        | :(?=[^\s\d])               # smilies and addresses
        | (?<=;)\)
        | (?<=\bwww)\. | (?<=\bftp)\.
        | \((?=(?:c|r|tm)\))
        | ^/(?=me\ |slap\ )
        | <(?=mybb-)
    )\)*                             # a reference ends as a wink begins
    """,
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)


class MybbDialect(Dialect):
    # Its 60 s are refused up to and including the 60th.
    flood_interval = 61.0
    max_length = 65_535
    # Of 85, so that a player can answer a PM with "Re: " and the whole mark.
    max_subject_length = 81
    floods_apart = True
    merge_window = timedelta(minutes=60)

    def native(self, bbcode: str) -> str:
        text = "".join(_mycode(bbcode))
        shown = len(re.sub(r"&#[0-9]+;", "-", text).strip())
        return text + _FILLER if 0 < shown < _SHORTEST else text

    def size_of(self, bbcode: str) -> int:
        """In bytes, of which a browser sends two for a line break."""
        text = self.native(bbcode)
        return len(text.encode()) + text.count("\n")

    def subject(self, heading: str, mark: str = "") -> str:
        heading = heading[: self.max_subject_length - len(mark)]
        while heading and len(native_subject(heading + mark)) > _SUBJECT_COLUMN:
            heading = heading[:-1]
        return heading + mark

    def topic_url(self, topic: int) -> str:
        return f"{self._root}showthread.php?tid={topic}"

    def post_url(self, post: int) -> str:
        return f"{self._root}showthread.php?pid={post}#pid{post}"

    def pm_url(self, member: int) -> str:
        return f"{self._root}private.php?action=send&uid={member}"

    def topic_in(self, url: str) -> int | None:
        page = self._own_page(url)
        if page is not None and page.path.startswith("thread-"):
            return topic_in(page.path)
        return self._parameter(url, "showthread.php", "tid")


def native_subject(subject: str) -> str:
    return as_references(subject, _IN_A_SUBJECT)


def _mycode(bbcode: str) -> Iterator[str]:
    depths: Counter[str] = Counter()
    altered = _IN_PROSE
    for piece in pieces(bbcode):
        if isinstance(piece, str):
            yield as_references(piece, altered)
        elif altered is _IN_CODE and piece != Tag("code", None, closes=True):
            yield str(piece)
        else:
            altered = _altered_after(piece)
            before = depths[piece.name]
            depths[piece.name] = max(before + (-1 if piece.closes else 1), 0)
            if piece.name not in _NEVER_NESTED or 0 in (before, depths[piece.name]):
                yield str(_resized(piece))


def _altered_after(tag: Tag) -> re.Pattern[str]:
    if tag.closes or tag.argument is not None:
        return _IN_PROSE
    return {"code": _IN_CODE, "img": _IN_AN_ADDRESS, "url": _IN_AN_ADDRESS}.get(tag.name, _IN_PROSE)


def _resized(tag: Tag) -> Tag:
    if tag.name != "size" or tag.argument is None or not tag.argument.isdecimal():
        return tag
    fitting = (name for percent, name in _SIZES.items() if int(tag.argument) <= percent)
    return Tag("size", next(fitting, "xx-large"), closes=False)
