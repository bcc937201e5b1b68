"""Deadlines, grace and reminders, on the forum's clock."""

from datetime import timedelta

import httpx
import pytest

from service.clock import SimulatedClock
from tests.worker.world import HOLD, SIGN_UP, STRIKE

DEFAULT = "ordre par défaut"


def test_an_order_dated_before_the_deadline_counts_however_late_it_is_read(world):
    world.duel()
    world.wait_for_deadline(minus=5)
    world.pm("Aliénor", HOLD)
    world.wait(days=2)
    world.settle()
    assert world.said(f"Gauvain ({DEFAULT})") == 1
    assert world.said(f"Aliénor ({DEFAULT})") == 0


def test_an_order_sent_after_the_deadline_is_not_carried_into_the_next_pass(world):
    world.duel()
    world.wait_for_deadline(minus=-5)
    world.pm("Aliénor", STRIKE)
    world.settle()
    assert world.said(f"Aliénor ({DEFAULT})") == 1
    assert world.told("Aliénor", "je ne le reporte pas") == 1
    assert (
        "j’attends Aliénor et Gauvain" in world.posts()[0]
        or "j’attends Gauvain et Aliénor" in world.posts()[0]
    )


def test_an_order_sent_before_a_replay_is_announced_is_refused(world):
    world.duel()
    world.pm("Aliénor", HOLD)
    world.pm("Gauvain", HOLD)
    world.settle()
    world.pm("Prévôt", "rejouer")
    world.pm("Aliénor", STRIKE)
    world.settle()
    assert world.said("reprend à la passe 1") == 1
    assert world.told("Aliénor", "je ne le reporte pas") == 1


def test_a_long_absence_of_the_herald_costs_one_default_order_not_a_forfeit(world):
    world.duel()
    world.wait(days=30)
    world.settle()
    assert world.said(DEFAULT) == 1
    assert not world.game()["finished"]


def test_clore_arriving_just_after_the_deadline_leaves_the_next_wait_open(world):
    world.duel()
    world.wait_for_deadline(minus=-5)
    world.pm("Prévôt", "clore")
    world.settle()
    assert world.said(DEFAULT) == 1
    assert world.told("Prévôt", "avait déjà pris fin") == 1


def test_clore_from_the_command_line_waits_for_what_is_still_unread(world):
    world.open()
    world.post("Aliénor", SIGN_UP)
    world.post("Gauvain", SIGN_UP)
    assert world.say("clore").whole
    world.post("Mahaut", SIGN_UP)
    world.settle()
    assert sorted(world.game()["players"]) == ["Aliénor", "Gauvain"]
    assert world.said("Les inscriptions sont closes.") == 1


def test_the_clock_starts_when_the_announcement_goes_out(world):
    world.open(delai="1h")
    world.post("Aliénor", SIGN_UP)
    world.post("Gauvain", SIGN_UP)
    world.pm("Prévôt", "clore")
    world.tick(budget=0)
    world.wait(hours=5)
    world.settle()
    announced = world.board.posts(world.topic)[-1].time
    assert timedelta(hours=1) <= world.row().ends_at - announced <= timedelta(minutes=61)
    assert world.said(DEFAULT) == 0


def test_deadlines_follow_the_forums_clock_not_ours(world):
    world.duel(delai="1h")
    ours = SimulatedClock(world.clock.now() + timedelta(hours=3))
    ours.sleep, ours.now = world.clock.sleep, lambda: world.board.clock.now() + timedelta(hours=3)
    world.clock = ours
    world.settle()
    assert world.said(DEFAULT) == 0
    world.wait(hours=1)
    world.settle()
    assert world.said(DEFAULT) == 1


def test_grace_runs_from_the_last_acknowledgement_and_lets_an_order_be_corrected(world):
    world.duel(grace="10min")
    world.pm("Gauvain", HOLD)
    world.pm("Aliénor", HOLD)
    world.tick(budget=0)
    world.wait(minutes=30)
    world.settle()
    world.wait(minutes=7)
    world.pm("Aliénor", STRIKE)
    world.settle()
    world.wait(minutes=8)
    world.settle()
    assert not world.game()["finished"]
    world.wait(minutes=1)
    world.settle()
    assert world.game()["winners"]["champion"] == ["Aliénor"]


