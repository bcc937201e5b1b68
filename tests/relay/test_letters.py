"""Letters, clocks and the arbiter's word that he is up to date."""

import re
from datetime import timedelta

import pytest

from parsers.errors import Explained
from service.cli.overview import print_status
from service.config import read_config
from service.doctor import installation
from service.doctor.examination import Request, examine
from tests.console.visit import Visit
from tests.forums.line import URL
from tests.relay.hand import CONFIG, Relay, letters_of, pending_of
from tests.worker.world import HOLD, STRIKE


def test_a_game_opens_from_the_console_and_learns_its_addresses(relay):
    relay.visit, relay.ref = Visit(relay, "Bailli"), "joute-1"
    page = relay.visit.get("/ouvrir/joute").submit(coulisses="oui").submit(publier="1")
    assert [to for to, _ in letters_of(page)] == [
        "Le tableau, dans un nouveau sujet",
        "En coulisses",
        "Réponse dans le sujet",
    ]
    assert "adressez à Bailli les messages privés" in letters_of(page)[0][1]
    given = {"adresse-sujet": f"{URL}viewtopic.php?t=7", "adresse-tableau": "https://a.test/?p=4"}
    page = page.submit(given, "#tout-porte")
    assert (page.status, relay.game()["topic"], relay.row().tableau_post) == (422, None, None)
    page = page.submit({"adresse-tableau": f"{URL}viewtopic.php?p=41#p41"}, "#tout-porte")
    assert (letters_of(page), relay.row().tableau_post) == ([], 41)
    assert relay.page().submit({"adresse-coulisses": "7"}, "#adresses form").status == 422
    page = relay.page().submit({"adresse-coulisses": "8"}, "#adresses form")
    assert f"[url={URL}viewtopic.php?t=8]" in page.soup.select_one("#tableau textarea").text
    assert relay.game()["topic"] == 7


def test_a_clock_starts_with_the_tick_and_a_letter_stays_as_shown(relay):
    relay.open()
    page = relay.page()
    relay.wait(hours=5)
    assert (letters_of(relay.page()), relay.row().ends_at) == (letters_of(page), None)
    page = relay.page().submit(form=".letter form", recrire="1")
    assert "samedi 6 mars" in letters_of(page)[0][1]
    relay.wait(hours=5)
    page.submit(form=".letter form", heure=relay.hour(hours=4))
    assert relay.row().ends_at - relay.clock.now() == timedelta(hours=68)


def test_nothing_falls_or_is_reminded_until_he_is_up_to_date(duel):
    version = duel.row().version
    shown = duel.page()
    duel.wait(hours=40)
    assert (duel.tick(), letters_of(duel.page()), duel.row().version) == ([], [], version)
    assert len(letters_of(duel.confirm())) == 2  # the reminders
    duel.wait(hours=9)
    assert shown.submit(form="#confirmer form").status == 409
    duel.order("Aliénor", STRIKE)
    duel.confirm(repondre="1")
    assert (duel.tick(), duel.game()["finished"]) == ([], False)
    page = duel.confirm()
    assert "fin de l’attente" in page.text
    assert [to for to, _ in letters_of(page)] == ["Réponse dans le sujet"]


def test_grace_runs_from_the_last_acknowledgement(duel):
    duel.order("Aliénor", STRIKE)
    duel.order("Gauvain", HOLD)
    page = duel.confirm()
    page.submit(form=".letter form")
    duel.wait(hours=1)
    duel.confirm()
    duel.carry()
    duel.wait(minutes=9)
    duel.confirm()
    duel.wait(minutes=1)
    assert (duel.tick(), duel.game()["finished"]) == ([], False)
    duel.confirm()
    assert duel.game()["winners"]["champion"] == ["Aliénor"]


def test_an_acknowledgement_gives_way_to_the_next(duel):
    duel.order("Aliénor", STRIKE)
    first = duel.confirm()
    duel.order("Aliénor", HOLD)
    ((_, text),) = letters_of(duel.confirm())
    assert "le cou" in text
    assert "plus à porter" in first.submit(form=".letter form").text


