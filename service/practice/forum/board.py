"""The practice forum's state, and what its members and moderators can do."""

import copy
import threading
import unicodedata
from collections import Counter
from collections.abc import Callable, Sequence
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from service.clock import Clock
from service.practice.forum.records import (
    GUEST,
    Attachment,
    Logins,
    Mail,
    Member,
    Pm,
    Post,
    Rank,
    Refusal,
    Section,
    Topic,
)

MAX_TEXT = 60_000
MAX_SUBJECT = 120
POSTS_TO_SETTLE_IN = 3

# Names and contents. [attachment=0] shows the first.
Files = Sequence[tuple[str, bytes]]


class Board:
    """Members, sections, topics and posts are named by their ids; a forbidden act is a `Refusal`.

    Settings are plain attributes, which may change at any time. The flood interval binds only
    those who come over HTTP. `copy.deepcopy` takes a snapshot, clock included.
    """

    def __init__(
        self,
        clock: Clock,
        *,
        name: str = "Le Champ d’exercice",
        flood_interval: float = 15,
        posts_per_page: int = 10,
        topics_per_page: int = 25,
        inbox_size: int = 50,
        timezone: str = "Europe/Paris",
    ) -> None:
        self.clock = clock
        self.name = name
        self.flood_interval = flood_interval
        self.posts_per_page = posts_per_page
        self.topics_per_page = topics_per_page
        self.timezone = ZoneInfo(timezone)
        self.closed = False
        self.thumbnails = False
        self.allows_attachments = True
        # For a file added ahead of its post, which waits in `orphans` until that post claims it.
        self.max_file_size = 256 * 1024
        self.orphans: dict[int, tuple[str, bytes]] = {}
        # What the board has against a text that comes over HTTP, such as a link; or nothing.
        self.objection: Callable[[str], str] = lambda text: ""
        self.extra_login_fields: dict[str, str] = {}
        self.members: dict[int, Member] = {}
        self.sections: dict[int, Section] = {}
        self.topics: dict[int, Topic] = {}
        self.mail = Mail(inbox_size)
        self.logins = Logins()
        self.mutex = threading.RLock()
        self._posts: dict[int, Post] = {}
        self._last_ids = Counter(member=GUEST)

    def __deepcopy__(self, memo: dict[int, Any]) -> "Board":
        with self.mutex:
            twin = memo[id(self)] = copy.copy(self)
            memo[id(self.mutex)] = threading.RLock()
            vars(twin).update(copy.deepcopy(vars(self), memo))
            return twin

    def now(self) -> datetime:
        return self.clock.now().replace(microsecond=0)

    # Members

    def add_member(
        self,
        name: str,
        password: str | None = None,
        *,
        newly_registered: bool = False,
        accepts_pms: bool = True,
        iso_dates: bool = False,
        signature: str = "",
    ) -> int:
        """The newly registered send no PMs, and their posts wait until three are approved."""
        with self.mutex:
            name, member = self._free_name(name), self._next_id("member")
            self.members[member] = Member(
                member, name, password, newly_registered, accepts_pms, iso_dates, signature
            )
            return member

    def member_named(self, name: str) -> Member | None:
        """Names ignore case, not accents."""
        wanted = _tidy(name).casefold()
        with self.mutex:
            return next((m for m in self.members.values() if m.name.casefold() == wanted), None)

    def rename(self, member: int, name: str) -> None:
        with self.mutex:
            self.members[member].name = self._free_name(name, owner=member)

    def expire_sessions(self, *, keys_too: bool = False) -> None:
        """Log everyone out. Autologin keys log their holders back in, unless they go too."""
        with self.mutex:
            self.logins.expire(keys_too=keys_too)

    # Topics

    def add_section(self, name: str) -> int:
        with self.mutex:
            section = self._next_id("section")
            self.sections[section] = Section(section, name)
            return section

    def open_topic(
        self,
        section: int,
        author: int,
        title: str,
        text: str,
        rank: Rank = Rank.ORDINARY,
        *,
        attachments: Files = (),
    ) -> Post:
        """The first post, whose `topic` is the new topic's id."""
        with self.mutex:
            title, text = _subject(title), _text(text)
            topic = Topic(self._next_id("topic"), self.sections[section].id, title, rank)
            post = self._add_post(topic, author, text, attachments)
            self.topics[topic.id] = topic
            return post

    def reply(self, topic: int, author: int, text: str, *, attachments: Files = ()) -> Post:
        with self.mutex:
            return self._add_post(self.unlocked(topic), author, _text(text), attachments)

    def reply_as_guest(self, topic: int, name: str, text: str) -> Post:
        with self.mutex:
            name = self._free_name(name)
            post = self._add_post(self.unlocked(topic), None, _text(text))
            post.guest_name = name
            return post

    def edit(
        self, post: int, text: str, *, title: str | None = None, attachments: Files | None = None
    ) -> None:
        """Editing a topic's last post leaves no trace. Given `attachments` replace the post's."""
        with self.mutex:
            edited, text = self._posts[post], _text(text)
            topic = self.topics[edited.topic]
            if title is not None and edited is topic.posts[0]:
                topic.title = _subject(title)
            if attachments is not None:
                edited.attachments = self._attach(attachments, edited.attachments)
            edited.text = text
            edited.noted_edits += edited is not topic.posts[-1]

    def post(self, post: int) -> Post | None:
        return self._posts.get(post)

    def add_orphan(self, name: str, content: bytes) -> int:
        if len(content) > self.max_file_size:
            raise Refusal("Ce fichier est trop lourd.")
        with self.mutex:
            number = self._next_id("orphan")
            self.orphans[number] = (name, content)
            return number

    def post_holding(self, attachment: int) -> tuple[Post, Attachment] | None:
        with self.mutex:
            held = ((post, file) for post in self._posts.values() for file in post.attachments)
            return next(((post, file) for post, file in held if file.id == attachment), None)

    def posts(self, topic: int) -> list[Post]:
        """The approved posts, oldest first."""
        with self.mutex:
            return self.topics[topic].seen_by(None)

    def unlocked(self, topic: int) -> Topic:
        if self.topics[topic].locked:
            raise Refusal("Ce sujet est clos : nul ne peut plus y écrire.")
        return self.topics[topic]

    # Moderation

    def delete(self, post: int) -> None:
        """A topic goes with its last post."""
        with self.mutex:
            deleted = self._posts.pop(post)
            topic = self.topics[deleted.topic]
            topic.posts.remove(deleted)
            if not topic.posts:
                del self.topics[topic.id]

    def delete_topic(self, topic: int) -> None:
        with self.mutex:
            for post in self.topics.pop(topic).posts:
                del self._posts[post.id]

    def merge(self, topic: int, into: int) -> None:
        """Its posts keep their ids, and take their places by date."""
        with self.mutex:
            posts = self.topics[into].posts
            for post in self.topics.pop(topic).posts:
                post.topic = into
                posts.append(post)
            posts.sort(key=lambda post: (post.time, post.id))

    def approve(self, post: int) -> None:
        """It appears at the place and with the id that it had when it was written."""
        with self.mutex:
            approved = self._posts[post]
            approved.approved = True
            count = sum(p.approved and p.author == approved.author for p in self._posts.values())
            if approved.author is not None and count >= POSTS_TO_SETTLE_IN:
                self.members[approved.author].newly_registered = False

    def lock(self, topic: int) -> None:
        self.topics[topic].locked = True

    def unlock(self, topic: int) -> None:
        self.topics[topic].locked = False

    def move(self, topic: int, section: int, *, shadow: bool = True) -> None:
        with self.mutex:
            moved = self.topics[topic]
            if shadow:
                moved.shadows.add(moved.section)
            moved.section = self.sections[section].id

    # Private messages

    def send_pm(self, sender: int, recipient: int, subject: str, text: str) -> Pm:
        with self.mutex:
            if self.members[sender].newly_registered:
                raise Refusal("Les nouveaux venus ne peuvent pas encore envoyer de message privé.")
            if not self.members[recipient].accepts_pms:
                raise Refusal("Ce membre ne reçoit pas de messages privés.")
            subject, text = _subject(subject), _text(text)
            pm = Pm(self._next_id("pm"), sender, recipient, self.now(), subject, text)
            self.mail.pms[pm.id] = pm
            return pm

    def withdraw_pm(self, pm: int) -> None:
        """Possible until the recipient opens the inbox."""
        with self.mutex:
            self.mail.withdraw(self.mail.pms[pm])

    def pms_to(self, member: int) -> list[Pm]:
        """Every PM ever sent to the member, oldest first. Looking changes nothing."""
        with self.mutex:
            return [pm for pm in self.mail.pms.values() if pm.recipient == member]

    def open_inbox(self, member: int) -> None:
        """Take delivery as a visit to the inbox does: PMs leave their senders' outboxes."""
        with self.mutex:
            self.mail.deliver(member)

    def _add_post(self, topic: Topic, author: int | None, text: str, files: Files = ()) -> Post:
        approved = author is None or not self.members[author].newly_registered
        post = Post(self._next_id("post"), topic.id, author, self.now(), text, approved)
        post.attachments = self._attach(files)
        topic.posts.append(post)
        self._posts[post.id] = post
        return post

    def _attach(self, files: Files, former: Sequence[Attachment] = ()) -> tuple[Attachment, ...]:
        """A file that stays through an edit keeps its id."""
        ids = {(file.name, file.content): file.id for file in former}
        return tuple(
            Attachment(ids.pop((name, content), 0) or self._next_id("file"), name, content)
            for name, content in files
        )

    def _free_name(self, name: str, owner: int | None = None) -> str:
        holder = self.member_named(name)
        if not name.strip():
            raise Refusal("Il faut un nom.")
        if holder is not None and holder.id != owner:
            raise Refusal("Ce nom est déjà porté : choisissez-en un autre.")
        return _tidy(name)

    def _next_id(self, kind: str) -> int:
        self._last_ids[kind] += 1
        return self._last_ids[kind]


def _tidy(text: str) -> str:
    return unicodedata.normalize("NFC", text.replace("\r\n", "\n")).strip()


def _subject(subject: str) -> str:
    if not subject.strip():
        raise Refusal("Il faut un titre.")
    return _tidy(subject)[:MAX_SUBJECT]


def _text(text: str) -> str:
    text = _tidy(text)
    if not 0 < len(text) <= MAX_TEXT:
        raise Refusal(f"Un message compte de 1 à {MAX_TEXT} caractères.")
    return text
