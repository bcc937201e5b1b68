"""Pages of phpBB 3.3 that come from outside a session."""

import re
from datetime import datetime

from parsers.pages.model import Post, PrivateMessage, Theme
from parsers.pages.phpbb3.mail import read_pm_view
from parsers.pages.phpbb3.page import Page
from parsers.pages.phpbb3.selectors import Selectors
from parsers.pages.phpbb3.topics import read_entries

_OWN_ADDRESSES = re.compile(rb"ucp\.php\?(?:mode=log(?:in|out)|i=)")


def recognises(html: bytes) -> bool:
    return _OWN_ADDRESSES.search(html) is not None


def read_topic(html: bytes, theme: Theme, now: datetime) -> list[Post]:
    entries = read_entries(Page(html, Selectors(**theme.selectors)), theme, now)
    return [entry.post for entry in entries if not entry.deleted]


def read_pm(html: bytes, theme: Theme, now: datetime) -> PrivateMessage:
    view = read_pm_view(Page(html, Selectors(**theme.selectors)), None)
    return view.sent_at(view.time or now)
