"""Holding a game whose topic has posts of ours that the database does not know."""

# The rules are imported where they are used: most readings need none.
from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import delete, select, update
from sqlalchemy.orm import Session

from parsers.errors import Explained
from parsers.pages.model import SECOND, Post
from service.store.tables import (
    HELD,
    GameRow,
    Hold,
    LetterRow,
    MessageRow,
    NoticeRow,
    StrayRow,
    TopicRow,
)
from service.worker import troubles
from service.worker.references import Mark, mark_in
from service.worker.station import Station

_HELD = Explained(
    "The game is held: its topic has posts of the herald's that the database does not know, as "
    "after a restore. Its arbiters are told how to go on: `rattraper`, `repartir` or `arrêter`.",
    "La partie est suspendue : son sujet porte des messages du héraut que la base ignore, comme "
    "après une restauration. Ses arbitres ont le choix : « rattraper », « repartir » ou "
    "« arrêter ».",
)


def marks_of(post: Post) -> list[Mark]:
    """One for each of our letters that the forum has merged into it."""
    texts = [piece.text for piece in post.pieces] or [post.text]
    return list(filter(None, map(mark_in, texts)))


def find_strays(
    tx: Session, station: Station, topic: TopicRow, posts: Sequence[Post], now: datetime
) -> None:
    game, herald = tx.get_one(GameRow, topic.game_id), station.row(tx).herald
    if game.hold == Hold.LEFT:
        return
    for post, following in zip(posts, [*posts[1:], None], strict=True):
        latest = post.time + post.precision - SECOND
        for index, mark in enumerate(marks_of(post) if post.author_id == herald else ()):
            is_of_game = mark.game == game.ref if mark.game else latest > game.opened_at
            if is_of_game and not _is_known(tx, topic, mark.reference):
                merged_by = following.time + following.precision if following else now
                stray = StrayRow(
                    game_id=game.id,
                    topic_id=topic.id,
                    post=post.id,
                    reference=mark.reference,
                    time=post.time,
                    latest=merged_by if index else latest,
                    rolled=mark.rolled,
                    is_last=mark.is_last,
                )
                tx.add(stray)
                game.hold, game.held_at = Hold.NEW, now
                game.blocked_since, game.mail_lost = None, False
                troubles.report(tx, station, troubles.held(game.id), _HELD, game.id)


def _is_known(tx: Session, topic: TopicRow, reference: str) -> bool:
    queries = (select(table.id).filter_by(reference=reference) for table in (LetterRow, StrayRow))
    return reference in topic.withdrawn or any(tx.scalar(query.limit(1)) for query in queries)


def strays(tx: Session, game: GameRow) -> Sequence[StrayRow]:
    """Those still to be accounted for, oldest first."""
    unsettled = select(StrayRow).filter_by(game_id=game.id, settled=False)
    return tx.scalars(unsettled.order_by(StrayRow.time, StrayRow.post, StrayRow.id)).all()


def games(tx: Session, station: Station) -> set[int]:
    held = select(GameRow.id).filter_by(forum=station.name).where(GameRow.hold.in_(HELD))
    return set(tx.scalars(held))


def standing(tx: Session, game: GameRow) -> dict[str, object]:
    """For `arbiter#held`."""
    from service.rules.core.sitting import Sitting
    from service.worker.documents import record_of

    left, waits = strays(tx, game), Sitting(record_of(game)).awaited(game.last_event_at)
    return {
        "post": left[0].post if left else None,
        "has_ended": any(stray.is_last for stray in left),
        "awaited": [name for wait in waits for name in wait["awaited"]],
    }


def remedies(tx: Session, game: GameRow) -> list[str]:
    if game.hold not in HELD:
        return []
    left = strays(tx, game)
    may_annul = left and game.hold == Hold.STALLED and not any(stray.is_last for stray in left)
    return ["rattraper", *(["repartir"] if may_annul else [])]


def release(tx: Session, station: Station, game: GameRow) -> None:
    tx.execute(update(StrayRow).filter_by(game_id=game.id).values(settled=True))
    from service.worker.send import outbox

    tx.execute(delete(NoticeRow).filter_by(game_id=game.id, slot="held").where(outbox.WAITING))
    game.hold, game.held_at, game.tableau_digest = None, None, None
    troubles.clear(tx, station, troubles.held(game.id))


def leave(tx: Session, station: Station, game: GameRow) -> None:
    """For good. Neither a result nor the tableau may tell what the database last knew."""
    has_ended = any(stray.is_last for stray in strays(tx, game))
    release(tx, station, game)
    game.hold, game.tableau_stale = Hold.LEFT, False
    from service.rules.core.notices import Audience, Kind, Notice
    from service.rules.core.sitting import Sitting
    from service.worker.documents import record_of
    from service.worker.send import outbox

    unsaid = delete(NoticeRow).filter_by(game_id=game.id).where(outbox.WAITING)
    is_for_others = NoticeRow.member.not_in(game.summary["arbiters"])
    tx.execute(unsaid.where(NoticeRow.member.is_(None) | is_for_others))
    pending = update(MessageRow).filter_by(game_id=game.id, outcome=None)
    tx.execute(pending.values(outcome="set aside"))
    record = record_of(game)
    if record.is_stopped and not has_ended:
        blocks = {"left_as_it_stands": {}, "seed_revealed": {"seed": record.seeds[-1].value}}
        notices = [
            Notice(to=Audience.TOPIC, kind=Kind.RESULT, template=f"topic#{block}", data={**data})
            for block, data in blocks.items()
            if not data or Sitting(record).game.uses_dice
        ]
        outbox.put(tx, station, game, notices)
