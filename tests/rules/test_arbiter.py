"""The commands that every game shares, tried on a joute."""

import pytest

from service.practice.rehearsal import ARBITER
from tests.rules.lists import drawn, in_play, signed_up
from tests.rules.shorthands import command, read
from tests.wording import words_of
from tests.worker.world import HOLD, SIGN_UP, STRIKE


def fight(joute, winner, loser):
    joute.pm(winner, STRIKE)
    return joute.pm(loser, HOLD)


@pytest.mark.parametrize(
    ("line", "announcement"),
    [
        ("clore", "met fin à l’attente"),
        ("prolonger de 36h", "1 jour et 12 heures de plus"),
        ("pause", "arrête l’horloge"),
        ("pause\nreprendre", "remet l’horloge en marche"),
        ("exclure gauv", "l’exclusion de Gauvain"),
        ("remplacer Gauvain par Yvain", "Yvain prend la place de Gauvain"),
        ("inscrire Yvain : F5 C5 I5", "affrontera Aliénor"),
        (f"pour Gauvain : {STRIKE}", "un coup pour Gauvain"),
        ("arrêter\nconfirmer", "sans vainqueur"),
        ("arbitre : Bailli", "désormais à Arbitre et Bailli"),
    ],
)
def test_a_command_is_answered_and_announced(line, announcement):
    answer = command(drawn(3), line)
    assert answer.outcome == "accepted"
    assert announcement in read(answer.public)
    assert answer.private[ARBITER]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("prolonger", "Il me faut une durée"),
        ("prolonger 24", "Il me faut une durée"),
        ("reprendre", "n’est pas arrêtée"),
        ("exclure Lancelot", "ne désigne personne"),
        ("exclure", "Il me manque un nom"),
        ("remplacer Gauvain", "deux noms"),
        ("remplacer Gauvain par Aliénor", "a déjà un rôle"),
        ("remplacer Gauvain par Arbitre", "a déjà un rôle"),
        ("inscrire Yvain : F5 C5 I5", "aucune place"),
        ("pour Gauvain : bonjour", "aucun coup de Gauvain"),
        ("pour Gauvain : Attaque 30, je vise le cou, je protège le cou", "Attaque …"),
        ("admettre Gauvain", "aucun message modifié"),
        ("ignorer Gauvain", "déjà produit son effet"),
        ("ignorer Yvain", "aucun coup posté"),
        ("rejouer", "pas de résultat"),
        ("corriger Gauvain +2 : oubli", "pas de score"),
        ("corriger Gauvain", "avec leur signe"),
        ("note Gauvain : rime", "pas de texte à noter"),
        ("confirmer", "rien à vous faire confirmer"),
        ("renvoyer", "Rien de tel"),
        ("arbitre : Gauvain", "a déjà un rôle"),
        ("arbitre : Bailli à la place de Sénéchal", "n’arbitre pas"),
        ("faites au mieux", "Vos commandes"),
    ],
)
def test_a_refused_command_says_why_and_changes_nothing(line, reason):
    joute = drawn()
    before = joute.opened.record
    answer = command(joute, line)
    assert (answer.outcome, answer.public) == ("refused", "")
    assert reason in read(answer.private[ARBITER])
    assert (joute.opened.record.state, joute.opened.record.timers) == (
        before.state,
        before.timers,
    )


def test_each_line_stands_or_falls_alone():
    joute = drawn()
    answer = command(joute, "prolonger beaucoup\ngalipette\npause")
    assert answer.outcome == "accepted"
    assert read(answer.private[ARBITER]).count("je n’ai rien fait") == 2
    assert joute.opened.record.paused_at is not None


def test_commands_are_the_arbiters_and_go_by_pm():
    joute = signed_up()
    assert joute.pm("Aliénor", "clore").outcome == "refused"
    assert joute.post(ARBITER, "clore").outcome == "ignored"
    assert joute.post(ARBITER, SIGN_UP).outcome == "refused"
    assert joute.game.state.stage == "inscriptions"


def test_a_move_entered_for_a_player_stays_secret_and_is_acknowledged_to_him():
    answer = command(drawn(), f"pour Gauvain : {STRIKE}")
    assert "Attaque 9" in read(answer.private["Gauvain"])
    assert "tête" not in answer.public


