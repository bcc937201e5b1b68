"""The `Forum` interface, on any engine: each call is one errand, handed to one of its parts."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from itertools import islice
from typing import Any, Protocol

from parsers.images import media_type_of
from parsers.pages.directory import members_in, sections_in
from parsers.pages.model import (
    Envelope,
    KnownPost,
    Layout,
    Member,
    PageNotUnderstood,
    Post,
    PrivateMessage,
    TopicRow,
)
from parsers.pages.page import BasePage
from parsers.pages.structure.reader import learn
from parsers.pages.structure.signs import Unsettled
from service.forums import errors
from service.forums.errors import (
    ForumError,
    OutOfReach,
    Unavailable,
    Uncertain,
    is_forum_wide,
    no_message_at_stake,
)
from service.forums.interface import (
    Anchor,
    Attachment,
    Directory,
    Inbox,
    Limits,
    Receipt,
    SectionListing,
    Survey,
    TopicReading,
    Upload,
)
from service.forums.session import BaseSession


class Topics(Protocol):
    def read(self, topic: int, since: Anchor | None) -> TopicReading: ...
    def tail(self, topic: int, since: datetime, replies: int | None) -> TopicReading: ...

    def opening(self, topic: int) -> Post: ...
    def topic_of(self, post: int) -> int | None: ...
    def section_pages(self, section: int) -> Iterator[tuple[BasePage, Sequence[TopicRow]]]: ...


class Mailbox(Protocol):
    def list_inbox(self) -> Inbox: ...
    def read(self, pm: int) -> PrivateMessage | None: ...
    def delete(self, pms: Collection[int]) -> None: ...
    def sent(self) -> Iterator[Envelope]: ...
    def keeps_copies(self) -> bool: ...


class Writer(Protocol):
    def open_topic(self, section: int, title: str, text: str) -> Receipt:
        """With only what the forum's answer names."""

    def reply(self, topic: int, text: str, upload: Upload | None) -> Receipt: ...
    def edit(self, post: int, text: str) -> None: ...
    def pm(self, member: int, subject: str, text: str) -> None: ...


