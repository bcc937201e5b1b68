"""Turns of role-play that every game's reading must follow. Model-labelled."""

import pytest

from parsers.moves import armure, bal_simple, battle_royal, echecs, foire, joute
from parsers.moves.reading import Move, Sure
from parsers.moves.talk import Talk
from tests.parsers.moves.shorthands import NEWCOMER, Reader

PM = {"is_private": True}
SHEET = "Je m’inscris (Force 8, Charisme 6, Intelligence 5)"
ORDER = "Attaque 9, Défense 7, je vise le cou, je protège le flanc"
ARMED = "J’entre avec ma hache et mon bouclier, en cuirasse"
SCENES = {
    armure: armure.Scene(may_equip=True, has_announced=False, has_no_blow=False),
    bal_simple: bal_simple.Scene(False, (), None, has_a_partner=False),
    echecs: echecs.Scene({"e2", "g1", "c3", "h5"}, is_staking=False),
    battle_royal: battle_royal.Scene(),
    foire: foire.Scene(is_bare=False, is_an_edit=False),
}


def readings(game, message, **context):
    reader = Reader(game, "Oriane", ["Colin", "Mahaut"], scene=SCENES.get(game))
    return [r for r in reader.readings(message, Move, **context) if not isinstance(r.move, Talk)]


def sure(game, message, **context):
    return [one.move.plain for one in readings(game, message, **context) if isinstance(one, Sure)]


@pytest.mark.parametrize(
    "post",
    [
        "Pour ne point rester seule je viens m'inscrire. Force 8, Charisme 6, Intelligence 5",
        "J'arrive et vous prie de m'inscrire : 8 en force, 6 en charisme, 5 en intelligence",
        "Ajoutez Oriane à la liste !\nFor. 8 ~ Cha. 6 ~ Int. 5",
        "Mon père, avec ses 9 en force, en rirait. Inscrivez-moi : Force 8, Cha 6, Int 5",
        "Oriane s'inscrit.\nFor 8, Cha 5, Int 5… pardon, Cha 6, je lisais mal.",
        "Je m'inscris. Force 8, Intelligence 5. Mon charisme ? Six.",
        "Oriane attendait.\nVous hésitez, madame ?\nTais-toi, Perrot. Je m'inscris !\n(F8 C6 I5)",
    ],
)
def test_a_sign_up(post):
    assert sure(joute, post, **NEWCOMER) == [SHEET]


@pytest.mark.parametrize(
    "post",
    [
        "Oriane filait.\nJe m'inscris ! Force 9, Cha 9, Int 9 !\nToi, tu vas te coucher, Perrot.",
        "[hrp]On écrit par exemple « Je m'inscris (Force 8, Charisme 6, Intelligence 5) »[/hrp]",
        "J'aurais bien joué, cette année (Force 8, Charisme 6, Intelligence 5).",
        "Oriane contrefait le duc : « Inscrivez-moi ! Force 9, Charisme 9, Intelligence 1 ! »",
        "Des gaufres ! Une pour la force, deux pour le charisme, trois pour l'intelligence !",
    ],
)
def test_no_sign_up(post):
    assert sure(joute, post, **NEWCOMER) == []


@pytest.mark.parametrize(
    "message",
    [
        "Attaque 9, défense 7. Je vise le cou, et c'est le flanc que je couvre, non plus le torse.",
        "Attaque 9, défense 7, je vise le cou, juste sous le heaume, et je protège le flanc.",
        "Neuf en attaque, sept en défense. Je vise le cou, cependant que je garde mon flanc.",
        "- Visez le torse, madame !\n- Paix, Perrot. Je vise le cou, je garde le flanc.\n(A9 D7)",
    ],
)
def test_an_order(message):
    assert sure(joute, message, **PM) == [ORDER]


@pytest.mark.parametrize(
    "post",
    [
        "Un marteau, diable.\nOriane boucla sa cuirasse, prit son bouclier et sa hache, et entra.",
        "Oriane rendit l'épée, saisit sa hache et son bouclier, et entra dans sa cuirasse.",
        "J'entre avec ma hache et mon bouclier, en plate… ah non, en fait cuirasse.",
    ],
)
def test_he_enters_with_what_is_his(post):
    assert [one.move.plain for one in readings(armure, post)] == [ARMED]


