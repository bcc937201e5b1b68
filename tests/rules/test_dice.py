import re
from collections import Counter
from itertools import permutations
from pathlib import Path

from service.rules.core import dice
from service.rules.core.dice import Dice, fingerprint, value_of


def chi_square(counts, kinds):
    expected = counts.total() / len(kinds)
    return sum((counts[kind] - expected) ** 2 / expected for kind in kinds)


def test_a_d6_is_fair():
    rolls = Dice("graine", 0)
    faces = Counter(rolls.d6().value for _ in range(30_000))
    assert chi_square(faces, range(1, 7)) < 20.5  # 5 degrees of freedom, one chance in 1000


def test_every_order_of_a_shuffle_is_as_likely():
    rolls = Dice("graine", 0)
    orders = Counter(tuple(rolls.shuffle("abcd").items) for _ in range(12_000))
    assert chi_square(orders, list(permutations("abcd"))) < 49.7  # 23 degrees of freedom


def test_rolls_go_on_from_the_last_number():
    assert Dice("graine", 41).d6().number == 42


def test_a_digest_that_would_bias_the_die_is_drawn_again(monkeypatch):
    digests = {"7": b"\xff" * 32, "7.1": (2).to_bytes(32)}
    monkeypatch.setattr(dice, "derive", lambda seed, message: digests[message])
    assert value_of("graine", 7, 6) == 3


def test_the_lines_in_the_docs_give_the_same_dice():
    page = (Path(__file__).parents[2] / "docs" / "dice.md").read_text(encoding="utf-8")
    lines = {}
    exec(re.search(r"```python\n(.*?)```", page, re.S)[1], lines)
    assert lines["fingerprint"]("graine") == fingerprint("graine")
    for number in range(1, 200):
        faces = number % 9 + 2
        assert lines["roll"]("graine", number, faces) == value_of("graine", number, faces)
