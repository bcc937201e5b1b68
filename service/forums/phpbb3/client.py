"""The `Forum` interface on phpBB 3.3.

With images off, phpBB shows an [img] exactly as it shows a typed address, so that a picture with
no file extension cannot be told from a web page.
"""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from itertools import islice
from urllib.parse import quote

from parsers.errors import Explained, _
from parsers.pages.model import KnownPost, Member, PageNotUnderstood, Post
from parsers.pages.phpbb3 import account
from parsers.pages.phpbb3.account import read_profile, shows_a_newcomer
from parsers.pages.phpbb3.page import Page, profiles_hidden
from parsers.pages.phpbb3.topics import TopicPage
from service.clock import Clock
from service.forums import errors
from service.forums.client import Client
from service.forums.errors import OutOfReach, Unavailable, is_forum_wide, no_message_at_stake
from service.forums.interface import Account, Anchor, Limits, Survey, TopicReading
from service.forums.phpbb3.reading import INBOX, Mailbox, Topics
from service.forums.phpbb3.session import Session
from service.forums.phpbb3.writing import Writer
from service.forums.tuning import set_fields
from service.forums.web import Browser

# Finding out what the account may do, by opening forms and sending none.

# The first ones may be locked, or belong to another section.
_TOPICS_TRIED = 4

_NO_BBCODE_IN_POSTS = Explained(
    _(
        "BBCode is off in posts, so the herald's tags would show as typed; give the account the "
        'forum permission "Can use BBCode".'
    )
)
_NO_BBCODE_IN_PMS = Explained(
    _(
        "BBCode is off in PMs, so the herald's tags would show as typed; allow it in the board's "
        "private message settings and in the account's permissions."
    )
)
_DIVERTS_PMS = Explained(
    _(
        "Some PMs may be dropped or filed out of the inbox; in the account's options for private "
        "messages, delete every rule, and choose to hold new messages when a folder is full."
    )
)
_IS_AN_ADMINISTRATOR = Explained(
    _(
        "The account has an administrator's rights, which the herald does not need; give it an "
        "ordinary member's."
    )
)


class Surveyor:
    """Serves for one survey."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._topics = Topics(session)
        self._advice: list[Explained] = []
        self._page_time: datetime | None = None

    def survey(self, section: int | None) -> Survey:
        found = Survey() if section is None else self._section(section)
        for part in (self._with_groups, self._with_pm_options, self._with_sending, self._with_room):
            # phpBB answers 503 for a part of the control panel that is turned off.
            try:
                found = part(found)
            except (Unavailable, PageNotUnderstood) as error:
                if is_forum_wide(error):
                    raise
        return replace(found, page_time=self._page_time, advice=tuple(dict.fromkeys(self._advice)))

    def _with_groups(self, found: Survey) -> Survey:
        groups = self._open("ucp.php?i=ucp_groups&mode=membership")
        index = self._open("index.php")
        if index.has(index.selectors.admin_link):
            self._advice.append(_IS_AN_ADMINISTRATOR)
        return replace(found, needs_approval=account.is_newly_registered(groups, index))

    def _with_pm_options(self, found: Survey) -> Survey:
        if account.diverts_pms(self._open("ucp.php?i=pm&mode=options")):
            self._advice.append(_DIVERTS_PMS)
        return found

    def _with_sending(self, found: Survey) -> Survey:
        form = self._form("ucp.php?i=pm&mode=compose", _NO_BBCODE_IN_PMS)
        return replace(found, sends_pms=form is not None)

    def _with_room(self, found: Survey) -> Survey:
        visit, folder = Mailbox(self._session).open(INBOX)
        used = folder.total or len(folder.rows)
        return replace(
            found, inbox_used=used, inbox_size=account.read_folder_size(visit.page, used)
        )

    def _section(self, section: int) -> Survey:
        """A form that opens is better proof than what the section's page states."""
        page, rows = next(self._topics.section_pages(section))
        editor = self._editor(f"mode=post&f={section}")
        opens_topics = editor is not None
        replies, edits = account.read_stated_rights(page, opens_topics)
        if topic := self._first_open(section, (row.topic for row in rows)):
            reply = self._editor(f"mode=reply&t={topic.topic}")
            replies, editor = reply is not None, reply or editor
        # Our oldest post is the likeliest to show a time limit on edits.
        me = self._session.member()
        if own := self._first_open(section, sorted(row.topic for row in rows if row.starter == me)):
            edits = self._editor(f"mode=edit&p={own.entries[0].post.id}") is not None
        attaches = None if editor is None else account.takes_png_files(editor)
        return Survey(opens_topics, replies, edits, attaches)

    def _first_open(self, section: int, topics: Iterable[int]) -> TopicPage | None:
        for topic in islice(topics, _TOPICS_TRIED):
            with suppress(OutOfReach, PageNotUnderstood):
                page = self._topics.page(topic, 0)
                if page.section == section and not (page.locked or page.entries[0].unapproved):
                    return page
        return None

    def _editor(self, query: str) -> Page | None:
        return self._form(f"posting.php?{query}", _NO_BBCODE_IN_POSTS)

    def _form(self, address: str, without_bbcode: Explained) -> Page | None:
        """None if the forum refuses it. A page that is neither says nothing of rights."""
        page = self._open(address)
        if not page.has(page.selectors.posting_form):
            is_refusal = page.notice is not None or page.has(page.selectors.folder)
            # A closed board refuses too, but on every page.
            if not is_refusal or self._open("index.php").notice is not None:
                raise page.is_not(_("a posting form"))
            return None
        if not page.has(page.selectors.bbcode_controls):
            self._advice.append(without_bbcode)
        return page

    def _open(self, address: str) -> Page:
        page = self._session.get(address).page
        self._page_time = account.read_form_time(page) or self._page_time
        return page


