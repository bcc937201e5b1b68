"""Saved pages of the practice forum, on which the arbiter has posted the herald's letters."""

from datetime import timedelta
from email.message import EmailMessage

import pytest
from pydantic import TypeAdapter

from parsers.pages.model import Post
from service.console.relay_intake import LARGEST_PAGE
from service.worker.admin.relay.uploads import Saved
from tests.forums.line import URL
from tests.relay.hand import letters_of, pending_of
from tests.worker.world import HOLD, SIGN_UP, STRIKE

pytestmark = pytest.mark.long


def text_of(page):
    return page.soup.select_one(".letter textarea").text


@pytest.fixture
def lists(relay):
    """The opening of a joute is on the forum, but its announcement has not been ticked."""
    relay.open()
    page = relay.page()
    tableau = relay.board.open_topic(relay.section, relay.ids["Prévôt"], "Joute", text_of(page))
    relay.topic = tableau.topic
    relay.post(
        "Prévôt", text_of(page.submit(form=".letter form")) + "\nÀ vos lances ! Je m’inscris."
    )
    return relay


def writers(page):
    return [name for name, *_ in pending_of(page)]


def test_a_page_ticks_the_heralds_letters_and_never_reads_them(lists):
    lists.post("Aliénor", f"[quote]J’abandonne[/quote]{SIGN_UP}")
    lists.board.reply_as_guest(lists.topic, "Passant", SIGN_UP)
    lists.wait(hours=2)
    page = lists.upload(lists.saved_topic())
    assert "coché 1 lettre" in page.text
    assert (letters_of(page), pending_of(page)) == ([], [("Aliénor", SIGN_UP, "sera accepté")])
    tableau = lists.confirm().soup.select_one("#tableau")
    assert tableau.a["href"].startswith(f"{URL}viewtopic.php?p=1#")
    assert f"mode=compose&u={lists.ids['Prévôt']}]" in tableau.textarea.text


def test_a_letter_that_was_not_ticked_starts_its_clock_at_the_date_of_its_post(relay):
    relay.open()
    text = text_of(relay.page())
    relay.wait(hours=1)
    relay.topic = relay.board.open_topic(relay.section, relay.ids["Prévôt"], "Joute", text).topic
    deadline = relay.clock.now() + timedelta(hours=72)
    relay.wait(hours=20)
    relay.upload(relay.saved_topic())
    assert relay.row().ends_at == deadline


def test_pages_in_any_order_and_twice_give_the_forums_order(lists):
    lists.post("Mahaut", SIGN_UP)
    for count in range(20):
        lists.post("Pipeau", f"Vivat {count} !")
    lists.post("Aliénor", SIGN_UP)
    first, last = lists.saved_topic(), lists.saved_topic(20)
    for content in (first, last, first):
        page = lists.upload(content)
    assert "Aucun nouveau message" in page.text
    assert "les messages n° 11 à 20" in page.text
    assert (lists.confirm().status, lists.players()) == (409, {})
    lists.confirm(**{"rien-ne-manque": "1"})
    assert list(lists.players()) == ["Mahaut", "Aliénor"]
    assert writers(lists.upload(lists.saved_topic(10))) == ["Pipeau"] * 10
    assert writers(lists.upload(first)) == ["Pipeau"] * 10


def test_an_edit_is_an_edit_and_the_older_page_is_none(lists):
    post = lists.post("Aliénor", "Je m'inscris (Force 5)")
    older = lists.saved_topic()
    lists.upload(older)
    lists.confirm()
    lists.board.edit(post, SIGN_UP)
    page = lists.upload(lists.saved_topic())
    assert ("modifie un message" in page.text, pending_of(page)[0][2]) == (True, "sera accepté")
    lists.confirm()
    assert (list(lists.players()), writers(lists.upload(older))) == (["Aliénor"], [])


def test_a_paste_and_a_page_give_the_same_post_and_the_same_player(lists):
    post = lists.post("Aliénor", SIGN_UP)
    lists.post("Gauvain", SIGN_UP)
    lists.paste("Alienor", SIGN_UP)
    lists.confirm()
    lists.paste("Gauvain", f"{SIGN_UP}\nMa devise : tout droit")
    page = lists.upload(lists.saved_topic())
    assert page.texts("#reporter legend") == ["Qui est « Aliénor » ?"]
    same = page.soup.select_one(".question input")
    page = page.submit({same["name"]: same["value"]}, "#deposer")
    assert pending_of(page) == [("Gauvain", SIGN_UP, "sera accepté")]
    lists.confirm()
    assert "Je connais déjà" in lists.paste("Gauvain", SIGN_UP).text

    lists.board.rename(lists.ids["Aliénor"], "Yseult")
    lists.board.edit(post, SIGN_UP.replace("Force 5", "Force 9"))
    lists.post("Aliénor", "Me voici.")
    lists.upload(lists.saved_topic())
    assert "a modifié un message" in lists.confirm().texts(".note")[0]
    assert {name: one["force"] for name, one in lists.players().items()} == {
        "Yseult": 5,
        "Gauvain": 5,
    }


def test_a_page_that_shows_no_members_id_is_read_by_its_names(lists):
    post = Post(40, None, "Aliénor", lists.clock.now(), SIGN_UP)
    page = lists.send("page", {"lu": TypeAdapter(list[Saved]).dump_json([Saved([post])]).decode()})
    assert pending_of(page) == [("Aliénor", SIGN_UP, "sera accepté")]


def saved_pm(relay, author, text, subject="Mon ordre"):
    pm = relay.board.send_pm(relay.ids[author], relay.ids["Prévôt"], subject, text)
    return relay.saved(f"ucp.php?i=pm&mode=view&p={pm.id}")


def test_a_pm_is_read_from_its_page_once(duel):
    content = saved_pm(duel, "Aliénor", STRIKE)
    assert pending_of(duel.upload(content)) == [("Aliénor", STRIKE, "sera accepté")]
    reply = duel.confirm().soup.select_one(".letter h3 a")
    assert reply["href"].endswith(f"u={duel.ids['Aliénor']}")
    assert writers(duel.upload(content)) == []
    content = saved_pm(duel, "Gauvain", HOLD)
    duel.wait(days=3)
    page = duel.upload(content, heure=duel.hour(hours=1))
    assert pending_of(page) == [("Gauvain", HOLD, "après l’échéance")]


def test_what_belongs_to_another_game_is_refused(lists):
    topic = lists.saved_topic()
    lists.open()
    lists.carry()
    assert "d’une autre partie" in lists.upload(topic).text
    assert "destine à joute-1" in lists.upload(saved_pm(lists, "Aliénor", HOLD, "joute-1")).text


def test_a_page_saved_by_a_phone_is_unpacked(lists):
    lists.post("Aliénor", SIGN_UP)
    archive = EmailMessage()
    archive.add_related(lists.saved_topic(), "text", "html", cte="quoted-printable")
    assert writers(lists.upload(bytes(archive))) == ["Aliénor"]


@pytest.mark.parametrize(
    ("content", "status", "cause"),
    [
        (b"", 422, "Choisissez"),
        (b"\x89PNG\r\n\x1a\n\0\xff", 422, "pas une page de phpBB 3.3"),
        (b"x" * LARGEST_PAGE, 413, "dépasse 8 Mo"),
    ],
    ids=["none", "a picture", "too large"],
)
def test_a_file_that_is_no_page_is_explained(duel, content, status, cause):
    page = duel.upload(content)
    assert (page.status, cause in page.text) == (status, True)
