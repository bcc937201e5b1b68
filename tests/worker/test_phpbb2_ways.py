"""The worker where dates stop at the minute, the inbox drops PMs, and edits wait."""

import pytest

from service.worker.send.sending import Sender
from tests.worker.world import HOLD, SIGN_UP, STRIKE, World

LOST = "Ma besace a débordé"


@pytest.fixture
def world(db):
    return World(db, engine="phpbb2")


def at_second(world, second):
    world.wait(seconds=(second - world.clock.now().second) % 60 or 60)


def run(world, budget=50):
    assert world.herald.tick(budget) == []


def test_a_sign_up_in_the_minute_of_the_opening_counts(world):
    at_second(world, 10)
    world.open()
    world.post("Aliénor", SIGN_UP)
    assert world.clock.now().second > 10
    world.settle()
    assert list(world.game()["players"]) == ["Aliénor"]


def first_pass_resolved(world, *, announced):
    world.duel()
    world.pm("Aliénor", HOLD)
    world.pm("Gauvain", HOLD)
    at_second(world, 5)
    run(world, budget=10 * announced)


def test_an_order_in_the_minute_of_its_announcement_is_for_that_pass(world):
    first_pass_resolved(world, announced=True)
    world.pm("Aliénor", STRIKE)
    world.settle()
    assert world.order_of("Aliénor") is not None


def test_one_sent_in_that_minute_but_before_the_announcement_is_not(world):
    first_pass_resolved(world, announced=False)
    with world.herald.holding("comte") as context:
        world.pm("Aliénor", STRIKE)
        world.wait(seconds=5)
        Sender(context, 10).run()
    assert world.clock.now().second < 30
    world.settle()
    assert world.order_of("Aliénor") is None


def test_an_order_lost_to_a_full_inbox_is_asked_for_again_and_costs_no_turn(world):
    world.duel()
    world.board.mail.folder_size = 3
    world.wait_for_deadline(minus=30)
    world.pm("Aliénor", STRIKE)
    world.pm("Gauvain", HOLD)
    for name in ("Mahaut", "Thibaut"):
        world.pm(name, "aide")
    world.settle()
    assert (world.said(LOST), world.order_of("Aliénor"), world.game()["finished"]) == (
        1,
        None,
        False,
    )
    world.pm("Aliénor", STRIKE)
    world.settle()
    world.say("clore")
    world.settle()
    assert world.game()["winners"]["champion"] == ["Aliénor"]
    assert (world.said(LOST), world.said("ordre par défaut")) == (1, 0)


def test_a_pm_rewritten_after_it_was_read_is_read_again(world):
    def rewrite_once_read(request, send):
        response = send(request)
        if "mode=read" in str(request.url):
            world.wire.meddle = None
            world.site.edit_pm(world.board.mail.pms[pm], STRIKE)
        return response

    world.duel()
    pm = world.pm("Aliénor", HOLD)
    world.wire.meddle = rewrite_once_read
    world.tick()
    world.wait(minutes=5)
    world.pm("Gauvain", HOLD)
    world.settle()
    assert world.game()["winners"]["champion"] == ["Aliénor"]


def test_the_tableau_is_edited_between_posts_and_never_refused(world):
    world.duel()
    world.pm("Aliénor", STRIKE)
    world.pm("Gauvain", HOLD)
    world.wire.requests.clear()
    world.tick()
    edits = [r for r in world.wire.requests if r.method == "POST" and b"editpost" in r.content]
    assert (len(edits), "La partie est finie" in world.posts()[0]) == (1, True)
