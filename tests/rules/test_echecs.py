import re
from datetime import timedelta
from pathlib import Path
from random import Random

import pytest

from parsers.errors import Invalid
from service.practice.rehearsal import Rehearsal
from service.rules.core.events import Channel, Message
from tests.rules.shorthands import command, read
from tests.wording import words_of

NAMES = ("Oriane", "Colin", "Aude", "Renaud")
PAGE = (Path(__file__).parents[2] / "docs/regles/echecs.md").read_text("utf-8")
ROOKS = "r3k2r/8/8/8/8/8/8/R3K2R"


def begun(count=2, dice=(), **options):
    """Oriane and Aude are white."""
    table = Rehearsal("echecs", options, dice=dice)
    for name in NAMES[:count]:
        table.post(name, "Je m'inscris")
    table.deadline()
    return table


def told(table, name, message):
    return read(table.pm(name, message).private[name])


@pytest.mark.parametrize("seed", range(2))
def test_the_order_in_which_pms_arrive_changes_nothing(seed):
    pick, (first, second) = Random(seed), (begun(4, None, tours_max=5) for _ in range(2))
    while not first.finished:
        game = first.game
        seats = [game.seat(key) for key in game.waits()[0].awaited]
        orders = [(seat.name, game.examples(seat.member, pick)[0].text) for seat in seats]
        reports = [
            [table.pm(*order).public for order in sent]
            for table, sent in ((first, orders), (second, orders[::-1]))
        ]
        assert reports[0] == reports[1]
        assert first.game.state == second.game.state
    assert first.opened.record.rolled


@pytest.mark.parametrize(
    ("order", "reason"),
    [
        ("e4, Fc4", "« Fc4 » : aucun fou à vos ordres"),
        ("e2-e5", "le pion e2 ne peut aller qu’en e3 ou e4"),
        ("d4", "le pion d2 n’obéit qu’à Aude"),
        ("Re2", "le pion e2 est de votre camp"),
        ("e3-e4", "pas de pièce en e3"),
        ("Te2-e4", "c’est un pion qui se tient en e2"),
        ("e3, e4", "deux fois le pion e2"),
        ("O-O", "pour roquer"),
        ("e4=D", "seul un pion qui atteint"),
        ("e4, mise 12", "Vous misez 12"),
        ("e4, Nf3", "« Nf3 »"),
        ("e4, mise max", "quelle mise lire dans « mise max »"),
    ],
)
def test_a_refusal_names_the_fault(order, reason):
    table = begun(3)
    assert reason in told(table, "Oriane", order)


def test_a_short_form_that_fits_two_pieces_is_refused_with_both():
    table = begun(position="4k3/8/8/8/8/8/4K3/R6R")
    assert "peut se lire Ta1-d1 ou Th1-d1" in told(table, "Oriane", "Td1")


def test_the_acknowledgement_says_all_that_was_understood():
    table = begun(position="4k3/1P6/8/8/8/8/8/4K2R")
    table.pm("Oriane", "Th2")
    answer = told(table, "Oriane", "O-O, b8=C, mise 7. Demain, Th8.")
    for part in ("petit roque", "devient cavalier", "mise est de 7", "remplace"):
        assert part in answer
    assert "b7-b8=C" in told(table, "Oriane", "aide")
    assert "b7-b8" not in told(table, "Colin", "aide") + table.tableau()


def test_an_order_for_several_turns_is_asked_about():
    table = begun()
    assert table.pm("Oriane", "e4 au tour 1, d4 au tour 2").asked
    assert not table.game.seats[0].order


def test_only_those_who_meet_an_enemy_are_asked_for_a_mise():
    table = begun(3, dice=[6, 6, 1, 1], position=ROOKS)
    table.pm("Oriane", "Ta4")
    asked = table.pm("Colin", "Ta4, mise 4")
    assert asked.private.keys() == {"Oriane"}
    assert words_of("echecs/private#mise_asked") in asked.private["Oriane"]
    assert "a4" not in asked.public + table.tableau()
    assert "fixé votre mise à 9" in read(table.deadline().private["Oriane"])
    assert "Blancs 21 (mise 9, 6 et 6 aux dés n° 1 et 2)" in told(table, "Colin", "détail")


def test_a_forfeit_during_the_call_for_mises_calls_off_the_fight():
    table = begun(3, position=ROOKS)
    table.pm("Oriane", "Ta4")
    table.pm("Colin", "Ta4, mise 4")
    answer = table.post("Oriane", "J'abandonne")
    assert words_of("echecs/private#inherited") in answer.private["Aude"]
    assert table.players()["Aude"]["pieces"] == ["a1", "e1", "h1"]
    assert table.players()["Colin"]["pieces"] == ["a4", "e8", "h8"]


def test_a_late_order_is_not_carried_over_and_a_straggler_undoes_nothing():
    table = begun()
    sent, oriane = table.now, table.member("Oriane")
    table.deadline()
    late = table.apply(Message(sent, oriane, Channel.PM, "e4"), "Oriane")
    assert words_of("echecs/refusals#order_too_late") in late.private["Oriane"]
    sent, table.now = table.now, table.now + timedelta(hours=1)
    table.pm("Oriane", "d4, mise 5")
    for straggler in ("e4", "mise 2"):
        assert table.apply(Message(sent, oriane, Channel.PM, straggler), "O").outcome == "refused"


def test_a_turn_played_again_gives_back_the_right_to_castle():
    table = begun(position=ROOKS)
    table.pm("Oriane", "Re2")
    table.deadline()
    assert "le tour 1 est à rejouer" in command(table, "rejouer").public
    assert table.pm("Oriane", "O-O").outcome == "accepted"


def test_the_board_shows_the_last_moves_and_losses():
    table = begun(position=ROOKS)
    table.pm("Oriane", "Txa8")
    report = read(table.deadline().public)
    assert "MAJUSCULES : blancs · minuscules : noirs" in report
    assert "8 T . . . r . . t" in report
    board = table.game.board()
    assert (board.moves, board.losses) == ((((0, 7), (0, 0)),), ((0, 0),))


def test_an_empty_side_cancels_and_an_eleventh_is_refused():
    table = Rehearsal("echecs")
    outcomes = [table.post(f"Joueur {letter}", "Je m'inscris").outcome for letter in "ABCDEFGHIJK"]
    assert outcomes == ["accepted"] * 10 + ["refused"]
    alone = begun(1)
    assert (alone.finished, alone.game.winners()) == (True, {"equipe": []})


@pytest.mark.parametrize(
    "position", ["8/8", "4k3/8/8/8/8/8/8/8", "P3k3/8/8/8/8/8/8/4K3", "4k3/8/8/8/8/8/8/T3K3"]
)
def test_a_bad_position_is_explained(position):
    with pytest.raises(Invalid, match="position"):
        Rehearsal("echecs", {"position": position})


def test_the_orders_of_the_players_page_read_as_it_says():
    table, rows = begun(), re.findall(r"^\| `(.+)` \| ([^|]+) \|$", PAGE, re.MULTILINE)
    for order, reading in rows:
        moves = re.findall(r"\w+-\w\d(?= :)", told(table, "Oriane", order))
        assert (", ".join(moves) or "Aucun coup") == reading
    assert len(rows) == 5


@pytest.mark.parametrize("order", ["O-O", "e1-g1", "grand roque", "e7-e8=C", "cxd4", "mise 7"])
def test_the_other_examples_of_the_page_are_accepted(order):
    table = begun(position="k7/4P3/8/8/3p4/2P5/8/R3K2R")
    assert f"`{order}`" in PAGE
    assert table.pm("Oriane", order).outcome == "accepted"
