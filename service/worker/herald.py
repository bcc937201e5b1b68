"""The herald as a whole: where configuration, database, clock and forums are wired together."""

import secrets
from collections.abc import Callable, Collection, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from filelock import FileLock, Timeout
from sqlalchemy import select

from parsers.errors import Explained, located
from service.clock import Clock, SystemClock
from service.config import Config, read_config
from service.store.database import Database
from service.store.tables import ForumRow
from service.worker.station import Station
from service.worker.tick import tick
from service.worker.troubles import as_explained

if TYPE_CHECKING:
    import httpx

DEFAULT_BUDGET = 50.0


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
        with self.db.reading() as tx:
            if new := config.forums.keys() - set(tx.scalars(select(ForumRow.name))):
                tx.add_all(ForumRow(name=name) for name in new)
                tx.commit()

    def station(self, forum: str) -> Station:
        """For work on the database alone. To reach the forum, use `holding`."""
        return Station(forum, self.config, self.db, self.clock, self._new_secret, self._transport)

    @contextmanager
    def holding(self, forum: str, patience: float = 0) -> Iterator[Station]:
        """Hold the forum's account. The system frees the lock if this process dies."""
        lock = FileLock(f"{self.db.file}.{forum}.lock")
        try:
            lock.acquire(timeout=patience)
        except Timeout:
            raise AccountBusy(
                f"Another process is using the account on {forum}; try again in a minute.",
                f"Un autre processus se sert du compte sur {forum} ; réessayez dans une minute.",
            ) from None
        except OSError as error:
            raise Explained(
                f"{lock.lock_file} cannot be opened ({error.strerror}); check its permissions.",
                f"{lock.lock_file} ne s’ouvre pas ; vérifiez ses droits.",
            ) from None
        station = self.station(forum)
        try:
            yield station
        finally:
            station.close()
            lock.release()

    def tick(
        self,
        budget: float = DEFAULT_BUDGET,
        *,
        retry_login: bool = False,
        only: Collection[str] | None = None,
        live_budget: float | None = None,
    ) -> list[Explained]:
        """One pass over each forum that no other process holds. What the admin must hear."""
        alerts: list[Explained] = []
        for forum in (name for name in self.config.forums if only is None or name in only):
            try:
                with self.holding(forum) as station:
                    station.alerts = alerts
                    if retry_login:
                        with self.db.writing() as tx:
                            station.row(tx).refused = None
                    tick(station, budget / len(self.config.forums), live_budget)
            except AccountBusy:
                continue
            except Exception as error:
                alerts.append(located(forum, as_explained(error)))
        return alerts


@contextmanager
def configured(file: Path, clock: Clock | None = None) -> Iterator[Herald]:
    config = read_config(file)
    with closing(Database(config.database_file)) as db:
        yield Herald(config, db, clock or SystemClock())
