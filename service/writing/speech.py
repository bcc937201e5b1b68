"""An organiser's opening speech: bold, italics, colour, links and pictures, and nothing else."""

import re
from urllib.parse import quote

from service.forums.dialect import inert
from service.writing.environment import BBCode

_ADDRESS = r"https?://[^\s\[\]\"]{1,1000}"
_TAG = re.compile(
    rf"\[(?P<bare>img|url)\]\s*(?P<address>{_ADDRESS})\s*\[/(?P=bare)\]"
    rf"|\[url=\"?(?P<url>{_ADDRESS})\"?\]"
    r"|\[color=\"?(?P<color>#[0-9a-f]{6}|#[0-9a-f]{3}|[a-z]{3,20})\"?\]"
    r"|\[(?P<style>[biu])\]"
    r"|\[/(?P<closing>[biu]|color|url)\]",
    re.IGNORECASE | re.ASCII,
)
_DEEPEST = 8


def formatted(speech: str) -> BBCode:
    """A tag that is unknown, unclosed or out of place shows as it was typed."""
    pieces, position = list[str](), 0
    # Each with its place among the pieces, where it stands as text until it is closed.
    open_tags: list[tuple[str, int, str]] = []
    for tag in _TAG.finditer(speech):
        pieces += [inert(speech[position : tag.start()]), inert(tag[0])]
        position, is_in_link = tag.end(), any(name == "url" for name, *_ in open_tags)
        if closing := (tag["closing"] or "").lower():
            if open_tags and open_tags[-1][0] == closing:
                _, place, opening = open_tags.pop()
                pieces[place], pieces[-1] = opening, f"[/{closing}]"
        elif (tag["bare"] or "").lower() == "img":
            pieces[-1] = f"[img]{_plain(tag['address'])}[/img]"
        elif tag["bare"] and not is_in_link:
            pieces[-1] = f"[url={_plain(tag['address'])}]{tag['address']}[/url]"
        elif len(open_tags) < _DEEPEST and not (tag["bare"] or (tag["url"] and is_in_link)):
            name, opening = _opening(tag)
            open_tags.append((name, len(pieces) - 1, opening))
    return BBCode("".join([*pieces, inert(speech[position:])]))


def _opening(tag: re.Match[str]) -> tuple[str, str]:
    if tag["url"]:
        return "url", f"[url={_plain(tag['url'])}]"
    if tag["color"]:
        return "color", f"[color={tag['color'].lower()}]"
    return tag["style"].lower(), tag[0].lower()


def _plain(address: str) -> str:
    """With nothing that could end an attribute, on any engine."""
    return quote(address, safe="%/:?#&=+,;@~!$*")
