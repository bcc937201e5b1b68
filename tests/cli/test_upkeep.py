"""Backups that nobody asked for, and trouble with the database itself."""

from datetime import timedelta

import httpx
import pytest

from service.console.app import create_app
from service.store.backups import FOLDER, discard, keep_up
from tests.worker.world import CONFIG, HOLD, is_write

pytestmark = pytest.mark.long


@pytest.fixture
def backups(world):
    discard(world.db)
    folder = world.db.backend.backup_name.parent / FOLDER
    yield lambda: sorted(folder.glob("heraut-*"))
    discard(world.db)


@pytest.fixture
def configured(tmp_path):
    (tmp_path / "templates").mkdir()
    (tmp_path / "heraut.toml").write_text(CONFIG.replace('"phpbb3"', '"manual"'), encoding="utf-8")
    return tmp_path


def test_backups_follow_the_games_and_thin_out(world, backups):
    world.duel(delai="30j")
    for _ in range(12 * 2):
        world.pm("Aliénor", HOLD)
        world.tick()
        for _ in range(2):
            keep_up(world.db, world.clock.now())
        world.wait(hours=12)
    made = backups()
    assert len(made) == 9
    keep_up(world.db, world.clock.now() + timedelta(days=9))
    assert backups() == made


def test_a_tick_makes_one_and_forget_leaves_none_of_the_old(world, admin, backups, monkeypatch):
    world.open()
    world.post("Pipeau", "Vive Zorglub !")
    world.settle()
    monkeypatch.setattr("service.worker.herald.Herald.tick", lambda *_, **__: [])
    monkeypatch.setattr("service.worker.herald.SystemClock", lambda: world.clock)
    assert admin("tick")[0] == 0
    (first,) = backups()
    world.wait(seconds=1)
    admin("forget", "Pipeau", "--yes")
    (second,) = backups()
    assert (second != first, b"Zorglub" in second.read_bytes()) == (True, False)


def test_there_is_no_backup_of_no_database(heraut, configured):
    code, _, error = heraut("backup")
    assert (code, "does not exist" in error, list(configured.glob("*.db"))) == (1, True, [])


def test_a_database_that_cannot_be_opened_is_one_alert(heraut, configured):
    for _ in range(2):
        (configured / "heraut.db").write_bytes(b"not a database" * 100)
        told = [heraut("tick") for _ in range(3)]
        assert [(code, bool(error)) for code, _, error in told] == [(1, 1), (1, 0), (1, 0)]
        (configured / "heraut.db").unlink()
        assert heraut("tick") == (0, "", "")


def health(world):
    answer = create_app(world.herald).test_client().get("/health")
    return answer.status_code, " ".join(answer.json.get("problems", []))


@pytest.mark.parametrize("headers", [{}, {"Retry-After": "30"}])
def test_failing_writes_show_with_their_cause_until_one_goes(duel, headers):
    duel.say("prolonger 1h")
    duel.wire.meddle = lambda r, _: httpx.Response(503, headers=headers) if is_write(r) else None
    for _ in range(24):
        duel.wait(minutes=4)
        duel.tick()
    assert any("503" in problem["cause"] for problem in duel.status()["problems"])
    assert (health(duel)[0], "Writes" in health(duel)[1]) == (503, True)
    duel.wire.meddle = None
    duel.say("renvoyer")
    duel.wait(hours=1)
    duel.settle()
    assert (duel.status()["problems"], health(duel)) == ([], (200, ""))


def test_so_do_a_held_game_and_a_deadline_that_cannot_fall(duel):
    backup = duel.back_up()
    duel.board.lock(duel.topic)
    duel.wait(days=3)
    duel.tick()
    assert ["locked" in problem["cause"] for problem in duel.status()["problems"]] == [True]
    assert "deadline" in health(duel)[1]
    duel.board.unlock(duel.topic)
    duel.wait(minutes=5)
    duel.settle()
    duel.restore(backup)
    duel.tick()
    assert ["rattraper" in problem["cause"] for problem in duel.status()["problems"]] == [True]
    assert "held" in health(duel)[1]
