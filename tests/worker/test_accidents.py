"""Absences, jumps of the clocks, old mail, moderators, and a forum that is restored."""

from datetime import timedelta
from email.utils import format_datetime

import httpx
import pytest

from parsers.errors import Explained
from parsers.pages.engines import ENGINES
from service.clock import SimulatedClock
from service.practice.forum.records import Place
from tests.wording import words_of
from tests.worker.mishaps import Crash
from tests.worker.world import CONFIG, HOLD, SIGN_UP, STRIKE, World, is_write

pytestmark = pytest.mark.long

DEFAULT = "ordre par défaut"
HALF = "Attaque +4, Défense +0, je vise la tête"


def decide(world):
    world.pm("Aliénor", STRIKE, world.ref)
    world.pm("Gauvain", HOLD, world.ref)
    alerts = [alert for _ in range(4) for alert in world.tick()]
    assert (world.game()["winners"]["champion"], world.said(DEFAULT)) == (["Aliénor"], 0)
    return alerts


def date_answers(world, **ahead):
    def meddle(request, send):
        response = send(request)
        date = world.board.now() + timedelta(**ahead)
        response.headers["Date"] = format_datetime(date, usegmt=True)
        return response

    world.wire.meddle = meddle


def set_clock(world, **ahead):
    """A clock that is that far ahead of the true one, which sleeping still moves."""
    true = world.true = getattr(world, "true", world.clock)
    clock = SimulatedClock(true.now())
    clock.sleep, clock.now = true.sleep, lambda: true.now() + timedelta(**ahead)
    return clock


def test_a_refusal_that_our_absence_held_back_leaves_time_to_answer_it(duel):
    duel.pm("Aliénor", HALF)
    duel.pm("Gauvain", HOLD)
    duel.wait(hours=49)
    duel.settle()
    assert (duel.told("Aliénor", "manque"), duel.said(DEFAULT)) == (1, 0)
    assert duel.row().ends_at > duel.clock.now() + timedelta(hours=47)
    decide(duel)


def test_so_does_one_that_went_out_just_before_the_deadline(duel):
    duel.pm("Aliénor", HALF)
    duel.wait_for_deadline(minus=300)
    duel.settle()
    duel.wait_for_deadline()
    duel.settle()
    assert duel.said(DEFAULT) == 0
    duel.wait_for_deadline()
    duel.settle()
    assert duel.said(DEFAULT) == 1


def test_so_does_a_refused_sign_up(world):
    world.open()
    world.post("Aliénor", SIGN_UP)
    world.post("Gauvain", "Je m'inscris (8/6/5)")
    world.wait(days=4)
    world.settle()
    world.post("Gauvain", SIGN_UP)
    world.settle()
    assert list(world.game()["players"]) == ["Aliénor", "Gauvain"]


@pytest.mark.parametrize("mended", [False, True])
def test_an_answer_in_good_time_or_of_no_more_use_moves_nothing(duel, mended):
    duel.pm("Aliénor", HALF)
    duel.pm("Aliénor", HOLD) if mended else duel.settle()
    duel.wait(hours=49)
    duel.settle()
    assert (duel.said(DEFAULT), duel.said("repoussée")) == (1, 0)


def test_a_post_edited_into_a_sign_up_after_the_close_is_late(world):
    world.open()
    for name in ("Aliénor", "Gauvain"):
        world.post(name, SIGN_UP)
    post = world.post("Mahaut", "Bonne chance à tous !")
    world.settle()
    world.wait(days=4)
    world.board.edit(post, SIGN_UP)
    world.settle()
    assert list(world.game()["players"]) == ["Aliénor", "Gauvain"]
    assert world.told("Mahaut", "closes") == 1


@pytest.mark.parametrize("engine", ENGINES)
def test_old_mail_is_left_alone(db, engine):
    world = World(db, engine=engine)
    old = world.site.send_pm(world.ids["Pipeau"], world.ids["Héraut"], "Souvenir", "À garder")
    world.duel()
    decide(world)
    world.wait(days=4)
    world.settle()
    assert (world.inbox(), old.unread, world.pms("Pipeau")) == (["À garder"], True, [])


def test_old_mail_that_is_unread_costs_an_idle_tick_nothing(world):
    world.site.send_pm(world.ids["Pipeau"], world.ids["Héraut"], "Souvenir", "À garder")
    world.duel()
    world.wire.requests.clear()
    world.tick()
    assert len(world.wire.requests) == 1


