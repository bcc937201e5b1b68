"""Getting pages as a member, on any engine: an expired login gets a guest's, with no warning."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cache
from typing import Generic, TypeVar

from parsers.errors import _
from parsers.pages.model import Layout, PageNotUnderstood
from parsers.pages.page import BasePage, Form, Values
from service.clock import Clock
from service.forums import errors
from service.forums.errors import LoginRefused, Unavailable, no_message_at_stake
from service.forums.interface import Account
from service.forums.web import Answer, Browser, Files, bot_wall

# Logging in, on any engine: once for each errand at most, and never again after a refusal.


class Login(ABC):
    def __init__(self, account: Account) -> None:
        self.username = account.username
        self._account = account
        self._may_log_in = True
        self._refusal: LoginRefused | None = None

    @contextmanager
    def errand(self) -> Iterator[None]:
        """One call from the worker: it may log in once, and raises only `ForumError`."""
        self._may_log_in = True
        try:
            yield
        except PageNotUnderstood as error:
            raise Unavailable(error) from None

    def member(self) -> int:
        """Our own id, logging in first if the saved session names nobody."""
        return self._saved_member() or self._log_in()

    @abstractmethod
    def _saved_member(self) -> int | None: ...

    @abstractmethod
    def _send_password(self) -> int:
        """Our id. Any answer that may hide a refusal must raise `LoginRefused`."""

    def _log_in(self) -> int:
        if self._refusal is not None:
            raise self._refusal
        if not self._may_log_in:
            raise Unavailable(
                _(
                    "The forum forgets the herald's login at once; ask its administrator to "
                    "check the cookie settings, and that the herald's IP address is steady."
                )
            )
        self._may_log_in = False
        try:
            with no_message_at_stake():
                return self._send_password()
        except LoginRefused as refusal:
            self._refusal = refusal
            raise

    def _refused(self, reason: str) -> LoginRefused:
        name = self.username
        return LoginRefused(
            _(
                'The forum refuses to log {name} in ("{reason}"); check the name and the '
                "password in a browser, then give them again.",
                name=name,
                reason=reason,
            )
        )

    def _captcha(self) -> LoginRefused:
        name = self.username
        return LoginRefused(
            _(
                "The forum asks {name} for a CAPTCHA; log in to that account once in a browser.",
                name=name,
            )
        )


# Getting pages as a member, on any engine: an expired login gets a guest's, with no warning.


@dataclass(frozen=True)
class BaseVisit:
    url: str = field(repr=False)
    page: BasePage


Visit = TypeVar("Visit", bound=BaseVisit)


class BaseSession(Login, Generic[Visit]):
    index, member_list = "index.php", "memberlist.php"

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
            raise index.is_not(_("its index"))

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
            raise errors.unreadable_answer() from None

    @abstractmethod
    def _parse(self, answer: Answer, *, barred: bool) -> Visit:
        """Raises `bot_wall()` for a filter's page. `barred` is a status that filters give."""

    @abstractmethod
    def _is_a_guests(self, visit: Visit) -> bool: ...


# Parsing a page while the forum makes the next one. There is still one request at a time.

# Parsing counts against the time allowed to the next answer, so a huge page is parsed apart.
_LARGEST_BYTES = 1_000_000

Read = TypeVar("Read")


class LookAhead:
    """For a single reading, so that no page is kept until it is stale."""

    def __init__(self, browser: Browser) -> None:
        self._browser = browser
        self._early: dict[str, Answer] = {}

    def get(
        self, address: str, then: str | None, read: Callable[[Answer], Read | None]
    ) -> Read | None:
        """`then` is a guess at the next address.

        `read` makes no request. It gives None for a page that was served to a guest, as the
        following one then was too.
        """
        answer = self._early.get(address) or self._browser.get(address)
        self._early = {}
        if then is None or len(answer.body) > _LARGEST_BYTES:
            return read(answer)
        reading = cache(lambda: read(answer))

        def meanwhile() -> None:
            with suppress(Exception):  # raised again below, outside the request
                reading()

        following = self._browser.get(then, meanwhile=meanwhile)
        if reading() is not None:
            self._early = {then: following}
        return reading()
