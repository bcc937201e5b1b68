"""`init`, with answers typed or given as flags, against a forum that respx serves."""

import io
import os
import select
import subprocess
import sys
import tomllib
from datetime import UTC, datetime
from pathlib import Path

import httpx
import pytest
import respx

from service.clock import SimulatedClock
from service.config import read_config
from service.forums.recognising import likely_root, page_address
from service.practice.forum.app import create_app
from service.practice.forum.board import Board
from service.setup import files

URL = "https://www.comte.test/forum/"
SECRET = 'sé"same\\ #1'
ACCOUNT = ("Héraut", SECRET, SECRET)
THE_REST = ("Prévôt", "", "")
SCRIPTED = ("--no-input", "--url", URL, "--username", "Héraut")
IN_ENVIRONMENT = ("--password-env", "MOT")


@pytest.fixture(autouse=True)
def web():
    """The forum is in a folder of its site. A request to any other host fails the test."""
    forum = httpx.WSGITransport(create_app(Board(SimulatedClock(datetime(2027, 3, 2, tzinfo=UTC)))))

    def serve(request):
        if request.url.path == "/forum":
            return httpx.Response(301, headers={"Location": "/forum/"})
        if not request.url.path.startswith("/forum/"):
            return httpx.Response(200, html="<html><body>Le comté</body></html>")
        url = request.url.copy_with(path=request.url.path.removeprefix("/forum"))
        answer = forum.handle_request(httpx.Request("GET", url))
        return httpx.Response(answer.status_code, headers=answer.headers, content=answer.read())

    with respx.mock(assert_all_called=False) as router:
        router.get(scheme="https", host="www.comte.test", name="site").mock(side_effect=serve)
        yield router


@pytest.fixture
def init(heraut, monkeypatch):
    def run(*lines, flags=()):
        monkeypatch.setattr(sys, "stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        return heraut("init", *flags)

    return run


def written():
    return tomllib.loads(Path("heraut.toml").read_text(encoding="utf-8"))


def folder():
    return {file.name: file.read_bytes() for file in Path().iterdir()}


def test_it_writes_what_the_herald_reads_and_keeps_the_password_apart(init):
    odd = 'Jehan "le Rouge" d\'Arc, \\ [b]#🐎'
    code, out, error = init(URL, *ACCOUNT, odd, "Prévôt", odd, "", "montreal")
    config = read_config(Path("heraut.toml"))
    forum = config.forums["comte"]
    assert (code, error) == (0, "")
    assert (forum.engine, forum.url, forum.username) == ("phpbb3", URL, "Héraut")
    assert (forum.organisers, config.timezone) == ([odd, "Prévôt"], "America/Montreal")
    assert config.password_of("comte") == SECRET
    assert "same\\" not in out + Path("heraut.toml").read_text(encoding="utf-8")
    assert folder().keys() == {"heraut.toml", "comte.password"}
    assert os.name != "posix" or Path("comte.password").stat().st_mode & 0o777 == 0o600
    assert out.index("consent") < out.index("address")
    assert out.index(" doctor --") < out.index(" open joute") < out.index("* * * * * ")


@pytest.mark.parametrize(
    "pasted",
    [
        "www.comte.test/forum",
        "HTTPS://moi:secret@WWW.comte.test/forum/viewtopic.php?t=9&sid=secret#p3",
        f"{URL}app.php/help/faq",
        f"{URL}download/file.php?id=1",
        f"<{URL}la-lice/tournoi-t9.html>",
    ],
)
def test_any_page_gives_the_forums_folder(init, web, pasted):
    assert init(pasted, *ACCOUNT, *THE_REST)[0] == 0
    assert written()["forums"]["comte"]["url"] == URL
    assert not any("secret" in str(call.request.url) for call in web.calls)


@pytest.mark.parametrize(
    ("pasted", "root"),
    [
        ("comte.test/t12p15-le-tournoi#40", "https://comte.test/"),
        ("http://comte.test:81/f/thread-3.html", "http://comte.test:81/f/"),
        ("comte.test/phpBB3", "https://comte.test/phpBB3/"),
    ],
)
def test_the_folder_is_guessed_when_the_forum_is_not_asked(pasted, root):
    assert likely_root(page_address(pasted)) == root


@pytest.mark.parametrize("typed", ["http://www.comte.test/forum/", "https://comte.test/forum/"])
def test_a_redirect_is_followed_only_when_agreed(init, web, typed):
    web.get(typed).respond(301, headers={"Location": f"{URL}?sid=1"})
    code, _, error = init(flags=("--no-input", "--url", typed))
    assert (code, f"leads to {URL};" in error) == (1, True)
    assert init(typed, "no", "no", "phpbb3", *ACCOUNT, *THE_REST)[0] == 0
    assert (written()["forums"]["comte"]["url"], web["site"].called) == (typed, False)
    Path("heraut.toml").unlink()
    assert f"leads to {URL}." in init(typed, "", *ACCOUNT, *THE_REST)[1]
    assert written()["forums"]["comte"]["url"] == URL


def test_enter_alone_does_not_go_to_another_site(init, web):
    web.get("https://ancien.test/").respond(302, headers={"Location": URL})
    assert init("ancien.test", "", "", "1", *ACCOUNT, *THE_REST)[0] == 0
    assert not web["site"].called


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (httpx.ConnectError("down"), "does not answer"),
        (httpx.Response(403, headers={"cf-mitigated": "challenge"}), "filter against robots"),
        (httpx.Response(403, html="<html>Non</html>"), "filter against robots"),
        (httpx.Response(200, html="<html>vBulletin</html>"), "does not show which engine"),
        (httpx.Response(302, headers={"Location": "/"}), "redirects without end"),
        (httpx.Response(302, headers={"Location": "ftp://x/"}), "no web page"),
    ],
)
def test_a_forum_that_cannot_be_told_is_offered_the_manual_relay(init, web, answer, cause):
    web.get(host="clos.test").mock(side_effect=[answer] * 20)
    code, out, _ = init("clos.test", "", "manual", "phpbb3", *THE_REST)
    assert (code, cause in out, folder().keys()) == (0, True, {"heraut.toml"})
    assert written()["forums"]["clos"] == {
        "engine": "manual",
        "board": "phpbb3",
        "url": "https://clos.test/",
        "organisers": ["Prévôt"],
    }


