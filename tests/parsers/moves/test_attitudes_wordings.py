"""Wordings of the trois attitudes, model-labelled from the rules."""

import pytest

from parsers.moves import attitudes
from parsers.moves.attitudes import Order
from tests.parsers.moves.shorthands import Reader

READER = Reader(attitudes, "Oriane", ["Colin"])
ORDERS = {
    "garde": [
        "gadre",
        "Je me tiens sur mes gardes",
        "Garde, j'attends son assaut.",
        "Je pense qu'il va jouer Assaut, donc Garde.",
        "Je remplace Ruse par Garde",
        "Ni ruse ni assaut : garde.",
        "Je suis désarmée, donc Garde",
        "Garde, il va vouloir me désarmer",
        "Garde, je recule d'un pas",
        "Colin va sûrement tenter l'assaut. Je prends la garde.",
    ],
    "assaut": [
        "Assaut, prends garde à toi !",
        "Assaut, je garde cet ordre",
        "Je garde l'assaut",
        "Oriane serre la garde de son épée et se rue à l'assaut.",
        "Elle feint de se mettre en garde.\n(HRP : Assaut)",
        "Assaut sans le désarmer",
        "Assaut, manœuvre : aucune",
        "Assaut, mon arme est détruite",
    ],
    "ruse": [
        "Je vais ruser",
        "Ruse pour tromper sa garde",
        "Ruse. En garde, messire !",
        "Il se met en garde à chaque fois, donc ruse",
        "Ruse, je fais semblant de tomber",
    ],
    "assaut, faire reculer": [
        "Assaut (recul)",
        "Assaut, je le repousse",
    ],
    "assaut, désarmer": ["Assaut, je fais tomber son arme", "Assaut. Je lui arrache son épée."],
    "assaut, détruire l’arme": ["Assaut, je détruis son arme, pas son armure"],
    "assaut, détruire l’armure": ["En cas de succès je fracasse sa cuirasse. Assaut."],
    "ruse, faire tomber": [
        "Ruse, je le fais tomber au lieu de le désarmer",
        "Oriane ruse et fait tomber Colin.",
    ],
    "ruse, distraire": ["Ruse, je fais diversion", "Ruse en le distrayant"],
    "ruse, ignorer l’armure": ["Ruse, jignore son amure", "Ruse, je vise le défaut de sa cuirasse"],
    "garde, ruse": ["Garde ou bien Ruse", "Garde\nRuse", "Garde, puis je passe à la ruse"],
}


def order(message):
    return READER.best(message, Order, is_private=True)


@pytest.mark.parametrize(
    ("message", "reading"), [(m, reading) for reading, messages in ORDERS.items() for m in messages]
)
def test_an_order(message, reading):
    move = order(message)
    assert ", ".join((*move.attitudes, *move.manoeuvres)) == reading


@pytest.mark.parametrize(
    "message",
    [
        "Assaut ?",
        "Surtout pas garde",
        "J'hésite entre garde et ruse",
        "Que Dieu vous garde",
        "Je garde mes forces",
    ],
)
def test_no_order(message):
    move = READER.sure(message, Order, is_private=True)
    assert move is None


@pytest.mark.parametrize(
    "message",
    [
        "Assaut, je détruis son bouclier",
        "Ruse, manœuvre : je lui vole sa bourse",
        "Assaut, je brise son arme ou son armure",
        "Ruse, s'il est en garde je le fais tomber",
        "Ruse, je le désarme s'il lui reste plus de 5 pv",
        "Ruse, s'il joue Assaut je le fais tomber",
    ],
)
def test_a_manoeuvre_is_never_dropped_in_silence(message):
    assert order(message)
    assert READER.sure(message, Order, is_private=True) is None


@pytest.mark.parametrize(
    ("message", "is_an_order"),
    [
        ("Ruse, merci", True),
        ("Pour moi ce sera ruse", True),
        ("Elle salue.\n((Garde))", True),
        ("Assaut, je le désarme", True),
        ("En garde, messire !", False),
        ("Garde, arrêtez cet homme !", False),
        ("La ruse, voilà l'arme des faibles.", False),
        ("Encore une ruse et je te désarme", False),
        ("J'aurais dû choisir la garde.", False),
        ("J'ai choisi l'assaut au tour précédent, quelle erreur", False),
        ("(HRP : la garde réduit les dégâts de 1)", False),
    ],
)
def test_in_the_topic_an_order_is_told_from_role_play(message, is_an_order):
    assert bool(READER.sure(message, Order)) is is_an_order


def test_an_attitude_may_be_kept_by_its_name():
    assert order("Ruse, et je garde cette attitude jusqu'à la fin").keeps
    assert not order("Ruse, je garde mon choix secret").keeps


@pytest.mark.parametrize(
    ("message", "manoeuvres"),
    [
        ("Assaut, je doute qu’il recule", ()),
    ],
)
def test_a_manoeuvre_wished_for_or_set_against_another(message, manoeuvres):
    assert order(message).manoeuvres == manoeuvres
