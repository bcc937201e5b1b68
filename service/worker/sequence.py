"""Applying all that predates a reading in one sequence, deadlines included."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from sqlalchemy import select
from sqlalchemy.orm import Session

from parsers.pages.model import Member
from service.forums.errors import ForumError
from service.rules.events import Channel, Due, Nudge, Outage, Revised, Said
from service.rules.hearing import Outcome
from service.store.tables import GameRow, MessageRow, PostRow, Source, TopicRow, TroubleRow
from service.worker import ledger, troubles
from service.worker.desk import Desk, NotYet
from service.worker.reading import Reading
from service.worker.station import Station

_AN_INSTANT = timedelta(microseconds=1)


class Sequence:
    def __init__(self, station: Station, reading: Reading) -> None:
        self._station = station
        self._db = station.db
        self._reading = reading
        # Games with a wait that has ended unread: nothing later may reach them yet.
        self._held: set[int] = set()
        self._faulty: set[int] = set()

    def run(self) -> bool:
        """Whether some game needs a thorough reading before it can go on."""
        horizon = self._reading.horizon
        with self._db.reading() as tx:
            pending = select(MessageRow).filter_by(forum=self._station.name, outcome=None)
            messages = tx.scalars(pending.where(MessageRow.time <= horizon)).all()
        for message in sorted(messages, key=_place_in_sequence):
            self._end_waits(message.time - _AN_INSTANT)
            self._apply(message)
        self._end_waits(horizon)
        self._nudge()
        return bool(self._held)

    def _end_waits(self, until: datetime) -> None:
        while game := self._next_to_end(until):
            if game.id not in self._reading.thorough:
                self._held.add(game.id)
                continue
            with self._containing(game.id, f"clock {game.id}") as tx:
                row = tx.get_one(GameRow, game.id)
                if row.blocked_since:
                    outage = Outage(self._reading.horizon, since=row.blocked_since)
                    row.blocked_since = None
                    ledger.apply(tx, self._station, row, outage)
                elif row.ends_at and row.ends_at <= until:
                    ledger.apply(tx, self._station, row, Due(row.ends_at))

    def _next_to_end(self, until: datetime) -> GameRow | None:
        stopped = select(TroubleRow.id).where(
            TroubleRow.game_id == GameRow.id, TroubleRow.stops_clocks
        )
        query = (
            select(GameRow)
            .where(GameRow.forum == self._station.name, GameRow.finished_at.is_(None))
            .where(GameRow.id.not_in(self._held | self._faulty), ~stopped.exists())
            .where((GameRow.ends_at <= until) | GameRow.blocked_since.is_not(None))
        )
        with self._db.reading() as tx:
            return tx.scalar(query.order_by(GameRow.ends_at, GameRow.id).limit(1))

    def _nudge(self) -> None:
        horizon = self._reading.horizon
        with self._db.reading() as tx:
            due = select(GameRow.id).filter_by(forum=self._station.name)
            games = set(tx.scalars(due.where(GameRow.nudge_at <= horizon)))
        for game in sorted(games - self._held):
            with self._containing(game, f"reminders {game}") as tx:
                ledger.apply(tx, self._station, tx.get_one(GameRow, game), Nudge(horizon))

    def _apply(self, message: MessageRow) -> None:
        key = troubles.faulty_input(message.id)
        if message.source == Source.POST:
            if message.game_id not in self._held:
                with self._containing(message.game_id, key, stops_clocks=True) as tx:
                    self._apply_post(tx, tx.get_one(MessageRow, message.id))
            return
        desk = Desk(self._station, message, self._held)
        try:
            desk.look_up()
            with self._db.writing() as tx:
                desk.answer(tx)
                troubles.clear(tx, self._station, key)
        except NotYet:
            pass
        except ForumError:
            raise
        except Exception as error:
            self._report(desk.game, key, error, stops_clocks=True)

    def _apply_post(self, tx: Session, message: MessageRow) -> None:
        topic = tx.get_one(TopicRow, message.topic_id)
        channel = Channel.BACKSTAGE if topic.backstage else Channel.TOPIC
        author = Member(message.author_id or 0, message.author)
        event: Said | Revised
        event = said = Said(message.time, author, channel, message.text, message.number)
        if message.revision:
            accepted = select(MessageRow.id).filter_by(
                forum=message.forum,
                source=Source.POST,
                number=message.number,
                topic_id=topic.id,
                outcome=Outcome.ACCEPTED,
            )
            posted_at = tx.get_one(PostRow, (topic.id, message.number)).posted_at
            event = Revised(said, posted_at, tx.scalar(accepted) is not None, message.deleted)
        game = tx.get_one(GameRow, topic.game_id)
        message.outcome = ledger.apply(tx, self._station, game, event, author.id).outcome

    @contextmanager
    def _containing(
        self, game: int | None, key: str, *, stops_clocks: bool = False
    ) -> Iterator[Session]:
        """A transaction whose failure is its game's trouble alone, and is tried again next time."""
        try:
            with self._db.writing() as tx:
                yield tx
                troubles.clear(tx, self._station, key)
        except Exception as error:
            self._report(game, key, error, stops_clocks=stops_clocks)

    def _report(self, game: int | None, key: str, error: Exception, *, stops_clocks: bool) -> None:
        if game is not None:
            self._faulty.add(game)
        with self._db.writing() as tx:
            fault = troubles.as_explained(error)
            troubles.report(
                tx, self._station, key, fault, game, stops_clocks=stops_clocks, tell="fault"
            )


def _place_in_sequence(message: MessageRow) -> tuple[datetime, int, int, int]:
    source = list(Source).index(Source(message.source))
    return message.time, source, message.number or 0, message.revision
