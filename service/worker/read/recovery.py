"""What a restore has lost, ours or the forum's: posts and games that only one side knows.

Nothing can be rebuilt of them, since their seeds are lost; but their references stay taken.
"""

import re
from collections.abc import Collection, Sequence
from datetime import datetime, timedelta

from sqlalchemy import delete, select, update
from sqlalchemy.orm import Session

from parsers.errors import Explained, _
from parsers.pages.model import SECOND, Post
from service.forums import errors
from service.forums.errors import ForumError, is_forum_wide
from service.forums.interface import TopicReading, reference_of
from service.store.tables import (
    HELD,
    Fate,
    GameRow,
    Hold,
    LetterRow,
    MessageRow,
    NoticeRow,
    PostRow,
    StrayRow,
    TopicRow,
)
from service.worker import troubles
from service.worker.forum_context import ForumContext
from service.worker.references import Mark, mark_in

# Holding a game whose topic has posts of ours that the database does not know.

# The rules are imported where they are used: most readings need none.


_HELD = Explained(
    _(
        "The game is held: its topic has posts of the herald's that the database does not know, "
        "as after a restore. Its arbiters are told how to go on: `rattraper`, `repartir` or "
        "`arrêter`."
    )
)


def marks_of(post: Post) -> list[Mark]:
    """One for each of our letters that the forum has merged into it."""
    texts = [piece.text for piece in post.pieces] or [post.text]
    return list(filter(None, map(mark_in, texts)))


def find_strays(
    tx: Session, context: ForumContext, topic: TopicRow, posts: Sequence[Post], now: datetime
) -> None:
    game, herald = tx.get_one(GameRow, topic.game_id), context.row(tx).herald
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
                troubles.report(tx, context, troubles.held(game.id), _HELD, game.id)


def _is_known(tx: Session, topic: TopicRow, reference: str) -> bool:
    queries = (select(table.id).filter_by(reference=reference) for table in (LetterRow, StrayRow))
    return reference in topic.withdrawn or any(tx.scalar(query.limit(1)) for query in queries)


def strays(tx: Session, game: GameRow) -> Sequence[StrayRow]:
    """Those still to be accounted for, oldest first."""
    unsettled = select(StrayRow).filter_by(game_id=game.id, settled=False)
    return tx.scalars(unsettled.order_by(StrayRow.time, StrayRow.post, StrayRow.id)).all()


def games(tx: Session, context: ForumContext) -> set[int]:
    held = select(GameRow.id).filter_by(forum=context.name).where(GameRow.hold.in_(HELD))
    return set(tx.scalars(held))


def standing(tx: Session, game: GameRow) -> dict[str, object]:
    """For `arbiter#held`."""
    from service.rules.core.open_record import OpenRecord
    from service.worker.documents import record_of

    left, waits = strays(tx, game), OpenRecord(record_of(game)).awaited(game.last_event_at)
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


def release(tx: Session, context: ForumContext, game: GameRow) -> None:
    tx.execute(update(StrayRow).filter_by(game_id=game.id).values(settled=True))
    from service.worker.send import outbox

    tx.execute(delete(NoticeRow).filter_by(game_id=game.id, slot="held").where(outbox.WAITING))
    game.hold, game.held_at, game.tableau_digest = None, None, None
    troubles.clear(tx, context, troubles.held(game.id))


def leave(tx: Session, context: ForumContext, game: GameRow) -> None:
    """For good. Neither a result nor the tableau may tell what the database last knew."""
    has_ended = any(stray.is_last for stray in strays(tx, game))
    release(tx, context, game)
    game.hold, game.tableau_stale = Hold.LEFT, False
    from service.rules.core.notices import Audience, Kind, Notice
    from service.rules.core.open_record import OpenRecord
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
            if not data or OpenRecord(record).game.uses_dice
        ]
        outbox.put(tx, context, game, notices)


# Posts of ours that have gone from their topic: deleted, or lost with a restore of the forum.

# The rules are imported where they are used: most readings need none.


TABLEAU = "tableau#tableau"
_AGAIN = "topic#posted_again"


def check_is_ours(tx: Session, topic: TopicRow, reading: TopicReading) -> None:
    """A restored forum gives the number of a topic that it has lost to the next new one."""
    first = select(LetterRow).filter_by(topic_id=topic.id, fate=Fate.SENT).order_by(LetterRow.id)
    if reading.first_rank or topic.since or not reading.posts:
        return
    letter = tx.scalar(first.limit(1))
    if letter is None or letter.sent_at is None or reading.posts[0].time <= letter.sent_at:
        return
    rows = (tx.get(PostRow, (topic.id, post.id)) for post in reading.posts)
    met = (row and row.posted_at >= p.time for row, p in zip(rows, reading.posts, strict=True))
    marks = [mark.reference for post in reading.posts for mark in marks_of(post)]
    if not (any(met) or tx.scalar(first.where(LetterRow.reference.in_(marks)).limit(1))):
        raise errors.topic_out_of_reach(topic.number or 0)


