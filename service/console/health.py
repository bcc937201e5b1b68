"""How the herald is doing: its last good read of each forum, its outbox and its troubles."""

from zoneinfo import ZoneInfo

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue
from sqlalchemy import select

from service.console.access import herald, own_games, visitor
from service.hints.examiner import hints_off
from service.store.tables import GameRow, TroubleRow
from service.worker import troubles
from service.worker.admin import health
from service.worker.herald import Herald
from service.worker.send import outbox
from service.writing.environment import moment

pages = Blueprint("health", __name__)


def next_needed(herald: Herald) -> str | None:
    """When some game next needs the herald, in French."""
    forums = [name for name, forum in herald.config.forums.items() if not forum.by_hand]
    running = select(GameRow.ends_at, GameRow.nudge_at, GameRow.forum).filter_by(finished_at=None)
    with herald.db.reading() as tx:
        games = tx.execute(running.where(GameRow.forum.in_(forums))).all()
        has_mail = any(outbox.unsent(tx, name).total() for name in forums)
    times = [(time, forum) for *both, forum in games for time in both if time]
    if has_mail or (times and min(times)[0] <= herald.clock.now()):
        return "en ce moment"
    if not times:
        return None
    time, forum = min(times)
    return f"le {moment(str(time), ZoneInfo(herald.config.zone_of(forum)), seconds=False)}"


@pages.get("/health")
def probe() -> ResponseReturnValue:
    """For a monitor, with no login: so it names no forum."""
    with herald().db.reading() as tx:
        contexts = [herald().context(name) for name in herald().config.forums]
        late = sum(health.is_late(tx, context) for context in contexts)
        found = sorted({p.summary for context in contexts for p in health.problems(tx, context)})
    if found:
        return {"ok": False, "late_forums": late, "problems": found}, 503
    return {"ok": True, "late_forums": 0}


@pages.get("/sante")
def show() -> str:
    """Of other forums and other arbiters' games, only counts: a trouble may name a player."""
    here, now = visitor().context.name, herald().clock.now()
    with herald().db.reading() as tx:
        own = {game.id: game for game in own_games(tx)}
        lasting = [
            trouble
            for trouble in tx.scalars(select(TroubleRow).order_by(TroubleRow.since))
            if trouble.game_id is None
            or troubles.is_active(tx, tx.get_one(GameRow, trouble.game_id))
        ]
        forums = [
            {
                "name": name,
                "row": (row := herald().context(name).row(tx)),
                "by_hand": settings.by_hand,
                "is_late": (row.read_at is None and not settings.by_hand)
                or health.is_late(tx, herald().context(name)),
                "is_ill": any(health.problems(tx, herald().context(name))),
                "is_resting": row.retry_at is not None and row.retry_at > now,
                "unsent": outbox.unsent(tx, name).total(),
                "troubles": sum(trouble.forum == name for trouble in lasting),
            }
            for name, settings in herald().config.forums.items()
        ]
        unsent = outbox.unsent(tx, here)
        found = health.problems(tx, visitor().context)
        told = {trouble.french for trouble in lasting}
        overdue = [p for p in found if p.game and p.game.id in own and p.cause.french not in told]
    return render_template(
        "health.html",
        forums=forums,
        unsent=[(game, unsent[number]) for number, game in own.items() if unsent[number]],
        troubles=[
            (trouble, own.get(trouble.game_id or 0))
            for trouble in lasting
            if trouble.forum == here and (trouble.game_id is None or trouble.game_id in own)
        ],
        overdue=overdue,
        hints_off=hints_off(),
    )
