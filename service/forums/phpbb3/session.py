"""Being logged in, and noticing when one no longer is."""

from dataclasses import dataclass

from parsers.errors import _
from parsers.pages.markup import as_id
from parsers.pages.model import PageNotUnderstood
from parsers.pages.page import FormPage
from parsers.pages.phpbb3.page import Page
from parsers.pages.phpbb3.selectors import Selectors
from service.clock import Clock
from service.forums import errors
from service.forums.errors import LoginRefused, NotServed, Unavailable
from service.forums.interface import Account
from service.forums.session import BaseSession, BaseVisit
from service.forums.web import Answer, Browser, bot_wall

GUEST = 1
# phpBB refuses a form that comes back within the second in which it was issued.
FORM_DELAY = 1.0
# Every page leads there once the password is too old, and the herald never asks for it.
_FORCED_CHANGE = "mode=reg_details"
_LOGIN = "ucp.php?mode=login"


@dataclass(frozen=True)
class Visit(BaseVisit):
    page: Page
    status: int

    @property
    def is_refusal(self) -> bool:
        """phpBB's own "not found" or "not allowed", as against its web server's."""
        return self.status in (403, 404) and self.page.notice is not None


class Session(BaseSession[Visit]):
    def __init__(self, account: Account, browser: Browser, clock: Clock) -> None:
        super().__init__(account, browser, clock)
        self._selectors = Selectors(**account.theme.selectors)

    def is_guest(self, page: Page) -> bool:
        return self._saved_member() is None or page.has(page.selectors.login_form)

    def get(self, address: str) -> Visit:
        """With PMs turned off, phpBB answers for them as a server that is failing."""
        try:
            return super().get(address)
        except NotServed:
            if "i=pm" in address:
                index = super().get(self.index).page
                if index.notice is None and not index.has(index.selectors.mail_link):
                    raise errors.pms_are_off() from None
            raise

    def wait_out_token(self) -> None:
        self._clock.sleep(FORM_DELAY)

    def _parse(self, answer: Answer, *, barred: bool) -> Visit:
        if _FORCED_CHANGE in answer.url:
            raise errors.password_expired()
        page = Page(answer.body, self._selectors)
        is_the_forums = page.notice is not None or not barred or page.has(page.selectors.login_form)
        if not is_the_forums or page.has(page.selectors.bot_wall):
            raise bot_wall()
        return Visit(answer.url, page, answer.status)

    def _is_a_guests(self, visit: Visit) -> bool:
        return self.is_guest(visit.page)

    def _saved_member(self) -> int | None:
        """The cookies' prefix differs from board to board, and an admin may change it."""
        cookies = self.browser.cookies
        ids = {
            value
            for name, value in cookies.items()
            if name.endswith("_u") and f"{name.removesuffix('_u')}_sid" in cookies
        }
        member = as_id(ids.pop()) if len(ids) == 1 else None
        return member if member and member > GUEST else None

    def _send_password(self) -> int:
        member = self._try_password() or self._try_password()
        if member is None:
            raise Unavailable(
                _(
                    "The forum rejects its own login form as invalid; ask its administrator to "
                    "check the style and the cookie settings."
                )
            )
        return member

    def _try_password(self) -> int | None:
        """Our id, or None if the form was turned down before the password was looked at."""
        self.browser.cookies = {}
        visit = self.open(self.browser.get(_LOGIN))
        login = self._login_form(visit.page)
        self.wait_out_token()
        name, password = self.username, self._account.password
        credentials = {"username": name, "password": password, "autologin": "on"}
        answer = self.submit(visit, login.form, "login", credentials)
        if member := self._saved_member():
            return member
        returned = self._read_failure(answer)
        if self._is_about_the_token(visit, returned):
            return None
        raise self._refused(returned.complaint)

    def _read_failure(self, answer: Answer) -> FormPage:
        """The login form as it came back. Anything else may hide a refusal, so counts as one."""
        try:
            page = self.open(answer).page
            if page.notice is not None:  # a ban
                raise self._refused(page.notice)
            return self._login_form(page)
        except PageNotUnderstood:
            raise self._refused(f"HTTP {answer.status}") from None

    def _login_form(self, page: Page) -> FormPage:
        login = page.form(page.selectors.login_form)
        if login is None:
            raise page.is_not(_("a login form"))
        if login.captcha:
            raise self._captcha()
        return login

    def _is_about_the_token(self, visit: Visit, returned: FormPage) -> bool:
        """Whether the complaint is this forum's wording for a stale form, in whatever language.

        A form with no token and no name draws that wording, and counts against no account.
        A wrong name or password comes with a link to the administrator, and needs no such test.
        """
        if returned.complaint_has_link or not returned.complaint:
            return False
        blank = {"username": "", "password": "-", "form_token": None}
        try:
            probe = self._read_failure(self.submit(visit, returned.form, "login", blank))
        except (Unavailable, LoginRefused):
            return False  # in doubt, the password is not sent again
        return probe.complaint == returned.complaint
