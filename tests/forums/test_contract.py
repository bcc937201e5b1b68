"""What the worker may count on from any forum, using only what ordinary members can do.

It runs on each engine's stand-in, and on the real board that HERAUT_TEST_BOARD describes
(see docs/forums.md).
"""

import re
from datetime import timedelta

import pytest

from parsers.pages.engines import ENGINES
from service.forums.dialect import inert
from service.forums.errors import Deferred, LoginRefused, OutOfReach, Rejected
from tests.forums.site import NOBODY, sites

site = sites(*ENGINES)


def test_the_directory_names_sections_and_members_rightly(site):
    shown = site.herald.directory()
    assert site.section in shown.sections
    assert site.herald.me().id not in shown.members
    for number, name in shown.members.items():
        assert site.herald.find_member(name).id == number


def test_members_are_found_by_their_whole_name_in_any_case(site):
    player = site.player.me()
    assert site.herald.find_member(player.name.upper()) == player
    assert site.herald.find_member(player.name[:-1]) is None
    assert site.herald.me().id != player.id


def test_a_saved_session_needs_no_login(site):
    saved = {}
    forum = site.connect(site.settings["herald"], save_session=saved.update)
    me, _ = forum.me(), forum.list_section(site.section, [])  # whose address may redirect once
    resumed = site.connect({**site.settings["herald"], "password": "unused"}, session=saved)
    assert site.cost(resumed.me) == (me, 0)
    assert site.cost(resumed.list_section, site.section, [])[1] == 1


def test_a_session_that_the_forum_forgot_is_replaced(site):
    saved = {}
    site.connect(site.settings["herald"], save_session=saved.update).me()
    stale = {key: re.sub(r"^[0-9a-f]{16,}$", "0" * 32, value) for key, value in saved.items()}
    renewed = {}
    forum = site.connect(site.settings["herald"], session=stale, save_session=renewed.update)
    assert forum.list_inbox() == site.herald.list_inbox()
    assert renewed not in ({}, saved, stale)


def test_a_refused_password_is_sent_once(site, reference):
    forum = site.connect({**site.settings["herald"], "password": reference})
    for _ in range(2):
        with pytest.raises(LoginRefused):
            forum.list_inbox()
    assert site.line.passwords_sent(reference) == 1
    # Which also clears the account's count of failures.
    assert site.connect(site.settings["herald"]).me() == site.herald.me()


def test_a_topic_is_opened_edited_and_found_again(site, reference):
    title = site.dialect.subject("Cœur d’Aliénor & <cie> 🎲")
    site.herald.list_section(site.section, [])
    before = site.herald.now()
    receipt = site.write(site.herald.open_topic, site.section, title, f"Oyez\n{reference}")
    site.edit(site.herald, receipt.post, f"Oyez, oyez\n\n{reference}")

    reading = site.herald.read_topic(receipt.topic)
    [post] = reading.posts
    assert (reading.title, reading.section, reading.locked) == (title, site.section, False)
    assert (post.id, post.author_id) == (receipt.post, site.herald.me().id)
    assert post.text == f"Oyez, oyez\n\n{reference}"
    assert before - post.precision < post.time <= site.herald.now()
    assert site.herald.find_topic(site.section, reference) == receipt
    assert site.herald.find_topic(site.section, reference + "x") is None
    assert site.dialect.topic_in(site.dialect.topic_url(receipt.topic)) == receipt.topic


def test_a_reply_shows_in_the_listing_and_its_silent_edit_only_in_the_topic(site):
    site.herald.list_section(site.section, [])
    topic = site.open_topic().topic
    reply = site.write(site.player.reply, topic, "Je vise le bra")
    site.edit(site.player, reply.post, "Je vise le bras")

    listing, cost = site.cost(site.herald.list_section, site.section, [topic])
    summary = listing.topics[topic]
    assert summary.last_post_id in (reply.post, None)
    assert (summary.replies, cost) == (1, 1)
    post, player = site.herald.read_topic(topic).posts[-1], site.player.me()
    assert (post.author_id, post.author, post.text) == (player.id, player.name, "Je vise le bras")


