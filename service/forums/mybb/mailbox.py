"""Reading and emptying the folders of private messages, which share one quota."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import count, islice

from parsers.pages.model import PrivateMessage
from parsers.pages.mybb.calendar import check_past
from parsers.pages.mybb.mail import FolderPage, read_folder_page
from parsers.pages.mybb.posts import read_pm
from service.forums.errors import Unavailable, no_message_at_stake
from service.forums.interface import Inbox
from service.forums.mybb.session import Session, Visit

INBOX, SENT, TRASH = 0, 2, 4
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
        if (pages[0].fullness or 0) >= NEARLY_FULL:
            self.make_room()
        return Inbox(sorted({pm for page in pages for pm in page.subjects}), held=False)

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
        """What is deleted goes to the trash, where it still counts."""
        visit, folder = self.open(INBOX)
        steps = [("delete", {f"check[{pm}]": "1" for pm in pms})] if pms else []
        for button, values in [*steps, ("submit", {"action": "do_empty", f"empty[{TRASH}]": "1"})]:
            with no_message_at_stake():
                answer = self._session.submit(visit, folder.form, button, values)
            target = answer.location or self._session.open(answer).page.refreshes_to
            if "private.php" not in (target or ""):
                raise Unavailable(
                    "The forum did not delete the herald's PMs; if this lasts, try it in a "
                    "browser, and empty the account's trash.",
                    "Le forum n’a pas supprimé les messages privés du héraut ; si cela dure, "
                    "essayez dans un navigateur, et videz la corbeille du compte.",
                )

    def make_room(self) -> None:
        """A full box refuses the players' orders, and keeps no copy of ours."""
        copies = [pm for page in self._pages(SENT, "desc") for pm in page.subjects]
        self.delete(sorted(copies)[:-COPIES_KEPT])

    def has_sent(self, reference: str) -> bool:
        pages = islice(self._pages(SENT, "desc"), RECENT_PAGES)
        return any(reference in subject for page in pages for subject in page.subjects.values())

    def has_copy(self, subject: str, recipient: int) -> bool:
        return any(
            page.correspondents[pm] == recipient and shown == subject
            for page in islice(self._pages(SENT, "desc"), RECENT_PAGES)
            for pm, shown in page.subjects.items()
        )

    def open(self, folder: int, options: str = "") -> tuple[Visit, FolderPage]:
        visit = self._session.get(f"private.php?fid={folder}{options}")
        return visit, read_folder_page(visit.page)

    def _pages(self, folder: int, order: str) -> Iterator[FolderPage]:
        for number in count(1):
            visit, page = self.open(folder, f"&sortby=dateline&order={order}&page={number}")
            yield page
            if visit.page.is_last or visit.page.number != number:
                return