class Client(ABC):
    """An engine's subclass builds the four parts."""

    _session: BaseSession[Any]
    _topics: Topics
    _mailbox: Mailbox
    _writer: Writer
    # How far "lately" goes when looking for a topic of ours.
    _recent_pages, _recent_topics = 4, 5

    def close(self) -> None:
        self._session.browser.close()

    def now(self) -> datetime:
        with self._session.errand():
            return self._session.now()

    def me(self) -> Member:
        with self._session.errand():
            return Member(self._session.member(), self._session.username)

    def find_member(self, name: str) -> Member | None:
        with self._session.errand():
            return self._find_member(name)

    def directory(self) -> Directory:
        session = self._session
        with session.errand():
            index = session.get(session.index).page
            members = members_in(index)
            try:
                members |= members_in(session.get(session.member_list).page)
            except (Unavailable, PageNotUnderstood) as error:
                if is_forum_wide(error):
                    raise
            members.pop(session.member(), None)
            return Directory(sections_in(index), members)

    def is_new_member(self, member: int) -> bool:
        return False

    def measure_limits(self, section: int) -> Limits | None:
        return None

    def tune(self) -> list[str] | None:
        return None

    def survey(self, section: int | None) -> Survey:
        with self._session.errand():
            return self._survey(section)

    def list_section(
        self, section: int, wanted: Collection[int], since_post: int | None = None
    ) -> SectionListing:
        topics, unread_pms, own = {}, 0, set[int]()
        with self._session.errand():
            for page, rows in self._topics.section_pages(section):
                topics.update({row.topic: row.summary for row in rows})
                own |= {row.topic for row in rows if row.starter == self._session.member()}
                unread_pms = page.unread_pms
                oldest = (rows[-1].summary.last_post_id or 0) if rows else 0
                if topics.keys() >= set(wanted) and (since_post is None or oldest <= since_post):
                    break
        return SectionListing(topics, unread_pms, frozenset(own))

    def read_topic(self, topic: int, since: Anchor | None = None) -> TopicReading:
        with self._session.errand():
            return self._read(topic, since)

    def read_tail(self, topic: int, since: datetime, replies: int | None = None) -> TopicReading:
        with self._session.errand():
            return self._topics.tail(topic, since, replies)

    def _read(self, topic: int, since: Anchor | None) -> TopicReading:
        try:
            return self._topics.read(topic, since)
        except PageNotUnderstood:
            before = self._session.theme.layout
            if before is None or self._learn(before.source) == before:
                raise
        return self._topics.read(topic, since)

    def _learn(self, known: KnownPost) -> Layout | None:
        """Where its parts are is kept only if the post is not read right without that."""
        session = self._session
        before, page = session.theme, session.get(self._address_of(known)).page
        try:
            learnt = learn(page.whole_tree(), page.signs, known, before, session.now())
        except Unsettled:
            return before.layout
        for layout in (Layout(known, day_first=learnt.day_first), learnt):
            session.theme = replace(before, layout=layout)
            try:
                is_right = self._reads_right(known)
            finally:
                session.theme = before
            if is_right:
                session.adopt(layout)
                return layout
        return before.layout

    def _reads_right(self, known: KnownPost) -> bool:
        try:
            topic = known.topic or self._topics.topic_of(known.post or 0)
            post = self._topics.opening(topic or 0)
        except (OutOfReach, PageNotUnderstood):
            return False
        text = " ".join(post.text.split())
        is_whole = text.startswith(known.opening) and known.ending in text
        return is_whole and post.author.casefold() == known.author.casefold()

    def topic_of(self, post: int) -> int | None:
        with self._session.errand():
            try:
                return self._topics.topic_of(post)
            except (OutOfReach, PageNotUnderstood):
                return None

    def read_attachment(self, attachment: int) -> Attachment:
        with self._session.errand():
            content = self._download(attachment)
        media_type = media_type_of(content)
        if media_type is None:
            raise errors.not_a_picture(attachment)
        return Attachment(content, media_type)

    def list_inbox(self) -> Inbox:
        with self._session.errand():
            return self._mailbox.list_inbox()

    def read_pm(self, pm: int) -> PrivateMessage | None:
        with self._session.errand():
            return self._mailbox.read(pm)

    def delete_pms(self, pms: Collection[int]) -> None:
        if pms:
            with self._session.errand(), no_message_at_stake():
                self._mailbox.delete(pms)

    def release_held_pms(self) -> None:  # noqa: B027
        """Most engines hold none: they drop the oldest, or refuse the sender."""

    def open_topic(
        self, section: int, title: str, text: str, specimen: KnownPost | None = None
    ) -> Receipt:
        with self._session.errand():
            named = self._writer.open_topic(section, title, text)
            try:
                if specimen and (named.topic or named.post):
                    self._learn(replace(specimen, topic=named.topic, post=named.post))
                return self._completed(named)
            except (ForumError, PageNotUnderstood) as error:
                # The topic is there: any other kind of error would have it opened twice.
                retry_after = getattr(error, "retry_after", None)
                raise Uncertain(error, retry_after) from None

    def reply(self, topic: int, text: str, upload: Upload | None = None) -> Receipt:
        with self._session.errand():
            return self._writer.reply(topic, text, upload)

    def edit(self, post: int, text: str) -> None:
        with self._session.errand():
            self._writer.edit(post, text)

    def send_pm(self, member: int, subject: str, text: str) -> None:
        with self._session.errand():
            self._writer.pm(member, subject, text)

    def find_topic(self, section: int, reference: str) -> Receipt | None:
        with self._session.errand():
            me = self._session.member()
            pages = islice(self._topics.section_pages(section), self._recent_pages)
            ours = {row.topic for _, rows in pages for row in rows if row.starter in (me, None)}
            for topic in sorted(ours, reverse=True)[: self._recent_topics]:
                try:
                    opening = self._topics.opening(topic)
                except OutOfReach:  # moved away, leaving its shadow
                    continue
                if opening.author_id == me and reference in opening.text:
                    return Receipt(topic, opening.id)
        return None

    def sent_pms(self) -> list[Envelope]:
        with self._session.errand():
            return list(self._mailbox.sent())

    def has_sent_pm(self, reference: str) -> bool | None:
        with self._session.errand():
            if any(reference in envelope.subject for envelope in self._mailbox.sent()):
                return True
            return False if self._mailbox.keeps_copies() else None

    def _completed(self, named: Receipt) -> Receipt:
        """With both the topic and its first post, unless they await approval."""
        if named.topic is None:
            return Receipt(None, None)
        return Receipt(named.topic, self._topics.opening(named.topic).id)

    @abstractmethod
    def _address_of(self, known: KnownPost) -> str: ...

    @abstractmethod
    def _find_member(self, name: str) -> Member | None: ...

    @abstractmethod
    def _download(self, attachment: int) -> bytes: ...

    @abstractmethod
    def _survey(self, section: int | None) -> Survey: ...
