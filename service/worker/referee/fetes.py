"""Keeping each fête in step with its games: opening them, and passing their news on."""

from collections.abc import Collection, Sequence
from datetime import datetime

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from service.rules.catalog import game_type
from service.rules.core.events import Barred, News, Prize, Reported
from service.rules.core.open_record import OpenRecord
from service.rules.core.surroundings import BEDRIDDEN
from service.rules.games.fete import Fete, Item
from service.store.tables import HELD, GameRow, TopicRow
from service.worker import troubles
from service.worker.admin import opening
from service.worker.documents import record_of
from service.worker.forum_context import ForumContext
from service.worker.read import recovery
from service.worker.referee import ledger
from service.worker.send import outbox


def catch_up(context: ForumContext, now: datetime, held: Collection[int]) -> None:
    """Apart from the games' own transactions, so that a fête's trouble is not theirs."""
    changed = select(func.coalesce(GameRow.fete, GameRow.id)).filter_by(forum=context.name)
    with context.db.reading() as tx:
        fetes = set(tx.scalars(changed.where(GameRow.unreported)))
        fetes -= recovery.games(tx, context)
    for number in sorted(fetes):
        with troubles.contained(context, f"programme {number}", [number]) as tx:
            fete = tx.get_one(GameRow, number)
            _open_due(tx, context, fete, now)
            games = tx.scalars(select(GameRow).filter_by(fete=number).order_by(GameRow.id)).all()
            told = [game for game in games if _has_told_all(tx, context, game)]
            _report(tx, context, fete, told, now)
            _bar(tx, context, games, told, now, held)
            # A game that has ended untold may never change again, so it is looked at once more.
            awaited = {game.id for game in games if game.finished_at and game not in told}
            for row in (fete, *games):
                row.unreported = row.id in held or row.id in awaited


def _fete_in(row: GameRow) -> Fete:
    game = OpenRecord(record_of(row)).game
    assert isinstance(game, Fete)
    return game


def _open_due(tx: Session, context: ForumContext, fete: GameRow, now: datetime) -> None:
    for place, item in _fete_in(fete).due().items():
        game = opening.create(tx, context, _plan(fete, item, now), fete=fete.id)
        ledger.apply(tx, context, fete, Reported(now, place, News(ref=game.ref)))


def _plan(fete: GameRow, item: Item, now: datetime) -> opening.Plan:
    model = game_type(item.game).options_type
    options = model.model_validate(item.options)
    if isinstance(options.inscriptions, datetime) and options.inscriptions <= now:
        # The fête is running late, and nobody could sign up any more.
        usual = model.model_fields["inscriptions"].default
        options = options.model_copy(update={"inscriptions": usual})
    place = opening.Place(item.section, None)
    backstage = opening.Place(item.section, None) if options.coulisses else None
    arbiters = list(item.arbiters) or record_of(fete).arbiters
    return opening.Plan(
        item.game, item.title, item.speech, options, arbiters, place, backstage, now
    )


def _has_told_all(tx: Session, context: ForumContext, game: GameRow) -> bool:
    """A result is told in its own topic first, unless the game has ended without one."""
    if game.hold in HELD:
        return False
    untold = select(GameRow.id).filter_by(id=game.id).where(outbox.has_unposted_result())
    return tx.scalar(untold) is None or (
        bool(game.finished_at)
        and (_has_lost_a_topic(tx, context, game) or OpenRecord(record_of(game)).game.state.void)
    )


def _has_lost_a_topic(tx: Session, context: ForumContext, game: GameRow) -> bool:
    current = troubles.current(tx, context)
    return any(
        troubles.unreadable(topic) in current or troubles.unwritable(topic) in current
        for topic in tx.scalars(select(TopicRow.id).filter_by(game_id=game.id))
    )


def _report(
    tx: Session, context: ForumContext, fete: GameRow, games: Sequence[GameRow], now: datetime
) -> None:
    known = {news.ref: (place, news) for place, news in _fete_in(fete).state.news.items()}
    for game in games:
        label, winners = game_type(game.game).label, game.summary["winners"]
        news = News(
            ref=game.ref,
            tableau=game.tableau_post,
            over=game.finished_at is not None,
            prizes=[
                Prize(label=label(key), names=names) for key, names in winners.items() if names
            ],
        )
        place, before = known[game.ref]
        if news != before:
            ledger.apply(tx, context, fete, Reported(now, place, news))


def _bar(
    tx: Session,
    context: ForumContext,
    games: Sequence[GameRow],
    told: Sequence[GameRow],
    now: datetime,
    held: Collection[int],
) -> None:
    """Take whoever stayed down out of the other fights."""
    facts = (fact for game in told for fact in game.summary["facts"])
    bedridden = [fact["member"] for fact in facts if fact["kind"] == BEDRIDDEN]
    fights = [g for g in games if game_type(g.game).is_a_fight and g.id not in held]
    for fight in fights:
        for member in bedridden:
            if not fight.finished_at and member in fight.summary["in_play"]:
                ledger.apply(tx, context, fight, Barred(now, member))
