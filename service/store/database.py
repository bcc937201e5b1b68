"""Opening the database, and its transactions. None may span a request or a sleep."""

import os
import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from copy import copy
from pathlib import Path
from typing import Self

from sqlalchemy import Connection, inspect, text
from sqlalchemy.exc import ArgumentError, DatabaseError, DBAPIError, OperationalError
from sqlalchemy.orm import Session

from parsers.errors import Explained, _
from service.store.backend import Backend, DatabaseUnusable, Hold
from service.versions import FromNewerRelease

# The newest migration. Known here so that an up-to-date database never loads Alembic.
HEAD = "0013"
MIGRATIONS = Path(__file__).parent / "migrations"
WITHOUT_BACKUP = "HERAUT_MIGRATE_WITHOUT_BACKUP"
_VERSION = text("SELECT version_num FROM alembic_version")


class Database:
    """`place` is an SQLite file, or the address of a PostgreSQL whose backups go to `folder`."""

    def __init__(self, place: Path | str, folder: Path = Path(), *, creates: bool = True) -> None:
        self.file = place if isinstance(place, Path) else None
        self.folder = self.file.parent if self.file else folder
        if not creates and self.file and not self.file.exists():
            raise _absent(self.file)
        self.backend = _backend(place, folder)
        self.engine = self.backend.engine
        self._forum: str | None = None
        self._hold: Hold | None = None
        with ExitStack() as on_failure:
            on_failure.callback(self.close)
            try:
                _bring_up_to_date(self.backend, creates=creates)
            except (OSError, DBAPIError) as error:
                raise self.backend.unusable(getattr(error, "orig", error)) from None
            on_failure.pop_all()

    def close(self) -> None:
        self.backend.close()

    def of(self, forum: str, hold: Hold | None = None) -> Self:
        """For one forum's rows alone, so that other forums need not wait for its transactions.

        With a `hold`, nothing is written once it is lost.
        """
        view = copy(self)
        view._forum, view._hold = forum, hold
        return view

    def check_hold(self) -> None:
        if self._hold:
            self._hold.check()

    def check_release(self) -> None:
        """A newer worker may have migrated it since it was opened."""
        with self.reading() as tx:
            _refuse_if_newer(tx.scalar(_VERSION))

    @contextmanager
    def writing(self) -> Iterator[Session]:
        """One at a time. Commits at the end, unless the block raises. Rows stay readable."""
        with (
            self.backend.turnstile,
            self._explained(),
            Session(self.engine, expire_on_commit=False) as session,
        ):
            self.backend.take_turn(session.connection(), self._forum)
            self.check_hold()
            yield session
            session.commit()

    @contextmanager
    def trying(self) -> Iterator[Session]:
        """As `writing`, but nothing is kept."""
        with self.writing() as session:
            yield session
            session.rollback()

    @contextmanager
    def reading(self) -> Iterator[Session]:
        """One snapshot, for which nobody waits."""
        with self._explained(), _Reading(self.backend.reader, expire_on_commit=False) as session:
            yield session

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except DatabaseError as error:
            # A damaged SQLite file gives the plain kind. The other kinds are our own mistakes.
            if type(error) not in (DatabaseError, OperationalError):
                raise
            raise self.backend.unusable(error.orig or error) from None


class _Reading(Session):
    def flush(self, objects: object = None) -> None:
        """SQLite would let it write, but only while nobody else does."""
        if self.new or self.deleted or self.dirty:
            raise RuntimeError("a change needs Database.writing")


def _backend(place: Path | str, folder: Path) -> Backend:
    if isinstance(place, Path):
        from service.store.sqlite import Sqlite

        return Sqlite(place)
    try:
        from service.store.postgres import Postgres
    except ImportError:
        install = "pip install 'psycopg[binary]'"
        raise DatabaseUnusable(
            _(
                "database: PostgreSQL needs psycopg, which is missing; run {install}.",
                install=install,
            )
        ) from None
    try:
        return Postgres(place, folder)
    except (ArgumentError, ValueError):  # their words may quote the password
        raise DatabaseUnusable(
            _("database: the address cannot be read; check its host and its port.")
        ) from None


def _absent(place: object) -> DatabaseUnusable:
    return DatabaseUnusable(
        _(
            "database: {place} does not exist or is blank; check `database` in the configuration.",
            place=place,
        )
    )


def _bring_up_to_date(backend: Backend, *, creates: bool) -> None:
    with backend.reader.begin() as connection:
        version = _version(connection)
    backend.protect()
    if version is None and not creates:
        raise _absent(backend.engine.url.database)
    if version == HEAD:
        return
    with backend.engine.begin() as connection, ExitStack() as on_failure:
        backend.take_turn(connection, None)
        version = _version(connection)  # another process may have had its turn first
        if version == HEAD:
            return
        if version is not None and not os.environ.get(WITHOUT_BACKUP):
            # A failed migration changes nothing, and cron would fill the disk with copies.
            on_failure.callback(_back_up_first(backend).unlink)
        _migrate(connection)
        backend.after_migration(connection)
        on_failure.pop_all()


def _version(connection: Connection) -> str | None:
    is_new = not inspect(connection).has_table("alembic_version")
    version: str | None = None if is_new else connection.scalar(_VERSION)
    if version is not None and not re.fullmatch(r"(?!0000)\d{4}", version):
        raise DatabaseUnusable(
            _("database: it belongs to another program; give the herald one of its own.")
        )
    _refuse_if_newer(version)
    return version


def _refuse_if_newer(version: str | None) -> None:
    if version is not None and version > HEAD:
        raise FromNewerRelease


def _back_up_first(backend: Backend) -> Path:
    from service.store.backups import back_up

    try:
        return back_up(backend, label=f"-before-{HEAD}")
    except Explained as error:
        raise DatabaseUnusable(
            _(
                "database: it is from an older release, and is not migrated without a backup. "
                "{error} Or back it up yourself, and run once with {without_backup}=1.",
                error=error,
                without_backup=WITHOUT_BACKUP,
            )
        ) from None


def _migrate(connection: Connection) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, HEAD)
