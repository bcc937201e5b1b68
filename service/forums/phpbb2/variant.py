"""What an engine descended from phpBB 2 replaces: addresses, a form field, and page readers."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from parsers.pages.markup import number_in
from parsers.pages.model import PrivateMessage
from parsers.pages.phpbb2 import mail, section, topic
from parsers.pages.phpbb2.family import FamilyPage
from parsers.pages.phpbb2.page import Page
from parsers.pages.theme import Theme


@dataclass(frozen=True)
class Addresses:
    """From the forum's folder, with blanks for `str.format`."""

    index: str = "index.php"
    login: str = "login.php"
    profile: str = "profile.php?mode=viewprofile&u={name}"
    section: str = "viewforum.php?f={section}&start={start}"
    topic: str = "viewtopic.php?t={topic}&start={start}"
    post: str = "viewtopic.php?p={post}"
    new_topic: str = "posting.php?mode=newtopic&f={section}"
    reply: str = "posting.php?mode=reply&t={topic}"
    edit: str = "posting.php?mode=editpost&p={post}"
    folder: str = "privmsg.php?folder={folder}&start={start}"
    pm: str = "privmsg.php?folder=inbox&mode=read&p={pm}"
    new_pm: str = "privmsg.php?mode=post&u={member}"

    def topic_in(self, url: str) -> int | None:
        return number_in(url, "t") if "viewtopic" in url else None

    def post_in(self, url: str) -> int | None:
        return number_in(url, "p") if "viewtopic" in url else None

    def is_login(self, url: str) -> bool:
        return self.login in url

    def is_mail(self, url: str) -> bool:
        return "privmsg" in url and not self.is_login(url)


@dataclass(frozen=True)
class Variant:
    addresses: Addresses = field(default_factory=Addresses)
    recipient_field: str = "username"
    page: Callable[[bytes, Theme, datetime, str], FamilyPage] = Page
    # Each is given a page of that kind.
    read_topic: Callable[[Any, int], topic.TopicPage] = topic.read_topic_page
    read_section: Callable[[Any, int, int], section.SectionPage] = section.read_section_page
    read_folder: Callable[[Any, int], mail.FolderPage] = mail.read_folder_page
    read_pm: Callable[[Any], PrivateMessage] = mail.read_pm
