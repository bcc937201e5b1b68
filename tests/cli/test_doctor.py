"""`doctor` as an admin types it, and the overrides for a rewritten theme."""

import json
import os
from datetime import UTC, datetime, timedelta
from pathlib import Path

import httpx
import pytest
import respx

from service.cli import doctor
from service.clock import SimulatedClock
from service.hints.dictionaries import HUNSPELL, LEXIQUE
from service.practice.forum.app import create_app
from service.practice.forum.board import Board
from service.worker.herald import configured
from tests.forums.line import URL
from tests.worker.world import CONFIG, PASSWORD

COMTE = CONFIG.replace('templates = "templates"\n', "")
REWRITTEN = '[forums.comte.selectors]\nbody = ".propos"\n'


def configure(text):
    Path("heraut.toml").write_text(text, encoding="utf-8")


def statuses(out, status):
    checks = json.loads(out)["checks"]
    return [(check["forum"], check["check"]) for check in checks if check["status"] == status]


@pytest.fixture(autouse=True)
def board(heraut, monkeypatch):
    """Served by respx, with `body_class` for the class of a post's text."""
    board = Board(SimulatedClock(datetime(2027, 3, 2, 20, 5, tzinfo=UTC)))
    board.body_class = b"content"
    board.add_member("Héraut", PASSWORD)
    board.open_topic(board.add_section("La lice"), board.add_member("Bailli"), "Joute", "Oyez")
    forum = httpx.WSGITransport(create_app(board))

    def serve(request):
        answer = forum.handle_request(request)
        html = answer.read().replace(b'"content"', b'"%s"' % board.body_class)
        return httpx.Response(answer.status_code, headers=answer.headers, content=html)

    monkeypatch.setattr(doctor, "SystemClock", lambda: board.clock)
    for dictionary in (HUNSPELL, LEXIQUE):
        monkeypatch.setattr(dictionary, "load", object)
    configure(COMTE)
    Path("password").touch(0o600)
    Path("password").write_text(PASSWORD, encoding="utf-8")
    with respx.mock(assert_all_called=False) as router:
        router.route(host="forum.test").mock(side_effect=serve)
        router.route(host="mort.test").mock(side_effect=httpx.ConnectError)
        yield board


def test_it_prints_a_line_a_check_in_either_language(heraut, monkeypatch):
    code, out, error = heraut("doctor", "--section", 1, "--post")
    assert (code, error, PASSWORD in out) == (0, "", False)
    assert out.endswith("ok: 26, warning: 0, failure: 0, not checked: 0\n")
    assert sum(line.startswith("ok   ") for line in out.splitlines()) == 26
    monkeypatch.setenv("LC_ALL", "fr_FR.UTF-8")
    code, out, _ = heraut("doctor", "--section", 9)
    assert (code, "ÉCHEC        section           La section 9 a disparu" in out) == (1, True)


def test_one_forum_does_not_stop_the_next(heraut):
    configure(COMTE.replace("comte", "mort").replace("forum.test", "mort.test") + COMTE)
    code, out, _ = heraut("doctor", "--json")
    assert (code, json.loads(out)["ok"]) == (1, False)
    assert statuses(out, "failure") == [("mort", "login")]
    assert ("comte", "organisers") in statuses(out, "ok")
    assert heraut("doctor", "--forum", "comte")[0] == 0
    assert heraut("doctor", "--post") == (1, "", "--forum: choose among mort, comte.\n")


@pytest.mark.parametrize(
    ("file", "content", "failing"),
    [
        ("heraut.toml", "[forums", (None, "configuration")),
        ("heraut.db", "pas une base" * 20, (None, "database")),
        ("password", "", ("comte", "login")),
    ],
)
def test_a_bad_file_is_a_failure_in_json_too(heraut, file, content, failing):
    Path(file).write_text(content, encoding="utf-8")
    code, out, _ = heraut("doctor", "--json")
    assert (code, statuses(out, "failure")) == (1, [failing])


@pytest.mark.skipif(os.name != "posix", reason="needs file modes")
def test_warnings_do_not_fail(heraut, monkeypatch):
    monkeypatch.setattr(LEXIQUE, "load", lambda: None)
    Path("password").chmod(0o644)
    code, out, _ = heraut("doctor", "--json")
    assert code == 0
    assert statuses(out, "warning") == [(None, "dictionaries"), ("comte", "password_file")]


def test_a_selector_applies_in_a_session(heraut, board):
    board.body_class = b"propos"
    assert statuses(heraut("doctor", "--topic", 1, "--json")[1], "failure") == [("comte", "topic")]
    configure(COMTE + REWRITTEN)
    assert heraut("doctor", "--topic", 1, "--post")[0] == 0


def test_a_selector_applies_to_a_saved_page_of_that_forum(heraut, board):
    board.body_class = b"propos"
    Path("page").write_bytes(httpx.get(f"{URL}viewtopic.php?t=1", trust_env=False).content)
    assert heraut("read", "phpbb3", "page")[0] == 1
    configure(COMTE + REWRITTEN)
    assert "Oyez" in heraut("read", "phpbb3", "page")[1]
    configure(COMTE + REWRITTEN + COMTE.replace("comte", "duche").replace("Héraut", "Autre"))
    assert "--forum: choose among" in heraut("read", "phpbb3", "page")[2]
    assert "Oyez" in heraut("read", "phpbb3", "page", "--forum", "comte")[1]
    assert heraut("read", "phpbb3", "page", "--forum", "duche")[0] == 1


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ('selectors.bdy = ".x"', "selectors.bdy is unknown; use body"),
        ('selectors.zzz = ".x"', "use canonical, message_box"),
        ('selectors.body = "div["', "selectors.body: 'div[' is not a CSS selector"),
        ('selectors.body = "p::before"', "is not a CSS selector"),
        ('selectors.body = ""', "is not a CSS selector"),
        ("selectors.body = 3", "must be a text"),
        ('date_formats = "d/m/Y"', "must give the day, month, hour and minute"),
        ('date_formats = ["d/m H:i", "d d/m H:i"]', "date_formats.2"),
        ("merge_window = -1", "merge_window: must be 0"),
    ],
)
def test_a_bad_override_is_named(heraut, line, told):
    configure(COMTE + line)
    code, _, error = heraut("read", "phpbb3", "page")
    assert (code, told in error) == (1, True), error


def test_date_formats_and_the_merge_window_reach_those_who_use_them():
    configure(COMTE + 'date_formats = "d/m/Y H:i"\nmerge_window = 90\ntimezone = "Asia/Tokyo"')
    with configured(Path("heraut.toml")) as herald:
        theme, context = herald.config.theme_of("comte"), herald.context("comte")
    assert (theme.date_formats, str(theme.zone)) == (("d/m/Y H:i",), "Asia/Tokyo")
    assert context.merge_window == timedelta(seconds=90)
