"""Refusals and questions that a member may have got too late to act on."""

from datetime import datetime

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from service.rules.core.events import LateAnswer, Unanswered
from service.rules.core.hearing import Outcome
from service.rules.core.referee import Step
from service.store.tables import GameRow, LetterRow, MessageRow, NoticeRow


def note(tx: Session, game: GameRow, message: MessageRow, step: Step) -> datetime | None:
    """When he wrote, if he needs the answer. A valid move makes earlier answers needless."""
    if message.author_id in game.summary["arbiters"]:
        return None
    if step.asked or step.partly_refused or step.outcome is Outcome.REFUSED:
        return message.time
    if step.outcome is Outcome.ACCEPTED and step.history.added:
        his = update(NoticeRow).filter_by(game_id=game.id, member=message.author_id)
        tx.execute(his.where(NoticeRow.asked_at.is_not(None)).values(asked_at=None))
    return None


def before_deadline(tx: Session, game: GameRow, now: datetime) -> Unanswered | None:
    """Those that a deadline must allow for."""
    rows = select(NoticeRow, LetterRow.sent_at).outerjoin(LetterRow)
    rows = rows.where(NoticeRow.game_id == game.id, NoticeRow.asked_at >= game.phase_since)
    answers = []
    for notice, sent_at in tx.execute(rows).all():
        if notice.member and notice.asked_at:
            answers.append(LateAnswer(notice.member, notice.asked_at, sent_at or now))
    return Unanswered(now, tuple(answers)) if answers else None
