"""Questions, answers and ways back, on a forum."""

import pytest

from parsers.pages.engines import ENGINES
from tests.wording import words_of
from tests.worker.world import HOLD, SIGN_UP, STRIKE, World

IN_A_STORY = "Gauvain ôta son heaume.\n— J'abandonne, ma dame. La bourse est à vous."


def test_a_forfeit_in_a_story_is_asked_about_by_pm(world):
    world.duel()
    posts = len(world.posts())
    world.post("Gauvain", IN_A_STORY)
    world.settle()
    assert world.game()["players"]["Gauvain"]["en_lice"]
    assert (world.told("Gauvain", "J’abandonne"), len(world.posts())) == (1, posts)
    world.pm("Gauvain", "Oui, hélas")
    world.settle()
    assert world.game()["winners"]["champion"] == ["Aliénor"]


def test_a_question_that_is_not_answered_reaches_the_arbiter_near_its_deadline(world):
    world.duel()
    before = len(world.pms("Prévôt"))
    world.post("Gauvain", IN_A_STORY)
    world.settle()
    assert len(world.pms("Prévôt")) == before
    world.wait_for_deadline(minus=3600)
    world.settle()
    assert "J’abandonne" in world.pms("Prévôt")[-1]


def test_an_order_that_was_asked_about_is_played_in_the_place_of_the_default(world):
    world.duel()
    world.pm("Aliénor", STRIKE.replace("je vise", "je viserais"))
    world.pm("Gauvain", HOLD)
    world.settle()
    assert not world.order_of("Aliénor")
    world.wait_for_deadline()
    world.settle()
    assert world.game()["winners"]["champion"] == ["Aliénor"]


@pytest.mark.parametrize("engine", ENGINES)
def test_figures_in_a_quote_complete_a_sign_up_and_code_is_no_move(db, engine):
    world = World(db, engine=engine)
    world.open()
    sheet = '[quote="Ma fiche"]Force 8\nCharisme 6\nIntelligence 5[/quote]'
    world.post("Aliénor", f"Aliénor vint signer le registre.\n{sheet}")
    world.post("Gauvain", f"Il paraît que tout tient en une ligne.\n[code]{SIGN_UP}[/code]")
    world.settle()
    assert {name: one["force"] for name, one in world.game()["players"].items()} == {"Aliénor": 8}


@pytest.mark.parametrize(
    ("text", "subject"),
    [(f"Joute : {STRIKE}", "Un pli"), (STRIKE, "Joute"), (f"Pour la joute, {STRIKE}", "Armure")],
)
def test_a_pm_finds_its_game_by_its_first_words_or_its_subject(world, text, subject):
    world.open("armure")
    world.post("Aliénor", "Je m'inscris (Force 5, Charisme 9, Intelligence 4, niveau 1)")
    world.duel()
    world.pm("Aliénor", text, subject)
    world.settle()
    assert world.order_of("Aliénor")


def test_a_pm_that_fits_two_games_is_kept_until_he_says_which(world):
    first = world.duel(("Aliénor", "Thibaut"))
    second = world.duel()
    world.pm("Aliénor", STRIKE)
    world.settle()
    assert first in world.pms("Aliénor")[-1]
    assert not world.order_of("Aliénor")
    world.pm("Aliénor", second)
    world.settle()
    assert world.order_of("Aliénor")


@pytest.mark.parametrize("words", ["ouvrir un bal", "Pourriez-vous ouvrir un bal ?"])
def test_an_organiser_who_asks_for_a_game_gets_its_form(world, words):
    world.duel()
    world.pm("Bailli", words)
    world.settle()
    assert world.told("Bailli", words_of("common/opening#form")) == 1


def test_a_question_outlives_a_forfeit_that_is_taken_back(world):
    world.duel()
    world.pm("Aliénor", STRIKE.replace("je vise", "je viserais"))
    world.post("Gauvain", "J'abandonne")
    world.settle()
    world.pm("Prévôt", "réintégrer Gauvain", world.ref)
    world.settle()
    assert not world.order_of("Aliénor")
    world.pm("Aliénor", "oui")
    world.settle()
    assert world.order_of("Aliénor")


def test_a_forfeit_is_taken_back_with_the_orders_that_the_match_had(world):
    world.duel()
    world.pm("Aliénor", STRIKE)
    world.post("Gauvain", "J'abandonne")
    world.settle()
    assert world.game()["finished"]
    world.pm("Prévôt", "réintégrer Gauvain", world.ref)
    world.settle()
    assert (world.game()["finished"], bool(world.order_of("Aliénor"))) == (False, True)
    assert world.said("empreinte") == 2
    world.pm("Gauvain", HOLD)
    world.settle()
    assert world.game()["winners"]["champion"] == ["Aliénor"]


def test_a_result_that_is_taken_back_before_it_has_gone_out_is_never_posted(world):
    world.duel()
    world.pm("Aliénor", STRIKE)
    world.pm("Gauvain", HOLD)
    world.break_page("posting.php")
    world.tick()
    assert world.game()["finished"]
    assert world.say("rejouer").whole
    world.wire.meddle = None
    world.wait(hours=1)
    world.settle()
    assert (world.game()["finished"], world.said(words_of("joute/topic#closing"))) == (False, 0)
