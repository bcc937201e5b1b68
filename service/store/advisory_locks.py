"""PostgreSQL's own locks: whose turn it is to write, and who holds each account."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from threading import Lock
from typing import Any

import psycopg
from sqlalchemy import Connection, text

from service.store.backend import Hold, LockLost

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
