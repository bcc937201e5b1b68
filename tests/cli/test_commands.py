"""The commands as an admin types them, against a practice forum on a real socket."""

import errno
import json
import re
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import httpx
import pytest

from service.clock import SimulatedClock, SystemClock
from service.practice.forum.app import serve
from service.practice.forum.board import Board
from service.serving import LOOPBACK, listen
from service.worker import herald
from tests.wording import words_of
from tests.worker.world import CONFIG, HOLD, PASSWORD, SIGN_UP, STRIKE

SCENARIO = Path(__file__).parents[1] / "scenarios" / "joute" / "a-small-tournament.toml"
HERAUT = [sys.executable, "-c", "from service.cli.main import main; main()"]


def served(clock, folder):
    board = Board(clock, flood_interval=0)
    board.ids = {
        name: board.add_member(name, PASSWORD)
        for name in ("Héraut", "Bailli", "Aliénor", "Gauvain")
    }
    board.add_section("La lice")
    with serve(board) as board.url:
        config = CONFIG.replace("https://forum.test/", board.url)
        (folder / "heraut.toml").write_text(
            config.replace('templates = "templates"', "flood_interval = 0"), encoding="utf-8"
        )
        (folder / "password").write_text(PASSWORD, encoding="utf-8")
        yield board


@pytest.fixture
def board(tmp_path, monkeypatch):
    clock = SimulatedClock(SystemClock().now())
    monkeypatch.setattr(herald, "SystemClock", lambda: clock)
    yield from served(clock, tmp_path)


@pytest.fixture
def live_board(tmp_path):
    yield from served(SystemClock(), tmp_path)


OPEN = ("open", "joute", "--section", 1, "--arbiter", "Bailli")


def test_a_fete_is_checked_dated_and_opened_from_its_file(heraut, board, tmp_path):
    programme = (
        'section = 1\narbitre = "Bailli"\n[[jeux]]\njeu = "joute"\n[[jeux]]\njeu = "foire"\n'
    )
    (tmp_path / "été.toml").write_text(programme + "delai = 3", encoding="utf-8")
    code, _, error = heraut("open", "été.toml")
    assert (code, error.startswith("été.toml: jeux.2.delai: unknown key")) == (1, True)
    (tmp_path / "été.toml").write_text(programme, encoding="cp1252")
    code, out, _ = heraut("open", "été.toml", "--dry-run")
    assert (code, board.topics) == (0, {})
    assert re.search(r"should end on \w{3} \d\d \w{3} \d{4} .* by \w{3} .* at the latest", out)
    assert heraut("open", "été.toml")[1].split("\n") == ["fete-1", *out.split("\n")[1:]]
    assert heraut("open", "fete-express", *OPEN[2:], "--option", "theme=neige")[0] == 0
    for _ in range(2):
        board.clock.sleep(60)
        heraut("tick")
    assert len(board.topics) == 5
    assert any("neige" in board.posts(topic)[0].text for topic in board.topics)


def test_open_warns_of_a_short_delay_and_opens_all_the_same(heraut, board):
    code, out, error = heraut(*OPEN, "--option", "delai=45s")
    assert (code, out, "run `heraut serve`" in error) == (0, "joute-1\n", True)


def test_a_joute_from_open_to_verify(heraut, board, tmp_path):
    assert heraut(*OPEN, "--option", "grace=0s", "--title", "Pas d’armes") == (0, "joute-1\n", "")
    (topic,) = board.topics
    for name in ("Aliénor", "Gauvain"):
        board.reply(topic, board.ids[name], f"{SIGN_UP} (prière : attaque)")
    board.clock.sleep(5)
    assert heraut("say", "joute-1", "clore")[0] == 0
    assert heraut("tick") == (0, "", "")
    assert "(secret)" in heraut("verify", "joute-1")[1]
    assert "Aliénor, Gauvain" in heraut("status")[1]

    board.send_pm(board.ids["Aliénor"], board.ids["Héraut"], "Ordre", STRIKE)
    assert heraut("say", "joute-1", f"pour Gauvain : {HOLD.replace('le flanc', 'la tête')}")[0] == 0
    while not json.loads(heraut("status", "--json")[1])["games"][0]["finished"]:
        board.clock.sleep(49 * 3600)
        assert heraut("tick") == (0, "", "")
    status = json.loads(heraut("status", "--json")[1])
    assert {"ref": "joute-1", "game": "joute", "topic": topic}.items() <= status["games"][0].items()
    assert (status["outbox"], status["queue"]) == (0, 0)

    code, verdict, _ = heraut("verify", "joute-1")
    seed = verdict.split("Seed")[1].split()[0]
    assert code == 0
    assert seed in board.posts(topic)[-1].text
    with closing(sqlite3.connect(tmp_path / "heraut.db")) as connection, connection:
        connection.execute("UPDATE rolls SET value = value % 6 + 1 WHERE number = 2")
    assert "roll 2 is wrong" in heraut("verify", "joute-1")[2]


