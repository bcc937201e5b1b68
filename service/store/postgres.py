"""A database on a PostgreSQL server, which several workers may share."""

import hashlib
import os
import subprocess
import time
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import dataclass
from pathlib import Path
from threading import Lock
from typing import Any

import psycopg
from psycopg.conninfo import make_conninfo
from sqlalchemy import Connection, Engine, create_engine, event, make_url, text

from parsers.errors import Explained, _
from service.store.backend import (
    BUSY_SECONDS,
    ENGINE_OPTIONS,
    DatabaseUnusable,
    Hold,
    LockLost,
    NotScoured,
)
from service.store.tables import Table

# PostgreSQL's own locks: whose turn it is to write, and who holds each account.

Line = psycopg.Connection[Any]

_WHOLE = text("SELECT pg_advisory_xact_lock(:whole)")
# The CASE fixes the order, so that nobody waits for the whole while holding a part.
_ONE_FORUM = text(
    "SELECT CASE WHEN pg_advisory_xact_lock_shared(:whole) IS NOT NULL "
    "THEN pg_advisory_xact_lock(:forum) END"
)


def take_turn(connection: Connection, forum: str | None) -> None:
    if forum is None:
        connection.execute(_WHOLE, {"whole": _key("whole")})
    else:
        connection.execute(_ONE_FORUM, {"whole": _key("whole"), "forum": _key(f"rows {forum}")})


class AccountLocks:
    """One connection holds all of a process's accounts, since a server has few to give."""

    def __init__(self, connect: Callable[[], Line]) -> None:
        self._connect = connect
        self._mutex = Lock()
        self._line: Line | None = None
        # The server would grant the same lock twice to one connection.
        self._held: set[int] = set()

    def try_hold(self, forum: str) -> Hold | None:
        key = _key(f"account {forum}")
        with self._mutex:
            if key in self._held:
                return None
            if self._line is None or not _answers(self._line):
                self._line = self._connect()
                self._line.autocommit = True
            if self._line.execute("SELECT pg_try_advisory_lock(%s)", [key]).fetchone() != (True,):
                return None
            self._held.add(key)
            return _Held(self, self._line, key)

    def release(self, line: Line, key: int) -> None:
        with self._mutex:
            self._held.discard(key)
            with suppress(psycopg.OperationalError):  # it went with the connection
                line.execute("SELECT pg_advisory_unlock(%s)", [key])

    def close(self) -> None:
        if self._line is not None:
            self._line.close()


@dataclass(frozen=True)
class _Held:
    locks: AccountLocks
    line: Line
    key: int

    def check(self) -> None:
        if not _answers(self.line):
            raise LockLost

    def release(self) -> None:
        self.locks.release(self.line, self.key)


def _answers(line: Line) -> bool:
    """Its locks last exactly as long as it does."""
    try:
        line.execute("SELECT 1")
    except psycopg.Error:
        line.close()
    return not line.closed


def _key(name: str) -> int:
    return int.from_bytes(hashlib.sha256(f"heraut {name}".encode()).digest()[:8], signed=True)


# A database on a PostgreSQL server, which several workers may share.

# Each side gives up on a silent peer within a minute: a machine that dies closes no connection,
# and the server would keep its locks for hours.
_CLIENT_DEFAULTS = {
    "application_name": "heraut",
    "connect_timeout": "10",
    "keepalives_idle": "20",
    "keepalives_interval": "10",
    "keepalives_count": "3",
    "tcp_user_timeout": "50000",
}
_SERVER_SETTINGS = f"""
    SET tcp_keepalives_idle = 20;
    SET tcp_keepalives_interval = 10;
    SET tcp_keepalives_count = 3;
    SET tcp_user_timeout = 50000;
    SET lock_timeout = '{BUSY_SECONDS}s'
"""
_NARROW_COLUMNS = text(
    "SELECT table_name, column_name FROM information_schema.columns "
    "WHERE table_schema = current_schema() AND data_type = 'integer'"
)


