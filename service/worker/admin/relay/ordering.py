"""Which of a member's PMs is his last, where their hours do not settle it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import select
from sqlalchemy.orm import Session

from parsers.pages.model import SECOND
from service.rules.core.hearing import Outcome
from service.rules.core.sitting import Sitting
from service.store.tables import GameRow, MessageRow, Source
from service.worker.documents import record_of


@dataclass(frozen=True)
class Contest:
    """Any of `candidates` may be the last of `all`. There may be reason to `presume` one."""

    all: Sequence[MessageRow]
    candidates: Sequence[MessageRow]
    presumed: MessageRow | None

    @property
    def field(self) -> str:
        return f"dernier-{self.all[0].author_id}"


def contests(tx: Session, game: GameRow) -> list[Contest]:
    """For each member with a PM pending, and another that is pending or has been played."""
    pms = select(MessageRow).filter_by(game_id=game.id, source=Source.PM).order_by(MessageRow.id)
    timers = Sitting(record_of(game)).record.timers.values()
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


def put_last(contest: Contest, last: MessageRow) -> None:
    """Only what is pending moves, and no further than it must."""
    if last.outcome is None:
        last.time = max([last.time, *(pm.time for pm in contest.all if pm.outcome)])
        last.latest = max(last.latest or last.time, last.time)
    for pm in contest.all:
        if pm is not last and pm.outcome is None:
            pm.time = min(pm.time, last.time - SECOND)


def _contest(pms: Sequence[MessageRow]) -> Contest:
    candidates = [pm for pm in pms if not any(_is_before(pm, other) for other in pms)] or [*pms]
    if all(pm.outcome for pm in candidates):
        candidates = candidates[-1:]
    # One with no hour is held to come before what is pasted after it.
    is_likely = all(pm.undated for pm in candidates[:-1])
    return Contest(pms, candidates, candidates[-1] if is_likely else None)


def _is_before(one: MessageRow, other: MessageRow) -> bool:
    if one is other:
        return False
    if (one.number or 0) > 0 and (other.number or 0) > 0:
        return (one.number, one.revision) < (other.number, other.revision)
    if other.undated or (one.outcome and other.outcome):
        return one.id < other.id
    return (one.latest or one.time) < other.time
