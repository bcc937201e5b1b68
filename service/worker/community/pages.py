"""The posts that belong to no game: which there are, and which are due. `publishing` sends them."""

from typing import Any

from sqlalchemy import Select, select, update
from sqlalchemy.orm import Session

from service.store.tables import GameRow, PageRow
from service.worker.forum_context import ForumContext

HALL_OF_FAME = "palmares"
COMMON_RULES = "rules common"


def touch(tx: Session, context: ForumContext, key: str) -> None:
    """What it says may have changed."""
    page = update(PageRow).filter_by(forum=context.name, key=key, due_at=None)
    tx.execute(page.values(due_at=context.clock.now()))


def due(context: ForumContext) -> Select[PageRow]:
    pages = select(PageRow).filter_by(forum=context.name)
    return pages.where(PageRow.due_at <= context.clock.now())


def without_rules(context: ForumContext) -> Select[GameRow]:
    games = select(GameRow).filter_by(forum=context.name, finished_at=None, rules=None)
    return games.where(GameRow.tableau_post.is_not(None))


def work(context: ForumContext) -> list[Select[Any]]:
    queries: list[Select[Any]] = [due(context).with_only_columns(PageRow.key)]
    if context.settings.post_rules:
        queries.append(without_rules(context).with_only_columns(GameRow.id))
    return queries


def post_of(tx: Session, forum: str, key: str | None) -> int | None:
    page = tx.get(PageRow, (forum, key)) if key else None
    return page.post if page else None


def rules_of(tx: Session, game: GameRow) -> dict[str, int | None]:
    own, common = (post_of(tx, game.forum, key) for key in (game.rules, COMMON_RULES))
    return {"own": own, "common": common}
