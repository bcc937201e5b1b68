"""Keeping each game's opening post up to date. An edit is safe to repeat, so it needs no letter."""

import hashlib
from collections.abc import Sequence
from datetime import timedelta

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from parsers.errors import Explained
from service.forums.errors import (
    Deferred,
    OutOfReach,
    Rejected,
    TooLong,
    Unavailable,
    is_forum_wide,
)
from service.rules.core.notices import Audience, Kind, Notice
from service.store.tables import Fate, GameRow, LetterRow
from service.worker import forum_context, troubles
from service.worker.forum_context import ForumContext
from service.worker.read import topics
from service.worker.read.recovery import TABLEAU
from service.worker.send import composing, outbox

# A forum that limits the time for edits must not be filled with tableaux.
_BETWEEN_TABLEAUX = timedelta(minutes=10)


def stale(context: ForumContext) -> Sequence[int]:
    """The longest out of date first."""
    # A tableau must not tell a result before the post that announces it.
    told = (
        GameRow.tableau_post.is_not(None) & GameRow.hold.is_(None) & ~outbox.has_unposted_result()
    )
    told &= GameRow.tableau_due.is_(None) | (GameRow.tableau_due <= context.clock.now())
    query = select(GameRow.id).filter_by(forum=context.name, tableau_stale=True)
    with context.db.reading() as tx:
        known = troubles.current(tx, context)
        games = tx.scalars(
            query.where(told).order_by(GameRow.stale_since.nulls_first(), GameRow.id)
        )
        return [game for game in games if troubles.uneditable(game) not in known]


def have_their_turn(context: ForumContext) -> bool:
    """Whether a letter has gone out since the last edit."""
    with context.db.reading() as tx:
        edited_at = tx.scalar(select(func.max(GameRow.tableau_at)).filter_by(forum=context.name))
        row = context.row(tx)
    free_at = max(filter(None, (row.next_write_at, row.next_pm_at)), default=None)
    return free_at is not None and (
        edited_at is None or edited_at < free_at - context.flood_interval
    )


def refresh(context: ForumContext, game_id: int) -> bool:
    """Whether it is now up to date."""
    key = f"tableau {game_id}"
    try:
        with context.db.reading() as tx:
            game = tx.get_one(GameRow, game_id)
            tableau, _ = composing.fitted_tableau(tx, context, game, context.forum_time(tx))
            text = _with_merged_letters(tx, game, tableau)
    except Exception as error:
        troubles.report_fault(context, key, error, [game_id])
        return False
    digest = hashlib.sha256(text.encode()).hexdigest()
    try:
        if digest != game.tableau_digest:
            context.forum.edit(game.tableau_post or 0, text)
    except TooLong as error:
        with context.db.writing() as tx:
            fits = forum_context.shorten(context.row(tx), error.limit)
        if not fits:
            _give_up(context, game, error)
        return False
    except (Rejected, OutOfReach) as error:
        _give_up(context, game, error, is_refused=True)
        return False
    except (Deferred, Unavailable) as error:
        if is_forum_wide(error):
            raise
        with context.db.writing() as tx:
            since = troubles.report(tx, context, key, error, game_id, alert=False)
        if context.clock.now() >= since + troubles.PATIENCE:
            _give_up(context, game, error)
        return False
    with context.db.writing() as tx:
        row = tx.get_one(GameRow, game_id)
        row.tableau_digest, row.tableau_stale = digest, row.version != game.version
        if digest != game.tableau_digest:
            row.tableau_at = context.clock.now()
        troubles.clear(tx, context, key)
    return True


def _with_merged_letters(tx: Session, game: GameRow, tableau: str) -> str:
    """What the forum has merged into the same post must outlive the edit."""
    sharing = select(LetterRow).filter_by(forum=game.forum, post=game.tableau_post, fate=Fate.SENT)
    texts = [
        tableau if letter.is_tableau and letter.game_id == game.id else letter.text
        for letter in tx.scalars(sharing.order_by(LetterRow.id))
    ]
    return "\n\n".join(texts) if tableau in texts else "\n\n".join([tableau, *texts])


def _give_up(
    context: ForumContext, game: GameRow, error: Explained, *, is_refused: bool = False
) -> None:
    with context.db.reading() as tx:
        topic = outbox.topic_of(tx, game, backstage=False)
    # If the topic is locked or gone, the arbiter hears of that instead.
    tell = "tableau_rejected" if topics.read(context, topic, whole_phase=False) else None
    with context.db.writing() as tx:
        troubles.clear(tx, context, f"tableau {game.id}")
        if tx.get_one(GameRow, game.id).tableau_post is None:  # deleted, and to be posted again
            return
        if is_refused and tell:
            _post_anew(tx, context, tx.get_one(GameRow, game.id))
            return
        troubles.report(tx, context, troubles.uneditable(game.id), error, game.id, tell=tell)


def _post_anew(tx: Session, context: ForumContext, game: GameRow) -> None:
    """The topic is open, but the post can no longer be edited: a new one takes its place."""
    own = select(func.max(LetterRow.sent_at)).filter_by(game_id=game.id, is_tableau=True)
    now = context.forum_time(tx)
    wait = (tx.scalar(own) or now) + _BETWEEN_TABLEAUX - now
    game.tableau_due = context.clock.now() + wait
    if wait <= timedelta():
        game.tableau_stale, game.tableau_digest = False, None
        notice = Notice(to=Audience.TOPIC, kind=Kind.RESULT, template=TABLEAU)
        outbox.put_first(tx, context, game, notice, rank=-3)