@pytest.mark.parametrize("engine", ["phpbb3", "phpbb2", "mybb"])
def test_a_merged_topic_is_followed(db, engine):
    world = World(db, engine=engine)
    other = world.board.open_topic(world.section, world.ids["Pipeau"], "Taverne", "À boire").topic
    world.open(grace="0s")
    world.post("Aliénor", SIGN_UP)
    world.post("Mahaut", SIGN_UP, other)
    world.wait(minutes=1)
    world.settle()
    world.post("Gauvain", SIGN_UP)
    world.board.merge(world.topic, other)
    world.topic = other
    world.pm("Prévôt", "clore", world.ref)
    world.settle()
    assert (world.game()["topic"], list(world.game()["players"])) == (other, ["Aliénor", "Gauvain"])
    decide(world)


@pytest.mark.parametrize("is_named", [False, True])
def test_a_game_whose_topic_has_gone_is_moved_by_one_command(duel, is_named):
    other = duel.board.open_topic(duel.section, duel.ids["Pipeau"], "Taverne", "À boire").topic
    duel.board.delete_topic(duel.topic)
    duel.tick()
    duel.wait(days=3)
    assert duel.told("Prévôt", "déplacer") == 1
    address = f"https://forum.test/viewtopic.php?t={other}" if is_named else ""
    duel.pm("Prévôt", f"déplacer {address}", duel.ref)
    for _ in range(3):
        assert duel.tick() == []
    duel.topic = duel.game()["topic"]
    assert (duel.topic == other, duel.said(words_of("common/topic#moved_here"))) == (is_named, 1)
    assert decide(duel) == []


@pytest.mark.parametrize("engine", ENGINES)
def test_a_deleted_tableau_is_posted_again(db, engine):
    world = World(db, engine=engine)
    world.duel()
    lost = world.row().tableau_post
    world.board.delete(lost)
    world.wait(hours=1)
    world.settle()
    tableau = world.board.post(world.row().tableau_post)
    assert (tableau.id > lost, "Gauvain" in tableau.text) == (True, True)
    world.wait(hours=1)
    assert decide(world) == []
    assert world.told("Prévôt", "Je ne puis") == 0


def test_one_tick_dated_three_days_ahead_is_not_believed(duel):
    deadline = duel.row().ends_at
    date_answers(duel, days=3)
    assert ["clock has jumped by +72 h" in alert for alert in duel.tick()] == [True]
    duel.wire.meddle = None
    duel.settle()
    assert duel.row().ends_at == deadline
    decide(duel)


def test_a_forum_an_hour_fast_then_put_right_loses_no_order(world):
    world.duel(delai="30min")
    world.board.clock = set_clock(world, hours=1)
    assert len([alert for _ in range(3) for alert in world.tick()]) == 1
    world.pm("Aliénor", HOLD)
    world.pm("Gauvain", HOLD)
    world.settle()
    world.pm("Aliénor", HOLD)  # dated an hour ahead, and corrected below
    world.board.clock = world.true
    decide(world)
    for _ in range(14):  # the forum itself takes no message until the hour is up
        world.wait(minutes=4)
        world.tick()
    assert (world.said(words_of("common/topic#seed_revealed")), world.status()["troubles"]) == (
        1,
        [],
    )


@pytest.mark.parametrize("from_the_start", [False, True])
def test_answers_dated_ahead_of_the_posts_lose_no_order(world, from_the_start):
    if not from_the_start:
        world.open(grace="0s")
    date_answers(world, minutes=5)
    if from_the_start:
        world.open(grace="0s")
    for name in ("Aliénor", "Gauvain"):
        world.post(name, SIGN_UP)
    world.pm("Prévôt", "clore", world.ref)
    alerts = []
    while len(world.posts()) < 3 or "Finale" not in world.posts()[-1]:
        alerts += world.tick()
        assert world.clock.now() < world.row().opened_at + timedelta(hours=1)
    alerts += decide(world)
    assert any("5 min" in alert for alert in alerts)


def test_our_own_clock_put_back_an_hour_does_not_silence_us(duel):
    duel.clock = set_clock(duel, hours=1)
    duel.pm("Aliénor", HOLD)
    duel.tick()
    duel.clock, answers = duel.true, len(duel.pms("Aliénor"))
    duel.pm("Aliénor", STRIKE)
    assert ["clock has jumped by -60 min" in alert for alert in duel.tick()] == [True]
    assert len(duel.pms("Aliénor")) == answers + 1


