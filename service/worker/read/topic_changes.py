"""Storing what is new in a reading of a topic: posts, merged replies, edits and deletions."""

# The rules are imported where they are used: most readings need none.
import hashlib
from collections.abc import Sequence
from dataclasses import asdict
from datetime import datetime, timedelta
from functools import cached_property
from itertools import pairwise
from typing import Any

from sqlalchemy import func, select, update
from sqlalchemy.orm import Session

from parsers.pages.model import SECOND, Piece, Post
from service.erased import ERASED
from service.forums.interface import TopicReading
from service.store.tables import ForumRow, GameRow, LetterRow, MessageRow, PostRow, Source, TopicRow
from service.worker.references import reference_in

# In one message. Past that, a merged reply passes for an edit.
_MOST_RULES = 100
_JUST_AFTER = timedelta(minutes=3)


class TopicChanges:
    """A post is one message, part 0, and one more for each reply that was merged into it."""

    def __init__(self, tx: Session, topic: TopicRow, herald: int, now: datetime) -> None:
        self._tx = tx
        self._topic = topic
        self._herald = herald
        self._game = tx.get_one(GameRow, topic.game_id)
        self._now = now
        self._seen_at = _date_of_edits(self._game, now)

    @cached_property
    def _forgotten(self) -> dict[str, str]:
        return self._tx.get_one(ForumRow, self._game.forum).forgotten

    def store(self, reading: TopicReading) -> None:
        of_topic = select(PostRow).where(PostRow.topic_id == self._topic.id)
        rows = [
            *self._tx.scalars(of_topic.where(PostRow.rank >= reading.first_rank)),
            *self._tx.scalars(of_topic.where(PostRow.rank.is_(None))),
        ]
        known = {row.number: row for row in rows}
        posts = reading.posts
        for index, (post, bound) in enumerate(zip(posts, self._bounds(posts), strict=True)):
            row = known.pop(post.id, None)
            if row is None and reading.first_rank:
                row = self._tx.get(PostRow, (self._topic.id, post.id))
            if row and _is_another(row, post):
                self._set_aside(row)
                row = None
            row = row or self._meet(post, bound)
            row.author_id = post.author_id
            if post.author_id == self._herald:
                row.reference = reference_in(post.text) or row.reference
            else:
                following = posts[index + 1].time if index + 1 < len(posts) else self._seen_at
                self._revisit(row, post, min(following, self._seen_at), bound)
            row.rank, row.queued = reading.first_rank + index, post.id in reading.queued
            if row.queued:
                row.hidden_at = self._seen_at
        for row in known.values():
            if row.rank is not None and self._may_be_further_up(row, reading):
                row.rank = reading.first_rank - 1
            elif row.rank is not None:
                self._miss(row)

    def _may_be_further_up(self, row: PostRow, reading: TopicReading) -> bool:
        """A tail starts on no known post, and a deletion above it moves others out of it."""
        is_a_tail = self._game.is_table and reading.first_rank and reading.posts
        return bool(is_a_tail and row.number < reading.posts[0].id)

    def glean(self, posts: Sequence[Post]) -> None:
        """From a page with no known place in the topic, so that nothing can be found missing."""
        for index, (post, bound) in enumerate(zip(posts, self._bounds(posts), strict=True)):
            if post.author_id != self._herald:
                row = self._tx.get(PostRow, (self._topic.id, post.id)) or self._meet(post, bound)
                following = posts[index + 1].time if index + 1 < len(posts) else self._seen_at
                self._revisit(row, post, min(following, self._seen_at), bound)

    def _bounds(self, posts: Sequence[Post]) -> list[datetime]:
        """By when each was surely written: before the herald's next post, whatever its date."""
        bound, bounds = self._now, []
        for post in reversed(posts):
            bounds.append(max(bound, post.time))
            if post.author_id == self._herald and post.precision > SECOND:
                reference = reference_in(_pieces(post)[0].text)
                seen = self._tx.scalar(select(LetterRow.seen_from).filter_by(reference=reference))
                bound = min(bound, seen - SECOND) if seen else bound
        return bounds[::-1]

    def _meet(self, post: Post, bound: datetime) -> PostRow:
        # If it has a rule and was edited before we first saw it, a reply is the likeliest cause.
        own = _joined(post.pieces[:-1]) if len(post.pieces) > 1 else _joined(_pieces(post))
        row = PostRow(
            topic_id=self._topic.id,
            number=post.id,
            posted_at=min(post.time + post.precision - SECOND, bound),
            digest=digest_of(own),
            revision=0,
            additions=[],
        )
        self._tx.add(row)
        if post.author_id != self._herald:
            self._record(row, post, own, post.time, latest=row.posted_at)
        return row

    def _revisit(self, row: PostRow, post: Post, added_at: datetime, bound: datetime) -> None:
        pieces = _pieces(post)
        parts: list[dict[str, Any]] = [{"start": 0, "digest": row.digest, "revision": row.revision}]
        parts += map(dict, row.additions)
        start = _addition(pieces, parts[-1]["start"], parts[-1]["digest"])
        if start is not None and not self._has_been_answered(post):
            added = _joined(pieces[start:])
            self._record(row, post, added, added_at, part=len(parts), latest=bound)
            parts.append({"start": start, "digest": digest_of(added), "revision": 0})
        spans = pairwise([*(part["start"] for part in parts), len(pieces)])
        for number, (part, (start, end)) in enumerate(zip(parts, spans, strict=True)):
            own = _joined(pieces[start:end])
            if part["digest"] != (digest := digest_of(own)):
                part["digest"], part["revision"] = digest, part["revision"] + 1
                self._record(row, post, own, self._seen_at, number, part["revision"])
        row.digest, row.revision, row.additions = (
            parts[0]["digest"],
            parts[0]["revision"],
            parts[1:],
        )

    def _has_been_answered(self, post: Post) -> bool:
        """At a dice table. No reply can then be merged into it: what is added is an edit."""
        answers = select(LetterRow.id).filter_by(topic_id=self._topic.id)
        answers = answers.where(LetterRow.post > post.id).limit(1)
        return self._game.is_table and self._tx.scalar(answers) is not None

    def _has_rolled_elsewhere(self, post: Post) -> bool:
        """Before a moderator brought it here."""
        same = select(MessageRow.id).filter_by(
            forum=self._game.forum,
            source=Source.POST,
            number=post.id,
            author_id=post.author_id,
            outcome="accepted",
        )
        elsewhere = same.where(MessageRow.topic_id != self._topic.id).limit(1)
        return self._game.is_table and self._tx.scalar(elsewhere) is not None

    def _set_aside(self, row: PostRow) -> None:
        """The post has gone, and leaves its id to another."""
        if row.rank is not None:
            self._miss(row)
        lowest = select(func.min(PostRow.number)).filter_by(topic_id=row.topic_id)
        spare = min(self._tx.scalar(lowest) or 0, 0) - 1
        place = {"topic_id": row.topic_id, "number": row.number}
        self._tx.execute(update(MessageRow).filter_by(**place).values(number=spare))
        row.number = spare
        self._tx.flush()

    def _miss(self, row: PostRow) -> None:
        row.rank = None
        of_post = select(MessageRow).filter_by(
            forum=self._game.forum, source=Source.POST, number=row.number, topic_id=self._topic.id
        )
        messages = self._tx.scalars(of_post.order_by(MessageRow.revision))
        for last in {message.part: message for message in messages}.values():
            post = Post(row.number, last.author_id, last.author, row.posted_at, last.text)
            own, revision = Piece(last.text), last.revision + 1
            self._record(row, post, own, self._seen_at, last.part, revision, deleted=True)
        row.revision += 1
        row.additions = [{**part, "revision": part["revision"] + 1} for part in row.additions]

    def _record(
        self,
        row: PostRow,
        post: Post,
        own: Piece,
        time: datetime,
        part: int = 0,
        revision: int = 0,
        *,
        latest: datetime | None = None,
        deleted: bool = False,
    ) -> None:
        # A guest never plays, and what an existing topic held before the game is no move.
        counts = post.author_id is not None and row.posted_at >= self._game.opened_at
        if self._topic.since and not (part or revision):
            counts = counts and row.posted_at >= self._topic.since
        counts = counts and not self._has_rolled_elsewhere(post)
        until = self._forgotten.get(author_key(post.author_id, post.author))
        if until and post.time <= datetime.fromisoformat(until):
            own, counts = Piece(ERASED), False
        self._tx.add(
            MessageRow(
                forum=self._game.forum,
                source=Source.POST,
                number=post.id,
                part=part,
                revision=revision,
                topic_id=self._topic.id,
                game_id=self._topic.game_id,
                author_id=post.author_id,
                author=post.author,
                time=max(time, post.time),
                latest=latest,
                text=own.marked or own.text,
                images=[asdict(image) for image in own.images],
                deleted=deleted,
                outcome=None if counts else "ignored",
            )
        )


