"""Images from the post to the bytes, with what only a board's owner can bring about."""

import pytest

from parsers.pages.model import Image
from service.forums.errors import OutOfReach, Unavailable
from service.forums.interface import Attachment
from tests.forums.line import GIF


@pytest.fixture
def stand(board, topic, player):
    return board.reply(topic, player, "Mon stand", attachments=[("étal.gif", GIF)])


@pytest.fixture
def file(stand):
    return stand.attachments[0].id


@pytest.mark.parametrize("thumbnails", [False, True])
def test_images_come_in_the_readers_order(forum, board, topic, player, thumbnails):
    board.thumbnails = thumbnails
    board.members[player].signature = "[img]https://i.test/armes.png[/img]"
    names = ["boîte.gif", "texte.GIF", "plans.zip", "cité.gif", "fin.gif"]
    text = (
        "[attachment=1]texte.GIF[/attachment] :) [img]https://i.test/7[/img]"
        "[quote][attachment=3]cité.gif[/attachment][/quote][attachment=9]perdu.gif[/attachment]"
    )
    post = board.reply(topic, player, text, attachments=[(name, GIF) for name in names])
    boxed, inline, _, _, last = (Image(attachment=file.id) for file in post.attachments)
    read = forum.read_topic(topic).posts[-1]
    assert (read.text, read.images) == (":)", (inline, Image("https://i.test/7"), boxed, last))


def test_hidden_images_cost_nothing_until_a_player_shows_an_address(
    forum, board, herald, line, stand, file
):
    board.members[herald].sees_images = False
    board.reply(stand.topic, herald, "https://i.test/regles")
    assert forum.read_topic(stand.topic).posts[1].images == (Image(attachment=file),)
    assert (len(line.requests), board.members[herald].sees_images) == (1, False)


def test_an_edit_keeps_the_numbers_of_the_files_that_stay(forum, board, stand, file):
    board.edit(stand.id, "Mon étal")
    board.edit(stand.id, "Mon étal", attachments=[("neuf.gif", GIF), ("étal.gif", GIF)])
    new, kept = forum.read_topic(stand.topic).posts[-1].images
    assert kept.attachment == file != new.attachment
    board.edit(stand.id, "Mon étal", attachments=[])
    assert forum.read_topic(stand.topic).posts[-1].images == ()
    with pytest.raises(OutOfReach):
        forum.read_attachment(file)


def test_a_lapsed_login_is_renewed_once(forum, board, line, file):
    board.expire_sessions(keys_too=True)
    assert forum.read_attachment(file) == Attachment(GIF, "image/gif")
    assert line.passwords_sent() == 1


def test_a_login_that_lapses_again_is_not_renewed_twice(forum, board, line, file):
    board.expire_sessions(keys_too=True)
    line.before(4, lambda: board.expire_sessions(keys_too=True))
    with pytest.raises(Unavailable, match="forgets"):
        forum.read_attachment(file)
    assert line.passwords_sent() == 1


@pytest.mark.parametrize("cause", ["deleted", "unapproved", "forbidden"])
def test_a_file_is_out_of_reach_with_its_post(forum, board, section, stand, file, cause):
    stand.approved = cause != "unapproved"
    board.sections[section].readable = cause != "forbidden"
    if cause == "deleted":
        board.delete(stand.id)
    with pytest.raises(OutOfReach, match="gone or closed") as caught:
        forum.read_attachment(file)
    assert "pièce jointe" in caught.value.french


def test_a_closed_board_is_no_lost_file(forum, board, file):
    board.closed = True
    with pytest.raises(Unavailable, match="travaux"):
        forum.read_attachment(file)


@pytest.mark.parametrize(
    "content",
    [b"", b"<svg/>", b"<html><body><form id=login></form><p id=challenge-form></body></html>"],
)
def test_a_file_is_no_picture_for_its_name_nor_a_page_for_its_content(
    forum, board, line, stand, content
):
    board.edit(stand.id, "Mon stand", attachments=[("étal.png", content)])
    with pytest.raises(OutOfReach, match="not a PNG"):
        forum.read_attachment(stand.attachments[0].id)
    assert len(line.requests) == 1
