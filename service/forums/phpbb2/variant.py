"""All that an engine descended from phpBB 2 may replace: addresses, form fields, page readers."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from parsers.pages.dates import Shown
from parsers.pages.markup import number_in
from parsers.pages.model import Member, PrivateMessage
from parsers.pages.phpbb2 import mail, section, topic
from parsers.pages.phpbb2.page import Page as Phpbb2Page
from parsers.pages.theme import Theme
from service.forums.phpbb2.dialect import Phpbb2Dialect
from service.forums.phpbb2.pages import Page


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

    def post_in(self, url: str) -> int | None:
        return number_in(url, "p") if "viewtopic" in url else None

    def is_login(self, url: str) -> bool:
        return self.login in url

    def is_mail(self, url: str) -> bool:
        return "privmsg" in url and not self.is_login(url)


@dataclass(frozen=True)
class FormFields:
    """The names of fields and buttons. In `options`, None unticks a box."""

    username: str = "username"
    password: str = "password"
    remember: str = "autologin"
    log_in: str = "login"
    recipient: str = "username"
    subject: str = "subject"
    message: str = "message"
    send: str = "post"
    marked: str = "mark[]"
    delete: str = "delete"
    confirm: str = "confirm"
    options: Mapping[str, str | None] = field(
        default_factory=lambda: {
            "disable_smilies": "on",
            "disable_html": "on",
            "disable_bbcode": None,
            "attach_sig": None,
            "notify": None,
        }
    )


@dataclass(frozen=True)
class Variant:
    dialect: type[Phpbb2Dialect] = Phpbb2Dialect
    addresses: Addresses = field(default_factory=Addresses)
    fields: FormFields = field(default_factory=FormFields)
    page: Callable[[bytes, Theme, datetime, str], Page] = Phpbb2Page
    # Each is given a page of that kind.
    read_topic: Callable[[Any, int], topic.TopicPage] = topic.read_topic_page
    read_section: Callable[[Any, int, int], section.SectionPage] = section.read_section_page
    read_folder: Callable[[Any, int], mail.FolderPage] = mail.read_folder_page
    read_pm: Callable[[Any], PrivateMessage] = mail.read_pm
    read_profile: Callable[[Any, str], Member] = section.read_profile
    read_clock: Callable[[Any], Shown | None] = section.read_clock
