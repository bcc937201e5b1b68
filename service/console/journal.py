"""A game's journal, latest first: what was read, understood, rolled and sent."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from flask import Blueprint, render_template, request
from sqlalchemy import Select, func, literal, select, union_all
from sqlalchemy.orm import Session

from parsers.pages.model import Image
from service.console.access import herald, own_game, visitor
from service.console.forms import worded
from service.rules.core import panel
from service.rules.core.controls import Control
from service.rules.core.handling import Outcome
from service.rules.core.notices import Kind
from service.rules.core.open_record import OpenRecord
from service.rules.core.questions import QUESTION, open_questions
from service.rules.core.state import Stage
from service.rules.core.waits import Ending
from service.store.passes import masked
from service.store.tables import EntryRow, GameRow, LetterRow, MessageRow, NoticeRow, Source
from service.worker.documents import notices_in, record_of
from service.worker.referee import surroundings
from service.worker.send.composing import renderer_of
from service.worker.send.outbox import PRIORITY
from service.writing.renderer import Renderer

pages = Blueprint("journal", __name__)

_PAGE = 40
_LAST_PAGE = 100_000

Rivalry = Callable[[int], bool]


@dataclass(frozen=True)
class Read:
    """A message or a deadline. `understood` is BBCode; `text` is None where it is withheld."""

    time: datetime
    message: MessageRow | None
    text: str | None
    ended: list[str]
    understood: str
    asked: bool
    rolls: list[dict[str, Any]]


@dataclass(frozen=True)
class Sent:
    time: datetime
    letter: LetterRow
    text: str | None
    reader: str | None


@pages.get("/parties/<ref>/journal")
def show(ref: str) -> str:
    number = min(max(request.args.get("page", 1, int), 1), _LAST_PAGE)
    with herald().db.reading() as tx:
        row = own_game(tx, ref)
        found = lines(tx, row, (number - 1) * _PAGE, _PAGE + 1)
    return render_template(
        "journal.html", row=row, lines=found[:_PAGE], number=number, more=len(found) > _PAGE
    )


def lines(tx: Session, row: GameRow, skipped: int, wanted: int) -> list[Read | Sent]:
    both = union_all(
        select(EntryRow.time, literal(False).label("sent"), EntryRow.id).filter_by(game_id=row.id),
        select(LetterRow.written_at, literal(True), LetterRow.id).filter_by(game_id=row.id),
    ).subquery()
    latest_first = select(both.c.sent, both.c.id).order_by(*(column.desc() for column in both.c))
    keys = tx.execute(latest_first.offset(skipped).limit(wanted)).all()
    read = iter(reads(tx, row, [tx.get_one(EntryRow, key) for sent, key in keys if not sent]))
    is_rival = _rivalry(tx, row)
    return [
        _sent(tx, row, tx.get_one(LetterRow, key), is_rival) if sent else next(read)
        for sent, key in keys
    ]


def reads(tx: Session, row: GameRow, entries: Iterable[EntryRow]) -> list[Read]:
    renderer, is_rival = renderer_of(tx, visitor().context, row), _rivalry(tx, row)
    return [_read(tx, renderer, entry, is_rival) for entry in entries]


def _read(tx: Session, renderer: Renderer, entry: EntryRow, is_rival: Rivalry) -> Read:
    message = tx.get(MessageRow, entry.message_id) if entry.message_id else None
    notices = notices_in(entry)
    answers = [notice for notice in notices if notice.kind is not Kind.REMINDER]
    withheld = (
        message is not None
        and message.source == Source.PM
        and message.outcome != Outcome.ACCEPTED
        and is_rival(message.author_id or 0)
    )
    return Read(
        entry.time,
        message,
        None if withheld or message is None else masked(message.text),
        entry.ended,
        "" if withheld else masked(worded(renderer, answers)),
        any(notice.template == QUESTION for notice in notices),
        entry.rolls,
    )


def _sent(tx: Session, row: GameRow, letter: LetterRow, is_rival: Rivalry) -> Sent:
    reader = row.summary["names"].get(str(letter.member), "un membre") if letter.member else None
    refusals = select(NoticeRow.id).filter_by(letter_id=letter.id, priority=PRIORITY[Kind.REFUSAL])
    withheld = letter.member and is_rival(letter.member) and tx.scalar(refusals.limit(1))
    text = None if withheld else masked(letter.text)
    return Sent(letter.written_at, letter, text, reader)


def _rivalry(tx: Session, row: GameRow) -> Rivalry:
    """Whose refused PM may have been an order, or a vote, for a game that the visitor plays."""
    me = visitor()
    running = select(GameRow.summary).filter_by(forum=me.context.name, finished_at=None)
    tables = [s["members"] for s in tx.scalars(running) if me.member.id in s["members"]]
    of_this_game = {*row.summary["members"], *row.summary["arbiters"]}

    def is_rival(member: int) -> bool:
        plays_there = any(member in table for table in tables)
        return (
            member != me.member.id and bool(tables) and (plays_there or member not in of_this_game)
        )

    return is_rival


# What the herald refused or ignored, in case it misread a move.

_MOST = 30
_ORIGIN = "message-"
QUESTION_PREFIX = "question-"


@dataclass(frozen=True)
class SetAside:
    """`remedy` is the command that would enter it for its author; `origin` names that form."""

    read: Read
    remedy: Control
    origin: str
    # Why it is too late to enter it, if it is.
    superseded: str | None


def set_aside(tx: Session, row: GameRow, opened: OpenRecord) -> list[SetAside]:
    """The latest first, each as it last stood. The gallery's chatter is the first to give way."""
    if row.finished_at:
        return []
    is_chatter = (
        (MessageRow.outcome == Outcome.IGNORED)
        & MessageRow.author_id.not_in(row.summary["members"])
        & (func.json_array_length(EntryRow.notices) == 0)
    )
    latest = _set_aside(row).order_by(is_chatter, EntryRow.id.desc()).limit(_MOST)
    found, game, played = [], opened.game, surroundings.last_moves(tx, row)
    for read in reads(tx, row, tx.scalars(latest).all()):
        if read.message and read.text is not None:
            is_stranger = game.seat_of(read.message.author_id or 0) is None
            signs_up = is_stranger and game.state.stage is Stage.SIGN_UP
            remedy = panel.SIGN_UP if signs_up else panel.ENTER_MOVE
            superseded = _superseded(opened, read.message, played)
            found.append(SetAside(read, remedy, f"{_ORIGIN}{read.message.id}", superseded))
    return found


def overtaken(tx: Session, row: GameRow, origin: str) -> str | None:
    """For the form of a message or a question: what its author has done since it was shown."""
    opened, number = OpenRecord(record_of(row)), origin.rpartition("-")[2]
    if not number.isdecimal() or len(number) > 12:
        return None
    if origin.startswith(QUESTION_PREFIX):
        is_open = any(str(one["member"]) == number for one in open_questions(opened))
        return None if is_open else "Cette question a reçu sa réponse entre-temps."
    message = tx.scalar(select(MessageRow).filter_by(id=int(number), game_id=row.id))
    return _superseded(opened, message, surroundings.last_moves(tx, row)) if message else None


def _superseded(opened: OpenRecord, message: MessageRow, played: dict[int, datetime]) -> str | None:
    member = message.author_id or 0
    if member in played and played[member] > message.time:
        return "Un autre coup a été retenu depuis ce message."
    seat = opened.game.seat_of(member)
    announced = [
        timer.announced_at
        for wait, timer in opened.clocks.running
        if seat and wait.closable and wait.ending is not Ending.JUDGEMENT
        if seat.key in (wait.seats or [seat.key])
    ]
    if announced and all(at is None or at > (message.latest or message.time) for at in announced):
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
