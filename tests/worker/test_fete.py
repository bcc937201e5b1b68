"""A programme of games, from its file to its roll of honour."""

import tomllib
from datetime import UTC, datetime

import pytest

from parsers.errors import Invalid
from service.rules.core import dice
from service.worker.admin import actions, programmes
from tests.wording import words_of
from tests.worker.world import HOLD, SIGN_UP, STRIKE

pytestmark = pytest.mark.long

HEADING = 'titre = "La Saint-Jean"\nsection = 1\narbitre = "Prévôt"\noptions = { grace = "0s" }\n'
JOUTE = '[[jeux]]\njeu = "joute"\n'
FOIRE = '[[jeux]]\njeu = "La Foire des artisans"\n'
BAL = '[[jeux]]\njeu = "bal"\noptions = { themes = "rose, orage" }\n'
ALONG = 'debut = "avec"\n'


def checked(world, games, heading=HEADING):
    return actions.check_fete(world.herald, "comte", tomllib.loads(heading + games))


def proclaim(world, games):
    world.ref, _ = actions.publish(world.herald, "comte", checked(world, games).plan)
    world.topic = world.game()["topic"]
    run_on(world)


def run_on(world):
    """A result is posted, then told to the fête, which then opens the next game."""
    for _ in range(4):
        world.settle()


def refs(world):
    return [game["ref"] for game in world.status()["games"]]


def post(world, ref, author, text):
    world.post(author, text, world.game(ref)["topic"])


def close(world, ref):
    world.pm("Prévôt", "clore", ref)
    world.settle()


def joust(world, ref, sign_up=SIGN_UP):
    """Aliénor unhorses Gauvain."""
    for name in ("Aliénor", "Gauvain"):
        post(world, ref, name, sign_up)
    close(world, ref)
    world.pm("Aliénor", STRIKE, ref)
    world.pm("Gauvain", HOLD, ref)
    world.settle()


def test_games_follow_one_another_up_to_the_roll_of_honour(world):
    proclaim(world, JOUTE + FOIRE + 'entracte = "1j"\narbitre = "Bailli"\ntitre = "Les étals"\n')
    assert refs(world) == ["fete-1", "joute-2"]
    assert "fait partie de « La Saint-Jean »" in world.posts(world.game("joute-2")["topic"])[0]
    joust(world, "joute-2")
    run_on(world)
    assert (refs(world)[2:], world.said("Champion : Aliénor")) == ([], 1)
    assert "Les étals — 1 jour après la fin" in world.posts()[0]
    world.wait(days=1)
    run_on(world)
    assert world.game("foire-3")["fete"] == "fete-1"
    post(world, "foire-3", "Aliénor", "Mon stand\nDes draps de Flandre, à la juste aune.")
    world.pm("Bailli", "clore")
    world.settle()
    marks = "expérience 1, rêve 1, confiance 1, attestation 1, éloquence 1"
    world.pm("Bailli", f"note Aliénor : {marks}")
    run_on(world)
    assert world.game()["finished"]
    roll = world.posts()[-1]
    for words in (
        "Joute — Champion : Aliénor",
        "Les étals — Prix de la foire : Aliénor",
        "trois prix",
    ):
        assert words in roll


def test_a_member_in_two_games_at_once_has_each_pm_reach_the_right_one(world):
    proclaim(world, JOUTE + BAL.replace('options = { themes = "rose, orage" }\n', "") + ALONG)
    for name, role in (("Aliénor", "danseuse"), ("Gauvain", "danseur")):
        post(world, "joute-2", name, SIGN_UP)
        post(world, "bal-3", name, f"Je m'inscris comme {role}")
    close(world, "joute-2")
    world.pm("Aliénor", STRIKE)
    world.pm("Aliénor", "mot : lune")
    world.settle()
    answers = {pm.subject.split()[0]: pm.text for pm in world.board.pms_to(world.ids["Aliénor"])}
    assert ("la tête" in answers["[joute-2]"], "lune" in answers["[joute-2]"]) == (True, False)
    assert ("la tête" in answers["[bal-3]"], "lune" in answers["[bal-3]"]) == (False, True)

    world.pm("Aliénor", "J'abandonne")
    world.settle()
    assert world.told("Aliénor", words_of("common/desk#which_game")) == 1
    world.pm("Aliénor", "J'abandonne", "Re: [bal-3] Bal")
    world.pm("Gauvain", HOLD)
    world.settle()
    assert list(world.game("bal-3")["players"]) == ["Gauvain"]
    assert world.game("joute-2")["winners"]["champion"] == ["Aliénor"]


