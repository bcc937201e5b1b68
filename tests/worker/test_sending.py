"""Nothing is sent twice, results go first, and secrets and markup stay in their place."""

import logging
from itertools import pairwise

import httpx
import pytest

from service.forums.phpbb3.dialect import Phpbb3Dialect
from tests.wording import words_of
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
def test_a_post_answered_by_504_appears_once(duel, stored):
    decide(duel)
    fail_once(duel, "mode=reply", stored=stored)
    duel.settle()
    assert duel.said(FINISHED) == 1


@pytest.mark.parametrize("stored", [True, False])
def test_a_pm_answered_by_504_arrives_once(duel, stored):
    duel.pm("Aliénor", STRIKE)
    fail_once(duel, PM_FORM, stored=stored)
    duel.settle()
    assert len(duel.pms("Aliénor")) == 1


@pytest.mark.parametrize("stored", [True, False])
def test_a_topic_answered_by_504_is_opened_once(world, stored):
    fail_once(world, "mode=post", stored=stored)
    world.open()
    world.settle()
    assert [world.game()["topic"]] == list(world.board.topics)


def test_nothing_else_is_sent_until_a_doubt_has_had_its_minute(duel):
    decide(duel)
    duel.pm("Pipeau", "aide")
    fail_once(duel, "mode=reply", stored=True)
    duel.tick()
    duel.herald.tick()
    assert duel.pms("Pipeau") == []
    duel.settle()
    assert len(duel.pms("Pipeau")) == 1


@pytest.mark.parametrize(("answer", "arrivals"), [("paru", 1), ("renvoyer", 2)])
def test_the_arbiter_is_asked_about_a_letter_that_cannot_be_looked_for(duel, answer, arrivals):
    duel.pm("Aliénor", STRIKE)
    fail_once(duel, PM_FORM, stored=True)
    duel.tick()
    duel.wire.meddle = lambda request, send: (
        httpx.Response(500) if "f=-2" in str(request.url) else None
    )
    for _ in range(6):
        duel.tick()
    assert duel.told("Prévôt", "est parvenu à Aliénor") == 1
    duel.pm("Prévôt", answer)
    duel.settle()
    assert len(duel.pms("Aliénor")) == arrivals


def test_a_template_edited_between_the_roll_and_the_post_changes_no_die(duel):
    duel.post("Aliénor", "Que Dieu soutienne mon bras !")
    decide(duel)
    duel.tick(budget=0)
    rolled = duel.row().opened.rolled
    folder = duel.folder / "templates" / "joute"
    folder.mkdir()
    (folder / "topic.j2").write_text(
        "{% block closing %}Rideau, {{ champion }}.{% endblock %}", encoding="utf-8"
    )
    duel.settle()
    assert duel.said("Rideau, Aliénor.") == duel.said(f"de prière au dé n° {rolled}") == 1
    assert duel.row().opened.rolled == rolled


def test_a_broken_template_holds_back_its_own_letter_only(duel):
    override = duel.folder / "templates" / "joute" / "topic.j2"
    override.parent.mkdir()
    override.write_text("{% block closing %}{{ vainqueur }}{% endblock %}", encoding="utf-8")
    decide(duel)
    duel.pm("Pipeau", "aide")
    assert "topic#closing failed ('vainqueur' is undefined)" in duel.tick()[0]
    assert duel.tick() == []
    assert (len(duel.pms("Pipeau")), duel.told("Prévôt", words_of("common/arbiter#fault"))) == (
        1,
        1,
    )
    override.unlink()
    duel.settle()
    assert duel.said(FINISHED) == 1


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


def test_a_longer_flood_interval_than_expected_only_delays(duel):
    duel.board.flood_interval = 60
    duel.pm("Aliénor", STRIKE)
    duel.pm("Pipeau", "aide")
    duel.settle()
    assert len(duel.pms("Aliénor")) == len(duel.pms("Pipeau")) == 1


def test_all_that_a_tick_has_to_say_in_a_topic_is_one_post(world):
    world.open()
    world.settle()
    for _ in range(3):
        world.pm("Prévôt", "prolonger 1h")
    world.settle()
    assert len(world.posts()) == 3
    assert world.posts()[-1].count("accorde") == 3


def test_a_post_is_split_at_the_forums_size_limit(duel, monkeypatch):
    monkeypatch.setattr(Phpbb3Dialect, "max_length", 1500)
    override = duel.folder / "templates" / "joute" / "topic.j2"
    override.parent.mkdir()
    override.write_text(
        "{% block closing %}{% for n in range(400) %}ligne {{ n }}\n{% endfor %}{% endblock %}"
    )
    before = len(duel.posts())
    decide(duel)
    duel.settle()
    lines = [
        line
        for post in duel.posts()[before:]
        for line in post.split("\n")
        if line.startswith("ligne")
    ]
    assert lines == [f"ligne {n}" for n in range(400)]
    assert len(duel.posts()) - before >= 4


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


def close_sign_ups(world):
    world.open(grace="0s")
    world.post("Aliénor", SIGN_UP)
    world.post("Gauvain", SIGN_UP)
    world.pm("Prévôt", "clore")


def test_orders_count_from_an_announcement_that_was_in_doubt(world):
    close_sign_ups(world)
    fail_once(world, "mode=reply", stored=True)
    world.tick()
    decide(world)
    world.wait(days=3)
    world.settle()
    assert world.game()["winners"]["champion"] == ["Aliénor"]


def test_orders_count_from_an_announcements_approval_and_not_before(world):
    close_sign_ups(world)
    account = world.board.members[world.ids["Héraut"]]
    world.tick(budget=0)
    account.newly_registered = True
    world.tick()
    account.newly_registered = False
    world.pm("Gauvain", HOLD)
    world.tick()
    world.board.approve(world.board.topics[world.topic].posts[-1].id)
    world.pm("Aliénor", STRIKE)
    world.tick()
    assert world.order_of("Aliénor")
    assert not world.order_of("Gauvain")


def test_a_doubt_about_the_pm_that_tells_of_a_doubt_ends_there(world):
    def meddle(request, send):
        if is_write(request, PM_FORM):
            send(request).read()
        return (
            httpx.Response(504)
            if is_write(request, PM_FORM) or "f=-2" in str(request.url)
            else None
        )

    world.duel(delai="30j")
    world.pm("Aliénor", HOLD)
    world.wire.meddle = meddle
    for _ in range(30):
        world.tick()
    assert world.told("Prévôt", "Je ne sais si") == 2  # for her PM, then for the one about it


def test_neither_a_pm_nor_a_tableau_waits_behind_a_stream_of_results(duel):
    with (duel.folder / "heraut.toml").open("a", encoding="utf-8") as file:
        file.write("flood_interval = 0\n")
    duel.board.flood_interval, quiet, topic = 0, duel.ref, duel.topic
    duel.duel(("Mahaut", "Thibaut"))
    duel.pm("Aliénor", HOLD, quiet)
    for _ in range(6):  # each tick has time for one write, and a new result to post
        duel.say("prolonger 1h")
        duel.tick(budget=0.5)
    assert (len(duel.pms("Aliénor")), "j’attends Gauvain," in duel.posts(topic)[0]) == (1, True)
