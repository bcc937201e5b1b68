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
    ("name", "cause"), [("précieux", "already exists"), ("absent/copie", "cannot be written")]
)
def test_a_backup_that_is_refused_changes_nothing(db, tmp_path, name, cause):
    (tmp_path / "précieux").write_text("intact")
    with pytest.raises(Explained, match=cause):
        back_up(db.backend, tmp_path / name)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["intact"]
