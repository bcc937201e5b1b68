"""Pages of phpBB 2 that come from outside a session."""

import re
from datetime import datetime

from parsers.pages.model import Post, PrivateMessage, Theme
from parsers.pages.phpbb2 import mail
from parsers.pages.phpbb2.page import Page
from parsers.pages.phpbb2.topics import read_posts

# In the menu of every page, and followed by nothing that a member's link would have.
_OWN_LINK = re.compile(
    rb"""<a\b[^<>]{0,200}href=["'][^"'<>]{0,200}"""
    rb"(?:privmsg\.php\?folder=inbox|profile\.php\?mode=(?:editprofile|register))([^<>]{0,300})>"
)


def recognises(html: bytes) -> bool:
    return any(not re.search(rb"target=|postlink", rest) for rest in _OWN_LINK.findall(html))


def read_topic(html: bytes, theme: Theme, now: datetime) -> list[Post]:
    return read_posts(Page(html, theme, now))


def read_pm(html: bytes, theme: Theme, now: datetime) -> PrivateMessage:
    return mail.read_pm(Page(html, theme, now))