def test_nothing_resolves_during_a_pause_but_by_clore():
    joute = drawn()
    command(joute, "pause")
    fight(joute, "Aliénor", "Gauvain")
    joute.deadline()
    assert not joute.finished
    command(joute, "clore")
    assert joute.finished


def test_a_substitute_takes_the_seat_as_it_stands():
    joute = drawn()
    joute.pm("Gauvain", STRIKE)
    command(joute, "remplacer Gauvain par Yvain")
    assert joute.pm("Gauvain", HOLD).outcome == "refused"
    joute.pm("Aliénor", HOLD)
    assert joute.game.winners()["champion"] == ["Yvain"]


def test_exclusion_before_the_draw_frees_the_place():
    joute = signed_up(3)
    command(joute, "exclure Gauvain")
    assert list(joute.players()) == ["Aliénor", "Mahaut"]


def test_a_late_sign_up_can_be_admitted_against_a_bye():
    joute = drawn(3)
    assert joute.post("Yvain", SIGN_UP).outcome == "refused"
    assert command(joute, "admettre Yvain").outcome == "accepted"
    fight(joute, "Yvain", "Aliénor")
    assert in_play(joute) == ["Gauvain", "Mahaut", "Yvain"]


def test_striking_a_second_sign_up_restores_the_first():
    joute = signed_up()
    joute.post("Aliénor", "Force 1, Charisme 1, Intelligence 1")
    command(joute, "ignorer Aliénor\nignorer Gauvain")
    assert {name: standing["force"] for name, standing in joute.players().items()} == {"Aliénor": 5}


def test_striking_an_annonce_restores_the_one_before():
    joute = drawn()
    joute.post("Aliénor", "(honneur : Ysabeau)")
    joute.post("Aliénor", "(honneur : Guenièvre) (prière : attaque)")
    command(joute, "ignorer Aliénor")
    fight(joute, "Aliénor", "Gauvain")
    assert joute.game.winners()["renommee"] == ["Ysabeau"]


def test_a_replay_takes_back_one_match_and_rolls_new_dice():
    joute = drawn(4, dice=[1, 2])
    joute.post("Aliénor", "(prière : attaque)")
    fight(joute, "Aliénor", "Gauvain")
    joute.pm("Mahaut", HOLD)
    joute.pm("Thibaut", HOLD)
    joute.pm("Mahaut", STRIKE)
    command(joute, "rejouer Gauvain")
    assert in_play(joute) == ["Aliénor", "Gauvain", "Mahaut", "Thibaut"]
    assert command(joute, "rejouer Gauvain").outcome == "refused"
    assert "dé n° 2" in read(fight(joute, "Gauvain", "Aliénor").public)
    joute.pm("Thibaut", HOLD)
    assert in_play(joute) == ["Gauvain", "Mahaut"]
    changes = read(command(joute, "rejouer").private[ARBITER])
    assert "• Thibaut : revient en lice." in changes
    assert "N’a plus lieu : Gauvain contre Mahaut, passe 1." in changes


def test_a_replayed_final_goes_on_with_a_seed_that_nobody_knows():
    joute = drawn()
    fight(joute, "Aliénor", "Gauvain")
    assert words_of("common/topic#seed_renewed") in read(command(joute, "rejouer").public)
    assert joute.game.winners() == {"champion": [], "renommee": []}
    first, second = joute.opened.record.seeds
    closing = fight(joute, "Gauvain", "Aliénor").public
    assert first.value != second.value
    assert second.value in closing


def test_stopping_needs_its_confirmation_next():
    joute = drawn()
    assert command(joute, "arrêter").public == command(joute, "arrêter").public == ""
    command(joute, "prolonger 1h")
    assert command(joute, "confirmer").outcome == "refused"
    command(joute, "arrêter")
    command(joute, "oui")
    assert joute.finished
    assert joute.game.winners() == {"champion": [], "renommee": []}
    assert command(joute, "rejouer").outcome == "refused"


def test_talk_of_the_game_troubles_nobody():
    joute = signed_up()
    answer = joute.post("Yvain", "Puis-je m'inscrire ?")
    assert (answer.outcome, answer.public, answer.private) == ("ignored", "", {})
