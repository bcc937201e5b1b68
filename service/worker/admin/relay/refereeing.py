"""A tick's middle part, for one game and at its arbiter's word; and a forecast of it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from sqlalchemy import select
from sqlalchemy.orm import Session

from parsers.pages.model import Member
from service.rules.core import referee
from service.rules.core.events import Channel, Revised, Said
from service.rules.core.hearing import Outcome
from service.rules.core.notices import Notice
from service.rules.core.surroundings import NOWHERE
from service.store.tables import GameRow, LetterRow, MessageRow, Source
from service.worker.admin.relay import gaps, intake, mail, ordering
from service.worker.admin.relay.gaps import Gap
from service.worker.documents import record_of
from service.worker.read.reading import Reading
from service.worker.referee import fetes, journal
from service.worker.referee.posts import event_of_post
from service.worker.referee.sequence import Sequence
from service.worker.referee.surroundings import surroundings
from service.worker.send import deliveries
from service.worker.station import Station


@dataclass(frozen=True)
class Forecast:
    """With no `outcome`, what becomes of it hangs on dice, a deadline or a command before it."""

    message: MessageRow
    outcome: Outcome | None
    notices: list[Notice]
    is_late: bool


@dataclass(frozen=True)
class Doubts:
    """What the arbiter must settle before the pending messages can be put in their order."""

    contests: list[ordering.Contest]
    gaps: list[Gap]
    announcements: list[LetterRow]

    def __bool__(self) -> bool:
        return bool(self.contests or self.gaps or self.announcements)


def doubts(tx: Session, game: GameRow) -> Doubts:
    pending = intake.pending(tx, game)
    return Doubts(
        [contest for contest in ordering.contests(tx, game) if len(contest.candidates) > 1],
        list(gaps.of_game(tx, game)),
        mail.undated_announcements(tx, game, pending),
    )


def answer(station: Station, game_id: int, *, up_to_date: bool) -> None:
    """Apply what was brought. Unless he is `up_to_date`, stop short of the first deadline."""
    now, thorough = station.clock.now(), frozenset([game_id] if up_to_date else [])
    Sequence(station, Reading(now, thorough, only=game_id)).run()
    if up_to_date:
        with station.db.writing() as tx:
            tx.get_one(GameRow, game_id).confirmed_at = station.row(tx).read_at = now


def catch_up(station: Station, game_id: int | None = None) -> None:
    """All that needs nobody's word: start clocks, keep fêtes in step, word a game's letters."""
    now = station.clock.now()
    deliveries.tell_games(station)
    with station.db.reading() as tx:
        due = select(GameRow.id).filter_by(forum=station.name).where(GameRow.ends_at <= now)
        held = set(tx.scalars(due))
    fetes.catch_up(station, now, held)
    if game_id is not None:
        mail.write(station, game_id)
        deliveries.tell_games(station)


def forecast(tx: Session, game: GameRow) -> Iterator[Forecast]:
    """It stops at the first roll, or withdrawing a message would be a way to choose one's dice."""
    record, ends_at, is_sure = record_of(game), game.ends_at, True
    around = replace(surroundings(tx, game), examine=NOWHERE.examine)
    for message in intake.pending(tx, game):
        is_late = game.ends_at is not None and game.ends_at < message.time
        is_sure = is_sure and not (ends_at and ends_at < message.time)
        is_sure = is_sure and not record.is_arbiter(message.author_id or 0)
        event = _event_of(tx, message)
        try:
            step = referee.step(record, event, around=around) if is_sure else None
        except Exception:  # the sequence will report the fault; this page must still show
            step = None
        if step is None or step.rolls:
            is_sure = False
            yield Forecast(message, None, [], is_late)
            continue
        record, ends_at = step.record, step.ends_at
        said = event.now if isinstance(event, Revised) else event
        yield Forecast(message, step.outcome, journal.understood(said, step), is_late)


def _event_of(tx: Session, message: MessageRow) -> Said | Revised:
    if message.source == Source.POST:
        return event_of_post(tx, message)
    author = Member(message.author_id or 0, message.author)
    return Said(message.time, author, Channel.PM, message.text, latest=message.latest)
