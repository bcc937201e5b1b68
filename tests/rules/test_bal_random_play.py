"""Whole balls, played from the herald's own examples among moves of every other kind."""

from random import Random

import pytest

from parsers.moves.bal_ornaments import Figure
from service.practice.rehearsal import ARBITER, Rehearsal
from service.rules.core.events import Nudge
from tests.rules.shorthands import MEMBERS, play_examples

RP = "Je danserais toute la nuit si mes souliers voulaient bien me suivre."
COMMANDS = (
    "rejouer", "valider", "passe supplémentaire", "défi : rime", "défi : « Sans la lettre e »",
    "rappel {name}", "encourager {name} : bravo", "ignorer {name}", "admettre {name}",
    "corriger {name} -3", "note {name} : vulgarité, {figure}", "couple {name} et Mahaut",
    "pour {name} : ({figure})", "file",
)  # fmt: skip
POSTS = (
    "({figure} à {name})", "({figure})", RP + " ({figure} à {name})", RP + " ({figure})",
    "Ce n'était pas mon rp.", "Je vote pour {name}",
)  # fmt: skip


def meddle(ball, pick):
    blanks = {"name": pick.choice(MEMBERS), "figure": pick.choice(list(Figure))}
    before = ball.opened.record.state
    if pick.random() < 0.35:
        answer = ball.pm(ARBITER, pick.choice(COMMANDS).format(**blanks))
    elif pick.random() < 0.15:
        answer = ball.pm(blanks["name"], pick.choice(("aide", "détail")))
    else:
        message = "J'abandonne" if pick.random() < 0.02 else pick.choice(POSTS).format(**blanks)
        answer = ball.post(pick.choice(MEMBERS), message)
    if answer.outcome != "accepted":
        assert ball.opened.record.state == before


@pytest.mark.parametrize("seed", range(6))
def test_a_ball_always_ends(seed):
    pick = Random(seed)
    options = pick.choice(({}, {"heure": "20h"}, {"themes": "aube, forêt"}, {"mots_max": 1}))
    ball = Rehearsal("bal", options, seed=str(seed))
    for name in MEMBERS:
        ball.member(name)
    waits = []
    for _ in range(30):
        waits += [wait.id for wait in ball.game.waits() if [wait.id] != waits[-1:]]
        play_examples(ball, pick)
        for _ in range(4 * seed):
            meddle(ball, pick)
        assert "{" not in ball.tableau()
        ball.apply(Nudge(ball.now))
        for command in ball.game.arbiter_examples(pick):
            assert ball.pm(ARBITER, command).outcome == "accepted", command
        if ball.finished:
            break
        ball.deadline()
    assert ball.finished
    assert ball.game.winners()["or"]
    assert len(set(waits)) == len(waits)
