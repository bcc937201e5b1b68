"""BBCode as HTML."""

import re

from markupsafe import Markup, escape

_TAG = re.compile(
    r"\[(/?)(b|i|u|s|size|color|url|list|quote|code|\*)(?:=([^\]\n]*))?\]"
    r"|\[img\](https?://[^\s\[\]]+)\[/img\]"
)
_ELEMENTS = {
    "b": "b",
    "i": "i",
    "u": "u",
    "s": "s",
    "list": "ul",
    "quote": "blockquote",
    "code": "pre",
}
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
