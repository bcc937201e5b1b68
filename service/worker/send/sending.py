"""Writing to the forum: one letter each flood interval, and the tableaux in between."""

from datetime import UTC, datetime, timedelta

from sqlalchemy import select
from sqlalchemy.orm import Session

from parsers.errors import Explained, _
from service.forums.errors import (
    Deferred,
    LoginRefused,
    OutOfReach,
    Rationed,
    Rejected,
    TooLong,
    Unavailable,
    Uncertain,
    is_forum_wide,
)
from service.forums.interface import Receipt, Upload, Uploaded
from service.rules.core.events import Delivered
from service.store.tables import GameRow, LetterRow, TopicRow
from service.worker import forum_context, troubles
from service.worker.forum_context import ForumContext
from service.worker.read import inbox, topics
from service.worker.referee import ledger
from service.worker.send import composing, letters, outbox, tableaux, unconfirmed
from service.worker.send.composing import Address, Composed

# Telling each game what has gone out, which starts its clocks.


def tell_games(context: ForumContext) -> None:
    """Apart from the record of the letter's fate, which a bug in a game must not undo."""
    with context.db.reading() as tx:
        untold = select(LetterRow).filter_by(forum=context.name, untold=True)
        letters = tx.scalars(untold.order_by(LetterRow.id)).all()
    for letter in letters:
        games = [letter.game_id] if letter.game_id else []
        with troubles.contained(
            context, f"delivery {letter.game_id}", games, stops_clocks=True
        ) as tx:
            tx.get_one(LetterRow, letter.id).untold = False
            event = Delivered(
                letter.sent_at or letter.written_at,
                frozenset(letter.announces),
                outbox.owing(tx, letter.game_id),
                letter.seen_from,
                letter.written_at if context.settings.by_hand else None,
            )
            ledger.apply(tx, context, tx.get_one(GameRow, letter.game_id), event)


# Writing to the forum: one letter each flood interval, and the tableaux in between.

_A_MOMENT = timedelta(seconds=2)
_LONG_AGO = datetime.min.replace(tzinfo=UTC)


