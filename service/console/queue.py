"""The queue: every text that waits for the visitor, oldest first, across his games."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from flask import Blueprint, render_template, url_for
from sqlalchemy import select
from sqlalchemy.orm import Session

from service.console.access import herald, own_games
from service.console.answers import last_answer
from service.console.steps import next_steps
from service.rules.core.game import AnyGame
from service.rules.core.hearing import Outcome
from service.rules.core.marks import Submission
from service.rules.core.notes import title_of
from service.rules.core.queue import hints_off
from service.rules.core.sitting import Sitting
from service.rules.core.waits import Ending
from service.store.tables import GameRow, MessageRow, Source
from service.worker.documents import record_of

pages = Blueprint("queue", __name__)


@dataclass(frozen=True)
class Item:
    row: GameRow
    game: AnyGame
    submission: Submission
    rank: int

    @property
    def title(self) -> str:
        return title_of(self.game, self.submission)

    @property
    def since(self) -> datetime:
        queued = self.game.state.queued.get(self.submission.id)
        return queued.at if queued else self.row.phase_since

    @property
    def place(self) -> tuple[datetime, int, int]:
        return self.since, self.row.id, self.rank

    def address(self, **query: Any) -> str:
        return url_for("marking.sheet", ref=self.row.ref, text=self.submission.id, **query)


def items_of(row: GameRow) -> list[Item]:
    """Marked ones too, until their marks are published."""
    game = Sitting(record_of(row)).game
    return [Item(row, game, one, rank) for rank, one in enumerate(game.submissions())]


def all_items(tx: Session) -> list[Item]:
    items = (item for row in own_games(tx, running=True) for item in items_of(row))
    return sorted(items, key=lambda item: item.place)


def next_after(tx: Session, item: Item) -> Item | None:
    """Round the queue, so that a text that was passed over comes back last."""
    waiting = [i for i in all_items(tx) if i.submission.waits and i.place != item.place]
    return next((other for other in waiting if other.place > item.place), next(iter(waiting), None))


def later_edit(tx: Session, item: Item, post: int) -> MessageRow | None:
    revisions = select(MessageRow).filter_by(game_id=item.row.id, source=Source.POST, number=post)
    last = tx.scalar(revisions.order_by(MessageRow.revision.desc()).limit(1))
    is_later = last and last.revision and last.time >= item.since
    return last if last and is_later and last.outcome != Outcome.ACCEPTED else None


@pages.get("/")
def overview() -> str:
    with herald().db.reading() as tx:
        items = all_items(tx)
        games = [(row, Sitting(record_of(row)).game) for row in own_games(tx, running=True)]
        answer, steps = last_answer(tx), next_steps(tx, (row for row, _ in games))
    return render_template(
        "queue.html",
        waiting=[item for item in items if item.submission.waits],
        marked=[item for item in items if not item.submission.waits],
        decisions=[
            (row, wait.label)
            for row, game in games
            for wait in game.waits()
            if wait.ending is Ending.JUDGEMENT
            and all(s.given is not None for s in game.submissions())
        ],
        hints_off=list(dict.fromkeys(off for _, game in games for off in hints_off(game))),
        answer=answer,
        next_steps=steps,
    )
