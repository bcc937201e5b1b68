"""Applying all that predates a reading in one sequence, deadlines included."""

from datetime import datetime, timedelta

from sqlalchemy import select
from sqlalchemy.orm import Session

from parsers.pages.model import Image, Member
from service.forums.errors import is_forum_wide
from service.rules.core.events import Channel, Due, Message, Nudge, Outage, Revised
from service.rules.core.handling import Outcome
from service.store.tables import GameRow, Hold, MessageRow, PostRow, Source, TopicRow
from service.worker import troubles
from service.worker.admin import dice_tables
from service.worker.forum_context import ForumContext
from service.worker.read import recovery
from service.worker.read.reading import Reading
from service.worker.referee import fetes, ledger
from service.worker.referee.private_messages import NotYet, PmRouter
from service.worker.send import sending, unconfirmed

# A stored message as an event, and its place among the others.


def event_of_post(tx: Session, message: MessageRow) -> Message | Revised:
    topic = tx.get_one(TopicRow, message.topic_id)
    said = Message(
        message.time,
        Member(message.author_id or 0, message.author),
        Channel.BACKSTAGE if topic.backstage else Channel.TOPIC,
        message.text,
        message.number,
        tuple(Image(**image) for image in message.images),
        latest=message.latest,
        merged=bool(message.part) and not message.revision,
    )
    return _revised(tx, message, said) if message.revision else said


def _revised(tx: Session, message: MessageRow, now: Message) -> Revised:
    post = tx.get_one(PostRow, (message.topic_id, message.number))
    revisions = select(MessageRow).filter_by(
        forum=message.forum,
        source=Source.POST,
        number=message.number,
        part=message.part,
        topic_id=message.topic_id,
    )
    earlier = tx.scalars(revisions.order_by(MessageRow.revision)).all()
    return Revised(
        now,
        posted_at=(earlier[0].latest if message.part else None) or post.posted_at,
        was_accepted=any(revision.outcome == Outcome.ACCEPTED for revision in earlier),
        deleted=message.deleted,
        shares_its_post=bool(post.additions),
    )


def place_in_sequence(message: MessageRow) -> tuple[datetime, int, int, int, int]:
    source = list(Source).index(Source(message.source))
    return message.time, source, message.number or 0, message.part, message.revision


# Applying all that predates a reading in one sequence, deadlines included.

_AN_INSTANT = timedelta(microseconds=1)


class Sequencer:
    def __init__(self, context: ForumContext, reading: Reading) -> None:
        self._context = context
        self._db = context.db
        self._reading = reading
        # Games with a wait that has ended unread: nothing later may reach them yet.
        self._unread: set[int] = set()
        self._held: set[int] = set()
        self._faulty: set[int] = set()

    def run(self) -> bool:
        """Whether some game needs a thorough reading before it can go on."""
        horizon = self._reading.horizon
        unconfirmed.recognise(self._context)
        sending.tell_games(self._context)
        self._retrace()
        with self._db.reading() as tx:
            pending = select(MessageRow).filter_by(forum=self._context.name, outcome=None)
            if self._reading.only:
                pending = pending.filter_by(game_id=self._reading.only)
            messages = tx.scalars(pending.where(MessageRow.time <= horizon)).all()
        for message in sorted(messages, key=place_in_sequence):
            self._end_waits(message.time - _AN_INSTANT)
            self._apply(message)
        self._end_waits(horizon)
        was_held = self._held
        self._retrace()
        with self._db.reading() as tx:
            is_released = was_held != recovery.games(tx, self._context)
        fetes.catch_up(self._context, horizon, self._unread | self._held)
        dice_tables.close_idle(self._context, horizon)
        self._nudge()
        return bool(self._unread) or is_released

    def _retrace(self) -> None:
        changed = select(GameRow.id).where(GameRow.hold.in_((Hold.NEW, Hold.ASKED)))
        with self._db.reading() as tx:
            games = tx.scalars(changed.filter_by(forum=self._context.name)).all()
        for game in (game for game in games if game in self._reading.thorough):
            from service.worker.referee.retracing import retrace

            try:
                retrace(self._context, game)
            except Exception as error:
                if is_forum_wide(error):
                    raise
                troubles.report_fault(self._context, troubles.held(game), error, [game])
        self._unread |= set(games) - self._reading.thorough
        with self._db.reading() as tx:
            self._held = self._held | recovery.games(tx, self._context)

    def _end_waits(self, until: datetime) -> None:
        while game := self._next_to_end(until):
            if game.id not in self._reading.thorough:
                self._unread.add(game.id)
                continue
            self._faulty.add(game.id)
            with troubles.contained(self._context, f"clock {game.id}", [game.id]) as tx:
                row = tx.get_one(GameRow, game.id)
                if row.blocked_since:
                    outage = Outage(self._reading.horizon, row.blocked_since, row.mail_lost)
                    row.blocked_since, row.mail_lost = None, False
                    ledger.apply(tx, self._context, row, outage)
                elif row.ends_at and row.ends_at <= until:
                    self._end(tx, row, row.ends_at)
                tx.flush()
                self._faulty.remove(game.id)

    def _end(self, tx: Session, game: GameRow, at: datetime) -> None:
        if late := ledger.before_deadline(tx, game, self._reading.horizon):
            ledger.apply(tx, self._context, game, late)
        if game.ends_at == at:
            ledger.apply(tx, self._context, game, Due(at))

    def _next_to_end(self, until: datetime) -> GameRow | None:
        query = (
            select(GameRow)
            .where(GameRow.forum == self._context.name, GameRow.finished_at.is_(None))
            .where(
                GameRow.id.not_in(self._unread | self._held | self._faulty), troubles.clock_runs()
            )
            .where((GameRow.ends_at <= until) | GameRow.blocked_since.is_not(None))
        )
        with self._db.reading() as tx:
            return tx.scalar(query.order_by(GameRow.ends_at.nulls_first(), GameRow.id).limit(1))

    def _nudge(self) -> None:
        horizon = self._reading.horizon
        with self._db.reading() as tx:
            due = select(GameRow.id).filter_by(forum=self._context.name)
            games = set(tx.scalars(due.where(GameRow.nudge_at <= horizon)))
        if self._reading.only:
            games &= self._reading.thorough
        for game in sorted(games - self._unread - self._held):
            with troubles.contained(self._context, f"reminders {game}", [game]) as tx:
                ledger.apply(tx, self._context, tx.get_one(GameRow, game), Nudge(horizon))

    def _apply(self, message: MessageRow) -> None:
        key = troubles.faulty_input(message.id)
        if message.source == Source.PM:
            self._apply_pm(message, key)
        elif message.game_id is not None and message.game_id not in self._unread | self._held:
            with troubles.contained(self._context, key, [message.game_id], stops_clocks=True) as tx:
                self._apply_post(tx, tx.get_one(MessageRow, message.id))

    def _apply_pm(self, pm: MessageRow, key: str) -> None:
        router = PmRouter(self._context, pm, self._unread, self._held)
        try:
            router.look_up()
            with self._db.writing() as tx:
                router.answer(tx)
                troubles.clear(tx, self._context, key)
        except NotYet:
            pass
        except Exception as error:
            if is_forum_wide(error):
                raise
            with self._db.reading() as tx:
                games = [game.id for game in router.games_at_stake(tx)]
            troubles.report_fault(self._context, key, error, games, stops_clocks=True)

    def _apply_post(self, tx: Session, message: MessageRow) -> None:
        game, event = tx.get_one(GameRow, message.game_id), event_of_post(tx, message)
        message.outcome = ledger.apply(tx, self._context, game, event, message).outcome
