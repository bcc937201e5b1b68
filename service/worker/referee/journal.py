"""Writing a game's journal: for each message and deadline, what was understood and rolled."""

from sqlalchemy.orm import Session

from service.rules.core.events import Due, Event, Revised, Said
from service.rules.core.hearing import Outcome
from service.rules.core.helping import HELP
from service.rules.core.notices import Audience, Kind, Notice
from service.rules.core.record import Record
from service.rules.core.referee import Step
from service.rules.core.sitting import Sitting
from service.store.tables import EntryRow, GameRow, MessageRow
from service.worker.documents import NOTICE_VERSION


def write(
    tx: Session, game: GameRow, before: Record, event: Event, step: Step, message: MessageRow | None
) -> None:
    said = event.now if isinstance(event, Revised) else event
    ended = []
    if isinstance(event, Due):
        waits = Sitting(before).game.waits()
        ended = [wait.label for wait in waits if wait.id not in step.record.timers]
    if message or ended or step.rolls:
        notices = understood(said, step) if isinstance(said, Said) else []
        tx.add(
            EntryRow(
                game_id=game.id,
                time=event.time,
                message_id=message and message.id,
                ended=ended,
                version=NOTICE_VERSION,
                notices=[notice.model_dump(mode="json") for notice in notices],
                rolls=[roll.model_dump() for roll in step.rolls],
            )
        )


def understood(said: Said, step: Step) -> list[Notice]:
    """The answers to a message; for an accepted post, which gets none, how its author stands."""
    answers = [
        notice
        for notice in step.notices
        if notice.kind in (Kind.REFUSAL, Kind.ACKNOWLEDGEMENT) and notice.template != HELP
    ]
    if step.outcome is not Outcome.ACCEPTED or not said.is_public:
        return answers
    game = Sitting(step.record).game
    situation = game.situation(said.author.id)
    game.notify(Audience.ARBITERS, Kind.ACKNOWLEDGEMENT, "private#situation", situation)
    return [*game.notices, *answers]