def test_with_no_grace_the_result_overtakes_the_acknowledgements(world):
    world.duel()
    world.pm("Aliénor", STRIKE)
    world.pm("Gauvain", HOLD)
    world.tick()
    assert world.said("La joute est finie") == 1
    assert world.pms("Aliénor") == world.pms("Gauvain") == []


def test_whoever_still_owes_an_order_is_reminded_once(world):
    world.duel()
    world.pm("Gauvain", HOLD)
    world.wait(hours=35)
    world.settle()
    assert world.pms("Aliénor") == []
    for _ in range(3):
        world.wait(hours=2)
        world.settle()
    assert len(world.pms("Aliénor")) == world.told("Aliénor", "vous avez jusqu’au") == 1
    assert world.told("Gauvain", "vous avez jusqu’au") == 0


def test_a_short_delay_has_no_reminder(world):
    world.duel(delai="9min")
    for _ in range(8):
        world.tick()
    assert world.pms("Aliénor") == []


def test_the_reminder_and_the_closing_both_follow_an_extension(world):
    world.duel()
    world.pm("Prévôt", "prolonger 24h")
    world.wait(hours=59)
    world.settle()
    assert world.pms("Aliénor") == []
    world.wait(hours=12)
    world.settle()
    assert (world.told("Aliénor", "vous avez jusqu’au"), world.said(DEFAULT)) == (1, 0)
    world.wait(hours=1)
    world.settle()
    assert world.said(DEFAULT) == 1


def test_a_pause_gives_its_time_back(world):
    world.duel()
    deadline = world.row().ends_at
    world.pm("Prévôt", "pause")
    world.wait(days=5)
    world.settle()
    assert world.said(DEFAULT) == 0
    assert world.pms("Aliénor") == []
    world.pm("Prévôt", "reprendre")
    world.settle()
    assert timedelta(days=5) < world.row().ends_at - deadline < timedelta(days=5, minutes=5)


def login_page(send):
    return send(httpx.Request("GET", "https://forum.test/ucp.php?mode=login"))


def strange_theme(send):
    return httpx.Response(
        200, html="<html><body><table><tr><td>Bienvenue</td></tr></table></body></html>"
    )


@pytest.mark.parametrize("page", [login_page, strange_theme])
@pytest.mark.parametrize("address", ["view_folder", "mode=view&f=0&p=", "viewtopic.php", "start=1"])
def test_a_page_that_is_not_what_was_asked_for_never_means_no_orders(world, page, address):
    world.duel()
    for number in range(12):
        world.post("Pipeau", f"Mot {number}")
    world.wait_for_deadline(minus=30)
    world.pm("Aliénor", STRIKE)
    world.wire.meddle = lambda request, send: page(send) if address in str(request.url) else None
    assert world.tick() != []
    world.tick()
    assert world.said(DEFAULT) == 0

    world.wire.meddle = None
    world.pm("Gauvain", HOLD)
    world.wait(minutes=5)
    world.settle()
    assert world.said(DEFAULT) == 0
    assert world.game()["winners"]["champion"] == ["Aliénor"]


def test_an_expired_login_is_renewed_before_a_deadline(world):
    world.duel()
    world.wait_for_deadline(minus=30)
    world.pm("Aliénor", STRIKE)
    world.pm("Gauvain", HOLD)
    world.board.expire_sessions(keys_too=True)
    world.settle()
    assert world.game()["winners"]["champion"] == ["Aliénor"]


def test_a_deadline_lost_to_an_outage_is_moved_and_the_herald_says_so(world):
    world.duel()
    world.wait_for_deadline(minus=6 * 3600)
    world.settle()
    world.board.closed = True
    for _ in range(8):
        world.tick()
        world.wait(hours=1)
    world.board.closed = False
    world.settle()
    assert (world.said("l’échéance est repoussée"), world.said(DEFAULT)) == (1, 0)
    assert (
        timedelta(hours=5, minutes=55)
        < world.row().ends_at - world.clock.now()
        < timedelta(hours=6)
    )


def test_a_short_outage_far_from_the_deadline_moves_nothing(world):
    world.duel()
    deadline = world.row().ends_at
    world.board.closed = True
    world.tick()
    world.board.closed = False
    world.settle()
    assert world.row().ends_at == deadline
    assert world.said("repoussée") == 0
