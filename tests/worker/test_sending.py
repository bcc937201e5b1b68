"""Nothing is sent twice, nothing is retried for ever, and one game's trouble is its own."""

import logging
from itertools import pairwise

import httpx
import pytest

from parsers.errors import Explained
from service.forums.phpbb3.dialect import Phpbb3Dialect
from service.rules.joute import Joute
from tests.worker.world import HOLD, PASSWORD, SIGN_UP, STRIKE, is_write

FINISHED = "La joute est finie"
PM_FORM = "mode=compose"


def fail_once(world, address, *, stored, status=504):
    def meddle(request, send):
        if not is_write(request, address):
            return None
        world.wire.meddle = None
        if stored:
            send(request).read()
        return httpx.Response(status)

    world.wire.meddle = meddle


def decide(world):
    world.pm("Aliénor", STRIKE, world.ref)
    world.pm("Gauvain", HOLD, world.ref)


@pytest.mark.parametrize("stored", [True, False])
def test_a_post_answered_by_504_appears_once(world, stored):
    world.duel()
    decide(world)
    fail_once(world, "mode=reply", stored=stored)
    world.settle()
    assert world.said(FINISHED) == 1


@pytest.mark.parametrize("stored", [True, False])
def test_a_pm_answered_by_504_arrives_once(world, stored):
    world.duel()
    world.pm("Aliénor", STRIKE)
    fail_once(world, PM_FORM, stored=stored)
    world.settle()
    assert len(world.pms("Aliénor")) == 1


@pytest.mark.parametrize("stored", [True, False])
def test_a_topic_answered_by_504_is_opened_once(world, stored):
    fail_once(world, "mode=post", stored=stored)
    world.open()
    world.settle()
    assert [world.game()["topic"]] == list(world.board.topics)


def test_nothing_else_is_sent_until_a_doubt_has_had_its_minute(world):
    world.duel()
    decide(world)
    world.pm("Pipeau", "aide")
    fail_once(world, "mode=reply", stored=True)
    world.tick()
    world.herald.tick()
    assert world.pms("Pipeau") == []
    world.settle()
    assert len(world.pms("Pipeau")) == 1


@pytest.mark.parametrize(("answer", "arrivals"), [("paru", 1), ("renvoyer", 2)])
def test_the_arbiter_is_asked_about_a_letter_that_cannot_be_looked_for(world, answer, arrivals):
    world.duel()
    world.pm("Aliénor", STRIKE)
    fail_once(world, PM_FORM, stored=True)
    world.tick()
    world.wire.meddle = lambda request, send: (
        httpx.Response(500) if "f=-2" in str(request.url) else None
    )
    for _ in range(6):
        world.tick()
    assert world.told("Prévôt", "est parvenu à Aliénor") == 1
    world.pm("Prévôt", answer)
    world.settle()
    assert len(world.pms("Aliénor")) == arrivals


def test_a_template_edited_between_the_roll_and_the_post_changes_no_die(world):
    world.duel()
    world.post("Aliénor", "Que Dieu soutienne mon bras !")
    decide(world)
    world.tick(budget=0)
    rolled = world.row().opened.rolled
    folder = world.folder / "templates" / "joute"
    folder.mkdir()
    (folder / "topic.j2").write_text(
        "{% block closing %}Rideau, {{ champion }}.{% endblock %}", encoding="utf-8"
    )
    world.settle()
    assert world.said("Rideau, Aliénor.") == world.said(f"de prière au dé n° {rolled}") == 1
    assert world.row().opened.rolled == rolled


def test_a_broken_template_holds_back_its_own_letter_only(world):
    world.duel()
    override = world.folder / "templates" / "joute" / "topic.j2"
    override.parent.mkdir()
    override.write_text("{% block closing %}{{ vainqueur }}{% endblock %}", encoding="utf-8")
    decide(world)
    world.pm("Pipeau", "aide")
    assert "topic#closing failed ('vainqueur' is undefined)" in world.tick()[0]
    assert world.tick() == []
    assert (len(world.pms("Pipeau")), world.told("Prévôt", "Une panne de mon fait")) == (1, 1)
    override.unlink()
    world.settle()
    assert world.said(FINISHED) == 1


def test_writes_keep_the_flood_interval_and_results_go_first(world):
    refs = [world.duel(), world.duel()]
    world.pm("Pipeau", "Que faire ?")
    for world.ref in refs:
        decide(world)
    world.wire.requests.clear()
    world.settle()
    times = [world.board.posts(world.game(ref)["topic"])[-1].time for ref in refs]
    times.append(world.board.pms_to(world.ids["Pipeau"])[-1].time)
    assert all(15 <= (later - earlier).total_seconds() <= 17 for earlier, later in pairwise(times))
    assert sum(map(is_write, world.wire.requests)) == 2


