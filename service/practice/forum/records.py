"""What the practice forum keeps."""

import hmac
import secrets
from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from enum import Enum, IntEnum, auto

GUEST = 1


class Refusal(Exception):
    """The board does not allow this. The reason is in French, as members read it."""


@dataclass
class Member:
    """Without a password, a member exists only for the Python API."""

    id: int
    name: str
    password: str | None = field(repr=False)
    newly_registered: bool = False
    accepts_pms: bool = True
    iso_dates: bool = False
    signature: str = ""
    sees_images: bool = True
    failed_logins: int = 0
    last_write: datetime | None = None


@dataclass
class Section:
    id: int
    name: str
    readable: bool = True
    allows_topics: bool = True
    allows_replies: bool = True
    allows_edits: bool = True


@dataclass(frozen=True)
class Attachment:
    id: int
    name: str
    content: bytes = field(repr=False)

    @property
    def is_picture(self) -> bool:
        return self.name.lower().endswith((".png", ".jpg", ".jpeg", ".gif", ".webp", ".avif"))


@dataclass
class Post:
    """`text` is BBCode. A guest has a name and no `author`."""

    id: int
    topic: int
    author: int | None
    time: datetime
    text: str
    approved: bool = True
    guest_name: str = ""
    noted_edits: int = 0
    attachments: tuple[Attachment, ...] = ()
    smilies: bool = True
    magic_links: bool = True


class Rank(IntEnum):
    """Stickies head the first page of a section; announcements, every page."""

    ORDINARY = auto()
    STICKY = auto()
    ANNOUNCEMENT = auto()


@dataclass
class Topic:
    """`shadows` are the sections that it was moved from, and that still list it."""

    id: int
    section: int
    title: str
    rank: Rank = Rank.ORDINARY
    locked: bool = False
    posts: list[Post] = field(default_factory=list)
    shadows: set[int] = field(default_factory=set)

    def seen_by(self, member: int | None) -> list[Post]:
        """Approved posts, and the member's own that await approval."""
        return [p for p in self.posts if p.approved or (member is not None and p.author == member)]


class Place(Enum):
    """Where a PM is, on its recipient's side."""

    ON_ITS_WAY = auto()
    HELD = auto()
    INBOX = auto()
    DELETED = auto()


@dataclass
class Pm:
    """`text` is BBCode."""

    id: int
    sender: int
    recipient: int
    time: datetime
    subject: str
    text: str
    place: Place = Place.ON_ITS_WAY
    unread: bool = True
    withdrawn: bool = False
    kept_by_sender: bool = True
    smilies: bool = True
    magic_links: bool = True


# The folders of private messages.


class Folder(IntEnum):
    INBOX = 0
    SENTBOX = -1
    OUTBOX = -2


class Mail:
    def __init__(self, folder_size: int) -> None:
        self.folder_size = folder_size
        self.pms: dict[int, Pm] = {}

    def folder(self, member: int, folder: Folder) -> list[Pm]:
        """Oldest first. A PM is in its sender's outbox until the recipient opens the inbox."""
        if folder is Folder.INBOX:
            return self._at(member, Place.INBOX)
        sent = [pm for pm in self.pms.values() if pm.sender == member and pm.kept_by_sender]
        if folder is Folder.OUTBOX:
            return [pm for pm in sent if pm.place is Place.ON_ITS_WAY]
        return [pm for pm in sent if pm.place is not Place.ON_ITS_WAY][-self.folder_size :]

    def held(self, member: int) -> list[Pm]:
        return self._at(member, Place.HELD)

    def unread_count(self, member: int) -> int:
        return sum(pm.unread for pm in self.pms.values() if pm.recipient == member)

    def deliver(self, member: int, *, release: bool = False) -> None:
        """All that arrives fits, or all is held until released. An empty inbox takes anything."""
        arriving = self._at(member, Place.ON_ITS_WAY) + (self.held(member) if release else [])
        stored = len(self._at(member, Place.INBOX))
        fits = stored == 0 or stored + len(arriving) <= self.folder_size
        for pm in arriving:
            pm.place = Place.INBOX if fits else Place.HELD

    def delete(self, member: int, folder: Folder, ids: Collection[int]) -> None:
        for pm in self.folder(member, folder):
            if pm.id not in ids:
                continue
            if folder is Folder.INBOX:
                pm.place, pm.unread = Place.DELETED, False
            elif folder is Folder.OUTBOX:
                self.withdraw(pm)
            else:
                pm.kept_by_sender = False

    def withdraw(self, pm: Pm) -> None:
        if pm.place is not Place.ON_ITS_WAY:
            raise Refusal("Ce pli est déjà remis : il est trop tard pour le reprendre.")
        pm.withdrawn, pm.kept_by_sender = True, False

    def _at(self, member: int, place: Place) -> list[Pm]:
        return [pm for pm in self.pms.values() if pm.recipient == member and pm.place is place]


# Sessions, autologin keys and the tokens of forms.

SESSION_LIFE = timedelta(seconds=3660)
TOKEN_LIFE = 7200


@dataclass
class Login:
    """`key` renews the login once it has expired; `confirm_key` is its one pending question."""

    sid: str = field(repr=False)
    member: int
    browser: str
    last_seen: datetime
    key: str = field(default="", repr=False)
    confirm_key: str = ""


class Logins:
    def __init__(self) -> None:
        self._sessions: dict[str, Login] = {}
        self._keys: dict[str, int] = {}
        self._salt = secrets.token_bytes()

    def resume(self, sid: str, key: str, browser: str, now: datetime) -> Login:
        """The visitor's session, else a new one: the key's owner's, or a guest's."""
        login = self._sessions.pop(sid, None)
        if login and login.browser == browser and now - login.last_seen <= SESSION_LIFE:
            login.last_seen = now
            self._sessions[sid] = login
            return login
        member = self._keys.pop(key, GUEST)  # a key serves once
        return self.open(member, browser, now, remember=member != GUEST)

    def open(self, member: int, browser: str, now: datetime, *, remember: bool) -> Login:
        login = Login(secrets.token_hex(16), member, browser, now)
        self._sessions[login.sid] = login
        if remember:
            login.key = secrets.token_hex(8)
            self._keys[login.key] = member
        return login

    def close(self, login: Login) -> None:
        self._sessions.pop(login.sid, None)
        self._keys.pop(login.key, None)

    def expire(self, *, keys_too: bool) -> None:
        self._sessions.clear()
        if keys_too:
            self._keys.clear()

    def token(self, login: Login, form: str, issued: int) -> str:
        """A member's token outlives the session; a guest's does not."""
        owner = login.sid if login.member == GUEST else login.member
        return hmac.digest(self._salt, f"{owner} {form} {issued}".encode(), "sha1").hex()

    def accepts(self, login: Login, form: str, issued: int, token: str, now: datetime) -> bool:
        age = int(now.timestamp()) - issued
        return 0 < age <= TOKEN_LIFE and token == self.token(login, form, issued)
