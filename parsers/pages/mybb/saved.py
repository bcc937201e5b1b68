"""Pages of MyBB 1.8 that come from outside a session."""

import re
from datetime import datetime

from parsers.pages.model import Post, PrivateMessage, Theme
from parsers.pages.mybb import posts
from parsers.pages.mybb.calendar import saved_calendars
from parsers.pages.mybb.page import Page
from parsers.pages.mybb.selectors import Selectors
from parsers.pages.mybb.topics import read_entries

# The key that guards its forms: in one of them, or in the script that heads every page.
_OWN_KEY = re.compile(rb'<input\b[^<>]{0,200}name="my_post_key"|\bvar my_post_key = "')


def recognises(html: bytes) -> bool:
    return _OWN_KEY.search(html) is not None


def read_topic(html: bytes, theme: Theme, now: datetime) -> list[Post]:
    page = Page(html, Selectors(**theme.selectors))
    entries = read_entries(page, saved_calendars(page, theme, now), theme)
    return [entry.post for entry in entries if entry.post is not None]


def read_pm(html: bytes, theme: Theme, now: datetime) -> PrivateMessage:
    page = Page(html, Selectors(**theme.selectors))
    return posts.read_pm(page, saved_calendars(page, theme, now))
