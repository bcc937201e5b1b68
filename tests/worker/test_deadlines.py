"""Deadlines, grace and reminders, on the forum's clock."""

from datetime import timedelta
from pkgutil import resolve_name

import httpx
import pytest

from service.clock import SimulatedClock
from tests.wording import words_of
from tests.worker.world import HOLD, SIGN_UP, STRIKE

DEFAULT = "ordre par défaut"


def test_an_order_dated_before_the_deadline_counts_however_late_it_is_read(duel):
    duel.wait_for_deadline(minus=5)
    duel.pm("Aliénor", HOLD)
    duel.wait(days=2)
    duel.settle()
    assert duel.said(f"Gauvain ({DEFAULT})") == 1
    assert duel.said(f"Aliénor ({DEFAULT})") == 0


def test_an_order_sent_after_the_deadline_is_not_carried_into_the_next_pass(duel):
    duel.wait_for_deadline(minus=-5)
    duel.pm("Aliénor", STRIKE)
    duel.settle()
    assert duel.said(f"Aliénor ({DEFAULT})") == 1
    assert duel.told("Aliénor", words_of("common/refusals#order_too_late")) == 1
    assert (
        "j’attends Aliénor et Gauvain" in duel.posts()[0]
        or "j’attends Gauvain et Aliénor" in duel.posts()[0]
    )


def test_an_order_sent_before_a_replay_is_announced_is_refused(duel):
    duel.pm("Aliénor", HOLD)
    duel.pm("Gauvain", HOLD)
    duel.settle()
    duel.pm("Prévôt", "rejouer")
    duel.pm("Aliénor", STRIKE)
    duel.settle()
    assert duel.said("reprend à la passe 1") == 1
    assert duel.told("Aliénor", words_of("common/refusals#order_too_late")) == 1


def test_a_long_absence_of_the_herald_costs_one_default_order_not_a_forfeit(duel):
    duel.wait(days=30)
    duel.settle()
    assert duel.said(DEFAULT) == 1
    assert not duel.game()["finished"]


def test_clore_arriving_just_after_the_deadline_leaves_the_next_wait_open(duel):
    duel.wait_for_deadline(minus=-5)
    duel.pm("Prévôt", "clore")
    duel.settle()
    assert duel.said(DEFAULT) == 1
    assert duel.told("Prévôt", words_of("common/refusals#wait_already_over")) == 1


def test_clore_from_the_command_line_waits_for_what_is_still_unread(world):
    world.open()
    world.post("Aliénor", SIGN_UP)
    world.post("Gauvain", SIGN_UP)
    assert world.say("clore").whole
    world.post("Mahaut", SIGN_UP)
    world.settle()
    assert sorted(world.game()["players"]) == ["Aliénor", "Gauvain"]
    assert world.told("Mahaut", "Les inscriptions sont closes.") == 1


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
    assert ["clock has jumped by +3 h" in alert for alert in world.tick()] == [True]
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


def test_with_no_grace_the_result_overtakes_the_acknowledgements(duel):
    duel.pm("Aliénor", STRIKE)
    duel.pm("Gauvain", HOLD)
    duel.tick()
    assert duel.said(words_of("joute/topic#closing")) == 1
    assert duel.pms("Aliénor") == duel.pms("Gauvain") == []


def test_whoever_still_owes_an_order_is_reminded_once(duel):
    duel.pm("Gauvain", HOLD)
    duel.wait(hours=35)
    duel.settle()
    assert duel.pms("Aliénor") == []
    for _ in range(3):
        duel.wait(hours=2)
        duel.settle()
    assert (
        len(duel.pms("Aliénor")) == duel.told("Aliénor", words_of("common/private#reminder")) == 1
    )
    assert duel.told("Gauvain", words_of("common/private#reminder")) == 0


def test_a_short_delay_has_no_reminder(world):
    world.duel(delai="9min")
    for _ in range(8):
        world.tick()
    assert world.pms("Aliénor") == []


