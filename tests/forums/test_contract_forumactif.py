"""What Forumactif is thought to do, as members can see it. No live board has confirmed it."""

import pytest

from service.forums.dialect import inert
from service.forums.errors import Deferred
from service.forums.interface import Anchor
from tests.forums.site import sites

site = sites("forumactif")


def test_a_topic_of_several_pages_is_read_whole_and_from_any_post(site):
    receipt, size = site.open_topic(), site.page_size
    ids = [receipt.post]
    ids += [site.write(p.reply, receipt.topic, "Présent !").post for p in site.in_turn(size + 1)]

    assert [post.id for post in site.herald.read_topic(receipt.topic).posts] == ids
    for rank, requests in ((1, 2), (size - 1, 2), (size, 1), (size + 1, 1)):
        reading, cost = site.cost(site.herald.read_topic, receipt.topic, Anchor(ids[rank], rank))
        assert ([post.id for post in reading.posts], reading.first_rank) == (ids[rank:], rank)
        assert cost == requests
    for rank in (size, 5 * size):
        reading = site.herald.read_topic(receipt.topic, Anchor(ids[2], rank))
        assert ([post.id for post in reading.posts], reading.first_rank) == (ids, 0)


def test_a_reply_overtaken_by_another_is_deferred_and_not_posted(site):
    topic = site.open_topic().topic
    site.player.me()
    site.line.before(2, lambda: site.write(site.player.reply, topic, "Moi d’abord"))
    with pytest.raises(Deferred):
        site.write(site.herald.reply, topic, "Trop tard")
    site.write(site.herald.reply, topic, "Enfin")
    texts = [post.text for post in site.herald.read_topic(topic).posts]
    assert texts == ["Oyez", "Moi d’abord", "Enfin"]


@pytest.mark.parametrize("tag", ["b", "quote", "code"])
def test_a_name_or_a_vanne_comes_out_as_text(site, tag):
    vanne = "[/quote] [url]https://example.org/a[/url] [img]https://example.org/b.png[/img] [/code]"
    vanne += " <b>gras</b> &lt; 8)"
    receipt = site.open_topic(f"[{tag}]{inert(vanne)}[/{tag}]fin")
    [post] = site.herald.read_topic(receipt.topic).posts
    assert post.text == {"b": f"{vanne}fin", "quote": "fin", "code": f"{vanne}\nfin"}[tag]
    html = site.last_page()
    assert '"https://example.org' not in html
    assert "<b>gras" not in html
