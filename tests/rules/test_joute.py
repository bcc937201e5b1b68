from collections import Counter
from random import Random

import pytest

from service.practice.rehearsal import Rehearsal
from tests.rules.lists import KNIGHTS, drawn, in_play, signed_up
from tests.rules.shorthands import command, read
from tests.wording import words_of
from tests.worker.world import HOLD, SIGN_UP, STRIKE


def test_a_kept_order_stands_for_the_match_and_is_no_miss():
    joute = drawn(passes_max=9)
    joute.pm("Aliénor", f"{HOLD}. Je garde cet ordre.")
    for _ in range(3):
        assert "Aliénor (ordre par défaut)" not in read(joute.pm("Gauvain", HOLD).public)
    assert joute.game.waits()[0].label.endswith("passe 4")


def test_an_order_can_be_kept_afterwards_and_a_new_one_ends_that():
    joute = drawn(passes_max=9)
    assert joute.pm("Aliénor", "je garde cet ordre").outcome == "refused"
    joute.pm("Aliénor", HOLD)
    joute.pm("Gauvain", HOLD)
    assert joute.pm("Aliénor", "je garde mon ordre").outcome == "accepted"
    assert joute.pm("Gauvain", HOLD).public
    joute.pm("Aliénor", HOLD)
    assert joute.pm("Gauvain", HOLD).public
    assert len(joute.game.waits()[0].awaited) == 2


def test_a_kept_order_lapses_when_halving_makes_it_illegal():
    joute = drawn(dice=[6, 6])
    joute.pm("Aliénor", f"{STRIKE}, je garde cet ordre")
    answer = joute.pm("Gauvain", STRIKE)
    assert words_of("common/private#kept_order_lapses") in read(answer.private["Aliénor"])
    assert len(joute.game.waits()[0].awaited) == 2


def test_two_absent_knights_leave_an_empty_place_and_a_bye():
    joute = drawn(4)
    joute.pm("Aliénor", STRIKE)
    joute.pm("Gauvain", HOLD)
    joute.deadline()
    joute.deadline()
    assert joute.game.winners() == {"champion": ["Aliénor"], "renommee": ["Aliénor"]}


def test_a_knight_who_leaves_between_matches_gives_his_next_opponent_a_bye():
    joute = drawn(3)
    joute.post("Aliénor", "J'abandonne.")
    joute.pm("Gauvain", STRIKE)
    joute.pm("Mahaut", HOLD)
    assert joute.game.winners()["champion"] == ["Gauvain"]
    assert joute.game.tableau()["renown"] == [{"name": "Gauvain", "points": 1}]


def test_one_knight_is_too_few():
    joute = signed_up(1)
    assert "annulée" in joute.deadline().public
    assert joute.game.winners() == {"champion": [], "renommee": []}


def test_a_bad_prayer_is_refused_alone_in_a_sign_up():
    joute = signed_up(0)
    answer = joute.post("Aliénor", f"{SIGN_UP} (prière : attaque et défense)")
    assert answer.outcome == "accepted"
    assert "sauf sur un point" in read(answer.private["Aliénor"])


def test_the_name_to_be_announced_by_is_cried():
    joute = signed_up()
    joute.post("Aliénor", "Annoncez-moi : dame Aliénor de Brie")
    assert "dame Aliénor de Brie contre Gauvain" in read(joute.deadline().public)


@pytest.mark.parametrize(("recit", "teller"), [("vainqueur", "Aliénor"), ("arbitre", "Arbitre")])
def test_someone_else_may_be_invited_to_tell_the_tale(recit, teller):
    joute = drawn(recit=recit)
    joute.pm("Aliénor", STRIKE)
    report = read(joute.pm("Gauvain", HOLD).public)
    assert f"À {teller} de nous conter" in report
    assert "attaque 14" in report
    assert "trompettes" not in report


def test_a_knight_may_tell_of_a_pass_in_the_topic():
    tale = "Aliénor visa la tête de son rival, tout en protégeant son flanc."
    assert drawn().post("Aliénor", tale).outcome == "ignored"


