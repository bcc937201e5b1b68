"""One forum as the worker sees it: its settings, its rows, and its client once it is needed."""

from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass, field, replace
from datetime import datetime, timedelta
from functools import cached_property
from typing import TYPE_CHECKING

from sqlalchemy.orm import Session

from parsers.errors import Explained, _
from parsers.pages.model import KnownPost, Layout, Member
from service.clock import Clock
from service.config import Config, ForumConfig
from service.forums.dialect import Dialect
from service.forums.engines import connect, dialect_of
from service.forums.interface import LEAST_ROOM, Account, Forum
from service.store.database import Database
from service.store.tables import ForumRow
from service.worker.threads import Halt

if TYPE_CHECKING:
    import httpx

# What the herald has found out about a board, as its forum's row keeps it.

# The default of the extension that merges a member's consecutive posts on phpBB 3.
_MERGES_FOR = timedelta(hours=3)


def learnt_layout(row: ForumRow) -> Layout | None:
    if not (kept := row.learnt.get("layout")):
        return None
    source = kept["source"] | {"time": datetime.fromisoformat(kept["source"]["time"])}
    return Layout(**kept | {"source": KnownPost(**source)})


def keep_layout(row: ForumRow, found: Layout) -> None:
    kept = asdict(found)
    kept["source"]["time"] = found.source.time.isoformat()
    row.learnt = {**row.learnt, "layout": kept}


def longest(row: ForumRow, by_default: int) -> int:
    """The length of a message, in characters."""
    return min(row.learnt.get("longest") or by_default, by_default)


def keep_longest(row: ForumRow, limit: int | None) -> None:
    row.learnt = {**row.learnt, "longest": limit}


def shorten(row: ForumRow, limit: int) -> bool:
    """After a refusal, and further if that limit was known: the forum counts in its own way.

    False once no message would fit.
    """
    known = row.learnt.get("longest")
    shorter = limit if known is None or limit < known else known * 9 // 10
    if shorter >= LEAST_ROOM:
        keep_longest(row, shorter)
    return shorter >= LEAST_ROOM


def merge_window(row: ForumRow) -> timedelta:
    return _MERGES_FOR if row.learnt.get("merges") else timedelta()


def note_merging(row: ForumRow) -> None:
    row.learnt = {**row.learnt, "merges": True}


# One forum as the worker sees it: its settings, its rows, and its client once it is needed.

# Two clocks that drift apart take weeks to differ by this much.
JUMP = timedelta(minutes=2)


@dataclass
class ForumContext:
    """Only the holder of the account's lock may touch `forum`. `alerts` are for the admin."""

    name: str
    config: Config
    db: Database
    clock: Clock
    new_secret: Callable[[], str]
    transport: "httpx.BaseTransport | None" = None
    alerts: list[Explained] = field(default_factory=list)
    halt: Halt = field(default_factory=Halt)
    clock_went_back: bool = False
    witness: Callable[[str, str, int, bytes], None] | None = None

    def __post_init__(self) -> None:
        self.made_at = self.clock.now()

    @property
    def settings(self) -> ForumConfig:
        return self.config.forums[self.name]

    @property
    def zone(self) -> str:
        return self.config.zone_of(self.name)

    @property
    def dialect(self) -> Dialect:
        return dialect_of(self.settings.software, self.settings.url)

    @property
    def flood_interval(self) -> timedelta:
        chosen = self.settings.flood_interval
        return timedelta(seconds=self.dialect.flood_interval if chosen is None else chosen)

    @property
    def merge_window(self) -> timedelta:
        chosen = self.settings.merge_window
        return self.dialect.merge_window if chosen is None else timedelta(seconds=chosen)

    @cached_property
    def forum(self) -> Forum:
        if self.settings.by_hand:
            raise Explained(
                _("{name} is played by hand, and the herald never contacts it.", name=self.name)
            )
        with self.db.reading() as tx:
            session, layout = self.row(tx).session, learnt_layout(self.row(tx))
        settings, password = self.settings, self.config.password_of(self.name)
        theme = replace(self.config.theme_of(self.name), layout=layout)
        account = Account(
            settings.url,
            settings.username,
            password,
            session,
            self._save_session,
            theme,
            self._may_ask,
            self._save_layout,
            self.witness,
        )
        return connect(settings.engine, account, self.clock, self.transport)

    def close(self) -> None:
        if "forum" in vars(self):
            self.forum.close()

    def wait_until(self, time: datetime) -> None:
        self.clock.sleep((time - self.clock.now()).total_seconds(), self.halt.asked)
        self.halt.check()

    def row(self, tx: Session) -> ForumRow:
        return tx.get_one(ForumRow, self.name)

    def find_members(self, names: Iterable[str]) -> dict[str, Member]:
        """The herald itself is not among them: it can neither play nor arbitrate."""
        from parsers.french.names import untitled  # not for an idle tick to load

        if self.settings.by_hand:
            from service.worker.admin.relay.members import find_all

            return find_all(self, names)

        def find(name: str) -> Member | None:
            spellings = dict.fromkeys((name, untitled(name)))
            return next(filter(None, map(self.forum.find_member, spellings)), None)

        found = {name: find(name) for name in dict.fromkeys(names)}
        return {name: m for name, m in found.items() if m and m.id != self.forum.me().id}

    def forum_now(self) -> datetime:
        """The forum's clock at its last answer, unless that answer's date is far off."""
        answered = self.forum.now()
        with self.db.reading() as tx:
            row, expected = self.row(tx), self.forum_time(tx)
        shown = answered - timedelta(seconds=row.lag)
        return shown if row.herald is None or abs(shown - expected) <= JUMP else expected

    def forum_time(self, tx: Session) -> datetime:
        """The forum's clock as of the last read, for those who may not ask it."""
        return self.clock.now() + timedelta(seconds=self.row(tx).skew)

    def organisers(self, tx: Session) -> set[int]:
        pinned = self.row(tx).organisers
        return {pinned[name] for name in self.settings.organisers if name in pinned}

    def _may_ask(self) -> None:
        self.halt.check()
        self.db.check_hold()

    def _save_layout(self, layout: Layout) -> None:
        with self.db.writing() as tx:
            keep_layout(self.row(tx), layout)

    def _save_session(self, session: dict[str, str]) -> None:
        with self.db.writing() as tx:
            self.row(tx).session = session
