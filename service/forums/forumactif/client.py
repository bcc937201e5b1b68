"""The `Forum` interface on Forumactif, a descendant of phpBB 2."""

from service.clock import Clock
from service.forums import refusals
from service.forums.forumactif.dialect import ForumactifDialect
from service.forums.forumactif.mailbox import Mailbox
from service.forums.forumactif.session import Session
from service.forums.forumactif.survey import survey
from service.forums.forumactif.topics import Topics
from service.forums.forumactif.variant import ADDRESSES, VARIANT
from service.forums.forumactif.writing import Writer
from service.forums.interface import Account, Survey
from service.forums.phpbb2.client import Phpbb2Forum
from service.forums.web import Browser


class ForumactifForum(Phpbb2Forum):
    def __init__(self, account: Account, browser: Browser, clock: Clock) -> None:
        self._session: Session = Session(account, browser, clock, VARIANT)
        self._topics: Topics = Topics(self._session)
        self._mailbox: Mailbox = Mailbox(self._session)
        self._writer = Writer(self._session, ForumactifDialect(account.url))

    def _download(self, attachment: int) -> bytes:
        # A file does not say whether the login still holds, and a page does.
        self._session.check_that_board_is_open()
        answer = self._session.download(ADDRESSES.attachment.format(attachment=attachment))
        if not isinstance(answer, bytes):
            raise refusals.attachment_out_of_reach(attachment)
        return answer

    def _survey(self, section: int | None) -> Survey:
        return survey(self._session, self._topics, self._mailbox, section)
