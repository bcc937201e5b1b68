"""Battle Royal: its table, its roster, its end, and what must hold of any battle."""

import re
from pathlib import Path
from random import Random

import pytest

from parsers.errors import Invalid
from parsers.moves.battle_royal_order import Posture
from service.practice.rehearsal import ARBITER, Rehearsal
from service.rules.core.dice import ScriptedDice
from service.rules.core.surroundings import Surroundings
from service.rules.games.battle_royal.combat import Arena, fight_all
from service.rules.games.battle_royal.options import BattleOptions
from service.rules.games.battle_royal.profiles import read_roster, written_mercenaire
from service.rules.games.battle_royal.state import Habits
from service.rules.games.battle_royal.table import CELL_NAMED, CELLS, in_sight, name_of, route
from service.validation import validated
from service.worker.admin.opening import with_files
from tests.wording import words_of

GAME = "battle-royal"
PAGE = Path(__file__).parents[2] / "docs/regles/battle-royal.md"
GOLEM = "Golem (MOU 1, INI 1, ATT 3, FOR 9, DEF 2, RES 10, COU 9, DIS 0, PA 55)"
ARCHER = (
    "Archer (MOU 10, INI 3, ATT 2, FOR 3, DEF 2, RES 4, COU 3, DIS 4, PA 16, "
    "TIR 9, arme FOR 20 portée 90/100/150)"
)
GUARD = "Garde (MOU 10, INI 2, ATT 3, FOR 4, DEF 2, RES 4, COU 3, DIS 3, PA 18, bravoure)"
# Discipline, then a shot that hits and a double 6.
KILL = [3, 3, 3, 4, 6, 6]


def deployed(dice=(), **options):
    """Oriane has the archer in C3; Colin and Aude have guards in C7 and G3."""
    table = Rehearsal(
        GAME, {"decor": [], "mercenaire": GOLEM, **options}, dice=[3, 3, 3, *dice, *[3] * 30]
    )
    for name, card in (("Oriane", ARCHER), ("Colin", GUARD), ("Aude", GUARD)):
        table.post(name, f"Je m’inscris avec {card}")
    table.deadline()
    for name, cell in (("Oriane", "C3"), ("Colin", "C7"), ("Aude", "G3")):
        table.pm(name, f"en {cell}")
    return table


def after_a_kill():
    table = deployed(KILL)
    table.pm("Oriane", "tire sur Colin")
    table.deadline()
    return table


def won():
    table = deployed(KILL)
    table.pm("Oriane", "tire sur le mercenaire")
    table.deadline()
    table.post("Colin", "J’abandonne")
    table.post("Aude", "J’abandonne")
    return table


def cells(*names):
    return [CELL_NAMED[name] for name in names]


def test_a_grazed_corner_hides_nothing():
    assert in_sight(*cells("A1", "C3"), cells("A2", "B1"))
    assert not in_sight(*cells("A1", "C3"), cells("B2"))
    assert not in_sight(*cells("A1", "C2"), cells("B1"))
    assert in_sight(*cells("A1", "A3"), cells("A4"))


def test_a_walled_goal_gives_way_to_the_nearest_cell():
    start, goal = cells("E5", "A1")
    way = route(start, {goal}, goal, set(cells("A2", "B1", "B2")))
    assert [*map(name_of, way)] == ["E5", "D4", "C3", "B3", "A3"]
    assert max(way.values()) == 24


@pytest.mark.parametrize(("players", "decor"), [(42, "aleatoire"), (12, "crowded")])
def test_there_are_never_two_living_figurines_on_a_cell(players, decor):
    pick = Random(players)
    if decor == "crowded":
        decor = [name_of(cell) for cell in pick.sample(CELLS, 190) if name_of(cell) != "J10"]
    table = Rehearsal(GAME, {"decor": decor, "joueurs_max": players, "tours_max": 3})
    for number in range(players):
        answer = table.post(f"Joueur{number}", "Je m’inscris")
    assert len(answer.private) == players
    assert len({figurine.profile.name for figurine in table.game.field.figurines}) == players + 1
    while not table.finished:
        game = table.game
        for seat in pick.sample(game.seats, min(players, 10)):
            for example in game.examples(seat.member, pick):
                text = pick.choice((example.text, "cours en J10")) if game.field.tour else "en J10"
                assert table.pm(seat.name, text).outcome == "accepted"
        if table.game.state.wait == game.state.wait:
            table.deadline()
        game = table.game
        taken = [figurine.cell for figurine in game.field.living]
        assert len({*taken, *game.state.decor}) == len(taken) + len(game.state.decor)


