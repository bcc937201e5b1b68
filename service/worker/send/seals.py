"""A post's reference is a seal on its results, which only the game's own secret can make.

A restored database can thus tell whether it has come to the very results that were posted.
"""

from collections.abc import Iterable, Iterator
from itertools import count, islice

from sqlalchemy import select
from sqlalchemy.orm import Session

from service.rules.core.accidents import CLOCK_TALK
from service.rules.core.dice import derive
from service.rules.core.history.deeds import digest_of
from service.rules.core.notices import Kind, Notice
from service.store.tables import GameRow, LetterRow, NoticeRow, StrayRow, TopicRow
from service.worker.documents import notice_of, record_of

VERBATIM = "verbatim"
# Seals of the same results differ by a count, which letters that were given up have raised too.
_SPARE_COUNTS = 100


def result_in(notice: Notice) -> str | None:
    """Its digest, if it is sealed. One that was cut is sealed with its last piece."""
    if notice.template == VERBATIM:
        return str(notice.data.get("result") or "") or None
    is_sealed = notice.kind is Kind.RESULT and notice.template not in CLOCK_TALK
    return digest_of(notice) if is_sealed else None


def make(tx: Session, game: GameRow, topic: TopicRow, rows: Iterable[NoticeRow]) -> str:
    used = {*_used(tx, topic), *topic.withdrawn}
    unused = (seal for seal in _seals(game, topic, rows) if seal not in used)
    taken = select(LetterRow.id)
    return next(seal for seal in unused if not tx.scalar(taken.filter_by(reference=seal)))


def fits(tx: Session, game: GameRow, stray: StrayRow, rows: Iterable[NoticeRow]) -> bool:
    topic = tx.get_one(TopicRow, stray.topic_id)
    most = len(_used(tx, topic)) + _SPARE_COUNTS
    return stray.reference in islice(_seals(game, topic, rows), most)


def _seals(game: GameRow, topic: TopicRow, rows: Iterable[NoticeRow]) -> Iterator[str]:
    results = sorted(filter(None, (result_in(notice_of(row)) for row in rows)))
    secret, about = record_of(game).reserve, f"seal {topic.id} {results}"
    return (derive(secret, f"{about} {n}").hex()[:8] for n in count())


def _used(tx: Session, topic: TopicRow) -> set[str]:
    tables = (LetterRow, StrayRow)
    return {r for t in tables for r in tx.scalars(select(t.reference).filter_by(topic_id=topic.id))}