def test_verify_shows_no_seed_for_a_game_without_dice(heraut, board):
    heraut("open", "foire", *OPEN[2:])
    assert heraut("verify", "foire-1") == (0, "This game uses no dice.\n", "")


def test_backup_names_its_copy_and_replaces_no_file(heraut, board, tmp_path):
    heraut(*OPEN)
    code, name, _ = heraut("backup")
    copy = Path(name.strip())
    with closing(sqlite3.connect(copy)) as connection:
        games = connection.execute("SELECT game FROM games").fetchall()
    assert (code, copy.parent, games) == (0, tmp_path.resolve(), [("joute",)])
    code, _, error = heraut("backup", "heraut.db")
    assert (code, "already exists" in error) == (1, True)


def test_a_ball_is_marked_with_queue_and_say(heraut, board):
    heraut("open", "bal", "--section", 1, "--arbiter", "Bailli", "--option", "themes=rose,orage")
    (topic,) = board.topics
    dancers = [board.add_member(name) for name in ("Aude", "Colin", "Oriane", "Renaud")]
    for dancer, role in zip(dancers, ("danseuse", "danseur") * 2, strict=True):
        board.reply(topic, dancer, f"Je m'inscris comme {role} (Charisme 5)")
    assert "Nothing waits" in heraut("queue")[1]
    for _ in range(2):
        heraut("say", "bal-1", "clore")
        heraut("tick")
    board.reply(
        topic,
        dancers[0],
        "Cette rose, messire, \x1b[2Ja fleuri tout exprès pour notre première danse.",
    )
    board.clock.sleep(60)
    heraut("tick")
    queue = heraut("queue")[1].replace("\u00a0", " ")
    assert "a fleuri tout exprès" in queue
    assert "note Aude : thème rose" in queue
    assert "\x1b" not in queue

    code, _, refusal = heraut("say", "bal-1", "note Aude : galipette")
    assert (code, "galipette" in refusal) == (1, True)
    assert heraut("say", "bal-1", "note Aude : thème rose, rime")[0] == 0
    assert json.loads(heraut("status", "--json")[1])["queue"] == 0


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("open", "quilles", *OPEN[2:]), "game: 'quilles' is unknown; choose among joute, "),
        ((*OPEN, "--option", "delai"), "--option: 'delai' cannot be read"),
        ((*OPEN, "--option", "delai=demain"), "options.delai: 'demain' is not a duration"),
        ((*OPEN, "--option", "inscriptions=2001-01-01 21h"), "that date has passed"),
        ((*OPEN, "--arbiter", "Personne"), "no other member is named 'Personne'"),
        ((*OPEN, "--forum", "duche"), "--forum: choose among comte"),
        ((*OPEN, "--topic", "99"), "topic 99 is locked or cannot be read"),
        (
            (*OPEN, "--topic", "https://ailleurs.example/t1"),
            "neither a topic's number nor its address",
        ),
        (("open", "joute", "--section", 9, "--arbiter", "Bailli"), "cannot read section 9"),
        (("open", "joute", "--arbiter", "Bailli"), "section: is missing"),
        (("say", "joute-7", "clore"), "No game has the reference 'joute-7'"),
        (("tick", "--config", "autre.toml"), "autre.toml: no such configuration"),
        (("demo", "--headless", "quilles"), "'quilles' is unknown"),
        (("read", "vbulletin", "heraut.toml"), "no forum engine named 'vbulletin'"),
    ],
)
def test_a_mistake_is_one_sentence_and_posts_nothing(heraut, board, arguments, cause):
    code, out, error = heraut(*arguments)
    assert (code, out, error.count("\n")) == (1, "", 1)
    assert cause in error
    assert board.topics == {}


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"phpbb3"', '"vbulletin"', "forums.comte.engine: There is no forum engine named"),
        ("https://", "", "forums.comte.url: is not a web address"),
        ("username", "usernam", "forums.comte.usernam: unknown key; use username."),
        ('username = "Héraut"', "", "forums.comte.username: is missing"),
        ('password_file = "password"', "", "forums.comte: needs exactly one of password_env and"),
        (
            'password_file = "password"',
            'password_env = "UNSET_42"',
            "password_env: UNSET_42 is missing",
        ),
        ('["Bailli"]', '"Bailli"', "forums.comte.organisers: must be a list."),
        ('= "templates"', '= "gabarits"', "gabarits is not a folder"),
        ("[forums", 'timezone = "Paris"\n[forums', "timezone: 'Paris' is not a time zone"),
        ("[forums", 'database = "mysql://x"\n[forums', "database: must name an SQLite file"),
        ("[forums.comte]", "[forums.comte", "is not valid TOML"),
    ],
)
def test_a_bad_configuration_names_its_key(heraut, tmp_path, old, new, cause):
    (tmp_path / "templates").mkdir()
    (tmp_path / "heraut.toml").write_text(CONFIG.replace(old, new), encoding="utf-8")
    code, _, error = heraut("tick")
    assert (code, error.count("\n")) == (1, 1)
    assert cause in error


