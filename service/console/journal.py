"""A game's journal, latest first: what was read, understood, rolled and sent."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from flask import Blueprint, render_template, request
from sqlalchemy import literal, select, union_all
from sqlalchemy.orm import Session

from service.console.access import herald, own_game, visitor
from service.console.answers import worded
from service.rules.hearing import Outcome
from service.store.tables import EntryRow, GameRow, LetterRow, MessageRow, Source
from service.worker.composing import scribe_of
from service.worker.documents import notices_in
from service.worker.journal import CLOSE_TO_A_MOVE
from service.writing.scribe import Scribe

pages = Blueprint("journal", __name__)

_PAGE = 40
_LAST_PAGE = 100_000
# An arbiter may well send his own login link back, in a reply.
_LOGIN_TOKEN = re.compile(r"(?<=/connexion/)[0-9a-f]{8,}")


@dataclass(frozen=True)
class Read:
    """A message or a deadline. `understood` is BBCode; `text` is None where it is withheld."""

    time: datetime
    message: MessageRow | None
    text: str | None
    ended: list[str]
    understood: str
    came_close: bool
    rolls: list[dict[str, Any]]


@dataclass(frozen=True)
class Sent:
    time: datetime
    letter: LetterRow
    text: str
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
    return [_sent(row, tx.get_one(LetterRow, key)) if sent else next(read) for sent, key in keys]


def reads(tx: Session, row: GameRow, entries: Iterable[EntryRow]) -> list[Read]:
    scribe, rivals = scribe_of(tx, visitor().station, row), _rivals(tx)
    return [_read(tx, scribe, entry, rivals) for entry in entries]


def _read(tx: Session, scribe: Scribe, entry: EntryRow, rivals: set[int]) -> Read:
    message = tx.get(MessageRow, entry.message_id) if entry.message_id else None
    notices = notices_in(entry)
    answers = [notice for notice in notices if notice.template != CLOSE_TO_A_MOVE]
    withheld = (
        message is not None
        and message.source == Source.PM
        and message.outcome != Outcome.ACCEPTED
        and message.author_id in rivals
    )
    return Read(
        entry.time,
        message,
        None if withheld or message is None else _LOGIN_TOKEN.sub("…", message.text),
        entry.ended,
        "" if withheld else _LOGIN_TOKEN.sub("…", worded(scribe, answers)),
        len(answers) < len(notices),
        entry.rolls,
    )


def _sent(row: GameRow, letter: LetterRow) -> Sent:
    reader = row.summary["names"].get(str(letter.member), "un membre") if letter.member else None
    return Sent(letter.written_at, letter, _LOGIN_TOKEN.sub("…", letter.text), reader)


def _rivals(tx: Session) -> set[int]:
    """Those who play with the visitor elsewhere: a PM refused here may be their order for there."""
    me = visitor()
    running = select(GameRow.summary).filter_by(forum=me.station.name, finished_at=None)
    tables = (summary["members"] for summary in tx.scalars(running))
    return {member for table in tables if me.member.id in table for member in table} - {
        me.member.id
    }
