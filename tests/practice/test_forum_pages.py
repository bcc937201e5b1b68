"""The practice forum as a person meets it in a browser."""

import socket
import threading
from datetime import UTC, datetime
from urllib.parse import urlsplit

import httpx
import pytest
from bs4 import BeautifulSoup

from parsers.pages.page import read_form
from service.clock import SimulatedClock
from service.forums.engines import connect
from service.forums.interface import Account
from service.practice.forum.app import create_app, serve
from service.practice.forum.board import Board
from service.practice.forum.pages import STALE_FORM
from service.serving import PortUnavailable


class Person:
    def __init__(self, board):
        self.clock = board.clock
        self.browser = httpx.Client(
            base_url="http://forum.test/",
            transport=httpx.WSGITransport(create_app(board)),
            follow_redirects=True,
        )

    def go(self, address):
        return self._show(self.browser.get(address))

    def click(self, text):
        link = next(a for a in self.page.select("a") if a.text.strip().startswith(text))
        return self.go(link["href"])

    def send(self, button, *, after=20, files=None, **values):
        form = read_form(self.page.form)
        self.clock.sleep(after)
        return self._show(
            self.browser.post(form.action, data=form.submission(button, values), files=files)
        )

    def log_in(self, password="secret", **values):
        return self.send("login", username="aliénor", password=password, **values)

    def _show(self, response):
        self.status, self.page = response.status_code, BeautifulSoup(response.content, "lxml")
        return self.page.text


@pytest.fixture
def board():
    board = Board(SimulatedClock(datetime(2027, 3, 1, 8, 5, tzinfo=UTC)))
    herald = board.add_member("Héraut", "secret")
    board.add_member("Aliénor", "secret")
    board.open_topic(board.add_section("La lice"), herald, "Tournoi", "Oyez")
    return board


@pytest.fixture
def guest(board):
    person = Person(board)
    with person.browser:
        yield person


@pytest.fixture
def member(guest):
    guest.go("ucp.php?mode=login")
    guest.log_in()
    return guest


def test_a_person_registers_posts_edits_and_leaves(guest, board):
    guest.go("/")
    guest.click("S’inscrire")
    assert "déjà porté" in guest.send("go", username="héraut", password="x")
    guest.send("go", username="<Jehan>", password="x")
    guest.click("La lice")
    assert "1er mars 2027 à 9\u00a0h\u00a005" in guest.click("Tournoi")
    guest.click("Citer")
    assert guest.page.textarea.text.startswith('[quote="Héraut"]Oyez[/quote]')
    assert "<Jehan>" in guest.send("post", message="<script>Je m’inscri")
    guest.click("Retoucher")
    guest.send("post", message="<script>Je m’inscris")
    assert (guest.page.script, board.posts(1)[-1].text) == (None, "<script>Je m’inscris")
    assert "Se connecter" in guest.click("Sortir")


def test_a_person_writes_reads_answers_and_burns_pms(member, board):
    member.click("Messages privés")
    member.click("Écrire un pli")
    assert "Personne" in member.send("post", username_list="Hérault", subject="Ordre", message="a")
    assert "parti" in member.send("post", username_list="Héraut")
    assert "pour Héraut" in member.click("Continuer")

    answer = board.send_pm(2, 3, "Bien reçu", "[b]Merci[/b]")
    member.click("Messages privés")
    assert "Merci" in member.click("Bien reçu")
    member.click("Répondre")
    member.send("post", message="De rien")
    assert [pm.subject for pm in board.pms_to(2)] == ["Ordre", "Re : Bien reçu"]

    member.click("Messages privés")
    member.send("submit_mark", **{"marked_msg_id[]": str(answer.id)})
    member.send("confirm")
    assert "Aucun pli" in member.click("Continuer")


def test_logging_in_leads_back_to_the_page_asked_for_and_nowhere_else(guest):
    guest.go("posting.php?mode=reply&t=1")
    assert "Répondre à « Tournoi »" in guest.log_in()
    guest.click("Sortir")
    guest.click("Se connecter")
    assert "Bienvenue" in guest.log_in(redirect="//elsewhere.test/index.php")


def test_three_wrong_passwords_bring_a_question(guest):
    guest.go("ucp.php?mode=login")
    for _ in range(3):
        guest.log_in("faux")
    assert "Trop d’essais" in guest.log_in()
    assert "Sortir" in guest.log_in(confirm_code="7")


