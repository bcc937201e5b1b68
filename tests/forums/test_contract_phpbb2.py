"""The part of the contract that is phpBB 2's own."""

import re
from datetime import timedelta
from functools import partial
from html import unescape
from urllib.parse import urlencode

import httpx
import pytest

from parsers.pages.model import STOCK, Image
from parsers.pages.phpbb2.page import Page
from service.forums.dialect import inert
from service.forums.errors import Rejected
from service.writing.text_board import text_board
from tests.forums.growing_topic import read_as_it_grows
from tests.forums.site import sites
from tests.writing.boards import island

site = sites("phpbb2")

HOSTILE = (
    "[/quote] [url]http://example.org/a[/url] [img]http://example.org/b.png[/img] [/code] "
    '<b>x</b> &#91;i&#93; &amp; (sur 18) ("vanne") (🐉) :) ;) :D www.example.org a@example.org'
)


def typing(site, address, text):
    """Fills in a form in the first player's browser, with smilies on; the result sends it."""
    site.write(site.player.list_section, site.section, [])
    url, login = site.settings["url"], {"Cookie": site.line.requests[-1].headers["Cookie"]}
    browser = httpx.Client(base_url=url, transport=site.line, headers=login)
    html = browser.get(address).content
    form = Page(html, STOCK, site.clock.now(), "ISO-8859-1").form("[name=message]").form
    fields = form.submission("post", {"message": text.replace("\n", "\r\n")})
    body = urlencode(fields, encoding="cp1252", errors="xmlcharrefreplace")
    kind = {"Content-Type": "application/x-www-form-urlencoded"}
    return partial(browser.post, form.action, content=body, headers=kind)


def test_a_hostile_name_is_text_in_our_quote_and_code_tags_even_when_pasted_by_hand(site):
    name = inert(HOSTILE)
    topic = site.open_topic().topic
    text = f"{name}\n[quote]{name}[/quote][code]{name}[/code][b]fin[/b]"
    reply = f"posting.php?mode=reply&t={topic}"
    typing(site, reply, site.dialect.native(text))()

    post = site.herald.read_topic(topic).posts[-1]
    assert (post.text, post.images) == (f"{HOSTILE}\n{HOSTILE}\nfin", ())
    html = site.last_page()
    assert unescape(re.search(r'class="quote">([^<]*)</td>', html)[1]) == HOSTILE
    assert not re.search(r'="[^"]*(?:example\.org|smiles/)', html)


def test_what_a_player_types_comes_back_with_its_smilies_pictures_and_underscores(site):
    topic = site.open_topic().topic
    typed = "Œil d’aigle… 5 € à Łódź 🎲 :D (sur 18)\n_________________\nJe vise la tête"
    pictures = (
        "[img]http://example.org/a.png[/img][quote][img]http://example.org/b.png[/img][/quote]"
    )
    reply = f"posting.php?mode=reply&t={topic}"
    typing(site, reply, typed + pictures)()
    post = site.herald.read_topic(topic).posts[-1]
    assert (post.text, post.images) == (typed, (Image("http://example.org/a.png"),))


def test_a_pm_keeps_its_characters_and_its_underscores(site):
    site.empty_inbox(site.herald)
    text = "Cœur 🎲\n\n_________________\ntête"
    site.write(site.player.send_pm, site.herald.me().id, "L’œil 🎲 d’Ōda", text)
    pm = site.herald.read_pm(*site.herald.list_inbox().ids)
    assert (pm.subject, pm.text) == ("L’œil d’Oda", text)
    site.herald.delete_pms([pm.id])
    assert site.herald.read_pm(pm.id) is None


def test_a_title_is_never_cut_by_the_forum(site):
    long = 'La "joute" de l’été & <cie> ' * 4
    with pytest.raises(Rejected):
        site.herald.open_topic(site.section, long, "Oyez")
    title = site.dialect.subject(long, " (0123abcd)")
    receipt = site.write(site.herald.open_topic, site.section, title, "Oyez")
    site.edit(site.herald, receipt.post, "Oyez, oyez")
    assert site.herald.read_topic(receipt.topic).title == title
    assert title.endswith(" (0123abcd)")


def test_the_longest_post_is_stored_to_its_last_word(site):
    line = '[b]"é"[/b] & 🎲 [size=85]<x>[/size]\n[code](a:b)[/code]' + "mot " * 60
    text = line * ((site.dialect.max_length - 10) // site.dialect.size_of(line)) + "fin"
    [post] = site.herald.read_topic(site.open_topic(text).topic).posts
    assert post.text.endswith("mot fin")
    assert "[" not in post.text


def test_a_board_keeps_its_spaces_and_nested_tags_leave_nothing_raw(site):
    lines = text_board(island().model_dump())
    nested = "[size=130][b]a [b]b[/b] [size=85]c[/size] d[/b][/size]"
    [post] = site.herald.read_topic(site.open_topic(f"{nested}[code]{lines}[/code]").topic).posts
    assert post.text == f"a b c d\n{lines}"


def test_every_post_is_read_once_and_new_ones_in_one_request(site):
    for posts, cost in read_as_it_grows(site).items():
        assert cost <= 1 + (posts - 1) // (site.page_size - 1)


def test_a_full_inbox_drops_its_oldest_and_says_that_it_is_full(site):
    size = site.optional("inbox_size")
    site.empty_inbox(site.herald)
    for index, player in enumerate(site.in_turn(size + 1)):
        if index == size - 1:
            assert not site.herald.list_inbox().overflowed
            survey = site.herald.survey(None)
            assert (survey.inbox_used, survey.inbox_size) == (size - 1, size)
        site.write(player.send_pm, site.herald.me().id, "Ordre", f"n° {index}")

    full = site.herald.list_inbox()
    assert (len(full.ids), full.held, full.overflowed) == (size, False, True)
    assert site.herald.read_pm(full.ids[0]).text == "n° 1"
    site.herald.delete_pms(full.ids)
    assert not site.herald.list_inbox().overflowed


def test_a_pm_rewritten_after_it_was_read_is_kept_until_it_is_read_again(site):
    site.empty_inbox(site.herald)
    site.write(site.player.send_pm, site.herald.me().id, "Ordre", "tête")
    [pm] = site.herald.list_inbox().ids
    rewrite = typing(site, f"privmsg.php?mode=edit&p={pm}", "bras")
    assert site.herald.read_pm(pm).text == "tête"
    rewrite()

    for _ in range(2):
        site.herald.delete_pms([pm])
    assert site.herald.read_pm(pm).text == "bras"
    assert site.cost(site.herald.delete_pms, [pm]) == (None, 3)
    assert site.herald.list_inbox().ids == []


def test_the_survey_writes_nothing_and_reads_the_pages_clock(site):
    site.herald.me()
    before = len(site.line.requests)
    survey = site.herald.survey(site.section)
    assert {request.method for request in site.line.requests[before:]} == {"GET"}
    assert (survey.opens_topics, survey.replies, survey.edits, survey.sends_pms) == (True,) * 4
    assert (survey.attaches, survey.needs_approval) == (False, False)
    assert timedelta() <= site.herald.now() - survey.page_time < timedelta(seconds=90)