def test_each_gets_the_card_that_he_was_dealt():
    table = Rehearsal(GAME, {"joueurs_max": 4}, seed="donne")
    for name in ("Oriane", "Colin", "Aude", "Gui"):
        answer = table.post(name, "Je m’inscris avec plaisir")
    game = table.game
    assert any(figurine.owner != figurine.key for figurine in game.field.contenders)
    for seat in game.seats:
        assert game.field.figurine(seat.key).profile.written in answer.private[seat.name]


def test_the_roster_is_whole_and_reads_back():
    roster = read_roster(None)
    assert len({profile.name for profile in roster.figurines}) >= 42
    assert len(roster.mercenaires) >= 5
    assert (
        read_roster("\n".join(p.written for p in roster.figurines + roster.mercenaires)) == roster
    )


def test_a_file_replaces_the_roster(tmp_path):
    (tmp_path / "cartes.txt").write_text(f"# Les nôtres\n{GUARD}\n\n{GOLEM}", "cp1252")
    options = with_files(GAME, {"figurines": "cartes.txt", "mercenaire": "golem"}, tmp_path)
    table = Rehearsal(GAME, options)
    table.post("Oriane", "Je m’inscris")
    assert table.post("Colin", "Je m’inscris avec un Archer").outcome == "refused"
    table.post("Colin", "Je m’inscris avec le garde")
    table.deadline()
    assert [f.profile.name for f in table.game.field.figurines] == ["Garde", "Garde", "Golem"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"figurines": f"{GUARD}\nNain (MOU 10)"}, "line 2: it lacks INI"),
        ({"figurines": GOLEM}, "no figurine"),
        ({"mercenaire": GUARD}, "55 PA or more"),
        ({"mercenaire": "Dragon"}, "not in the roster"),
        ({"decor": "C3, J10"}, "'J10' cannot be décor"),
        ({"decor": ["Z3"]}, "'Z3' cannot be décor"),
        ({"blessures": [["rien"] * 5] * 5}, "six rows"),
        ({"joueurs_max": 43}, "42 or less"),
    ],
)
def test_a_bad_option_says_why(options, cause):
    with pytest.raises(Invalid, match=cause):
        validated(BattleOptions, options)


def test_the_wound_table_can_be_replaced():
    table = deployed([3, 3, 3, 4, 5, 5], blessures=[["légère"] * 5] * 6)
    table.pm("Oriane", "tire sur Colin")
    table.deadline()
    assert table.players()["Colin"]["blessure"] == "légère"


@pytest.mark.parametrize(
    ("order", "why"),
    [
        ("gains : FOR +3", "en avez 2"),
        ("gains : FOR +1, compétence : bravoure", "en avez 0"),
        ("gains : PEUR +1", "pas de PEUR"),
        ("gains : FOR -1", "points entiers"),
        ("compétence : ambidextre", "pouvez prendre bravoure"),
        ("j’attaque Aude", "charger comme tirer"),
        ("je vais en T20", "quelle allure"),
        ("je reste en C4", "pas en C4"),
        ("en C4", "quelle allure"),
        ("je me désengage", "une case"),
        ("charge Perrin", "ne désigne personne"),
        ("tire sur Aude, tire sur le mercenaire", "un seul nom"),
        ("posture attaque, posture défense", "une posture"),
        ("tire sur le 2", "hors de combat"),
    ],
)
def test_a_refusal_says_why(order, why):
    answer = after_a_kill().pm("Oriane", order)
    assert answer.outcome == "refused"
    assert why in answer.private["Oriane"]


def test_the_pages_orders_are_all_accepted():
    table = after_a_kill()
    orders = re.findall(r"^\| `([^`]+ [^`]+)`", PAGE.read_text("utf-8"), re.MULTILINE)
    assert len(orders) >= 12
    for order in orders:
        assert table.pm("Oriane", order).outcome == "accepted", order


def test_a_target_may_be_named_by_its_sign_on_the_board():
    answer = deployed().pm("Oriane", "tire sur le 3, cible : M").private["Oriane"]
    assert "tirer sur Aude" in answer
    assert "le mercenaire." in answer


def test_the_mercenaire_changes_hands_before_the_first_melee():
    game = deployed().game
    oriane, colin, aude, _ = game.field.figurines
    oriane.cell, aude.cell = cells("J11", "C8")
    colin.habits = Habits(posture=Posture.DEFENCE)
    # Aude kills Colin, whose turn it was to take the mercenaire from Oriane.
    dice = ScriptedDice([1, 6, 6, 1, 6, 6, *[1] * 9], rolled=0)
    arena = Arena(game.field, [], game.options, dice, {}, game.called)
    arena.controller = oriane
    fight_all(arena, [aude, oriane, colin])
    assert (colin.alive, arena.controller) == (False, colin)


def test_a_later_order_replaces_the_first_whole():
    table = after_a_kill()
    table.pm("Oriane", "posture : attaque, gains : MOU +2")
    assert "équilibre" in table.pm("Oriane", "gains : MOU +1").private["Oriane"]
    table.deadline()
    assert "MOU 12,5, INI 3, ATT 2, FOR 4" in table.tableau()


