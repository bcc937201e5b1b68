"""Where a forum merges a reply into its author's previous post, as MyBB does."""

from datetime import timedelta

import httpx
import pytest
from sqlalchemy import select

from service.rules.core.dice import fingerprint
from service.store.tables import MessageRow
from tests.wording import words_of
from tests.worker.world import HOLD, SIGN_UP, STRIKE, World, is_write

FAULTY = "Je m'inscris (Force 5, Charisme 9)"


@pytest.fixture
def mybb(db):
    return World(db, engine="mybb")


def heard(world):
    with world.db.reading() as tx:
        columns = select(MessageRow.part, MessageRow.revision, MessageRow.outcome)
        return [tuple(row) for row in tx.execute(columns.order_by(MessageRow.id))]


def after_the_opening(world):
    """Somebody has posted, so that the herald has said all it had to."""
    world.open()
    world.post("Pipeau", "Quel beau temps")
    world.settle()


@pytest.mark.parametrize(("setting", "is_read_again"), [("", False), ("merge_window = 600", True)])
def test_a_post_is_read_again_while_a_reply_may_be_merged_into_it(world, setting, is_read_again):
    file = world.folder / "heraut.toml"
    file.write_text(file.read_text(encoding="utf-8") + setting, encoding="utf-8")
    world.open()
    world.wait(minutes=20)
    world.settle()
    world.post("Pipeau", "Quel beau temps")
    world.tick()
    world.wire.requests.clear()
    world.tick()
    assert any("viewtopic" in str(request.url) for request in world.wire.requests) is is_read_again


@pytest.mark.parametrize("is_read_between", [True, False])
def test_a_merged_reply_is_a_message_of_its_own(mybb, is_read_between):
    after_the_opening(mybb)
    first = mybb.post("Aliénor", SIGN_UP)
    if is_read_between:
        mybb.tick()
    assert mybb.post("Aliénor", SIGN_UP.replace("Force 5", "Force 7")) == first
    mybb.settle()
    assert heard(mybb)[1:] == [(0, 0, "accepted"), (1, 0, "accepted")]
    assert mybb.game()["players"]["Aliénor"]["force"] == 7


def test_a_reply_merged_just_before_another_members_post_comes_first(mybb):
    after_the_opening(mybb)
    mybb.post("Aliénor", "Me voici")
    mybb.tick()
    mybb.post("Aliénor", SIGN_UP)
    mybb.post("Gauvain", SIGN_UP)
    mybb.settle()
    assert list(mybb.game()["players"]) == ["Aliénor", "Gauvain"]


def test_a_typed_rule_splits_nothing(mybb):
    after_the_opening(mybb)
    post = mybb.post("Aliénor", "Je m'inscris\n[hr]\nForce 5, Charisme 9, Intelligence 4")
    mybb.tick()
    mybb.board.post(post).noted_edits = 1
    mybb.settle()
    assert heard(mybb)[1:] == [(0, 0, "accepted")]


def test_a_refused_part_is_corrected_by_an_edit_and_the_other_is_not_read_again(mybb):
    after_the_opening(mybb)
    post = mybb.post("Aliénor", SIGN_UP)
    mybb.tick()
    mybb.post("Aliénor", FAULTY)
    mybb.tick(budget=0)
    mybb.board.edit(post, f"{SIGN_UP}\n[hr]\n{SIGN_UP.replace('Force 5', 'Force 7')}")
    mybb.settle()
    assert heard(mybb)[1:] == [(0, 0, "accepted"), (1, 0, "refused"), (1, 1, "accepted")]
    assert mybb.game()["players"]["Aliénor"]["force"] == 7


@pytest.mark.parametrize("freed_by", ["a post", "time"])
def test_the_seeds_hash_waits_rather_than_go_into_the_tableau(mybb, freed_by):
    mybb.open()
    for _ in range(3):
        mybb.tick()
    assert len(mybb.posts()) == 1
    if freed_by == "time":
        mybb.wait(hours=1)
    else:
        mybb.post("Aliénor", SIGN_UP)
    mybb.settle()
    assert [fingerprint("graine") in post for post in mybb.posts()] == [False, True]


def test_it_waits_too_if_the_topic_was_opened_in_doubt(mybb):
    mybb.wire.meddle = lambda request, send: (
        (send(request).read() and httpx.Response(504)) if is_write(request, "newthread") else None
    )
    mybb.open()
    for _ in range(3):
        mybb.tick(budget=300)
    (tableau,) = mybb.posts(mybb.game()["topic"])
    assert fingerprint("graine") not in tableau


def test_what_a_longer_window_merges_into_the_tableau_outlives_its_edits(mybb):
    mybb.site.extras.merge_window = timedelta(days=1)
    mybb.open()
    mybb.wait(hours=2)
    mybb.settle()
    mybb.post("Aliénor", SIGN_UP)
    mybb.settle()
    (tableau,) = mybb.posts()
    assert ("Aliénor" in tableau, tableau.count(fingerprint("graine"))) == (True, 1)


def test_our_own_merged_reply_is_found_after_a_doubt(mybb):
    def lose_the_answer(request, send):
        if is_write(request, "newreply.php"):
            send(request)
            mybb.wire.meddle = None
            return httpx.Response(504)
        return None

    mybb.duel()
    posts = len(mybb.posts())
    mybb.pm("Aliénor", STRIKE)
    mybb.pm("Gauvain", HOLD)
    mybb.wire.meddle = lose_the_answer
    mybb.settle()
    assert (mybb.wire.meddle, len(mybb.posts())) == (None, posts)
    assert mybb.posts()[-1].count(words_of("joute/topic#closing")) == 1


def test_a_post_and_a_pm_go_in_the_same_flood_interval(mybb):
    after_the_opening(mybb)
    mybb.wait(minutes=5)
    mybb.post("Pipeau", "Voilà la pluie")
    mybb.say("prolonger 1h")
    mybb.pm("Gauvain", "aide")
    before = len(mybb.posts())
    mybb.tick(budget=10)
    assert (len(mybb.posts()) - before, len(mybb.pms("Gauvain"))) == (1, 1)
