"""Trouble that lasts: the admin and the game's arbiters hear of it once."""

from datetime import timedelta
from typing import Any

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from parsers.errors import Explained, located
from service.store.tables import Fate, GameRow, LetterRow, NoticeRow, TroubleRow
from service.worker.station import Station

FORUM = "forum"
INBOX = "inbox"
# Trouble began some time after the last good read; past this, the herald was simply not running.
_LONGEST_UNNOTICED = timedelta(minutes=15)


def unreadable(topic: int) -> str:
    return f"read topic {topic}"


def unwritable(topic: int) -> str:
    return f"write topic {topic}"


def uneditable(game: int) -> str:
    return f"write tableau {game}"


def unreachable(game: int | None, member: int) -> str:
    return f"write member {member} of {game}"


def unsettled(letter: int) -> str:
    return f"letter {letter}"


def faulty_input(message: int) -> str:
    return f"input {message}"


def report(
    tx: Session,
    station: Station,
    key: str,
    error: Explained,
    game: int | None = None,
    *,
    stops_clocks: bool = False,
    alert: bool = True,
    tell: str | None = None,
    patience: timedelta = timedelta(),
    **data: Any,
) -> None:
    """`tell` is the block of `arbiter.j2` that the arbiters get once it has lasted `patience`."""
    now = station.clock.now()
    row = tx.get_one(GameRow, game) if game else None
    matters = row is None or is_active(tx, row)
    trouble = find(tx, station, key)
    if trouble is None:
        trouble = TroubleRow(forum=station.name, game_id=game, key=key, since=now, told=False)
        tx.add(trouble)
        if matters and alert:
            station.alerts.append(located(row.ref if row else station.name, error))
    trouble.english, trouble.french, trouble.stops_clocks = (
        error.english,
        error.french,
        stops_clocks,
    )
    if row and stops_clocks:
        stop_clocks(tx, station, row)
    if row and matters and tell and not trouble.told and now >= trouble.since + patience:
        from service.worker import outbox

        trouble.told = True
        outbox.tell_arbiters(tx, station, row, tell, cause=error.french, **data)


def is_active(tx: Session, game: GameRow) -> bool:
    """Moderators lock and move the topics of finished games, which troubles nobody."""
    unsaid = select(NoticeRow.id).outerjoin(LetterRow).where(NoticeRow.game_id == game.id)
    unsaid = unsaid.where(
        LetterRow.id.is_(None) | LetterRow.fate.not_in((Fate.SENT, Fate.REJECTED))
    )
    return game.finished_at is None or tx.scalar(unsaid.limit(1)) is not None


def stop_clocks(tx: Session, station: Station, game: GameRow) -> None:
    if game.blocked_since is None and game.finished_at is None:
        now = station.clock.now()
        unnoticed = min(now - (station.row(tx).read_at or now), _LONGEST_UNNOTICED)
        game.blocked_since = station.forum_time(tx) - unnoticed


def find(tx: Session, station: Station, key: str) -> TroubleRow | None:
    return tx.scalar(select(TroubleRow).filter_by(forum=station.name, key=key))


def clear(tx: Session, station: Station, *keys: str) -> None:
    tx.execute(delete(TroubleRow).where(TroubleRow.forum == station.name, TroubleRow.key.in_(keys)))


def current(tx: Session, station: Station) -> dict[str, TroubleRow]:
    rows = tx.scalars(select(TroubleRow).filter_by(forum=station.name))
    return {trouble.key: trouble for trouble in rows}


def as_explained(error: Exception) -> Explained:
    """A bug, by its kind and place. Its own message might quote a secret, and is left out."""
    if isinstance(error, Explained):
        return error
    from traceback import extract_tb

    frame = extract_tb(error.__traceback__)[-1]
    bug = f"{type(error).__name__}, {frame.name}:{frame.lineno}"
    return Explained(
        f"Internal error ({bug}); nothing is lost and it will be tried again; please report it.",
        f"Erreur interne ({bug}) ; rien n’est perdu et je réessaierai ; merci de la signaler.",
    )
