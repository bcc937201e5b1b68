"""A dice table: what asks for dice, and what they come to."""

import pytest

from service.practice.rehearsal import Rehearsal
from tests.rules.shorthands import read


def rolled(text, dice=()):
    table = Rehearsal("des", dice=list(dice))
    answer = table.post("Colin", text)
    return answer, table.game.players().get("Colin", {}).get("jets", [])


@pytest.mark.parametrize(
    ("text", "dice", "totals"),
    [
        ("lance 2d6+1 pour escalader le mur", [3, 5], [9]),
        ("Il saute.\n[jet : 1d100]", [73], [73]),
        ("/roll 4d6kh3", [1, 6, 2, 5], [13]),
        ("(hrp : lance 2d20kl1 - 2)", [17, 4], [2]),
        ("lance 2d6!", [6, 6, 1, 3], [16]),
        ("lance d20 pour toucher, puis 2D4 pour les dégâts", [11, 1, 4], [11, 5]),
        ("lance 1d8 - 1d4", [2, 4], [-2]),
        ("lance 1d1!", [1] * 101, [101]),
        ("tire au sort : Colin, Mahaut, Perrine\nlance 1d6", [6], [6]),
    ],
)
def test_dice_are_rolled_in_the_order_written(text, dice, totals):
    answer, found = rolled(text, dice)
    assert (answer.outcome, found) == ("accepted", totals)


@pytest.mark.parametrize(("die", "verdict"), [(11, "réussi"), (10, "manqué")])
@pytest.mark.parametrize("text", ["lance 1d20+1 >= 12", "lance 1d20+1 pour sauter >= 12"])
def test_a_target_is_compared_with_the_total(text, die, verdict):
    assert verdict in read(rolled(text, [die])[0].public)


def test_a_draw_ends_with_its_sentence():
    answer, _ = rolled("tire au sort : Colin, Mahaut. Que le meilleur gagne, amis !")
    assert "parmi Colin et Mahaut →" in read(answer.public)


def test_a_doubtful_roll_beside_a_sure_one_is_asked_about_and_not_dropped():
    answer, found = rolled("lance 1d20\n2d6 pour les dégâts")
    assert (answer.asked, found) == (True, [])


@pytest.mark.parametrize(
    "text",
    [
        "Il lance un dé, puis il lance son gant.",
        "[quote]lance 2d6[/quote]\nJoli coup.",
        "Si je lance 2d6, que se passe-t-il ?",
        "« Lance 2d6 », souffla le tavernier.",
        "On tire au sort le premier garde.",
    ],
)
def test_a_story_rolls_nothing(text):
    answer, found = rolled(text)
    assert (answer.outcome, answer.asked, found) == ("ignored", False, [])


@pytest.mark.parametrize(
    "text",
    [
        "lance 1d6\nlance 101d6",
        "lance 60d6 + 41d4",
        "lance 1d1001",
        "lance 1d6\n" * 11,
        "lance 2d6kh3",
        "lance 1d0",
        "lance 2d6 * 3",
        "lance 1d20 +2 (force) +3 (épée)",
        "lance 1d20 pour toucher +5",
        "lance 1d6, 3 fois",
        "lance 1d20\nlance 4dF",
        "tire au sort 2 gagnants : Colin, Mahaut, Perrine",
        f"lance {'9' * 500}d6",
    ],
)
def test_what_is_past_a_limit_or_half_understood_refuses_the_whole_post(text):
    answer, found = rolled(text)
    assert (answer.outcome, found) == ("refused", [])
