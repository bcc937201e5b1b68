"""What must hold of every game, over seeded games of simulated players among meddlers.

HERAUT_SEEDS=50 plays more of them.
"""

import json
import os
import re
from dataclasses import dataclass, replace
from functools import cache
from random import Random

import pytest
from pydantic_core import to_jsonable_python

from service.practice.players import SimulatedPlayers
from service.practice.rehearsal import ARBITER, Rehearsal
from service.rules.catalog import GAMES, game_type
from service.rules.core import referee
from service.rules.core.capabilities import Commanded, Judged
from service.rules.core.events import Channel, Delivered, Message
from service.rules.core.history.deeds import Deed
from service.rules.core.notices import Audience
from service.rules.core.open_record import OpenRecord
from service.rules.core.record import Record
from service.rules.core.state import Stage
from service.rules.core.surroundings import NOWHERE

pytestmark = pytest.mark.long

SEEDS = range(int(os.environ.get("HERAUT_SEEDS", "2")))
NAMES = ("Renaud", "Mahaut", "Éloi d'Aunis", "Sibylle", "Gui_78", "Anne-Berthe")
STRANGER = "Perrin"
CHATTER = ("Bravo !", "aide", "détail", "Je m'inscris", "Je garde cet ordre", "Je vote pour Mahaut")
COMMANDS = (
    "rejouer", "rejouer {name}", "valider", "ignorer {name}", "admettre {name}", "file", "aperçu",
    "corriger {name} -1", "prolonger 1h", "pour {name} : {move}", "note {name} : ok",
)  # fmt: skip
DRASTIC = ("exclure {name}", "remplacer {name} par Perrin", "inscrire Perrin : {move}", "clore")
MOST_TURNS = 1500
# They have neither secret orders nor notes.
PLAYED_IN_THE_OPEN = ("soldats",)


@dataclass
class Moment:
    before: Record
    event: object
    step: referee.Step


class Recorded(Rehearsal):
    surroundings = NOWHERE

    def __init__(self, *arguments, **more):
        self.moments, self.first_deeds = [], []
        super().__init__(*arguments, **more)

    def trial(self, event):
        self.first_deeds = self.first_deeds if self.moments else self._deeds
        return super().trial(event)

    def _step(self, event):
        before, notices = self._last.record, super()._step(event)
        self.moments.append(Moment(before, event, self._last))
        return notices


@cache
def played(game, seed):
    """Every notice is worded on the way, so that a broken template fails too."""
    pick = Random(f"{game} {seed}")
    table = Recorded(game, game_type(game).sample_options, seed=str(seed))
    seated = NAMES if game == "loup-garou" else NAMES[: pick.choice((4, 5))]
    names = {table.member(name).id: name for name in (*seated, ARBITER)}
    *players, arbiter = names
    cast, heard = SimulatedPlayers(arbiter=arbiter, players=players, seed=seed), list(CHATTER)
    for _ in range(MOST_TURNS):
        if table.finished:
            break
        opened = table.opened
        if pick.random() < 0.2:
            meddle(table, pick, heard, [names[player] for player in players])
        elif move := cast.next_move("", opened, opened.record.timers):
            heard.append(move.text)
            (table.pm if move.private else table.post)(names[move.member], move.text)
        elif commands := is_stuck(opened) and Commanded.of(opened.game).arbiter_examples(pick):
            table.pm(ARBITER, "\n".join(commands))
        else:
            table.deadline()
    table.tableau()
    return table


def is_stuck(opened):
    return opened.clocks.next_ending() is None


