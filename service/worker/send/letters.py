"""What becomes of a letter. `deliveries` then tells its game."""

from datetime import datetime, timedelta

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from parsers.errors import Explained
from service import logs
from service.forums.errors import Rationed, TooLong
from service.forums.interface import Receipt
from service.rules.core.notices import Audience, Kind
from service.store.tables import Fate, GameRow, LetterRow, NoticeRow, TopicRow
from service.worker import forum_context, troubles
from service.worker.documents import notice_of
from service.worker.forum_context import JUMP, ForumContext
from service.worker.send import outbox

MOST_ATTEMPTS = 7
WITH_ARBITER = (Fate.QUEUED, Fate.UNKNOWN)
_MOST_WITHDRAWN = 50
_WHILE_RATIONED = timedelta(minutes=30)
_REST = timedelta(seconds=15)


def opens_topic(tx: Session, letter: LetterRow) -> bool:
    unopened = letter.topic_id is not None and tx.get_one(TopicRow, letter.topic_id).number is None
    return unopened or letter.is_tableau


def delivered(
    tx: Session,
    context: ForumContext,
    letter: LetterRow,
    time: datetime,
    receipt: Receipt | None = None,
    *,
    seen_from: datetime | None = None,
) -> None:
    """It was surely out at `time`, and may have been seen from `seen_from`, if that is earlier."""
    letter.fate, letter.sent_at, letter.seen_from = Fate.SENT, time, seen_from or time
    letter.untold = letter.game_id is not None
    _log("sent", letter, post=receipt.post if receipt else None)
    troubles.clear(tx, context, _doubt(letter), troubles.failing(is_pm=letter.topic_id is None))
    if letter.member is not None:
        troubles.clear(tx, context, troubles.unreachable(letter.game_id, letter.member))
    if letter.topic_id is not None and receipt is not None:
        topic = tx.get_one(TopicRow, letter.topic_id)
        topic.number, letter.post = topic.number or receipt.topic, receipt.post
        if letter.is_tableau:
            tx.get_one(GameRow, topic.game_id).tableau_post = receipt.post


def take_back(
    tx: Session, context: ForumContext, letter: LetterRow, *, afresh: bool = False
) -> None:
    """It never went out: its notices return to the outbox, to be worded again.

    They go in the next free slot at first, then in ever later ones, unless they start `afresh`.
    """
    for notice in tx.scalars(select(NoticeRow).filter_by(letter_id=letter.id)):
        attempts = 0 if afresh else notice.attempts
        notice.not_before = context.clock.now() + _REST * (2**attempts - 1)
        notice.letter_id, notice.attempts = None, attempts + 1
    troubles.clear(tx, context, _doubt(letter))
    _log("not sent", letter)
    if letter.topic_id is not None:
        topic = tx.get_one(TopicRow, letter.topic_id)
        topic.withdrawn = [*topic.withdrawn, letter.reference][-_MOST_WITHDRAWN:]
    tx.delete(letter)
    if letter.game_id is not None:
        outbox.drop_overtaken(tx, tx.get_one(GameRow, letter.game_id))


def try_again(tx: Session, context: ForumContext, letter: LetterRow, error: Explained) -> None:
    attempts = tx.scalars(select(NoticeRow.attempts).filter_by(letter_id=letter.id))
    last_sent = tx.scalar(select(func.max(LetterRow.sent_at)).filter_by(forum=context.name))
    if last_sent and last_sent > context.forum_time(tx) + JUMP:
        # A forum whose clock was put back sees a flood until it is past our last message again.
        row = context.row(tx)
        row.next_write_at = row.next_pm_at = context.clock.now() + JUMP
        take_back(tx, context, letter, afresh=True)
    elif max(attempts, default=0) + 1 < MOST_ATTEMPTS:
        take_back(tx, context, letter)
    else:
        give_up(tx, context, letter, error)


def put_off(
    tx: Session, context: ForumContext, letter: LetterRow, error: TooLong | Rationed
) -> None:
    """It goes again at once in shorter pieces, or when the account may post again."""
    if isinstance(error, TooLong) and not forum_context.shorten(context.row(tx), error.limit):
        give_up(tx, context, letter, error)
        return
    notices = tx.scalars(select(NoticeRow).filter_by(letter_id=letter.id)).all()
    game = letter.game_id
    take_back(tx, context, letter, afresh=True)
    if isinstance(error, TooLong):
        return
    for notice in notices:
        notice.not_before = context.clock.now() + _WHILE_RATIONED
    key = troubles.failing(is_pm=False)
    troubles.report(tx, context, key, error, game, stops_clocks=True, tell="post_rationed")


def give_up(tx: Session, context: ForumContext, letter: LetterRow, error: Explained) -> None:
    """A PM is left unsent, and the game goes on. A post is kept until its topic can take it."""
    game = letter.game_id
    if letter.member is not None:
        letter.fate, letter.sent_at = Fate.REJECTED, context.forum_time(tx)
        letter.untold = game is not None
        if game is not None:
            key, name = troubles.unreachable(game, letter.member), _reader_of(tx, letter)
            troubles.report(tx, context, key, error, game, tell="pm_rejected", name=name)
            _answer_in_the_topic(tx, context, letter, tx.get_one(GameRow, game))
    elif letter.topic_id is not None:
        take_back(tx, context, letter, afresh=True)
        if troubles.unreadable(letter.topic_id) not in troubles.current(tx, context):
            key = troubles.unwritable(letter.topic_id)
            troubles.report(tx, context, key, error, game, stops_clocks=True, tell="post_rejected")


def _answer_in_the_topic(
    tx: Session, context: ForumContext, letter: LetterRow, game: GameRow
) -> None:
    """A post that is refused or asked about, if its author cannot be written to."""
    rows = tx.scalars(select(NoticeRow).filter_by(letter_id=letter.id).order_by(NoticeRow.id))
    public = {"to": Audience.BACKSTAGE, "slot": None}
    notices = [
        notice.model_copy(update=public)
        for notice in map(notice_of, rows)
        if notice.kind is Kind.REFUSAL and notice.data.get("public")
    ]
    outbox.put(tx, context, game, notices)


def leave_to_arbiter(
    tx: Session, context: ForumContext, letter: LetterRow, fate: Fate, why: Explained
) -> None:
    letter.fate = fate
    name = letter.member and _reader_of(tx, letter)
    troubles.report(
        tx,
        context,
        _doubt(letter),
        why,
        letter.game_id,
        tell="letter_in_doubt",
        reference=letter.reference,
        name=name,
    )


def _log(event: str, letter: LetterRow, post: int | None = None) -> None:
    logs.note(event, forum=letter.forum, reference=letter.reference, to=letter.member, post=post)


def _doubt(letter: LetterRow) -> str:
    """One for each address, or a doubt about the PM that tells of a doubt would never end."""
    return f"doubt {letter.game_id} {letter.topic_id} {letter.member}"


def _reader_of(tx: Session, letter: LetterRow) -> str:
    names = tx.get_one(GameRow, letter.game_id).summary["names"] if letter.game_id else {}
    return str(names.get(str(letter.member), f"membre n° {letter.member}"))
