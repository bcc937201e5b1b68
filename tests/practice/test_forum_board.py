import copy
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import pytest

from service.clock import SimulatedClock
from service.practice.forum.bbcode import to_html
from service.practice.forum.board import Board
from service.practice.forum.records import Folder, Refusal

ALIENOR, GODEFROY, TOPIC = 2, 3, 1


@pytest.fixture
def board():
    board = Board(SimulatedClock(datetime(2027, 3, 2, tzinfo=UTC)), inbox_size=3)
    assert [board.add_member(name) for name in ("Aliénor", "Godefroy")] == [ALIENOR, GODEFROY]
    board.open_topic(board.add_section("La lice"), ALIENOR, "Tournoi", "Oyez")
    return board


def test_a_snapshot_goes_its_own_way_with_its_own_clock(board):
    twin, clock = copy.deepcopy((board, board.clock))
    clock.sleep(60)
    twin.edit(1, "Autre")
    reply = twin.reply(TOPIC, GODEFROY, "Présent")
    assert [post.text for post in twin.posts(TOPIC)] == ["Autre", "Présent"]
    assert [post.text for post in board.posts(TOPIC)] == ["Oyez"]
    assert reply.time > board.now()
    assert board.reply(TOPIC, GODEFROY, "Présent").id == reply.id


def test_threads_share_a_board(board):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda n: board.reply(TOPIC, GODEFROY, str(n)), range(400)))
    assert [post.id for post in board.posts(TOPIC)] == list(range(1, 402))


def test_a_name_is_taken_whatever_its_case_but_not_its_accents(board):
    with pytest.raises(Refusal):
        board.add_member("ALIÉNOR")
    with pytest.raises(Refusal):
        board.reply_as_guest(TOPIC, "aliénor", "C’est moi")
    board.rename(ALIENOR, "ALIÉNOR")
    assert board.reply_as_guest(TOPIC, "Alienor", "C’est moi").author is None


def test_a_newcomer_is_free_after_three_approved_posts(board):
    novice = board.add_member("Novice", newly_registered=True)
    queued = [board.reply(TOPIC, novice, "Me voici") for _ in range(3)]
    for post in queued:
        with pytest.raises(Refusal):
            board.send_pm(novice, ALIENOR, "Ordre", "tête")
        assert post not in board.posts(TOPIC)
        board.approve(post.id)
    pm = board.send_pm(novice, ALIENOR, "Ordre", "tête")
    assert board.pms_to(ALIENOR) == [pm]


def test_only_the_edit_of_an_earlier_post_is_noted(board):
    last = board.reply(TOPIC, GODEFROY, "Présent")
    board.edit(1, "Oyez, oyez")
    board.edit(last.id, "Absent")
    assert [post.noted_edits for post in board.posts(TOPIC)] == [1, 0]


def test_locking_and_deleting_a_topic(board):
    board.lock(TOPIC)
    with pytest.raises(Refusal):
        board.reply(TOPIC, GODEFROY, "Présent")
    board.unlock(TOPIC)
    reply = board.reply(TOPIC, GODEFROY, "Présent")
    board.delete_topic(TOPIC)
    assert (board.topics, board.post(reply.id)) == ({}, None)


def test_text_is_stored_as_phpbb_stores_it(board):
    opening = board.open_topic(1, ALIENOR, "a" * 130, " e\u0301te\u0301\r\nhiver ")
    assert (board.topics[opening.topic].title, opening.text) == ("a" * 120, "été\nhiver")


def test_pms_that_do_not_all_fit_are_held_and_overtaken(board):
    def deliver(count):
        sent = [board.send_pm(GODEFROY, ALIENOR, "Ordre", "tête") for _ in range(count)]
        board.open_inbox(ALIENOR)
        return sent

    first, held, later = deliver(2), deliver(2), deliver(1)
    assert board.mail.folder(ALIENOR, Folder.INBOX) == first + later
    assert board.mail.held(ALIENOR) == held
    assert board.mail.folder(GODEFROY, Folder.SENTBOX) == held + later
    with pytest.raises(Refusal):
        board.withdraw_pm(later[0].id)


@pytest.mark.parametrize(
    ("bbcode", "html"),
    [
        ("[B]a[i]b", "<strong>a<em>b</em></strong>"),
        ("[s]a[/s][/b][*]<b>", "[s]a[/s][/b][*]&lt;b&gt;"),
        ("[size=201]a[color=red;x]", "[size=201]a[color=red;x]"),
        ("[url=javascript:x]a[img]x[/img]", "[url=javascript:x]a[img]x[/img]"),
        ("[quote]a" * 4, "<blockquote>a" * 3 + "</blockquote>" * 3),
        ("[list=1]\n[*]a\n[*]b\n[/list]", "<ol><li>a</li><li>b</li></ol>"),
        ("a:D :D", 'a:D <img class="smilies" src="smiley.svg" alt=":D">'),
        ("(http://a.test/)", '(<a class="postlink" href="http://a.test/">http://a.test/</a>)'),
    ],
)
def test_bbcode(bbcode, html):
    assert to_html(bbcode) == html
