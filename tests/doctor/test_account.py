"""The checks of an account, on the practice forum in simulated time."""

from dataclasses import replace
from datetime import timedelta

import httpx
import pytest

from service.doctor.examination import Request, examine_account
from service.doctor.findings import Check, Status
from service.doctor.trial import Trial
from service.forums.phpbb3.client import Phpbb3Forum
from service.forums.phpbb3.dialect import Phpbb3Dialect
from service.practice.forum.records import Place
from service.worker.admin import actions
from tests.forums.line import fields_of
from tests.worker.world import PASSWORD, is_write

OK, WARNING, FAILURE, NOT_CHECKED = Status


class Report(list):
    def having(self, status):
        return {finding.check for finding in self if finding.status is status}

    def on(self, check):
        return " ".join(finding.english for finding in self if finding.check == check)


@pytest.fixture
def doctor(world):
    world.board.open_topic(world.section, world.ids["Prévôt"], "Bienvenue", "Oyez")

    def run(**request):
        report, asked = Report(), Request(**{"section": world.section, **request})
        examine_account(world.herald, "comte", asked, Check(report.append, "comte"))
        return Report(finding for finding in report if finding.check != "password_file")

    return run


def alter(monkeypatch, method, change):
    """As another engine, or a board set otherwise, would answer."""
    real = getattr(Phpbb3Forum, method)
    monkeypatch.setattr(Phpbb3Forum, method, lambda *arguments: change(real(*arguments)))


def alter_posts(monkeypatch, change):
    alter(monkeypatch, "read_topic", lambda r: replace(r, posts=list(map(change, r.posts))))


def forms(world):
    return [fields_of(request) for request in world.wire.requests if request.method == "POST"]


def test_old_mail_is_pointed_out(world, doctor):
    world.site.send_pm(world.ids["Pipeau"], world.ids["Héraut"], "Souvenir", "À garder")
    assert "first tick: 1." in doctor().on("old_mail")


def test_a_good_account_passes_with_nothing_written_or_opened(world, doctor):
    pm = world.pm("Aliénor", "Mon ordre")
    report = doctor()
    assert [finding for finding in report if finding.status is not OK] == []
    assert report.having(OK) == {
        *("login", "section", "topic", "inbox", "author_ids", "dates", "clock", "opens_topics"),
        *("replies", "edits", "attaches", "sends_pms", "new_member", "inbox_room", "organisers"),
    }
    assert "1 of 50" in report.on("inbox_room")
    assert [form["username"] for form in forms(world)] == ["Héraut"]
    assert (world.board.mail.pms[pm].unread, world.board.mail.pms[pm].place) == (True, Place.INBOX)


def test_with_no_section_it_takes_a_games_or_a_topics_or_says_so(world, doctor):
    assert doctor(section=None).having(NOT_CHECKED) >= {"section", "topic", "rights", "dates"}
    assert doctor(section=None, topic=1).having(NOT_CHECKED) == set()
    assert doctor(section=None, post=True).having(FAILURE) == {"test_topic"}
    world.open()
    assert "edits" in doctor(section=None).having(OK)


@pytest.mark.parametrize(
    ("setting", "failing", "has_a_topic"),
    [
        ("allows_topics", "opens_topics", False),
        ("allows_replies", "replies", False),
        ("allows_edits", "edits", False),
        ("allows_edits", "edits", True),
        ("readable", "section", False),
    ],
)
def test_a_missing_right_fails_alone(world, doctor, setting, failing, has_a_topic):
    if has_a_topic:
        world.board.open_topic(world.section, world.ids["Héraut"], "Joute", "Oyez")
    setattr(world.board.sections[world.section], setting, False)
    report = doctor()
    # The herald can do without edits.
    lacking = report.having(FAILURE) | (report.having(WARNING) & {"edits"})
    assert (lacking, "organisers" in report.having(OK)) == ({failing}, True)


