"""The `Forum` interface on phpBB 2. A descendant engine subclasses it with its own `variant`."""

from collections.abc import Collection
from datetime import datetime

from parsers.pages.model import Member, PageNotUnderstood, PrivateMessage
from service.clock import Clock
from service.forums.errors import ForumError, OutOfReach, Uncertain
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
from service.forums.phpbb2.mailbox import Mailbox
from service.forums.phpbb2.session import Session
from service.forums.phpbb2.survey import survey
from service.forums.phpbb2.topics import Topics
from service.forums.phpbb2.variant import Variant
from service.forums.phpbb2.writing import Writer
from service.forums.web import Browser


class Phpbb2Forum:
    variant = Variant()
    session_class = Session

    def __init__(self, account: Account, browser: Browser, clock: Clock) -> None:
        self._username = account.username
        self._browser = browser
        self._addresses = self.variant.addresses
        self._session = self.session_class(account, browser, clock, self.variant)
        self._topics = Topics(self._session)
        self._mailbox = Mailbox(self._session)
        self._writer = Writer(self._session, self.variant.dialect(account.url))

    def close(self) -> None:
        self._browser.close()

    def now(self) -> datetime:
        while self._browser.forum_time is None:
            with self._session.errand():
                self._session.get(self._addresses.index)
        return self._browser.forum_time

    def me(self) -> Member:
        with self._session.errand():
            return Member(self._session.member(), self._username)

    def find_member(self, name: str) -> Member | None:
        with self._session.errand():
            return self._session.find_member(name)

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
        raise OutOfReach(
            f"Attachment {attachment} cannot be fetched on this engine; look at it on the forum.",
            f"La pièce jointe {attachment} ne peut être lue sur ce moteur ; consultez-la sur le "
            "forum.",
        )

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
        """None is ever held: a full inbox drops its oldest."""

    def open_topic(self, section: int, title: str, text: str) -> Receipt:
        with self._session.errand():
            post = self._writer.post(self._addresses.new_topic.format(section=section), text, title)
            try:
                return Receipt(self._topics.topic_of(post), post)
            except (ForumError, PageNotUnderstood) as error:
                # The topic is there: any other kind of error would have it opened twice.
                retry_after = getattr(error, "retry_after", None)
                raise Uncertain(error.english, error.french, retry_after) from None

    def reply(self, topic: int, text: str, upload: Upload | None = None) -> Receipt:
        with self._session.errand():
            post = self._writer.post(self._addresses.reply.format(topic=topic), text)
            return Receipt(topic, post, None if upload is None else Uploaded.REFUSED)

    def edit(self, post: int, text: str) -> None:
        with self._session.errand():
            self._writer.post(self._addresses.edit.format(post=post), text)

    def send_pm(self, member: int, subject: str, text: str) -> None:
        with self._session.errand():
            self._writer.pm(member, subject, text)

    def find_topic(self, section: int, reference: str) -> Receipt | None:
        with self._session.errand():
            return self._topics.find(section, reference)

    def has_sent_pm(self, reference: str) -> bool:
        with self._session.errand():
            return self._mailbox.has_sent(reference)
