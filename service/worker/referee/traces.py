"""What each step of a game was given, so that it can be played again. No text is kept twice."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from typing import Any

from pydantic import BaseModel
from sqlalchemy import select, update
from sqlalchemy.orm import Session

from parsers.pages.model import Image, Member
from service.rules.core.events import Barred, Due, Event, Message, Revised
from service.rules.core.handling import Outcome
from service.rules.core.open_record import OpenRecord
from service.rules.core.record import Record
from service.rules.core.referee import Step
from service.rules.core.surroundings import Fact
from service.rules.core.waits import Ending
from service.store.tables import GameRow, MessageRow, Source, TraceRow

# The kinds of row. Any other is an answer, named by its question.
OPENING, STEP, FORGOTTEN = "opening", "step", "forgotten"


class Answers(BaseModel):
    """What the surroundings told a game, by kind. None stands for a built-in list of words."""

    words: dict[str, list[str] | None] = {}
    facts: dict[str, list[Fact]] = {}
    fete_facts: dict[str, list[Fact]] = {}


class Revision(BaseModel):
    deleted: bool = False
    # The post dates from an earlier phase.
    stale: bool = False


class Trace(BaseModel):
    """A message, the end of some waits, or a member barred. `answers` are those that changed."""

    time: datetime
    said: Message | None = None
    # Which of its post's merged replies it is.
    part: int = 0
    # Where the message begins in its text, past the words that name its game.
    opens_at: int = 0
    revision: Revision | None = None
    outcome: Outcome = Outcome.ACCEPTED
    ended: list[str] = []
    # It took a deadline to end them: neither `clore` nor the last order did.
    lapsed: bool = False
    barred: int | None = None
    answers: Answers = Answers()


class Past(BaseModel):
    """`forgotten` counts the messages that are missing from `steps` because they were erased."""

    arbiters: list[Member]
    steps: list[Trace] = []
    forgotten: int = 0


def begin(tx: Session, game: GameRow, arbiters: Sequence[Member]) -> None:
    tx.add(TraceRow(game_id=game.id, kind=OPENING, body=_dumped(Past(arbiters=list(arbiters)))))


def write(
    tx: Session,
    game: GameRow,
    before: Record,
    event: Event,
    step: Step,
    message: MessageRow | None,
    answers: Answers,
) -> None:
    for question, kinds in answers.model_dump(mode="json").items():
        for kind, answer in kinds.items():
            _keep_if_new(
                tx, game, f"{question} {kind}", answer, None if question == "words" else []
            )
    trace = Trace(time=event.time, outcome=step.outcome)
    if isinstance(event, Due):
        clocks = OpenRecord(before).clocks
        trace.ended = list(event.waits) or clocks.due(event.time)
        trace.lapsed = any(
            not timer.closed and (wait.awaited or wait.ending is not Ending.ALL_IN)
            for wait, timer in clocks.running
            if wait.id in trace.ended
        )
    elif isinstance(event, Barred):
        trace.barred = event.member
    elif message and isinstance(event, Message | Revised):
        said = event.now if isinstance(event, Revised) else event
        late = before.unannounced(said.latest or said.time)
        trace.part, trace.said = (
            message.part,
            replace(
                said,
                text="",
                images=() if message.images else said.images,
                unannounced=frozenset() if said.sees_the_game else late,
            ),
        )
        trace.opens_at = len(message.text.removesuffix(said.text))
        if isinstance(event, Revised):
            stale = event.posted_at < before.phase_since
            trace.revision = Revision(deleted=event.deleted, stale=stale)
    if trace.said or trace.ended or trace.barred:
        about = {"game_id": game.id, "message_id": message and message.id}
        tx.add(TraceRow(kind=STEP, body=_dumped(trace), **about))


def read(tx: Session, game: GameRow) -> Past | None:
    """None for a game that was opened before traces were kept."""
    query = select(TraceRow, MessageRow).outerjoin(MessageRow).where(TraceRow.game_id == game.id)
    rows = tx.execute(query.order_by(TraceRow.id)).all()
    if not rows or rows[0][0].kind != OPENING:
        return None
    past, answers = Past.model_validate(rows[0][0].body), dict[str, dict[str, Any]]()
    for row, message in rows[1:]:
        if row.kind == FORGOTTEN:
            past.forgotten += 1
        elif row.kind != STEP:
            question, kind = row.kind.split(" ", 1)
            answers.setdefault(question, {})[kind] = row.body["answer"]
        else:
            trace, answers = Trace.model_validate(row.body | {"answers": answers}), {}
            if trace.said:
                images = trace.said.images or tuple(Image(**image) for image in message.images)
                text = message.text[trace.opens_at :]
                trace.said = replace(trace.said, text=text, images=images)
            past.steps.append(trace)
    return past


def given_by_arbiters(tx: Session, forum: str) -> dict[int, Message]:
    """By message, and without its text, each that named members or that a form built."""
    query = select(TraceRow.message_id, TraceRow.body).join(MessageRow)
    query = query.where(MessageRow.forum == forum, MessageRow.source != Source.POST)
    return {
        message: said
        for message, body in tx.execute(query.order_by(TraceRow.id))
        if message and body.get("said", {}).keys() & {"members", "commands"}
        if (said := Trace.model_validate(body).said)
    }


def forget(tx: Session, message: MessageRow) -> None:
    """A form's commands are words too."""
    tx.execute(update(TraceRow).filter_by(message_id=message.id).values(kind=FORGOTTEN, body={}))


def _keep_if_new(tx: Session, game: GameRow, kind: str, answer: object, usual: object) -> None:
    same = select(TraceRow.body).filter_by(game_id=game.id, kind=kind)
    last = tx.scalar(same.order_by(TraceRow.id.desc()).limit(1))
    if answer != (last["answer"] if last else usual):
        tx.add(TraceRow(game_id=game.id, kind=kind, body={"answer": answer}))


def _dumped(model: BaseModel) -> dict[str, Any]:
    return model.model_dump(mode="json", exclude_defaults=True)
