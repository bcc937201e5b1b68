"""The database of every release opens in this one, and its games play on to their ends."""

import json
import lzma
import sqlite3
from contextlib import closing

import pytest

from service.rules.catalog import FETE
from service.store.database import Database
from service.worker.referee import surroundings
from tests.console.visit import Visit
from tests.store.boards import SavedBoard
from tests.store.make_fixture import RELEASES, WORDS
from tests.wording import words_of
from tests.worker.shortcut import Shortcut
from tests.worker.world import World


@pytest.fixture(params=sorted(RELEASES.iterdir()), ids=lambda folder: folder.name)
def release(request, tmp_path):
    def unpacked(name):
        return lzma.decompress((request.param / name).read_bytes()).decode()

    with closing(sqlite3.connect(tmp_path / "heraut.db")) as connection:
        connection.executescript(unpacked("database.sql.xz"))
    board = SavedBoard.model_validate_json(unpacked("forum.json.xz")).board()
    expected = json.loads((request.param / "expected.json").read_text(encoding="utf-8"))
    with closing(Database(tmp_path / "heraut.db")) as db:
        yield World(db, board), expected


def holds(found, recorded):
    """A later release may tell more, never less."""
    if isinstance(recorded, dict):
        return all(key in found and holds(found[key], recorded[key]) for key in recorded)
    if isinstance(recorded, list):
        return len(found) == len(recorded) and all(map(holds, found, recorded))
    return found == recorded


def test_it_opens_as_it_was_left_and_plays_on(release):
    world, expected = release
    assert holds(world.status(), expected["status"]), world.status()
    with world.db.reading() as tx:
        assert holds(surroundings.of_forum(tx, "comte"), WORDS)
    visit = Visit(world)
    assert visit.get(expected["link"]).submit().status == 200
    for game in expected["status"]["games"]:
        assert visit.get(f"/parties/{game['ref']}/journal").status == 200

    before = len(world.pms("Aliénor"))
    world.settle()
    assert len(world.pms("Aliénor")) == before + 1
    for ref in ("joute-1", "armure-2"):  # in doubt, and unsent
        assert world.said(words_of("common/topic#extended"), world.game(ref)["topic"]) == 1

    for _ in range(8):
        running = [game for game in world.status()["games"] if not game["finished"]]
        for game in (game for game in running if game["game"] != FETE):
            Shortcut(world, game["ref"], writes=True).play()
        if running:
            world.settle()
    games = world.status()["games"]
    assert all(game["finished"] for game in games)
    assert len(games) == len(expected["status"]["games"]) + 1  # the fête's second game


def test_a_move_made_after_the_upgrade_can_be_taken_back(release):
    world, _ = release
    world.settle()
    game = world.game("joute-1")
    name = next(name for name, one in game["players"].items() if one["en_lice"])
    world.post(name, "J'abandonne", game["topic"])
    world.settle()
    assert not world.game("joute-1")["players"][name]["en_lice"]
    world.pm("Prévôt", f"réintégrer {name}", "joute-1")
    world.settle()
    assert world.game("joute-1")["players"] == game["players"]
