"""A forum played by hand, and an arbiter who works its console as a browser would."""

from datetime import timedelta
from io import BytesIO
from zoneinfo import ZoneInfo

import httpx

from parsers.pages.markup import first, parse
from parsers.pages.page import read_form
from service.rules.core.open_record import OpenRecord
from service.worker.admin import actions, opening
from service.writing.terminal import plain
from tests.console.visit import Visit
from tests.forums.line import URL
from tests.worker.world import SIGN_UP, World

CONFIG = f"""
[forums.comte]
engine = "manual"
url = "{URL}"
organisers = ["Bailli"]
"""


class Relay(World):
    """Its practice forum is where people write; the herald must never send it a request."""

    def __init__(self, db, more=""):
        super().__init__(db)
        (self.folder / "heraut.toml").write_text(CONFIG + more, encoding="utf-8")
        self.board.members[self.ids["Prévôt"]].password = "oyez"
        self.visit = self._browser = None

    def open(self, game="joute", arbiter="Prévôt", **options):
        request = opening.Request(game, [arbiter], options=options)
        self.ref, _ = actions.open_game(self.herald, "comte", request)
        self.visit = Visit(self, arbiter)
        return self.ref

    def duel(self, **options):
        """A joute whose first pass is announced."""
        self.open(**options)
        self.carry()
        for name in ("Aliénor", "Gauvain"):
            self.paste(name, SIGN_UP)
        self.confirm()
        self.say("clore")
        self.confirm()
        self.carry()
        return self

    def page(self):
        return self.visit.get(f"/parties/{self.ref}/relais")

    def send(self, action, data=None):
        """Without loading the page first."""
        self.wait(seconds=1)
        if not hasattr(self.visit, "token"):
            self.visit.token = self.visit.get("/").fields("form.who")["jeton"]
        data = {"jeton": self.visit.token, **(data or {})}
        return self.visit.post(f"/parties/{self.ref}/relais/{action}", data)

    def paste(self, author, text, place="sujet", **more):
        return self.send("texte", {"auteur": author, "texte": text, "lieu": place, **more})

    def order(self, author, text, **more):
        return self.paste(author, text, "prive", **more)

    def upload(self, content, **more):
        return self.send("page", {"page": (BytesIO(content), "page.html"), **more})

    def confirm(self, **more):
        self.wait(seconds=1)
        return self.page().submit(form="#confirmer form", **more)

    def carry(self):
        """Tick every letter. What each said, under its heading."""
        page, carried = self.page(), []
        while letter := page.soup.select_one(".letter:not(#tableau)"):
            carried.append(letters_of(page)[0])
            self.wait(seconds=1)
            page = page.submit(form=letter.form)
            assert page.status == 200
        return carried

    def hour(self, **ago):
        time = self.clock.now() - timedelta(**ago)
        return f"{time.astimezone(ZoneInfo('Europe/Paris')):%Y-%m-%dT%H:%M}"

    def order_of(self, name):
        game = OpenRecord(self.row().opened).game
        return game.situation(game.seat_named(name).member)["match"]["order"]

    def players(self):
        return self.game()["players"]

    def saved(self, address):
        """A page of the practice forum, as the arbiter's own browser would save it."""
        if self._browser is None:
            self._browser = browser = httpx.Client(base_url=URL, transport=self.site.transport)
            form = read_form(first(parse(browser.get("ucp.php?mode=login").content), "form#login"))
            self.wait(seconds=2)
            login = {"username": "Prévôt", "password": "oyez"}
            browser.post(form.action, data=form.submission("login", login))
        return self._browser.get(address).content

    def saved_topic(self, start=0):
        return self.saved(f"viewtopic.php?t={self.topic}&start={start}")


def letters_of(page):
    return [
        (
            " ".join(letter.h3.contents[0].split()),
            plain(letter.textarea.text).replace("\u00a0", " ").replace("\u202f", " "),
        )
        for letter in page.soup.select(".letter:not(#tableau)")
    ]


def pending_of(page):
    """Who wrote what, and what will come of it."""
    return [
        (item.strong.text, item.select_one("p.words").text, item.select_one(".tag").text)
        for item in page.soup.select("#attente > li")
    ]
