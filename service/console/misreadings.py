"""What the herald refused or ignored, in case it misread a move."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import Select, func, select
from sqlalchemy.orm import Session

from parsers.pages.model import Image
from service.console import journal
from service.rules.core import panel
from service.rules.core.controls import Control
from service.rules.core.hearing import Outcome
from service.rules.core.questions import open_questions
from service.rules.core.sitting import Sitting
from service.rules.core.state import Stage
from service.rules.core.waits import Ending
from service.store.tables import EntryRow, GameRow, MessageRow, Source
from service.worker.documents import record_of
from service.worker.referee import histories

_MOST = 30
_ORIGIN = "message-"
QUESTION = "question-"


@dataclass(frozen=True)
class SetAside:
    """`remedy` is the command that would enter it for its author; `origin` names that form."""

    read: journal.Read
    remedy: Control
    origin: str
    # Why it is too late to enter it, if it is.
    superseded: str | None


def set_aside(tx: Session, row: GameRow, sitting: Sitting) -> list[SetAside]:
    """The latest first, each as it last stood. The gallery's chatter is the first to give way."""
    if row.finished_at:
        return []
    is_chatter = (
        (MessageRow.outcome == Outcome.IGNORED)
        & MessageRow.author_id.not_in(row.summary["members"])
        & (func.json_array_length(EntryRow.notices) == 0)
    )
    latest = _set_aside(row).order_by(is_chatter, EntryRow.id.desc()).limit(_MOST)
    found, game, played = [], sitting.game, histories.last_moves(tx, row)
    for read in journal.reads(tx, row, tx.scalars(latest).all()):
        if read.message and read.text is not None:
            is_stranger = game.seat_of(read.message.author_id or 0) is None
            signs_up = is_stranger and game.state.stage is Stage.SIGN_UP
            remedy = panel.SIGN_UP if signs_up else panel.ENTER_MOVE
            superseded = _superseded(sitting, read.message, played)
            found.append(SetAside(read, remedy, f"{_ORIGIN}{read.message.id}", superseded))
    return found


def overtaken(tx: Session, row: GameRow, origin: str) -> str | None:
    """For the form of a message or a question: what its author has done since it was shown."""
    sitting, number = Sitting(record_of(row)), origin.rpartition("-")[2]
    if not number.isdecimal() or len(number) > 12:
        return None
    if origin.startswith(QUESTION):
        is_open = any(str(one["member"]) == number for one in open_questions(sitting))
        return None if is_open else "Cette question a reçu sa réponse entre-temps."
    message = tx.scalar(select(MessageRow).filter_by(id=int(number), game_id=row.id))
    return _superseded(sitting, message, histories.last_moves(tx, row)) if message else None


def _superseded(sitting: Sitting, message: MessageRow, played: dict[int, datetime]) -> str | None:
    member = message.author_id or 0
    if member in played and played[member] > message.time:
        return "Un autre coup a été retenu depuis ce message."
    seat = sitting.game.seat_of(member)
    opened = [
        timer.announced_at
        for wait, timer in sitting.clocks.running
        if seat and wait.closable and wait.ending is not Ending.JUDGEMENT
        if seat.key in (wait.seats or [seat.key])
    ]
    if opened and all(at is None or at > (message.latest or message.time) for at in opened):
        return "Ce message visait un tour passé ; « Rectifier un coup » en refait le compte."
    return None


def images_of(tx: Session, row: GameRow, origin: str) -> tuple[Image, ...]:
    """Those of the post that a form puts right, which its text does not hold."""
    number = origin.removeprefix(_ORIGIN)
    if not number.isdecimal() or len(number) > 12:
        return ()
    images = tx.scalar(select(MessageRow.images).filter_by(id=int(number), game_id=row.id))
    return tuple(Image(**image) for image in images or [])


def _set_aside(row: GameRow) -> Select[EntryRow]:
    on_forum = select(func.max(MessageRow.id)).filter_by(game_id=row.id)
    last_revisions = (
        on_forum.where(MessageRow.source.in_((Source.POST, Source.PM)))
        .group_by(MessageRow.source, MessageRow.number, MessageRow.part)
        .having(func.count().filter(MessageRow.outcome == Outcome.ACCEPTED) == 0)
    )
    return (
        select(EntryRow)
        .filter_by(game_id=row.id)
        .join(MessageRow)
        .where(MessageRow.id.in_(last_revisions.correlate(None)), ~MessageRow.deleted)
        .where(MessageRow.author_id.not_in(row.summary["arbiters"]))
    )
