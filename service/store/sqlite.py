"""A database in a file, for one machine. Accounts are held by lock files beside it."""

import os
import sqlite3
import time
from contextlib import AbstractContextManager, closing, suppress
from dataclasses import dataclass
from pathlib import Path
from threading import RLock

from filelock import BaseFileLock, FileLock, Timeout
from sqlalchemy import URL, Connection, Engine, create_engine, event, text

from parsers.errors import Explained, _
from service.store.backend import BUSY_SECONDS, ENGINE_OPTIONS, DatabaseUnusable, Hold, NotScoured

# It holds cookies, seeds and secret orders.
_OWNER_ONLY = 0o600
_READS_ONLY = "heraut_reads_only"


class Sqlite:
    def __init__(self, file: Path) -> None:
        # SQLite follows links before it names its own side files.
        self._file = self.backup_name = Path(os.path.realpath(file))
        self.engine = create_engine(URL.create("sqlite", database=str(file)), **ENGINE_OPTIONS)
        self.reader: Engine = self.engine.execution_options(**{_READS_ONLY: True})
        # SQLite's own waiting is a lottery, which one thread in fifty may lose until it times out.
        self.turnstile: AbstractContextManager[object] = RLock()
        event.listen(self.engine, "do_connect", self._connect)
        event.listen(self.engine, "begin", _begin)

    def take_turn(self, connection: Connection, forum: str | None) -> None:
        """`BEGIN IMMEDIATE` has taken the whole file."""

    def try_hold(self, forum: str) -> Hold | None:
        file = self._beside(f".{forum}.lock")
        lock = FileLock(file, mode=_OWNER_ONLY)
        try:
            lock.acquire(blocking=False)
        except Timeout:
            return None
        except OSError as error:
            raise Explained(
                _(
                    "{file} cannot be opened ({strerror}); check its permissions.",
                    file=file,
                    strerror=error.strerror,
                )
            ) from None
        return _FileHold(lock)

    def after_migration(self, connection: Connection) -> None:
        """Migrations are written for SQLite."""

    def skip_games(self, connection: Connection, through: int) -> None:
        last = connection.scalar(text("SELECT seq FROM sqlite_sequence WHERE name = 'games'"))
        connection.execute(text("DELETE FROM sqlite_sequence WHERE name = 'games'"))
        setting = text("INSERT INTO sqlite_sequence VALUES ('games', :last)")
        connection.execute(setting, {"last": max(last or 0, through)})

    def protect(self) -> None:
        files = [self._beside(ending) for ending in ("", "-wal", "-shm")]
        with suppress(OSError):
            locks = self._file.parent.glob("*.lock")
            files += (lock for lock in locks if lock.name.startswith(f"{self._file.name}."))
        for file in files:
            with suppress(OSError):  # gone meanwhile, or on a disk that has no modes
                if (mode := file.stat().st_mode) & 0o077:
                    file.chmod(mode & _OWNER_ONLY)

    def copy_to(self, file: Path) -> None:
        with closing(self._connect()) as source, closing(sqlite3.connect(file)) as copy:
            source.backup(copy)
            # Or good copies would be deleted in favour of this one.
            if not _is_sound(copy):
                raise self._damaged()
            copy.execute("PRAGMA journal_mode = DELETE")  # so that reading it leaves no side file

    def scour(self) -> None:
        try:
            with closing(self._connect()) as connection:
                connection.execute("VACUUM")
                is_busy, *_unused = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        except sqlite3.Error as error:
            raise NotScoured(error) from None
        if is_busy:
            raise NotScoured("database is locked")

    def unusable(self, error: BaseException) -> DatabaseUnusable:
        if _tells_of_damage(error):
            return self._damaged()
        cause = error.strerror if isinstance(error, OSError) else error
        return DatabaseUnusable(
            _(
                "database: {file} cannot be opened or written ({cause}); check the path, its "
                "permissions and the room on the disk.",
                file=self._file,
                cause=cause,
            )
        )

    def close(self) -> None:
        self.engine.dispose()

    def _damaged(self) -> DatabaseUnusable:
        return DatabaseUnusable(
            _(
                "database: {file} is damaged; restore a backup, as docs/database.md says.",
                file=self._file,
            )
        )

    def _beside(self, ending: str) -> Path:
        return Path(f"{self._file}{ending}")

    def _connect(self, *_unused: object) -> sqlite3.Connection:
        if not self._file.exists():
            self._file.touch(mode=_OWNER_ONLY)
        # The driver's own transactions begin too late to cover a read and the write after it.
        connection = sqlite3.connect(
            self._file, timeout=BUSY_SECONDS, isolation_level=None, check_same_thread=False
        )
        try:
            _use_wal(connection)
            connection.execute("PRAGMA foreign_keys = ON")
        except sqlite3.Error:
            connection.close()
            raise
        return connection


@dataclass(frozen=True)
class _FileHold:
    lock: BaseFileLock

    def check(self) -> None:
        """Only the end of the process takes it away."""

    def release(self) -> None:
        self.lock.release()


def _is_sound(connection: sqlite3.Connection) -> bool:
    try:
        return connection.execute("PRAGMA quick_check(1)").fetchall() == [("ok",)]
    except sqlite3.DatabaseError as error:
        if _tells_of_damage(error):
            return False
        raise


def _tells_of_damage(error: BaseException) -> bool:
    return getattr(error, "sqlite_errorname", "").startswith("SQLITE_CORRUPT")


def _use_wal(connection: sqlite3.Connection) -> None:
    """When two processes switch a new file at once, one is turned away without any wait."""
    until = time.monotonic() + BUSY_SECONDS
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > until:
                raise
        time.sleep(0.01)


def _begin(connection: Connection) -> None:
    reads_only = connection.get_execution_options().get(_READS_ONLY)
    connection.exec_driver_sql("BEGIN" if reads_only else "BEGIN IMMEDIATE")
