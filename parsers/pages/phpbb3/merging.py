"""Replies that an extension has added to their author's previous post."""

import re
from copy import copy

from bs4 import Tag
from bs4.element import PageElement

from parsers.pages.markup import attribute

# "Added after 5 minutes 3 seconds:", small and coloured, on a line of its own.
_DELAY = re.compile(r"[^\d:]{3,40}(?:\d{1,3} [^\d:]{1,20}){1,6}:")


def merged_parts(body: Tag) -> list[Tag]:
    """Copies of what stands between the extension's rules; none if there is no rule."""
    if not any(map(_is_a_rule, body.contents)):
        return []
    parts = [Tag(name="div", is_xml=False)]
    for node in body.contents:
        if _is_a_rule(node):
            parts.append(Tag(name="div", is_xml=False))
        else:
            parts[-1].append(copy(node))
    return parts


def _is_a_rule(node: PageElement) -> bool:
    if not isinstance(node, Tag) or "font-size" not in attribute(node, "style"):
        return False
    is_coloured = "color" in attribute(node.find("span"), "style")
    return is_coloured and _DELAY.fullmatch(" ".join(node.get_text().split())) is not None
