"""Every move of every game, in every frame that makes it no move of its sender's."""

import pytest

from parsers.moves import (
    armure,
    attitudes,
    bal,
    bal_simple,
    battle_royal,
    echecs,
    escrime,
    foire,
    joute,
    loup_garou,
    rp,
    soldats,
)
from parsers.moves.balls import Role
from parsers.moves.enrolling import EVENT
from parsers.moves.reading import Sure
from parsers.moves.soldats_cells import Call, Scene
from parsers.moves.talk import Talk
from service.rules.catalog import GAMES, game_type
from tests.parsers.moves.shorthands import NEWCOMER, Reader

# P is the move, and T the same told of someone.
FRAMES = (
    "« {P} », dit Colin.",
    "— {P} ! cria Colin.",
    "Colin soupira : « {P}. »",
    "Le vieux garde cria : « Assez ! {P}. »",
    "Colin {T}.",
    "Colin approche. Il {T}.",
    "Ma sœur {T}.",
    "Hier, {p}.",
    "Dans mon rêve, {p}.",
    "{P}. Non, je plaisante.",
    "S'il pleut, {p}.",
    "Ce n'est pas parce que j'ai mal que {p}.",
    "Ce soir c'est toi qui diras : {p} !",
    "La formule est : {p}",
    "Pour cela il faut mettre : {p}",
)
PM = {"is_private": True}
SHEET = "Force 8, Charisme 6, Intelligence 5"
CARD = "Piquier (MOU 10, INI 3, ATT 3, FOR 6, DEF 3, RES 6, COU 3, DIS 4, PA 17)"
ZONES = "je vise la tête et je protège le torse", "vise la tête et protège le torse"
VOTES = [
    ("je vote pour Mahaut", "vote pour Mahaut", {}),
    ("je retire mon vote", "retire son vote", {}),
]
DISOWNING = ("je retire mon rp", "retire son rp", {})
IN_EVERY_GAME = [
    ("j'abandonne", "abandonne", {}),
    ("je déclare forfait", "déclare forfait", PM),
    ("je me désinscris", "se désinscrit", {"sign_ups_open": True}),
    ("annoncez-moi comme la Dame du Lac", "se fait annoncer comme la Dame du Lac", {}),
]


def signs_up(rest=""):
    return f"je m'inscris {rest}".strip(), f"s'inscrit {rest}".strip(), NEWCOMER


def called(call):
    return {"scene": Scene(call, True, call is not Call.VOTE)}


