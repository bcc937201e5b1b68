import re
from random import Random

import pytest

from service.practice.rehearsal import Rehearsal
from service.rules.core.notices import Kind
from service.rules.core.surroundings import BEDRIDDEN
from tests.rules.shorthands import command, read
from tests.wording import words_of

SIGN_UP = "Je m’inscris (Force 6, Intelligence 5, Charisme 4, niveau 3)"
KIT = "J’entre avec ma hache et mon bouclier, en cuirasse"
HOLD = "Défense +5, je vise la tête, je protège la tête"
STUN = "Attaque +10, je vise la tête, je protège la tête"
OPEN = "Je vise la tête, je protège le torse"


def drawn(dice, names=("Aude", "Bertrand"), **options):
    arena = Rehearsal("armure", options, dice=dice)
    for name in names:
        arena.post(name, SIGN_UP)
    arena.deadline()
    return arena


def opened(dice, **options):
    arena = drawn(dice, **options)
    arena.post("Aude", KIT)
    return arena, arena.post("Bertrand", KIT)


def quoted(bbcode):
    return re.search(r"\[quote\](.*?)\[/quote\]", bbcode)[1]


def test_each_is_told_his_own_luck_with_an_order_that_can_be_sent_back():
    arena, answer = opened([2, 6, 1, 1])
    assert "7 points à répartir" in read(answer.private["Aude"])
    assert "11 points à répartir" in read(answer.private["Bertrand"])
    assert "11 points" not in read(answer.private["Aude"] + answer.public + arena.tableau())
    taken = arena.pm("Aude", quoted(answer.private["Aude"]))
    assert taken.outcome == "accepted"
    assert "sans emploi" not in taken.private["Aude"]


def test_the_clock_of_a_round_waits_for_the_luck():
    game = drawn([2, 6]).game
    game.dice = type(game.dice)("seed", 0)
    game.expire(game.waits()[0].id)
    secrets = [(n.to, n.wait) for n in game.notices if n.kind is Kind.SECRET]
    assert secrets == [(seat.member, game.waits()[0].id) for seat in game.seats]


def test_an_order_in_the_topic_is_refused_out_of_sight():
    answer = opened([1, 1])[0].post("Aude", STUN)
    assert (answer.outcome, answer.public) == ("refused", "")
    assert "message privé" in answer.private["Aude"]


def test_rejouer_wakes_the_bedridden_and_tells_the_same_luck_again():
    arena, _ = opened([6, 3, 1])
    arena.pm("Aude", "Attaque +10, je vise la tête, je protège la tête")
    arena.pm("Bertrand", OPEN)
    bedridden = [fact.member for fact in arena.game.facts() if fact.kind == BEDRIDDEN]
    assert bedridden == [arena.member("Bertrand").id]
    answer = command(arena, "rejouer")
    assert "8 points à répartir" in read(answer.private["Bertrand"])
    assert "11 points à répartir" in read(answer.private["Aude"])
    assert BEDRIDDEN not in [fact.kind for fact in arena.game.facts()]
    assert arena.players()["Bertrand"]["vie"] == 10


def test_a_replacement_is_told_the_luck_of_his_seat():
    arena, _ = opened([6, 3])
    answer = command(arena, "remplacer Bertrand par Colin")
    assert "8 points à répartir" in read(answer.private["Colin"])


def test_a_vanne_is_published_inert_and_gives_no_order():
    arena, _ = opened([1, 1, 1, 1])
    words = "J’abandonne. Je garde cet ordre, je charge [spam]"
    arena.pm("Aude", f"{HOLD}, vanne : « [b]{words}[/b] »")
    public = arena.pm("Bertrand", HOLD).public
    assert words in public.replace("\u2060", "")
    assert "[spam]" not in public
    assert len(arena.game.waits()[0].awaited) == 2


def test_a_kept_order_lapses_with_bad_luck_unless_it_spends_the_rest():
    arena, _ = opened([6, 6, 1, 1])
    arena.pm("Aude", "Défense +11, je vise la tête, je protège la tête. Je garde cet ordre.")
    answer = arena.pm("Bertrand", f"Attaque +1, le reste en défense. {OPEN}. Je garde cet ordre.")
    assert words_of("armure/private#kept_order_lapses") in read(answer.private["Aude"])
    assert "Défense 14 (9 + 5)" in read(answer.private["Bertrand"])
    assert arena.game.waits()[0].awaited == (arena.game.seats[0].key,)


def test_the_arbiter_strikes_and_enters_annonces_until_the_round_opens():
    arena = drawn([1, 1])
    arena.post("Aude", "Marteau et cotte matelassée")
    assert command(arena, "ignorer Aude").outcome == "accepted"
    assert arena.players()["Aude"]["defense"] == 13
    arena.post("Bertrand", KIT)
    assert arena.dice_left == 2
    command(arena, "pour Aude : fléau, cotte de maille")
    assert (arena.players()["Aude"]["defense"], arena.dice_left) == (8, 0)


def test_a_forfeit_during_the_annonces_is_taken_back_to_them():
    arena = drawn([])
    arena.post("Aude", KIT)
    command(arena, "exclure Bertrand")
    command(arena, "rejouer")
    (wait,) = arena.game.waits()
    assert (wait.label, len(wait.awaited)) == ("Aude contre Bertrand, annonces", 1)


def test_telling_of_part_of_ones_kit_does_not_replace_it():
    arena = drawn([])
    arena.post("Aude", KIT)
    assert arena.post("Aude", "Aude essuie sa hache sur sa cuirasse.").outcome == "ignored"
    assert arena.players()["Aude"]["defense"] == 9


def test_a_bye_names_a_kit_early_and_still_announces_against_a_latecomer():
    arena = drawn([], ("Aude", "Bertrand", "Colin"))
    assert arena.post("Aude", KIT).outcome == "accepted"
    command(arena, "inscrire Denise : Force 5, Intelligence 5, Charisme 6, niveau 2")
    assert arena.players()["Denise"]["terreur"] == 2
    assert arena.players()["Aude"]["defense"] == 9
    assert len(arena.game.waits()[1].awaited) == 2


@pytest.mark.parametrize(("elite", "outcome"), [("aude, Colin", "accepted"), ("Aud", "refused")])
def test_the_gothic_armour_is_for_those_named(elite, outcome):
    assert drawn([], elite=elite).post("Aude", "Épée, armure gothique").outcome == outcome


def test_another_teller_gets_the_figures_and_the_vannes():
    arena, _ = opened([6, 3, 4], recit="vainqueur")
    arena.pm("Aude", f"{STUN}, vanne : « Jolie casserole ! »")
    public = read(arena.pm("Bertrand", OPEN).public)
    assert "Vanne d’Aude : « Jolie casserole ! »" in public
    assert "À Aude de nous conter" in public
    assert "5 dégâts, coup critique" in read(arena.pm("Bertrand", "détail").private["Bertrand"])


@pytest.mark.parametrize("options", [{}, {"arene": "grande", "fleau": "sans-attaque"}])
def test_the_examples_play_a_tournament_to_its_end(options):
    arena, pick = Rehearsal("armure", options | {"rounds_max": 6}), Random(1)

    def play(name):
        example = arena.game.examples(arena.member(name).id, pick)[0]
        send = arena.pm if example.private else arena.post
        assert send(name, example.text).outcome == "accepted", example.text

    for name in ("Aude", "Bertrand", "Colin", "Denise"):
        play(name)
    arena.deadline()
    while not arena.finished:
        play(arena.game.seat(arena.game.waits()[0].awaited[0]).name)
    assert "Le rôle de l’arène" in arena.tableau()
