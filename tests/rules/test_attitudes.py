from random import Random

import pytest

from service.practice.rehearsal import Rehearsal
from tests.rules.shorthands import command, read
from tests.wording import words_of

NAMES = ("Oriane", "Colin", "Aude", "Renaud")


def drawn(dice, count=2, **options):
    duel = Rehearsal("attitudes", options, dice=dice)
    for name in NAMES[:count]:
        duel.post(name, "Je m'inscris")
    duel.deadline()
    return duel


def exchange(duel, first, second, names=NAMES):
    duel.pm(names[0], first)
    return duel.pm(names[1], second)


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        ("G1 A4 R1", (1, 4, 1)),
        ("Je m'inscris : Assaut 4, 1 dans les autres", (1, 4, 1)),
        ("Mes maîtrises : Assaut 4, merci", (0, 4, 0)),
        ("Je m'inscris (Force 8, Charisme 6, Intelligence 5)", (2, 2, 2)),
        ("Je m'inscris 1 4 1", "Je ne sais comment"),
        ("Je m'inscris, tout en assaut", "6 points en Assaut"),
        ("Je m'inscris (Garde 2, Attaque 4)", "Je ne sais comment"),
        ("Je m'inscris (Assaut 1, le reste en ruse)", "5 points en Ruse"),
        ("Je m'inscris (3 partout)", "9 points"),
        ("Je m'inscris (Assaut 3 ou 4)", "deux valeurs"),
        ("Je m'inscris (Garde -1, Assaut 4, Ruse 3)", "nombre entier"),
        ("Assaut 4, c'est permis ?", None),
        ("La garde a 3 hommes de plus ce soir", None),
    ],
)
def test_sign_ups(message, expected):
    duel = Rehearsal("attitudes", dice=[])
    answer = duel.post("Oriane", message)
    if isinstance(expected, tuple):
        assert tuple(duel.game.seats[0].mastery.values()) == expected
    else:
        assert answer.outcome == ("refused" if expected else "ignored")
        assert (expected or "") in read(answer.private.get("Oriane", ""))


def test_an_even_share_respects_the_ceiling():
    assert set(drawn([], points=20).game.seats[0].mastery.values()) == {4}


def test_a_kept_order_lapses_once_its_manoeuvre_has_no_object():
    duel = drawn([6, 6, 1])
    answer = exchange(duel, "Ruse, je le désarme. Je garde cet ordre.", "Garde")
    assert words_of("attitudes/private#kept_order_lapses") in read(answer.private["Oriane"])
    assert len(duel.game.waits()[0].awaited) == 2


def test_an_untried_manoeuvre_is_told_to_its_author_alone():
    duel = drawn([6, 1])
    assert "distraire" in duel.pm("Oriane", "Ruse, je le distrais").private["Oriane"]
    assert "distrai" not in duel.pm("Colin", "aide").private["Colin"].split("[quote]")[0]
    assert "distrai" not in duel.pm("Colin", "Ruse").public
    assert "distrai" not in duel.pm("Colin", "détail").private["Colin"]
    assert "Ruse, distraire" in read(duel.pm("Oriane", "détail").private["Oriane"])


def test_a_posted_order_is_refused_out_of_sight():
    answer = drawn([]).post("Oriane", "Ruse, distraire")
    assert answer.public == ""
    assert "message privé" in answer.private["Oriane"]


def test_past_attitudes_span_the_tournament_and_are_abridged_when_long():
    duel = drawn([6, 1] * 6, count=3, degats=0, degats_sans_arme=0, echanges_max=9)
    for attitude in ("Garde", "Ruse", "Ruse", "Garde", "Garde"):
        report = exchange(duel, attitude, attitude, NAMES[1:]).public
    assert "Garde, Ruse, Ruse, Garde, Garde." in read(report)
    duel.post("Aude", "J'abandonne")
    report = read(exchange(duel, "Assaut", "Assaut").public)
    assert "Oriane : vie 12. Attitudes jouées : Assaut." in report
    assert "Garde ×3, Assaut ×1, Ruse ×2 (GRRGG | A)" in report


def test_a_replayed_exchange_leaves_no_trace():
    duel = drawn([6, 6, 1])
    before = duel.game.tableau()
    exchange(duel, "Assaut, je détruis son armure", "Ruse")
    assert duel.game.tableau() != before
    assert "reprend à l’échange 1" in read(command(duel, "rejouer").public)
    assert duel.game.tableau() == before


def test_another_teller_is_left_the_tale():
    report = read(exchange(drawn([6, 1], vie=1, recit="vainqueur"), "Ruse", "Ruse").public)
    assert "Oriane en Ruse, Colin en Ruse : Oriane touche." in report
    assert "À Oriane de nous conter" in report


def test_the_examples_use_every_order_and_every_point():
    pick, game = Random(0), drawn([]).game
    assert len({game.examples(game.seats[0].member, pick)[0].text for _ in range(500)}) == 11
    duel = Rehearsal("attitudes", {"points": 11}, dice=[])
    for name in NAMES:
        duel.post(name, duel.game.examples(0, pick)[0].text)
    assert [sum(seat.mastery.values()) for seat in duel.game.seats] == [11] * 4


def test_traits():
    duel = Rehearsal("attitudes", dice=[])
    duel.post("Oriane", "Garde 1, Assaut 4, Ruse 1")
    duel.post("Colin", "Je m'inscris")
    assert [duel.game.traits(seat) for seat in duel.game.seats] == [
        {"Point fort": "Assaut", "Profil": "spécialiste"},
        {"Point fort": "aucun", "Profil": "polyvalent"},
    ]
