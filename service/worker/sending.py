"""Writing to the forum: one letter each flood interval, and the tableaux in between."""

import hashlib
from datetime import timedelta

from sqlalchemy import select

from parsers.errors import Explained
from service.forums.errors import (
    Deferred,
    LoginRefused,
    OutOfReach,
    Rejected,
    Unavailable,
    Uncertain,
)
from service.forums.interface import Receipt
from service.store.tables import GameRow, LetterRow, NoticeRow, TopicRow
from service.worker import composing, doubts, letters, outbox, topics, troubles
from service.worker.composing import Address
from service.worker.station import Station


class Sender:
    """Sends for `budget` seconds: everything, or the posts of one game alone."""

    def __init__(self, station: Station, budget: float, only_topics_of: int | None = None) -> None:
        self._only = only_topics_of
        self._station = station
        self._db = station.db
        self._until = station.clock.now() + timedelta(seconds=budget)
        self._passed_over: set[Address] = set()

    def run(self) -> None:
        station, clock = self._station, self._station.clock
        while doubts.settle(station):
            with self._db.reading() as tx:
                address = next(filter(self._is_wanted, composing.addresses(tx, station)), None)
                free_at = station.row(tx).next_write_at or clock.now()
            if address is None or max(free_at, clock.now()) >= self._until:
                self._refresh_tableaux()
                return
            if free_at > clock.now():
                self._refresh_tableaux()
                clock.sleep((free_at - clock.now()).total_seconds())
            elif letter := self._compose(address):
                self._send(letter)

    def _is_wanted(self, address: Address) -> bool:
        chosen = self._only is None or (address.game == self._only and address.topic is not None)
        return chosen and address not in self._passed_over

    def _compose(self, address: Address) -> LetterRow | None:
        station = self._station
        key = f"wording {address.game} {address.topic} {address.member}"
        try:
            with self._db.writing() as tx:
                troubles.clear(tx, station, key)
                station.row(tx).next_write_at = station.clock.now() + station.flood_interval
                return composing.compose(tx, station, address, station.forum_time(tx))
        except Exception as error:
            self._passed_over.add(address)
            with self._db.writing() as tx:
                troubles.report(
                    tx, station, key, troubles.as_explained(error), address.game, tell="fault"
                )
            return None

    def _send(self, letter: LetterRow) -> None:
        station = self._station
        with self._db.reading() as tx:
            topic = tx.get_one(TopicRow, letter.topic_id) if letter.topic_id else None
        try:
            receipt = self._write(letter, topic)
        except (Deferred, Rejected, OutOfReach) as error:
            self._refused(letter, topic, error)
            return
        except (Unavailable, LoginRefused) as error:
            self._interrupted(letter, error)
            return
        now = station.forum.now()
        with self._db.writing() as tx:
            row = tx.get_one(LetterRow, letter.id)
            station.row(tx).next_write_at = station.clock.now() + station.flood_interval
            if receipt and receipt.post is None:
                doubts.await_approval(tx, station, row)
                return
            if receipt and topic:
                _expect_own_post(tx.get_one(TopicRow, topic.id), receipt)
            letters.delivered(tx, station, row, now, receipt)

    def _write(self, letter: LetterRow, topic: TopicRow | None) -> Receipt | None:
        forum = self._station.forum
        if topic is None:
            forum.send_pm(letter.member or 0, letter.subject, letter.text)
            return None
        if topic.number is None:
            return forum.open_topic(topic.section, letter.subject, letter.text)
        return forum.reply(topic.number, letter.text)

    def _refused(self, letter: LetterRow, topic: TopicRow | None, error: Explained) -> None:
        station = self._station
        if topic and topic.number and not isinstance(error, Deferred):
            # If it is locked or gone, that is what to tell, and its reopening will be seen.
            topics.read(station, topic, whole_phase=False)
        now = station.forum.now()
        with self._db.writing() as tx:
            row = tx.get_one(LetterRow, letter.id)
            if isinstance(error, Deferred) and letters.may_try_again(tx, row):
                letters.put_off(tx, station, row)
            else:
                letters.give_up(tx, station, row, error, now)

    def _interrupted(self, letter: LetterRow, error: Unavailable | LoginRefused) -> None:
        station = self._station
        with self._db.writing() as tx:
            row = tx.get_one(LetterRow, letter.id)
            if isinstance(error, Uncertain):
                row.look_at = station.clock.now() + doubts.SETTLING
            elif letters.may_try_again(tx, row) or isinstance(error, LoginRefused):
                letters.put_off(tx, station, row)
            else:
                letters.give_up(tx, station, row, error, station.forum_time(tx))
        if not isinstance(error, Uncertain) or error.retry_after is not None:
            raise error

    def _refresh_tableaux(self) -> None:
        station = self._station
        # A tableau must not tell a result before the post that announces it.
        unsent = select(NoticeRow.id).where(
            NoticeRow.game_id == GameRow.id, outbox.WAITING, NoticeRow.priority <= 0
        )
        with self._db.reading() as tx:
            stale = select(GameRow.id).filter_by(forum=station.name, tableau_stale=True)
            games = tx.scalars(
                stale.where(GameRow.tableau_post.is_not(None), ~unsent.exists())
            ).all()
            known = troubles.current(tx, station)
        for game in games:
            if troubles.uneditable(game) not in known and station.clock.now() < self._until:
                self._refresh_tableau(game)

    def _refresh_tableau(self, game_id: int) -> None:
        station = self._station
        key = f"wording tableau {game_id}"
        try:
            with self._db.reading() as tx:
                game = tx.get_one(GameRow, game_id)
                text = composing.scribe_of(tx, station, game).tableau(station.forum_time(tx))
        except Exception as error:
            with self._db.writing() as tx:
                troubles.report(
                    tx, station, key, troubles.as_explained(error), game_id, tell="fault"
                )
            return
        digest = hashlib.sha256(text.encode()).hexdigest()
        if digest == game.tableau_digest or self._edit(game, text):
            with self._db.writing() as tx:
                row = tx.get_one(GameRow, game_id)
                row.tableau_digest, row.tableau_stale = digest, row.version != game.version
                troubles.clear(tx, station, key)

    def _edit(self, game: GameRow, text: str) -> bool:
        """An edit is safe to repeat, so one in doubt is simply made again later."""
        station = self._station
        try:
            try:
                station.forum.edit(game.tableau_post or 0, text)
            except Deferred:
                station.forum.edit(game.tableau_post or 0, text)
        except (Deferred, Rejected, OutOfReach) as error:
            with self._db.reading() as tx:
                topic = outbox.topic_of(tx, game, backstage=False)
            tell = "tableau_rejected" if topics.read(station, topic, whole_phase=False) else None
            with self._db.writing() as tx:
                troubles.report(
                    tx, station, troubles.uneditable(game.id), error, game.id, tell=tell
                )
            return False
        return True


def _expect_own_post(topic: TopicRow, receipt: Receipt) -> None:
    """Spare the next tick a read. If anyone else has posted, the count of replies gives it away."""
    if topic.number is None:
        topic.last_post, topic.replies = receipt.post, 0
    elif topic.replies is not None:
        topic.last_post, topic.replies = receipt.post, topic.replies + 1