def test_an_order_posted_in_the_topic_is_not_repeated():
    answer = drawn().post("Aliénor", "Attaque 7, Défense 11, je vise le cou, je protège le cou")
    assert "message privé" in answer.private["Aliénor"]
    assert answer.public == ""


def test_detail_gives_the_last_pass_with_its_sums():
    joute = drawn()
    assert "n’a encore été résolu" in read(joute.pm("Gauvain", "détail").private["Gauvain"])
    joute.pm("Aliénor", STRIKE)
    joute.pm("Gauvain", HOLD)
    detail = read(joute.pm("Gauvain", "détail").private["Gauvain"])
    assert "Son attaque de 14 contre votre défense de 13 : vous tombez" in detail


def test_the_real_shuffle_is_fair():
    byes = Counter()
    for seed in range(300):
        joute = Rehearsal("joute", {"joueurs_max": 3}, seed=str(seed))
        for name in KNIGHTS[:3]:
            joute.post(name, SIGN_UP)
        byes.update(joute.game.bracket()[0]["byes"])
    assert all(75 <= byes[name] <= 125 for name in KNIGHTS[:3])


@pytest.mark.parametrize("seed", range(4))
def test_random_play_always_ends_and_every_example_is_accepted(seed):
    pick = Random(seed)
    joute = Rehearsal(
        "joute", {"categorie": pick.choice(["libre", "petite", "grande"])}, seed=str(seed)
    )
    names = [f"Chevalier {letter * 3}" for letter in "abcdefghi"[: pick.randint(2, 9)]]

    def play(name):
        example = pick.choice(joute.game.examples(joute.member(name).id, pick))
        return (joute.pm if example.private else joute.post)(name, example.text)

    assert all(play(name).outcome == "accepted" for name in names)
    joute.deadline()
    for _ in range(1000):
        if joute.finished:
            break
        name, luck = pick.choice(in_play(joute)), pick.random()
        if luck < 0.05:
            joute.deadline()
        elif luck < 0.07:
            joute.post(name, "Je capitule.")
        elif luck < 0.1:
            command(joute, "rejouer")
        elif luck < 0.2:
            before = joute.opened.record.state
            assert (
                joute.pm(name, "Attaque 99, je vise le cou, je protège le cou").outcome == "refused"
            )
            assert joute.opened.record.state == before
        else:
            assert play(name).outcome == "accepted"
    assert joute.finished
    assert joute.game.winners()["champion"] == in_play(joute)
    assert "La partie est finie" in joute.tableau()


@pytest.mark.parametrize(
    ("numbers", "reason"),
    [
        ("7/11", "Je ne sais où porter 7 et 11"),
        ("Attaque 7 et 11", "Je ne sais où porter 11"),
        ("Attaque 6 ou 7", "deux nombres"),
        ("Attaque 5 + 2 = 8", "Je ne sais où porter +2 et 8"),
        ("Attaque 6,5", "nombre entier"),
    ],
)
def test_a_number_is_never_dropped_or_guessed(numbers, reason):
    answer = drawn().pm("Aliénor", f"{numbers}, je vise le cou, je protège le cou")
    assert answer.outcome == "refused"
    assert reason in read(answer.private["Aliénor"])


def test_an_annonce_with_an_unclear_prayer_changes_nothing():
    joute = drawn()
    answer = joute.post("Aliénor", "Je porte les couleurs d'Ysabeau et je prie Christos.")
    assert answer.outcome == "refused"
    assert "Ysabeau" not in joute.tableau()


def test_traits():
    joute = signed_up(0)
    joute.post("Aliénor", "Je m'inscris (F8 C7 I3) (prière : défense)")
    assert joute.game.traits(joute.game.seats[0]) == {
        "Force": "8 à 10",
        "Charisme": "4 à 7",
        "Intelligence": "0 à 3",
        "Prière": "défense",
    }