def test_a_bad_answer_is_asked_again(init):
    addresses = ("", "ftp://x", "deux mots", "https://x:port/", "https://a..b/", URL)
    account = ("", "Hé\x1b[A", "Héraut", "un", "autre", "", "mon-secret", "MOT")
    code, _, error = init(*addresses, *account, "HÉRAUT", "", "Pariss", "../etc", "")
    assert (code, len(error.splitlines()), "mon-secret" in error) == (0, 11, False)
    assert written()["forums"]["comte"]["password_env"] == "MOT"


def test_input_that_ends_early_leaves_nothing(init):
    lines = (URL, *ACCOUNT, *THE_REST)
    for count in range(len(lines)):
        code, _, error = init(*lines[:count])
        assert (code, "nothing was written" in error, folder()) == (1, True, {})


@pytest.mark.parametrize("mishap", [KeyboardInterrupt(), OSError(28, "No space left")])
def test_a_mishap_while_writing_leaves_nothing(init, monkeypatch, mishap):
    def fail(*_):
        raise mishap

    monkeypatch.setattr(Path, "replace", fail)
    code, _, error = init(URL, *ACCOUNT, *THE_REST)
    assert (code, "nothing was" in error, folder()) == (1, True, {})


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_a_configuration_is_only_ever_added_to(init, encoding):
    former = f'# À moi\n[forums.comte]\nengine = "phpbb3"\nurl = "{URL}"\nusername = "Héraut"\n'
    former += 'password_env = "A"\n[console]\nport = 9000'
    Path("heraut.toml").write_text(former, encoding=encoding)
    Path("comte-2.password").write_text("un autre", encoding="utf-8")
    before = folder()
    assert (init("")[0], init(flags=SCRIPTED + IN_ENVIRONMENT)[0], folder()) == (1, 1, before)
    code, out, error = init("oui", URL, "héraut", "Page", SECRET, SECRET, "", "UTC")
    config = read_config(Path("heraut.toml"))
    assert (code, "already the herald" in error, "--forum comte-2" in out) == (0, True, True)
    assert Path("heraut.toml").read_text(encoding="utf-8").startswith(former)
    assert (config.zone_of("comte"), config.zone_of("comte-2")) == ("Europe/Paris", "UTC")
    assert (config.password_of("comte-2"), folder()["comte-2.password"]) == (SECRET, b"un autre")


