"""A practice forum and a herald in simulated time, with shorthands for acting on both."""

from copy import deepcopy
from datetime import UTC, datetime, timedelta
from html import unescape

import httpx
from sqlalchemy import select, update

from service.cli.overview import status
from service.clock import SimulatedClock
from service.config import read_config
from service.forums.engines import dialect_of
from service.practice.forum.board import Board
from service.rules.core.open_record import OpenRecord
from service.store.tables import ForumRow, GameRow
from service.worker.admin import actions, opening
from service.worker.documents import record_of
from service.worker.herald import Herald
from service.writing.terminal import plain
from tests.forums.line import URL
from tests.forums.site import stand_in
from tests.store import copies

PASSWORD = "sésame & cie"
MEMBERS = ("Prévôt", "Bailli", "Aliénor", "Gauvain", "Mahaut", "Thibaut", "Pipeau")
SIGN_UP = "Je m'inscris (Force 5, Charisme 9, Intelligence 4)"
# Between two such knights, HOLD unhorses nobody, and STRIKE unhorses one who plays HOLD.
HOLD = "Attaque +0, Défense +4, je vise le flanc, je protège le cou"
STRIKE = "Attaque +4, Défense +0, je vise la tête, je protège le flanc"
CONFIG = """
[forums.comte]
engine = "phpbb3"
url = "https://forum.test/"
username = "Héraut"
password_file = "password"
organisers = ["Bailli"]
templates = "templates"
post_rules = false
"""


class Wire(httpx.BaseTransport):
    """Records requests. `meddle(request, send)` may answer in the forum's place."""

    def __init__(self, forum):
        self.requests = []
        self.meddle = None
        self._forum = forum

    def handle_request(self, request):
        self.requests.append(request)
        send = self._forum.handle_request
        return (self.meddle and self.meddle(request, send)) or send(request)


def is_write(request, address="posting.php?mode=reply"):
    return request.method == "POST" and address in str(request.url)


class World:
    seed = "graine"

    def __init__(self, db, board=None, engine="phpbb3"):
        self.db, self.engine = db, engine
        self.folder = folder = db.folder
        if board is None:
            clock = SimulatedClock(datetime(2027, 3, 2, 20, 5, tzinfo=UTC))
            board = Board(clock, flood_interval=dialect_of(engine, URL).flood_interval)
            board.add_member("Héraut", PASSWORD)
            for name in MEMBERS:
                board.add_member(name)
            board.add_section("La lice")
        self.site = stand_in(engine, board)
        self.board, self.clock, self.wire = board, board.clock, Wire(self.site.transport)
        self.ids = {member.name: member.id for member in board.members.values()}
        self.section = min(board.sections)
        self.ref = self.topic = None
        (folder / "templates").mkdir(parents=True, exist_ok=True)
        (folder / "password").write_text(PASSWORD, encoding="utf-8")
        (folder / "heraut.toml").write_text(CONFIG.replace("phpbb3", engine), encoding="utf-8")

    def with_rules(self):
        """As by default. Most tests are simpler without that topic."""
        file = self.folder / "heraut.toml"
        file.write_text(file.read_text("utf-8").replace("post_rules = false", ""), "utf-8")
        return self

    def copy_to(self, db):
        """The same world, on another database: quicker than playing it all again."""
        copies.restore(db, copies.take(self.db))
        copy = World(db, deepcopy(self.board), self.engine)
        copy.ref, copy.topic = self.ref, self.topic
        return copy

    def back_up(self):
        return copies.take(self.db)

    def restore(self, backup):
        copies.restore(self.db, backup)

    def back_up_forum(self):
        return deepcopy(self.board)

    def restore_forum(self, backup):
        """Its clock goes on."""
        older = vars(deepcopy(backup))
        vars(self.board).update({k: v for k, v in older.items() if k not in ("clock", "mutex")})

    def inbox(self):
        pms = self.board.pms_to(self.ids["Héraut"])
        return [pm.text for pm in pms if pm.place.name != "DELETED"]

    @property
    def herald(self):
        config = read_config(self.folder / "heraut.toml")
        return Herald(config, self.db, self.clock, self.wire, lambda: self.seed)

    def open(self, game="joute", *, topic=None, **options):
        request = opening.Request(
            game, ["Prévôt"], self.section, topic and str(topic), options=options
        )
        self.ref, _ = actions.open_game(self.herald, "comte", request)
        self.topic = self.game()["topic"]
        return self.ref

    def duel(self, knights=("Aliénor", "Gauvain"), **options):
        """A joute that waits for the orders of its first pass."""
        self.open(**{"grace": "0s", **options})
        for name in knights:
            self.post(name, SIGN_UP)
        self.pm("Prévôt", "clore", self.ref)
        self.settle()
        return self.ref

    def tick(self, budget=50, **flags):
        """A minute later. What the admin is told."""
        self.clock.sleep(60)
        return [alert.english for alert in self.herald.tick(budget, **flags)]

    def settle(self):
        """Tick until all is sent; nothing may go wrong."""
        for _ in range(10):
            assert self.tick() == []
            if self.status()["outbox"] == 0:
                return
        raise AssertionError("the outbox never empties")

    def wait(self, **duration):
        self.clock.sleep(timedelta(**duration).total_seconds())

    def wait_for_deadline(self, minus=0):
        self.clock.sleep((self.row().ends_at - self.clock.now()).total_seconds() - minus)

    def say(self, commands):
        return actions.say(self.herald, self.ref, commands)

    def post(self, author, text, topic=None):
        self.clock.sleep(1)
        return self.site.reply(topic or self.topic, self.ids[author], text).id

    def pm(self, author, text, subject="Un pli"):
        with self.herald.db.writing() as tx:  # or it could pass for the account's old mail
            tx.execute(update(ForumRow).where(ForumRow.old_pms.is_(None)).values(old_pms=[]))
        self.clock.sleep(1)
        return self.site.send_pm(self.ids[author], self.ids["Héraut"], subject, text).id

    def status(self):
        return status(self.herald)

    def game(self, ref=None):
        return next(game for game in self.status()["games"] if game["ref"] == (ref or self.ref))

    def row(self):
        with self.db.reading() as tx:
            row = next(game for game in tx.scalars(select(GameRow)) if game.ref == self.ref)
            row.opened = record_of(row)
            return row

    def order_of(self, name):
        return OpenRecord(self.row().opened).game.situation(self.ids[name])["match"]["order"]

    def break_page(self, address, status=500):
        broken = httpx.Response(status)
        self.wire.meddle = lambda request, send: broken if address in str(request.url) else None

    def posts(self, topic=None):
        """The herald's, as read, the tableau first."""
        posts = self.board.posts(topic or self.topic)
        return [_read(post.text) for post in posts if post.author == self.ids["Héraut"]]

    def said(self, words, topic=None):
        """How many of its posts hold these words, the tableau aside."""
        return sum(words in post for post in self.posts(topic)[1:])

    def pms(self, reader):
        return [_read(pm.text) for pm in self.board.pms_to(self.ids[reader])]

    def told(self, reader, words):
        return sum(words in pm for pm in self.pms(reader))


def _read(bbcode):
    return unescape(plain(bbcode)).replace("\u00a0", " ")
