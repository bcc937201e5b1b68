"""Being logged in, and noticing when one no longer is."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any
from urllib.parse import quote, unquote

from parsers.errors import _
from parsers.pages.markup import as_id, number_in
from parsers.pages.model import Member, PageNotUnderstood, PrivateMessage, Theme
from parsers.pages.phpbb2 import mail, topics
from parsers.pages.phpbb2.page import WESTERN, FamilyPage, Page, read_profile
from service.clock import Clock
from service.forums.errors import ForumError
from service.forums.interface import Account
from service.forums.session import BaseSession, BaseVisit
from service.forums.web import Answer, Browser, bot_wall

# What an engine descended from phpBB 2 replaces: addresses, a form field, and page readers.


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
    read_topic: Callable[[Any, int], topics.TopicPage] = topics.read_topic_page
    read_section: Callable[[Any, int, int], topics.SectionPage] = topics.read_section_page
    read_folder: Callable[[Any, int], mail.FolderPage] = mail.read_folder_page
    read_pm: Callable[[Any], PrivateMessage] = mail.read_pm


# Being logged in, and noticing when one no longer is.

_ID_IN_COOKIE = re.compile(r'"userid";(?:i:|s:\d+:")(\d{1,12})')


@dataclass(frozen=True)
class Visit(BaseVisit):
    page: FamilyPage


class Session(BaseSession[Visit]):
    def __init__(self, account: Account, browser: Browser, clock: Clock, variant: Variant) -> None:
        super().__init__(account, browser, clock)
        self.variant = variant
        self.index = variant.addresses.index

    def get_or(self, address: str, refusal: ForumError) -> FamilyPage:
        """Raises `refusal` if a notice comes instead."""
        page = self.get(address).page
        if page.notice is not None:
            self.check_that_board_is_open()
            raise refusal
        return page

    def posting_page(self, address: str) -> FamilyPage | None:
        """None if the forum refuses its form. A page that is neither says nothing of rights."""
        page = self.get(address).page
        if page.has(page.selectors.posting_field):
            return page
        if page.notice is None:
            raise page.is_not(_("a posting form"), "posting_field")
        return None

    def find_member(self, name: str) -> Member | None:
        self.member()
        page = self.get(self._profile_address(name)).page
        if page.notice is not None:
            self.check_that_board_is_open()
            return None
        member = read_profile(page, name)
        # A name in figures is taken for an id.
        return member if member.name == name or str(member.id) != name.strip() else None

    def _parse(self, answer: Answer, *, barred: bool) -> Visit:
        if barred:  # phpBB 2 itself refuses with 200
            raise bot_wall()
        now = self.now()
        page = self.variant.page(answer.body, self._theme(), now, answer.charset or "")
        if page.has(page.selectors.bot_wall):
            raise bot_wall()
        if answer.status != 200:
            raise page.is_not(_("a page"))
        if page.is_logged_in:  # a guest has the board's language and zone
            self.browser.note(charset=page.charset)
            if page.zone is not None:
                self.browser.note(offset=now.astimezone(page.zone).strftime("%z"))
        return Visit(answer.url, page)

    def _is_a_guests(self, visit: Visit) -> bool:
        return not visit.page.is_logged_in

    def _theme(self) -> Theme:
        """Some themes state the reader's offset on a few pages only."""
        theme, offset = self.theme, self.browser.notes.get("offset")
        stated = datetime.strptime(offset, "%z").tzinfo if offset else None
        return replace(theme, zone=stated or theme.zone)

    def _profile_address(self, name: str) -> str:
        spelt = name.encode(self.browser.notes.get("charset", WESTERN), "xmlcharrefreplace")
        return self.variant.addresses.profile.format(name=quote(spelt, safe=""))

    def _saved_member(self) -> int | None:
        return as_id(self.browser.notes.get("member", ""))

    def _send_password(self) -> int:
        self.browser.cookies = {}
        visit = self.open(self.browser.get(self.variant.addresses.login))
        login = visit.page.form(visit.page.selectors.login_field)
        if login is None:
            raise visit.page.is_not(_("a login form"), "login_field")
        if login.captcha:
            raise self._captcha()
        name, password = self.username, self._account.password
        credentials = {"username": name, "password": password, "autologin": "on"}
        answer = self.submit(visit, login.form, "login", credentials)
        self._check_that_we_are_in(answer)
        member = self._own_id()
        self.browser.note(member=str(member))
        return member

    def _check_that_we_are_in(self, answer: Answer) -> None:
        """Anything but a member's page may hide a refusal, so counts as one."""
        was_let_in = answer.location and not self.variant.addresses.is_login(answer.location)
        if was_let_in:
            answer = self.browser.get(self.index)
        try:
            page = self.open(answer).page
        except PageNotUnderstood:
            if was_let_in:
                raise
            raise self._refused(f"HTTP {answer.status}") from None
        if page.is_logged_in:
            return
        if was_let_in and page.notice is not None:  # a closed board looks at no password
            raise page.is_not(_("its index"))
        raise self._refused(page.notice or f"no {page.login_sign}")

    def _own_id(self) -> int:
        for name, value in self.browser.cookies.items():
            if name.endswith("_data") and (found := _ID_IN_COOKIE.search(unquote(value))):
                return int(found[1])
        profile = self.open(self.browser.get(self._profile_address(self.username)))
        return read_profile(profile.page, self.username).id
