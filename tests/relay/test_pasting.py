"""Pasted messages: who wrote them, what is read, when they count, and how to take one back."""

import pytest

from parsers.pages.model import Image
from parsers.pasted import read_pasted
from tests.relay.hand import letters_of, pending_of
from tests.worker.world import HOLD, SIGN_UP, STRIKE


@pytest.mark.parametrize(
    ("pasted", "words"),
    [
        ('[quote="Gauvain"]J’abandonne[/quote][b]Jamais ![/b]', "Jamais !"),
        ("Me voici.\r\n_________________\r\nJe m’inscris partout", "Me voici."),
        ("Avant\n_____\nAprès", "Avant\n_____\nAprès"),
        ("Me voici.\nDernière modification par Colin le 3 mars, modifié 1 fois.", "Me voici."),
        ("Elle a écrit une lettre : la voici.", "Elle a écrit une lettre : la voici."),
    ],
)
def test_only_the_authors_own_words_are_read(pasted, words):
    assert (read_pasted(pasted).words, read_pasted(pasted).quote) == (words, None)


def test_images_are_kept_unless_quoted():
    pasted = "[quote][img]https://a.test/1.png[/img][/quote]Draps [img]https://a.test/2.png[/img]"
    assert read_pasted(pasted).images == (Image("https://a.test/2.png"),)


def test_a_paste_is_answered_at_once_and_changes_nothing_until_confirmed(duel):
    version = duel.row().version
    duel.order("Gauvain", "je vise la lune")
    page = duel.order("aliénor", f"[quote]{HOLD}[/quote]{STRIKE}")
    assert pending_of(page) == [
        ("Gauvain", "je vise la lune", "sera refusé"),
        ("Aliénor", STRIKE, "sera accepté"),
    ]
    assert "tête" in page.texts("#attente .understood")[-1]
    assert [option["value"] for option in page.soup.select("#names option")] == [
        "Aliénor",
        "Gauvain",
    ]
    assert (duel.tick(), duel.row().version) == ([], version)
    page = duel.confirm()
    assert "2 messages lus" in page.text
    assert [to for to, _ in letters_of(page)] == [
        "Message privé à Gauvain",
        "Message privé à Aliénor",
    ]


def test_a_quote_copied_from_a_page_is_queried(duel):
    page = duel.paste("Gauvain", "Aliénor a écrit : ↑\nJ’abandonne\nQuoi, déjà ?")
    assert (page.status, pending_of(page)) == (422, [])
    assert "Quoi, déjà" in page.fields("#coller")["texte"]
    assert len(pending_of(page.submit({"tel-quel": "1"}, "#coller"))) == 1


@pytest.mark.parametrize("slip", ["Alienor", "Aliénro", "dame Aliénor", "Ali"])
def test_a_name_close_to_a_known_one_is_queried(duel, slip):
    page = duel.order(slip, STRIKE)
    assert (page.status, pending_of(page)) == (422, [])
    assert page.texts(".question label") == ["C’est Aliénor", "C’est quelqu’un d’autre"]
    same = page.soup.select_one(".question input")
    page = page.submit({same["name"]: same["value"]}, "#coller")
    assert pending_of(page) == [("Aliénor", STRIKE, "sera accepté")]


def test_a_lookalike_may_be_someone_else_and_is_then_known(duel):
    duel.paste("Gauvin", "Bravo !", **{"qui-Gauvin": "autre"})
    assert [name for name, *_ in pending_of(duel.paste("Gauvin", "Encore !"))] == ["Gauvin"] * 2


def test_the_same_words_count_again_only_if_the_arbiter_says_so(duel):
    duel.order("Aliénor", HOLD)
    assert len(pending_of(duel.order("Aliénor", f" {HOLD}\n"))) == 1
    duel.confirm()
    page = duel.order("Aliénor", HOLD)
    assert ("Je connais déjà" in page.text, pending_of(page)) == (True, [])
    assert len(pending_of(page.submit({"encore": "1"}, "#coller"))) == 1


def test_a_mistaken_paste_is_corrected_or_withdrawn(duel):
    page = duel.order("Gauvain", STRIKE, heure=duel.hour(minutes=2))
    page = page.submit(form="#attente form", corriger="1")
    assert page.fields("#coller")["heure"] == duel.hour(minutes=2)
    assert pending_of(duel.page()) == [("Gauvain", STRIKE, "sera accepté")]
    page.submit({"auteur": "Aliénor"}, "#coller")
    page = duel.paste("Gauvain", "J’abandonne")
    stale = page.soup.select("#attente form")[1]
    assert pending_of(page.submit(form=stale)) == [("Aliénor", STRIKE, "sera accepté")]
    assert "on attend Gauvain," in duel.confirm().text
    assert page.submit(form=stale, corriger="1").status == 409


def test_the_hour_of_writing_decides_what_counts(duel):
    duel.wait(days=3)
    duel.order("Aliénor", HOLD, heure=duel.hour(hours=1))
    duel.order("Aliénor", STRIKE, heure=duel.hour(days=2))
    page = duel.order("Gauvain", HOLD)
    assert [(words, fate) for _, words, fate in pending_of(page)] == [
        (STRIKE, "sera accepté"),
        (HOLD, "sera accepté"),
        (HOLD, "après l’échéance"),
    ]
    duel.confirm()
    assert duel.game()["winners"]["champion"] == ["Aliénor"]


def test_an_order_from_before_its_round_was_announced_is_refused(duel):
    duel.wait(days=3)
    duel.confirm()
    duel.wait(hours=2)
    duel.carry()
    duel.order("Aliénor", STRIKE, heure=duel.hour(hours=1))
    duel.confirm(annonce="apres")
    assert duel.order_of("Aliénor") is None


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"auteur": " "}, "donnez son auteur"),
        ({"texte": "[quote]J’abandonne[/quote]"}, "il ne reste rien"),
        ({"texte": "a" * 60_001}, "un message à la fois"),
        ({"lieu": ""}, "Dites où"),
        ({"heure": "hier"}, "pas une date"),
        ({"heure": "2031-01-01T10:00"}, "à venir"),
        ({"heure": "2026-01-01T10:00"}, "avant l’ouverture"),
        ({"heure": "0001-01-01T00:00"}, "bien ancienne"),
    ],
)
def test_a_bad_paste_comes_back_as_it_was_typed(duel, fields, cause):
    sent = {"auteur": "Aliénor", "texte": STRIKE, "lieu": "prive"} | fields
    page = duel.send("texte", sent)
    assert (page.status, cause in page.text, pending_of(page)) == (422, True, [])
    assert page.fields("#coller")["texte"] == sent["texte"]


def test_markup_in_a_name_or_a_text_stays_text(relay):
    name = "<b>Loup</b>[/quote][url]</textarea>"
    relay.open()
    relay.carry()
    page = relay.paste(name, f"{SIGN_UP} <script>alert(1)</script>")
    assert (pending_of(page)[0][0], page.soup.select("main script")) == (name, [])
    tableau = relay.confirm().soup.select_one("#tableau textarea").text
    assert name.replace("[", "[\u2060") in tableau
