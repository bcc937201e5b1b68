"""The relay never guesses what came before what."""

import pytest

from parsers.errors import Invalid
from parsers.pasted import Part, read_bundle
from tests.relay.hand import pending_of
from tests.relay.test_uploads import lists, text_of  # noqa: F401
from tests.worker.world import HOLD, SIGN_UP, STRIKE

pytestmark = pytest.mark.long


def aims_at(duel):
    return str(duel.order_of("Aliénor"))


def counting(page):
    return [tag.find_parent("li").select_one("p.words").text for tag in page.soup.select(".last")]


@pytest.mark.parametrize("is_read", [False, True])
def test_a_dated_correction_follows_an_order_with_no_hour(duel, is_read):
    duel.order("Aliénor", HOLD)
    if is_read:
        duel.confirm()
    page = duel.order("Aliénor", STRIKE, heure=duel.hour(minutes=3))
    assert "Quel message d’Aliénor est le dernier" in page.text
    assert is_read or counting(page) == [STRIKE]
    duel.confirm()
    assert "tête" in aims_at(duel)


def test_the_arbiter_may_say_otherwise(duel):
    duel.order("Aliénor", STRIKE)
    page = duel.order("Aliénor", HOLD, heure=duel.hour(minutes=3))
    first = page.soup.select_one("#confirmer [type=radio]")
    duel.confirm(**{first["name"]: first["value"]})
    assert "tête" in aims_at(duel)


def test_a_corrected_paste_keeps_its_place(duel):
    duel.order("Aliénor", HOLD)
    page = duel.order("Aliénor", "Attaque +4, je vise la tête, je protège le fanc")
    page = page.submit(form=page.soup.select("#attente form")[1], corriger="1")
    assert counting(page.submit({"texte": STRIKE}, "#coller")) == [STRIKE]
    duel.confirm()
    assert "tête" in aims_at(duel)


@pytest.mark.parametrize("is_read", [False, True])
def test_two_pms_of_one_minute_go_by_their_ids(duel, is_read):
    older, newer = (
        duel.board.send_pm(duel.ids["Aliénor"], duel.ids["Prévôt"], "Ordre", text).id
        for text in (HOLD, STRIKE)
    )
    duel.saved("ucp.php?i=pm&folder=inbox")
    for pm in (newer, older):
        duel.upload(duel.saved(f"ucp.php?i=pm&mode=view&p={pm}"), heure=duel.hour())
        if is_read:
            duel.confirm()
    duel.confirm()
    assert "tête" in aims_at(duel)


def test_pasted_with_the_same_minute_they_are_asked_about(duel):
    for text in (STRIKE, HOLD):
        page = duel.order("Aliénor", text, heure=duel.hour(minutes=3))
    assert (duel.confirm().status, duel.order_of("Aliénor")) == (409, None)
    first = page.soup.select_one("#confirmer [type=radio]")
    duel.confirm(**{first["name"]: first["value"]})
    assert "tête" in aims_at(duel)


def test_an_answer_to_an_announcement_that_was_ticked_late_is_accepted(lists):  # noqa: F811
    for name in ("Aliénor", "Gauvain"):
        lists.post(name, SIGN_UP)
    lists.upload(lists.saved_topic())
    page = lists.confirm(clore="1")
    lists.post("Aliénor", "Sainte Barbe, gardez-moi en selle !")
    lists.post("Prévôt", text_of(page))
    lists.wait(minutes=5)
    lists.order("Gauvain", HOLD, heure=lists.hour())
    lists.wait(minutes=5)
    lists.carry()
    lists.upload(lists.saved_topic())
    lists.confirm()
    assert lists.order_of("Gauvain") is not None


def test_a_page_of_another_topic_is_refused(lists):  # noqa: F811
    other = lists.board.open_topic(lists.section, lists.ids["Mahaut"], "Taverne", SIGN_UP).topic
    for _ in range(2):  # before the game's own topic is known, and after
        page = lists.upload(lists.saved(f"viewtopic.php?t={other}"))
        assert (page.status, pending_of(page)) == (422, [])
        lists.upload(lists.saved_topic())


@pytest.mark.parametrize("is_read", [False, True])
@pytest.mark.parametrize("copied", ["", ":D", "Très content"])
def test_a_post_with_a_smiley_is_read_once(lists, copied, is_read):  # noqa: F811
    lists.upload(lists.saved_topic())
    lists.post("Aliénor", "Me voici :D Force 5")
    lists.paste("Aliénor", f"Me voici {copied} Force 5")
    if is_read:
        lists.confirm()
    assert len(pending_of(lists.upload(lists.saved_topic()))) == (not is_read)


def test_a_page_left_open_through_the_grace_still_confirms(duel):
    duel.order("Aliénor", STRIKE)
    duel.order("Gauvain", HOLD)
    duel.confirm()
    duel.carry()
    page = duel.page()
    duel.wait(minutes=11)
    assert (page.submit(form="#confirmer form").status, duel.game()["finished"]) == (200, True)


def test_many_messages_go_in_one_paste_or_none_does(duel):
    orders = f"== Aliénor, mp\n{STRIKE}\n\n== Gauvain, MP, {{}}\n{HOLD}"
    page = duel.send("texte", {"texte": orders.format("le 31/02 à 3h")})
    assert (page.status, "Gauvain :" in page.text, pending_of(page)) == (422, True, [])
    page = duel.send("texte", {"texte": orders.format(duel.hour(minutes=1)[-5:])})
    assert pending_of(page) == [
        ("Gauvain", HOLD, "sera accepté"),
        ("Aliénor", STRIKE, "sera accepté"),
    ]


def test_the_forums_own_quotes_give_authors_hours_and_ids():
    phpbb, mybb, pm = read_bundle(
        '[quote="Jean \\"le Bel\\"" post_id=12 time=1804017909 user_id=5]'
        "a [quote=X]b[/quote][/quote]"
        "\n[quote='Aliénor' pid='13' dateline='1804017910']c[/quote]"
        "[quote=Gauvain msg_id=8 time=1804017911 user_id=6]d[/quote]"
    )
    assert (phpbb.author, phpbb.id, phpbb.member) == ('Jean "le Bel"', 12, 5)
    assert phpbb.text == "a [quote=X]b[/quote]"
    assert (mybb.author, mybb.id, (pm.time - mybb.time).seconds) == ("Aliénor", 13, 1)
    assert (pm.place, pm.id) == ("prive", 8)


def test_a_heading_keeps_a_name_whole_and_no_text_is_left_without_one():
    assert read_bundle("== Jean, dit le Bel, 21h05, privé ==\nx") == [
        Part("Jean, dit le Bel", "x", "prive", "21h05")
    ]
    with pytest.raises(Invalid, match="no author"):
        read_bundle("Bonjour\n== Aliénor\nx")
