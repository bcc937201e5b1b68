"""The wordings and their readings are model-labelled."""

import pytest

from parsers.moves import armure
from parsers.moves.armure_annonce import Annonce
from parsers.moves.sign_up import SignUp
from tests.parsers.moves.shorthands import NEWCOMER, Reader

READER = Reader(armure, "Aude", ["Bertrand"], scene=armure.Scene(True, False, False))


def order(message):
    return READER.best(message, armure.Order, is_private=True)


@pytest.mark.parametrize(
    ("message", "levels"),
    [
        ("niveau 3, force 5, intelligence 4", [3]),
        ("F5 I4 C2 N2", [2]),
        ("5 force 4 intelligence 2 charisme lvl 1", [1]),
        ("Charisme 2, troisième niveau", [3]),
        ("niveau IV", [4]),
        ("nivaeu 2 ou 3", [2, 3]),
        ("Force 5, et un bon niveau", []),
    ],
)
def test_levels(message, levels):
    assert READER.best(f"Je m'inscris. {message}", SignUp, **NEWCOMER).values["niveau"] == tuple(
        levels
    )


@pytest.mark.parametrize(
    ("message", "carried"),
    [
        ("Épée + écu, haubert", "épée, bouclier, cotte de maille"),
        ("Aude entre en plates, une hache dans chaque main.", "hache, hache, armure de plate"),
        ("J’entre avec une épée longue et une épée courte", "épée, épée"),
        ("Me voici, épée au poing, en gambison ! Mon épée a soif.", "épée, cotte matelassée"),
        ("Je troque mon épée contre un martau, sans bouclier", "marteau"),
        ("Arme : fléau\nBouclier : non\nArmure : maille", "fléau, cotte de maille"),
        ("Face au marteau de Bertrand, je choisis la hache. Gare à ton bouclier !", "hache"),
        ("Je n’ai qu’une hache et une cuirasse", "hache, cuirasse"),
        ("Aude ôte son manteau, lâche sa bague et prend place.", ""),
        ("Peut-on prendre un fléau avec une cotte de maille ?", ""),
        ("Bertrand entre avec sa hache et sa cuirasse.", ""),
        ("Je n’entre pas avec ma hache et ma cuirasse.", ""),
    ],
)
def test_what_an_annonce_carries(message, carried):
    move = READER.best(message, Annonce)
    items = [*move.weapons, *["bouclier"] * move.shield, *move.armours] if move else []
    assert ", ".join(items) == carried


@pytest.mark.parametrize(
    "message", ["Je viens de réparer mon bouclier.", "Je porte un coup de hache au mannequin."]
)
def test_talk_of_arms_declares_nothing(message):
    assert not READER.sure(message, Annonce)


@pytest.mark.parametrize(
    ("message", "aimed", "guarded"),
    [
        ("vise tete protege torse", "tête", "torse"),
        ("je garde la tête froide, je vise le torse et le bras", "torse, None", ""),
        ("je vise les jambes, tête et torse protégés", "jambes", "tête, torse"),
        ("torse visé et tête protégée", "torse", "tête"),
        ("c’est la tête que je vise, et le torse que je protège", "tête", "torse"),
        ("je vise et protège le torse", "torse", "torse"),
        ("Attaque : +4 (torse)\nDéfense : +2 (tête et jambes)", "torse", "tête, jambes"),
        ("je protège le torse, la dague aux jambes, l’épée à la tête", "jambes, tête", "torse"),
        ("je vise son bras armé et celui du bouclier", "bras d’arme, bras du bouclier", ""),
        ("je ne vise pas la tête mais les jmabes", "jambes", ""),
        ("je vise :\n- la tête\n- les jambes\nje couvre :\n- le torse", "tête, jambes", "torse"),
    ],
)
def test_zones(message, aimed, guarded):
    move = order(message)
    read = [", ".join(str(m.zone) for m in role) for role in (move.aimed, move.guarded)]
    assert read == [aimed, guarded]


@pytest.mark.parametrize(
    ("words", "actions"),
    [
        ("charge (3)", "charge"),
        ("3 pour la charge", "charge"),
        ("j’esquive sa charge", "esquive"),
        ("esquive (au cas où il charge)", "esquive"),
        ("Charge : non\nEsquive : oui\nVanne : non", "esquive"),
        ("Debout ! Je reprends mon arme", "se relever, récupérer"),
        ("sans me relever, je ramasse l’épée", "récupérer"),
        ("je relève ma visière, je récupère mon souffle et je me charge de lui", ""),
    ],
)
def test_actions_leave_the_rest_of_the_order_alone(words, actions):
    move = order(f"{words}, attaque +4, je vise la tête")
    assert ", ".join(move.actions) == actions
    assert [figure.value for figure in move.attack] == [4]
    assert (move.unlabelled, len(move.aimed)) == ((), 1)


@pytest.mark.parametrize(
    ("message", "words"),
    [
        ("vanne (1 pt) : « On vous dit « le Mou », non ? »", ("On vous dit « le Mou », non ?",)),
        ("« Gros tas ! » (c’est ma vanne)", ("Gros tas !",)),
        ("Vane : votre cheval est plus fin", ("votre cheval est plus fin",)),
        ("Pas de vanne. « Je vise la tête »", ()),
    ],
)
def test_the_words_of_a_vanne(message, words):
    assert order(message).vannes == words


def test_a_vanne_without_quotation_marks_does_not_swallow_an_order():
    assert order("Vanne : gros tas, attaque +4, je vise la tête").vannes == ("",)


@pytest.mark.parametrize(
    ("message", "actions"),
    [
        ("Il va sans doute charger. J’esquive.", ("esquive",)),
        ("Elle risque d’esquiver, mais je charge", ("charge",)),
        ("Aude prend son élan, elle va charger.", ("charge",)),
        ("Aude relève la tête. Charge.", ("charge",)),
    ],
)
def test_a_forecast_or_a_gesture_is_no_action(message, actions):
    assert order(message).actions == actions


def test_two_verbs_share_a_whole_list_of_zones():
    move = order("Je vise et je protège le torse et les jambes")
    assert [m.zone for m in move.aimed] == [m.zone for m in move.guarded] == ["torse", "jambes"]


def test_either_arm_is_asked_about():
    message = "Je vise le bras droit ou gauche, je protège la tête"
    assert order(message)
    assert READER.sure(message, armure.Order, is_private=True) is None
