"""Whether the herald is doing its work on each forum, and when its admin must hear that not."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from parsers.errors import Explained, _, located
from service.store.tables import HELD, GameRow, TroubleRow
from service.worker import troubles
from service.worker.forum_context import ForumContext

# A forum that fails now and then is worth one alert in this time.
_CALM = timedelta(days=1)
_UNREAD = "A forum is not being read: see that the worker runs; `heraut status` gives the cause."
_UNWRITTEN = "Writes to a forum keep failing: `heraut status` gives the forum's own answer."
_HELD = "A game is held after a restore: its arbiter must answer `rattraper` or `arrêter`."
_OVERDUE = "A deadline is past and has not fallen: `heraut status` names the game and the cause."
_NO_KNOWN_CAUSE = Explained(_("Run `heraut tick --verbose`, and report what it says."))


@dataclass(frozen=True)
class Problem:
    """`summary` names no forum, game or member; `cause` may."""

    summary: str
    cause: Explained
    game: GameRow | None = None


def problems(tx: Session, context: ForumContext) -> Iterator[Problem]:
    """What players are suffering from now, as against a passing failure."""
    if context.settings.by_hand:
        return
    since = context.clock.now() - context.config.unread_limit
    lasting = tx.scalars(select(TroubleRow).filter_by(forum=context.name)).all()
    if late := is_late(tx, context):
        trouble = next((t for t in lasting if t.key == troubles.FORUM), None)
        yield Problem(_UNREAD, _words_of(trouble) if trouble else unread(context))
    for trouble in lasting:
        game = tx.get_one(GameRow, trouble.game_id) if trouble.game_id else None
        if game and not troubles.is_active(tx, game):
            continue
        if game and game.hold in HELD and trouble.key == troubles.held(game.id):
            yield Problem(_HELD, _words_of(trouble), game)
        elif troubles.is_unposted(trouble.key) and (trouble.stops_clocks or trouble.since < since):
            yield Problem(_UNWRITTEN, _words_of(trouble), game)
    overdue = GameRow.ends_at < context.forum_time(tx) - context.config.unread_limit
    running = select(GameRow).filter_by(forum=context.name, finished_at=None, hold=None)
    for game in () if late else tx.scalars(running.where(overdue)):
        cause = next((_words_of(t) for t in lasting if t.game_id == game.id), _NO_KNOWN_CAUSE)
        both = Explained(_("Its deadline is past and has not fallen. {cause}", cause=cause))
        yield Problem(_OVERDUE, both, game)


def _words_of(trouble: TroubleRow) -> Explained:
    return Explained(trouble)


def is_late(tx: Session, context: ForumContext) -> bool:
    """One that was never read is late only once something has waited for it."""
    if context.settings.by_hand:
        return False
    first_game = select(func.min(GameRow.opened_at)).filter_by(forum=context.name)
    trouble = troubles.current(tx, context).get(troubles.FORUM)
    since = context.row(tx).read_at or tx.scalar(first_game) or (trouble.since if trouble else None)
    return since is not None and context.clock.now() - since > context.config.unread_limit


def unread(context: ForumContext) -> Explained:
    minutes = f"{context.config.unread_limit.total_seconds() / 60:g}"
    return Explained(
        _(
            "Not read for over {minutes} min; check that `heraut tick` or `heraut serve` runs.",
            minutes=minutes,
        )
    )


def alert_once(context: ForumContext, error: Explained, *, needs_a_person: bool) -> None:
    """Of trouble with the whole forum. After a recent alert, only if it lasts."""
    now = context.clock.now()
    with context.db.writing() as tx:
        since = troubles.report(tx, context, troubles.FORUM, error, alert=False)
        row, trouble = context.row(tx), troubles.current(tx, context)[troubles.FORUM]
        was_calm = row.alerted_at is None or now - row.alerted_at > _CALM
        lasts = now - since > context.config.unread_limit
        if needs_a_person or (not trouble.told and (was_calm or lasts)):
            trouble.told, row.alerted_at = True, now
            context.alerts.append(located(context.name, error))


def standing(context: ForumContext) -> Explained | None:
    with context.db.reading() as tx:
        trouble = troubles.current(tx, context).get(troubles.FORUM)
    return located(context.name, _words_of(trouble)) if trouble else None