def test_a_locked_topic_is_not_taken_for_a_missing_right(world, doctor):
    world.board.lock(world.board.open_topic(1, world.ids["Héraut"], "Joute", "Oyez").topic)
    assert doctor().having(FAILURE) == set()


def test_a_newcomer_is_told_and_posts_once_at_most(world, doctor):
    world.board.members[world.ids["Héraut"]].newly_registered = True
    report = doctor(post=True)
    assert report.having(FAILURE) == {"new_member", "sends_pms", "test_topic", "test_pm"}
    assert sum("message" in form and "post" in form for form in forms(world)) == 1


def test_a_refused_password_is_sent_once_even_with_a_saved_session(world, doctor):
    world.tick()
    (world.folder / "password").write_text("faux", encoding="utf-8")
    assert [doctor().having(FAILURE) for _ in range(2)] == [{"login"}] * 2
    assert "No login is tried" in world.tick()[0]
    assert [form["password"] for form in forms(world)] == [PASSWORD, "faux"]
    (world.folder / "password").write_text(PASSWORD, encoding="utf-8")
    assert (doctor().having(FAILURE), world.status()["troubles"]) == (set(), [])


def test_a_failed_login_costs_neither_the_session_nor_a_back_off(world, doctor):
    world.tick()
    world.break_page("mode=login")
    assert all("(500)" in doctor().on("login") for _ in range(4))
    world.wait(minutes=10)
    assert world.tick() == []


def test_it_waits_for_the_accounts_lock(world, doctor, monkeypatch):
    monkeypatch.setattr(actions, "PATIENCE", 0)
    with world.herald.holding("comte"):
        assert "Another process" in doctor().on("login")
    assert world.wire.requests == []


def test_a_forum_that_asks_for_a_pause_gets_it(world, doctor):
    busy = httpx.Response(429, headers={"Retry-After": "600"})
    world.wire.meddle = lambda request, _: busy if "viewforum" in str(request.url) else None
    assert doctor().having(NOT_CHECKED) == {"account"}
    assert "10 min more" in doctor().on("login")
    assert "viewforum" in str(world.wire.requests[-1].url)


@pytest.mark.parametrize(
    ("page", "failing"),
    [("view_folder", {"inbox"}), ("memberlist", {"author_ids", "organisers"})],
)
def test_a_broken_page_stops_no_other_check(world, doctor, page, failing):
    world.break_page(page)
    report = doctor()
    assert (report.having(FAILURE), "dates" in report.having(OK)) == (failing, True)


def test_a_closed_board_is_not_taken_for_a_missing_right(world, doctor):
    world.board.closed = True
    report = doctor()
    assert ("fermé" in report.on("section"), "sends_pms" in report.having(FAILURE)) == (True, False)


def test_a_bug_is_named_without_its_words(doctor, monkeypatch):
    alter(monkeypatch, "list_inbox", lambda inbox: {}["un secret"])
    told = doctor().on("inbox")
    assert ("KeyError" in told, "secret" in told) == (True, False)


@pytest.mark.parametrize(("size", "status"), [(12, OK), (11, WARNING), (2, FAILURE)])
def test_inbox_room(world, doctor, size, status):
    world.board.mail.folder_size = size
    for text in ("Un", "Deux"):
        world.pm("Aliénor", text)
    report = doctor(post=status is FAILURE)
    assert "inbox_room" in report.having(status)
    assert report.having(NOT_CHECKED) == ({"test_pm"} if status is FAILURE else set())


@pytest.mark.parametrize(
    ("minutes", "told"),
    [(60, "1 h 00 ahead of"), (-120, "2 h 00 behind"), (5, "set its clocks"), (0.2, "agrees")],
)
def test_the_pages_time_is_compared_with_the_forums_clock(doctor, monkeypatch, minutes, told):
    gap = timedelta(minutes=minutes)
    alter(monkeypatch, "survey", lambda survey: replace(survey, page_time=survey.page_time + gap))
    assert told in doctor().on("clock")