def test_characteristics_given_once_serve_in_every_game_of_the_fete(world):
    proclaim(world, JOUTE + BAL + ALONG)
    outside = actions.open_game(
        world.herald, "comte", actions.opening.Request("joute", ["Prévôt"], 1)
    )[0]
    world.post("Aliénor", "Me voici : Force 255, Charisme 130, Intelligence 70")
    post(world, "bal-3", "Gauvain", "Je m'inscris comme danseur (Charisme 9)")
    for ref, name, text in (
        ("joute-2", "Aliénor", "Je m'inscris !"),
        ("bal-3", "Aliénor", "Je m'inscris comme danseuse"),
        ("joute-2", "Gauvain", "Je m'inscris (Force 200, Intelligence 100)"),
        ("joute-2", "Mahaut", "Je m'inscris"),
        (outside, "Aliénor", "Je m'inscris"),
    ):
        post(world, ref, name, text)
    world.settle()
    knights = {name: list(k.values())[:3] for name, k in world.game("joute-2")["players"].items()}
    assert knights == {"Aliénor": [10, 5, 2], "Gauvain": [8, 9, 3]}
    assert world.game("bal-3")["players"]["Aliénor"]["presence"] == 6
    assert world.game(outside)["players"]["Aliénor"]["force"] == 10  # from her sheet
    assert "Aliénor (Force 10, Charisme 5, Intelligence 2)" in world.posts()[0]

    post(world, "joute-2", "Aliénor", "Je m'inscris (3/3/3)")
    world.post("Thibaut", "Je m'inscris")
    world.settle()
    assert world.told("Aliénor", words_of("common/refusals#characteristics_missing")) == 1
    assert world.told("Thibaut", "dans son sujet : Joute, Bal") == 1


def test_each_characteristic_is_the_last_that_was_given(world):
    proclaim(world, JOUTE + JOUTE + ALONG)
    for name in ("Aliénor", "Mahaut"):
        world.post(name, "Force 5, Charisme 5, Intelligence 5")
        post(world, "joute-2", name, "Je m'inscris (Charisme 9)")
    world.post("Aliénor", "Force 6, Intelligence 7")
    post(world, "joute-2", "Mahaut", "Je m'inscris (Force 8)")
    for name in ("Aliénor", "Mahaut"):
        post(world, "joute-3", name, "Je m'inscris")
    world.settle()
    knights = {name: list(k.values())[:3] for name, k in world.game("joute-3")["players"].items()}
    assert knights == {"Aliénor": [6, 9, 7], "Mahaut": [8, 9, 5]}
    assert world.game("joute-2")["players"]["Mahaut"]["charisme"] == 9


@pytest.mark.parametrize("deleted", [True, False])
def test_a_final_that_its_topic_can_no_longer_take_holds_nothing_up(world, deleted):
    proclaim(world, JOUTE + FOIRE)
    topic = world.game("joute-2")["topic"]
    for name in ("Aliénor", "Gauvain"):
        world.post(name, SIGN_UP, topic)
    close(world, "joute-2")
    world.pm("Aliénor", STRIKE)
    world.pm("Gauvain", HOLD)
    world.break_page(f"posting.php?mode=reply&t={topic}")
    world.tick()
    assert world.game("joute-2")["finished"]
    world.wire.meddle = None
    if deleted:
        del world.board.topics[topic]
    else:
        world.board.topics[topic].locked = True
    world.wait(minutes=20)
    for _ in range(6):
        world.tick()
    assert (refs(world)[-1], world.said("Champion : Aliénor")) == ("foire-3", 1)


