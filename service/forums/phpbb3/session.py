"""Being logged in, and noticing when one no longer is."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from parsers.pages.forms import Form
from parsers.pages.model import PageNotUnderstood
from parsers.pages.phpbb3.page import FormPage, Page
from parsers.pages.phpbb3.selectors import Selectors
from service.clock import Clock
from service.forums.errors import LoginRefused, Unavailable
from service.forums.interface import Account
from service.forums.login import Login
from service.forums.look_ahead import LookAhead
from service.forums.web import Answer, Browser, Files, bot_wall

GUEST = 1
# phpBB refuses a form that comes back within the second in which it was issued.
FORM_DELAY = 1.0
_LOGIN = "ucp.php?mode=login"


@dataclass(frozen=True)
class Visit:
    status: int
    url: str = field(repr=False)
    page: Page

    @property
    def is_refusal(self) -> bool:
        """phpBB's own "not found" or "not allowed", as against its web server's."""
        return self.status in (403, 404) and self.page.notice is not None


class Session(Login):
    def __init__(self, account: Account, browser: Browser, clock: Clock) -> None:
        super().__init__(account)
        self._browser = browser
        self._clock = clock
        self._selectors = Selectors(**account.theme.selectors)

    def get(self, address: str) -> Visit:
        """A page as served to the member: an expired login gets a guest's, with no warning."""
        self.member()
        visit = self.open(self._browser.get(address))
        while self.is_guest(visit.page):
            self._log_in()
            visit = self.open(self._browser.get(address))
        return visit

    def download(self, address: str) -> bytes | Visit:
        """A file as served to the member, or the page that came in its place."""
        self.member()
        while True:
            answer = self._browser.get(address, as_file=True)
            if answer.status == 200 and not answer.is_html:
                if self._saved_member() is not None:
                    return answer.body
            elif not self.is_guest((visit := self.open(answer)).page):
                return visit
            self._log_in()

    def look_ahead(self) -> LookAhead:
        return LookAhead(self._browser)

    def is_guest(self, page: Page) -> bool:
        return self._saved_member() is None or page.has(page.selectors.login_form)

    def submit(
        self,
        visit: Visit,
        form: Form,
        button: str,
        values: Mapping[str, str | None],
        files: Files | None = None,
    ) -> Answer:
        return self._browser.post(visit.url, form.action, form.submission(button, values), files)

    def wait_out_token(self) -> None:
        self._clock.sleep(FORM_DELAY)

    def _saved_member(self) -> int | None:
        """The cookies' prefix differs from board to board, and an admin may change it."""
        cookies = self._browser.cookies
        ids = {
            value
            for name, value in cookies.items()
            if name.endswith("_u") and f"{name.removesuffix('_u')}_sid" in cookies
        }
        member = ids.pop() if len(ids) == 1 else ""
        is_id = member.isdecimal() and len(member) <= 12
        return int(member) if is_id and int(member) > GUEST else None

    def _send_password(self) -> int:
        member = self._try_password() or self._try_password()
        if member is None:
            raise Unavailable(
                "The forum rejects its own login form as invalid; ask its administrator to check "
                "the style and the cookie settings.",
                "Le forum rejette son propre formulaire de connexion ; demandez à son "
                "administrateur de vérifier le style et le réglage des cookies.",
            )
        return member

    def _try_password(self) -> int | None:
        """Our id, or None if the form was turned down before the password was looked at."""
        self._browser.cookies = {}
        visit = self.open(self._browser.get(_LOGIN))
        login = self._login_form(visit.page)
        self.wait_out_token()
        name, password = self._account.username, self._account.password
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
            raise page.is_not("a login form", "un formulaire de connexion")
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

    def open(self, answer: Answer) -> Visit:
        """Parse an answer, unless a filter in front of the forum sent it."""
        barred = answer.status in (401, 403)
        try:
            page = Page(answer.body, self._selectors)
        except PageNotUnderstood:
            if barred:
                raise bot_wall() from None
            raise
        is_the_forums = page.notice is not None or not barred or page.has(page.selectors.login_form)
        if not is_the_forums or page.has(page.selectors.bot_wall):
            raise bot_wall()
        return Visit(answer.status, answer.url, page)
