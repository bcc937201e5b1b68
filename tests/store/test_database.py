import os
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest
from alembic import command
from alembic.autogenerate import compare_metadata
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import create_engine
from sqlalchemy.exc import StatementError
from sqlalchemy.orm.exc import StaleDataError

from service.store.database import HEAD, MIGRATIONS, Database, DatabaseUnusable
from service.store.tables import ForumRow, GameRow, Table
from service.versions import FromNewerRelease, upgraded
from tests.console.visit import Visit
from tests.worker.world import HOLD, SIGN_UP, STRIKE, World


def test_the_migrations_build_the_tables_as_they_are_declared(db):
    assert ScriptDirectory(str(MIGRATIONS)).get_current_head() == HEAD
    with db.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), Table.metadata) == []


@pytest.mark.skipif(os.name == "nt", reason="no file modes")
def test_only_its_owner_can_read_it(db):
    assert db.file.stat().st_mode & 0o077 == 0


def test_a_database_from_before_the_console_plays_on_with_its_journal(world, tmp_path):
    world.duel()
    old = tmp_path / "old" / "heraut.db"
    old.parent.mkdir()
    engine = create_engine(f"sqlite:///{old}")
    with engine.begin() as connection:
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(MIGRATIONS))
        command.upgrade(config, "0001")
    engine.dispose()
    with closing(sqlite3.connect(old)) as connection, connection:
        connection.execute("ATTACH ? AS new", [str(world.db.file)])
        tables = "SELECT name FROM main.sqlite_master WHERE name IN (%s)"
        names = ", ".join(f"'{name}'" for name in Table.metadata.tables)
        for (table,) in connection.execute(tables % names).fetchall():
            columns = connection.execute(f"PRAGMA main.table_info({table})")
            listed = ", ".join(column[1] for column in columns)
            connection.execute(f"INSERT INTO main.{table} SELECT {listed} FROM new.{table}")
    with closing(Database(old)) as db:
        later = World(db, world.board)
        later.ref = world.ref
        later.pm("Aliénor", STRIKE)
        later.pm("Gauvain", HOLD)
        later.settle()
        assert later.game()["winners"]["champion"] == ["Aliénor"]
        assert SIGN_UP in Visit(later, "Prévôt").get("/parties/joute-1/journal").text


def test_times_keep_their_instant_and_naive_ones_are_refused(db):
    paris = datetime(2027, 7, 1, 21, tzinfo=ZoneInfo("Europe/Paris"))
    with db.writing() as tx:
        tx.add(ForumRow(name="comte", read_at=paris))
    with db.reading() as tx:
        assert tx.get_one(ForumRow, "comte").read_at == datetime(2027, 7, 1, 19, tzinfo=UTC)
    with pytest.raises(StatementError, match="no time zone"), db.writing() as tx:
        tx.add(ForumRow(name="duche", read_at=paris.replace(tzinfo=None)))


def test_a_change_made_on_an_old_version_of_a_game_is_refused(db):
    world = World(db)
    world.open()
    old = world.row()
    world.say("pause")
    old.title = "Autre"
    with pytest.raises(StaleDataError), db.writing() as tx:
        tx.add(old)
    with db.reading() as tx:
        assert tx.get_one(GameRow, 1).title == "Joute"


def test_a_database_from_a_newer_release_is_refused(db):
    with closing(sqlite3.connect(db.file)) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(FromNewerRelease):
        Database(db.file)


@pytest.mark.parametrize("name", ["notes.txt", "missing/heraut.db"])
def test_what_cannot_be_a_database_is_one_sentence(tmp_path, name):
    (tmp_path / "notes.txt").write_text("Ceci n'est pas une base. " * 20)
    with pytest.raises(DatabaseUnusable, match="cannot be opened"):
        Database(tmp_path / name)


def test_a_document_takes_only_the_upgrades_that_it_lacks():
    upgrades = [lambda d: d | {"two": True}, lambda d: d | {"three": True}]
    assert upgraded({}, 2, upgrades) == {"three": True}
    with pytest.raises(FromNewerRelease):
        upgraded({}, 4, upgrades)
