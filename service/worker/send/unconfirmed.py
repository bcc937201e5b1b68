"""Letters that may or may not have gone out: look for them before sending anything else."""

from collections.abc import Sequence
from datetime import timedelta

from sqlalchemy import select
from sqlalchemy.orm import Session

from parsers.errors import Explained, _
from service.forums.errors import OutOfReach, Unavailable, is_forum_wide
from service.forums.interface import Receipt
from service.store.tables import UNSETTLED, Fate, GameRow, LetterRow, PostRow, TopicRow
from service.worker import troubles
from service.worker.forum_context import ForumContext
from service.worker.read import topics
from service.worker.send import letters

# A slow forum may still be storing what it has not answered.
SETTLING = timedelta(minutes=1)
_RECHECK = timedelta(minutes=5)
_FAILED_LOOKS_BEFORE_ASKING = 3
_MOST_FAILED_LOOKS = 15
_AWAITS_APPROVAL = Explained(
    _(
        "The herald's post awaits a moderator; approve it, and take the account out of the group "
        "of newly registered members."
    )
)
_LEAVES_NO_TRACE = Explained(
    _(
        "A PM may or may not have gone out, and this forum need not keep a copy of it; its "
        "game's arbiter is asked."
    )
)
_NEVER_ARRIVES = Explained(_("The forum fails on this message every time; look in its error log."))


def recognise(context: ForumContext) -> None:
    """Settle the posts that the reading has come upon: players may be answering them already."""
    for letter in _unsettled(context):
        with context.db.writing() as tx:
            _settle_from_store(tx, context, tx.get_one(LetterRow, letter.id))


def may_have_announced(tx: Session, context: ForumContext, game: GameRow) -> bool:
    """Whether players may be answering a post of which the herald cannot tell that it is there."""
    doubtful = select(LetterRow).filter_by(game_id=game.id).where(LetterRow.fate.in_(UNSETTLED))
    return any(
        letter.announces
        and troubles.unreadable(letter.topic_id or 0) in troubles.current(tx, context)
        for letter in tx.scalars(doubtful).all()
    )


def settle(context: ForumContext) -> bool:
    """Whether the way is clear for new letters."""
    for letter in _unsettled(context):
        now = context.clock.now()
        if letter.look_at is None:  # the process died while sending it
            with context.db.writing() as tx:
                tx.get_one(LetterRow, letter.id).look_at = now + SETTLING
        elif letter.look_at <= now and letter.failed_looks < _MOST_FAILED_LOOKS:
            try:
                _look_for(context, letter)
            except (OutOfReach, Unavailable) as error:
                if is_forum_wide(error):
                    raise
                _cannot_tell(context, letter, error)
    return all(letter.fate != Fate.IN_DOUBT for letter in _unsettled(context))


def look_at_once(context: ForumContext, letter: LetterRow) -> None:
    """Where the reader of a PM can delete our only copy with his own, look before he does."""
    if context.dialect.keeps_sent_pms:
        return
    try:
        found = context.forum.has_sent_pm(letter.reference)
    except Unavailable:
        return
    now = context.forum_now()
    with context.db.writing() as tx:
        row = tx.get_one(LetterRow, letter.id)
        row.missed_at_once = found is False
        if found:
            letters.delivered(tx, context, row, now, seen_from=row.written_at)


def await_approval(tx: Session, context: ForumContext, letter: LetterRow) -> None:
    letter.look_at = context.clock.now() + _RECHECK
    letters.leave_to_arbiter(tx, context, letter, Fate.QUEUED, _AWAITS_APPROVAL)


def _unsettled(context: ForumContext) -> Sequence[LetterRow]:
    with context.db.reading() as tx:
        query = select(LetterRow).filter_by(forum=context.name).where(LetterRow.fate.in_(UNSETTLED))
        return tx.scalars(query.order_by(LetterRow.id)).all()


def _look_for(context: ForumContext, letter: LetterRow) -> None:
    forum = context.forum
    with context.db.reading() as tx:
        topic = tx.get_one(TopicRow, letter.topic_id) if letter.topic_id else None
    receipt, sent, queued = None, False, False
    if topic is None:
        found = forum.has_sent_pm(letter.reference)
        is_proof = found is not None and (context.dialect.keeps_sent_pms or letter.missed_at_once)
        if not (found or is_proof or letter.fate != Fate.IN_DOUBT):
            _ask_about(context, letter)
            return
        if not found and letter.fate == Fate.UNKNOWN and not is_proof:
            raise OutOfReach(_LEAVES_NO_TRACE)
        sent = bool(found)
    elif topic.number is not None:
        topics.fetch(context, topic, whole_phase=True)
    elif (receipt := forum.find_topic(topic.section, letter.reference)) and receipt.topic:
        queued = receipt.post in forum.read_topic(receipt.topic).queued
        sent = not queued
    now = context.forum_now()
    with context.db.writing() as tx:
        row = tx.get(LetterRow, letter.id)
        if row is None or row.fate != letter.fate:  # the arbiter has answered meanwhile
            return
        if sent:
            letters.delivered(tx, context, row, now, receipt, seen_from=row.written_at)
        elif not _settle_from_store(tx, context, row):
            if queued or row.fate == Fate.QUEUED:
                await_approval(tx, context, row)
            else:
                letters.try_again(tx, context, row, _NEVER_ARRIVES)


def _ask_about(context: ForumContext, letter: LetterRow) -> None:
    with context.db.writing() as tx:
        row = tx.get_one(LetterRow, letter.id)
        row.look_at = context.clock.now() + _RECHECK
        if row.game_id is None:  # nobody to ask
            letters.delivered(tx, context, row, row.written_at)
        else:
            letters.leave_to_arbiter(tx, context, row, Fate.UNKNOWN, _LEAVES_NO_TRACE)


def _settle_from_store(tx: Session, context: ForumContext, letter: LetterRow) -> bool:
    """Whether it is among the posts that have been read, visible to all or not."""
    ours = select(PostRow).filter_by(topic_id=letter.topic_id, reference=letter.reference)
    post = tx.scalar(ours)
    if post is None:
        return False
    if post.queued:
        await_approval(tx, context, letter)
        return True
    # A post that waited for approval bears the date of its writing, not of its appearance.
    # One that was merged into an earlier post bears that one's.
    posted_at = max(post.posted_at, letter.written_at) if context.merge_window else post.posted_at
    time = context.forum_time(tx) if letter.fate == Fate.QUEUED else posted_at
    receipt = Receipt(tx.get_one(TopicRow, post.topic_id).number, post.number)
    letters.delivered(tx, context, letter, time, receipt, seen_from=post.hidden_at or posted_at)
    return True


def _cannot_tell(context: ForumContext, letter: LetterRow, error: Explained) -> None:
    with context.db.writing() as tx:
        row = tx.get_one(LetterRow, letter.id)
        # A post in the approval queue is worth waiting for, however long its topic is closed.
        row.failed_looks += row.fate != Fate.QUEUED
        if row.fate == Fate.IN_DOUBT and row.failed_looks >= _FAILED_LOOKS_BEFORE_ASKING:
            letters.leave_to_arbiter(tx, context, row, Fate.UNKNOWN, error)
        if row.fate != Fate.IN_DOUBT:
            row.look_at = context.clock.now() + _RECHECK
        if row.game_id is None and row.failed_looks >= _MOST_FAILED_LOOKS:  # nobody to ask
            letters.delivered(tx, context, row, row.written_at)
