"""What differs between SQLite and PostgreSQL."""

from contextlib import AbstractContextManager
from pathlib import Path
from typing import Protocol

from sqlalchemy import Connection, Engine

from parsers.errors import Explained, _

# How long a transaction waits for its turn.
BUSY_SECONDS = 30
ENGINE_OPTIONS = {
    "hide_parameters": True,  # those of a failed statement may be cookies or secret orders
    "pool_size": 8,
    "max_overflow": 4,
    "pool_timeout": 600,  # on a busy machine, dozens of forums may be ahead in the line
}


class DatabaseUnusable(Explained):
    pass


class LockLost(Explained):
    def __init__(self) -> None:
        super().__init__(
            _(
                "The connection to the database was lost, and the account's lock with it; "
                "nothing more was sent, and the next tick will carry on."
            )
        )


class NotScoured(Explained):
    def __init__(self, cause: object) -> None:
        super().__init__(
            _(
                "The texts are erased, but the database's files may still hold copies ({cause}); "
                "run the command again.",
                cause=cause,
            )
        )


class Hold(Protocol):
    """The lock on a forum's account. It is freed if the process dies."""

    def check(self) -> None:
        """Raises `LockLost` if another process may have it by now."""

    def release(self) -> None: ...


class Backend(Protocol):
    engine: Engine
    # The same connections, for transactions that see one snapshot and wait for nobody.
    reader: Engine
    # Where backups go unless told otherwise, and their name without its date.
    backup_name: Path
    # Where this process's writers line up, before they take a connection.
    turnstile: AbstractContextManager[object]

    def take_turn(self, connection: Connection, forum: str | None) -> None:
        """Until this transaction ends, no other writes to that forum's rows; with None, to any."""

    def try_hold(self, forum: str) -> Hold | None: ...

    def after_migration(self, connection: Connection) -> None: ...

    def skip_games(self, connection: Connection, through: int) -> None:
        """No game is to be given a number up to this one."""

    def protect(self) -> None:
        """Keep its files from other users."""

    def copy_to(self, file: Path) -> None:
        """Fill an empty file with one snapshot, while others write."""

    def scour(self) -> None:
        """Rewrite its files, in which old rows would last. Raises `NotScoured`."""

    def unusable(self, error: BaseException) -> DatabaseUnusable: ...

    def close(self) -> None: ...
