"""What an admin hears, and what the log holds."""

import json
import stat

import pytest

from parsers.errors import Explained
from service import logs
from service.cli.overview import print_status
from service.console.app import create_app
from tests.worker.world import HOLD, PASSWORD, STRIKE


def alerts_in(world, minutes):
    return [alert for _ in range(minutes) for alert in world.tick()]


def test_an_outage_is_one_alert_and_ever_fewer_requests(duel):
    duel.break_page("", 502)
    duel.wire.requests.clear()
    assert len(duel.tick()) == 1
    assert alerts_in(duel, 120) == []
    assert len(duel.wire.requests) < 30


def test_a_forum_that_fails_now_and_then_is_one_alert_a_day_unless_it_lasts(duel):
    alerts = []
    for _ in range(3):
        duel.break_page("", 502)
        alerts += alerts_in(duel, 2)
        duel.wire.meddle = None
        alerts += alerts_in(duel, 2)
    assert len(alerts) == 1
    duel.break_page("", 502)
    assert [len(alerts_in(duel, minutes)) for minutes in (15, 2, 30)] == [0, 1, 0]


def test_a_password_refused_after_an_outage_is_told_at_once(duel):
    duel.break_page("", 502)
    duel.tick()
    duel.wire.meddle = None
    duel.board.members[duel.ids["Héraut"]].password = "autre"
    duel.board.expire_sessions(keys_too=True)
    (alert,) = alerts_in(duel, 5)
    assert "--retry-login" in alert


def test_a_missing_password_is_one_alert_too(world):
    (world.folder / "password").unlink()
    (alert,) = alerts_in(world, 3)
    assert "password_file" in alert


@pytest.mark.parametrize("cause", ["the forum is down", "cron has stopped"])
def test_status_and_health_fail_while_a_forum_goes_unread(world, capsys, cause):
    def verdicts():
        answer = create_app(world.herald).test_client().get("/health")
        return print_status(world.herald, as_json=True), answer.status_code

    assert verdicts() == (True, 200)
    world.duel()
    world.break_page("", 502)
    for minutes, expected in ((14, (True, 200)), (2, (False, 503))):
        if cause == "cron has stopped":
            world.wait(minutes=minutes)
        else:
            alerts_in(world, minutes)
        assert verdicts() == expected
    printed = capsys.readouterr()
    assert json.loads(printed.out.splitlines()[-1])["late"] == ["comte"]
    assert printed.err.startswith("comte")
    world.wire.meddle = None
    alerts_in(world, 16)
    assert verdicts() == (True, 200)


def test_the_log_tells_what_happened_and_no_secret(world, tmp_path, capsys):
    file = tmp_path / "heraut.log"
    with logs.kept(file, verbose=True):
        world.duel()
        world.pm("Prévôt", "console")
        world.pm("Aliénor", STRIKE)
        world.pm("Gauvain", HOLD)
        world.break_page("viewforum", 502)
        world.tick()
        world.wire.meddle = None
        world.settle()
    lines = [json.loads(line) for line in file.read_text().splitlines()]
    assert {"message", "deadline", "sent", "trouble", "trouble over"} <= {x["event"] for x in lines}
    assert {"game": world.ref, "source": "pm", "outcome": "accepted"}.items() <= next(
        line
        for line in lines
        if line.get("author") == world.ids["Gauvain"] and line["source"] == "pm"
    ).items()
    assert stat.S_IMODE(file.stat().st_mode) == 0o600

    verbose = [json.loads(line) for line in capsys.readouterr().err.splitlines()]
    assert any(line["event"] == "request" for line in verbose)
    with world.db.reading() as tx:
        session = world.herald.context("comte").row(tx).session
    cookies = [value for key, value in session.items() if key.endswith(("_sid", "_k"))]
    assert len(cookies) == 2
    everything = json.dumps(verbose, ensure_ascii=False)
    for secret in (PASSWORD, "graine", "flanc", "connexion/", "sid=", *cookies):
        assert secret not in everything


def test_the_log_keeps_two_files_at_most(tmp_path, monkeypatch):
    monkeypatch.setattr(logs, "LARGEST_FILE", 1000)
    with logs.kept(tmp_path / "log", verbose=False):
        for number in range(100):
            logs.note("count", number=number)
    assert {file.name for file in tmp_path.iterdir()} <= {"log", "log.1"}
    kept = "".join(file.read_text() for file in sorted(tmp_path.iterdir(), reverse=True))
    assert (len(kept) < 2200, json.loads(kept.splitlines()[-1])["number"]) == (True, 99)


def test_a_log_that_cannot_be_written_is_said_at_the_start(tmp_path):
    with pytest.raises(Explained, match="log: "), logs.kept(tmp_path / "no" / "log", verbose=False):
        pass