@pytest.mark.parametrize("arguments", [["tik"], ["export"], ["tick", "--budget", "demain"]])
def test_a_misused_command_is_one_line_too(heraut, arguments):
    code, out, error = heraut(*arguments)
    assert (code, out, error.count("\n"), "--help" in error) == (2, "", 1, True)


def test_a_full_disk_is_no_traceback(heraut, monkeypatch):
    def refuse(text):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(sys.stdout, "write", refuse)
    assert "The disk is full" in heraut("play", SCENARIO)[2]


def test_status_drops_the_trouble_of_a_forum_that_is_no_longer_configured(world):
    world.break_page("forum.test")
    assert world.tick()
    assert world.status()["troubles"]
    (world.folder / "heraut.toml").write_text(CONFIG.replace("comte", "duche"), encoding="utf-8")
    assert world.status()["troubles"] == []


def test_errors_are_in_french_under_a_french_locale(heraut, monkeypatch):
    monkeypatch.setenv("LC_ALL", "fr_FR.UTF-8")
    assert "pas de configuration ici" in heraut("status")[2]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_scenario_plays_the_same_however_it_was_saved(heraut, tmp_path, encoding):
    (tmp_path / "saved.toml").write_text(
        SCENARIO.read_text(encoding="utf-8"), encoding=encoding, newline="\r\n"
    )
    assert heraut("play", "saved.toml", "--json") == heraut("play", SCENARIO, "--json")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("[4, 5, 3]", "[4]", "dice: the game needs a die number 2"),
        ("[4, 5, 3]", "[4, 7]", "dice: number 2 is for a die of 6 faces"),
        ("dice = [4, 5, 3]", "", "dice, seed: give exactly one"),
        ("deadline = true", "", "step.5: needs exactly one of post, pm and deadline"),
        ('by = "Colin"\n', "", "step.3: needs by"),
        ("passes_max = 3", "passe_max = 3", "options.passe_max: unknown key; use passes_max"),
    ],
)
def test_a_bad_scenario_is_one_line_and_the_next_is_still_played(heraut, tmp_path, old, new, cause):
    (tmp_path / "bad.toml").write_text(
        SCENARIO.read_text(encoding="utf-8").replace(old, new), encoding="utf-8"
    )
    code, out, _ = heraut("play", "--json", "bad.toml", SCENARIO)
    bad, good = map(json.loads, out.splitlines())
    assert (code, good["finished"]) == (1, True)
    assert cause in bad["error"]


def test_play_prints_the_topic_and_the_pms(heraut):
    out = heraut("play", SCENARIO)[1]
    assert all(
        words in out for words in ("Oyez", "── Héraut → Colin (PM)", "[refused]", "── Tableau")
    )