@pytest.mark.parametrize("delay", [0, 7201])
def test_a_form_is_refused_within_its_second_and_after_two_hours(guest, delay):
    guest.go("ucp.php?mode=login")
    guest.log_in(autologin="on")
    guest.go("posting.php?mode=reply&t=1")
    assert STALE_FORM in guest.send("post", after=delay, message="Présente")


def test_a_reply_is_held_back_once_if_someone_posted_meanwhile(member, board):
    member.go("posting.php?mode=reply&t=1")
    board.reply(1, 2, "Dernier appel")
    assert "entre-temps" in member.send("post", message="Présente")
    member.send("post")
    assert [post.text for post in board.posts(1)] == ["Oyez", "Dernier appel", "Présente"]


def test_a_login_is_tied_to_its_browser(member):
    member.browser.headers["User-Agent"] = "Another"
    assert "Se connecter" in member.go("/")


def test_the_pms_of_others_cannot_be_read(member, board):
    pm = board.send_pm(2, board.add_member("Godefroy"), "Votre rôle", "Le loup")
    for action in ("mode=view", "mode=compose&action=quote"):
        assert "loup" not in member.go(f"ucp.php?i=pm&{action}&p={pm.id}")


@pytest.mark.parametrize(
    ("address", "status"),
    [
        ("style.css", 200),
        ("smiley.svg", 200),
        ("memberlist.php", 200),
        ("viewtopic.php?t=1&start=-3", 200),
        ("viewtopic.php?p=1&t=9", 200),
        ("ucp.php?i=pm&f=x&start=99", 200),
        ("viewtopic.php?t=x", 404),
        ("viewtopic.php?p=9", 404),
        ("posting.php?mode=bump", 404),
        ("faq.php", 404),
    ],
)
def test_status_of(member, address, status):
    assert member.browser.get(address).status_code == status


def test_it_is_served_on_loopback_on_the_boards_time_and_stops_cleanly(board):
    with serve(board) as url:
        port = urlsplit(url).port
        forum = connect("phpbb3", Account(url, "Héraut", "secret"), board.clock)
        assert forum.reply(1, "Résultat").post == 2
        assert forum.now() == board.now()
        with pytest.raises(PortUnavailable, match=str(port)), serve(board, port):
            pass
    forum.close()
    assert "practice-forum" not in {thread.name for thread in threading.enumerate()}
    socket.create_server(("127.0.0.1", port)).close()


def uploads(*names):
    return [("fileupload", (name, b"GIF89a" + name.encode())) for name in names]


def test_a_member_attaches_files_and_replaces_them(member, board):
    member.go("posting.php?mode=reply&t=1")
    assert member.page.form["enctype"] == "multipart/form-data"
    assert "joignez-les de nouveau" in member.send("post", message="", files=uploads("a.gif"))
    member.send("post", message="Mon stand", files=uploads("<étal>.gif", "plans.zip"))
    [picture] = member.page.select(".attachbox img")
    assert member.page.select_one(".attachbox a").text == "plans.zip"
    served = member.browser.get(picture["src"])
    assert (served.headers["Content-Type"], served.text) == ("image/gif", "GIF89a<étal>.gif")

    # A browser sends a nameless file when none is chosen.
    for chosen, names in (("", ["<étal>.gif", "plans.zip"]), ("b.gif", ["b.gif"])):
        member.go("posting.php?mode=edit&p=2")
        member.send("post", files=uploads(chosen))
        assert [file.name for file in board.post(2).attachments] == names


def test_an_upload_too_large_is_explained(member):
    member.go("posting.php?mode=reply&t=1")
    files = {"fileupload": ("a.gif", bytes(10_000_001))}
    assert "dépasse 10 Mo" in member.send("post", message="Mon stand", files=files)


def test_a_guest_is_shown_no_attachment(guest, board):
    board.edit(1, "Oyez", attachments=[("a.gif", b"GIF89a")])
    assert "Connectez-vous pour voir" in guest.go("viewtopic.php?t=1")
    assert not guest.page.select("img")
    guest.go("download/file.php?id=1")
    assert (guest.status, guest.page.base["href"]) == (403, "/")