def test_set_times_and_the_arbiters_hold_on_them(world):
    proclaim(world, f'{JOUTE}debut = "05/03/2027 21h"\n{FOIRE}debut = 2027-03-04T18:00:00\n')
    assert (refs(world), world.row().ends_at) == (["fete-1"], datetime(2027, 3, 4, 17, tzinfo=UTC))
    close(world, "fete-1")
    run_on(world)
    assert refs(world) == ["fete-1", "foire-2"]
    world.pm("Prévôt", "pause", "fete-1")
    world.pm("Prévôt", "prolonger 24h")
    world.settle()
    assert world.said("accorde 1 jour", world.game("foire-2")["topic"]) == 1
    world.wait(days=3, hours=2)
    run_on(world)
    assert refs(world) == ["fete-1", "foire-2"]
    world.say("reprendre")
    run_on(world)
    assert refs(world) == ["fete-1", "foire-2", "joute-3"]


def test_a_result_that_is_taken_back_is_taken_out_of_the_roll(world):
    proclaim(world, JOUTE)
    joust(world, "joute-2")
    run_on(world)
    actions.say(world.herald, "joute-2", "rejouer")
    run_on(world)
    assert (world.game()["finished"], world.said("tenez pour nul")) == (False, 1)
    world.pm("Aliénor", HOLD)
    world.pm("Gauvain", STRIKE)
    run_on(world)
    assert "Joute — Champion : Gauvain" in world.posts()[-1]


def test_a_cancelled_game_holds_nothing_up_and_a_stopped_fete_opens_no_more(world):
    proclaim(world, JOUTE * 3)
    close(world, "joute-2")
    run_on(world)
    assert (refs(world)[-1], world.said("sans vainqueur")) == ("joute-3", 1)
    world.say("arrêter")
    world.say("confirmer")
    joust(world, "joute-3")
    run_on(world)
    assert refs(world)[-1] == "joute-3"
    assert (
        "Champion : Aliénor · Renommée : Aliénor\n  • Joute — n’aura pas lieu" in world.posts()[0]
    )


def test_the_programme_tells_no_result_that_its_own_topic_has_not(world):
    proclaim(world, JOUTE)
    topic = world.game("joute-2")["topic"]
    for name in ("Aliénor", "Gauvain"):
        world.post(name, SIGN_UP, topic)
    close(world, "joute-2")
    world.pm("Aliénor", STRIKE)
    world.pm("Gauvain", HOLD)
    world.break_page(f"posting.php?mode=reply&t={topic}")
    for _ in range(3):
        world.tick()
    assert world.game("joute-2")["finished"]
    assert "Champion" not in " ".join(world.posts())
    world.wire.meddle = None
    world.wait(minutes=20)
    run_on(world)
    assert world.said("Champion") == 1


def test_the_forecast_follows_the_programme(world):
    short = 'options = { passes_max = 2, joueurs_max = 4, delai = "1j", inscriptions = "2j" }\n'
    fete = checked(world, f'{JOUTE}{short}{FOIRE}entracte = "1j"\n')
    days = [
        [(t - fete.plan.time).days for t in (d.opens, d.usual_end, d.latest_end)]
        for d in fete.dates
    ]
    # Two rounds of two passes; then three days of stands, and the arbiter's delai.
    assert days == [[0, 4, 6], [5, 9, 12]]


@pytest.mark.parametrize("name", programmes.READY)
def test_the_ready_programmes_need_only_a_section_and_an_arbiter(world, name):
    written = tomllib.loads(programmes.READY[name].read_text(encoding="utf-8"))
    fete = actions.check_fete(world.herald, "comte", written | {"section": 1, "arbitre": "Prévôt"})
    assert fete.plan.time < fete.usual_end < fete.latest_end


