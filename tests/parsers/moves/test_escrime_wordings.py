"""Model-labelled wordings of the escrime's orders and acts."""

import pytest

from parsers.moves import escrime
from parsers.moves.escrime import Act
from parsers.moves.escrime_order import Order
from service.rules.core.notices import Refusal
from service.rules.games.escrime.options import EscrimeOptions
from service.rules.games.escrime.orders import order_of
from service.rules.games.escrime.state import Fencer
from service.writing.renderer import Renderer, Setting
from tests.parsers.moves.shorthands import Reader

FENCER = Fencer(key=1, member=1, name="Oriane", force=8, intelligence=10, charisme=10)
READER = Reader(escrime, "Oriane", ["Renaud"], scene=escrime.Scene(True, True))
IN_THE_ASSAULT = {"is_private": True, "scene": escrime.Scene(False, True)}
SCRIBE = Renderer(Setting("phpbb3", "https://forum.test/", "UTC"), "escrime", {"tableau": None})


def order(message):
    return order_of(READER.best(message, Order, **IN_THE_ASSAULT), FENCER, 10, EscrimeOptions())


@pytest.mark.parametrize(
    ("wording", "plainly"),
    [
        ("Attaque=6,Défense=2,Attaque1 Torse(fente)", "Att +2, Déf +2, Attaque 1 Torse (fente)"),
        ("J'attaque le torse (Attaque 6, Défense 2)", "Att +2, Déf +2, Attaque 1 Torse"),
        ("Défense 3\nen seconde", "Déf +3, garde seconde"),
        ("Défense 3\nDessous", "Déf +3, garde prime"),
        ("Défense 3. Attendez une seconde.", "Déf +3"),
        ("Défense 3, je quitte la tierce pour la garde prime", "Déf +3, garde prime"),
        ("Défense 3\nje bloque le ventre", "Déf +3, Parade ventre"),
        ("Attaque 1 bras\nIl va sûrement viser mon épaule.", "Attaque 1 Bras"),
        ("Attaque 1 bras\nj'utilise toute ma force", "dépassement 4, Attaque 1 Bras"),
        ("Attaque 1 bras\n(je garde cet ordre pour la suite)", "Attaque 1 Bras"),
        ("Attaque 1 bras (2 points d'esquive au torse)", "Attaque 1 Bras (esquive 2 torse)"),
        ("Coup 1 (parade circulaire basse sur le ventre)", "Coup 1 (parade circulaire basse)"),
        ("Tout en défense, parade torse", "Déf +9, Parade torse"),
        ("Attaque 5 + 2 de dépassement, attaque torse", "Att +1, dépassement 2, Attaque 1 Torse"),
        ("Attaque +1, dépassement, attaque torse", "Attaque = 9, dépassement 4, Attaque 1 Torse"),
        ("Attaque 7, dépassement : non\nattaque torse", "Att +3, Attaque 1 Torse"),
        ("Attaque 6 (après répartition, en indiquant s'il y a dépassement)\n1) bras",
         "Att +2, Attaque 1 Bras"),
        ("Parades :\n1) ventre\n2) bras\nAttaques :\n- torse (fente)\n- épaule",
         "Parade ventre, Parade bras, Attaque 1 Torse (fente), Attaque 2 Épaule"),
        ("j'attaque deux fois le ventre", "Attaque 1 Ventre, Attaque 2 Ventre"),
        ("Une fente au ventre, puis une feinte au bras.",
         "Attaque 1 Ventre (fente), Attaque 2 Bras (feinte)"),
        ("2ème attaque : bras\n1ère attaque : trose", "Attaque 1 Torse, Attaque 2 Bras"),
        ("Attaque 1 torse (fente 3, esquive bras 2)", "Attaque 1 Torse (fente, esquive 2 bras)"),
        ("Attaque 1 bras (parade circulaire haute (contre de sixte))",
         "Attaque 1 Bras (contre de sixte)"),
        ("Défense 3, garde seconde (protège le bras)", "Déf +3, garde dehors"),
        ("Je pense qu'il va viser le bras. Défense 3, parade bras", "Déf +3, Parade bras"),
        ("Oriane roule des épaules. Défense 3. Est-ce que la fente porte au bras ?", "Déf +3"),
    ],
)  # fmt: skip
def test_an_order_is_read_in_its_many_wordings(wording, plainly):
    assert order(wording) == order(plainly)


