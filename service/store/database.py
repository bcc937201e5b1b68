"""Opening the database, and its transactions. None may span a request or a sleep."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import URL, Connection, create_engine, event, inspect, text
from sqlalchemy.exc import DatabaseError
from sqlalchemy.orm import Session

from parsers.errors import Explained
from service.versions import FromNewerRelease

# The newest migration. Known here so that an up-to-date database never loads Alembic.
HEAD = "0007"
MIGRATIONS = Path(__file__).parent / "migrations"
_BUSY_SECONDS = 30


class DatabaseUnusable(Explained):
    pass


class Database:
    def __init__(self, file: Path) -> None:
        self.file = file
        self.engine = create_engine(
            URL.create("sqlite", database=str(file)), connect_args={"timeout": _BUSY_SECONDS}
        )
        event.listen(self.engine, "connect", _prepare)
        event.listen(self.engine, "begin", _begin)
        try:
            if not file.exists():
                file.touch(mode=0o600)  # it holds cookies, seeds and secret orders
            with self.engine.begin() as connection:
                _migrate(connection)
        except (OSError, DatabaseError, sqlite3.Error) as error:
            self.close()
            cause = error.strerror if isinstance(error, OSError) else getattr(error, "orig", error)
            raise DatabaseUnusable(
                f"database: {file} cannot be opened ({cause}); check the path and its permissions.",
                f"database : {file} ne s’ouvre pas ({cause}) ; vérifiez le chemin et ses droits.",
            ) from None
        except Explained:
            self.close()
            raise

    def close(self) -> None:
        self.engine.dispose()

    @contextmanager
    def writing(self) -> Iterator[Session]:
        """Commits at the end, unless the block raises. Rows stay readable afterwards."""
        with self.reading() as session:
            yield session
            session.commit()

    def reading(self) -> Session:
        return Session(self.engine, expire_on_commit=False)


def _prepare(connection: sqlite3.Connection, _: object) -> None:
    # The driver's own transactions begin too late to cover a read and the write that follows it.
    connection.isolation_level = None
    connection.execute("PRAGMA journal_mode = WAL")
    connection.execute("PRAGMA foreign_keys = ON")


def _begin(connection: Connection) -> None:
    connection.exec_driver_sql("BEGIN IMMEDIATE")


def _migrate(connection: Connection) -> None:
    current = None
    if inspect(connection).has_table("alembic_version"):
        current = connection.scalar(text("SELECT version_num FROM alembic_version"))
    if current == HEAD:
        return
    if current is not None and current > HEAD:
        raise FromNewerRelease

    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, HEAD)