class Sender:
    """Sends for `budget` seconds: everything, or the posts of one game alone."""

    def __init__(
        self, context: ForumContext, budget: float, only_topics_of: int | None = None
    ) -> None:
        self._only = only_topics_of
        self._context = context
        self._db = context.db
        self._until = context.clock.now() + timedelta(seconds=budget)
        self._passed_over: set[Address] = set()
        self._failed_tableaux: set[int] = set()

    def run(self) -> None:
        clock, edits_wait = self._context.clock, self._context.dialect.edits_wait
        while self._may_write():
            address, free_at = self._next_letter()
            if address is None or max(free_at, clock.now()) >= self._until:
                edit_at = self._free_at(is_pm=False)
                if edits_wait and edit_at < self._until and tableaux.stale(self._context):
                    self._context.wait_until(edit_at)
                self._refresh_tableaux()
                return
            # Where edits wait, the last chance is just before a post.
            if free_at > clock.now() or (edits_wait and not address.is_pm):
                self._refresh_tableaux()
            elif tableaux.have_their_turn(self._context):  # or a long outbox would freeze them
                self._refresh_tableaux(only_one=True)
            if free_at > clock.now():
                self._context.wait_until(free_at)
            else:
                self._date_earlier_pms(address)
                with self._context.halt.put_off():
                    if composed := self._compose(address):
                        self._send(*composed)

    def _next_letter(self) -> tuple[Address | None, datetime]:
        """The most pressing; or, where PMs have their own interval, one that can go sooner."""
        with self._db.reading() as tx:
            waiting = list(filter(self._is_wanted, composing.addresses(tx, self._context)))
        if not waiting:
            return None, self._until
        first, free_at = waiting[0], {is_pm: self._free_at(is_pm=is_pm) for is_pm in (False, True)}
        # A PM does not overtake a post of its own game, which it may take for granted.
        choice = (a for a in waiting if not (a.is_pm and not first.is_pm and a.game == first.game))
        now = self._context.clock.now()
        chosen = min(choice, key=lambda address: max(free_at[address.is_pm], now))
        return chosen, free_at[chosen.is_pm]

    def _free_at(self, *, is_pm: bool) -> datetime:
        with self._db.reading() as tx:
            row = self._context.row(tx)
        free_at = row.next_pm_at if self._is_apart(is_pm) else row.next_write_at
        return free_at or _LONG_AGO

    def _start_interval(self, tx: Session, *, is_pm: bool) -> None:
        row, end = self._context.row(tx), self._context.clock.now() + self._context.flood_interval
        if self._is_apart(is_pm):
            row.next_pm_at = end
        else:
            row.next_write_at = end

    def _is_apart(self, is_pm: bool) -> bool:
        return is_pm and self._context.dialect.floods_apart

    def _date_earlier_pms(self, address: Address) -> None:
        """Where dates stop at the minute, only a look tells that a PM came before this post."""
        context = self._context
        if address.is_pm or context.dialect.dates_to_the_second:
            return
        with self._db.reading() as tx:
            read_at = context.row(tx).inbox_read_at
        if read_at is None or read_at + _A_MOMENT < context.clock.now():
            inbox.read(context)

    def _may_write(self) -> bool:
        settled = unconfirmed.settle(self._context)
        tell_games(self._context)
        return settled

    def _refresh_tableaux(self, *, only_one: bool = False) -> None:
        context = self._context
        if context.dialect.edits_wait and self._free_at(is_pm=False) > context.clock.now():
            return
        stale = [game for game in tableaux.stale(context) if game not in self._failed_tableaux]
        for game in stale:
            is_done = only_one and not tableaux.have_their_turn(context)
            if is_done or context.clock.now() >= self._until:
                return
            with context.halt.put_off():
                if not tableaux.refresh(context, game):
                    self._failed_tableaux.add(game)

    def _is_wanted(self, address: Address) -> bool:
        chosen = self._only is None or (address.game == self._only and address.topic is not None)
        return chosen and address not in self._passed_over

    def _compose(self, address: Address) -> Composed | None:
        context = self._context
        key = f"wording {address.game} {address.topic} {address.member}"
        try:
            with self._db.writing() as tx:
                troubles.clear(tx, context, key)
                self._start_interval(tx, is_pm=address.is_pm)
                return composing.compose(tx, context, address, context.forum_time(tx))
        except Exception as error:
            self._passed_over.add(address)
            troubles.report_fault(context, key, error, [address.game] if address.game else [])
            return None

    def _send(self, letter: LetterRow, text: str, unlinked: str | None) -> None:
        context = self._context
        with self._db.reading() as tx:
            topic = tx.get_one(TopicRow, letter.topic_id) if letter.topic_id else None
        upload = None
        if topic and topic.number and unlinked:
            upload = composing.upload_for(context, letter, topic, unlinked)
        try:
            receipt = self._write(letter, text, topic, upload)
        except (Deferred, Rejected, OutOfReach) as error:
            self._refused(letter, topic, error)
            return
        except (Unavailable, LoginRefused) as error:
            if topic and upload:  # it may be the file that the forum chokes on
                with self._db.writing() as tx:
                    composing.note(tx, context, topic.id, Uploaded.FAILED)
            self._interrupted(letter, error)
            return
        now = context.forum_now()
        with self._db.writing() as tx:
            row = tx.get_one(LetterRow, letter.id)
            self._start_interval(tx, is_pm=topic is None)
            if topic and upload and receipt and receipt.upload:
                composing.note(tx, context, topic.id, receipt.upload)
                row.text = upload.text if receipt.upload is Uploaded.ATTACHED else row.text
            if receipt and receipt.post is None:
                unconfirmed.await_approval(tx, context, row)
                return
            if receipt and topic:
                if topic.number and receipt.post == topic.last_post:
                    forum_context.note_merging(context.row(tx))
                _expect_own_post(tx.get_one(TopicRow, topic.id), receipt)
            letters.delivered(tx, context, row, now, receipt)

    def _write(
        self, letter: LetterRow, text: str, topic: TopicRow | None, upload: Upload | None
    ) -> Receipt | None:
        forum = self._context.forum
        if topic is None:
            forum.send_pm(letter.member or 0, letter.subject, text)
            return None
        if topic.number is None:
            return forum.open_topic(topic.section, letter.subject, text)
        return forum.reply(topic.number, text, upload)

    def _refused(self, letter: LetterRow, topic: TopicRow | None, error: Explained) -> None:
        context = self._context
        if isinstance(error, TooLong | Rationed):
            with self._db.writing() as tx:
                letters.put_off(tx, context, tx.get_one(LetterRow, letter.id), error)
            return
        if topic and topic.number and not isinstance(error, Deferred):
            # If it is locked or gone, that is what to tell, and its reopening will be seen.
            topics.read(context, topic, whole_phase=False)
        outcome = letters.try_again if isinstance(error, Deferred) else letters.give_up
        with self._db.writing() as tx:
            if isinstance(error, Deferred):
                _note_failure(tx, context, letter, error)
            outcome(tx, context, tx.get_one(LetterRow, letter.id), error)

    def _interrupted(self, letter: LetterRow, error: Unavailable | LoginRefused) -> None:
        context = self._context
        with self._db.writing() as tx:
            row = tx.get_one(LetterRow, letter.id)
            _note_failure(tx, context, row, error)
            if isinstance(error, Uncertain):
                row.look_at = context.clock.now() + unconfirmed.SETTLING
            elif is_forum_wide(error):
                letters.take_back(tx, context, row, afresh=True)
            else:
                letters.try_again(tx, context, row, error)
        if is_forum_wide(error) or not isinstance(error, Uncertain):
            raise error
        if letter.member is not None:
            unconfirmed.look_at_once(context, letter)


def _note_failure(tx: Session, context: ForumContext, letter: LetterRow, error: Explained) -> None:
    is_pm = letter.topic_id is None
    wording = _("PMs") if is_pm else _("posts")
    cause = Explained(
        _("The herald's {wording} are not going out. {error}", wording=wording, error=error)
    )
    troubles.report(tx, context, troubles.failing(is_pm=is_pm), cause, alert=False)


def _expect_own_post(topic: TopicRow, receipt: Receipt) -> None:
    """Spare the next tick a read. If anyone else has posted, the count of replies gives it away."""
    if topic.number is None:
        topic.last_post, topic.replies = receipt.post, 0
    elif topic.replies is not None and receipt.post != topic.last_post:
        topic.last_post, topic.replies = receipt.post, topic.replies + 1
