"""In every game, a mistake that is taken back leaves no trace. HERAUT_SEEDS=20 plays more games."""

import os
from copy import copy
from functools import cache
from pathlib import Path
from random import Random

import pytest

from service.practice.players import SimulatedPlayers
from service.practice.rehearsal import ARBITER, Rehearsal
from service.rules.catalog import GAMES, game_type
from service.rules.core.capabilities import Judged, Simulated
from service.rules.core.state import Stage
from service.rules.core.surroundings import NOWHERE
from service.worker.admin import game_files

SEEDS = range(int(os.environ.get("HERAUT_SEEDS", "1")))
NAMES = ("Renaud", "Mahaut", "Éloi d'Aunis", "Sibylle")
MOST_TURNS = 1500
TRIALS = 3
CHOICES = [*enumerate(("doucement", "vivement", "hardiment"), 1)]


class Quiet(Rehearsal):
    """Nothing is worded, for speed."""

    surroundings = NOWHERE

    def _worded(self, outcome, notices, sender):
        return super()._worded(outcome, [], sender)


def say(table, turn):
    if turn is None:
        return table.deadline()
    name, is_private, text = turn
    return (table.pm if is_private else table.post)(name, text)


@cache
def played(game, seed):
    """The game before each of its turns, those turns, and its end. Its dice are scripted."""
    pick = Random(f"{game} {seed}")
    dice = [pick.randint(1, 6) for _ in range(5000)]
    own = game_files.resolved(game, {}, Path())
    game, options, more = own.game, {**game_type(own.game).sample_options, **own.options}, ()
    if own.game == "epreuve" and not options:  # with as many dice whatever the choice
        options = {"choix": [{"nom": word, "jet": f"1d6 * {n}"} for n, word in CHOICES]}
    if game == "loup-garou":  # where a role that is told is told for good
        options, more = {"reveler": False}, ("Gui_78", "Anne-Berthe", "Perrin")
    table = Quiet(game, options, dice=dice, seed=str(seed))
    names = {table.member(name).id: name for name in (*NAMES, *more, ARBITER)}
    *players, arbiter = names
    cast, tables, turns = SimulatedPlayers(arbiter=arbiter, players=players, seed=seed), [], []
    while not table.finished and len(turns) < MOST_TURNS:
        move = cast.next_move("", table.opened, table.opened.record.timers)
        tables.append(copy(table))
        turns.append(move and (names[move.member], move.private, move.text))
        say(table, turns[-1])
    return tables, turns, table


def ending(table, turns=()):
    for turn in turns:
        say(table, turn)
    return table.finished, table.players(), table.game.winners()


def waits(table):
    return {wait.id for wait in table.game.waits()}


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", [*GAMES, "tir-a-l-arc", "tir-a-la-corde", "devinettes"])
def test_a_forfeit_then_reintegrer(game, seed):
    tables, turns, end = played(game, seed)
    pick, undone = Random(seed), 0
    for number in pick.sample(range(len(turns)), len(turns)):
        table = copy(tables[number])
        playing = [seat.name for seat in table.game.seats if seat.in_play]
        if not playing or undone == TRIALS:
            continue
        name = pick.choice(playing)
        if table.post(name, "J'abandonne").outcome != "accepted":
            continue
        # Refused if the forfeit has let a result come out in which he would have had a part.
        if table.pm(ARBITER, f"réintégrer {name}").outcome == "accepted":
            assert table.players() == tables[number].players()
            assert ending(table, turns[number:]) == ending(end), (number, name)
            undone += 1
    assert undone == TRIALS


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", [*GAMES, "epreuve", "prix-de-poesie"])
def test_a_wrong_move_then_rectifier(game, seed):
    tables, turns, end = played(game, seed)
    pick, undone = Random(seed), 0
    for number in pick.sample(range(len(turns)), len(turns)):
        if undone < TRIALS and (table := mistaken(tables, turns, number, pick)):
            table, rest = table
            name, _, right = turns[number]
            assert table.pm(ARBITER, f"rectifier {name} : {right}").outcome == "accepted", right
            # With more dice rolled for the mistake, the script would be out of step.
            if table.dice_left == [*tables, end][rest].dice_left:
                assert ending(table, turns[rest:]) == ending(end), (number, right)
                undone += 1
    assert undone


def mistaken(tables, turns, number, pick):
    """With another move at that turn, and played on until its wait has ended; and the next turn."""
    table, turn = copy(tables[number]), turns[number]
    if turn is None or turn[0] == ARBITER:
        return None
    name, is_private, right = turn
    member = table.member(name).id
    others = Simulated.of(table.game).simulated_moves(member, pick)
    others = table.game.examples(member, pick) if others is None else others
    wrong = next((one.text for one in others[:1] if one.private == is_private), right)
    own = {wait.id for wait in table.game.waits_of(table.member(name).id)}
    if (table.game.state.stage is not Stage.PLAY and table.game.uses_dice) or wrong == right:
        return None
    rest = number + 1
    if say(table, (name, is_private, wrong)).outcome != "accepted":
        return None
    while own <= waits(table) and rest < len(turns):
        if turns[rest] and turns[rest][0] == name:
            return None
        say(table, turns[rest])
        rest += 1
    # The arbiter's later commands go by the numbers of the texts, which are never used twice.
    queued = [
        len(Judged.of(one.game).submissions()) for one in (table, tables[min(rest, len(turns) - 1)])
    ]
    return (table, rest) if queued[0] <= queued[1] else None
