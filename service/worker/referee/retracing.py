"""Playing a held game again from what the forum still has, as far as our own posts confirm it.

Nothing is published. A way of playing is kept only if its results fit the seal of the next post.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from functools import partial

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from service.forums.interface import Receipt
from service.rules.core.events import Annulment, Delivered, Due, Resumed
from service.rules.core.notices import Audience, Kind, Notice
from service.rules.core.open_record import OpenRecord
from service.rules.core.waits import Ending, Wait
from service.store.tables import (
    Fate,
    GameRow,
    Hold,
    LetterRow,
    MessageRow,
    NoticeRow,
    Source,
    StrayRow,
)
from service.worker.documents import notice_of, record_of
from service.worker.forum_context import ForumContext
from service.worker.read import recovery
from service.worker.referee import ledger
from service.worker.referee.private_messages import NotYet, PmRouter
from service.worker.referee.sequence import event_of_post, place_in_sequence
from service.worker.send import letters, outbox

# Of the last messages before a post, how many may have come too late for it.
_MOST_LATE = 20
_MOST_ENDINGS = 5
_AN_INSTANT = timedelta(microseconds=1)

# Which waits were ended, if it was not by their clocks as the database has them.
Choice = Callable[[Sequence[Wait]], Sequence[Wait]]
_CHOICES: tuple[Choice, ...] = (
    lambda waits: [wait for wait in waits if wait.ending is Ending.ALL_IN and not wait.awaited],
    lambda waits: waits,
)


class _Astray(Exception):
    pass


def retrace(context: ForumContext, game_id: int) -> None:
    """Then tell the arbiters how far it goes; or go on, if they have asked to."""
    retracing = _Retracing(context, game_id)
    while retracing.next_post():
        pass
    with context.db.writing() as tx:
        game = tx.get_one(GameRow, game_id)
        is_whole = not recovery.strays(tx, game)
        if game.finished_at and (is_whole or not _has_more_results(tx, game)):
            (recovery.release if is_whole else recovery.leave)(tx, context, game)
            outbox.tell_arbiters(tx, context, game, "held_and_over", whole=is_whole)
        elif is_whole and game.hold == Hold.ASKED:
            recovery.release(tx, context, game)
            ledger.apply(tx, context, game, Resumed(context.forum_time(tx)))
        else:
            game.hold = Hold.RETRACED if is_whole else Hold.STALLED
            data = recovery.standing(tx, game)
            told = {"to": Audience.ARBITERS, "kind": Kind.REFUSAL, "template": "arbiter#held"}
            notice = Notice.model_validate(told | {"data": data, "slot": "held"})
            outbox.put(tx, context, game, [notice])


def start_over(tx: Session, context: ForumContext, game: GameRow, time: datetime) -> None:
    """`repartir`. What was waiting to be posted comes after the word that it corrects."""
    left = recovery.strays(tx, game)
    rolled = max(stray.rolled for stray in left)
    annulment = Annulment(left[0].post, rolled, context.new_secret(), context.new_secret())
    recovery.release(tx, context, game)
    ledger.apply(tx, context, game, Resumed(time, annulment))
    for row in tx.scalars(select(NoticeRow).filter_by(game_id=game.id).where(outbox.WAITING)):
        if notice_of(row).template == "topic#annulled":
            row.priority = -2


def _has_more_results(tx: Session, game: GameRow) -> bool:
    """It has come to an end that the forum does not confirm."""
    unposted = select(GameRow.id).filter_by(id=game.id).where(outbox.has_unposted_result())
    return tx.scalar(unposted) is not None


class _Retracing:
    def __init__(self, context: ForumContext, game_id: int) -> None:
        self._context = context
        self._id = game_id
        self._desks: dict[int, PmRouter] = {}

    def next_post(self) -> bool:
        """Whether one more has been accounted for."""
        with self._context.db.reading() as tx:
            stray = next(iter(recovery.strays(tx, tx.get_one(GameRow, self._id))), None)
            messages = self._messages_before(tx, stray) if stray else []
        if stray is None:
            return False
        for pm in (m for m in messages if m.source == Source.PM and m.id not in self._desks):
            self._desks[pm.id] = PmRouter(self._context, pm, ())
            self._desks[pm.id].look_up()
        for count, choice in self._ways(len(messages)):
            with suppress(_Astray), self._context.db.writing() as tx:
                self._play(tx, tx.get_one(StrayRow, stray.id), messages[:count], choice)
                return True
        with self._context.db.writing() as tx:  # so that the arbiter need only give what is missing
            for message in messages:
                self._apply(tx, tx.get_one(GameRow, self._id), message)
        return False

    def _messages_before(self, tx: Session, stray: StrayRow) -> list[MessageRow]:
        pending = select(MessageRow).filter_by(forum=self._context.name, outcome=None)
        own = (MessageRow.game_id == self._id) | MessageRow.game_id.is_(None)
        found = tx.scalars(pending.where(own, MessageRow.time <= stray.latest))
        return sorted(found, key=place_in_sequence)

    def _ways(self, messages: int) -> Iterator[tuple[int, Choice | None]]:
        yield messages, None
        for count in range(messages, max(messages - _MOST_LATE, 0) - 1, -1):
            yield from ((count, choice) for choice in _CHOICES)
        yield from ((messages, partial(_only, rank)) for rank in range(_MOST_LATE))

    def _play(
        self, tx: Session, stray: StrayRow, messages: Sequence[MessageRow], choice: Choice | None
    ) -> None:
        game = tx.get_one(GameRow, self._id)
        for _ in self._steps(tx, game, stray, messages, choice):
            if (rows := _sealed_by(tx, game, stray)) is not None:
                return self._adopt(tx, game, stray, rows)
        raise _Astray

    def _steps(
        self,
        tx: Session,
        game: GameRow,
        stray: StrayRow,
        messages: Sequence[MessageRow],
        choice: Choice | None,
    ) -> Iterator[None]:
        yield
        for message in messages:
            if choice is None:
                yield from self._run_clocks(tx, game, message.time - _AN_INSTANT)
            self._apply(tx, game, message)
            yield
        if choice is None:
            yield from self._run_clocks(tx, game, stray.latest)
            return
        for _ in range(_MOST_ENDINGS):
            waits = OpenRecord(record_of(game)).game.waits()
            ended = choice([w for w in waits if w.closable and w.ending is not Ending.JUDGEMENT])
            if ended:
                time = min(max(stray.time, game.last_event_at), stray.latest)
                ledger.apply(tx, self._context, game, Due(time, tuple(w.id for w in ended)))
                yield

    def _run_clocks(self, tx: Session, game: GameRow, until: datetime) -> Iterator[None]:
        while game.ends_at and game.ends_at <= until:
            ledger.apply(tx, self._context, game, Due(game.ends_at))
            yield

    def _apply(self, tx: Session, game: GameRow, message: MessageRow) -> None:
        if message.source == Source.POST:
            row = tx.get_one(MessageRow, message.id)
            row.outcome = ledger.apply(tx, self._context, game, event_of_post(tx, row), row).outcome
        else:
            with suppress(NotYet):
                self._desks[message.id].hand_to(tx, game)
        ledger.apply(tx, self._context, game, Delivered(message.time, frozenset()))

    def _adopt(
        self, tx: Session, game: GameRow, stray: StrayRow, rows: Sequence[NoticeRow]
    ) -> None:
        context = self._context
        time = min(max(stray.time, game.last_event_at), stray.latest)
        is_whole = len(rows) == len(_waiting(tx, stray))
        is_story = stray.topic_id == outbox.topic_of(tx, game, backstage=False).id
        letter = LetterRow(
            forum=context.name,
            game_id=game.id,
            topic_id=stray.topic_id,
            reference=stray.reference,
            subject="",
            text=" ".join(str(notice_of(row).data.get("fingerprint", "")) for row in rows),
            is_tableau=False,
            announces=list(game.summary["waits"]) if is_story and is_whole else [],
            fate=Fate.IN_DOUBT,
            written_at=time,
        )
        tx.add(letter)
        tx.flush()
        for row in rows:
            row.letter_id = letter.id
        letters.delivered(tx, context, letter, time, Receipt(None, stray.post))
        letter.untold, stray.settled = False, True
        # What was said by PM until then has gone out too, but perhaps not what is needed next.
        is_needed = NoticeRow.wait.is_not(None) & NoticeRow.wait.in_(game.summary["waits"])
        by_pm = delete(NoticeRow).filter_by(game_id=game.id, topic_id=None)
        tx.execute(by_pm.where(outbox.WAITING, ~is_needed))
        ledger.apply(tx, context, game, Delivered(time, frozenset(letter.announces)))


def _only(rank: int, waits: Sequence[Wait]) -> Sequence[Wait]:
    return waits[rank : rank + 1]


def _waiting(tx: Session, stray: StrayRow) -> Sequence[NoticeRow]:
    rows = select(NoticeRow).filter_by(topic_id=stray.topic_id).where(outbox.WAITING)
    return tx.scalars(rows.order_by(NoticeRow.priority, NoticeRow.id)).all()


def _sealed_by(tx: Session, game: GameRow, stray: StrayRow) -> Sequence[NoticeRow] | None:
    """The first of the waiting notices, if they are those of that post."""
    rows = _waiting(tx, stray)
    firsts = (rows[:count] for count in range(len(rows), -1, -1))
    return next((first for first in firsts if outbox.fits(tx, game, stray, first)), None)
