"""The outline of a page for a bug report: its tags, with no word, name, address or token."""

import re
from collections.abc import Iterator
from urllib.parse import parse_qsl, urlsplit

from bs4 import Tag
from bs4.element import NavigableString, PageElement

from parsers.pages.markup import attribute, classes, parse
from parsers.pages.model import PageNotUnderstood

_NUMBERS = ("f", "t", "p", "u", "start", "fid", "tid", "pid", "uid", "page")
_WORDS = ("mode", "action", "folder", "i")
_PAGES = re.compile(r"\w+\.php|post|privmsg|login|memberlist|viewtopic|[tfu]\d+(?:p\d+)?(?=-|$)")
_TOKEN = re.compile(r"[0-9a-f]{12,}", re.IGNORECASE)
_LONGEST_TEXT = 60


def outline(html: bytes) -> str:
    try:
        return "\n".join(_lines(parse(html), 0))
    except PageNotUnderstood as error:
        return error.english


def outline_of_address(url: str) -> str:
    try:
        parts = urlsplit(url)
    except ValueError:
        return "…"
    page = _PAGES.match(parts.path.rpartition("/")[2])
    query = "&".join(
        f"{name}={value}"
        for name, value in parse_qsl(parts.query)
        if (name in _NUMBERS and re.fullmatch(r"-?\d{1,9}", value))
        or (name in _WORDS and re.fullmatch(r"[a-z_]{1,20}", value))
    )
    anchor = f"#{parts.fragment}" if re.fullmatch(r"[a-z]{0,3}\d{1,9}", parts.fragment) else ""
    return f"/{page[0] if page else '…'}{'?' * bool(query)}{query}{anchor}"


def _lines(node: PageElement, depth: int) -> Iterator[str]:
    if type(node) is NavigableString and node.strip():
        shape = re.sub(r"\d", "9", re.sub(r"[^\W\d]", "x", " ".join(node.split())))
        yield " " * depth + shape[:_LONGEST_TEXT]
    elif isinstance(node, Tag):
        yield " " * depth + _heading(node)
        # A field's length would tell that of what was typed in it.
        for child in node.contents if node.name != "textarea" else ():
            yield from _lines(child, depth + 1)


def _heading(tag: Tag) -> str:
    named = {key: attribute(tag, key) for key in ("id", "type", "rel")}
    named["name"] = attribute(tag, "name") if tag.name != "meta" else ""
    named["class"] = " ".join(classes(tag))
    named |= {k: outline_of_address(url) for k in ("href", "action") if (url := attribute(tag, k))}
    shown = "".join(f' {key}="{_TOKEN.sub("…", value)}"' for key, value in named.items() if value)
    return f"<{tag.name}{shown}>"
