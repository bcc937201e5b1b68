"""Being logged in, and noticing when one no longer is."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime

from parsers.pages.forms import Form
from parsers.pages.model import PageNotUnderstood
from parsers.pages.mybb.calendar import Calendar, live_calendars
from parsers.pages.mybb.page import Page
from parsers.pages.mybb.selectors import Selectors
from service.clock import Clock
from service.forums.interface import Account
from service.forums.login import Login
from service.forums.web import Answer, Browser, bot_wall

_LOGIN_COOKIE = re.compile(r"([1-9][0-9]{0,11})_.+")


@dataclass(frozen=True)
class Visit:
    url: str = field(repr=False)
    page: Page
    time: datetime


class Session(Login):
    def __init__(self, account: Account, browser: Browser, clock: Clock) -> None:
        super().__init__(account)
        self.browser = browser
        self._clock = clock
        self._selectors = Selectors(**account.theme.selectors)

    def get(self, address: str) -> Visit:
        """A page as served to the member: an expired login gets a guest's, with no warning."""
        self.member()
        while self.is_guest((visit := self.open(self.browser.get(address))).page):
            self._log_in()
        return visit

    def download(self, address: str) -> bytes | Visit:
        """A file, or the page that the member gets in its place."""
        self.member()
        while (answer := self.browser.get(address, as_file=True)).is_html or answer.status != 200:
            if not self.is_guest((visit := self.open(answer)).page):
                return visit
            self._log_in()
        return answer.body

    def is_guest(self, page: Page) -> bool:
        if page.has(page.selectors.logout):
            return False
        if not page.has(page.selectors.login):
            raise page.is_not("a member's page", "une page de membre", "logout")
        return True

    def is_refusal(self, page: Page) -> bool:
        """Whether this one page is refused. A closed board, or a ban, refuses the index too."""
        if page.notice is None:
            return page.has(page.selectors.section_password)
        index = self.get("index.php").page
        if index.notice is not None:
            raise index.is_not("its index", "son accueil", "notice")
        return True

    def submit(
        self, visit: Visit, form: Form, button: str, values: Mapping[str, str | None]
    ) -> Answer:
        return self.browser.post(visit.url, form.action, form.submission(button, values))

    def calendars(self, visit: Visit) -> list[Calendar]:
        """On the 3rd of March the clock fits both orders, so the one seen before comes first."""
        fitting = live_calendars(visit.page, self._account.theme, visit.time)
        if len(fitting) == 1:
            self.browser.note(day_first=str(fitting[0].day_first))
        known = self.browser.notes.get("day_first")
        return sorted(fitting, key=lambda calendar: str(calendar.day_first) != known)

    def open(self, answer: Answer) -> Visit:
        """Parse an answer, unless a filter in front of the forum sent it."""
        barred = answer.status in (401, 403)
        try:
            page = Page(answer.body, self._selectors)
        except PageNotUnderstood:
            if not barred:
                raise
            raise bot_wall() from None
        if page.has(page.selectors.bot_wall) or (barred and page.notice is None):
            raise bot_wall()
        return Visit(answer.url, page, self.browser.forum_time or self._clock.now())

    def _saved_member(self) -> int | None:
        """The cookies' prefix differs from board to board."""
        for name, value in self.browser.cookies.items():
            if name.endswith("mybbuser") and (found := _LOGIN_COOKIE.fullmatch(value)):
                return int(found[1])
        return None

    def _send_password(self) -> int:
        self.browser.cookies = {}
        visit = self.open(self.browser.get("member.php?action=login"))
        form = visit.page.form(self._selectors.login_form)
        if form is None:
            raise visit.page.is_not("a login form", "un formulaire de connexion", "login_form")
        if visit.page.has(self._selectors.captcha):
            raise self._captcha()
        name, password = self._account.username, self._account.password
        credentials = {"username": name, "password": password, "remember": "yes"}
        answer = self.submit(visit, form, "submit", credentials)
        if member := self._saved_member():
            return member
        try:
            page = self.open(answer).page
        except PageNotUnderstood:
            raise self._refused(f"HTTP {answer.status}") from None
        if page.has(self._selectors.captcha):
            raise self._captcha()
        raise self._refused(page.notice or " ".join(page.complaints) or f"HTTP {answer.status}")