def test_the_reminder_and_the_closing_both_follow_an_extension(duel):
    duel.pm("Prévôt", "prolonger 24h")
    duel.wait(hours=59)
    duel.settle()
    assert duel.pms("Aliénor") == []
    duel.wait(hours=12)
    duel.settle()
    assert (duel.told("Aliénor", words_of("common/private#reminder")), duel.said(DEFAULT)) == (1, 0)
    duel.wait(hours=1)
    duel.settle()
    assert duel.said(DEFAULT) == 1


def test_a_pause_gives_its_time_back(duel):
    deadline = duel.row().ends_at
    duel.pm("Prévôt", "pause")
    duel.wait(days=5)
    duel.settle()
    assert duel.said(DEFAULT) == 0
    assert duel.pms("Aliénor") == []
    duel.pm("Prévôt", "reprendre")
    duel.settle()
    assert timedelta(days=5) < duel.row().ends_at - deadline < timedelta(days=5, minutes=5)


def login_page(send):
    return send(httpx.Request("GET", "https://forum.test/ucp.php?mode=login"))


def strange_theme(send):
    return httpx.Response(
        200, html="<html><body><table><tr><td>Bienvenue</td></tr></table></body></html>"
    )


@pytest.mark.parametrize("page", [login_page, strange_theme])
@pytest.mark.parametrize("address", ["view_folder", "mode=view&f=0&p=", "viewtopic.php", "start=1"])
def test_a_page_that_is_not_what_was_asked_for_never_means_no_orders(duel, page, address):
    for number in range(12):
        duel.post("Pipeau", f"Mot {number}")
    duel.wait_for_deadline(minus=30)
    duel.pm("Aliénor", STRIKE)
    duel.wire.meddle = lambda request, send: page(send) if address in str(request.url) else None
    assert duel.tick() != []
    duel.tick()
    assert duel.said(DEFAULT) == 0

    duel.wire.meddle = None
    duel.pm("Gauvain", HOLD)
    duel.wait(minutes=5)
    duel.settle()
    assert duel.said(DEFAULT) == 0
    assert duel.game()["winners"]["champion"] == ["Aliénor"]


def test_an_expired_login_is_renewed_before_a_deadline(duel):
    duel.wait_for_deadline(minus=30)
    duel.pm("Aliénor", STRIKE)
    duel.pm("Gauvain", HOLD)
    duel.board.expire_sessions(keys_too=True)
    duel.settle()
    assert duel.game()["winners"]["champion"] == ["Aliénor"]


def test_a_deadline_lost_to_an_outage_is_moved_and_the_herald_says_so(duel):
    duel.wait_for_deadline(minus=6 * 3600)
    duel.settle()
    duel.board.closed = True
    for _ in range(8):
        duel.tick()
        duel.wait(hours=1)
    duel.board.closed = False
    duel.settle()
    assert (duel.said("l’échéance est repoussée"), duel.said(DEFAULT)) == (1, 0)
    assert (
        timedelta(hours=5, minutes=55) < duel.row().ends_at - duel.clock.now() < timedelta(hours=6)
    )


def test_a_short_outage_far_from_the_deadline_moves_nothing(duel):
    deadline = duel.row().ends_at
    duel.board.closed = True
    duel.tick()
    duel.board.closed = False
    duel.settle()
    assert duel.row().ends_at == deadline
    assert duel.said("repoussée") == 0


@pytest.mark.parametrize(
    "moment",
    [
        "tests.worker.world.Wire.handle_request",
        "httpx.Response.close",
        "service.worker.read.timekeeping.note_contact",
        "service.worker.tick._referee",
    ],
)
def test_a_machine_that_sleeps_through_a_deadline_in_mid_tick_loses_no_order(
    duel, monkeypatch, moment
):
    def asleep(*arguments, **more):
        monkeypatch.undo()
        duel.pm("Aliénor", STRIKE, duel.ref)
        duel.pm("Gauvain", HOLD, duel.ref)
        duel.wait(days=3)
        return resolve_name(moment)(*arguments, **more)

    monkeypatch.setattr(moment, asleep)
    alerts = [alert for _ in range(5) for alert in duel.tick()]
    assert duel.game()["winners"]["champion"] == ["Aliénor"]
    assert not any("clock" in alert for alert in alerts)
