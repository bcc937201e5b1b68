import re
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from parsers.moves.escrime_coups import Style
from service.practice.rehearsal import ARBITER, Rehearsal
from service.rules.core.events import Channel, Message, Revised
from tests.rules.lists import in_play
from tests.rules.shorthands import command, read

PAGE = Path(__file__).parents[2] / "docs" / "regles" / "escrime.md"


def drawn(names=("Oriane", "Renaud"), charisme=6, **options):
    duel = Rehearsal("escrime", options, dice=[])
    for name in names:
        duel.post(name, f"Je m'inscris (Force 8, Intelligence 6, Charisme {charisme})")
    duel.deadline()
    return duel


def in_assault(**options):
    duel = drawn(**options)
    duel.deadline()
    return duel


def bantering():
    duel = drawn()
    duel.post("Oriane", "Vous êtes bien pâle. (garde tierce, vanne)")
    duel.post("Renaud", "C'est l'ennui. (vanne) ((désolé du retard))")
    return duel


def scores(duel, field="excellence"):
    return [standing[field] for standing in duel.players().values()]


def seen_by_others(order):
    duel = in_assault(rounds=2)
    duel.pm("Oriane", order)
    answer = duel.pm("Renaud", "Défense = 5, garde prime, Parade bras")
    asked = [duel.pm("Renaud", words).private["Renaud"] for words in ("détail", "aide")]
    return answer.public, answer.private, duel.tableau(), asked, duel.players()


def test_a_secret_depassement_cannot_be_told_from_an_honest_order():
    honest = "Attaque = 4, Défense = 5\nAttaque 1 Torse (fente)"
    cheating = (
        "Attaque = 6, dépassement 2, garde seconde, Parade ventre, Parade torse\n"
        "Attaque 1 Bras\nAttaque 2 Ventre\nAttaque 3 Torse\nCoup 4 (fente)"
    )
    assert seen_by_others(cheating) == seen_by_others(honest)
    assert "touche simple (+1) au torse" in read(seen_by_others(honest)[0])
    assert "estafilade" in seen_by_others("dépassement 3, Attaque 1 Torse")[0]


def test_detail_gives_a_fencer_his_own_sums():
    duel = in_assault()
    duel.pm("Oriane", "Attaque = 7, dépassement 2, garde tierce, Attaque 1 Torse (fente)")
    duel.pm("Renaud", "Défense = 6")
    detail = read(duel.pm("Oriane", "détail").private["Oriane"])
    assert "9 (base 4, dépassement +2, Intelligence +1, fente +2) ; touche d’expert" in detail
    assert "Épaule : 2 (garde +2)" in detail


def test_overspending_is_refused_with_the_sum_line_by_line():
    order = "Attaque = 7, Défense = 2, Parade bras\nAttaque 1 Torse (fente, riposte)"
    refusal = read(in_assault().pm("Oriane", order).private["Oriane"])
    assert re.findall("• (.*)", refusal) == [
        "Attaque portée de 4 (votre base) à 7 : 3",
        "Défense portée de 0 à 2 : 2",
        "Parade au bras : 1",
        "Coup 1, attaque au torse : 1",
        "Total : 7, soit 1 de trop",
        "Coup 1, fente : 3",
        "Coup 1, riposte : 4",
        "Total : 7, soit 1 de trop",
    ]


def test_an_order_in_the_topic_is_refused_unrepeated_and_role_play_is_ignored():
    duel = in_assault()
    answer = duel.post("Oriane", "Attaque = 5, Attaque 1 Ventre (esquive 6 épaule)")
    assert (answer.outcome, "esquive 6" in answer.public) == ("refused", False)
    assert duel.post("Oriane", "J'attaque au ventre, d'une belle fente !").outcome == "ignored"
    assert duel.post("Oriane", "(garde prime, vanne)").outcome == "refused"


def test_a_kept_order_and_its_garde_stand_and_a_coin_ends_a_dead_heat():
    duel = in_assault()
    duel.pm("Oriane", "Défense = 2, garde quinte. Je garde cet ordre.")
    for _ in range(3):
        answer = duel.pm("Renaud", "Attaque 1 Torse")
    assert ("la pièce désigne Oriane" in answer.public, in_play(duel)) == (True, ["Oriane"])


def test_the_digest_gives_both_texts_and_a_line_to_complete():
    digest = read(command(bantering(), "file").private[ARBITER])
    quoted = re.findall("│ (.*)", digest)
    assert quoted == ["Vous êtes bien pâle.", "C'est l'ennui.", "vanne 1 : …"]