class Postgres:
    def __init__(self, address: str, folder: Path) -> None:
        url = make_url(address).set(drivername="postgresql+psycopg")
        self.backup_name = folder / "heraut.dump"
        # A writer must see what was committed while it waited for its turn.
        self.engine = create_engine(
            url, isolation_level="READ COMMITTED", pool_pre_ping=True, **ENGINE_OPTIONS
        )
        self.reader: Engine = self.engine.execution_options(
            isolation_level="REPEATABLE READ", postgresql_readonly=True
        )
        _unused, given = self.engine.dialect.create_connect_args(url)
        self._parameters: dict[str, Any] = {**_CLIENT_DEFAULTS, **given, "client_encoding": "utf8"}
        self.turnstile: AbstractContextManager[object] = nullcontext()
        self._locks = AccountLocks(self._connect)
        event.listen(self.engine, "do_connect", self._connect)

    def take_turn(self, connection: Connection, forum: str | None) -> None:
        take_turn(connection, forum)

    def try_hold(self, forum: str) -> Hold | None:
        try:
            return self._locks.try_hold(forum)
        except psycopg.Error as error:
            raise self.unusable(error) from None

    def after_migration(self, connection: Connection) -> None:
        """A migration's `Integer` has 64 bits on SQLite, and 32 here."""
        quote = connection.dialect.identifier_preparer.quote
        for table, column in connection.execute(_NARROW_COLUMNS).all():
            if table in Table.metadata.tables:
                connection.exec_driver_sql(
                    f"ALTER TABLE {quote(table)} ALTER {quote(column)} TYPE bigint"
                )

    def skip_games(self, connection: Connection, through: int) -> None:
        setting = "SELECT setval('games_id_seq', :through) FROM games_id_seq"
        connection.execute(text(f"{setting} WHERE last_value <= :through"), {"through": through})

    def protect(self) -> None:
        """The files are the server's."""

    def copy_to(self, file: Path) -> None:
        # Any user of the machine can read a command line.
        shown = {
            k: v for k, v in self._parameters.items() if k != "context" and "password" not in k
        }
        password = self._parameters.get("password")
        command = ["pg_dump", "--format=custom", "--no-password", f"--file={file}"]
        try:
            dump = subprocess.run(
                [*command, f"--dbname={make_conninfo(**shown)}"],
                env=os.environ | ({"PGPASSWORD": password} if password else {}),
                capture_output=True,
                text=True,
                errors="replace",
            )
        except FileNotFoundError:
            raise Explained(
                _("pg_dump is not on the PATH; install PostgreSQL's client programs.")
            ) from None
        if dump.returncode:
            cause = self._one_line(dump.stderr)
            raise Explained(
                _("pg_dump has failed ({cause}); it must be no older than the server.", cause=cause)
            )

    def scour(self) -> None:
        """The planner's statistics hold samples of the rows, so they go too."""
        try:
            with self._connect() as connection:
                connection.autocommit = True
                _outlast_transactions(connection)
                connection.execute(f"VACUUM (FULL, ANALYZE) {', '.join(Table.metadata.tables)}")
                _outlast_transactions(connection)
                connection.execute("VACUUM FULL pg_statistic")
        except psycopg.Error as error:
            raise NotScoured(self._one_line(str(error))) from None

    def unusable(self, error: BaseException) -> DatabaseUnusable:
        cause = self._one_line(str(error))
        return DatabaseUnusable(
            _(
                "database: PostgreSQL cannot be used ({cause}); check that it runs, and the "
                "address, password and rights.",
                cause=cause,
            )
        )

    def close(self) -> None:
        self._locks.close()
        self.engine.dispose()

    def _connect(self, *_unused: object) -> psycopg.Connection[Any]:
        connection = psycopg.connect(**self._parameters)
        if (encoding := connection.info.parameter_status("server_encoding")) != "UTF8":
            connection.close()
            raise DatabaseUnusable(
                _(
                    "database: its encoding is {encoding}; create it again with ENCODING 'UTF8'.",
                    encoding=encoding,
                )
            )
        connection.execute(_SERVER_SETTINGS)
        connection.commit()
        return connection

    def _one_line(self, message: str) -> str:
        """The later lines quote statements and their values."""
        for key, value in self._parameters.items():
            if "password" in key and value:
                message = message.replace(str(value), "…")
        return " ".join(message.strip().partition("\n")[0].split())


def _outlast_transactions(connection: psycopg.Connection[Any]) -> None:
    """A vacuum keeps the dead rows that an older transaction might see, in whatever database."""
    until = time.monotonic() + BUSY_SECONDS
    present = connection.execute("SELECT pg_current_xact_id()::text").fetchone()
    older = "SELECT 1 WHERE pg_snapshot_xmin(pg_current_snapshot()) <= %s::xid8"
    while connection.execute(older, present).fetchone():
        if time.monotonic() > until:
            raise NotScoured("an older transaction is still open")
        time.sleep(0.05)