@pytest.mark.parametrize(
    ("wording", "reason"),
    [
        ("Défense 3, j'attaque la jambe", "unknown_zone"),
        ("Défense 3, torse", "zone_without_use"),
        ("Attaque 1 torse et bras", "two_zones"),
        ("Attaque 1 torse ou bras", "either_or"),
        ("Attaque 1 torse\nAttaque 2 bras\nStyle : feinte", "style_without_coup"),
        ("Défense 3, garde sixte", "unknown_garde"),
        ("Défense 3, garde tierce, garde prime", "several_gardes"),
        ("Défense -1", "defence_below_zero"),
        ("Attaque = 5, dépassement 2, attaque torse", "attack_below_base"),
        ("dépassement 5, attaque torse", "excess_too_great"),
        ("dépassement 2, défense 3", "nothing_to_strike_with"),
        ("Attaque 1 torse\nAttaque 1 bras", "coups_misnumbered"),
        ("Attaque = 5\nAttaque 1 (fente)", "coup_without_zone"),
        ("Attaque 1 torse (esquive ventre)", "esquive_incomplete"),
        ("Coup 1 (riposte)", "riposte_without_zone"),
    ],
)
def test_a_faulty_order_is_refused_in_french(wording, reason):
    with pytest.raises(Refusal, match=reason) as refused:
        order(wording)
    assert SCRIBE.render(f"refusals#{reason}", refused.value.data).endswith((".", "?"))


@pytest.mark.parametrize(
    ("post", "deeds", "gardes"),
    [
        ("(tierce, attaque)", {"attaque"}, {"tierce"}),
        ("Garde : dedans\nActe : vanne", {"vanne"}, {"quinte"}),
        ("(gadre tierce (épaule +2), jattaque)", {"attaque"}, {"tierce"}),
        ("(je n'attaque pas, je vanne)", {"vanne"}, set()),
        ("(vanne ou attaque)", {"attaque", "vanne"}, set()),
        ("(garde en tierce et je lance l'assaut)", {"attaque"}, {"tierce"}),
        ("J'attaque les sots, et votre garde tierce m'y invite. (vanne)", {"vanne"}, set()),
        ("Et en prime, vous louchez - vanne", {"vanne"}, set()),
        ("Oriane se mit en quinte, puis attaqua sans attendre.", {"attaque"}, {"quinte"}),
    ],
)
def test_an_act_is_read(post, deeds, gardes):
    act = READER.best(post, Act)
    assert (set(act.deeds), set(act.gardes)) == (deeds, gardes)


@pytest.mark.parametrize(
    "post",
    [
        "Prenez garde, messire ! Attaquez donc !",
        "Belle vanne, Renaud. Quelle attaque !",
        "Renaud attaque toujours en tierce.",
        "On met bien (garde tierce, j'attaque) à la fin ?",
        "J'attaque le buffet en attendant.",
        "Si vous bougez, j'attaque.",
        "J'arrive (une seconde).",
        "Oriane pare le coup et touche Renaud à l'épaule d'une belle fente.",
        "Avec 3 en défense, je n'avais aucune chance.",
    ],
)
def test_role_play_is_neither_an_act_nor_an_order(post):
    assert READER.sure(post, Act | Order) is None


def test_a_vanne_is_judged_without_its_act_and_asides():
    post = "« Vous louchez (un peu) ! » [garde prime, vanne]\n((pardon du retard))"
    assert READER.sure(post, Act).prose == "« Vous louchez (un peu) ! »"
