"""Whether each forum is being read, and when its admin must hear that it is not."""

from datetime import timedelta

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from parsers.errors import Explained, located
from service.store.tables import GameRow
from service.worker import troubles
from service.worker.station import Station

# A forum that fails now and then is worth one alert in this time.
_CALM = timedelta(days=1)


def is_late(tx: Session, station: Station) -> bool:
    """One that was never read is late only once something has waited for it."""
    if station.settings.by_hand:
        return False
    first_game = select(func.min(GameRow.opened_at)).filter_by(forum=station.name)
    trouble = troubles.current(tx, station).get(troubles.FORUM)
    since = station.row(tx).read_at or tx.scalar(first_game) or (trouble.since if trouble else None)
    return since is not None and station.clock.now() - since > station.config.unread_limit


def unread(station: Station) -> Explained:
    minutes = f"{station.config.unread_limit.total_seconds() / 60:g}"
    return located(
        station.name,
        Explained(
            f"Not read for over {minutes} min; check that `heraut tick` or `heraut serve` runs.",
            f"Pas de lecture depuis plus de {minutes} min ; vérifiez que « heraut tick » ou "
            "« heraut serve » tourne.",
        ),
    )


def alert_once(station: Station, error: Explained, *, needs_a_person: bool) -> None:
    """Of trouble with the whole forum. After a recent alert, only if it lasts."""
    now = station.clock.now()
    with station.db.writing() as tx:
        since = troubles.report(tx, station, troubles.FORUM, error, alert=False)
        row, trouble = station.row(tx), troubles.current(tx, station)[troubles.FORUM]
        was_calm = row.alerted_at is None or now - row.alerted_at > _CALM
        lasts = now - since > station.config.unread_limit
        if needs_a_person or (not trouble.told and (was_calm or lasts)):
            trouble.told, row.alerted_at = True, now
            station.alerts.append(located(station.name, error))


def standing(station: Station) -> Explained | None:
    with station.db.reading() as tx:
        trouble = troubles.current(tx, station).get(troubles.FORUM)
    return located(station.name, Explained(trouble.english, trouble.french)) if trouble else None
