"""Which topic a number or an address names, if a game may be played there."""

from sqlalchemy import select
from sqlalchemy.orm import Session

from parsers.errors import Invalid
from service.store.tables import GameRow, TopicRow
from service.worker.station import Station


def free_topic(tx: Session, station: Station, written: str, taken: int | None = None) -> int:
    """The topic of that number or address, if no game is being played in it."""
    number = (
        int(written)
        if written.isdecimal() and len(written) < 10
        else station.dialect.topic_in(written)
    )
    if not number:
        raise Invalid(
            f"topic: {written!r} is neither a topic's number nor its address on this forum.",
            f"sujet : « {written} » n’est ni le numéro ni l’adresse d’un sujet de ce forum.",
        )
    live = select(GameRow.id).join(TopicRow).where(GameRow.finished_at.is_(None))
    in_use = tx.scalar(live.where(GameRow.forum == station.name, TopicRow.number == number))
    if in_use or number == taken:
        raise Invalid(
            f"topic: topic {number} already holds a game; choose another.",
            f"sujet : le sujet {number} sert déjà à une partie ; choisissez-en un autre.",
        )
    return number
