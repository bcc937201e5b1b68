"""Being logged in, and noticing when one no longer is."""

import json
import re
from dataclasses import dataclass
from datetime import datetime
from urllib.parse import quote

from parsers.errors import _
from parsers.pages.model import Member, PageNotUnderstood
from parsers.pages.mybb.calendar import Calendar, live_calendars
from parsers.pages.mybb.page import Page
from parsers.pages.mybb.selectors import Selectors
from service.clock import Clock
from service.forums.interface import Account
from service.forums.session import BaseSession, BaseVisit
from service.forums.web import Answer, Browser, bot_wall

_LOGIN_COOKIE = re.compile(r"([1-9][0-9]{0,11})_.+")


@dataclass(frozen=True)
class Visit(BaseVisit):
    page: Page
    time: datetime


class Session(BaseSession[Visit]):
    def __init__(self, account: Account, browser: Browser, clock: Clock) -> None:
        super().__init__(account, browser, clock)
        self._selectors = Selectors(**account.theme.selectors)

    def is_a_usage(self, page: Page) -> bool:
        """Of the refusals of a new post, those that pass with time give a count or a date."""
        return any(map(str.isdigit, (page.notice or "").replace(self.username, "")))

    def is_refusal(self, page: Page) -> bool:
        """Whether this one page is refused."""
        if page.notice is None:
            return page.has(page.selectors.section_password)
        self.check_that_board_is_open()
        return True

    def calendars(self, visit: Visit) -> list[Calendar]:
        """On the 3rd of March the clock fits both orders, so the one seen before comes first."""
        fitting = live_calendars(visit.page, self.theme, visit.time)
        if len(fitting) == 1:
            self.browser.note(day_first=str(fitting[0].day_first))
        known = self.browser.notes.get("day_first")
        return sorted(fitting, key=lambda calendar: str(calendar.day_first) != known)

    def _parse(self, answer: Answer, *, barred: bool) -> Visit:
        page = Page(answer.body, self._selectors)
        if page.has(page.selectors.bot_wall) or (barred and page.notice is None):
            raise bot_wall()
        return Visit(answer.url, page, self.now())

    def _is_a_guests(self, visit: Visit) -> bool:
        page = visit.page
        if page.has(page.selectors.logout):
            return False
        if not page.has(page.selectors.login):
            raise page.is_not(_("a member's page"), "logout")
        return True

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
            raise visit.page.is_not(_("a login form"), "login_form")
        if visit.page.has(self._selectors.captcha):
            raise self._captcha()
        name, password = self.username, self._account.password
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


# Finding a member by name.


def find_member(session: Session, name: str) -> Member | None:
    """A board may have closed its member list, and the suggestions miss some names on SQLite."""
    name = name.strip()
    if not name:
        return None
    if member := _named(name, _suggested(session, name)):
        return member
    page = session.get(f"memberlist.php?username={quote(name, safe='')}").page
    return None if session.is_refusal(page) else _named(name, page.members())


def _suggested(session: Session, name: str) -> list[Member]:
    """Those that the form for a PM offers as one types."""
    session.member()
    answer = session.browser.get(f"xmlhttp.php?action=get_users&query={quote(name, safe='')}")
    try:
        return [Member(int(row["uid"]), str(row["text"])) for row in json.loads(answer.body)]
    except (ValueError, TypeError, KeyError, OverflowError, RecursionError):
        return []


def _named(name: str, members: list[Member]) -> Member | None:
    return next((member for member in members if member.name.casefold() == name.casefold()), None)
