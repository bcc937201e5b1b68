import os
from contextlib import closing

import pytest

from parsers.errors import Explained
from service.store.backups import back_up
from service.store.database import Database
from service.store.tables import GameRow
from tests.store import places
from tests.worker.world import HOLD, STRIKE, World


def test_a_backup_made_during_a_write_leaves_it_out_and_plays_on(world, tmp_path):
    world.duel()
    with world.db.writing() as tx:
        tx.get_one(GameRow, 1).title = "Inachevée"
        tx.flush()
        file = back_up(world.db.backend, tmp_path)
    assert list(tmp_path.iterdir()) == [file]
    assert os.name == "nt" or file.stat().st_mode & 0o777 == 0o600
    with places.restored(file) as place, closing(Database(place, tmp_path)) as db:
        later = World(db, world.board)
        later.ref = world.ref
        later.pm("Aliénor", STRIKE)
        later.pm("Gauvain", HOLD)
        later.settle()
        assert (later.game()["title"], later.game()["finished"]) == ("Joute", True)


@pytest.mark.parametrize(
    ("name", "cause"),
    [("précieux", "already exists"), ("absent/copie", "be written"), ("absent/", "be written")],
)
def test_a_backup_that_is_refused_changes_nothing(db, tmp_path, name, cause):
    (tmp_path / "précieux").write_text("intact")
    with pytest.raises(Explained, match=cause):
        back_up(db.backend, f"{tmp_path}/{name}")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["intact"]


@pytest.mark.sqlite
def test_a_damaged_file_is_named_as_such_and_is_no_backup(place, tmp_path):
    Database(place).close()
    (page,) = places.execute(place, "SELECT rootpage FROM sqlite_master WHERE name = 'games'")
    (size,) = places.execute(place, "PRAGMA page_size")
    with place.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)
    with closing(Database(place)) as db:
        with pytest.raises(Explained, match="is damaged; restore"), db.reading() as tx:
            tx.get(GameRow, 1)
        with pytest.raises(Explained, match="is damaged; restore"):
            back_up(db.backend)
    assert list(tmp_path.iterdir()) == [place]
