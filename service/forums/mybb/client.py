"""The `Forum` interface on MyBB 1.8."""

from parsers.pages.model import Member
from service.clock import Clock
from service.forums import refusals
from service.forums.client import Client
from service.forums.interface import Account, Survey
from service.forums.mybb.dialect import MybbDialect
from service.forums.mybb.mailbox import Mailbox
from service.forums.mybb.members import find_member
from service.forums.mybb.session import Session
from service.forums.mybb.survey import survey
from service.forums.mybb.topics import Topics
from service.forums.mybb.writing import Writer
from service.forums.web import Browser


class MybbForum(Client):
    def __init__(self, account: Account, browser: Browser, clock: Clock) -> None:
        self._session: Session = Session(account, browser, clock)
        self._topics: Topics = Topics(self._session)
        self._mailbox: Mailbox = Mailbox(self._session)
        self._writer = Writer(self._session, MybbDialect(account.url), self._mailbox)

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