def test_a_tick_sends_within_its_budget_and_the_next_one_goes_on(world):
    world.open()
    for name in ("Aliénor", "Gauvain", "Mahaut", "Thibaut", "Pipeau"):
        world.pm(name, "aide")
    began = world.clock.now()
    world.tick(budget=20)
    assert (world.clock.now() - began).total_seconds() < 60 + 20 + 5
    assert world.status()["outbox"] == 4
    world.settle()
    assert len(world.pms("Pipeau")) == 1


def test_a_longer_flood_interval_than_expected_only_delays(world):
    world.duel()
    world.board.flood_interval = 60
    world.pm("Aliénor", STRIKE)
    world.pm("Pipeau", "aide")
    world.settle()
    assert len(world.pms("Aliénor")) == len(world.pms("Pipeau")) == 1


def test_all_that_a_tick_has_to_say_in_a_topic_is_one_post(world):
    world.open()
    for name in ("Aliénor", "Gauvain", "Mahaut"):
        world.post(name, "Je m'inscris !")
    world.settle()
    assert len(world.posts()) == 3
    assert world.posts()[-1].count("Il me manque") == 3


def test_a_post_is_split_at_the_forums_size_limit(world, monkeypatch):
    world.duel()
    monkeypatch.setattr(Phpbb3Dialect, "max_length", 1500)
    override = world.folder / "templates" / "joute" / "topic.j2"
    override.parent.mkdir()
    override.write_text(
        "{% block closing %}{% for n in range(400) %}ligne {{ n }}\n{% endfor %}{% endblock %}"
    )
    before = len(world.posts())
    decide(world)
    world.settle()
    lines = [
        line
        for post in world.posts()[before:]
        for line in post.split("\n")
        if line.startswith("ligne")
    ]
    assert lines == [f"ligne {n}" for n in range(400)]
    assert len(world.posts()) - before >= 4


def test_a_locked_topic_is_told_once_stops_its_clock_and_holds_up_nothing_else(world):
    other = world.duel()
    world.duel()
    world.board.lock(world.topic)
    world.pm("Aliénor", STRIKE, other)
    world.pm("Gauvain", HOLD, other)
    alerts = []
    for _ in range(5):
        alerts += world.tick()
        world.wait(days=1)
    assert len(alerts) == world.told("Prévôt", "est verrouillé") == 1
    assert world.game(other)["finished"]

    world.board.unlock(world.topic)
    world.settle()
    assert (world.said("l’échéance est repoussée"), world.said("ordre par défaut")) == (1, 0)


def test_a_result_waits_for_its_locked_topic_without_hammering_it(world):
    world.duel()
    decide(world)
    world.tick(budget=0)
    world.board.lock(world.topic)
    world.wire.requests.clear()
    for _ in range(12):
        world.tick()
    assert sum("posting.php" in str(request.url) for request in world.wire.requests) == 1
    assert world.told("Prévôt", "est verrouillé") == 1
    world.board.unlock(world.topic)
    world.wait(minutes=5)
    world.settle()
    assert world.said(FINISHED) == 1


def test_locking_the_topic_of_a_finished_game_troubles_nobody(world):
    world.duel()
    decide(world)
    world.settle()
    world.post("Pipeau", "Bravo !")
    world.board.lock(world.topic)
    world.settle()
    assert world.status()["troubles"] == []


def test_a_deleted_topic_is_told_once_and_the_arbiter_can_stop_the_game(world):
    world.duel()
    world.board.delete_topic(world.topic)
    assert len(world.tick() + world.tick()) == world.told("Prévôt", "Je ne puis plus lire") == 1
    world.pm("Prévôt", "arrêter\nconfirmer")
    world.tick()
    assert world.game()["finished"]


def test_a_player_who_takes_no_pms_is_reported_once_and_the_game_goes_on(world):
    world.duel(grace="1min")
    world.board.members[world.ids["Aliénor"]].accepts_pms = False
    world.pm("Aliénor", HOLD)
    assert len(world.tick()) == 1
    decide(world)
    for _ in range(3):
        world.settle()
    assert world.game()["finished"]
    assert world.told("Prévôt", "Je ne parviens pas à écrire à Aliénor") == 1


def test_a_deleted_tableau_is_reported_once_and_the_game_goes_on(world):
    world.duel()
    world.board.delete(world.row().tableau_post)
    world.pm("Aliénor", HOLD)
    world.tick()
    decide(world)
    world.settle()
    assert world.game()["finished"]
    assert world.told("Prévôt", "tenir à jour le tableau") == 1


def test_a_post_that_awaits_approval_starts_no_clock_and_is_not_sent_again(world):
    world.open()
    world.post("Aliénor", SIGN_UP)
    world.post("Gauvain", SIGN_UP)
    world.pm("Prévôt", "clore")
    world.tick(budget=0)
    world.board.members[world.ids["Héraut"]].newly_registered = True
    assert any("awaits a moderator" in alert for alert in world.tick())
    for _ in range(3):
        world.wait(days=1)
        world.tick()
    assert world.row().ends_at is None
    (queued,) = [post for post in world.board.topics[world.topic].posts if not post.approved]
    world.board.approve(queued.id)
    world.wait(minutes=5)
    world.tick()
    assert world.said("Finale") == 1
    assert world.row().ends_at is not None


