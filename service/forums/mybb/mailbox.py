"""Reading and emptying the folders of private messages, which share one quota."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import count, islice

from parsers.pages.model import Envelope, PrivateMessage
from parsers.pages.mybb.calendar import check_past
from parsers.pages.mybb.mail import FolderPage, read_folder_page
from parsers.pages.mybb.posts import read_pm
from service.forums.errors import Unavailable, no_message_at_stake
from service.forums.interface import Inbox
from service.forums.marks import reference_of
from service.forums.mybb.session import Session, Visit

INBOX, SENT = 0, 2
# How far "lately" goes when looking for a PM of ours.
RECENT_PAGES = 2
# Copies serve only to find a PM again after a doubt.
COPIES_KEPT = 5
CROWDED = 15
NEARLY_FULL = 0.75


class Mailbox:
    def __init__(self, session: Session) -> None:
        self._session = session

    def list_inbox(self) -> Inbox:
        pages = list(self._pages(INBOX, "asc"))
        if len(pages) > 1:
            # A PM taken back shifts the pages, and so may two of the same second. What one
            # order misses, the other finds.
            pages += self._pages(INBOX, "desc")
        fullness = pages[0].fullness
        if (fullness or 0) >= NEARLY_FULL and self.make_room():
            fullness = self.open(INBOX)[1].fullness
        rows = {row.id: row for page in pages for row in page.rows}
        return Inbox(list(rows.values()), False, fullness)

    def read(self, pm: int) -> PrivateMessage | None:
        visit = self._session.get(f"private.php?action=read&pmid={pm}")
        if visit.page.notice is not None:
            # Losing the right to read PMs looks the same, but closes the inbox too.
            self.open(INBOX)
            return None
        message = read_pm(visit.page, self._session.calendars(visit))
        check_past(message.time, visit.time)
        return replace(message, id=pm)

    def delete(self, pms: Collection[int]) -> None:
        """Twice, since the trash counts too. Whatever else it holds is the account's own."""
        browser = self._session.browser
        doomed = sorted({*map(str, pms), *browser.notes.get("trashed", "").split()})
        browser.note(trashed=" ".join(doomed))
        visit, folder = self.open(INBOX)
        for _ in range(2):
            values = {f"check[{pm}]": "1" for pm in doomed}
            with no_message_at_stake():
                answer = self._session.submit(visit, folder.form, "delete", values)
            target = answer.location or self._session.open(answer).page.refreshes_to
            if "private.php" not in (target or ""):
                raise Unavailable(
                    "The forum did not delete the herald's PMs; if this lasts, try it in a "
                    "browser, and empty the account's trash.",
                    "Le forum n’a pas supprimé les messages privés du héraut ; si cela dure, "
                    "essayez dans un navigateur, et videz la corbeille du compte.",
                )
        browser.note(trashed="")

    def make_room(self) -> bool:
        """A full box refuses the players' orders, and keeps no copy of ours. Whether any went."""
        rows = (row for page in self._pages(SENT, "desc") for row in page.rows)
        spare = sorted(row.id for row in rows if reference_of(row.subject))[:-COPIES_KEPT]
        if spare:
            self.delete(spare)
        return bool(spare)

    def sent(self) -> Iterator[Envelope]:
        for page in islice(self._pages(SENT, "desc"), RECENT_PAGES):
            yield from page.rows

    def keeps_copies(self) -> bool:
        return (self.open(SENT)[1].fullness or 0) < 1

    def has_copy(self, subject: str, recipient: int) -> bool:
        return any((row.subject, row.member) == (subject, recipient) for row in self.sent())

    def open(self, folder: int, options: str = "") -> tuple[Visit, FolderPage]:
        visit = self._session.get(f"private.php?fid={folder}{options}")
        return visit, read_folder_page(visit.page)

    def _pages(self, folder: int, order: str) -> Iterator[FolderPage]:
        for number in count(1):
            visit, page = self.open(folder, f"&sortby=dateline&order={order}&page={number}")
            yield page
            if visit.page.is_last or visit.page.number != number:
                return
