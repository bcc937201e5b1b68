"""Text to HTML: the herald's own BBCode, and a player's words with passages highlighted."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from markupsafe import Markup, escape

from service.rules.core.marks import Passages

_TAG = re.compile(
    r"\[(/?)(b|i|u|size|color|url|list|quote|code|\*)(?:=([^\]\n]*))?\]"
    r"|\[img\](https?://[^\s\[\]]+)\[/img\]"
)
_ELEMENTS = {"b": "b", "i": "i", "u": "u", "list": "ul", "quote": "blockquote", "code": "pre"}
_BLOCK_EDGE = re.compile(r"(</?(?:ul|li|blockquote|pre)>)\n")
_USUAL_SIZE = 100


def as_html(bbcode: str, sites: str | tuple[str, ...], *, pictures: bool = False) -> Markup:
    """Players' brackets are inert, so they match no tag. A link may lead only to those `sites`."""
    html, open_tags, position = list[str](), list[tuple[str, str]](), 0
    for tag in _TAG.finditer(bbcode):
        html.append(escape(bbcode[position : tag.start()]))
        position = tag.end()
        is_closing, name, value = bool(tag[1]), tag[2], tag[3] or ""
        if tag[4]:
            html.append(f'<img src="{escape(tag[4])}" alt="">' if pictures else escape(tag[0]))
        elif name == "*":
            html.append("<li>")
        elif not is_closing:
            element, attributes = _element(name, value, sites)
            html.append(f"<{element}{attributes}>")
            open_tags.append((name, element))
        elif open_tags and open_tags[-1][0] == name:
            html.append(f"</{open_tags.pop()[1]}>")
    html.append(escape(bbcode[position:]))
    html += [f"</{element}>" for _, element in reversed(open_tags)]
    return Markup(_BLOCK_EDGE.sub(r"\1", "".join(html)))


def _element(tag: str, value: str, sites: str | tuple[str, ...]) -> tuple[str, str]:
    if tag == "url" and value.startswith(sites):
        return "a", f' href="{escape(value)}" target="_blank"'
    if tag == "color" and re.fullmatch(r"#?\w{3,20}", value):
        return "font", f' color="{value}"'  # the console's policy forbids inline styles
    if tag == "size" and value.isdecimal() and len(value) < 4:
        return ("small", "") if int(value) < _USUAL_SIZE else ("span", ' class="large"')
    return _ELEMENTS.get(tag, "span"), ""


@dataclass(frozen=True)
class Clue:
    """Passages that bear something out. `hue` tells it from the text's other clues."""

    label: str
    passages: Passages
    hue: int
    warns: bool = False


@dataclass(frozen=True)
class Run:
    """Words under the same `clues`, the narrowest first."""

    text: str
    clues: list[Clue]


def highlighted(text: str, clues: Sequence[Clue]) -> list[Run]:
    marked = sorted(
        ((passage, clue) for clue in clues for passage in clue.passages),
        key=lambda pair: pair[0].start,
    )[::-1]
    edges = {0, len(text), *(min(edge, len(text)) for passage, _ in marked for edge in passage)}
    runs, active = [], marked[:0]
    for start, end in pairwise(sorted(edges)):
        while marked and marked[-1][0].start <= start:
            active.append(marked.pop())
        active = [pair for pair in active if pair[0].end > start]
        active.sort(key=lambda pair: pair[0].end - pair[0].start)
        runs.append(Run(text[start:end], [clue for _, clue in active]))
    return runs
