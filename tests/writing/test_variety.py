import re
from collections import Counter
from random import Random

import pytest

from service.practice.rehearsal import Rehearsal
from tests.rules.shorthands import read

NAMES = [f"Z{letter * 3}" for letter in "abcdefghijklmnop"]
NO_TALE = re.compile(r"\[size=85\].*?\[/size\]|\[list\].*?\[/list\]", re.DOTALL)
HEADING = re.compile(r"X contre X, \w+ \d+")


@pytest.mark.parametrize(("game", "options"), [("joute", {}), ("attitudes", {"vie": 6})])
def test_a_tournament_of_sixteen_seldom_repeats_a_sentence(game, options):
    tournament, pick = Rehearsal(game, options), Random(0)

    def move(name):
        return tournament.game.examples(tournament.member(name).id, pick)[0].text

    for name in NAMES:
        tournament.post(name, move(name))
    posts = [tournament.deadline().public]
    while waits := (state := tournament.game).waits():
        for name in (state.seat(key).name for key in waits[0].awaited):
            posts.append(tournament.pm(name, move(name)).public)
    tale = re.sub("|".join(NAMES), "X", read(NO_TALE.sub("", "\n".join(posts))))
    sentences = Counter(filter(None, re.split(r"(?<=[.!]) |\n", HEADING.sub("", tale))))
    assert sentences.total() > 100
    assert len(sentences) >= 0.95 * sentences.total()
