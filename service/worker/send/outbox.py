"""Notices on their way out: addressed, replaced by later ones, dropped when overtaken.

A restored database can thus tell whether it has come to the very results that were posted.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import datetime
from itertools import count, islice
from typing import Any

from sqlalchemy import ColumnElement, delete, select
from sqlalchemy.orm import Session

from service.rules.core.accidents import CLOCK_TALK
from service.rules.core.dice import derive
from service.rules.core.history.deeds import digest_of
from service.rules.core.notices import Audience, Kind, Notice
from service.store.tables import UNSETTLED, Fate, GameRow, LetterRow, NoticeRow, StrayRow, TopicRow
from service.worker.documents import keep_notice, notice_of, record_of
from service.worker.forum_context import ForumContext

PRIORITY = {kind: rank for rank, kind in enumerate(Kind)}
WAITING = NoticeRow.letter_id.is_(None)
IS_RESULT = NoticeRow.priority <= PRIORITY[Kind.RESULT]
_NEEDED_TO_PLAY = (PRIORITY[Kind.SECRET], PRIORITY[Kind.ACKNOWLEDGEMENT])


def put(
    tx: Session,
    context: ForumContext,
    game: GameRow | None,
    notices: Iterable[Notice],
    sender: int | None = None,
    asked_at: datetime | None = None,
) -> None:
    """With no `sender`, what is meant for him is left to the caller.

    `asked_at` is when he wrote, if he needs the answer in order to play.
    """
    for notice in notices:
        for topic, member in _addresses(tx, context, game, notice, sender):
            address = {"game_id": game and game.id, "topic_id": topic, "member": member}
            queued_at = [context.clock.now()]
            if notice.slot is not None:  # it takes the other's place in the line too
                earlier = delete(NoticeRow).filter_by(
                    forum=context.name, slot=notice.slot, **address
                )
                replaced = tx.scalars(earlier.where(WAITING).returning(NoticeRow.queued_at))
                queued_at += filter(None, replaced)
            row = NoticeRow(
                forum=context.name,
                priority=PRIORITY[notice.kind],
                wait=notice.wait,
                slot=notice.slot,
                queued_at=min(queued_at),
                asked_at=asked_at if member == sender and notice.kind is Kind.REFUSAL else None,
                **address,
            )
            keep_notice(row, notice)
            tx.add(row)


def put_first(tx: Session, context: ForumContext, game: GameRow, notice: Notice, rank: int) -> None:
    """Ahead of the results that are waiting, the lowest `rank` first."""
    put(tx, context, game, [notice])
    last = select(NoticeRow).filter_by(game_id=game.id).order_by(NoticeRow.id.desc()).limit(1)
    tx.scalars(last).one().priority = rank


def withdraw(tx: Session, game: GameRow, digests: Iterable[str]) -> None:
    """A result that is taken back before it has gone out is never posted."""
    if not (void := Counter(digests)):
        return
    waiting = select(NoticeRow).filter_by(game_id=game.id).where(WAITING)
    for row in tx.scalars(waiting.order_by(NoticeRow.id.desc())).all():
        if void[digest := digest_of(notice_of(row))] > 0:
            void[digest] -= 1
            tx.delete(row)


def drop_overtaken(tx: Session, game: GameRow) -> None:
    overtaken = NoticeRow.wait.is_not(None) & NoticeRow.wait.not_in(game.summary["waits"])
    tx.execute(delete(NoticeRow).where(NoticeRow.game_id == game.id, WAITING, overtaken))


def drop_if_unopened(tx: Session, game: GameRow) -> None:
    """A game that is stopped before the forum has heard of it is never published."""
    posts = select(LetterRow.id).filter_by(game_id=game.id, member=None)
    has_rolled = game.is_table and record_of(game).rolled
    if tx.scalar(posts.limit(1)) is None and not has_rolled:
        tx.execute(delete(NoticeRow).filter_by(game_id=game.id).where(WAITING))
        game.tableau_stale = False


def owing(tx: Session, game: int | None) -> frozenset[str]:
    """The waits for which a PM that is needed to play has still to go."""
    is_secret = NoticeRow.priority == PRIORITY[Kind.SECRET]
    unsent = WAITING | (LetterRow.fate == Fate.IN_DOUBT)
    unsent |= is_secret & (LetterRow.fate == Fate.UNKNOWN)
    owed = select(NoticeRow.wait).outerjoin(LetterRow).where(NoticeRow.game_id == game, unsent)
    return frozenset(filter(None, tx.scalars(owed.where(NoticeRow.priority.in_(_NEEDED_TO_PLAY)))))


def unsent(tx: Session, forum: str) -> Counter[int | None]:
    """By game, in posts and PMs as they will be grouped."""
    addresses = select(NoticeRow.game_id, NoticeRow.topic_id, NoticeRow.member).distinct()
    waiting = tx.scalars(addresses.filter_by(forum=forum).where(WAITING))
    letters = select(LetterRow.game_id).filter_by(forum=forum).where(LetterRow.fate.in_(UNSETTLED))
    return Counter([*waiting, *tx.scalars(letters)])


def has_unposted_result() -> ColumnElement[bool]:
    """A condition on a query of games."""
    own = select(NoticeRow.id).outerjoin(LetterRow).where(NoticeRow.game_id == GameRow.id)
    return own.where(IS_RESULT, WAITING | LetterRow.fate.in_(UNSETTLED)).exists()


def tell_arbiters(
    tx: Session, context: ForumContext, game: GameRow, block: str, **data: Any
) -> None:
    notice = Notice(to=Audience.ARBITERS, kind=Kind.REFUSAL, template=f"arbiter#{block}", data=data)
    put(tx, context, game, [notice])


def topic_of(tx: Session, game: GameRow, *, backstage: bool) -> TopicRow:
    """The backstage topic is the main one, in a game that has no other."""
    topics = tx.scalars(
        select(TopicRow).filter_by(game_id=game.id).order_by(TopicRow.backstage)
    ).all()
    return topics[-1] if backstage else topics[0]


def _addresses(
    tx: Session, context: ForumContext, game: GameRow | None, notice: Notice, sender: int | None
) -> list[tuple[int | None, int | None]]:
    members: Iterable[int]
    if isinstance(notice.to, int):
        members = [notice.to]
    elif notice.to is Audience.ORGANISERS:
        members = sorted(context.organisers(tx))
    elif notice.to is Audience.SENDER or game is None:
        members = [sender] if sender else []
    elif notice.to is Audience.ARBITERS:
        members = [one for one in game.summary["arbiters"] if one != context.row(tx).herald]
    elif game.watch:
        return []
    else:
        return [(topic_of(tx, game, backstage=notice.to is Audience.BACKSTAGE).id, None)]
    return [(None, member) for member in members]


# A post's reference is a seal on its results, which only the game's own secret can make.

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
