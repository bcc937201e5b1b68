"""Simulated players who go straight to the ledger: a whole game at a tenth of its ticks' cost."""

from pathlib import Path

from sqlalchemy import func, select

from parsers.pages.model import Member
from service.practice.players import SimulatedPlayers
from service.rules.catalog import GAMES, game_type
from service.rules.core.events import Channel, Delivered, Due, Message
from service.rules.core.open_record import OpenRecord
from service.store.tables import GameRow, MessageRow, Source
from service.worker.admin import game_files
from service.worker.documents import record_of
from service.worker.referee import ledger
from service.worker.send import composing, letters, outbox

PLAYERS = ("Aliénor", "Gauvain", "Mahaut", "Thibaut")
# Fewer turns than a forum would want.
BRIEFLY = {
    "attitudes": {"vie": "5"},
    "bal": {"mots_max": "2"},
    "echecs": {"tours_max": "3"},
    "soldats": {"largeur": "3", "hauteur": "2", "tours_max": "4"},
    "battle-royal": {"tours_max": "4"},
}
# The herald's own, and one of each model.
EVERY_KIND = (*GAMES, "tir-a-l-arc", "prix-de-poesie", "tombola", "devinettes")
_MOST_TURNS = 2000
# Far from the ids that the practice forum gives.
_FIRST_NUMBER = 100_000


def open_ready(world, name, **more):
    """One of the ready game files."""
    own = game_files.resolved(name, more, Path())
    return world.open(own.game, **own.options)


def recipe(name):
    """The game and the options of a short one: the herald's own, or a ready file."""
    own = game_files.resolved(name, {}, Path())
    return own.game, brief_options(own.game) | own.options


def brief_options(game):
    return {**game_type(game).sample_options, **BRIEFLY.get(game, {})}


def fewest_players(game):
    if game == "loup-garou":
        return *PLAYERS, "Pipeau"
    return PLAYERS if game.startswith("bal") else PLAYERS[:2]


class Shortcut:
    """With `writes`, the herald's letters are worded and stored, though no forum gets them."""

    def __init__(self, world, ref=None, players=PLAYERS, *, writes=False, seed=0):
        self.world, self.ref, self._writes = world, ref or world.ref, writes
        self._context = world.herald.context("comte")
        self._id = int(self.ref.rpartition("-")[2])
        self._names = {member: name for name, member in world.ids.items()}
        ids = [world.ids[name] for name in players]
        self._cast = SimulatedPlayers(arbiter=world.ids["Prévôt"], players=ids, seed=seed)

    @property
    def opened(self):
        with self.world.db.reading() as tx:
            return OpenRecord(record_of(tx.get_one(GameRow, self._id)))

    def write(self, name, text, *, private=False):
        with self.world.db.writing() as tx:
            return self._hear(tx, tx.get_one(GameRow, self._id), name, text, private)

    def play(self, until=lambda game: False, reword=lambda name, text: text):
        """To the end, or `until` the game says so. `reword` may change a member's move."""
        with self.world.db.writing() as tx:
            row = tx.get_one(GameRow, self._id)
            for _ in range(_MOST_TURNS):
                opened = OpenRecord(record_of(row))
                timers = opened.record.timers
                if row.finished_at or until(opened.game):
                    return self._send(tx, row)
                if any(timer.quiet_since is None for timer in timers.values()):
                    self._send(tx, row)
                    delivered = Delivered(self.world.clock.now(), frozenset(timers))
                    ledger.apply(tx, self._context, row, delivered)
                if move := self._cast.next_move(self.ref, opened, timers):
                    name = self._names[move.member]
                    self._hear(tx, row, name, reword(name, move.text), move.private)
                else:
                    self.world.clock.sleep((row.ends_at - self.world.clock.now()).total_seconds())
                    ledger.apply(tx, self._context, row, Due(row.ends_at))
        raise AssertionError(f"{self.ref} never ends")

    def _hear(self, tx, row, name, text, private):
        self.world.clock.sleep(1)
        author, now = Member(self.world.ids[name], name), self.world.clock.now()
        number = _FIRST_NUMBER + tx.scalar(select(func.count(MessageRow.id)))
        message = MessageRow(
            forum=row.forum,
            source=Source.PM if private else Source.POST,
            number=number,
            topic_id=None if private else outbox.topic_of(tx, row, backstage=False).id,
            game_id=row.id,
            author_id=author.id,
            author=name,
            time=now,
            text=text,
        )
        tx.add(message)
        tx.flush()
        where = (Channel.PM, text) if private else (Channel.TOPIC, text, number)
        step = ledger.apply(tx, self._context, row, Message(now, author, *where), message)
        message.outcome = step.outcome
        return step.outcome

    def _send(self, tx, row):
        now = self.world.clock.now()
        for address in list(composing.addresses(tx, self._context)) if self._writes else ():
            if address.game == row.id:
                letter = composing.compose(tx, self._context, address, now).letter
                letters.delivered(tx, self._context, letter, now)
                letter.untold = False