@pytest.mark.parametrize(
    ("change", "check", "status"),
    [
        (lambda post: replace(post, time=post.time + timedelta(hours=1)), "dates", FAILURE),
        (lambda post: replace(post, precision=timedelta(hours=1)), "dates", WARNING),
        (lambda post: replace(post, author_id=None), "author_ids", FAILURE),
        (lambda post: replace(post, text=""), "topic", WARNING),
    ],
)
def test_posts_that_are_misread(doctor, monkeypatch, change, check, status):
    alter_posts(monkeypatch, change)
    assert doctor().having(status) == {check}


def test_organisers_are_looked_up_and_a_pinned_one_is_followed(world, doctor):
    world.tick()
    world.board.rename(world.ids["Bailli"], "Sénéchal")
    file = world.folder / "heraut.toml"
    names = '"Bailli", "Personne", "héraut", "Mahaut"'
    file.write_text(file.read_text("utf-8").replace('"Bailli"', names), "utf-8")
    statuses = [finding.status for finding in doctor() if finding.check == "organisers"]
    assert statuses == [WARNING, FAILURE, FAILURE, OK]


def test_the_trial_keeps_the_flood_interval_and_deletes_only_its_own_pm(world, doctor):
    world.open()

    def a_player_writes(request, send):
        if is_write(request, "i=pm&mode=compose"):
            world.pm("Aliénor", "Mon ordre")

    world.wire.meddle = a_player_writes
    report = doctor(post=True)
    world.wire.meddle = None
    assert [finding for finding in report if finding.status is not OK] == []
    assert sum(finding.check.startswith("test_") for finding in report) == 5
    assert [len(post.attachments) for post in world.board.posts(max(world.board.topics))] == [0, 1]
    assert [pm.place for pm in world.board.pms_to(world.ids["Héraut"])] == [
        Place.INBOX,
        Place.DELETED,
    ]
    world.herald.tick()
    assert (len(world.pms("Aliénor")), world.status()["troubles"]) == (1, [])


def test_where_edits_wait_the_trial_waits(world, doctor, monkeypatch):
    monkeypatch.setattr(Phpbb3Dialect, "edits_wait", True)
    times = []
    world.wire.meddle = lambda request, _: (
        times.append(world.clock.now())
        if is_write(request, "posting.php") and "post" in fields_of(request)
        else None
    )
    doctor(post=True)
    assert times[1] - times[0] >= timedelta(seconds=15)


@pytest.mark.parametrize(
    ("change", "told"),
    [
        (lambda post: replace(post, text=post.text.replace("🐎", "?")), "as written: 🐎;"),
        (lambda post: replace(post, text=post.text.replace("ut (", "ut[/b] (")), "[b]Essai"),
        (lambda post: replace(post, time=post.time - timedelta(hours=1)), "1 h 00 behind"),
        (lambda post: replace(post, author_id=99), "not read as its own"),
    ],
)
def test_the_trial_verifies_what_came_out(world, monkeypatch, change, told):
    alter_posts(monkeypatch, change)
    report = Report()
    with world.herald.holding("comte") as context:
        Trial(context, Check(report.append)).run(world.section, inbox_has_room=False)
    assert told in report.on("test_topic")


def test_attachments_are_an_ornament(world, doctor):
    world.board.allows_attachments = False
    report = doctor(post=True)
    assert report.having(WARNING) == {"attaches", "test_attachment"}
    assert report.having(FAILURE) == set()


def test_a_doubtful_write_is_not_sent_again(world, doctor):
    def lose_the_answer(request, send):
        return send(request) and httpx.Response(502) if is_write(request, "mode=post") else None

    world.wire.meddle = lose_the_answer
    assert "may have gone in" in doctor(post=True).on("test_topic")
    assert len(world.board.topics) == 2