@pytest.mark.parametrize(
    "former",
    [
        "pas du TOML",
        'forums = {a = {engine="phpbb3", url="https://a.test/", username="H", password_env="A"}}',
    ],
)
def test_a_configuration_that_cannot_be_added_to_is_left_alone(init, former):
    Path("heraut.toml").write_text(former, encoding="utf-8")
    assert init(SECRET, flags=(*SCRIPTED, "--add", "--password-stdin"))[0] == 1
    assert folder() == {"heraut.toml": former.encode()}


def test_a_file_that_appears_during_the_questions_is_not_overwritten(init, web):
    def meanwhile(request):
        Path("heraut.toml").write_text("# à moi", encoding="utf-8")
        return httpx.Response(500)

    web.get(host="lent.test").mock(side_effect=meanwhile)
    code, _, error = init("lent.test", "", "1", *ACCOUNT, *THE_REST)
    assert (code, "changed meanwhile" in error, list(folder())) == (1, True, ["heraut.toml"])


def test_flags_answer_everything_and_a_given_engine_spares_the_forum(init, web):
    Path("mot").write_text(SECRET, encoding="utf-8")
    flags = ("--engine", "phpBB3", "--forum", "comté", "--organiser", "A", "--organiser", "B")
    assert init(flags=(*SCRIPTED, *flags, "--password-file", "mot", "--timezone", "utc"))[0] == 0
    config = read_config(Path("heraut.toml"))
    assert (config.forums["comté"].organisers, config.timezone) == (["A", "B"], "UTC")
    assert (config.password_of("comté"), len(web.calls)) == (SECRET, 0)


@pytest.mark.parametrize(
    ("flags", "blamed"),
    [
        ((), "--password-env"),
        (("--password-stdin",), "--password-stdin"),
        (("--password-file", "absent"), "--password-file"),
        ((*IN_ENVIRONMENT, "--password-stdin"), "only one"),
        ((*IN_ENVIRONMENT, "--timezone", "Lune"), "--timezone"),
        ((*IN_ENVIRONMENT, "--engine", "vbulletin"), "--engine"),
        ((*IN_ENVIRONMENT, "--forum", "../x"), "--forum"),
        ((*IN_ENVIRONMENT, "--config", "absent/heraut.toml"), "not a folder"),
    ],
)
def test_a_bad_flag_is_named(init, flags, blamed):
    code, _, error = init(flags=SCRIPTED + flags)
    assert (code, blamed in error, folder()) == (1, True, {})


def test_it_speaks_french(init, monkeypatch):
    monkeypatch.setenv("LC_ALL", "fr_FR.UTF-8")
    assert "Adresse du forum" in init(URL, *ACCOUNT, *THE_REST)[1]
    assert "# Le compte propre" in Path("heraut.toml").read_text(encoding="utf-8")


def test_on_windows_the_file_is_closed_to_others_while_still_empty(init, monkeypatch):
    seen = []
    monkeypatch.setattr(files, "ON_WINDOWS", True)
    monkeypatch.setattr(
        subprocess, "run", lambda command, **_: seen.append((command[0], Path(command[1]).stat()))
    )
    _, out, _ = init(URL, *ACCOUNT, *THE_REST)
    assert [(program, file.st_size) for program, file in seen] == [("icacls", 0)]
    assert (" serve " in out, "crontab" in out) == (True, False)


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
def test_a_terminal_does_not_show_the_password(tmp_path):
    ours, theirs = os.openpty()
    command = [sys.executable, "-c", "from service.cli.main import main; main()", "init"]
    command += [*SCRIPTED[1:], "--engine", "phpbb3", "--config", str(tmp_path / "heraut.toml")]
    terminal = {"stdin": theirs, "stdout": theirs, "stderr": theirs, "start_new_session": True}
    screen = b""
    with subprocess.Popen(command, env={**os.environ, "LC_ALL": "C.UTF-8"}, **terminal) as process:
        try:
            for prompt, typed in (
                (b"variable): ", b"sesame"),
                (b"again: ", b"sesame"),
                (b"finish): ", b""),
                (b"Paris]: ", b""),
            ):
                while not screen.endswith(prompt):
                    assert select.select([ours], [], [], 60)[0], screen
                    screen += os.read(ours, 4096)
                os.write(ours, typed + b"\n")
            assert process.wait(60) == 0
        finally:
            process.kill()
            os.close(ours)
            os.close(theirs)
    assert b"sesame" not in screen
    assert read_config(tmp_path / "heraut.toml").password_of("comte") == "sesame"
