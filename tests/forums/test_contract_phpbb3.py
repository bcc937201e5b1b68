"""The part of the contract that is phpBB 3.3's own."""

import gzip
import re

import pytest

from parsers.pages.model import Image
from service.forums.errors import OutOfReach, Rejected
from service.forums.interface import Attachment, Receipt, Upload, Uploaded
from service.writing.picture import png_of
from service.writing.text_board import text_board
from tests.forums.growing_topic import read_as_it_grows
from tests.forums.line import GIF
from tests.forums.site import NOBODY, sites
from tests.writing.boards import island

site = sites("phpbb3")


def attach(site, topic, name, content):
    """The id of the player's reply that bears this file."""
    post = site.write(site.player.reply, topic, "Voyez").post
    site.send_form(
        site.player,
        f"posting.php?mode=edit&p={post}",
        "#postform",
        "post",
        {},
        {"fileupload": (name, content)},
    )
    return post


STAND = (
    "Mon stand :) [img]https://example.org/sans-extension[/img] https://example.org/é(1).gif "
    "[url=https://example.org/grand.jpg][img]https://example.org/petit.jpg[/img][/url] "
    "[url=https://example.org/page][img]https://example.org/vignette[/img][/url] "
    "[quote][img]https://example.org/cite.png[/img][/quote] https://example.org/regles "
    "[url=https://example.org/grand.jpg]encore[/url]"
)
STAND_IMAGES = tuple(
    Image(f"https://example.org/{name}")
    for name in ("sans-extension", "%C3%A9%281%29.gif", "grand.jpg", "vignette")
)


def test_images_shown_or_linked_are_read_in_order_even_if_the_account_hid_them(site):
    topic = site.open_topic().topic
    post = site.write(site.player.reply, topic, "Voyez").post
    # The client would turn smilies and automatic links off.
    site.send_form(
        site.player,
        f"posting.php?mode=edit&p={post}",
        "#postform",
        "post",
        {"message": STAND, "disable_smilies": None, "disable_magic_url": None},
    )
    assert site.herald.read_topic(topic).posts[-1].images == STAND_IMAGES

    reading = site.herald.read_topic(topic)
    site.send_form(site.herald, "ucp.php?i=ucp_prefs&mode=view", "#ucp", "submit", {"images": "0"})
    assert site.cost(site.herald.read_topic, topic) == (reading, 4)
    assert site.cost(site.herald.read_topic, topic) == (reading, 2)


def test_an_attached_picture_is_read_and_fetched_wherever_it_stands(site):
    topic = site.open_topic().topic
    post = attach(site, topic, "étal.gif", GIF)
    [attached] = site.herald.read_topic(topic).posts[-1].images
    assert attached.address == ""
    fetched = site.cost(site.herald.read_attachment, attached.attachment)
    assert fetched == (Attachment(GIF, "image/gif"), 1)

    inline = "[attachment=0]étal.gif[/attachment]"
    address = f"{site.settings['url']}download/file.php?id={attached.attachment}"
    for text, images in {
        f"[img]{address}[/img]": (Image(address), attached),
        f"{inline}[img]{address}[/img]": (attached, Image(address)),
        f"[quote]{inline}[/quote]": (),
    }.items():
        site.player.edit(post, f"Voyez {text}")
        read = site.herald.read_topic(topic).posts[-1]
        assert (read.text, read.images) == ("Voyez", images)


def test_an_attachment_that_is_no_picture_is_neither_read_nor_fetched(site):
    topic = site.open_topic().topic
    attach(site, topic, "plans.gz", gzip.compress(b"plans"))
    assert site.herald.read_topic(topic).posts[-1].images == ()
    html = site.last_page()
    [number] = re.findall(r"download/file\.php\?id=(\d+)", html)
    with pytest.raises(OutOfReach, match="not a PNG"):
        site.herald.read_attachment(int(number))
    with pytest.raises(OutOfReach, match="gone"):
        site.herald.read_attachment(NOBODY)


def test_a_board_keeps_its_spaces_and_is_posted_whether_or_not_its_picture_is_taken(site):
    topic, lines, png = site.open_topic().topic, text_board(island().model_dump()), png_of(island())
    with_it = f"[code]{lines}[/code]\nAvec"
    taken = site.write(site.herald.reply, topic, "Sans", Upload("plateau.png", png, with_it))
    site.herald.read_topic(topic)
    assert f"<code>{lines}</code>" in site.last_page()
    too_large = Upload("plateau.png", png + bytes(site.settings.get("file_size", 2**18)), "Avec")
    refused = site.write(site.herald.reply, topic, "Sans", too_large)
    assert (taken.upload, refused.upload) == (Uploaded.ATTACHED, Uploaded.REFUSED)
    _, first, second = site.herald.read_topic(topic).posts
    assert (first.id, first.text.endswith("\nAvec")) == (taken.post, True)
    assert site.herald.read_attachment(first.images[0].attachment).media_type == "image/png"
    assert (second.id, second.text, second.images) == (refused.post, "Sans", ())


def test_every_post_is_read_once_at_one_request_a_page(site):
    for posts, cost in read_as_it_grows(site).items():
        assert cost == -(-posts // site.page_size)


def test_a_full_inbox_loses_nothing(site):
    size = site.optional("inbox_size")
    site.empty_inbox(site.herald)
    for index, player in enumerate(site.in_turn(size + 1)):
        if index == size - 1:
            site.herald.list_inbox()
        site.write(player.send_pm, site.herald.me().id, "Ordre", f"n° {index}")

    full = site.herald.list_inbox()
    assert (len(full.ids), full.held) == (size - 1, True)
    site.herald.delete_pms(full.ids)
    assert site.herald.list_inbox().held
    site.herald.release_held_pms()
    released = site.herald.list_inbox()
    assert not released.held
    assert [site.herald.read_pm(pm).text for pm in released.ids] == [f"n° {size - 1}", f"n° {size}"]


def test_a_member_who_takes_no_pms_is_a_rejection(site):
    member = site.herald.find_member(site.optional("takes_no_pms"))
    with pytest.raises(Rejected):
        site.herald.send_pm(member.id, "Oyez", "Oyez")


def test_a_newcomers_post_waits_for_approval_and_his_pm_is_rejected(site):
    newcomer = site.connect(site.optional("newcomer"))
    topic = site.open_topic().topic
    assert site.write(newcomer.reply, topic, "Me voici") == Receipt(topic, None)
    assert [post.text for post in site.herald.read_topic(topic).posts] == ["Oyez"]
    own_view = newcomer.read_topic(topic)
    assert [post.text for post in own_view.posts] == ["Oyez", "Me voici"]
    assert own_view.queued == {own_view.posts[-1].id}
    with pytest.raises(Rejected):
        newcomer.send_pm(site.herald.me().id, "Ordre", "tête")
