"""Reading and emptying the folders of private messages."""

from collections.abc import Collection, Iterator
from datetime import datetime
from itertools import islice

from parsers.pages.model import Envelope, PrivateMessage
from parsers.pages.phpbb3.mail import (
    FolderPage,
    read_folder_page,
    read_pm_view,
    read_quoted_time,
)
from parsers.pages.phpbb3.rights import read_folder_size
from service.forums import refusals
from service.forums.errors import Unavailable
from service.forums.interface import Inbox
from service.forums.phpbb3.session import Session, Visit

INBOX, SENTBOX, OUTBOX = 0, -1, -2
# How far "lately" goes when looking for a PM of ours.
RECENT_PAGES = 2
_BY_SENDER, _NEWEST_FIRST, _BY_SUBJECT = "sk=a&sd=a", "sk=t&sd=d", "sk=s&sd=a"


class Mailbox:
    def __init__(self, session: Session) -> None:
        self._session = session

    def list_inbox(self) -> Inbox:
        rows: dict[int, Envelope] = {}
        # Where PMs tie, phpBB may show one on two pages and another on none, and arrivals
        # shift the pages too. What one order misses, the next finds.
        for order in (_BY_SENDER, _NEWEST_FIRST, _BY_SUBJECT):
            pages = list(self._pages(INBOX, order))
            rows.update((row.id, row) for _, page in pages for row in page.rows)
            visit, last = pages[-1]
            if len(rows) >= (last.total or 0):
                size = read_folder_size(visit.page, len(rows))
                return Inbox(list(rows.values()), last.held, len(rows) / size if size else None)
        raise Unavailable(
            "The herald's inbox lists fewer messages than it counts; if this lasts, look at it "
            "in a browser.",
            "La boîte de réception du héraut montre moins de messages qu’elle n’en compte ; si "
            "cela dure, consultez-la dans un navigateur.",
        )

    def read(self, pm: int) -> PrivateMessage | None:
        visit = self._session.get(f"ucp.php?i=pm&mode=view&f={INBOX}&p={pm}")
        if visit.is_refusal:
            # Losing the right to read PMs looks the same, but closes the inbox too.
            self.open(INBOX)
            return None
        view = read_pm_view(visit.page, pm)
        if view.author_id is None:
            # A deleted member cannot be quoted, and plays no more: the time matters little.
            return view.sent_at(view.time or self._session.now())
        return view.sent_at(view.time or self._quoted_time(pm, view.author))

    def _quoted_time(self, pm: int, sender: str) -> datetime:
        visit = self._session.get(f"ucp.php?i=pm&mode=compose&action=quote&f={INBOX}&p={pm}")
        time = read_quoted_time(visit.page, sender)
        if time is None:
            raise Unavailable(
                "The forum does not tell exactly when a PM was sent; in the herald's board "
                'preferences, set "My date format" to the custom value c.',
                "Le forum ne donne pas l’heure exacte des messages privés ; dans les préférences "
                "du compte du héraut, choisissez le format de date personnalisé « c ».",
            )
        return time

    def delete(self, pms: Collection[int]) -> None:
        visit, inbox = self.open(INBOX)
        marked = {f"marked_msg_id[{index}]": str(pm) for index, pm in enumerate(pms)}
        values = {**marked, "mark_option": "delete_marked", "cur_folder_id": str(INBOX)}
        visit = self._session.open(self._session.submit(visit, inbox.form, "submit_mark", values))
        question = visit.page.form(visit.page.selectors.confirm_form)
        if question is not None:
            # The answer must be the button's own, translated, label.
            visit = self._session.open(self._session.submit(visit, question.form, "confirm", {}))
        if visit.page.notice is None or visit.page.refreshes_to is None:
            raise refusals.pms_not_deleted()

    def release_held(self) -> None:
        self.open(INBOX, "release=1")

    def sent(self) -> Iterator[Envelope]:
        # In the order in which a PM travels, so that one delivered meanwhile is not missed.
        for folder in (OUTBOX, SENTBOX):
            for _, page in islice(self._pages(folder, _NEWEST_FIRST), RECENT_PAGES):
                yield from page.rows

    def keeps_copies(self) -> bool:
        return True

    def _pages(self, folder: int, order: str) -> Iterator[tuple[Visit, FolderPage]]:
        start: int | None = 0
        while start is not None:
            visit, page = self.open(folder, f"st=0&{order}&start={start}")
            yield visit, page
            start = min((other for other in page.starts if other > start), default=None)

    def open(self, folder: int, options: str = "st=0") -> tuple[Visit, FolderPage]:
        visit = self._session.get(f"ucp.php?i=pm&mode=view&action=view_folder&f={folder}&{options}")
        return visit, read_folder_page(visit.page, folder)