def _date_of_edits(game: GameRow, now: datetime) -> datetime:
    """An edit has no date. One that is found just after a deadline has the benefit of the doubt."""
    if game.ends_at is None or now <= game.ends_at:
        return now
    from service.rules.core.open_record import OpenRecord
    from service.worker.documents import record_of

    clocks = OpenRecord(record_of(game)).clocks
    delays = [wait.delay / 10 for wait, timer in clocks.running if not timer.closed]
    return game.ends_at if now - game.ends_at <= min([_JUST_AFTER, *delays]) else now


def _is_another(row: PostRow, post: Post) -> bool:
    """A restored forum gives old ids to new posts. An edit, a bump or a change of author alters
    only one of these three.
    """
    is_later, is_anothers = post.time > row.posted_at, row.author_id not in (None, post.author_id)
    if is_later == is_anothers:
        return is_later
    firsts = (_joined(_pieces(post)[:count]) for count in range(1, _MOST_RULES))
    return not any(digest_of(first) == row.digest for first in firsts)


def author_key(member: int | None, name: str) -> str:
    """In a forum's `forgotten`. A guest has nothing but a name."""
    return f"guest {name}" if member is None else str(member)


def _pieces(post: Post) -> Sequence[Piece]:
    return post.pieces or (Piece(post.text, post.images, post.marked),)


def _addition(pieces: Sequence[Piece], start: int, digest: str) -> int | None:
    """Where a new reply begins: after pieces that are, word for word, the last part known."""
    ends = range(start + 1, min(len(pieces), start + _MOST_RULES))
    return next((end for end in ends if digest_of(_joined(pieces[start:end])) == digest), None)


def _joined(pieces: Sequence[Piece]) -> Piece:
    images = dict.fromkeys(image for piece in pieces for image in piece.images)
    text = "\n".join(piece.text for piece in pieces).strip()
    return Piece(text, tuple(images), "\n".join(p.marked or p.text for p in pieces).strip())


def digest_of(own: Piece) -> str:
    words = [*own.text.split(), *(f"{i.address}#{i.attachment}" for i in own.images)]
    return hashlib.sha256(" ".join(words).encode()).hexdigest()[:32]
