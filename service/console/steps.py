"""What a command's form is stamped with, and the commands that are offered wherever he is."""

from collections.abc import Iterable
from dataclasses import dataclass

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from service.console.forms import stamp_of
from service.rules.core.capabilities import Commanded
from service.rules.core.controls import RESCORE, Control
from service.rules.core.handling import Outcome
from service.rules.core.open_record import OpenRecord
from service.store.tables import GameRow, MessageRow, Source
from service.worker.documents import record_of


@dataclass(frozen=True)
class NextStep:
    row: GameRow
    control: Control
    stamp: str


def next_steps(tx: Session, rows: Iterable[GameRow]) -> list[NextStep]:
    """A scoring that was taken back waits for his word, however few notes he changes."""
    waiting = (
        row for row in rows if RESCORE in Commanded.of(OpenRecord(record_of(row)).game).controls()
    )
    return [NextStep(row, RESCORE, stamp(tx, row)) for row in waiting]


def stamp(tx: Session, row: GameRow) -> str:
    """Changes with the open waits, and with any arbiter's command but a note given here."""
    last_command = select(func.max(MessageRow.id)).filter_by(
        game_id=row.id, outcome=Outcome.ACCEPTED
    )
    last_command = last_command.where(
        MessageRow.author_id.in_(row.summary["arbiters"]),
        (MessageRow.source != Source.CONSOLE) | (MessageRow.subject == ""),
    )
    return stamp_of(row.summary["waits"], tx.scalar(last_command))
