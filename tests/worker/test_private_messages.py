"""PMs reach the right game, and an organiser opens one from his phone."""

import pytest

from tests.wording import words_of
from tests.worker.world import HOLD, SIGN_UP, STRIKE


def test_a_pm_goes_to_the_senders_only_game_that_can_read_it(world):
    running = world.duel()
    world.open()
    world.post("Aliénor", SIGN_UP)
    world.pm("Aliénor", STRIKE)
    world.pm("Gauvain", HOLD)
    world.settle()
    assert world.game(running)["finished"]


def test_the_herald_asks_which_game_and_the_subject_settles_it(world):
    first, second = world.duel(), world.duel()
    world.pm("Aliénor", STRIKE)
    world.settle()
    assert (
        world.told("Aliénor", words_of("common/desk#which_game")) == len(world.pms("Aliénor")) == 1
    )

    world.pm("Aliénor", STRIKE, f"Re: [{second}] Joute (0badcafe)")
    world.pm("Gauvain", HOLD, "pour la Joute 2")
    world.settle()
    assert (world.game(first)["finished"], world.game(second)["finished"]) == (False, True)


def test_help_covers_each_of_the_senders_games(world):
    first = world.duel()
    second = world.open()
    world.post("Aliénor", SIGN_UP)
    world.pm("Aliénor", STRIKE)
    world.settle()
    world.pm("Aliénor", "Bonsoir, où en suis-je ?")
    world.settle()
    helps = "\n".join(world.pms("Aliénor")[1:])
    assert all(
        words in helps for words in (first, second, "Attaque 9 (5 + 4)", "jusqu’au", "par exemple")
    )


def test_a_stranger_is_shown_the_open_games(world):
    world.open()
    world.pm("Pipeau", "Qui êtes-vous donc ?")
    world.settle()
    assert world.told("Pipeau", world.ref) == 1


def test_a_strangers_sign_up_by_pm_is_sent_to_the_topic(world):
    world.open()
    world.pm("Pipeau", SIGN_UP)
    world.settle()
    assert world.told("Pipeau", words_of("common/refusals#sign_up_by_pm")) == 1


def test_the_arbiter_plays_for_a_newcomer_whom_the_tableau_has_warned(world):
    world.open(grace="0s")
    assert "inscrit depuis peu" in world.posts()[0]
    world.board.members[world.ids["Mahaut"]].newly_registered = True
    world.post("Gauvain", SIGN_UP)
    world.pm("Prévôt", "inscrire mahaut : Force 5, Charisme 9, Intelligence 4\nclore")
    world.settle()
    assert world.say(f"pour Mahaut : {STRIKE}").whole
    world.settle()
    assert world.said("transmis un coup pour Mahaut") == 1
    assert world.said("la tête") == 0
    world.pm("Gauvain", HOLD)
    world.settle()
    assert world.game()["winners"]["champion"] == ["Mahaut"]


def test_the_command_line_finds_a_substitute_on_the_forum(duel):
    assert not duel.say("remplacer Gauvain par Lancelot").whole
    assert duel.say("remplacer Gauvain par messire Thibaut").whole
    assert sorted(duel.game()["players"]) == ["Aliénor", "Thibaut"]


def test_an_organiser_is_pinned_to_his_id_and_names_arbiters(duel):
    duel.board.rename(duel.ids["Bailli"], "Ancien bailli")
    duel.board.rename(duel.ids["Pipeau"], "Bailli")
    duel.pm("Pipeau", "arbitre : Thibaut")
    duel.pm("Bailli", "arbitre : Gauvain")
    duel.pm("Bailli", "arbitre : Mahaut à la place de Prévôt")
    duel.settle()
    assert [arbiter.name for arbiter in duel.row().opened.arbiters] == ["Mahaut"]
    assert duel.told("Mahaut", "Vous arbitrez") == 1


def test_coulisses_keep_the_story_clean(world):
    world.open(coulisses="oui", grace="0s")
    backstage = max(world.board.topics)
    world.post("Aliénor", SIGN_UP, backstage)
    world.post("Gauvain", SIGN_UP)
    world.post("Mahaut", "Je m'inscris !")
    world.pm("Prévôt", "clore")
    world.settle()
    world.pm("Aliénor", STRIKE)
    world.pm("Gauvain", HOLD)
    world.settle()
    assert world.told("Mahaut", "Il me manque") == 1
    for words, in_story in (("attaque 14", 0), ("La joute est finie", 1)):
        assert (world.said(words), world.said(words, backstage)) == (in_story, 1 - in_story)


