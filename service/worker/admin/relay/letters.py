"""What the arbiter carries to the forum: letters, and the tableau."""

import hashlib
from collections.abc import Sequence
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from sqlalchemy import select
from sqlalchemy.orm import Session

from parsers.pages.model import SECOND
from service.forums.interface import Receipt
from service.rules.core.open_record import OpenRecord
from service.store.tables import Fate, GameRow, LetterRow, MessageRow, NoticeRow
from service.worker import troubles
from service.worker.admin.relay import UNNUMBERED, Unfit
from service.worker.documents import notice_of, record_of
from service.worker.forum_context import ForumContext
from service.worker.references import signed
from service.worker.send import composing, letters, outbox
from service.worker.send.composing import Address
from service.writing.environment import moment

# The tableau of a relayed game: where it stands, and its text when it must be copied again.

# Clocks start when letters are ticked, a little after a tableau was worded.
_SLACK = timedelta(minutes=30)


def changed(tx: Session, context: ForumContext, game: GameRow) -> tuple[str, str] | None:
    """Its new text, and the stamp to keep once it is copied. It is carried after the letters."""
    unworded = select(NoticeRow.id).filter_by(game_id=game.id).where(outbox.WAITING)
    if game.tableau_post is None or tx.scalar(unworded.where(outbox.IS_RESULT).limit(1)):
        return None
    text, stamp = _as_of(tx, context, game, context.clock.now())
    (words, ends), (had, told) = stamp.split(), [*(game.tableau_digest or "").split(), "", ""][:2]
    if words == had and told.isdecimal() and 0 <= int(ends) - int(told) <= _SLACK.total_seconds():
        return None
    first = select(LetterRow.reference).filter_by(game_id=game.id, is_tableau=True)
    # With its first reference, by which a saved page will show it to be the herald's.
    return signed(text, tx.scalars(first).one()), stamp


def stamp_of_first(
    tx: Session, context: ForumContext, game: GameRow, letter: LetterRow
) -> str | None:
    text, stamp = _as_of(tx, context, game, letter.written_at)
    return stamp if letter.text.startswith(text) else None


def _as_of(tx: Session, context: ForumContext, game: GameRow, now: datetime) -> tuple[str, str]:
    """The stamp is a digest of all but its deadlines, then the last of those."""
    text = words = str(composing.renderer_of(tx, context, game).tableau(now))
    deadlines = [wait["deadline"] for wait in OpenRecord(record_of(game)).awaited(now)]
    for deadline in deadlines:
        words = words.replace(moment(deadline, ZoneInfo(context.zone)), "")
    last = max((datetime.fromisoformat(one).timestamp() for one in deadlines), default=0)
    return text, f"{hashlib.sha256(words.encode()).hexdigest()[:32]} {last:.0f}"


def post_at(context: ForumContext, written: str) -> int:
    is_number = written.isdecimal() and len(written) < 10
    if post := int(written) if is_number else context.dialect.post_in(written):
        return post
    raise Unfit(
        f"« {written} » n’est pas l’adresse d’un message de ce forum. Prenez celle où mène le "
        "titre du message, ou la petite icône près de sa date."
    )


# Letters for the arbiter to copy. Each is worded once, and is out when he ticks it.

# They tell how to arbitrate by PM, which the console does here.
_OF_NO_USE = ("arbiter#briefing", composing.DIGEST, "arbiter#overdue")
_MOST_LETTERS_A_TOPIC = 10


def to_copy(tx: Session, game: GameRow) -> Sequence[LetterRow]:
    """Posts first: a PM may take for granted what they say."""
    query = select(LetterRow).filter_by(game_id=game.id, fate=Fate.IN_DOUBT)
    return tx.scalars(query.order_by(LetterRow.topic_id.is_(None), LetterRow.id)).all()


def write(context: ForumContext, game_id: int) -> None:
    """Word all that the outbox holds, but one letter at a time for each member."""
    for _ in range(_MOST_LETTERS_A_TOPIC):
        for address in (addresses := _due(context, game_id)):
            key = f"wording {address.game} {address.topic} {address.member}"
            with troubles.contained(context, key, [game_id]) as tx:
                _compose(tx, context, address)
        if all(address.is_pm for address in addresses):
            return


