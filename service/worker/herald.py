"""The herald as a whole: where configuration, database, clock and forums are wired together."""

import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from sqlalchemy import select
from sqlalchemy.orm import Session

from parsers.errors import Explained, _, located
from service.clock import Clock, SystemClock, is_real
from service.config import Config, read_config
from service.store.backend import DatabaseUnusable, Hold
from service.store.database import Database
from service.store.tables import ForumRow, GameRow
from service.worker.forum_context import ForumContext
from service.worker.threads import Halt, Stopped, ThreadPool
from service.worker.tick import tick
from service.worker.troubles import as_explained

if TYPE_CHECKING:
    import httpx

DEFAULT_BUDGET = 50.0
_RETRY_SECONDS = 0.05


class AccountBusy(Explained):
    pass


class Herald:
    """Remembers nothing between ticks. Tests hand in their own clock, transport and seeds."""

    def __init__(
        self,
        config: Config,
        db: Database,
        clock: Clock,
        transport: "httpx.BaseTransport | None" = None,
        new_secret: Callable[[], str] = lambda: secrets.token_hex(16),
    ) -> None:
        self.config = config
        self.db = db
        self.clock = clock
        self._transport = transport
        self._new_secret = new_secret
        self.halt = Halt()
        with self.db.reading() as tx:
            stored = {row.name: row.account for row in tx.scalars(select(ForumRow))}
        if any(stored.get(name) != forum.account for name, forum in config.forums.items()):
            with self.db.writing() as tx:
                self._store_accounts(tx)

    def context(self, forum: str, hold: Hold | None = None) -> ForumContext:
        """For work on the database alone. To reach the forum, use `holding`."""
        db = self.db.of(forum, hold)
        return ForumContext(
            forum, self.config, db, self.clock, self._new_secret, self._transport, halt=self.halt
        )

    @contextmanager
    def holding(self, forum: str, patience: float = 0) -> Iterator[ForumContext]:
        """Hold the forum's account. The lock is freed if this process dies."""
        until = time.monotonic() + patience
        while (hold := self.db.backend.try_hold(forum)) is None:
            if time.monotonic() >= until or self.halt.asked.wait(_RETRY_SECONDS):
                raise AccountBusy(
                    _(
                        "Another process is using the account on {forum}; try again in a minute.",
                        forum=forum,
                    )
                )
        try:
            self.db.check_release()
            with closing(self.context(forum, hold)) as context:
                yield context
        finally:
            hold.release()

    def pool(self) -> ThreadPool:
        """For a job on each forum. Threads could not share a clock that each sleep moves."""
        return ThreadPool(inline=len(self.config.forums) == 1 or not is_real(self.clock))

    def tick(self, budget: float = DEFAULT_BUDGET, *, retry_login: bool = False) -> list[Explained]:
        """One pass over each forum that no other process holds. What the admin must hear."""
        pool, alerts = self.pool(), dict[str, list[Explained]]()

        def visit(forum: str) -> None:
            alerts[forum] = self.tick_forum(forum, budget, retry_login=retry_login) or []

        for forum in self.config.forums:
            pool.start(forum, partial(visit, forum))
        pool.wait()
        return [alert for forum in self.config.forums for alert in alerts[forum]]

    def tick_forum(
        self,
        forum: str,
        budget: float,
        *,
        retry_login: bool = False,
        live_budget: float | None = None,
    ) -> list[Explained] | None:
        """What the admin must hear; None if another process holds the account."""
        alerts: list[Explained] = []
        try:
            with self.halt.awaited(), self.holding(forum) as context:
                context.alerts = alerts
                if retry_login:
                    with context.db.writing() as tx:
                        context.row(tx).refused = None
                tick(context, budget, live_budget)
        except AccountBusy:
            return None
        except Stopped:
            pass
        except DatabaseUnusable as error:
            alerts.append(error)
        except Exception as error:
            alerts.append(located(forum, as_explained(error)))
        return alerts

    def _store_accounts(self, tx: Session) -> None:
        """Under a new name, an account's running games would be left with no herald."""
        running = select(GameRow.forum).filter_by(finished_at=None)
        left = ForumRow.name.in_(running) & ForumRow.name.not_in(self.config.forums)
        for name, settings in self.config.forums.items():
            same = select(ForumRow.name).filter_by(account=settings.account)
            if former := tx.scalar(same.where(left)):
                raise Explained(
                    _(
                        "This account has games running under the name {former}; write "
                        "[forums.{former}] in the place of [forums.{name}] until they end.",
                        former=former,
                        name=name,
                    )
                )
            tx.merge(ForumRow(name=name, account=settings.account))


def database_of(config: Config) -> Database:
    return Database(config.database_file or config.database, config.folder)


@contextmanager
def configured(file: Path, clock: Clock | None = None) -> Iterator[Herald]:
    config = read_config(file)
    with closing(database_of(config)) as db:
        yield Herald(config, db, clock or SystemClock())
