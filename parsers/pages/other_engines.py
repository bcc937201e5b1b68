"""Engines that the herald does not have, by what each writes into its pages whatever the theme."""

import re

from parsers.pages.engines import ENGINES, saved_pages
from parsers.pages.model import PageNotUnderstood

# All within a tag, since a member's text may name any of them.
_MARKS = {
    "XenForo": rb"<html[^<>]*(?:id=.(?:XF|XenForo)\b|data-xf=)|<input[^<>]*name=._xfToken",
    "Discourse": rb"<meta[^<>]*(?:content=.Discourse |name=.discourse[_/])",
    "Invision Community": (
        rb"<\w+[^<>]*(?:\bdata-ips[a-z]|class=.[^<>\"']*\bips(?:App|Layout|Type)|id=.ipbwrapper)"
        rb"|<body[^<>]*id=.ipboard_body"
    ),
    "SMF": (
        rb"<script[^<>]*>[^<]*(?:<!-- *<!)?[^<]*\bsmf_(?:theme_url|scripturl)"
        rb"|<a[^<>]*href=.https?://www\.simplemachines\.org[^<>]*title="
        rb"|<\w+[^<>]*/Themes/default/(?:scripts/)?script\.js"
    ),
    "vBulletin": rb"<(?:meta|html|script|link)[^<>]*(?:content=.vBulletin|[\"'/]vbulletin[-_])",
}


def other_engine(html: bytes) -> PageNotUnderstood | None:
    """None for a page of ours in a theme that imitates one of them."""
    if any(saved_pages(engine).recognises(html) for engine in ENGINES):
        return None
    names = (name for name, mark in _MARKS.items() if re.search(mark, html, re.IGNORECASE))
    if (name := next(names, None)) is None:
        return None
    return PageNotUnderstood(
        f"This page is of {name}, which the herald cannot read. Games can still be played there "
        "through the relay, where an arbiter carries the messages: see docs/engines/manual.md.",
        f"Cette page vient de {name}, que le héraut ne sait pas lire. On peut tout de même y jouer "
        "par le relais, où un arbitre porte les messages : voyez docs/engines/manual.md.",
    )
