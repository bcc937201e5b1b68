"""Being logged in, and noticing when one no longer is."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from urllib.parse import quote, unquote

from parsers.pages.forms import Form
from parsers.pages.model import Member, PageNotUnderstood
from parsers.pages.phpbb2.charset import WESTERN
from parsers.pages.theme import Theme
from service.clock import Clock
from service.forums.errors import ForumError
from service.forums.interface import Account
from service.forums.login import Login
from service.forums.phpbb2.pages import Page
from service.forums.phpbb2.variant import Variant
from service.forums.web import Answer, Browser, bot_wall

_ID_IN_COOKIE = re.compile(r'"userid";(?:i:|s:\d+:")(\d{1,12})')


@dataclass(frozen=True)
class Visit:
    url: str = field(repr=False)
    page: Page


class Session(Login):
    def __init__(self, account: Account, browser: Browser, clock: Clock, variant: Variant) -> None:
        super().__init__(account)
        self.browser = browser
        self.variant = variant
        self._clock = clock

    def get(self, address: str) -> Visit:
        """A page as served to the member: a guest's has other dates, and no warning."""
        self.member()
        while not (visit := self.open(self.browser.get(address))).page.is_logged_in:
            self._log_in()
        return visit

    def get_or(self, address: str, refusal: ForumError) -> Page:
        """Raises `refusal` if a notice comes instead."""
        page = self.get(address).page
        if page.notice is not None:
            self.check_that_board_is_open()
            raise refusal
        return page

    def check_that_board_is_open(self) -> None:
        """A closed board answers like a deleted or a locked topic, but on every page."""
        index = self.get(self.variant.addresses.index).page
        if index.notice is not None:
            raise index.is_not("its index", "son accueil")

    def submit(
        self,
        visit: Visit,
        form: Form,
        button: str,
        values: Mapping[str, str | None],
        lists: Mapping[str, Sequence[str]] | None = None,
    ) -> Answer:
        fields = {**form.submission(button, values), **(lists or {})}
        return self.browser.post(visit.url, form.action, fields, charset=visit.page.charset)

    def open(self, answer: Answer) -> Visit:
        """Parse an answer, unless a filter in front of the forum sent it."""
        if answer.status in (401, 403):  # phpBB 2 itself refuses with 200
            raise bot_wall()
        now = self.browser.forum_time or self._clock.now()
        page = self.variant.page(answer.body, self._theme(), now, answer.charset or "")
        if page.has(page.selectors.bot_wall):
            raise bot_wall()
        if answer.status != 200:
            raise page.is_not("a page", "une page")
        if page.is_logged_in:  # a guest has the board's language and zone
            self.browser.note(charset=page.charset)
            if page.zone is not None:
                self.browser.note(offset=now.astimezone(page.zone).strftime("%z"))
        return Visit(answer.url, page)

    def find_member(self, name: str) -> Member | None:
        self.member()
        page = self.get(self._profile_address(name)).page
        if page.notice is not None:
            self.check_that_board_is_open()
            return None
        member = self.variant.read_profile(page, name)
        # A name in figures is taken for an id.
        return member if member.name == name or str(member.id) != name.strip() else None

    def _theme(self) -> Theme:
        """Some themes state the reader's offset on a few pages only."""
        theme, offset = self._account.theme, self.browser.notes.get("offset")
        stated = datetime.strptime(offset, "%z").tzinfo if offset else None
        return replace(theme, zone=stated or theme.zone)

    def _profile_address(self, name: str) -> str:
        spelt = name.encode(self.browser.notes.get("charset", WESTERN), "xmlcharrefreplace")
        return self.variant.addresses.profile.format(name=quote(spelt, safe=""))

    def _saved_member(self) -> int | None:
        member = self.browser.notes.get("member", "")
        return int(member) if member.isdecimal() else None

    def _send_password(self) -> int:
        addresses, fields = self.variant.addresses, self.variant.fields
        self.browser.cookies = {}
        visit = self.open(self.browser.get(addresses.login))
        login = visit.page.form(visit.page.selectors.login_field)
        if login is None:
            raise visit.page.is_not("a login form", "un formulaire de connexion", "login_field")
        if login.captcha:
            raise self._captcha()
        credentials = {
            fields.username: self._account.username,
            fields.password: self._account.password,
            fields.remember: "on",
        }
        answer = self.submit(visit, login.form, fields.log_in, credentials)
        self._check_that_we_are_in(answer)
        member = self._own_id()
        self.browser.note(member=str(member))
        return member

    def _check_that_we_are_in(self, answer: Answer) -> None:
        """Anything but a member's page may hide a refusal, so counts as one."""
        was_let_in = answer.location and not self.variant.addresses.is_login(answer.location)
        if was_let_in:
            answer = self.browser.get(self.variant.addresses.index)
        try:
            page = self.open(answer).page
        except PageNotUnderstood:
            if was_let_in:
                raise
            raise self._refused(f"HTTP {answer.status}") from None
        if page.is_logged_in:
            return
        if was_let_in and page.notice is not None:  # a closed board looks at no password
            raise page.is_not("its index", "son accueil")
        raise self._refused(page.notice or f"no {page.login_sign}")

    def _own_id(self) -> int:
        for name, value in self.browser.cookies.items():
            if name.endswith("_data") and (found := _ID_IN_COOKIE.search(unquote(value))):
                return int(found[1])
        name = self._account.username
        profile = self.open(self.browser.get(self._profile_address(name)))
        return self.variant.read_profile(profile.page, name).id
