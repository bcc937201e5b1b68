"""The `Forum` interface on MyBB 1.8."""

import re

from parsers.pages.model import Member
from parsers.pages.theme import KnownPost
from service.clock import Clock
from service.forums import refusals
from service.forums.client import Client
from service.forums.interface import Account, Limits, Survey
from service.forums.mybb.dialect import MybbDialect
from service.forums.mybb.mailbox import Mailbox
from service.forums.mybb.members import find_member
from service.forums.mybb.session import Session
from service.forums.mybb.survey import survey
from service.forums.mybb.topics import Topics
from service.forums.mybb.writing import Writer
from service.forums.tuning import set_fields
from service.forums.web import Browser

_YEAR_FIRST = re.compile(r"\d{4}-\d\d-\d\d")


class MybbForum(Client):
    def __init__(self, account: Account, browser: Browser, clock: Clock) -> None:
        self._session: Session = Session(account, browser, clock)
        self._topics: Topics = Topics(self._session)
        self._mailbox: Mailbox = Mailbox(self._session)
        self._writer: Writer = Writer(self._session, MybbDialect(account.url), self._mailbox)

    def measure_limits(self, section: int) -> Limits:
        with self._session.errand():
            return self._writer.measure_limits(section)

    def tune(self) -> list[str]:
        with self._session.errand():
            visit = self._session.get("usercp.php?action=options")
            form = visit.page.form("form:has([name=dateformat])")
            if form is None:
                raise visit.page.is_not("the account's options", "les options du compte")
            # The menu shows today's date in each format.
            dates, styles = (form.choices.get(name, {}) for name in ("dateformat", "style"))
            full = next((value for value, day in dates.items() if _YEAR_FIRST.fullmatch(day)), None)
            stock = next((v for v, name in styles.items() if name.strip("- ") == "Default"), None)
            wanted = {"dates": ("dateformat", full), "style": ("style", stock)}
            return set_fields(self._session, visit, form, "regsubmit", wanted)

    def _address_of(self, known: KnownPost) -> str:
        return f"showthread.php?tid={known.topic}&mode=linear"

    def _find_member(self, name: str) -> Member | None:
        return find_member(self._session, name)

    def _download(self, attachment: int) -> bytes:
        answer = self._session.download(f"attachment.php?aid={attachment:d}")
        if isinstance(answer, bytes):
            return answer
        if self._session.is_refusal(answer.page):
            raise refusals.attachment_out_of_reach(attachment)
        raise answer.page.is_not("an attachment", "une pièce jointe", "notice")

    def _survey(self, section: int | None) -> Survey:
        return survey(self._session, self._topics, self._mailbox, section)
