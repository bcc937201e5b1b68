"""Who may use the console: a forum's organisers, and the arbiters of its games."""

from sqlalchemy import select
from sqlalchemy.orm import Session

from parsers.pages.model import Member
from service.store import passes
from service.store.tables import GameRow
from service.worker.forum_context import ForumContext


def staff(tx: Session, context: ForumContext) -> dict[int, str]:
    pinned = context.row(tx).organisers
    names = {pinned[name]: name for name in context.settings.organisers if name in pinned}
    summaries = select(GameRow.summary).filter_by(forum=context.name).order_by(GameRow.id)
    for summary in tx.scalars(summaries):
        names |= {arbiter: summary["names"][str(arbiter)] for arbiter in summary["arbiters"]}
    return names


def issue_link(tx: Session, context: ForumContext, member: Member, token: str) -> None:
    passes.issue(tx, token, context.name, member, context.clock.now(), is_link=True)
