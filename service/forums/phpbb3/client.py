"""The `Forum` interface on phpBB 3.3."""

from collections.abc import Collection
from datetime import datetime
from urllib.parse import quote

from parsers.pages.model import Member, PageNotUnderstood, PrivateMessage
from parsers.pages.phpbb3.page import profiles_hidden, read_profile
from service.clock import Clock
from service.forums.errors import ForumError, Uncertain
from service.forums.interface import (
    Account,
    Anchor,
    Attachment,
    Inbox,
    Receipt,
    SectionListing,
    Survey,
    TopicReading,
    Upload,
)
from service.forums.phpbb3.files import read_attachment
from service.forums.phpbb3.mailbox import Mailbox
from service.forums.phpbb3.preferences import may_hide_images, turn_images_on
from service.forums.phpbb3.session import Session
from service.forums.phpbb3.survey import Surveyor
from service.forums.phpbb3.topics import Topics
from service.forums.phpbb3.writing import Writer
from service.forums.web import Browser


class Phpbb3Forum:
    def __init__(self, account: Account, browser: Browser, clock: Clock) -> None:
        self._username = account.username
        self._browser = browser
        self._session = Session(account, browser, clock)
        self._topics = Topics(self._session)
        self._mailbox = Mailbox(self._session)
        self._writer = Writer(self._session)

    def close(self) -> None:
        self._browser.close()

    def now(self) -> datetime:
        while self._browser.forum_time is None:
            with self._session.errand():
                self._session.get("index.php")
        return self._browser.forum_time

    def me(self) -> Member:
        with self._session.errand():
            return Member(self._session.member(), self._username)

    def find_member(self, name: str) -> Member | None:
        with self._session.errand():
            visit = self._session.get(f"memberlist.php?mode=viewprofile&un={quote(name, safe='')}")
            if not visit.is_refusal:
                return read_profile(visit.page)
            if visit.status == 403:
                raise profiles_hidden()
            return None

    def survey(self, section: int | None) -> Survey:
        with self._session.errand():
            return Surveyor(self._session).survey(section)

    def list_section(self, section: int, wanted: Collection[int]) -> SectionListing:
        with self._session.errand():
            return self._topics.list_section(section, wanted)

    def read_topic(self, topic: int, since: Anchor | None = None) -> TopicReading:
        with self._session.errand():
            reading, me = self._topics.read(topic, since), self._session.member()
            theirs = (post for post in reading.posts if post.author_id != me)
            if may_hide_images(theirs) and turn_images_on(self._session):
                return self._topics.read(topic, since)
            return reading

    def read_attachment(self, attachment: int) -> Attachment:
        with self._session.errand():
            return read_attachment(self._session, attachment)

    def list_inbox(self) -> Inbox:
        with self._session.errand():
            return self._mailbox.list_inbox()

    def read_pm(self, pm: int) -> PrivateMessage | None:
        with self._session.errand():
            view = self._mailbox.view(pm)
            if view is None:
                return None
            if view.author_id is None:
                # A deleted member cannot be quoted, and plays no more: the time matters little.
                return view.sent_at(view.time or self.now())
            return view.sent_at(view.time or self._mailbox.quoted_time(pm))

    def delete_pms(self, pms: Collection[int]) -> None:
        with self._session.errand():
            self._mailbox.delete(pms)

    def release_held_pms(self) -> None:
        with self._session.errand():
            self._mailbox.release_held()

    def open_topic(self, section: int, title: str, text: str) -> Receipt:
        with self._session.errand():
            topic = self._writer.post(f"mode=post&f={section}", text, title).topic
            if topic is None:
                return Receipt(None, None)
            try:
                return Receipt(topic, self._topics.page(topic, 0).entries[0].post.id)
            except (ForumError, PageNotUnderstood) as error:
                # The topic is there: any other kind of error would have it opened twice.
                retry_after = getattr(error, "retry_after", None)
                raise Uncertain(error.english, error.french, retry_after) from None

    def reply(self, topic: int, text: str, upload: Upload | None = None) -> Receipt:
        with self._session.errand():
            receipt = self._writer.post(f"mode=reply&t={topic}", text, upload=upload)
            return Receipt(topic, receipt.post, receipt.upload)

    def edit(self, post: int, text: str) -> None:
        with self._session.errand():
            self._writer.post(f"mode=edit&p={post}", text)

    def send_pm(self, member: int, subject: str, text: str) -> None:
        with self._session.errand():
            self._writer.pm(member, subject, text)

    def find_topic(self, section: int, reference: str) -> Receipt | None:
        with self._session.errand():
            return self._topics.find(section, reference)

    def has_sent_pm(self, reference: str) -> bool:
        with self._session.errand():
            return self._mailbox.has_sent(reference)
