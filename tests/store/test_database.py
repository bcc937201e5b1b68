from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import func, select, update
from sqlalchemy.exc import IntegrityError, StatementError
from sqlalchemy.orm.exc import StaleDataError

from service.store.database import HEAD, MIGRATIONS, Database, DatabaseUnusable
from service.store.tables import ForumRow, GameRow, MessageRow, Table, TroubleRow
from service.versions import FromNewerRelease, upgraded
from tests.worker.world import HOLD, STRIKE, World


def test_the_migrations_build_the_tables_as_they_are_declared(db):
    assert ScriptDirectory(str(MIGRATIONS)).get_current_head() == HEAD
    with db.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), Table.metadata) == []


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


def test_any_text_comes_back_as_it_was_written(world):
    world.open()
    odd = "a\0b \ud83d \udc00 \ufdd00041 \\u0000 œ🏇"
    fields = {"forum": "comte", "source": "pm", "author": odd, "time": world.clock.now()}
    images = [{"z": odd, "a": 2**62, odd: 0.1}]
    with world.db.writing() as tx:
        tx.add(MessageRow(**fields, text=odd, images=images))
    with world.db.reading() as tx:
        row = tx.scalars(select(MessageRow).filter_by(author=odd)).one()
        assert (row.text, repr(row.images)) == (odd, repr(images))
        assert tx.scalar(select(func.json_array_length(MessageRow.images))) == 1


def test_a_game_is_played_with_huge_ids_and_a_nul(world):
    world.board._last_ids.update(member=2**33, topic=2**33, post=2**33)
    world.ids["Aude"] = world.board.add_member("Aude")
    world.duel(("Aude", "Gauvain"))
    world.post("Mahaut", "Hardi\0 !")
    world.say("pause\0\udce9\nreprendre")
    world.pm("Aude", STRIKE)
    world.pm("Gauvain", HOLD)
    world.settle()
    assert world.game()["winners"]["champion"] == ["Aude"]
    with world.db.reading() as tx:
        highest = select(func.max(MessageRow.author_id), func.max(MessageRow.number))
        assert min(tx.execute(highest).one()) > 2**33


def test_a_unique_constraint_lets_nulls_repeat(world):
    world.open()
    fields = {"english": "", "french": "", "since": world.clock.now(), "stops_clocks": False}
    with world.db.writing() as tx:
        tx.add_all(TroubleRow(forum="comte", key="twice", **fields) for _ in range(2))
    with pytest.raises(IntegrityError), world.db.writing() as tx:
        tx.execute(update(TroubleRow).values(game_id=1))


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