def post_again(tx: Session, context: ForumContext, topic: TopicRow, reading: TopicReading) -> None:
    """The tableau, and our last posts. One that later ones have outlived is not missed."""
    game = tx.get_one(GameRow, topic.game_id)
    if game.hold:
        return
    sent = select(LetterRow).filter_by(topic_id=topic.id, fate=Fate.SENT)
    sent = sent.where(LetterRow.post.is_not(None)).order_by(LetterRow.id.desc())
    herald, lost = context.row(tx).herald, list[LetterRow]()
    own = {post.id: post for post in reading.posts if post.author_id == herald}

    def has_gone(letter: LetterRow) -> bool:
        if letter.post in own:
            marks = [mark.reference for mark in marks_of(own[letter.post])]
            return bool(marks) and not letter.is_tableau and letter.reference not in marks
        row = tx.get(PostRow, (topic.id, letter.post))
        return not (row and row.rank is not None and row.rank < reading.first_rank)

    for letter in tx.scalars(sent.filter_by(is_tableau=False)):
        if not has_gone(letter):
            break
        lost.append(letter)
    tableau = tx.scalar(sent.filter_by(is_tableau=True).limit(1))
    if lost and not (game.finished_at and reading.locked):
        _requeue(tx, context, game, topic, lost)
    if tableau and has_gone(tableau) and not game.finished_at:
        from service.rules.core.notices import Audience, Kind, Notice
        from service.worker.send import outbox

        tableau.fate, game.tableau_post, game.tableau_digest = Fate.LOST, None, None
        notice = Notice(to=Audience.TOPIC, kind=Kind.RESULT, template=TABLEAU)
        outbox.put_first(tx, context, game, notice, rank=-3)


def _requeue(
    tx: Session, context: ForumContext, game: GameRow, topic: TopicRow, lost: list[LetterRow]
) -> None:
    held = select(NoticeRow).where(NoticeRow.letter_id.in_([letter.id for letter in lost]))
    rows = tx.scalars(held).all()
    for letter in lost:
        letter.fate = Fate.LOST
    game.tableau_digest, game.tableau_stale = None, not game.is_table
    # A moderator who deletes it twice means it.
    from service.rules.core.notices import Audience, Kind, Notice
    from service.worker.documents import notice_of
    from service.worker.send import outbox

    if any(notice_of(row).template == _AGAIN for row in rows):
        return
    for row in rows:
        row.letter_id, row.queued_at = None, context.clock.now()
    troubles.stop_clocks(tx, context, game)
    to = Audience.BACKSTAGE if topic.backstage else Audience.TOPIC
    notice = Notice(to=to, kind=Kind.RESULT, template=_AGAIN, slot="again")
    outbox.put_first(tx, context, game, notice, rank=-2)


# Games that the forum shows and a restored database has never heard of.

_KEY = "orphan "
_IN_A_SUBJECT = re.compile(r"\[([a-z][a-z-]*-\d{1,9})\]")
_SHOWN_FOR = timedelta(days=14)
_MOST_TOPICS = 10


def among_topics(context: ForumContext, own: Collection[int]) -> None:
    """Of the topics that the herald started, read those that are new and no game's."""
    with context.db.reading() as tx:
        newest = context.row(tx).newest_topic
        fresh = [topic for topic in own if topic > newest]
        if not fresh:
            return
        known = select(TopicRow.number).join(GameRow).filter_by(forum=context.name)
        unknown = set(fresh) - set(tx.scalars(known.where(TopicRow.number.in_(fresh))))
    try:
        for topic in sorted(unknown)[-_MOST_TOPICS:]:
            posts, herald = context.forum.read_topic(topic).posts, context.forum.me().id
            marks = (mark for p in posts if p.author_id == herald for mark in marks_of(p))
            note(context, {mark.game for mark in marks if mark.game})
    except ForumError as error:
        if is_forum_wide(error):
            raise
    with context.db.writing() as tx:
        context.row(tx).newest_topic = max(fresh)


def among_sent_pms(context: ForumContext) -> set[str]:
    """Whatever their section, since each game writes to its arbiter.

    Returns the games about which we have written PMs that the database does not know.
    """
    try:
        sent = sorted(context.forum.sent_pms(), key=lambda envelope: -envelope.id)
    except ForumError as error:
        if is_forum_wide(error):
            raise
        return set()
    refs = set()
    with context.db.reading() as tx:
        for envelope in sent:
            reference, game = reference_of(envelope.subject), _IN_A_SUBJECT.match(envelope.subject)
            if tx.scalar(select(LetterRow.id).filter_by(reference=reference)):
                break
            if reference and game:
                refs.add(game[1])
    note(context, refs)
    return refs


def note(context: ForumContext, refs: Collection[str]) -> None:
    if not refs:
        return
    with context.db.writing() as tx:
        for ref in sorted(refs):
            number = int(ref.rpartition("-")[2])
            if (game := tx.get(GameRow, number)) and game.ref == ref:
                continue
            context.db.backend.skip_games(tx.connection(), number)
            if _KEY + ref not in troubles.current(tx, context):
                _tell(tx, context, ref)


def named_in(tx: Session, context: ForumContext, pm: MessageRow) -> str | None:
    """Such a PM must not be taken for another of its sender's games."""
    keys = (key for key in troubles.current(tx, context) if key.startswith(_KEY))
    heading = f"{pm.subject} {pm.text[:40]}".lower()
    refs = (key.removeprefix(_KEY) for key in keys)
    return next((ref for ref in refs if re.search(rf"\b{ref}\b", heading)), None)


def forget_old(tx: Session, context: ForumContext) -> None:
    since = context.clock.now() - _SHOWN_FOR
    known = troubles.current(tx, context).items()
    troubles.clear(tx, context, *(k for k, t in known if k.startswith(_KEY) and t.since < since))


def _tell(tx: Session, context: ForumContext, ref: str) -> None:
    from service.rules.core.notices import Audience, Kind, Notice  # not for an idle tick to load
    from service.worker.send import outbox

    error = Explained(
        _(
            "The forum shows a game, {ref}, that the database does not know, as after a restore; "
            "restore a later backup, or open another in its place.",
            ref=ref,
        )
    )
    troubles.report(tx, context, _KEY + ref, error)
    template, data = "desk#forgotten_game", {"ref": ref}
    notice = Notice(to=Audience.ORGANISERS, kind=Kind.REFUSAL, template=template, data={**data})
    outbox.put(tx, context, None, [notice])