def test_only_the_authors_own_words_are_read(site):
    topic = site.open_topic().topic
    text = (
        '[quote="Héraut"][quote]Je m’inscris[/quote]et moi[/quote]\n'
        "[b]Jean[/b][color=#aa0000]ne[/color] [size=150]salue[/size] [HRP]pardon[/HRP]\n"
        "[list][*]un[quote][*]cité[/quote][*]deux[/list]"
        "[code]a\n  [b]b[/b][/code]"
        "[url=https://example.org/]la règle[/url] [b][quote]x[/b]y[/quote]fin"
    )
    site.write(site.player.reply, topic, text)
    assert site.herald.read_topic(topic).posts[-1].text == (
        "Jeanne salue [HRP]pardon[/HRP]\nun\ndeux\na\n  [b]b[/b]\nla règle\nfin"
    )


def test_inert_text_shows_as_typed_and_our_own_tags_work(site):
    hostile = (
        "[/b][/quote] [url=https://example.org/a]x[/url] [img]https://example.org/b.png[/img] "
        "[/code] [quote]<b>&amp;</b> :D :x https://example.org/c www.example.org œ ’ 🐉"
    )
    receipt = site.open_topic(
        f"[url=https://example.org/ours][b]{inert('[i]')}[/b][/url]\n"
        f"[color=red]{inert(hostile)}[/color]"
    )
    assert site.herald.read_topic(receipt.topic).posts[0].text == f"[i]\n{hostile}"

    html = site.last_page()
    assert re.findall(r'(?:href|src)="https?://(?:www\.)?example\.org(.*?)"', html) == ["/ours"]
    assert 'alt=":D"' not in html


def test_a_write_within_the_flood_interval_is_deferred(site, reference):
    if site.flood_interval < 10:
        pytest.skip("the flood interval is too short to be hit for certain")
    if site.dialect.merge_window:  # a reply that is merged into our own post need not wait
        topic = site.write(site.player.open_topic, site.section, reference, "Oyez").topic
    receipt = site.open_topic()
    with pytest.raises(Deferred):
        site.herald.reply(topic if site.dialect.merge_window else receipt.topic, "Trop tôt")
    if site.dialect.floods_apart:
        site.herald.send_pm(site.player.me().id, "Le premier", reference)
    with pytest.raises(Deferred):
        site.herald.send_pm(site.player.me().id, reference, "Trop tôt")
    if site.dialect.edits_wait:
        with pytest.raises(Deferred):
            site.herald.edit(receipt.post, "Trop tôt")
    site.edit(site.herald, receipt.post, "Retouché")
    site.write(site.herald.reply, receipt.topic, "À temps")

    posts = site.herald.read_topic(receipt.topic).posts
    texts = [piece.text for post in posts for piece in post.pieces or [post]]
    assert texts == ["Retouché", "À temps"]
    assert not site.herald.has_sent_pm(reference)


def test_what_does_not_exist_is_out_of_reach_or_rejected(site):
    with pytest.raises(OutOfReach):
        site.herald.read_topic(NOBODY)
    with pytest.raises(OutOfReach):
        site.herald.list_section(NOBODY, [])
    with pytest.raises(Rejected):
        site.herald.reply(NOBODY, "Oyez")
    with pytest.raises(Rejected):
        site.herald.open_topic(NOBODY, "Oyez", "Oyez")
    with pytest.raises(Rejected):
        site.herald.send_pm(NOBODY, "Oyez", "Oyez")


def test_the_post_of_another_cannot_be_edited(site):
    with pytest.raises(Rejected):
        site.player.edit(site.open_topic().post, "À moi")


def test_a_pm_is_counted_read_with_its_time_and_deleted(site, reference):
    site.empty_inbox(site.herald)
    subject = f"Ordre & <secret> {reference}"
    text = "[quote=x time=1000000000 user_id=2]Vos ordres ?[/quote]tête\npuis bras"
    site.write(site.player.send_pm, site.herald.me().id, subject, text)
    sent = site.player.now()
    assert site.player.has_sent_pm(reference)
    assert site.herald.list_section(site.section, []).unread_pms == 1

    [listed] = site.herald.list_inbox().ids
    pm = site.herald.read_pm(listed)
    assert (pm.id, pm.author_id, pm.author) == (listed, site.player.me().id, site.player.me().name)
    assert (pm.subject, pm.text) == (subject, "tête\npuis bras")
    assert sent - timedelta(seconds=1) - pm.precision <= pm.time <= sent
    assert site.player.has_sent_pm(reference)
    assert site.herald.list_section(site.section, []).unread_pms == 0

    site.herald.delete_pms([listed])
    assert site.herald.list_inbox().ids == []
