"""Players whom the forum still counts as new, and who most often may send no PM."""

from sqlalchemy import select

from service.forums.errors import ForumError, is_forum_wide
from service.store.tables import GameRow
from service.worker.forum_context import ForumContext


def look(context: ForumContext) -> None:
    """Once for each player of each game. He can read a PM, and hears what to do by one."""
    if not context.dialect.limits_new_members:
        return
    with context.db.reading() as tx:
        running = select(GameRow.id, GameRow.summary, GameRow.vetted)
        games = tx.execute(running.filter_by(forum=context.name, finished_at=None)).all()
    for game in games:
        players = set(game.summary["members"]) - set(game.summary["arbiters"])
        for member in sorted(players - set(game.vetted)):
            try:
                is_new = member > 0 and context.forum.is_new_member(member)
            except ForumError as error:
                if is_forum_wide(error):
                    raise
                is_new = False
            _note(context, game.id, member, is_new=is_new)


def _note(context: ForumContext, game_id: int, member: int, *, is_new: bool) -> None:
    from service.rules.core.notices import Kind, Notice  # not for an idle tick to load
    from service.worker.send import outbox

    with context.db.writing() as tx:
        game = tx.get_one(GameRow, game_id)
        game.vetted = [*game.vetted, member]
        if is_new:
            notice = Notice(to=member, kind=Kind.REFUSAL, template="private#new_member")
            outbox.put(tx, context, game, [notice])
            name = game.summary["names"].get(str(member), f"membre n° {member}")
            outbox.tell_arbiters(tx, context, game, "new_member", name=name)
