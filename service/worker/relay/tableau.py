"""The tableau of a relayed game: where it stands, and its text when it must be copied again."""

import hashlib

from sqlalchemy import select
from sqlalchemy.orm import Session

from service.store.tables import GameRow, LetterRow
from service.worker import composing, outbox
from service.worker.references import signed
from service.worker.relay import Unfit
from service.worker.station import Station


def digest_of(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def changed(tx: Session, station: Station, game: GameRow) -> str | None:
    """Its new text, unless that would tell a result before the post that announces it."""
    early = select(GameRow.id).filter_by(id=game.id).where(outbox.has_unposted_result())
    if game.tableau_post is None or tx.scalar(early):
        return None
    first = select(LetterRow.reference).filter_by(game_id=game.id, is_tableau=True)
    tableau = composing.scribe_of(tx, station, game).tableau(station.clock.now())
    # With its first reference, by which a saved page will show it to be the herald's.
    text = signed(tableau, tx.scalars(first).one())
    return None if digest_of(text) == game.tableau_digest else text


def post_at(station: Station, written: str) -> int:
    is_number = written.isdecimal() and len(written) < 10
    if post := int(written) if is_number else station.dialect.post_in(written):
        return post
    raise Unfit(
        f"« {written} » n’est pas l’adresse d’un message de ce forum. Prenez celle où mène le "
        "titre du message, ou la petite icône près de sa date."
    )