def answer(world, text, author="Bailli"):
    subject = f"Re: {pms[-1].subject}" if (pms := world.board.pms_to(world.ids[author])) else "Jeu"
    count = len(pms)
    world.pm(author, text, subject)
    world.wait(minutes=5)
    world.settle()
    return world.pms(author)[count]


def test_an_organiser_opens_a_game_by_form_preview_and_publier(world):
    form = answer(world, "Bonjour,\nouvrir une joute\nmerci")
    lines = form[form.index("titre :") : form.index("Pour vous guider")]
    filled = (
        lines.replace("titre : Joute", "titre : Joute de [Pâques]")
        .replace("section :", f"section : {world.section}")
        .replace("categorie : libre", "Catégorie : Grande")
    )
    preview = answer(world, filled + "Seconde ligne : venez nombreux.")
    assert "Joute de [Pâques]" in preview
    assert "une Force de 7 à 10" in preview
    assert world.board.topics == {}

    assert "joute-1" in answer(world, "Publier !")
    world.ref = "joute-1"
    world.topic = world.game()["topic"]
    assert world.board.topics[world.topic].title == "Joute de [Pâques]"
    assert "conviées !\n\nSeconde ligne : venez nombreux." in world.posts()[0]
    assert "Arbitrage : Bailli." in world.posts()[0]
    assert words_of("common/opening#which_kind") in answer(world, "publier")
    assert len(world.board.topics) == 1


def test_a_bad_form_names_the_key_and_keeps_the_rest(world):
    answer(world, "ouvrir joute")
    assert "section : il me faut" in answer(world, "publier")
    assert "la section 99" in answer(world, "titre : Pas d'armes\nsection : 99")
    assert "delai : « bientôt »" in answer(world, f"section : {world.section}\ndélai : bientôt")
    assert "employez passes_max" in answer(world, "delai : 2j\npasse max : 3")
    assert "je ne lis pas les citations" in answer(world, "[quote]passes_max : 3[/quote]")
    preview = answer(world, "passes_max : 3")
    assert all(words in preview for words in ("Pas d'armes", "delai 48h", "passes_max 3"))
    assert "brouillon" in answer(world, "annuler")
    assert world.status()["games"] == []


def test_only_organisers_open_games(world):
    assert words_of("common/opening#not_an_organiser") in answer(world, "ouvrir joute", "Pipeau")
    assert "ouvrir joute" in answer(world, "ouvrir marelle")


@pytest.mark.parametrize("more", ["Où en suis-je ?", "Envoyer"])
def test_one_order_never_goes_to_two_games(world, more):
    refs = [world.duel(), world.duel()]
    world.pm("Aliénor", f"{HOLD}\n{more}")
    world.settle()
    assert [world.order_of("Aliénor") for world.ref in refs] == [None, None]


def test_a_late_clore_does_not_close_the_arbiters_other_game(world):
    first = world.duel()
    world.open()
    world.pm("Aliénor", STRIKE, first)
    world.pm("Gauvain", HOLD, first)
    world.pm("Prévôt", "clore")
    world.settle()
    assert not world.game()["finished"]
    assert world.told("Prévôt", words_of("common/desk#which_game")) == 1


def test_a_subject_that_only_looks_like_a_reference_is_none(world):
    world.duel(("Mahaut", "Thibaut"))
    world.duel()
    world.pm("Aliénor", HOLD, "Ma joute 1")
    world.settle()
    assert world.order_of("Aliénor")


def test_an_order_read_late_does_not_replace_a_newer_one(duel):
    duel.pm("Aliénor", HOLD)
    duel.wait(seconds=20)
    duel.say(f"pour Aliénor : {STRIKE}")
    duel.settle()
    assert duel.order_of("Aliénor").aim == "tête"


def test_a_request_to_stop_lapses(world):
    world.duel(delai="30j")
    world.say("arrêter")
    world.wait(days=2)
    assert not world.say("oui").whole


def test_the_herald_takes_no_seat(duel):
    assert not duel.say("remplacer Gauvain par Héraut").whole


def test_a_finished_game_leaves_its_topic_to_the_next(duel):
    duel.say("exclure Gauvain")
    duel.settle()
    duel.open(topic=duel.topic)
    duel.post("Mahaut", SIGN_UP)
    duel.settle()
    assert list(duel.game()["players"]) == ["Mahaut"]
    assert duel.said("je ne puis retenir") == 0
