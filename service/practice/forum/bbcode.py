"""BBCode to HTML, with the tags and the habits of a stock phpBB."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from html import escape
from urllib.parse import quote

from markupsafe import Markup

from service.practice.forum.records import Attachment

MAX_QUOTE_DEPTH = 3
MAX_SIZE = 200

_TAG = re.compile(
    r"\[(?P<raw>code|img|url)\](?P<content>.*?)\[/(?P=raw)\]"
    r"|\[(?P<file>attachment)=(?P<rank>[0-9]{1,4})\](?P<file_name>.{0,255}?)\[/attachment\]"
    r"|\[(?P<closing>/?)(?P<name>b|i|u|color|size|url|quote|list|\*)"
    r"""(?:=(?P<value>"[^"\n]*"|[^\[\]\n]*?))?(?: \w+=\d+)*\]""",
    re.IGNORECASE | re.DOTALL,
)
_URL = re.compile(r"""https?://[^\s<>"\[\]]*[^\s<>"\[\].,;:!?)]""")
_LINK_TARGET = re.compile(r"""https?://[^\s<>"]+""")
_SMILIES = r":-?[D)(ox?P|]|;-?\)|8-\)|:(?:lol|oops|cry|evil|twisted|roll|mrgreen|!|\?):"
_SMILEY = re.compile(rf"(?<![^\s.])(?:{_SMILIES})(?![^\s.])")
_PLAIN_TAGS = {"b": "strong", "i": "em", "u": "u"}
_BLOCKS = {"quote", "list", "*"}


@dataclass
class _Element:
    name: str
    opening: str
    closing: str
    children: list[str] = field(default_factory=list)


@lru_cache(maxsize=4096)
def to_html(
    bbcode: str, smilies: bool = True, magic_links: bool = True, images: bool = True
) -> str:
    """Unknown or ill-formed tags stay as text; a tag left open runs to the end."""
    return _Renderer(smilies, magic_links, images).render(bbcode)


class _Renderer:
    def __init__(self, smilies: bool, magic_links: bool, images: bool) -> None:
        self._smilies = smilies
        self._magic_links = magic_links
        self._images = images
        self._open = [_Element("", "", "")]

    def render(self, bbcode: str) -> str:
        position, after_block = 0, False
        for tag in _TAG.finditer(bbcode):
            name = (tag["name"] or tag["raw"] or tag["file"]).lower()
            is_block = name in _BLOCKS or name == "code"
            self._write(bbcode[position : tag.start()], after_block, is_block)
            if not self._apply(name, tag):
                self._open[-1].children.append(escape(tag[0]))
            position, after_block = tag.end(), is_block
        self._write(bbcode[position:], after_block, before_block=False)
        self._close_down_to(1)
        return "".join(self._open[0].children)

    def _write(self, text: str, after_block: bool, before_block: bool) -> None:
        """A block stands apart, and takes the place of one line break before and two after."""
        text = text.removeprefix("\n").removeprefix("\n") if after_block else text
        text = text.removesuffix("\n") if before_block else text
        pieces, position = [], 0
        if self._magic_links and self._depth_of("url") is None:
            for url in _URL.finditer(text):
                pieces += [self._prose(text[position : url.start()]), _link(url[0])]
                position = url.end()
        self._open[-1].children += [*pieces, self._prose(text[position:])]

    def _prose(self, text: str) -> str:
        html = escape(text, quote=False)
        if self._smilies:
            html = _SMILEY.sub(r'<img class="smilies" src="smiley.svg" alt="\g<0>">', html)
        return html.replace("\n", "<br>\n")

    def _apply(self, name: str, tag: re.Match[str]) -> bool:
        if tag["file"]:
            place = f"<!--attachment {tag['rank']}-->{escape(tag['file_name'])}"
            self._open[-1].children.append(f'<div class="inline-attachment">{place}</div>')
            return True
        if name == "img" and not self._images:
            self._write(tag["content"], after_block=False, before_block=False)
            return True
        if tag["raw"]:
            html = _raw(name, tag["content"])
            self._open[-1].children.append(html)
            return bool(html)
        if tag["closing"]:
            depth = self._depth_of(name)
            if depth is not None:
                self._close_down_to(depth)
            return depth is not None
        if name == "*":
            list_depth = self._depth_of("list")
            if list_depth is None:
                return False
            self._close_down_to(list_depth + 1)
        markup = _markup(name, (tag["value"] or "").strip('"'))
        if markup is not None:
            self._open.append(_Element(name, *markup))
        return markup is not None

    def _depth_of(self, name: str) -> int | None:
        """Where that tag is open. Nothing inside a quote can close what is outside it."""
        for depth in reversed(range(len(self._open))):
            if self._open[depth].name == name:
                return depth
            if self._open[depth].name == "quote":
                break
        return None

    def _close_down_to(self, depth: int) -> None:
        while len(self._open) > depth:
            element = self._open.pop()
            quotes_around = sum(outer.name == "quote" for outer in self._open)
            if element.name == "quote" and quotes_around >= MAX_QUOTE_DEPTH:
                continue
            html = element.opening + "".join(element.children) + element.closing
            self._open[-1].children.append(html)


