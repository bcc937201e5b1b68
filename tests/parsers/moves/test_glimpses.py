"""A move that the grammar loses is asked about, from its values alone. Model-labelled."""

import pytest

from parsers.moves import armure, bal, bal_simple, echecs, escrime, joute, rp
from parsers.moves.balls import Role
from parsers.moves.reading import Move, Unsure
from parsers.moves.talk import Talk
from tests.parsers.moves.shorthands import NEWCOMER, Reader

PM, OPEN = {"is_private": True}, {"sign_ups_open": True}
SHEET = "Je m’inscris (Force 8, Charisme 6, Intelligence 5)"
SCENES = {
    armure: armure.Scene(may_equip=True, has_announced=False, has_no_blow=False),
    bal: rp.Scene(owes_rp=False, themes=()),
    bal_simple: bal_simple.Scene(False, (), Role.DANSEUSE, has_a_partner=False),
    echecs: echecs.Scene({"e2", "g1"}, is_staking=False),
    escrime: escrime.Scene(is_preparing=True, is_awaited=True),
}


def readings(game, message, context):
    reader = Reader(game, "Oriane", ["Colin", "Mahaut"], scene=SCENES.get(game))
    return [r for r in reader.readings(message, Move, **context) if not isinstance(r.move, Talk)]


@pytest.mark.parametrize(
    ("game", "message", "context", "plain"),
    [
        (joute, "jminscri jai 8 en force 6 en cha et 5 en intel ça va ?", NEWCOMER, SHEET),
        (joute, "Biffez mon nom de la liasse des preux, de grâce.", OPEN, "Je me désinscris"),
        (
            joute,
            "Biau Dieu, je Te requiers : fay que point ne faille mon bras.",
            {},
            "(prière : attaque)",
        ),
        (joute, "[HRP]je dois abandonner navré Colin[/HRP]", {}, "J’abandonne"),
        (joute, "Dès l'aube, Oriane s'était engagée (For 8, Cha 6, Int 5).", NEWCOMER, SHEET),
        (joute, "Championne de : dame Isaut", {}, "(honneur : Isaut)"),
        (escrime, "Oriane glissa en prime sans un mot.\n(vanne)", {}, "(garde prime, vanne)"),
        (bal, "- je vote pour Mahaut dit la boulangère", {}, "Je vote pour Mahaut"),
        (
            echecs,
            "Faites-moi place, j'entre dans la partie avec panache.",
            NEWCOMER,
            "Je m’inscris",
        ),
        (escrime, "Oriane tomba en tierce et fondit sur lui.", {}, "(garde tierce, …)"),
        (
            bal,
            "Baillons nostre suffrage à Mahaut pour son hennin pointu.",
            {},
            "Je vote pour Mahaut",
        ),
        (
            bal_simple,
            "Assez attendu, messire Colin. Menez-moi danser.",
            OPEN,
            "Je me présente à Colin",
        ),
    ],
)
def test_what_would_make_a_move_that_is_due_is_asked_about(game, message, context, plain):
    (found,) = readings(game, message, context)
    assert (type(found), found.move.plain) == (Unsure, plain)


@pytest.mark.parametrize(
    ("game", "message", "context"),
    [
        (joute, "Autrefois j'avais 8 en force, 6 en charisme et 5 en intelligence.", NEWCOMER),
        (joute, "Colin a 8 en force, 6 en charisme et 5 en intelligence.", NEWCOMER),
        (joute, "Par saint Georges, que ma selle est dure !", {}),
        (joute, "Honneur à toi, Mahaut !", {}),
        (escrime, "Les cloches sonnaient tierce. Oriane attaqua un quignon de pain.", {}),
    ],
)
def test_what_a_word_rules_out_is_not(game, message, context):
    assert readings(game, message, context) == []


@pytest.mark.parametrize(
    ("game", "message", "context", "part"),
    [
        (
            joute,
            "je vise le torse enfin non le cou c'est mieux et je protège ma tête",
            PM,
            "le cou",
        ),
        (joute, "Je n'ajoute qu'un point en attaque, je vise le cou, je pare la tête", PM, "+1"),
        (echecs, "Oriane poussa e2 en e4, puis fit sauter en f3 son cavalier.", PM, "Cf3"),
        (
            joute,
            "J'avais mal lu : attaque +1, défense +2, je vise le cou, je pare la tête",
            PM,
            "+2",
        ),
        (
            joute,
            "Oubliez la tête que j'ai visée, je vise le cou et nous couvrons le flanc",
            PM,
            "le cou",
        ),
        (escrime, "Attaque = 4\nCoup 1 -> Ventre (fente)", PM, "ventre (fente)"),
        (joute, "Oriane joute pour l'honneur de dame Isaut", {}, "(honneur : Isaut)"),
        (joute, "Je vise le cou, je pare la tête (att. 9, déf. 8)", PM, "Défense 8"),
        (armure, "Arme : marteau\nDeuxième arme : épée\nArmure : cuirasse", {}, "mon épée"),
        (echecs, "Oriane joua e2-e4. Elle effleura le fou, se ravisa, et joua Cf3.", PM, "e2-e4"),
        (echecs, "cheval g1 en h3 non f3", PM, "Cg1-f3"),
        (
            armure,
            "Oriane reposa l'épée, prit sa hache et son écu, et entra en cuirasse.",
            {},
            "bouclier",
        ),
    ],
)
def test_no_part_is_lost(game, message, context, part):
    (found,) = readings(game, message, context)
    assert part in found.move.plain


def test_figures_that_he_may_have_changed_are_not_sure():
    order = "att 9 def 8 hmm non il a 9 att 8 def 9 je vise le cou je pare la tête"
    assert [type(found) for found in readings(joute, order, PM)] == [Unsure]