@pytest.mark.parametrize("engine", ENGINES)
def test_a_post_with_the_id_of_one_that_a_restored_forum_lost_is_new(db, engine):
    world = World(db, engine=engine)
    world.open()
    world.post("Pipeau", "Oyez !")
    world.settle()
    backup = world.back_up_forum()
    lost = world.post("Aliénor", SIGN_UP)
    world.settle()
    world.restore_forum(backup)
    assert world.post("Gauvain", SIGN_UP) == lost
    world.wait(minutes=15)
    world.settle()
    assert list(world.game()["players"]) == ["Aliénor", "Gauvain"]
    assert world.told("Prévôt", words_of("common/arbiter#post_edited")) == 0


def test_results_that_a_restored_forum_lost_are_posted_again(duel):
    backup = duel.back_up_forum()
    for name in ("Aliénor", "Gauvain"):
        duel.pm(name, HOLD)
    duel.settle()
    result = duel.posts()[-1].partition("\n\n")[0]
    duel.restore_forum(backup)
    duel.settle()
    assert (duel.said(words_of("common/topic#posted_again")), duel.said(result)) == (1, 1)
    decide(duel)


def test_a_strangers_topic_with_the_number_of_a_lost_one_is_not_ours(world):
    backup = world.back_up_forum()
    world.duel()
    world.restore_forum(backup)
    world.wait(hours=1)
    theirs = world.board.open_topic(world.section, world.ids["Pipeau"], "Taverne", "À boire")
    world.tick()
    world.tick()
    assert (theirs.topic, world.posts(), world.told("Prévôt", "déplacer")) == (world.topic, [], 1)


def test_a_pm_that_cannot_be_read_stops_only_its_senders_games(duel):
    first = duel.ref
    duel.duel(("Mahaut", "Thibaut"))
    duel.break_page(f"p={duel.pm('Aliénor', HOLD)}")
    duel.wait_for_deadline()
    duel.tick()
    assert (duel.said(DEFAULT), duel.said(DEFAULT, duel.game(first)["topic"])) == (1, 0)


@pytest.mark.parametrize("how", ["504", "kill"])
@pytest.mark.parametrize("engine", ["phpbb2", "mybb"])
def test_a_pm_in_doubt_goes_once_though_no_copy_of_it_is_left(db, engine, how):
    world = World(db, engine=engine)
    world.duel()
    before = len(world.pms("Aliénor"))

    def leave_no_copy():
        pm = world.board.pms_to(world.ids["Aliénor"])[-1]
        pm.kept_by_sender, pm.place = False, Place.DELETED

    def meddle(request, send):
        if is_write(request, "priv") and b"message" in request.read():
            send(request)
            world.wire.meddle = None
            if how == "kill":
                raise Crash
            return httpx.Response(504)
        return None

    world.pm("Aliénor", HOLD)
    world.wire.meddle = meddle
    try:
        world.tick()
    except Crash:
        assert how == "kill"
    leave_no_copy()
    for _ in range(12):
        world.tick()
    assert len(world.pms("Aliénor")) == before + 1


def test_a_forum_cannot_be_renamed_from_under_its_games(duel):
    file = duel.folder / "heraut.toml"
    renamed = CONFIG.replace("comte", "duche")
    file.write_text(renamed, encoding="utf-8")
    with pytest.raises(Explained, match=r"write \[forums.comte\]"):
        duel.tick()
    file.write_text(CONFIG, encoding="utf-8")
    duel.post("Gauvain", "J'abandonne")
    duel.settle()
    file.write_text(renamed, encoding="utf-8")
    assert duel.tick() == []


def test_a_profile_in_another_zone_than_the_configuration_loses_no_order(db):
    world = World(db, engine="forumactif")
    settings = CONFIG.replace("phpbb3", "forumactif") + 'timezone = "America/Montreal"'
    (world.folder / "heraut.toml").write_text(settings, encoding="utf-8")
    world.open(grace="0s")
    alerts = world.tick()
    for name in ("Aliénor", "Gauvain"):
        world.post(name, SIGN_UP)
    world.pm("Prévôt", "clore", world.ref)
    alerts += world.tick() + world.tick()
    world.pm("Aliénor", STRIKE)
    world.pm("Gauvain", HOLD)
    world.settle()
    assert (["timezone" in alert for alert in alerts], world.game()["finished"]) == ([True], True)