# The account's preferences that hide something from the herald.

# The forum's own addresses are shown without their beginning.
_ADDRESS = re.compile(r"https?://|download/file\.php", re.IGNORECASE)


# ISO 8601, with the offset.
_EXACT_DATES = "c"


def tune(session: Session) -> list[str]:
    """A board that imposes its style has no menu for it."""
    visit = session.get("ucp.php?i=ucp_prefs&mode=personal")
    shown = visit.page.form("form:has([name=dateformat])")
    if shown is None:
        raise visit.page.is_not(_("the account's preferences"))
    styles = shown.form.choices.get("user_style", {})
    stock = next((value for value, name in styles.items() if name == "prosilver"), None)
    wanted = {"dates": ("dateformat", _EXACT_DATES), "style": ("user_style", stock)}
    return set_fields(session, visit, shown.form, "submit", wanted, session.wait_out_token)


def may_hide_images(posts: Iterable[Post]) -> bool:
    return any(_ADDRESS.search(post.text) for post in posts)


def turn_images_on(session: Session) -> bool:
    """Whether they were off. A board that withholds this page is read as it shows itself."""
    try:
        visit = session.get("ucp.php?i=ucp_prefs&mode=view")
        shown = visit.page.form(visit.page.selectors.preferences_form)
        if shown is None or shown.form.fields.get("images") != "0":
            return False
        session.wait_out_token()
        with no_message_at_stake():
            session.submit(visit, shown.form, "submit", {"images": "1"})
    except PageNotUnderstood:
        return False
    except Unavailable as error:
        if is_forum_wide(error):
            raise
        return False
    return True


# The `Forum` interface on phpBB 3.3.


class Phpbb3Forum(Client):
    def __init__(self, account: Account, browser: Browser, clock: Clock) -> None:
        self._session: Session = Session(account, browser, clock)
        self._topics: Topics = Topics(self._session)
        self._mailbox: Mailbox = Mailbox(self._session)
        self._writer: Writer = Writer(self._session)

    def read_topic(self, topic: int, since: Anchor | None = None) -> TopicReading:
        with self._session.errand():
            reading, me = self._read(topic, since), self._session.member()
            theirs = (post for post in reading.posts if post.author_id != me)
            if may_hide_images(theirs) and turn_images_on(self._session):
                return self._read(topic, since)
            return reading

    def release_held_pms(self) -> None:
        with self._session.errand():
            self._mailbox.release_held()

    def is_new_member(self, member: int) -> bool:
        with self._session.errand():
            profile = self._session.get(f"memberlist.php?mode=viewprofile&u={member:d}")
            return shows_a_newcomer(profile.page)

    def measure_limits(self, section: int) -> Limits:
        with self._session.errand():
            return self._writer.measure_limits(section)

    def tune(self) -> list[str]:
        with self._session.errand():
            return tune(self._session)

    def _address_of(self, known: KnownPost) -> str:
        return f"viewtopic.php?t={known.topic}&st=0&sk=t&sd=a"

    def _find_member(self, name: str) -> Member | None:
        visit = self._session.get(f"memberlist.php?mode=viewprofile&un={quote(name, safe='')}")
        if not visit.is_refusal:
            return read_profile(visit.page)
        if visit.status == 403:
            raise profiles_hidden()
        return None

    def _download(self, attachment: int) -> bytes:
        answer = self._session.download(f"download/file.php?id={attachment:d}")
        if isinstance(answer, bytes):
            return answer
        if answer.is_refusal or answer.page.has(answer.page.selectors.section_password_form):
            raise errors.attachment_out_of_reach(attachment)
        raise answer.page.is_not(_("an attachment"))

    def _survey(self, section: int | None) -> Survey:
        return Surveyor(self._session).survey(section)
