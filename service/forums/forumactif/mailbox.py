"""Reading a PM through its row in the inbox, which gives its address and its true sender."""

from dataclasses import replace

from parsers.pages.forumactif.mail import PmRow, read_listed_pm
from parsers.pages.model import PrivateMessage
from service.forums.forumactif.session import Session
from service.forums.interface import Inbox
from service.forums.phpbb2 import mailbox as phpbb2

# No board allows more, so this tells of a full inbox in a theme that has no gauge.
LARGEST_INBOX = 200


class Mailbox(phpbb2.Mailbox):
    _session: Session

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._rows: dict[int, PmRow] = {}

    def list_inbox(self) -> Inbox:
        inbox = super().list_inbox()
        return replace(inbox, overflowed=inbox.overflowed or len(inbox.ids) >= LARGEST_INBOX)

    def listing(self) -> phpbb2.Listing:
        listing = super().listing()
        self._rows = {row.id: row for row in listing.rows if isinstance(row, PmRow)}
        return listing

    def _view(self, pm: int) -> PrivateMessage | None:
        if pm not in self._rows:
            self.listing()
        if (row := self._rows.get(pm)) is None:
            return None
        page = self._session.page(row.address)
        if not page.shows_messages:
            self.listing()
            if pm not in self._rows:
                return None
        message = read_listed_pm(page, row)
        # Only a deleted member has no id.
        if message.author_id is None and self._session.find_member(message.author):
            raise page.is_not("a PM with its sender's id", "un message privé signé", "author_id")
        return message