def meddle(table, pick, heard, names):
    """Someone else's move, an old one, half of one, by the wrong channel; or a command."""
    move, name, chance = pick.choice(heard), pick.choice(names), pick.random()
    if chance < 0.3:
        command = pick.choice(
            DRASTIC if chance < 0.03 and table.game.state.stage is Stage.PLAY else COMMANDS
        )
        table.pm(ARBITER, command.format(name=name, move=move))
    elif chance < 0.35 and table.game.state.stage is Stage.PLAY:
        table.deadline()
    else:
        text = pick.choice((move, move[: len(move) // 2], re.sub(r"\d", "99", move)))
        pick.choice((table.post, table.pm))(pick.choice((name, name, STRANGER)), text)


def sample(table, size):
    in_play = [moment for moment in table.moments if isinstance(moment.event, Message)]
    return Random(0).sample(in_play, min(size, len(in_play)))


def tried(moment, member, text, *, private):
    """What would come of one more message, once all that is open has been announced."""
    record, time = moment.step.record, moment.event.time
    record = referee.step(record, Delivered(time, frozenset(record.timers))).record
    channel = Channel.PM if private else Channel.TOPIC
    return referee.step(record, Message(time, member, channel, text, None if private else 99_999))


def in_public(step):
    notices = [n for n in step.notices if n.to in (Audience.TOPIC, Audience.BACKSTAGE)]
    opened = OpenRecord(step.record)
    return (
        notices,
        to_jsonable_python(opened.game.tableau()),
        opened.awaited(step.record.phase_since),
    )


@pytest.fixture(params=[(game, seed) for game in GAMES for seed in SEEDS], ids=str)
def table(request):
    return played(*request.param)


def test_it_always_ends(table):
    assert table.finished
    assert table.game.winners().keys() == set(table.game.prizes)
    assert table.opened.record.timers == {}


def test_a_refused_or_ignored_move_changes_nothing(table):
    spurned = [m for m in table.moments if m.step.outcome != "accepted"]
    for moment in spurned:
        before, after = moment.before, moment.step.record
        assert (after.state, after.timers, after.rolled) == (
            before.state,
            before.timers,
            before.rolled,
        )


def test_every_example_is_accepted(table):
    offered = 0
    for number, moment in enumerate(sample(table, 10)):
        game, member = OpenRecord(moment.step.record).game, table.member(NAMES[number % 4])
        for example in game.examples(member.id, Random(number)):
            step = tried(moment, member, example.text, private=example.private)
            assert (step.outcome, step.partly_refused) == ("accepted", False), example
            offered += 1
        for command in Commanded.of(game).arbiter_examples(Random(number))[:1]:
            step = tried(moment, table.member(ARBITER), command, private=True)
            assert (step.outcome, step.partly_refused) == ("accepted", False), command
            offered += 1
    assert offered


def test_saved_and_reloaded_at_every_step_it_plays_the_same(table):
    record, deeds = table.moments[0].before, table.first_deeds
    for moment in table.moments:
        stored = json.dumps(record.model_dump(mode="json"))
        around = replace(table.surroundings, history=lambda kept=deeds: kept)
        step = referee.step(Record.model_validate(json.loads(stored)), moment.event, None, around)
        kept = step.history.applied_to(deeds)
        deeds = [Deed.model_validate_json(deed.model_dump_json()) for deed in kept]
        assert (step.outcome, step.notices, step.rolls) == (
            moment.step.outcome,
            moment.step.notices,
            moment.step.rolls,
        )
        record = step.record
    assert record == table.opened.record


@pytest.mark.parametrize("game", [game for game in GAMES if game not in PLAYED_IN_THE_OPEN])
def test_nothing_public_depends_on_a_secret_before_its_time(game):
    """Whichever of two secret moves, or of two notes, is sent, the public sees the same."""
    compared = 0
    for table in (played(game, seed) for seed in SEEDS):
        for number, moment in enumerate(sample(table, 12)):
            state = OpenRecord(moment.step.record).game
            player, arbiter = table.member(NAMES[number % 4]), table.member(ARBITER)
            offers = [state.examples(player.id, Random(draw)) for draw in range(2)]
            orders = [[e.text for e in offer if e.private][:1] for offer in offers]
            notes = (
                [Commanded.of(state).arbiter_examples(Random(draw))[:1] for draw in range(2)]
                if Judged.of(state).submissions()
                else [[], []]
            )
            for member, (first, second) in ((player, orders), (arbiter, notes)):
                if not first or not second or first == second:
                    continue
                steps = [tried(moment, member, text, private=True) for text in (*first, *second)]
                if all(
                    step.record.timers.keys() == moment.step.record.timers.keys() for step in steps
                ):
                    assert in_public(steps[0]) == in_public(steps[1]), (first, second)
                    compared += 1
    assert compared
