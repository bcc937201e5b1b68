"""The database of every release opens in this one, and its games play on to their ends."""

import json
import lzma
import sqlite3
from contextlib import closing

import pytest

from service.rules.catalog import FETE, stored_type
from service.store.database import Database
from service.store.tables import GameRow
from service.worker.community import seasons
from service.worker.referee import surroundings
from tests.console.visit import Visit
from tests.store.boards import SavedBoard
from tests.store.make_fixture import RELEASES, WORDS, play_to_the_end
from tests.wording import words_of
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

    play_to_the_end(world)
    games = world.status()["games"]
    assert all(game["finished"] for game in games)
    assert len(games) == len(expected["status"]["games"]) + 1  # the fête's second game


@pytest.mark.parametrize("folder", sorted(RELEASES.iterdir()), ids=lambda folder: folder.name)
def test_its_finished_games_count_in_the_ranking(folder, tmp_path):
    with closing(sqlite3.connect(tmp_path / "heraut.db")) as connection:
        connection.executescript(
            lzma.decompress((folder / "finished.sql.xz").read_bytes()).decode()
        )
    with closing(Database(tmp_path / "heraut.db")) as db, db.reading() as tx:
        (season,) = seasons.of_forum(tx, "comte")
        assert len(season.games) == tx.query(GameRow).where(GameRow.game != FETE).count() > 10
        for game in season.games:
            places = season.by_kind[stored_type(game.game).title]
            first = game.summary["winners"][stored_type(game.game).prizes[0]]
            assert {place.name for place in places if place.points >= 5} >= set(first), game.ref
            assert len(places) > 1, game.ref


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