MOVES = {
    joute: [
        signs_up(f"({SHEET})"),
        (*(f"{zones}, attaque 9, défense 7" for zones in ZONES), PM),
        ("je garde cet ordre", "garde cet ordre", PM),
        ("je défends l'honneur de dame Ysabeau", "défend l'honneur de dame Ysabeau", {}),
        ("je prie Dieu de soutenir mon bras", "prie Dieu de soutenir son bras", {}),
    ],
    armure: [
        signs_up(f"({SHEET}, niveau 2)"),
        ("j'entre avec ma hache, en cuirasse", "entre avec sa hache, en cuirasse", {}),
        (f"je charge, {ZONES[0]}", f"charge, {ZONES[1]}", PM),
    ],
    escrime: [
        signs_up(f"({SHEET})"),
        ("je me mets en tierce et j'attaque", "se met en tierce et attaque", {}),
        ("je pare le ventre et je vise le bras", "pare le ventre et vise le bras", PM),
        DISOWNING,
    ],
    attitudes: [
        signs_up("(Garde 1, Assaut 4, Ruse 1)"),
        ("je choisis la ruse et je le désarme", "choisit la ruse et le désarme", PM),
    ],
    bal: [
        signs_up("comme danseuse (Charisme 7)"),
        ("je propose le mot rivière", "propose le mot rivière", PM),
        ("je gifle Mahaut", "gifle Mahaut", {}),
        *VOTES,
        DISOWNING,
    ],
    bal_simple: [
        signs_up("comme dame (Charisme 7)"),
        ("j'invite Mahaut", "invite Mahaut", {"sign_ups_open": True}),
        *VOTES,
        DISOWNING,
    ],
    foire: [
        ("j'ouvre mon stand", "ouvre son stand", NEWCOMER),
        ("je retire mon stand", "retire son stand", {}),
        ("ce n'est pas mon stand", "dit que ce n'est pas son stand", {}),
    ],
    echecs: [
        signs_up("chez les noirs"),
        ("je joue e2-e4 et je mise 8", "joue e2-e4 et mise 8", PM),
        ("je ne bouge pas", "ne bouge pas", PM),
    ],
    soldats: [
        signs_up(),
        ("j'attaque la 9 avec le 3", "attaque la 9 avec le 3", {}),
        ("je passe mon tour", "passe son tour", {}),
        ("je retire la 4", "retire la 4", {}),
        ("je place mes soldats en 1 et 2", "place ses soldats en 1 et 2", called(Call.PLACEMENT)),
        ("je suis présente", "est là", called(Call.PRESENCE)),
        ("je désigne Mahaut", "désigne Mahaut", called(Call.STARTER)),
        ("je remplace Mahaut", "remplace Mahaut", {}),
        *((p, t, called(Call.VOTE)) for p, t, _ in VOTES),
        (
            "je réponds Reims",
            "répond Reims",
            {"scene": Scene(Call.ANSWER, True, False, "Où sacre-t-on le roi ?", ["Reims"])},
        ),
    ],
    battle_royal: [
        signs_up(f"avec {CARD}"),
        ("je charge Mahaut", "charge Mahaut", PM),
        ("je marche en C4 et je tire sur Mahaut", "marche en C4 et tire sur Mahaut", PM),
        ("je le nomme Sans-Peur", "le nomme Sans-Peur", {"scene": battle_royal.Scene(True)}),
    ],
    loup_garou: [
        signs_up(),
        ("je vote contre Mahaut", "vote contre Mahaut", {}),
        ("je retire mon vote", "retire son vote", {}),
        ("je tire sur Mahaut", "tire sur Mahaut", {}),
        ("décompte", "demande le décompte", {}),
        ("je dévore Mahaut", "dévore Mahaut", PM),
        ("je sonde Mahaut", "sonde Mahaut", PM),
        ("je protège Mahaut", "protège Mahaut", PM),
        ("je sauve", "sauve", PM),
        ("j'empoisonne Mahaut", "empoisonne Mahaut", PM),
        ("je ne fais rien", "ne fait rien", PM),
    ],
}
SCENES = {
    armure: armure.Scene(True, False, False),
    escrime: escrime.Scene(True, True),
    bal: rp.Scene(False, ()),
    bal_simple: bal_simple.Scene(False, (), Role.DANSEUR, False),
    foire: foire.Scene(False, False),
    echecs: echecs.Scene({"e2"}, False),
    soldats: Scene(Call.MOVE, True, False, marches={(3, 9)}),
    battle_royal: battle_royal.Scene(),
}
CASES = [(game, *move) for game, moves in MOVES.items() for move in (*moves, *IN_EVERY_GAME)]


def played(game, message, context):
    reader = Reader(game, "Oriane", ["Colin", "Mahaut"], scene=SCENES.get(game))
    readings = reader.readings(message, object, **context)
    return [
        one.move for one in readings if isinstance(one, Sure) and not isinstance(one.move, Talk)
    ]


@pytest.mark.parametrize(("game", "own", "told", "context"), CASES, ids=[c[1] for c in CASES])
def test_a_move_is_sure_by_itself_and_in_no_frame(game, own, told, context):
    assert played(game, own, context)
    framed = (frame.format(P=own[0].upper() + own[1:], p=own, T=told) for frame in FRAMES)
    assert [message for message in framed if played(game, message, context)] == []


def test_no_game_and_no_kind_of_move_is_left_out():
    """But for an rp or a message to the pack, which any prose is."""
    assert {game.VOCABULARY for game in MOVES} == {game_type(name).vocabulary for name in GAMES}
    for game in MOVES:
        cases = (case for case in CASES if case[0] is game)
        tried = {type(move) for _, own, _, known in cases for move in played(game, own, known)}
        for kind in set(game.VOCABULARY.moves) - {
            bal.Dance,
            bal_simple.Dance,
            loup_garou.ToThePack,
        }:
            assert any(issubclass(one, kind) for one in tried), kind


@pytest.mark.parametrize("game", MOVES)
def test_no_two_lists_of_words_share_a_kind(game):
    """But for what a game calls itself."""
    kinds = [getattr(one, "kind", None) or one.name for one in game.VOCABULARY.words]
    assert {kind for kind in kinds if kinds.count(kind) > 1} <= {EVENT}
