"""The part of the contract that is MyBB 1.8's own."""

import pytest

from parsers.pages.model import MINUTE, Image, Piece
from service.forums.dialect import inert
from service.forums.errors import OutOfReach, Rejected
from service.forums.interface import Anchor, Receipt
from tests.forums.site import NOBODY, sites

site = sites("mybb")


def type_in(site, post, text):
    """As a member types it, where the client would escape it and turn smilies off."""
    values = {"message": text, "postoptions[disablesmilies]": None}
    address = f"editpost.php?pid={post}"
    site.send_form(site.player, address, "form[name=input]", "submitbutton", values)


def test_a_second_reply_is_merged_at_once_and_read_as_a_piece(site):
    topic = site.open_topic().topic
    first = site.write(site.player.reply, topic, "Je vise [b]la tête[/b]")
    alone = site.herald.read_topic(topic).posts[-1]
    picture = "https://example.org/a.png"
    assert site.player.reply(topic, f"Non, le bras [img]{picture}[/img]") == first

    _, merged = site.herald.read_topic(topic).posts
    assert alone.pieces == ()
    assert (merged.time, merged.precision) == (alone.time, MINUTE)
    assert merged.text == "Je vise la tête\nNon, le bras"
    assert merged.pieces == (Piece("Je vise la tête"), Piece("Non, le bras", (Image(picture),)))
    assert site.herald.list_section(site.section, [topic]).topics[topic].replies == 1


def test_our_own_reply_is_merged_too_unless_the_post_would_be_too_long(site):
    opening = site.open_topic()
    half = "é" * (site.dialect.max_length // 4)
    assert site.herald.reply(opening.topic, half) == opening
    assert site.write(site.herald.reply, opening.topic, half + "!").post > opening.post

    first, second = site.herald.read_topic(opening.topic).posts
    assert [piece.text for piece in first.pieces] == ["Oyez", half]
    assert second.text == half + "!"


def test_the_longest_message_and_subject_are_kept_whole(site, reference):
    ending = f" {reference}"
    title = site.dialect.subject("🐉 &#65; " + "é" * 200, ending)
    text = "é" * ((site.dialect.max_length - site.dialect.size_of(ending)) // 2) + ending
    receipt = site.write(site.herald.open_topic, site.section, title, text)
    site.herald.edit(receipt.post, text.replace("é", "è"))
    assert site.write(site.player.reply, receipt.topic, "Je m’inscris").post

    reading = site.herald.read_topic(receipt.topic)
    assert (reading.title, reading.posts[0].text) == (title, text.replace("é", "è"))
    with pytest.raises(Rejected):
        site.herald.edit(receipt.post, "é" + text)


def test_every_post_is_read_once_on_both_sides_of_a_full_page(site):
    opening = site.open_topic()
    ids = [opening.post]
    for rank, player in enumerate(site.in_turn(site.page_size), 1):
        if rank == site.page_size:
            reading, cost = site.cost(site.herald.read_topic, opening.topic)
            assert ([post.id for post in reading.posts], cost) == (ids, 1)
        ids.append(site.write(player.reply, opening.topic, f"Ordre {rank}").post)

    for rank, requests in ((0, 3), (site.page_size - 1, 3), (site.page_size, 1)):
        reading, cost = site.cost(site.herald.read_topic, opening.topic, Anchor(ids[rank], rank))
        assert [post.id for post in reading.posts] == ids[rank:]
        assert (reading.first_rank, cost) == (rank, requests)


def test_a_hostile_name_is_text_inside_our_quotes_code_and_links(site):
    name = (
        "[/quote][/CODE][/code] [url]https://example.org/a[/url] [url=https://example.org/b]x "
        "[img]https://example.org/c.png[/img] <b>[hr][php]&#91;) (c) ;) :s 🐉) $1 \\1"
    )
    text = inert(name)
    receipt = site.open_topic(
        f"[quote]{text}[/quote][code]{text}[/code][size=130][b][size=85][b]{text}[/b][/size]![/b]"
        f"[/size]\n/me {text}\n[list][*][url=https://example.org/ours]{text}[/url][/list]"
    )
    ours = site.herald.read_topic(receipt.topic).posts[0]
    assert ours.text == f"{name}\n{name}!\n/me {name}\n{name}"
    assert ours.images == ()

    # The same by hand, with smilies left on.
    post = site.write(site.player.reply, receipt.topic, "Voyez").post
    type_in(site, post, site.dialect.native(f"[quote]{text}[/quote]{text}"))
    assert site.herald.read_topic(receipt.topic).posts[-1].text == name
    html = site.last_page()
    assert 'class="smilie' not in html
    assert html.count("<blockquote") == 2


def test_what_a_member_types_comes_back_as_typed(site):
    topic = site.open_topic().topic
    post = site.write(site.player.reply, topic, "Voyez").post
    address = "https://example.org/" + "long/" * 12 + "tableau.png"
    type_in(site, post, f"Je vise :D la tête:sinon (c) :cool: [s]le bras[/s]\n{address}")
    read = site.herald.read_topic(topic).posts[-1]
    assert read.text == f"Je vise :D la tête:sinon (c) :cool:\n{address}"
    assert read.images == (Image(address),)


def test_a_pm_sent_twice_arrives_once(site, reference):
    site.empty_inbox(site.player)
    for _ in range(2):
        site.write(site.herald.send_pm, site.player.me().id, reference, "Vos cartes : roi, dame")
    assert len(site.player.list_inbox().ids) == 1


def test_a_deleted_pm_leaves_nothing_in_the_trash(site, reference):
    site.empty_inbox(site.herald)
    site.write(site.player.send_pm, site.herald.me().id, reference, "Je vise la tête")
    before, [pm] = site.herald.survey(None), site.herald.list_inbox().ids
    site.herald.delete_pms([pm])
    assert site.herald.survey(None).inbox_used == before.inbox_used - 1
    assert site.herald.read_pm(pm) is None


def test_a_member_who_takes_no_pms_is_rejected(site, reference):
    member = site.herald.find_member(site.optional("takes_no_pms"))
    with pytest.raises(Rejected, match=member.name):
        site.write(site.herald.send_pm, member.id, reference, "Oyez")


def test_a_newcomers_writes_wait_for_approval(site, reference):
    newcomer, topic = site.connect(site.optional("newcomer")), site.open_topic().topic
    assert newcomer.survey(site.section).needs_approval
    assert site.write(newcomer.reply, topic, "Je m’inscris") == Receipt(topic, None)
    assert site.write(newcomer.open_topic, site.section, reference, "Oyez") == Receipt(None, None)
    assert len(site.herald.read_topic(topic).posts) == 1


def test_a_survey_finds_the_rights_and_the_time_without_writing(site, reference):
    site.open_topic()
    site.write(site.player.send_pm, site.herald.me().id, reference, "Oyez")
    forms = len(site.line.forms())
    found = site.herald.survey(site.section)
    assert (found.opens_topics, found.replies, found.edits, found.sends_pms) == (True,) * 4
    assert (found.needs_approval, found.advice) == (False, ())
    assert found.inbox_size == site.settings.get("inbox_size", 200)
    assert abs(site.herald.now() - found.page_time) < 2 * MINUTE
    assert len(site.line.forms()) == forms


def test_an_attachment_that_does_not_exist_is_out_of_reach(site):
    with pytest.raises(OutOfReach):
        site.herald.read_attachment(NOBODY)
