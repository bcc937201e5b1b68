"""Pages of Forumactif that come from outside a session."""

import re
from datetime import datetime

from parsers.pages.forumactif.mail import read_saved_pm
from parsers.pages.forumactif.page import Page
from parsers.pages.forumactif.topics import read_saved_posts
from parsers.pages.model import Post, PrivateMessage, Theme

# Other engines escape what members type, so that no post of theirs can hold these.
_OWN_MARKS = re.compile(
    rb'<script(?:[^<]|<!)*?_userdata\["session_logged_in"\]'
    rb'|<\w+ [^<>]*?\bclass="[^"<>]*\bpost--[0-9]'
)
_WHOLE_PAGE = re.compile(rb"<(?:html|head|body)\b", re.IGNORECASE)
_BLOCK_TAG = re.compile(rb"<(/?)(?:div|table)(?:\s[^<>]*)?>", re.IGNORECASE)


def recognises(html: bytes) -> bool:
    return _OWN_MARKS.search(html) is not None


def read_topic(html: bytes, theme: Theme, now: datetime) -> list[Post]:
    return read_saved_posts(_page(html, theme, now))


def read_pm(html: bytes, theme: Theme, now: datetime) -> PrivateMessage:
    return read_saved_pm(_page(html, theme, now))


def _page(html: bytes, theme: Theme, now: datetime) -> Page:
    """Posts copied out of a page will do, if all that they open is closed."""
    depths = [-1 if closes else 1 for closes in _BLOCK_TAG.findall(html)]
    if depths and not sum(depths) and not _WHOLE_PAGE.search(html):
        html = b'<html><meta charset="utf-8"><body>' + html + b"</body></html>"
    return Page(html, theme, now)
