"""The traps that every engine must avoid, and that a real board cannot be asked to lay."""

import httpx
import pytest

from parsers.pages.engines import ENGINES
from service.forums.errors import LoginRefused, OutOfReach, Rejected, Unavailable, Uncertain
from service.forums.web import BOT_WALL_PAUSE
from tests.forums.faults import BAD_ANSWERS, WALLS, failure_of
from tests.forums.line import answering, rewriting

pytestmark = pytest.mark.usefixtures("brisk")


@pytest.fixture(params=ENGINES)
def engine(request):
    return request.param


@pytest.fixture
def reads(forum, section, topic):
    return [
        forum.list_inbox,
        lambda: forum.read_pm(1),
        lambda: forum.read_topic(topic),
        lambda: forum.list_section(section, []),
        lambda: forum.find_topic(section, "réf-1"),
        lambda: forum.has_sent_pm("réf-1"),
        lambda: forum.find_member("Personne"),
        lambda: forum.reply(topic, "Le formulaire ne vient pas"),
    ]


@pytest.mark.parametrize("fault", BAD_ANSWERS)
def test_a_bad_answer_to_a_read_is_never_an_empty_result(reads, line, fault):
    line.meddling = [answering("GET", BAD_ANSWERS[fault])]
    for read in reads:
        assert type(failure_of(read)) is Unavailable
    assert line.passwords_sent() == 0


def test_a_closed_board_is_neither_empty_nor_a_lost_topic(reads, board):
    board.closed = True
    for read in reads:
        assert "The forum shows" in failure_of(read).english


@pytest.mark.parametrize("wall", WALLS)
def test_a_bot_wall_is_named_and_left_alone(engine, forum, new_client, saved, line, wall):
    line.meddling = [answering("GET", WALLS[wall])]
    saved.clear()
    errands = [new_client().me]
    if engine != "phpbb2":
        errands.append(lambda: forum.read_attachment(1))
    for error in map(failure_of, errands):
        assert ("robots" in error.english, error.retry_after) == (True, BOT_WALL_PAUSE)
    assert len(line.requests) == len(errands)


def test_a_login_that_times_out_is_neither_uncertain_nor_refused(new_client, line):
    line.meddling = [answering("POST", BAD_ANSWERS["timeout"])]
    assert type(failure_of(new_client().me)) is Unavailable


def test_an_unknown_answer_to_the_password_counts_as_a_refusal(new_client, line):
    line.meddling = [answering("POST", BAD_ANSWERS["another site"])]
    forum = new_client()
    for _ in range(2):
        with pytest.raises(LoginRefused):
            forum.me()
    assert line.passwords_sent() == 1


@pytest.mark.parametrize("request_number", [1, 2])
def test_a_guests_page_is_never_read(forum, board, line, topic, player, request_number):
    for rank in range(6):
        board.reply(topic, player, f"n° {rank}")
    line.before(request_number, lambda: board.expire_sessions(keys_too=True))
    assert [post.id for post in forum.read_topic(topic).posts] == [p.id for p in board.posts(topic)]
    assert line.passwords_sent() == 1


def test_an_inbox_served_as_a_login_page_is_not_empty(forum, site, board, herald, player):
    site.send_pm(player, herald, "Ordre", "tête")
    board.expire_sessions(keys_too=True)
    assert [forum.read_pm(pm).text for pm in forum.list_inbox().ids] == ["tête"]


def test_a_locked_topic_is_read_and_one_out_of_reach_is_not(forum, board, section, topic):
    board.lock(topic)
    assert forum.read_topic(topic).locked
    with pytest.raises(Rejected):
        forum.reply(topic, "Résultat")
    board.sections[section].readable = False
    with pytest.raises(OutOfReach):
        forum.read_topic(topic)


def test_a_section_is_listed_until_the_wanted_topic(forum, board, section, topic, player):
    board.topics_per_page = 2
    for _ in range(4):
        board.open_topic(section, player, "Autre", "Oyez")
    assert len(forum.list_section(section, []).topics) == 2
    assert topic in forum.list_section(section, [topic]).topics


@pytest.mark.parametrize("fault", BAD_ANSWERS)
def test_a_write_stored_but_badly_answered_is_uncertain_and_found(
    forum, line, board, section, topic, player, fault
):
    board.reply(topic, player, "Présente")
    line.meddling = [answering("POST", BAD_ANSWERS[fault])]
    assert type(failure_of(forum.reply, topic, "réf-1")) is Uncertain
    assert type(failure_of(forum.open_topic, section, "Joute", "réf-2")) is Uncertain
    assert type(failure_of(forum.send_pm, player, "réf-3", "Le loup")) is Uncertain
    assert sum(request.method == "POST" for request in line.requests) == 3

    assert forum.read_topic(topic).posts[-1].text == "réf-1"
    assert forum.find_topic(section, "réf-2") is not None
    assert forum.has_sent_pm("réf-3")


def test_a_new_topic_that_cannot_be_read_back_is_uncertain(forum, line, section):
    line.before(3, lambda: line.meddling.append(answering("GET", httpx.Response(503))))
    assert type(failure_of(forum.open_topic, section, "Joute", "réf-1")) is Uncertain
    line.meddling.clear()
    assert forum.find_topic(section, "réf-1").topic == 1


def test_a_failed_deletion_leaves_no_message_in_doubt(forum, site, line, herald, player):
    site.send_pm(player, herald, "Ordre", "tête")
    pms = forum.list_inbox().ids
    line.meddling = [answering("POST", BAD_ANSWERS["504"])]
    assert type(failure_of(forum.delete_pms, pms)) is Unavailable


def test_an_unknown_form_is_not_a_missing_right(forum, line, section, topic):
    line.meddling = [
        rewriting(b'name="message"', b'name="texte"'),
        rewriting(b'name="input"', b'name="saisie"'),
        rewriting(b'id="postform"', b'id="saisie"'),
    ]
    assert "a posting form" in failure_of(forum.survey, section).english