def test_a_verdict_shows_nowhere_before_the_duel_ends():
    def after(verdict):
        duel = bantering()
        answers = [command(duel, f"vanne 1 : {verdict}"), duel.post("Oriane", "Fat ! (vanne)")]
        return [a.public for a in answers], duel.tableau(), duel.pm("Renaud", "aide").private

    assert after("Oriane") == after("Renaud") == after("égalité")


def test_replayed_verdicts_go_back_to_the_queue_and_a_correction_stays():
    duel = bantering()
    duel.post("Oriane", "(j'attaque)")
    assert command(duel, "clore").outcome == "refused"
    command(duel, "vanne 1 : Oriane\ncorriger Renaud +1 : panache")
    assert (scores(duel), scores(duel, "style")) == ([3, 1], [6, 5])
    command(duel, "corriger Renaud +1 : encore\nrejouer")
    assert [(one.given, one.waits) for one in duel.game.submissions()] == [(("Oriane",), True)]
    command(duel, "vanne 1 : Renaud")
    assert (scores(duel), scores(duel, "style")) == ([0, 5], [5, 6])


def test_replaying_gives_back_a_missed_turn_and_takes_back_cruelty():
    duel = drawn()
    duel.post("Oriane", "Fat ! (vanne)")
    duel.deadline()
    command(duel, "rejouer")
    command(duel, "pour Renaud : (garde prime, j'attaque)")
    assert scores(duel, "initiative") == [False, True]
    duel.pm("Oriane", "Attaque 1 Torse (coup vicieux)")
    duel.pm("Renaud", "Défense 6")
    assert (duel.finished, scores(duel, "cruaute")) == (True, [1, 0])
    assert "On reprend au round 1" in command(duel, "rejouer").public
    assert (duel.finished, scores(duel, "cruaute")) == (False, [0, 0])


def test_a_vanne_is_withdrawn_by_its_author_until_answered_and_then_by_the_arbiter():
    duel = bantering()
    assert duel.post("Oriane", "Ce n'était pas mon rp").outcome == "refused"
    assert duel.pm("Renaud", "Ce n'était pas mon rp").outcome == "accepted"
    assert duel.game.submissions() == []
    duel.post("Renaud", "Et vous, bien rouge. (vanne)")
    command(duel, "ignorer Oriane")
    assert (duel.game.submissions(), scores(duel, "initiative")) == ([], [False, False])


def test_an_admitted_edit_is_judged_afresh():
    duel = bantering()
    command(duel, "vanne 1 : Renaud")
    (before,) = duel.game.submissions()
    said = Message(duel.now, duel.member("Oriane"), Channel.TOPIC, "Vous êtes vert. (vanne)")
    duel.apply(Revised(replace(said, post=before.post), duel.now, was_accepted=True))
    command(duel, "admettre Oriane")
    (after,) = duel.game.submissions()
    assert (after.text, after.given, after.id == before.id) == ("Vous êtes vert.", None, False)


def test_a_latecomer_prepares_against_the_bye():
    duel = drawn(("Oriane", "Renaud", "Sibylle"))
    assert duel.post("Oriane", "(j'attaque)").outcome == "refused"
    command(duel, "inscrire Aymeric : Force 5, Intelligence 5, Charisme 5")
    assert duel.post("Aymeric", "(j'attaque)").outcome == "accepted"
    assert duel.players()["Aymeric"]["initiative"]


def test_the_examples_use_every_style():
    game, pick = in_assault().game, Random(0)
    texts = " ".join(game.examples(game.seats[0].member, pick)[0].text for _ in range(300))
    assert [style for style in Style if style not in texts] == []


@pytest.mark.parametrize("recit", ["vainqueur", "arbitre"])
def test_another_teller_gets_the_figures_alone(recit):
    duel = in_assault(recit=recit)
    duel.pm("Oriane", "Attaque 1 Torse")
    public = read(duel.pm("Renaud", "Défense 1").public)
    assert public.split("\n\n")[0] == "Oriane contre Renaud, round 1"
    assert "de nous conter ce combat" in public


def test_the_orders_on_the_players_page_are_accepted():
    page = PAGE.read_text(encoding="utf-8")
    orders = re.findall(r"```ordre\n([^`]+)", page) + re.findall(
        r"`((?:Attaque|Coup) [^`]+)`", page
    )
    duel = in_assault(charisme=8)
    assert len(orders) == 4
    assert [order for order in orders if duel.pm("Oriane", order).outcome != "accepted"] == []
