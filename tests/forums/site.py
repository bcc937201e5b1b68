"""A board for the contract suite: a stand-in, or the one that HERAUT_TEST_BOARD describes."""

import os
import secrets
import tomllib
from datetime import UTC, datetime, timedelta
from importlib import import_module
from itertools import cycle, islice
from pathlib import Path
from zoneinfo import ZoneInfo

import httpx
import pytest

from parsers.pages.markup import first, parse
from parsers.pages.model import Theme
from parsers.pages.page import read_form
from service.clock import SimulatedClock, SystemClock
from service.forums.engines import connect, dialect_of
from service.forums.interface import Account
from service.practice.forum.board import Board
from tests.forums.line import PASSWORD, URL, Line

NOBODY = 987_654_321
# A real board remembers its members' last writes from one module to the next.
_REALLY_FREE_AT = {}


class Site:
    """A board, and the accounts that the suite may use on it."""

    def __init__(self, settings, clock, transport, free_at=None):
        self.settings = settings
        self.clock = clock
        self.engine = settings.get("engine", "phpbb3")
        self.section = settings["section"]
        self.dialect = dialect_of(self.engine, settings["url"])
        self.flood_interval = settings.get("flood_interval", self.dialect.flood_interval)
        self.page_size = settings.get("posts_per_page", 10)
        self.line = Line(transport)
        self._transport = transport
        self._free_at = {} if free_at is None else free_at
        self.herald = self.connect(settings["herald"])
        self.players = [self.connect(account) for account in settings["players"]]
        self.player = self.players[0]

    def connect(self, account, **session):
        session.setdefault("theme", Theme(zone=ZoneInfo(self.settings.get("timezone", "UTC"))))
        account = Account(self.settings["url"], account["username"], account["password"], **session)
        return connect(self.engine, account, self.clock, self.line)

    def optional(self, key):
        return self.settings.get(key) or pytest.skip(f"the board's file gives no {key}")

    def write(self, action, *arguments):
        """Call a client's writing method once its member's flood interval is over."""
        member = action.__self__.me().id
        now = self.clock.now()
        self.clock.sleep((self._free_at.get(member, now) - now).total_seconds())
        try:
            return action(*arguments)
        finally:
            self._free_at[member] = self.clock.now() + timedelta(seconds=self.flood_interval)

    def edit(self, forum, post, text):
        return (
            self.write(forum.edit, post, text)
            if self.dialect.edits_wait
            else forum.edit(post, text)
        )

    def open_topic(self, text="Oyez"):
        title = f"Essai du héraut {secrets.token_hex(4)}"  # a forum may refuse the same topic twice
        return self.write(self.herald.open_topic, self.section, title, text)

    def send_form(self, forum, address, css, button, values, files=None):
        """What a member does in a browser and no client does, under that client's login."""
        forum.list_section(self.section, [])
        login = {name: self.line.requests[-1].headers[name] for name in ("Cookie", "User-Agent")}
        browser = httpx.Client(
            base_url=self.settings["url"], transport=self._transport, headers=login
        )
        form = read_form(first(parse(browser.get(address).content), css))
        self.clock.sleep(1)
        return browser.post(form.action, data=form.submission(button, values), files=files)

    def last_page(self):
        """The HTML that the last request brought, asked for again."""
        answer = self.line.handle_request(self.line.requests[-1])
        answer.read()
        return answer.text

    def in_turn(self, count):
        return islice(cycle(self.players), count)

    def cost(self, action, *arguments):
        before = len(self.line.requests)
        result = action(*arguments)
        return result, len(self.line.requests) - before

    def empty_inbox(self, forum):
        while (inbox := forum.list_inbox()).ids or inbox.held:
            forum.delete_pms(inbox.ids)
            forum.release_held_pms()


def stand_in(engine, board):
    return import_module(f"tests.forums.stand_ins.{engine}").StandIn(board)


def practice_site(engine):
    clock = SimulatedClock(datetime(2027, 3, 2, 20, 5, tzinfo=UTC))
    board = Board(clock, flood_interval=dialect_of(engine, URL).flood_interval)

    def account(name, **traits):
        board.add_member(name, PASSWORD, **traits)
        return {"username": name, "password": PASSWORD}

    settings = {
        "engine": engine,
        "url": URL,
        "timezone": board.timezone.key,
        "section": board.add_section("Les essais"),
        "inbox_size": board.mail.folder_size,
        "herald": account("Héraut"),
        "players": [account("[b]Loup[/b] & :)"), account("Jehan d'Arc")],
        "newcomer": account("Novice", newly_registered=True),
        "takes_no_pms": account("Ermite", accepts_pms=False)["username"],
    }
    return Site(settings, clock, stand_in(engine, board).transport)


def real_site(engines):
    path = os.environ.get("HERAUT_TEST_BOARD") or pytest.skip("HERAUT_TEST_BOARD is not set")
    settings = tomllib.loads(Path(path).read_text(encoding="utf-8"))
    if settings.get("engine", "phpbb3") not in engines:
        pytest.skip("the real board runs another engine")
    return Site(settings, SystemClock(), httpx.HTTPTransport(), _REALLY_FREE_AT)


def sites(*engines):
    """A fixture: each engine's stand-in, then the real board if it runs one of them."""

    @pytest.fixture(scope="module", params=[*engines, "real"])
    def site(request):
        site = real_site(engines) if request.param == "real" else practice_site(request.param)
        yield site
        site.line.close()

    return site
