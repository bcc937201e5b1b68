"""Nobody can make the herald flood, or talk for ever; and what is past a limit loses nothing."""

import pytest
from sqlalchemy import func, select

from parsers.limits import LONGEST_MESSAGE, MOST_COMMANDS
from service.store.tables import MessageRow
from service.worker.referee import rate_limits
from tests.wording import words_of
from tests.worker.world import HOLD, SIGN_UP, STRIKE, World

SILENCE = "je cesse de vous répondre"
ABSENT = "Je suis en voyage, et vous répondrai à mon retour."


@pytest.fixture
def world(db, monkeypatch):
    """With small rations, which are sooner spent."""
    monkeypatch.setattr(rate_limits, "FRUITLESS_IN_A_ROW", 3)
    monkeypatch.setattr(rate_limits, "PMS_AN_HOUR", 6)
    monkeypatch.setattr(rate_limits, "POSTS_AN_HOUR", 5)
    return World(db)


def exchange(world, heard, answer, **pause):
    """A robot answers whatever it hears. How often the herald spoke before it had the last word."""
    known = first = len(heard())
    answer()
    for _ in range(12):
        world.settle()
        if (fresh := len(heard()) - known) == 0:
            return known - first
        known += fresh
        world.wait(**pause)
        for _ in range(fresh):
            answer()
    raise AssertionError("the exchange never ends")


@pytest.mark.parametrize(("text", "hours"), [(ABSENT, 0), ("aide", 30)])
def test_an_exchange_of_pms_with_a_robot_dies_out(world, text, hours):
    world.open(inscriptions="30j")
    world.post("Pipeau", SIGN_UP)
    heard = exchange(
        world, lambda: world.pms("Pipeau"), lambda: world.pm("Pipeau", text), hours=hours
    )
    assert (heard, world.told("Pipeau", SILENCE)) == (4, 1)


def test_so_does_one_that_belongs_to_no_game(world):
    heard = exchange(
        world, lambda: world.pms("Pipeau"), lambda: world.pm("Pipeau", ABSENT), minutes=5
    )
    assert heard == 4


def test_so_does_one_of_refused_posts(world):
    world.duel()
    assert exchange(world, lambda: world.pms("Pipeau"), lambda: world.post("Pipeau", SIGN_UP)) == 4
    assert (world.told("Pipeau", SILENCE), world.told("Prévôt", "Pipeau m’écrit tant")) == (1, 1)


def test_doubtful_posts_are_not_asked_about_without_end(world):
    world.open()
    world.settle()
    for _ in range(7):
        world.post("Pipeau", "Je vais peut-être m'inscrire")
        world.settle()
    assert len(world.pms("Pipeau")) == 4


def test_a_valid_move_or_a_quiet_hour_earns_an_answer_again(world):
    world.duel()
    for _ in range(5):
        world.pm("Gauvain", ABSENT)
    world.settle()
    world.wait(hours=2)
    for text in (ABSENT, HOLD, ABSENT):
        before = len(world.pms("Gauvain"))
        world.pm("Gauvain", text)
        world.settle()
        assert len(world.pms("Gauvain")) == before + 1


def test_past_the_hourly_limit_an_order_counts_and_its_result_is_not_delayed(world):
    world.duel(grace="1min")
    for text in (HOLD, STRIKE) * 3 + (HOLD,):
        world.pm("Gauvain", text)
    world.pm("Aliénor", HOLD)
    world.settle()
    answers, posts = len(world.pms("Gauvain")), len(world.posts())
    world.pm("Gauvain", STRIKE)
    for _ in range(3):
        world.settle()
    assert world.game()["winners"]["champion"] == ["Gauvain"]
    assert (len(world.pms("Gauvain")), len(world.posts())) == (answers, posts + 1)
    assert world.told("Gauvain", SILENCE) == 1


def test_a_flood_is_kept_whole_and_delays_nobody(world):
    world.duel()
    for _ in range(12):
        world.pm("Pipeau", ABSENT)
    world.pm("Gauvain", HOLD)
    before = len(world.pms("Gauvain"))
    world.tick()
    assert (len(world.pms("Gauvain")), len(world.pms("Pipeau"))) == (before + 1, 1)
    with world.db.reading() as tx:
        kept = select(func.count()).where(MessageRow.text == ABSENT, MessageRow.outcome != "")
        assert tx.scalar(kept) == 12


def test_a_message_that_is_too_long_is_refused_unread(world, monkeypatch):
    monkeypatch.setattr("service.practice.forum.board.MAX_TEXT", 2 * LONGEST_MESSAGE)
    world.open()
    padding = " ah" * (LONGEST_MESSAGE // 3)
    world.post("Gauvain", SIGN_UP + padding)
    world.pm("Bailli", "ouvrir joute\n" + padding)
    world.settle()
    words = f"plus de {LONGEST_MESSAGE} caractères"
    assert (world.told("Gauvain", words), world.told("Bailli", words)) == (1, 1)
    assert world.game()["players"] == {}
    reply = world.say("clore\n" + padding)
    assert (reply.accepted, words in reply.text) == (False, True)


@pytest.mark.parametrize(
    "lines", ["pause\n" * (MOST_COMMANDS + 1), "pause" + "\nmerci" * 5000], ids=len
)
def test_too_many_commands_are_refused_together(world, lines):
    world.open()
    reply = world.say(lines)
    assert (reply.accepted, reply.text.count(words_of("common/refusals#too_many_commands"))) == (
        False,
        1,
    )
    assert world.row().opened.paused_at is None
