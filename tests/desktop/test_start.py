"""`heraut start` as a process: its door, its files, its settings and its sleep."""

import os
import signal
import socket
import time
import tomllib
from contextlib import closing

import httpx
import pytest

from service.cli.overview import status
from service.worker.admin import actions, opening
from service.worker.herald import configured
from tests.desktop.conftest import set_up, words
from tests.worker.test_processes import until
from tests.worker.world import HOLD, PASSWORD, SIGN_UP, STRIKE

pytestmark = [pytest.mark.long, pytest.mark.skipif(os.name == "nt", reason="no signals")]

PATHS = ("/", "/reglages", "/parties", "/health", "/static/console.css", "/connexion", "/entree/x")


def is_refused(response):
    return response.status_code == 403 and "<" not in response.text


@pytest.mark.parametrize("is_set_up", [False, True])
def test_only_the_links_own_browser_gets_anything(laptop, board, is_set_up):
    process, link = laptop.start()
    for headers in ({"Host": "evil.test"}, {"Sec-Fetch-Site": "cross-site"}):
        assert is_refused(httpx.get(link, headers=headers, trust_env=False))
    owner = laptop.enter(link)
    if is_set_up:
        set_up(owner, board)
    port = owner.base_url.port
    assert owner.get("/").status_code == owner.get(link).status_code == 200
    with httpx.Client(base_url=owner.base_url, trust_env=False) as stranger:
        assert all(is_refused(stranger.get(path)) for path in (link, *PATHS))
        assert is_refused(stranger.post("/reglages/quitter"))
    for headers in (
        {"Host": f"evil.test:{port}"},
        {"Origin": "https://evil.test"},
        {"Origin": "null"},
        {"Origin": f"http://127.0.0.1:{port + 1}"},
        {"Sec-Fetch-Site": "same-site"},
    ):
        cookie = {"Cookie": "; ".join(map("=".join, owner.cookies.items()))}
        assert all(is_refused(owner.get(path, headers=cookie | headers)) for path in PATHS)
        assert is_refused(owner.post("/reglages/quitter", headers=cookie | headers))
    assert process.poll() is None
    assert link.startswith("http://127.0.0.1:")


def test_a_second_start_opens_the_first_and_the_button_ends_it(laptop):
    first, link = laptop.start()
    second, other = laptop.start()
    assert second.wait(60) == 0
    assert other != link
    assert other.partition("entree")[0] == link.partition("entree")[0]
    assert "s’est retiré" in words(laptop.enter(other).post("/reglages/quitter"))
    assert first.wait(60) == 0
    root, unused = laptop.start()[1].partition("entree")[0], link.partition("entree")[2]
    assert is_refused(laptop.enter(f"{root}entree{unused}").get("/"))


def test_it_opens_the_browser_and_takes_another_port_if_need_be(laptop, tmp_path):
    (browser := tmp_path / "browser").write_text(f'#!/bin/sh\necho "$1" > {tmp_path}/asked')
    browser.chmod(0o700)
    laptop.environment["BROWSER"] = str(browser)
    with closing(socket.create_server(("127.0.0.1", 0))) as taken:
        port, file = taken.getsockname()[1], tmp_path / "own.toml"
        forum = '[forums.x]\nengine = "manual"\nurl = "https://forum.test/"\norganisers = ["Ada"]'
        file.write_text(f"{forum}\n[console]\nport = {port}")
        _, link = laptop.start("--config", file)
    until(lambda: (tmp_path / "asked").exists() and (tmp_path / "asked").read_text())
    assert (tmp_path / "asked").read_text().strip() == link
    assert "Ada" in words(laptop.enter(link).get("/"), ".who")
    assert f":{port}/" not in link


def test_its_files_are_the_users_alone_and_other_commands_read_them(laptop, board):
    set_up(laptop.enter(), board)
    folder = laptop.config.parent
    (password,) = folder.glob("*.password")
    assert [file.stat().st_mode & 0o077 for file in (folder, password)] == [0, 0]
    assert PASSWORD not in laptop.config.read_text("utf-8")
    with configured(laptop.config) as herald:
        assert herald.config.password_of("forum") == PASSWORD


def test_the_same_pages_change_the_settings_and_keep_the_rest(laptop, board):
    owner = laptop.enter()
    set_up(owner, board)
    laptop.config.write_text(f"{laptop.config.read_text()}post_rules = false  # à nous\n")
    board.members[board.member_named("Héraut").id].password = "nouveau"
    assert "refuse" in words(owner.post("/reglages/examen"), ".error")
    account = {"lien": board.url, "nom": "Héraut", "mot-de-passe": "nouveau"}
    assert "Prévôt" in owner.post("/reglages/compte", data=account).text
    choices = {"section": "2", "vous": "Aliénor", "organisateur": "Prévôt", "fuseau": "Bruxelles"}
    assert not words(owner.post("/reglages/choix", data=choices), ".error")
    text = laptop.config.read_text("utf-8")
    forum = tomllib.loads(text)["forums"]["forum"]
    assert (forum["organisers"], forum["timezone"]) == (["Aliénor", "Prévôt"], "Europe/Brussels")
    assert "post_rules = false  # à nous" in text
    assert [file.read_text() for file in laptop.config.parent.glob("*.password")] == ["nouveau\n"]
    assert "Aliénor" in words(owner.get("/"), ".who")
    assert owner.post("/reglages/compte", data=account | {"mot-de-passe": ""}).status_code == 200


