"""A tick's middle part, for one game and at its arbiter's word; and a forecast of it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from sqlalchemy import select
from sqlalchemy.orm import Session

from parsers.pages.model import SECOND, Member
from service.rules.core import referee
from service.rules.core.events import Channel, Message, Revised
from service.rules.core.handling import Outcome
from service.rules.core.notices import Notice
from service.rules.core.open_record import OpenRecord
from service.rules.core.surroundings import NOWHERE
from service.store.tables import GameRow, LetterRow, MessageRow, Source
from service.worker.admin.relay import intake, letters, uploads
from service.worker.admin.relay.uploads import Gap
from service.worker.documents import record_of
from service.worker.forum_context import ForumContext
from service.worker.read.reading import Reading
from service.worker.referee import fetes, ledger
from service.worker.referee.sequence import Sequencer, event_of_post
from service.worker.referee.surroundings import surroundings
from service.worker.send import sending

# Which of a member's PMs is his last, where their hours do not settle it.


@dataclass(frozen=True)
class Tie:
    """Any of `candidates` may be the last of `all`. There may be reason to `presume` one."""

    all: Sequence[MessageRow]
    candidates: Sequence[MessageRow]
    presumed: MessageRow | None

    @property
    def field(self) -> str:
        return f"dernier-{self.all[0].author_id}"


def contests(tx: Session, game: GameRow) -> list[Tie]:
    """For each member with a PM pending, and another that is pending or has been played."""
    pms = select(MessageRow).filter_by(game_id=game.id, source=Source.PM).order_by(MessageRow.id)
    timers = OpenRecord(record_of(game)).record.timers.values()
    opened = min((t.announced_at for t in timers if t.announced_at), default=game.phase_since)
    stands = (MessageRow.outcome == Outcome.ACCEPTED) & (MessageRow.latest >= opened)
    by_author = defaultdict(list)
    for pm in tx.scalars(pms.where(MessageRow.outcome.is_(None) | stands)):
        by_author[pm.author_id].append(pm)
    return [
        _contest(his)
        for author, his in by_author.items()
        if len(his) > 1 and author not in game.summary["arbiters"]
        if any(pm.outcome is None for pm in his)
    ]


def presume(tx: Session, game: GameRow) -> None:
    for contest in contests(tx, game):
        if contest.presumed:
            put_last(contest, contest.presumed)


def put_last(contest: Tie, last: MessageRow) -> None:
    """Only what is pending moves, and no further than it must."""
    if last.outcome is None:
        last.time = max([last.time, *(pm.time for pm in contest.all if pm.outcome)])
        last.latest = max(last.latest or last.time, last.time)
    for pm in contest.all:
        if pm is not last and pm.outcome is None:
            pm.time = min(pm.time, last.time - SECOND)


def _contest(pms: Sequence[MessageRow]) -> Tie:
    candidates = [pm for pm in pms if not any(_is_before(pm, other) for other in pms)] or [*pms]
    if all(pm.outcome for pm in candidates):
        candidates = candidates[-1:]
    # One with no hour is held to come before what is pasted after it.
    is_likely = all(pm.undated for pm in candidates[:-1])
    return Tie(pms, candidates, candidates[-1] if is_likely else None)


def _is_before(one: MessageRow, other: MessageRow) -> bool:
    if one is other:
        return False
    if (one.number or 0) > 0 and (other.number or 0) > 0:
        return (one.number, one.revision) < (other.number, other.revision)
    if other.undated or (one.outcome and other.outcome):
        return one.id < other.id
    return (one.latest or one.time) < other.time


# A tick's middle part, for one game and at its arbiter's word; and a forecast of it.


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

    contests: list[Tie]
    gaps: list[Gap]
    announcements: list[LetterRow]

    def __bool__(self) -> bool:
        return bool(self.contests or self.gaps or self.announcements)


def doubts(tx: Session, game: GameRow) -> Doubts:
    pending = intake.pending(tx, game)
    return Doubts(
        [contest for contest in contests(tx, game) if len(contest.candidates) > 1],
        list(uploads.of_game(tx, game)),
        letters.undated_announcements(tx, game, pending),
    )


def answer(context: ForumContext, game_id: int, *, up_to_date: bool) -> None:
    """Apply what was brought. Unless he is `up_to_date`, stop short of the first deadline."""
    now, thorough = context.clock.now(), frozenset([game_id] if up_to_date else [])
    Sequencer(context, Reading(now, thorough, only=game_id)).run()
    if up_to_date:
        with context.db.writing() as tx:
            tx.get_one(GameRow, game_id).confirmed_at = context.row(tx).read_at = now


def catch_up(context: ForumContext, game_id: int | None = None) -> None:
    """All that needs nobody's word: start clocks, keep fêtes in step, word a game's letters."""
    now = context.clock.now()
    sending.tell_games(context)
    with context.db.reading() as tx:
        due = select(GameRow.id).filter_by(forum=context.name).where(GameRow.ends_at <= now)
        held = set(tx.scalars(due))
    fetes.catch_up(context, now, held)
    if game_id is not None:
        letters.write(context, game_id)
        sending.tell_games(context)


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
        yield Forecast(message, step.outcome, ledger.understood(said, step), is_late)


def _event_of(tx: Session, message: MessageRow) -> Message | Revised:
    if message.source == Source.POST:
        return event_of_post(tx, message)
    author = Member(message.author_id or 0, message.author)
    return Message(message.time, author, Channel.PM, message.text, latest=message.latest)
