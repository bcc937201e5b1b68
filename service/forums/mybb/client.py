"""The `Forum` interface on MyBB 1.8."""

import re
from dataclasses import replace

from parsers.errors import Explained, _
from parsers.pages.markup import select
from parsers.pages.model import KnownPost, Member
from parsers.pages.mybb.calendar import clock_text
from parsers.pages.mybb.page import Page
from service.clock import Clock
from service.forums import errors
from service.forums.client import Client
from service.forums.errors import OutOfReach
from service.forums.interface import Account, Limits, Survey
from service.forums.mybb.dialect import MybbDialect
from service.forums.mybb.reading import INBOX, Mailbox, Topics
from service.forums.mybb.session import Session, find_member
from service.forums.mybb.writing import Writer
from service.forums.tuning import set_fields
from service.forums.web import Browser

# What the account may do, told from the forms that it is given.

_NO_CLOCK = Explained(
    _(
        "The theme shows no current time, so dates are read in the configured timezone; set "
        "selectors.clock, or give the account the default theme."
    )
)


def survey(session: Session, topics: Topics, mailbox: Mailbox, section: int | None) -> Survey:
    visit = session.get("private.php?action=send")
    sends_pms = _is_editor(session, visit.page)
    found = Survey(sends_pms=sends_pms, advice=(_NO_CLOCK,))
    if (clock := clock_text(visit.page)) is not None:
        found = replace(found, page_time=session.calendars(visit)[0].read(clock).time, advice=())
    if sends_pms or session.get("private.php").page.notice is None:
        visit, inbox = mailbox.open(INBOX)
        used = visit.page.total_pms
        # The gauge gives only a share of the quota, and stops when it is reached.
        size = round(used / inbox.fullness) if used and inbox.fullness else None
        found = replace(found, inbox_used=used, inbox_size=size)
    return found if section is None else _in_section(found, session, topics, section)


def _in_section(found: Survey, session: Session, topics: Topics, section: int) -> Survey:
    listing, rows = next(topics.section_pages(section))
    rows = [row for row in rows if not row.closed]
    opening = session.get(f"newthread.php?fid={section}").page
    if session.is_a_usage(opening):
        return replace(found, advice=(*found.advice, errors.rationed(opening.notice or "")))
    replying = session.get(f"newreply.php?tid={rows[0].topic}").page if rows else None
    editors = [page for page in (opening, replying) if page and _is_editor(session, page)]
    # The oldest, since the right to edit may run out.
    ours = min((row.topic for row in rows if row.starter == session.member()), default=None)
    found = replace(
        found,
        opens_topics=opening in editors,
        replies=None if replying is None else replying in editors,
        edits=None if ours is None else _edits(session, topics, ours),
    )
    if not editors:
        return found
    return replace(
        found,
        attaches=editors[0].has(listing.selectors.file_field),
        # Such a form has one warning more than the board's other pages.
        needs_approval=any(_warnings(page) > _warnings(listing) for page in editors),
    )


def _edits(session: Session, topics: Topics, topic: int) -> bool | None:
    try:
        post = topics.opening(topic)
    except OutOfReach:
        return None
    return _is_editor(session, session.get(f"editpost.php?pid={post.id}").page)


def _is_editor(session: Session, page: Page) -> bool:
    if page.has(page.selectors.posting_form):
        return True
    if session.is_refusal(page):
        return False
    raise page.is_not(_("a posting form"), "posting_form")


def _warnings(page: Page) -> int:
    return len(list(select(page.frame, page.selectors.warning)))


# The `Forum` interface on MyBB 1.8.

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
                raise visit.page.is_not(_("the account's options"))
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
            raise errors.attachment_out_of_reach(attachment)
        raise answer.page.is_not(_("an attachment"), "notice")

    def _survey(self, section: int | None) -> Survey:
        return survey(self._session, self._topics, self._mailbox, section)
