"""Pages of a topic that the arbiter has skipped, whose posts would be read out of their turn."""

from collections.abc import Iterator
from dataclasses import dataclass

from sqlalchemy import select
from sqlalchemy.orm import Session

from service.store.tables import GameRow, TopicRow


@dataclass(frozen=True)
class Gap:
    """Posts are counted from 1, as a forum does."""

    topic: TopicRow
    first: int
    last: int


def note_page(topic: TopicRow, start: int, end: int) -> None:
    merged: list[list[int]] = []
    for first, past in sorted([*topic.ranks_seen, [start, end]]):
        if merged and first <= merged[-1][1]:
            merged[-1][1] = max(merged[-1][1], past)
        else:
            merged.append([first, past])
    topic.ranks_seen = merged


def of_game(tx: Session, game: GameRow) -> Iterator[Gap]:
    for topic in tx.scalars(select(TopicRow).filter_by(game_id=game.id)):
        seen = 0
        for first, past in topic.ranks_seen:
            if first > seen:
                yield Gap(topic, seen + 1, first)
            seen = past


def vouch_for(tx: Session, game: GameRow) -> None:
    for gap in list(of_game(tx, game)):
        note_page(gap.topic, gap.first - 1, gap.last)
