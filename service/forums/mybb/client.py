"""The `Forum` interface on MyBB 1.8."""

from collections.abc import Collection
from datetime import datetime

from parsers.images import media_type_of
from parsers.pages.model import Member, PageNotUnderstood, PrivateMessage
from service.clock import Clock
from service.forums import refusals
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
    Uploaded,
)
from service.forums.mybb.dialect import MybbDialect
from service.forums.mybb.mailbox import Mailbox
from service.forums.mybb.members import find_member
from service.forums.mybb.session import Session, Visit
from service.forums.mybb.survey import survey
from service.forums.mybb.topics import Topics
from service.forums.mybb.writing import Writer
from service.forums.web import Browser


class MybbForum:
    def __init__(self, account: Account, browser: Browser, clock: Clock) -> None:
        self._username = account.username
        self._browser = browser
        self._session = Session(account, browser, clock)
        self._topics = Topics(self._session)
        self._mailbox = Mailbox(self._session)
        self._writer = Writer(self._session, MybbDialect(account.url), self._mailbox)

    def close(self) -> None:
        self._browser.close()

    def now(self) -> datetime:
        with self._session.errand():
            return self._browser.forum_time or self._session.get("index.php").time

    def me(self) -> Member:
        with self._session.errand():
            return Member(self._session.member(), self._username)

    def find_member(self, name: str) -> Member | None:
        with self._session.errand():
            return find_member(self._session, name)

    def survey(self, section: int | None) -> Survey:
        with self._session.errand():
            return survey(self._session, self._topics, self._mailbox, section)

    def list_section(self, section: int, wanted: Collection[int]) -> SectionListing:
        with self._session.errand():
            return self._topics.list_section(section, wanted)

    def read_topic(self, topic: int, since: Anchor | None = None) -> TopicReading:
        with self._session.errand():
            return self._topics.read(topic, since)

    def read_attachment(self, attachment: int) -> Attachment:
        with self._session.errand():
            answer = self._session.download(f"attachment.php?aid={attachment:d}")
            if isinstance(answer, Visit):
                if self._session.is_refusal(answer.page):
                    raise refusals.attachment_out_of_reach(attachment)
                raise answer.page.is_not("an attachment", "une pièce jointe", "notice")
        media_type = media_type_of(answer)
        if media_type is None:
            raise refusals.not_a_picture(attachment)
        return Attachment(answer, media_type)

    def list_inbox(self) -> Inbox:
        with self._session.errand():
            return self._mailbox.list_inbox()

    def read_pm(self, pm: int) -> PrivateMessage | None:
        with self._session.errand():
            return self._mailbox.read(pm)

    def delete_pms(self, pms: Collection[int]) -> None:
        with self._session.errand():
            self._mailbox.delete(pms)

    def release_held_pms(self) -> None:
        """MyBB holds none: it refuses the sender."""

    def open_topic(self, section: int, title: str, text: str) -> Receipt:
        with self._session.errand():
            topic = self._writer.post(f"newthread.php?fid={section}", text, title).topic
            if topic is None:
                return Receipt(None, None)
            try:
                return Receipt(topic, self._topics.opening(topic).id)
            except (ForumError, PageNotUnderstood) as error:
                # The topic is there: any other kind of error would have it opened twice.
                retry_after = getattr(error, "retry_after", None)
                raise Uncertain(error.english, error.french, retry_after) from None

    def reply(self, topic: int, text: str, upload: Upload | None = None) -> Receipt:
        with self._session.errand():
            post = self._writer.post(f"newreply.php?tid={topic}", text).post
            return Receipt(topic, post, None if upload is None else Uploaded.REFUSED)

    def edit(self, post: int, text: str) -> None:
        with self._session.errand():
            self._writer.post(f"editpost.php?pid={post}", text)

    def send_pm(self, member: int, subject: str, text: str) -> None:
        with self._session.errand():
            self._writer.pm(member, subject, text)

    def find_topic(self, section: int, reference: str) -> Receipt | None:
        with self._session.errand():
            return self._topics.find(section, reference)

    def has_sent_pm(self, reference: str) -> bool:
        with self._session.errand():
            return self._mailbox.has_sent(reference)