def test_a_bug_in_one_game_keeps_its_input_and_spares_the_others(world, monkeypatch):
    other = world.duel(("Mahaut", "Thibaut"))
    world.duel()
    play = Joute.play

    def buggy(game, said, seat):
        if said.author.name == "Aliénor":
            raise KeyError(said.message)
        return play(game, said, seat)

    with monkeypatch.context() as patch:
        patch.setattr(Joute, "play", buggy)
        world.pm("Aliénor", STRIKE)
        world.pm("Mahaut", STRIKE)
        world.pm("Thibaut", HOLD)
        (alert,) = world.tick()
        assert "KeyError" in alert
        assert "Attaque" not in alert
        world.wait(days=3)
        assert world.tick() == []
    assert world.game(other)["finished"]
    assert (world.told("Prévôt", "Une panne de mon fait"), world.said("ordre par défaut")) == (1, 0)

    world.settle()
    world.pm("Gauvain", HOLD)
    world.settle()
    assert world.game()["winners"]["champion"] == ["Aliénor"]
    assert world.status()["troubles"] == []


def test_the_arbiter_can_set_aside_an_input_that_always_fails(world, monkeypatch):
    world.open()
    monkeypatch.setattr(Joute, "enrol", lambda *_: 1 / 0)
    world.post("Aliénor", SIGN_UP)
    world.tick()
    assert world.say("passer outre").whole
    world.wait(days=4)
    world.settle()
    world.wait(days=4)
    world.settle()
    assert world.game()["finished"]


def test_a_refused_password_is_not_tried_again_until_it_changes(world):
    (world.folder / "password").write_text("faux")
    alerts = [world.tick() for _ in range(5)]
    assert all("refuses to log" in alert for (alert,) in alerts)
    assert world.board.members[world.ids["Héraut"]].failed_logins == 1
    (world.folder / "password").write_text(PASSWORD + "\n", encoding="utf-8")
    assert world.tick() == []


def test_a_captcha_is_left_to_the_admin(world):
    account = world.board.members[world.ids["Héraut"]]
    account.failed_logins = 3
    assert "CAPTCHA" in world.tick()[0]
    account.failed_logins = 0
    assert "--retry-login" in world.tick()[0]
    assert world.tick(retry_login=True) == []


def test_retry_after_outlasts_the_process(world):
    world.open()
    world.wire.meddle = lambda request, send: httpx.Response(429, headers={"Retry-After": "600"})
    world.tick()
    world.wire.meddle = None
    world.wire.requests.clear()
    for _ in range(9):
        world.tick()
    assert world.wire.requests == []
    assert world.tick() == []


def test_a_tick_leaves_an_account_alone_while_another_holds_it(world):
    with world.herald.holding("comte"):
        assert world.tick() == []
    assert world.wire.requests == []


def test_a_game_that_cannot_be_posted_is_not_kept(world):
    def no_right(request, send):
        closed = request.url.copy_with(query=b"mode=reply&t=%d" % locked)
        return (
            send(httpx.Request("GET", closed, headers=request.headers))
            if "posting" in request.url.path
            else None
        )

    locked = world.board.open_topic(world.section, world.ids["Bailli"], "Clos", "Clos").topic
    world.board.lock(locked)
    world.wire.meddle = no_right
    with pytest.raises(Explained, match="does not let the herald write"):
        world.open()
    assert world.status() == {"games": [], "outbox": 0, "queue": 0, "troubles": []}


def test_no_secret_reaches_the_topic_or_a_log_before_its_time(world, caplog):
    caplog.set_level(logging.DEBUG)
    logging.getLogger("sqlalchemy").setLevel(logging.WARNING)
    world.duel()
    world.pm("Aliénor", "Attaque 8, Défense 10, je vise l'épaule, je protège le cou")
    world.pm("Gauvain", "aide")
    world.settle()
    seen = "\n".join([*world.posts(), *world.pms("Gauvain"), *world.pms("Prévôt"), caplog.text])
    assert world.told("Aliénor", "Attaque 8") == 1
    for secret in ("Attaque 8", ": graine", PASSWORD, "sid"):
        assert secret not in seen


def test_a_name_full_of_markup_stays_text(world):
    world.ids["Loup"] = world.board.add_member("[b]Loup[/quote][url=//x]")
    world.duel(("Loup", "Gauvain"))
    page = (
        httpx.Client(transport=world.wire)
        .get(f"https://forum.test/viewtopic.php?t={world.topic}")
        .text
    )
    assert 'href="//x"' not in page
    assert "[b]Loup[/quote][url=//x]" in world.posts()[-1]
    assert "[b]Loup" not in world.board.posts(world.topic)[-1].text
