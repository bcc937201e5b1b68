"""Letters for the arbiter to copy. Each is worded once, and is out when he ticks it."""

from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import select
from sqlalchemy.orm import Session

from service.forums.interface import Receipt
from service.store.tables import Fate, GameRow, LetterRow, NoticeRow
from service.worker import composing, letters, outbox, troubles
from service.worker.composing import Address
from service.worker.documents import notice_of, record_of
from service.worker.relay import UNNUMBERED, tableau
from service.worker.station import Station

# They tell how to arbitrate by PM, which the console does here.
_OF_NO_USE = ("arbiter#briefing", composing.DIGEST, "arbiter#overdue")


def to_copy(tx: Session, game: GameRow) -> Sequence[LetterRow]:
    """Posts first: a PM may take for granted what they say."""
    query = select(LetterRow).filter_by(game_id=game.id, fate=Fate.IN_DOUBT)
    return tx.scalars(query.order_by(LetterRow.topic_id.is_(None), LetterRow.id)).all()


def write(station: Station, game_id: int) -> None:
    """Word what the outbox holds, one letter at a time for each topic and each member."""
    with station.db.writing() as tx:
        game = tx.get_one(GameRow, game_id)
        _drop_needless(tx, station, game)
        if game.tableau_post and any(timer.closed for timer in record_of(game).timers.values()):
            return  # `clore` is told in the same post as its result
        busy = {letter.member for letter in to_copy(tx, game)} - {None}
        addresses = [
            address
            for address in composing.addresses(tx, station)
            if address.game == game_id and address.member not in busy
        ]
    for address in addresses:
        key = f"wording {address.game} {address.topic} {address.member}"
        with troubles.contained(station, key, [game_id]) as tx:
            _compose(tx, station, address)


def tick(
    tx: Session, station: Station, letter: LetterRow, time: datetime, post: int | None = None
) -> None:
    """It went out at `time`. Ticking it again can only teach which `post` it is."""
    game = tx.get_one(GameRow, letter.game_id)
    if letter.fate == Fate.IN_DOUBT:
        receipt = Receipt(None, post or UNNUMBERED + letter.id)
        letters.delivered(tx, station, letter, max(time, letter.written_at), receipt)
        if letter.is_tableau:
            game.tableau_digest = tableau.digest_of(letter.text)
    elif post is not None and letter.is_tableau:
        game.tableau_post, game.unreported = post, game.fete is not None
    letter.post = post or letter.post


def reword(tx: Session, station: Station, letter: LetterRow) -> None:
    """Back to the outbox, since the deadlines that it gives were counted from its writing."""
    letters.take_back(tx, station, letter, afresh=True)


def _compose(tx: Session, station: Station, address: Address) -> None:
    waiting = select(NoticeRow.id).where(outbox.WAITING)
    own = waiting.filter_by(game_id=address.game, topic_id=address.topic, member=address.member)
    if tx.scalar(own.limit(1)) is None:  # a command has just overtaken it
        return
    now = station.clock.now()
    letter = composing.compose(tx, station, address, now).letter
    if address.member in tx.get_one(GameRow, address.game).summary["arbiters"]:
        letters.delivered(tx, station, letter, now)  # he reads it in the console


def _drop_needless(tx: Session, station: Station, game: GameRow) -> None:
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