def test_another_account_gets_neither_the_saved_password_nor_running_games(laptop, board):
    owner = laptop.enter()
    set_up(owner, board)
    board.add_member("Crieur", PASSWORD)
    other = {"lien": board.url, "nom": "Crieur"}
    assert "mot de passe" in words(owner.post("/reglages/compte", data=other), ".error")
    with configured(laptop.config) as herald:
        actions.open_game(herald, "forum", opening.Request("joute", ["Prévôt"], 2))
    refusal = owner.post("/reglages/compte", data=other | {"mot-de-passe": PASSWORD})
    assert "parties sont en cours" in words(refusal, ".error")


def test_an_account_finds_its_games_again_after_a_relay_a_new_name_or_a_lost_password(
    laptop, board
):
    def names():
        return list(tomllib.loads(laptop.config.read_text("utf-8"))["forums"])

    set_up(owner := laptop.enter(), board)
    until(lambda: "à l’instant" in owner.get("/sante").text)
    owner.post("/reglages/relais", data={"lien": board.url, "moteur": "", "vous": "Ada"})
    assert names() == ["forum-2"]
    board.rename(board.member_named("Héraut").id, "Crieur")
    for _ in range(2):
        assert not words(set_up(owner, board, "Crieur"), ".error")
        (password,) = laptop.config.parent.glob("*.password")
        password.unlink()
    assert names() == ["forum"]


def test_a_faulty_configuration_is_shown_and_left_as_it_is(laptop, tmp_path):
    (file := tmp_path / "own.toml").write_text("[forums.x]\nengine = 3\n")
    owner = laptop.enter(laptop.start("--no-browser", "--config", file)[1])
    assert "engine" in words(owner.get("/"), ".error")
    relay = {"lien": "forum.test", "moteur": "mybb", "vous": "Ada"}
    assert owner.post("/reglages/relais", data=relay).status_code == 422
    file.write_text('[forums.x]\nengine = "manual"\nurl = "https://forum.test/"\n')
    assert "il n’y en a aucun" in words(owner.post("/reglages/examen"))


def test_with_no_account_there_are_the_letter_the_demo_and_the_relay(laptop, board):
    owner = laptop.enter()
    assert "[votre pseudonyme]" in words(owner.get("/reglages/lettre"), "textarea")
    forum = words(demo := owner.post("/reglages/demonstration"))
    assert "Visiteur" in forum
    address = demo.text.partition('primary" href="')[2].partition('"')[0]
    assert "Bienvenue" in httpx.get(address, trust_env=False).text
    owner.post("/reglages/demonstration", data={"arreter": "1"})
    with pytest.raises(httpx.ConnectError):
        httpx.get(address, trust_env=False)
    owner.post("/reglages/relais", data={"lien": board.url, "moteur": "", "vous": "Ada"})
    assert "Ce que l’arbitre postera" in words(owner.get("/ouvrir/joute?apercu"))


def test_it_can_start_with_the_login(laptop, board):
    owner = laptop.enter()
    set_up(owner, board)
    assert "Ne plus" in words(owner.post("/reglages/demarrage", data={"oui": "1"}))
    (entry,) = laptop.home.rglob("heraut.desktop")
    assert f'"start" "--quiet" "--config" "{laptop.config}"' in entry.read_text("utf-8")
    owner.post("/reglages/demarrage")
    assert not entry.exists()


def test_suspended_past_a_deadline_it_plays_the_orders_that_came_in_time(laptop, board):
    process, link = laptop.start()
    set_up(owner := laptop.enter(link), board)
    options, herald_id = {"delai": "20s", "grace": "0s"}, board.member_named("Héraut").id
    with configured(laptop.config) as herald:
        request = opening.Request("joute", ["Prévôt"], 2, options=options)
        ref, _ = actions.open_game(herald, "forum", request)
        topic = max(t.id for t in board.topics.values() if t.title == "Joute")
        assert "On a besoin de lui" in words(owner.get("/parties"), ".awake")
        for name in ("Aliénor", "Gauvain"):
            board.reply(topic, board.ids[name], SIGN_UP)
        until(lambda: herald.tick() == [] and len(status(herald)["games"][0]["players"]) == 2)
        actions.say(herald, ref, "clore")
        until(lambda: "j’attends" in board.posts(topic)[-1].text.lower())
        time.sleep(1)
        process.send_signal(signal.SIGSTOP)
        board.send_pm(board.ids["Aliénor"], herald_id, ref, STRIKE)
        board.send_pm(board.ids["Gauvain"], herald_id, ref, HOLD)
        time.sleep(25)
        process.send_signal(signal.SIGCONT)
        until(lambda: status(herald)["games"][0]["finished"])
        assert status(herald)["games"][0]["winners"]["champion"] == ["Aliénor"]