def _markup(name: str, value: str) -> tuple[str, str] | None:
    """The HTML around a tag's content, or None if its value is not allowed."""
    if name in _PLAIN_TAGS:
        return f"<{_PLAIN_TAGS[name]}>", f"</{_PLAIN_TAGS[name]}>"
    if name == "color" and re.fullmatch(r"#[0-9a-fA-F]{3,6}|[a-zA-Z]+", value):
        return f'<span style="color:{value}">', "</span>"
    if name == "size" and re.fullmatch(r"[0-9]{1,3}", value) and int(value) <= MAX_SIZE:
        return f'<span style="font-size:{value}%">', "</span>"
    if name == "url" and _LINK_TARGET.fullmatch(value):
        return f'<a class="postlink" href="{_address(value)}">', "</a>"
    if name == "quote":
        source = f"<cite>{escape(value)} disait&nbsp;:</cite>" if value else ""
        return f"<blockquote>{source}", "</blockquote>"
    if name == "list":
        return ("<ol>", "</ol>") if value else ("<ul>", "</ul>")
    return ("<li>", "</li>") if name == "*" else None


def _raw(name: str, content: str) -> str:
    """A tag whose content is not BBCode; nothing if that content is not allowed."""
    if name == "code":
        code = escape(content.strip("\n"))
        return f'<div class="codebox"><p>Tel quel</p><pre><code>{code}</code></pre></div>'
    if not _LINK_TARGET.fullmatch(content):
        return ""
    if name == "img":
        return f'<img class="postimage" src="{_address(content)}" alt="Image">'
    return _link(content)


def _link(url: str) -> str:
    shown = url if len(url) <= 55 else f"{url[:39]} ... {url[-10:]}"
    return f'<a class="postlink" href="{_address(url)}">{escape(shown)}</a>'


def _address(url: str) -> str:
    return escape(quote(url, safe="!#$%&*+,/:;=?@"))


# Where a post shows its attachments: in its text, or in a box below it.

# What `bbcode.to_html` leaves for an [attachment] tag. Members cannot write an HTML comment.
_PLACE = re.compile(r"<!--attachment ([0-9]+)-->([^<]*)")


def lay_out(
    html: str, attachments: Sequence[Attachment], show: Callable[[Attachment], str]
) -> tuple[Markup, list[Attachment]]:
    """The text with its inline attachments, and those that remain for the box."""
    inline = set()

    def fill(place: re.Match[str]) -> str:
        rank, name = int(place[1]), place[2]
        if rank >= len(attachments):
            return name
        inline.add(rank)
        return show(attachments[rank])

    text = Markup(_PLACE.sub(fill, html))
    return text, [file for rank, file in enumerate(attachments) if rank not in inline]
