"""Nothing is retried for ever, and one game's trouble is its own."""

import httpx
import pytest

from parsers.errors import Explained
from service.rules.games.joute import Joute
from tests.wording import words_of
from tests.worker.world import HOLD, PASSWORD, SIGN_UP, STRIKE

pytestmark = pytest.mark.long

FINISHED = "La joute est finie"


def decide(world):
    world.pm("Aliénor", STRIKE, world.ref)
    world.pm("Gauvain", HOLD, world.ref)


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
    assert len(alerts) == world.told("Prévôt", words_of("common/arbiter#topic_locked")) == 1
    assert world.game(other)["finished"]

    world.board.unlock(world.topic)
    world.settle()
    assert (world.said("l’échéance est repoussée"), world.said("ordre par défaut")) == (1, 0)


def test_a_result_waits_for_its_locked_topic_without_hammering_it(duel):
    decide(duel)
    duel.tick(budget=0)
    duel.board.lock(duel.topic)
    duel.wire.requests.clear()
    for _ in range(12):
        duel.tick()
    assert sum("posting.php" in str(request.url) for request in duel.wire.requests) == 1
    assert duel.told("Prévôt", words_of("common/arbiter#topic_locked")) == 1
    duel.board.unlock(duel.topic)
    duel.wait(minutes=5)
    duel.settle()
    assert duel.said(FINISHED) == 1


def test_locking_the_topic_of_a_finished_game_troubles_nobody(duel):
    decide(duel)
    duel.settle()
    duel.post("Pipeau", "Bravo !")
    duel.board.lock(duel.topic)
    duel.settle()
    assert duel.status()["troubles"] == []


def test_a_deleted_topic_is_told_once_and_the_arbiter_can_stop_the_game(duel):
    duel.board.delete_topic(duel.topic)
    assert (
        len(duel.tick() + duel.tick())
        == duel.told("Prévôt", words_of("common/arbiter#topic_out_of_reach"))
        == 1
    )
    duel.pm("Prévôt", "arrêter\nconfirmer")
    duel.tick()
    assert duel.game()["finished"]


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

    def buggy(game, move, said, seat):
        if said.author.name == "Aliénor":
            raise KeyError(said.text)
        return play(game, move, said, seat)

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
    assert (
        world.told("Prévôt", words_of("common/arbiter#fault")),
        world.said("ordre par défaut"),
    ) == (1, 0)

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
    (alert,) = [alert for _ in range(5) for alert in world.tick()]
    assert "refuses to log" in alert
    assert world.board.members[world.ids["Héraut"]].failed_logins == 1
    (world.folder / "password").write_text(PASSWORD + "\n", encoding="utf-8")
    assert world.tick() == []


def test_a_captcha_is_left_to_the_admin(world):
    account = world.board.members[world.ids["Héraut"]]
    account.failed_logins = 3
    (alert,) = world.tick()
    assert ("CAPTCHA" in alert, "--retry-login" in alert) == (True, True)
    account.failed_logins = 0
    world.tick()
    assert len(world.status()["troubles"]) == 1
    assert (world.tick(retry_login=True), world.status()["troubles"]) == ([], [])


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
    with pytest.raises(Explained, match="may not open a topic"):
        world.open()
    assert world.status() == {
        "games": [],
        "outbox": 0,
        "queue": 0,
        "late": [],
        "problems": [],
        "troubles": [],
    }


@pytest.mark.parametrize("address", ["viewforum.php?f=1&", "viewtopic.php?t=1&", "mode=edit&p=1"])
def test_a_page_that_always_fails_holds_up_no_other_game(world, address):
    troubled = world.duel(("Mahaut", "Thibaut"))
    world.section = world.board.add_section("Ailleurs")
    world.duel()
    world.break_page(address)
    world.pm("Mahaut", HOLD, troubled)
    decide(world)
    alerts = [alert for _ in range(30) for alert in world.tick()]
    assert world.game()["finished"]
    assert "La partie est finie" in world.posts()[0]
    assert len(alerts) == 1
    assert sum("mode=edit&p=1" in str(request.url) for request in world.wire.requests) < 25


def test_an_unreadable_pm_stops_the_clocks_and_nothing_else(duel):
    duel.break_page(f"mode=view&f=0&p={duel.pm('Gauvain', HOLD)}")
    duel.pm("Aliénor", STRIKE)
    for _ in range(3):
        duel.tick()
        duel.wait(days=1)
    assert duel.order_of("Aliénor")
    assert (duel.told("Prévôt", "Nulle échéance"), duel.said("ordre par défaut")) == (1, 0)
    duel.wire.meddle = None
    duel.settle()
    duel.settle()
    assert duel.game()["winners"]["champion"] == ["Aliénor"]


def test_a_member_who_cannot_be_looked_up_delays_one_command_for_a_while(world):
    waiting = world.open()
    world.duel()
    world.break_page("viewprofile")
    world.pm("Prévôt", "inscrire Mahaut : F5 C5 I5", waiting)
    decide(world)
    world.tick()
    assert world.game()["finished"]
    world.wait(minutes=10)
    world.settle()
    assert world.told("Prévôt", "aucun membre nommé") == 1


def test_a_form_that_names_an_unreadable_section_is_sent_back(world):
    world.pm("Bailli", "ouvrir joute\ntitre : Essai\nsection : 1")
    world.break_page("viewforum.php")
    world.settle()
    assert world.told("Bailli", "Un point est à revoir") == 1


def test_a_result_outlasts_a_long_lock(duel):
    decide(duel)
    duel.tick(budget=0)
    duel.board.lock(duel.topic)
    for _ in range(2):
        duel.tick()
        duel.wait(days=4)
    duel.board.unlock(duel.topic)
    duel.settle()
    assert duel.said(FINISHED) == 1


def test_an_opening_that_a_moderator_turned_down_can_be_sent_again(world):
    account = world.board.members[world.ids["Héraut"]]
    account.newly_registered = True
    world.open()
    account.newly_registered = False
    world.board.delete_topic(max(world.board.topics))
    world.break_page(".php", 503)
    world.wait(minutes=6)
    world.tick()
    world.wire.meddle = None
    world.pm("Prévôt", "renvoyer\npause")
    world.wait(minutes=6)
    world.settle()
    assert world.game()["topic"] in world.board.topics
    assert world.row().opened.paused_at


def test_a_game_broken_through_and_through_lets_the_others_write(duel, monkeypatch):
    ball = duel.open("bal")
    monkeypatch.setattr(Joute, "open_waits", lambda game: {}["waits"])
    duel.pm("Aliénor", HOLD)
    duel.tick()
    duel.pm("Thibaut", "aide", ball)
    duel.tick()
    assert len(duel.pms("Thibaut")) == 1
    assert not duel.status()["games"][0]["finished"]