def test_read_gives_a_line_a_page_and_an_error_for_what_is_no_topic(heraut, board, tmp_path):
    post = board.open_topic(1, board.ids["Gauvain"], "Joute", "[quote]Oyez[/quote]Me voici")
    for name, address in (
        ("topic", f"viewtopic.php?t={post.topic}"),
        ("login", "ucp.php?mode=login"),
    ):
        (tmp_path / name).write_bytes(httpx.get(board.url + address, trust_env=False).content)
    topic, login = map(
        json.loads, heraut("read", "phpbb3", "topic", "login", "--json")[1].splitlines()
    )
    expected = {"id": post.id, "author_id": post.author, "author": "Gauvain", "text": "Me voici"}
    assert topic == {"posts": [expected | {"time": post.time.isoformat()}]}
    assert list(login) == ["error"]


def test_read_lists_images_but_not_in_its_json(heraut, board, tmp_path):
    post = board.open_topic(1, board.ids["Gauvain"], "Foire", "Voyez [img]https://i.test/7[/img]")
    page = httpx.get(f"{board.url}viewtopic.php?t={post.topic}", trust_env=False).text
    file = '<dl class="file"><dt><img src="./download/file.php?id=4"></dt></dl>'
    page = page.replace("Voyez", f'Voyez<div class="inline-attachment">{file}</div>')
    (tmp_path / "topic").write_text(page, encoding="utf-8")
    listed = "Voyez\n[image 1] attachment 4\n[image 2] https://i.test/7\n"
    assert listed in heraut("read", "phpbb3", "topic")[1]
    assert "image" not in heraut("read", "phpbb3", "topic", "--json")[1]


@pytest.mark.parametrize("game", ["joute", "foire"])
@pytest.mark.long
def test_the_headless_demo_plays_to_the_end(heraut, game):
    code, out, error = heraut("demo", "--headless", game)
    assert (code, error) == (0, "")
    assert "La partie est finie" in out
    assert (words_of("common/topic#seed_revealed") in out) == (game == "joute")
    assert "je ne puis retenir" not in out


PIPES = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}


def give_console_a_port(folder):
    with listen(LOOPBACK, 0) as free, (folder / "heraut.toml").open("a") as config:
        port = free.getsockname()[1]
        config.write(f"\n[console]\nport = {port}\n")
    return f"http://{LOOPBACK}:{port}/"


def test_the_console_alone_lets_in_whoever_the_admin_gives_a_link(heraut, live_board, tmp_path):
    heraut(*OPEN)
    address = give_console_a_port(tmp_path)
    code, link, _ = heraut("link", "bailli")
    assert (code, link.startswith(f"{address}connexion/")) == (0, True)
    with (
        subprocess.Popen([*HERAUT, "console"], **PIPES) as server,
        httpx.Client(trust_env=False, follow_redirects=True) as browser,
    ):
        try:
            server.stdout.readline()
            browser.post(link.strip())
            assert "joute-1" in browser.get(f"{address}parties").text
            assert "console.port: Port" in heraut("console")[2]
            assert heraut("link", "Bailli", "--revoke")[0] == 0
            assert browser.get(f"{address}parties").status_code == 403
        finally:
            server.send_signal(signal.SIGTERM)
        assert (server.wait(60), server.stderr.read()) == (0, b"")


@pytest.mark.long
def test_serve_ticks_until_it_is_stopped_and_an_idle_tick_stays_light(heraut, live_board, tmp_path):
    heraut(*OPEN)
    (topic,) = live_board.topics
    live_board.reply(topic, live_board.ids["Aliénor"], SIGN_UP)
    address = give_console_a_port(tmp_path)
    with subprocess.Popen([*HERAUT, "serve", "--every", "1"], **PIPES) as server:
        try:
            assert server.stdout.readline().decode().split() == ["Console:", address]
            assert httpx.get(address, trust_env=False).status_code == 403
            for _ in range(600):
                if "Aliénor" in live_board.posts(topic)[0].text:
                    break
                time.sleep(0.1)
        finally:
            server.send_signal(signal.SIGTERM)
        assert (server.wait(60), server.stderr.read()) == (0, b"")
    assert "Aliénor" in live_board.posts(topic)[0].text

    heraut("tick")
    imports = subprocess.run(
        [HERAUT[0], "-X", "importtime", *HERAUT[1:], "tick"], capture_output=True, text=True
    )
    assert "service.worker.read.reading" in imports.stderr
    for heavy in ("alembic", "jinja2", "flask", "service.rules", "service.hints"):
        assert heavy not in imports.stderr
