"""A game's journal, latest first: what was read, understood, rolled and sent."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from flask import Blueprint, render_template, request
from sqlalchemy import literal, select, union_all
from sqlalchemy.orm import Session

from service.console.access import herald, own_game, visitor
from service.console.answers import worded
from service.rules.core.hearing import Outcome
from service.rules.core.notices import Kind
from service.rules.core.questions import QUESTION
from service.store.passes import masked
from service.store.tables import EntryRow, GameRow, LetterRow, MessageRow, NoticeRow, Source
from service.worker.documents import notices_in
from service.worker.send.composing import scribe_of
from service.worker.send.outbox import PRIORITY
from service.writing.scribe import Scribe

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
    scribe, is_rival = scribe_of(tx, visitor().station, row), _rivalry(tx, row)
    return [_read(tx, scribe, entry, is_rival) for entry in entries]


def _read(tx: Session, scribe: Scribe, entry: EntryRow, is_rival: Rivalry) -> Read:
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
        "" if withheld else masked(worded(scribe, answers)),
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
    running = select(GameRow.summary).filter_by(forum=me.station.name, finished_at=None)
    tables = [s["members"] for s in tx.scalars(running) if me.member.id in s["members"]]
    of_this_game = {*row.summary["members"], *row.summary["arbiters"]}

    def is_rival(member: int) -> bool:
        plays_there = any(member in table for table in tables)
        return (
            member != me.member.id and bool(tables) and (plays_there or member not in of_this_game)
        )

    return is_rival