def test_the_tableau_is_asked_for_again_when_it_changes(duel):
    duel.say("prolonger 1j")
    old = duel.page()
    assert old.submit(form="#tableau form").soup.select("#tableau") == []
    duel.order("Aliénor", STRIKE)
    duel.confirm()
    assert "j’attends Gauvain" in old.submit(form="#tableau form").texts("#tableau textarea")[0]
    duel.say("exclure Gauvain")
    assert duel.page().soup.select(".letter")[-1]["id"] == "tableau"  # after the post that tells it


def test_one_arbiters_word_moves_no_other_game(duel):
    first, prevot = duel.ref, duel.visit
    duel.order("Aliénor", STRIKE)
    duel.wait(days=3)
    version = duel.row().version
    duel.open(arbiter="Bailli")
    duel.carry()
    duel.order("Gauvain", HOLD)
    assert "Aliénor" not in duel.confirm().response.text
    assert first not in duel.visit.get("/relais").text
    duel.ref, duel.visit = first, prevot
    assert (duel.row().version, len(pending_of(duel.page()))) == (version, 1)
    assert prevot.get("/relais").texts(".tag")[:2] == ["échéance passée", "1 message en attente"]


def test_a_pasted_pm_gets_no_login_link_and_no_organisers_rights(db):
    relay = Relay(db, '[console]\nurl = "https://heraut.test/"').duel()
    Visit(relay, "Bailli")
    for text in ("console", "ouvrir joute", "arbitre : Pipeau"):
        relay.order("Bailli", text)
    relay.order("Prévôt", "console")
    page = relay.confirm()
    assert "Pour vous" in page.text
    assert (
        "connexion/" not in page.response.text + relay.visit.get("/parties/joute-1").response.text
    )
    assert [to for to, _ in relay.carry()] == ["Message privé à Bailli"]
    assert (len(relay.row().opened.arbiters), relay.status()["outbox"]) == (1, 0)


def test_a_command_names_a_newcomer_but_not_a_near_miss(relay):
    relay.open()
    assert relay.say("inscrire messire Colin : Force 4, Charisme 7, Intelligence 2").whole
    assert not relay.say("remplacer Colin par Prevot").accepted
    assert list(relay.players()) == ["Colin"]
    with pytest.raises(Explained, match="close to a name already known"):
        relay.open(arbiter="Prevot")


def test_a_board_is_offered_as_a_picture(relay):
    relay.open("echecs")
    relay.carry()
    for name in ("Aliénor", "Gauvain"):
        relay.paste(name, "Je m’inscris")
    relay.say("clore")
    assert letters_of(relay.page()) == []  # one post will tell the closing and its result
    link = relay.confirm().soup.select_one("a[download]")
    assert relay.visit.client.get(link["href"], base_url=relay.visit.address).data[1:4] == b"PNG"


def test_health_and_status_call_a_relay_neither_late_nor_unread(duel, capsys):
    duel.wait(days=1)
    assert duel.visit.get("/sante").texts("h2 .tag") == ["relais à la main"]
    assert print_status(duel.herald, as_json=False)
    assert Visit(duel).get("/health").status == 200
    assert re.search("by hand|à la main", capsys.readouterr().out)
    assert "administrateur" in Visit(duel).get("/").text


def test_doctor_asks_nothing_of_the_forum(relay, monkeypatch):
    monkeypatch.setattr(installation, "check_dictionaries", lambda check: None)
    findings = []
    examine(relay.folder / "heraut.toml", Request(), relay.clock, findings.append)
    assert (findings[-1].check, {one.status for one in findings}) == ("account", {"ok"})


@pytest.mark.parametrize(
    ("config", "cause"),
    [
        (CONFIG + 'board = "manual"', "comte.board: There is no forum engine named 'manual'"),
        (CONFIG + "[forums.comte.selectors]\nposte = 'div'", "use post"),
        (CONFIG.replace("manual", "manuel"), "choose among: phpbb3.*, manual"),
        (CONFIG.replace("manual", "phpbb3") + 'username = "H"\nboard = "phpbb3"', "only with"),
    ],
)
def test_a_bad_configuration_is_explained(tmp_path, config, cause):
    (tmp_path / "heraut.toml").write_text(config, encoding="utf-8")
    with pytest.raises(Explained, match=cause):
        read_config(tmp_path / "heraut.toml")
