"""Getting pages as a member, on any engine: an expired login gets a guest's, with no warning."""

from abc import abstractmethod
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Generic, TypeVar

from parsers.pages.forms import Form, Values
from parsers.pages.model import PageNotUnderstood
from parsers.pages.page import BasePage
from parsers.pages.theme import Layout
from service.clock import Clock
from service.forums import refusals
from service.forums.errors import Unavailable
from service.forums.interface import Account
from service.forums.login import Login
from service.forums.web import Answer, Browser, Files, bot_wall


@dataclass(frozen=True)
class BaseVisit:
    url: str = field(repr=False)
    page: BasePage


Visit = TypeVar("Visit", bound=BaseVisit)


class BaseSession(Login, Generic[Visit]):
    index = "index.php"

    def __init__(self, account: Account, browser: Browser, clock: Clock) -> None:
        super().__init__(account)
        self.browser, self.theme = browser, account.theme
        self._clock = clock

    def now(self) -> datetime:
        """The forum's clock, at its last answer."""
        while self.browser.forum_time is None:
            self.get(self.index)
        return self.browser.forum_time

    def adopt(self, layout: Layout) -> None:
        self.theme = replace(self.theme, layout=layout)
        self._account.save_layout(layout)

    def get(self, address: str) -> Visit:
        self.member()
        while self._is_a_guests(visit := self.open(self.browser.get(address))):
            self._log_in()
        return visit

    def _log_in(self) -> int:
        self.browser.look_for_https()
        return super()._log_in()

    def download(self, address: str) -> bytes | Visit:
        """A file, or the page that came in its place."""
        self.member()
        while True:
            answer = self.browser.get(address, as_file=True)
            if answer.status == 200 and not answer.is_html:
                if self._saved_member() is not None:
                    return answer.body
            elif not self._is_a_guests(visit := self.open(answer)):
                return visit
            self._log_in()

    def check_that_board_is_open(self) -> None:
        """A closed board, or a ban, answers like a deleted or a locked topic, but on every page."""
        index = self.get(self.index).page
        if index.notice is not None:
            raise index.is_not("its index", "son accueil")

    def submit(
        self, visit: Visit, form: Form, button: str, values: Values, files: Files | None = None
    ) -> Answer:
        fields = form.submission(button, values)
        return self.browser.post(visit.url, form.action, fields, files, visit.page.charset)

    def open(self, answer: Answer) -> Visit:
        """Parse an answer, unless a filter in front of the forum sent it."""
        barred = answer.status in (401, 403)
        try:
            return self._parse(answer, barred=barred)
        except PageNotUnderstood:
            if barred:
                raise bot_wall() from None
            raise

    def open_after_writing(self, answer: Answer) -> Visit:
        """An answer that cannot be read leaves the message in doubt."""
        try:
            return self.open(answer)
        except (PageNotUnderstood, Unavailable):
            raise refusals.unreadable_answer() from None

    @abstractmethod
    def _parse(self, answer: Answer, *, barred: bool) -> Visit:
        """Raises `bot_wall()` for a filter's page. `barred` is a status that filters give."""

    @abstractmethod
    def _is_a_guests(self, visit: Visit) -> bool: ...
