"""Where tests keep a database: in a file, or on the server that HERAUT_TEST_DATABASE names."""

import os
import secrets
import subprocess
from contextlib import contextmanager
from pathlib import Path

from alembic import command
from alembic.config import Config
from sqlalchemy import NullPool, create_engine, make_url, text

from service.store.database import MIGRATIONS

SERVER = os.environ.get("HERAUT_TEST_DATABASE")
_PAGES = """
    SELECT pg_read_binary_file(pg_relation_filepath(oid)) FROM pg_class
    WHERE relkind IN ('r', 't') AND relnamespace::regnamespace::text IN ('public', 'pg_toast')
    OR relname = 'pg_statistic'
"""


@contextmanager
def empty(folder, options=""):
    """What `Database` opens. It has no table yet."""
    if not SERVER:
        yield folder / "heraut.db"
        return
    name = f"heraut_test_{secrets.token_hex(6)}"
    execute(SERVER, f"CREATE DATABASE {name} {options}")
    try:
        yield make_url(SERVER).set(database=name).render_as_string(hide_password=False)
    finally:
        execute(SERVER, f"DROP DATABASE {name} WITH (FORCE)")


def address(place):
    return f"sqlite:///{place}" if isinstance(place, Path) else place


def execute(place, statement):
    engine = create_engine(address(place), poolclass=NullPool, isolation_level="AUTOCOMMIT")
    with engine.connect() as connection:
        result = connection.execute(text(statement))
        return result.scalars().all() if result.returns_rows else None


def build(place, version):
    """As the release of that migration left it."""
    with create_engine(address(place), poolclass=NullPool).begin() as connection:
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(MIGRATIONS))
        command.upgrade(config, version)


def contents(db):
    """The bytes of each of its files. On PostgreSQL, the write-ahead log is not among them."""
    if db.file:
        return [file.read_bytes() for file in db.folder.glob(f"{db.file.name}*")]
    place = db.engine.url.render_as_string(hide_password=False)
    execute(place, "CHECKPOINT")
    return execute(place, _PAGES)


def cut_connections(place):
    """As a restart of the server does. They are gone when it returns."""
    others = "FROM pg_stat_activity WHERE datname = current_database() AND pid != pg_backend_pid()"
    execute(place, f"SELECT pg_terminate_backend(pid, 30000) {others}")


@contextmanager
def restored(backup):
    """As docs/database.md says to."""
    if not SERVER:
        yield backup
        return
    with empty(backup.parent) as place:
        restore = ["pg_restore", "--no-owner", "--single-transaction", f"--dbname={place}", backup]
        subprocess.run(restore, check=True)
        yield place
