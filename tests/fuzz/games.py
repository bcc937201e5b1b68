"""Each game stopped in each of its phases, with all that may be said to it there."""

import re
from copy import copy
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from random import Random

from parsers.french.grammar import MARKERS
from parsers.moves.commands import COMMON_VERBS
from service.practice.players import SimulatedPlayers
from service.practice.rehearsal import ARBITER, Rehearsal, rehearse
from service.practice.scenario import read_scenario
from service.rules.catalog import game_type
from tests.fuzz.patterns import patterns_in
from tests.fuzz.trials import Trial

SCENARIOS = Path(__file__).parents[1] / "scenarios"
PLAYERS = ("Aliénor de Brie", "Gauvain", "Dame Mahaut", "Jehan d'Arc")
ONLOOKER = "Pipeau"
_MOST_MOVES = 60
_IN_ANY_GAME = (
    "J'abandonne.",
    "Je me désinscris",
    "aide",
    "détail",
    "Annoncez-moi comme le Chevalier Noir",
    "Je m'inscris (Force 5, Charisme 9, Intelligence 4)",
)


@dataclass(frozen=True)
class Scene:
    """A game about to take a message, and one that someone does send it there."""

    table: Rehearsal
    author: str
    private: bool
    text: str

    def hear(self, text):
        """On a copy. The tableau is written too, since it may show what was just said."""
        table = copy(self.table)
        send = table.pm if self.private else table.post
        answer = send(self.author, text)
        table.tableau()
        return answer

    def __str__(self):
        return f"{self.table.game.phase}, {'PM' if self.private else 'post'} of {self.author}"


@cache
def scenes(game):
    """One for each kind of phase and of message, from a simulated game and from the scenarios."""
    found = {}
    for scene in (*_simulated(game), *_written(game)):
        phase = re.sub(r"\d+", "", scene.table.game.phase)
        found.setdefault((phase, scene.private, scene.text[:12]), scene)
    return list(found.values())


def _simulated(game):
    table = Rehearsal(game, game_type(game).sample_options)
    names = {table.member(name).id: name for name in (*PLAYERS, ONLOOKER, ARBITER)}
    *players, onlooker, arbiter = names
    cast = SimulatedPlayers(arbiter=arbiter, players=players, onlookers=[onlooker])
    phases = set()
    for _ in range(_MOST_MOVES):
        if (phase := re.sub(r"\d+", "", table.game.phase)) not in phases:
            phases.add(phase)
            yield from _whatever_the_phase(copy(table))
        if table.finished:
            return
        if move := cast.next_move("", table.opened, table.opened.record.timers):
            yield Scene(copy(table), names[move.member], move.private, move.text)
            (table.pm if move.private else table.post)(names[move.member], move.text)
        else:
            table.deadline()


def _whatever_the_phase(table):
    pick, player = Random(table.game.phase), PLAYERS[1]
    for text in pick.sample(_IN_ANY_GAME, 2):
        yield Scene(table, player, pick.random() < 0.5, text)
    for verb in pick.sample((*table.game.verbs, *COMMON_VERBS), 5):
        yield Scene(table, ARBITER, True, f"{verb.name} {player} : 2")
    for example in table.opened.examples(table.member(player).id):
        yield Scene(table, player, example.private, example.text)
        yield Scene(table, ARBITER, True, f"pour {player} : {example.text}")


def _written(game):
    for path in sorted((SCENARIOS / game).glob("*.toml")):
        scenario = read_scenario(path)
        # Scripted dice would run out under other moves.
        table, answers = rehearse(scenario)
        for step in scenario.step:
            before = copy(table)
            before._dice = None
            next(answers)
            if not step.deadline:
                yield Scene(before, step.by, step.pm is not None, step.pm or step.post or "")


@cache
def _patterns(game):
    """The readers' few regular expressions, and one that matches any word of the game's."""
    lexicon = game_type(game).vocabulary.lexicon
    markers = (word for phrases in MARKERS.values() for word in re.findall(r"\w+", phrases))
    words = sorted({key.lower() for key in lexicon.phrases.keys} | set(markers))
    jumble = re.compile(rf"(?:(?:{'|'.join(words)}|je|la|3)[ ,.:(«]? )+")
    own = [*patterns_in("parsers.moves"), *patterns_in("parsers.french")]
    return own + [jumble] * len(own)


def _sender(pick, scene):
    """Mostly as in the scene; else by the other channel, from an onlooker, or for a player."""
    odds = pick.random()
    if odds < 0.1:
        return replace(scene, private=not scene.private)
    if odds < 0.15:
        return replace(scene, author=ONLOOKER)
    if odds < 0.25 and scene.author != ARBITER:
        return Scene(scene.table, ARBITER, True, f"pour {scene.author} : {scene.text}")
    return scene


def trial(pick, game):
    scene = _sender(pick, pick.choice(scenes(game)))
    seeds = [scene.text] * 3 + [pick.choice(scenes(game)).text]
    return Trial(str(scene), scene.hear, seeds, _patterns(game))
