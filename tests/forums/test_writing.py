from datetime import timedelta

import pytest

from service.forums.errors import Deferred, Rejected, Uncertain
from service.forums.interface import Receipt


def test_a_write_waits_one_second_and_never_for_the_flood(forum, clock, line, topic):
    start = clock.now()
    forum.reply(topic, "Premier résultat")
    with pytest.raises(Deferred, match="encre"):
        forum.reply(topic, "Second résultat")
    # Two forms sent, and one more to preview the text that came back.
    assert clock.now() - start == timedelta(seconds=3)
    assert len(line.requests) == 6


def test_a_post_made_meanwhile_does_not_hold_ours_back(forum, board, line, topic, player):
    line.before(2, lambda: board.reply(topic, player, "Et moi"))
    receipt = forum.reply(topic, "Résultat")
    assert receipt == Receipt(topic, board.posts(topic)[2].id)


def test_an_edit_keeps_the_title(forum, board, topic):
    forum.edit(board.posts(topic)[0].id, "Le tableau")
    assert (board.topics[topic].title, board.posts(topic)[0].text) == ("Tournoi", "Le tableau")


@pytest.mark.parametrize("request_number", [1, 2], ids=["before the form", "after the form"])
def test_a_locked_topic_is_a_rejection(forum, board, line, topic, request_number):
    line.before(request_number, lambda: board.lock(topic))
    with pytest.raises(Rejected, match="clos"):
        forum.reply(topic, "Résultat")


@pytest.mark.parametrize("request_number", [1, 2], ids=["before the form", "after the form"])
def test_pms_turned_off_are_a_rejection(forum, board, line, player, request_number):
    line.before(request_number, lambda: setattr(board.members[player], "accepts_pms", False))
    with pytest.raises(Rejected, match="takes no PMs"):
        forum.send_pm(player, "Votre rôle", "Le loup")


def test_a_queued_topic_has_no_id_and_is_found_again(forum, board, section, herald):
    board.members[herald].newly_registered = True
    assert forum.open_topic(section, "Joute", "Oyez réf-1") == Receipt(None, None)
    assert forum.find_topic(section, "réf-1") == Receipt(1, 1)


def test_a_topic_whose_first_post_cannot_be_read_is_uncertain(forum, board, line, section):
    line.before(3, lambda: setattr(board, "closed", True))
    with pytest.raises(Uncertain):
        forum.open_topic(section, "Joute", "Oyez")
    assert len(board.topics) == 1


@pytest.mark.parametrize(
    ("title", "text"),
    [("Joute", " "), ("Joute", "a" * 60_001), ("", "Oyez"), ("a" * 121, "Oyez")],
    ids=["no text", "long text", "no title", "long title"],
)
def test_what_cannot_fit_is_rejected_without_a_request(forum, line, section, title, text):
    with pytest.raises(Rejected, match="characters"):
        forum.open_topic(section, title, text)
    assert line.requests == []


def test_the_longest_message_fits(forum, board, topic):
    forum.reply(topic, "🐉" * 60_000)
    assert len(board.posts(topic)[-1].text) == 60_000
