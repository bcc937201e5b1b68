"""Reading and emptying the folders of private messages."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from parsers.pages.model import Envelope, PrivateMessage
from parsers.pages.phpbb2.mail import FolderPage
from service.forums import refusals
from service.forums.errors import Unavailable
from service.forums.interface import Inbox
from service.forums.phpbb2.paging import read_whole
from service.forums.phpbb2.session import Session, Visit

INBOX, OUTBOX, SENTBOX = "inbox", "outbox", "sentbox"


@dataclass(frozen=True)
class Listing:
    """`fullness` is a percentage; None if the page does not say, or if there is no limit."""

    rows: list[Envelope]
    fullness: int | None
    visit: Visit
    last_page: FolderPage


class Mailbox:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._variant = session.variant
        # Each PM as the caller last got it; None once it is known to have changed since.
        self._handed: dict[int, PrivateMessage | None] = {}

    def list_inbox(self) -> Inbox:
        inbox = self.listing()
        fullness = None if inbox.fullness is None else inbox.fullness / 100
        return Inbox(inbox.rows, False, fullness, overflowed=(fullness or 0) >= 1)

    def listing(self) -> Listing:
        opened: list[tuple[Visit, FolderPage]] = []

        def fetch(start: int) -> tuple[list[Envelope], bool]:
            visit, page = self._open(INBOX, start)
            opened.append((visit, page))
            return page.rows, page.goes_on

        rows = read_whole(fetch)
        if rows is None:
            raise Unavailable(
                "The pages of the herald's inbox do not join up; if this lasts, look at it in a "
                "browser.",
                "Les pages de la boîte de réception du héraut ne se raccordent pas ; si cela "
                "dure, consultez-la dans un navigateur.",
            )
        return Listing(rows, self._fullness(opened[0][1]), *opened[-1])

    def read(self, pm: int) -> PrivateMessage | None:
        if message := self._view(pm):
            self._handed[pm] = message
        return message

    def delete(self, pms: Collection[int]) -> None:
        """One that has changed since it was read stays, to be read again."""
        inbox = self.listing()
        doomed = [row.id for row in inbox.rows if row.id in pms and not self._has_changed(row)]
        if not doomed:
            return
        session, marked = self._session, {"mark[]": list(map(str, doomed))}
        answer = session.submit(inbox.visit, inbox.last_page.form, "delete", marked)
        if answer.location is None:
            visit = session.open(answer)
            if question := visit.page.form(visit.page.selectors.confirm_field):
                answer = session.submit(visit, question.form, "confirm", marked)
        page = None if answer.location else session.open(answer).page
        if page is not None and page.has(page.selectors.folder_field):
            left = self._variant.read_folder(page, 0)
        else:
            _, left = self._open(INBOX, 0)
        self._fullness(left)
        if any(row.id in doomed for row in left.rows):
            raise refusals.pms_not_deleted()
        for pm in doomed:
            self._handed.pop(pm, None)

    def sent(self) -> Iterator[Envelope]:
        # In the order in which a PM travels, so that one read meanwhile is not missed.
        for folder in (OUTBOX, SENTBOX):
            yield from self._open(folder, 0)[1].rows

    def keeps_copies(self) -> bool:
        return True

    def _has_changed(self, row: Envelope) -> bool:
        """A form opened while a PM was unread can still rewrite it, which makes it unread again."""
        if row.id not in self._handed:
            return False
        if (not row.is_read or row.date) and self._view(row.id) != self._handed[row.id]:
            self._handed[row.id] = None
        return self._handed[row.id] is None

    def _fullness(self, first_page: FolderPage) -> int | None:
        """An inbox with no limit always shows as full, which only an empty one gives away."""
        browser = self._session.browser
        if not first_page.rows or first_page.fullness != 100:
            browser.note(inbox="boundless" if first_page.fullness == 100 else "bounded")
        return None if browser.notes.get("inbox") == "boundless" else first_page.fullness

    def _view(self, pm: int) -> PrivateMessage | None:
        page = self._session.get(self._variant.addresses.pm.format(pm=pm)).page
        if page.has(page.selectors.folder_field) and not page.shows_messages:
            return None  # gone: this is the inbox
        message = self._variant.read_pm(page)
        if message.id != pm:
            raise page.is_not(f"PM {pm}", f"le message privé {pm}", "pm_checkbox")
        return message

    def _open(self, folder: str, start: int) -> tuple[Visit, FolderPage]:
        visit = self._session.get(self._variant.addresses.folder.format(folder=folder, start=start))
        return visit, self._variant.read_folder(visit.page, start)