def test_detail_gives_the_order_and_its_dice():
    detail = after_a_kill().pm("Oriane", "détail").private["Oriane"]
    assert "tirer sur Colin" in detail
    assert "TIR 9 contre 4" in detail


def test_clore_spares_the_time_limit_which_makes_the_open_tour_the_last():
    table = deployed(duree="3h")
    table.pm(ARBITER, "clore")
    assert (table.game.field.tour, table.game.state.time_is_up) == (2, False)
    assert "le tour 2 est le dernier" in table.deadline().public
    table.deadline()
    assert table.finished
    assert not any(player["en_lice"] for player in table.players().values())


def test_rejouer_raises_the_dead_but_not_a_forfeit():
    table = after_a_kill()
    table.post("Aude", "J’abandonne")
    assert table.pm(ARBITER, "rejouer").outcome == "accepted"
    players = table.players()
    assert [players[name]["en_lice"] for name in ("Colin", "Aude")] == [True, False]
    assert (players["Oriane"]["points"], table.game.field.tour) == (0, 1)
    assert table.pm("Oriane", "pille Aude").outcome == "refused"


def test_a_latecomer_joins_until_the_deployment_and_a_substitute_gets_the_card():
    table = Rehearsal(GAME)
    for name in ("Oriane", "Colin"):
        table.post(name, "Je m’inscris")
    table.deadline()
    assert "Garde" in table.pm(ARBITER, f"inscrire Aude : avec {GUARD}").private["Aude"]
    table.deadline()
    assert table.pm(ARBITER, "inscrire Gui").outcome == "refused"
    assert "Garde" in table.pm(ARBITER, "remplacer Aude par Gui").private["Gui"]


def test_the_mercenaire_left_alone_leaves_no_winner():
    table = deployed()
    for name in ("Oriane", "Colin", "Aude"):
        table.post(name, "J’abandonne")
    assert (table.finished, table.game.winners()) == (True, {"champion": []})
    assert table.post("Aude", "Il redouble").outcome == "refused"


def recalling(game):
    return Surroundings(recall=lambda kind: [fact for fact in game.facts() if fact.kind == kind])


def hired(around):
    table = Rehearsal(GAME, {"mercenaire": "redoublant", "joueurs_max": 2})
    table.surroundings = around
    for name in ("Gui", "Perrin"):
        table.post(name, "Je m’inscris")
    return table


def test_the_redoublant_returns_named_and_with_its_gains():
    table = won()
    assert table.post("Colin", "Je le nomme Usurpé").outcome == "refused"
    table.pm("Oriane", "Je le nomme Œil-de-Lynx")
    assert hired(recalling(table.game)).game.field.figurines[-1].profile.name == "Ogre"
    assert "Œil-de-Lynx" in table.post("Oriane", "Il redouble").public
    later = hired(recalling(table.game))
    profile = later.game.field.figurines[-1].profile
    assert (profile.name, profile.values["FOR"], profile.redoublant) == ("Œil-de-Lynx", 6, True)
    assert written_mercenaire(profile.written) == profile
    table.surroundings = recalling(later.game)
    assert (
        words_of("battle-royal/refusals#redoublant_already_used")
        in table.pm(ARBITER, "rejouer").private[ARBITER]
    )


def test_what_is_left_for_another_tour_is_named():
    answer = deployed().pm("Colin", "Posture défense. Au prochain tour je charge Aude.")
    assert "pas pris pour un ordre" in answer.private["Colin"]
    assert "je charge Aude" in answer.private["Colin"]


def test_a_deed_that_is_no_order_draws_a_question():
    answer = deployed().pm("Colin", "Je marche en C8. Je bombarde Aude.")
    assert (answer.outcome, answer.asked) == ("ignored", True)


@pytest.mark.parametrize(("decor", "is_a_charge"), [([], True), (["C5"], False)])
def test_a_charge_at_someone_out_of_sight_is_a_mere_move(decor, is_a_charge):
    """Only a charge takes the test of fear."""
    fearsome = GUARD.replace("COU 3", "PEUR 9").replace(", bravoure", "")
    table = Rehearsal(GAME, {"decor": decor, "mercenaire": GOLEM}, dice=[3] * 40)
    for name, card in (("Oriane", ARCHER), ("Colin", fearsome)):
        table.post(name, f"Je m’inscris avec {card}")
    table.deadline()
    table.pm("Oriane", "en C3")
    table.pm("Colin", "en C7")
    table.pm("Oriane", "charge Colin")
    report = table.pm("Colin", "je ne bouge pas").public
    assert ("peur d’Oriane" in report) is is_a_charge
    assert (table.players()["Oriane"]["case"] == "C3") is is_a_charge
