"""What a game's chronicle holds: all that its topics show, and nothing else."""

import heapq
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from sqlalchemy import select
from sqlalchemy.orm import Session

from service.erased import ERASED
from service.rules.catalog import FETE
from service.rules.core.open_record import OpenRecord
from service.store.tables import Fate, GameRow, LetterRow, MessageRow, PictureRow, Source, TopicRow
from service.worker.documents import record_of
from service.worker.forum_context import ForumContext
from service.worker.send import composing, outbox
from service.writing.chronicle import Chapter, Entry, Picture, page

_MARK = re.compile(r"\n\[size=70\][^\n]*\Z")


def of_game(tx: Session, context: ForumContext, game: GameRow) -> str:
    """As HTML. A fête's has a chapter for each of its games."""
    parts = select(GameRow).where((GameRow.fete == game.id) | (GameRow.table_of == game.id))
    rows = [game, *tx.scalars(parts.order_by(GameRow.id))]
    chapters = [_chapter(tx, context, row) for row in rows]
    return page(chapters, context.zone, context.settings.url)


def _chapter(tx: Session, context: ForumContext, row: GameRow) -> Chapter:
    game = OpenRecord(record_of(row)).game
    untold = select(GameRow.id).filter_by(id=row.id).where(outbox.has_unposted_result())
    # Its state may be ahead of its topic.
    is_told = tx.scalar(untold) is None and row.hold is None
    is_over = is_told and row.finished_at is not None and not game.state.void
    winners = game.winners() if is_over and row.game != FETE else {}
    bracket = game.tableau().get("bracket", []) if is_told else []
    return Chapter(
        title=row.title,
        kind=game.title,
        speech=row.speech,
        arbiters=[arbiter.name for arbiter in record_of(row).arbiters],
        opened_at=row.opened_at,
        finished_at=row.finished_at if is_told else None,
        entries=_in_order([*_posts(tx, row), *_letters(tx, context, row)]),
        honours={game.label(prize): names for prize, names in winners.items() if names},
        bracket=bracket,
        score=game.label(game.score),
        scores=game.scores() if is_over and game.has_seats and not bracket else {},
    )


class Place(NamedTuple):
    """`number` is the forum's, or not above 0 where that is unknown."""

    topic: int | None
    number: int
    part: int = 0


def _in_order(entries: Iterable[tuple[Place, Entry]]) -> list[Entry]:
    """A topic's by their numbers, since a forum's dates are too coarse to tell who spoke first."""
    topics: dict[int | None, list[Entry]] = {}
    unnumbered: list[Entry] = []
    for place, entry in sorted(entries, key=lambda pair: pair[0][1:]):
        (topics.setdefault(place.topic, []) if place.number > 0 else unnumbered).append(entry)
    unnumbered.sort(key=lambda entry: entry.time)
    return list(heapq.merge(*topics.values(), unnumbered, key=lambda entry: entry.time))


def _posts(tx: Session, game: GameRow) -> Iterator[tuple[Place, Entry]]:
    """Each as it now stands, in the place where it was first written."""
    query = select(MessageRow, TopicRow.backstage).join(TopicRow).order_by(MessageRow.id)
    query = query.where(MessageRow.game_id == game.id, MessageRow.source == Source.POST)
    revisions: dict[tuple[int | None, int | None, int], list[MessageRow]] = {}
    aside = {}
    for message, is_backstage in tx.execute(query):
        revisions.setdefault((message.topic_id, message.number, message.part), []).append(message)
        aside[message.topic_id] = is_backstage
    for first, last in ((all_of_them[0], all_of_them[-1]) for all_of_them in revisions.values()):
        is_of_the_game = (first.latest or first.time) >= game.opened_at
        if is_of_the_game and not last.deleted and last.text != ERASED:
            pictures = list(_pictures(tx, game, last))
            entry = Entry(last.author, first.time, last.text, pictures, aside[last.topic_id])
            yield Place(first.topic_id, first.number or 0, first.part), entry


def _pictures(tx: Session, game: GameRow, message: MessageRow) -> Iterator[Picture]:
    for image in message.images:
        kept = tx.get(PictureRow, (game.id, image.get("attachment") or 0))
        if kept and kept.content and kept.media_type:
            yield Picture(kept.media_type, kept.content)
        elif image.get("address"):
            yield Picture(address=image["address"])


def _letters(tx: Session, context: ForumContext, game: GameRow) -> Iterator[tuple[Place, Entry]]:
    query = select(LetterRow, TopicRow.backstage).join(TopicRow).order_by(LetterRow.id)
    query = query.where(LetterRow.game_id == game.id, LetterRow.fate == Fate.SENT)
    for letter, is_backstage in tx.execute(query.where(~LetterRow.is_tableau)).all():
        time, text = letter.seen_from or letter.written_at, _MARK.sub("", letter.text)
        body, _, footer = text.rpartition("\n\n")
        text = body if body and game.ref in footer else text
        board = composing.board_of(tx, letter)
        entry = Entry(context.settings.username, time, text, [], is_backstage, True, board)
        yield Place(letter.topic_id, letter.post or 0), entry