def _due(context: ForumContext, game_id: int) -> list[Address]:
    with context.db.writing() as tx:
        game = tx.get_one(GameRow, game_id)
        _drop_needless(tx, context, game)
        if game.tableau_post and any(timer.closed for timer in record_of(game).timers.values()):
            return []  # `clore` is told in the same post as its result
        busy = {letter.member for letter in to_copy(tx, game)} - {None}
        addresses = composing.addresses(tx, context)
        return [one for one in addresses if one.game == game_id and one.member not in busy]


def tick(
    tx: Session,
    context: ForumContext,
    letter: LetterRow,
    time: datetime | None,
    post: int | None = None,
) -> None:
    """With no `time`, it went out at some point since its wording, and may have been answered.

    Ticking it again can only teach its hour, and which `post` it is.
    """
    game, exact = tx.get_one(GameRow, letter.game_id), time and max(time, letter.written_at)
    if letter.fate == Fate.IN_DOUBT:
        receipt, sent_at = (
            Receipt(None, post or UNNUMBERED + letter.id),
            exact or context.clock.now(),
        )
        if letter.is_tableau:
            game.tableau_digest = stamp_of_first(tx, context, game, letter)
        letters.delivered(
            tx, context, letter, sent_at, receipt, seen_from=exact or letter.written_at
        )
    else:
        if post is not None and letter.is_tableau:
            game.tableau_post, game.unreported = post, game.fete is not None
        if exact and letter.announces and letter.seen_from == letter.written_at != exact:
            letter.seen_from, letter.untold = exact, True
    letter.post = post or letter.post


def undated_announcements(
    tx: Session, game: GameRow, pending: Sequence[MessageRow]
) -> list[LetterRow]:
    """Posts that open a wait, and of which nothing tells if they were out before some message."""
    record, times = record_of(game), [message.latest or message.time for message in pending]
    opened = {wait: timer.announced_at for wait, timer in record.timers.items()}
    posts = select(LetterRow).filter_by(game_id=game.id, member=None).order_by(LetterRow.id.desc())
    return [
        letter
        for letter in tx.scalars(posts.limit(_MOST_LETTERS_A_TOPIC))
        if letter.seen_from in (None, letter.written_at)
        if any(opened.get(wait, 0) == letter.seen_from for wait in letter.announces)
        if any(letter.written_at < time < (letter.sent_at or time + SECOND) for time in times)
    ]


def date_announcement(
    tx: Session, context: ForumContext, letter: LetterRow, *, was_out: bool
) -> None:
    if letter.fate == Fate.IN_DOUBT and was_out:
        tick(tx, context, letter, None)
    elif letter.fate == Fate.SENT and not was_out:
        tick(tx, context, letter, letter.sent_at)


def reword(tx: Session, context: ForumContext, letter: LetterRow) -> None:
    """Back to the outbox with those after it: its deadlines were counted from its writing."""
    for one in to_copy(tx, tx.get_one(GameRow, letter.game_id)):
        if (one.topic_id, one.member) == (letter.topic_id, letter.member) and one.id >= letter.id:
            letters.take_back(tx, context, one, afresh=True)


def _compose(tx: Session, context: ForumContext, address: Address) -> None:
    waiting = select(NoticeRow.id).where(outbox.WAITING)
    own = waiting.filter_by(game_id=address.game, topic_id=address.topic, member=address.member)
    if tx.scalar(own.limit(1)) is None:  # a command has just overtaken it
        return
    now = context.clock.now()
    letter = composing.compose(tx, context, address, now).letter
    if address.member in tx.get_one(GameRow, address.game).summary["arbiters"]:
        letters.delivered(tx, context, letter, now)  # he reads it in the console


def _drop_needless(tx: Session, context: ForumContext, game: GameRow) -> None:
    own = select(NoticeRow).filter_by(game_id=game.id)
    waiting = tx.scalars(own.where(outbox.WAITING)).all()
    for row in waiting:
        if notice_of(row).template in _OF_NO_USE:
            tx.delete(row)
    slots = {(row.topic_id, row.member, row.slot) for row in waiting if row.slot}

    def is_overtaken(row: NoticeRow) -> bool:
        has_ended = row.wait is not None and row.wait not in game.summary["waits"]
        return has_ended or (row.topic_id, row.member, row.slot) in slots

    for letter in to_copy(tx, game):
        notices = tx.scalars(own.filter_by(letter_id=letter.id)).all()
        if all(map(is_overtaken, notices)):
            for row in notices:
                tx.delete(row)
            tx.flush()
            tx.delete(letter)
    tx.flush()