@pytest.mark.parametrize(
    ("message", "order"),
    [
        ("Prendre en d5 me démange. Je ne bouge aucune pièce.", "je ne bouge pas"),
        ("e2-e4. Celui de h5 reste où il est.", "e2-e4"),
        ("Je prends en d4 avec le pion de c3.", "c3-d4"),
        ("1) e4\n2) Cf3 finalement", "e4, Cf3"),
        ("Je roque, du petit côté.", "petit roque"),
        ("Je joue e2-e4. Si l'on s'étripe, ma mise est de 8.", "e2-e4, mise 8"),
    ],
)
def test_chess(message, order):
    assert sure(echecs, message, **PM) == [order]


def test_a_blow_with_no_target_in_hand_is_never_left_out():
    message = "Je baisse le fer et je charge la nonne, en posture d'attaque."
    assert readings(battle_royal, message, **PM)
    assert sure(battle_royal, message, **PM) == []


@pytest.mark.parametrize(
    "post",
    ["Mon stand, ce sera pour une autre foire.", "Mon échoppe, je l'ai vendue aux Rameaux !"],
)
def test_a_stand_that_is_only_spoken_of(post):
    assert sure(foire, post, **NEWCOMER) == []


@pytest.mark.parametrize(
    "message",
    [
        "Oriane lui lança une vanne.\nAttaque +1, défense +1, je vise la tête, je garde le torse",
        "Attaque +1, défense +1, je protège le torse. Mes yeux ne quittent pas son bras d'arme.",
    ],
)
def test_an_order_that_may_leave_a_part_out_is_not_sure(message):
    assert readings(armure, message, **PM)
    assert sure(armure, message, **PM) == []


@pytest.mark.parametrize(
    ("post", "annonce"),
    [
        ("Seigneur, soutenez mon bras ; le reste, j'en fais mon affaire.", "(prière : attaque)"),
        ("Christos, je me charge de frapper. Tiens-moi en selle !", "(prière : défense)"),
        ("Très-Haut, peu m'importe de choir, mais guide ma lance.", "(prière : attaque)"),
    ],
)
def test_what_he_sees_to_himself_is_not_prayed_for(post, annonce):
    assert [one.move.plain for one in readings(joute, post)] == [annonce]


@pytest.mark.parametrize(
    "post",
    [
        "Lors s'en vint dame Oriane s'inscrire, avec 8 en force, 6 en charisme, 5 en intelligence.",
        "Oriane fit porter son nom. Le clerc nota : force huit, charisme six, intelligence cinq.",
    ],
)
def test_a_sign_up_that_is_told_is_never_dropped(post):
    assert [one.move.plain for one in readings(joute, post, **NEWCOMER)] == [SHEET]


def test_a_change_of_one_weapon_in_two_is_asked_about():
    post = "J'entre avec mon fléau et ma dague… non, l'épée plutôt, en cuirasse."
    assert [one.move.plain for one in readings(armure, post)] == [
        "J’entre avec mon fléau et mon épée, en cuirasse"
    ]
    assert sure(armure, post) == []


def test_the_words_of_a_vanne_are_no_part_left_out():
    order = "Je vise le torse, je protège la tête, vanne : « Fuyez ! Voilà ce que l’on dira. »"
    assert [one.lower() for one in sure(armure, order, **PM)] == [order.lower()]


def test_a_spectator_who_says_so_out_of_character_is_not_signed_up():
    post = "Je participe à toutes les joutes, moi : de loin.\n\n[hrp]simple spectatrice[/hrp]"
    assert sure(joute, post, **NEWCOMER) == []


def test_a_denial_ends_where_a_consequence_begins():
    post = "pas le droit de voter pour moi alors mon vote va à Colin"
    assert sure(bal_simple, post, sign_ups_open=True) == ["Je vote pour Colin"]


def test_a_lady_who_is_only_called_by_name_is_asked_about():
    post = "Ysaut, ma douce amie, c'est votre honneur que je défends !"
    assert [one.move.plain for one in readings(joute, post)] == ["(honneur : Ysaut)"]
    assert sure(joute, post) == []
