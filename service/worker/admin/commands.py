"""An arbiter's commands from the command line or the console. They take effect at once, and the
next tick announces them."""

import secrets
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from sqlalchemy import select
from sqlalchemy.orm import Session

from parsers.moves.commands import Command
from parsers.pages.model import Member
from service.rules.core import referee
from service.rules.core.events import Channel, Due, Said
from service.rules.core.hearing import Outcome
from service.rules.core.history.changes import CHANGES
from service.rules.core.notices import Audience, Kind
from service.rules.core.referee import Step
from service.store.tables import GameRow, MessageRow, Source
from service.worker.admin import recovery
from service.worker.documents import record_of
from service.worker.herald import Herald
from service.worker.referee import ledger
from service.worker.referee.surroundings import surroundings
from service.worker.send import composing
from service.worker.station import Station
from service.worker.tick import reaching

# Long enough for a tick in progress to finish.
PATIENCE = 120


@dataclass(frozen=True)
class Reply:
    """`text` is BBCode. It is `whole` if no part of the message was refused."""

    text: str
    whole: bool
    accepted: bool
    message: int


@dataclass(frozen=True)
class Outlook:
    """What a command would change, in BBCode. If it `rolls`, the dice may have it otherwise."""

    text: str
    accepted: bool
    rolls: bool
    # The waits that it closes would end the game before it has begun.
    cancels: bool = False


def find_members(herald: Herald, forum: str, names: Iterable[str]) -> dict[str, Member]:
    names = list(names)
    if not names:
        return {}
    with herald.holding(forum, PATIENCE) as holder, reaching(holder):
        return holder.find_members(names)


def known_author(tx: Session, game: GameRow, name: str) -> Member | None:
    """Someone who has written to this game under that very name, and needs no looking up."""
    authors = select(MessageRow.author_id).filter_by(game_id=game.id, author=name)
    member = tx.scalar(authors.order_by(MessageRow.id.desc()).limit(1))
    return None if member is None else Member(member, name)


def saying(
    tx: Session,
    station: Station,
    game: GameRow,
    arbiter: Member,
    message: str | Sequence[Command],
    *,
    organiser: bool = False,
    members: Mapping[str, Member] | None = None,
) -> Said:
    """Commands that a form has built are not read again, so no field can hold a second one."""
    commands = () if isinstance(message, str) else tuple(message)
    return Said(
        max(station.forum_time(tx).replace(microsecond=0), game.last_event_at),
        arbiter,
        Channel.PM,
        message if isinstance(message, str) else "\n".join(c.written for c in commands),
        by_organiser=organiser,
        members=members or {},
        remedies=recovery.remedies(tx, game),
        commands=commands,
        direct=True,
    )


def foresee(tx: Session, station: Station, game: GameRow, said: Said) -> Outlook:
    """On other dice than the game's own: choosing by what they will give would be cheating."""
    record, unknown = record_of(game), secrets.token_hex()
    seeds = [seed.model_copy(update={"value": unknown}) for seed in record.seeds]
    record = record.model_copy(update={"seeds": seeds, "reserve": unknown})
    step = referee.step(record, said, around=surroundings(tx, game))
    accepted = step.outcome is Outcome.ACCEPTED
    scribe = composing.scribe_of(tx, station, game)
    answers = (n for n in step.notices if n.template == CHANGES or n.kind is Kind.REFUSAL)
    text = "\n\n".join(map(scribe.notice, answers))
    return Outlook(text, accepted, bool(step.rolls), accepted and _cancels(tx, game, step, said))


def _cancels(tx: Session, game: GameRow, step: Step, said: Said) -> bool:
    if not any(timer.closed for timer in step.record.timers.values()):
        return False
    ended = referee.step(step.record, Due(said.time), around=surroundings(tx, game))
    return bool(ended.record.state["void"])


def give(
    tx: Session, station: Station, game: GameRow, said: Said, source: Source, subject: str = ""
) -> Reply:
    """The `subject` of a note from the console is the id of its text."""
    message = MessageRow(
        forum=game.forum,
        source=source,
        game_id=game.id,
        author_id=said.author.id,
        author=said.author.name,
        time=said.time,
        subject=subject,
        text=said.message,
    )
    tx.add(message)
    tx.flush()
    step = ledger.apply(tx, station, game, said, message)
    message.outcome = step.outcome
    scribe = composing.scribe_of(tx, station, game)
    answers = [scribe.notice(notice) for notice in step.notices if notice.to is Audience.SENDER]
    accepted = step.outcome is Outcome.ACCEPTED
    return Reply("\n\n".join(answers), accepted and not step.partly_refused, accepted, message.id)
