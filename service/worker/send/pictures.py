"""The picture of a letter's board. It is an ornament: whatever befalls it, the letter goes."""

from collections.abc import Sequence
from datetime import timedelta

from sqlalchemy import select
from sqlalchemy.orm import Session

from parsers.errors import located
from service.forums.interface import Upload, Uploaded
from service.rules.core.boards import Board
from service.rules.core.game import BOARD
from service.store.tables import LetterRow, NoticeRow, TopicRow
from service.worker import troubles
from service.worker.documents import notice_of
from service.worker.station import Station

_RESTS = {Uploaded.REFUSED: timedelta(days=1), Uploaded.FAILED: timedelta(minutes=15)}


def board_among(rows: Sequence[NoticeRow]) -> Board | None:
    shown = [
        notice.data.get("board") for notice in map(notice_of, rows) if notice.template == BOARD
    ]
    return Board.model_validate(shown[-1]) if shown and shown[-1] else None


def board_of(tx: Session, letter: LetterRow) -> Board | None:
    rows = select(NoticeRow).filter_by(letter_id=letter.id).order_by(NoticeRow.id)
    return board_among(tx.scalars(rows).all())


def path_of(reference: str) -> str:
    """Under the console's address."""
    return f"plateaux/{reference}.png"


def upload_for(station: Station, letter: LetterRow, topic: TopicRow, text: str) -> Upload | None:
    """`text` is the letter's without its link to the picture."""
    resting = topic.attach_from and topic.attach_from > station.clock.now()
    if resting or not station.dialect.attaches:
        return None
    try:
        with station.db.reading() as tx:
            board = board_of(tx, letter)
        if board is None:
            return None
        from service.writing.picture.board import png_of  # Pillow is slow to load

        return Upload(f"plateau-{letter.reference}.png", png_of(board), text)
    except Exception as error:
        station.alerts.append(located(station.name, troubles.as_explained(error)))
        with station.db.writing() as tx:
            note(tx, station, topic.id, Uploaded.REFUSED)
        return None


def note(tx: Session, station: Station, topic: int, outcome: Uploaded) -> None:
    """After a setback, that topic's posts go without an attachment for a while."""
    if outcome in _RESTS:
        tx.get_one(TopicRow, topic).attach_from = station.clock.now() + _RESTS[outcome]