@pytest.mark.parametrize(
    ("games", "cause"),
    [
        ("", "jeux: is missing"),
        (
            JOUTE + '[[jeux]]\njeu = "pétanque"',
            "jeux.2.jeu: 'pétanque' is unknown; choose among joute",
        ),
        (JOUTE + '[[jeux]]\njeu = "fete"', "jeux.2.jeu: 'fete' is unknown"),
        (JOUTE + '[[jeux]]\njeu = "bal-simple"', "jeux.2.options.theme: is missing"),
        (
            JOUTE + FOIRE + 'options = { delay = "1j" }',
            "jeux.2.options.delay: unknown key; use delai",
        ),
        (JOUTE + FOIRE + 'arbitre = "Personne"', "no other member is named 'Personne'"),
        (JOUTE + FOIRE + "section = 99", "cannot read section 99"),
        (JOUTE + FOIRE + 'debut = "demain"', "jeux.2.debut: 'demain' is not ensuite, avec"),
        (JOUTE + FOIRE + "debut = 2027-03-14", "jeux.2.debut: '2027-03-14' is not"),
        (JOUTE + FOIRE + 'debut = "01/03/2027 21h"', "jeux.2.debut: that date has passed"),
        (JOUTE + FOIRE + ALONG + 'entracte = "1j"', "jeux.2.entracte: goes only with"),
        (JOUTE + FOIRE + 'options = { inscriptions = "14/03/2027 21h" }', "a start that is known"),
        (JOUTE + "options = { coulisses = 12 }", "jeux.1.options.coulisses"),
        (JOUTE + ALONG, "jeux.1.debut: the first game"),
        (JOUTE + 'debu = "avec"', "jeux.1.debu: unknown key; use debut"),
        (JOUTE * 21, "jeux: takes at most 20"),
    ],
)
def test_the_whole_file_is_checked_before_anything_is_posted(world, games, cause):
    with pytest.raises(Invalid, match=cause):
        checked(world, games)
    assert (world.board.topics, world.status()["games"]) == ({}, [])


@pytest.mark.parametrize(
    ("written", "instead", "cause"),
    [
        ("section = 1", "", "^section: is missing"),
        ('arbitre = "Prévôt"', "", "^arbitre: is missing"),
        ('grace = "0s"', 'delai = "jamais"', "^options.delai: 'jamais' is not"),
        ('grace = "0s"', 'themes = "rose, orage"', "^options.themes: no game of the fête"),
    ],
)
def test_a_fault_in_the_heading_is_laid_there(world, written, instead, cause):
    with pytest.raises(Invalid, match=cause):
        checked(world, JOUTE, HEADING.replace(written, instead))


def test_whoever_stays_down_is_out_of_the_fetes_other_fights(world, monkeypatch):
    proclaim(world, '[[jeux]]\njeu = "armure"\n' + (JOUTE + ALONG) + (BAL + ALONG) + JOUTE)
    for name in ("Aliénor", "Gauvain"):
        post(
            world, "armure-2", name, "Je m'inscris (Force 7, Intelligence 7, Charisme 5, niveau 1)"
        )
        post(world, "joute-3", name, "Je m'inscris")
        post(world, "bal-4", name, "Je m'inscris comme indifférent")
    close(world, "joute-3")
    close(world, "armure-2")
    for name in ("Aliénor", "Gauvain"):
        post(world, "armure-2", name, "J'entre avec ma hache, en cotte matelassée")
    monkeypatch.setattr(dice, "value_of", lambda seed, number, faces: 1)
    world.settle()
    world.pm("Aliénor", "Attaque +9, Défense +0, je vise la tête, je protège le torse", "armure-2")
    world.pm("Gauvain", "Attaque +0, Défense +0, je vise le torse, je protège le torse", "armure-2")
    run_on(world)
    assert world.game("armure-2")["players"]["Gauvain"]["alite"]
    assert world.game("joute-3")["winners"]["champion"] == ["Aliénor"]
    assert world.said("interdisent les armes à Gauvain", world.game("joute-3")["topic"]) == 1
    assert world.game("bal-4")["players"]["Gauvain"]["en_lice"]
    assert (
        words_of("common/refusals#result_used_in_fete")
        in actions.say(world.herald, "armure-2", "rejouer").text
    )

    close(world, "bal-4")
    run_on(world)
    for name in ("Aliénor", "Gauvain"):
        post(world, "joute-5", name, "Je m'inscris")
    world.settle()
    assert list(world.game("joute-5")["players"]) == ["Aliénor"]
    assert world.told("Gauvain", "garde le lit") == 1
    assert not actions.say(world.herald, "joute-5", "remplacer Aliénor par Gauvain").whole
