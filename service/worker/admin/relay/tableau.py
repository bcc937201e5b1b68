"""The tableau of a relayed game: where it stands, and its text when it must be copied again."""

import hashlib
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from sqlalchemy import select
from sqlalchemy.orm import Session

from service.rules.core.sitting import Sitting
from service.store.tables import GameRow, LetterRow, NoticeRow
from service.worker.admin.relay import Unfit
from service.worker.documents import record_of
from service.worker.references import signed
from service.worker.send import composing, outbox
from service.worker.station import Station
from service.writing.french import moment

# Clocks start when letters are ticked, a little after a tableau was worded.
_SLACK = timedelta(minutes=30)


def changed(tx: Session, station: Station, game: GameRow) -> tuple[str, str] | None:
    """Its new text, and the stamp to keep once it is copied. It is carried after the letters."""
    unworded = select(NoticeRow.id).filter_by(game_id=game.id).where(outbox.WAITING)
    if game.tableau_post is None or tx.scalar(unworded.where(outbox.IS_RESULT).limit(1)):
        return None
    text, stamp = _as_of(tx, station, game, station.clock.now())
    (words, ends), (had, told) = stamp.split(), [*(game.tableau_digest or "").split(), "", ""][:2]
    if words == had and told.isdecimal() and 0 <= int(ends) - int(told) <= _SLACK.total_seconds():
        return None
    first = select(LetterRow.reference).filter_by(game_id=game.id, is_tableau=True)
    # With its first reference, by which a saved page will show it to be the herald's.
    return signed(text, tx.scalars(first).one()), stamp


def stamp_of_first(tx: Session, station: Station, game: GameRow, letter: LetterRow) -> str | None:
    text, stamp = _as_of(tx, station, game, letter.written_at)
    return stamp if letter.text.startswith(text) else None


def _as_of(tx: Session, station: Station, game: GameRow, now: datetime) -> tuple[str, str]:
    """The stamp is a digest of all but its deadlines, then the last of those."""
    text = words = str(composing.scribe_of(tx, station, game).tableau(now))
    deadlines = [wait["deadline"] for wait in Sitting(record_of(game)).awaited(now)]
    for deadline in deadlines:
        words = words.replace(moment(deadline, ZoneInfo(station.zone)), "")
    last = max((datetime.fromisoformat(one).timestamp() for one in deadlines), default=0)
    return text, f"{hashlib.sha256(words.encode()).hexdigest()[:32]} {last:.0f}"


def post_at(station: Station, written: str) -> int:
    is_number = written.isdecimal() and len(written) < 10
    if post := int(written) if is_number else station.dialect.post_in(written):
        return post
    raise Unfit(
        f"« {written} » n’est pas l’adresse d’un message de ce forum. Prenez celle où mène le "
        "titre du message, ou la petite icône près de sa date."
    )
