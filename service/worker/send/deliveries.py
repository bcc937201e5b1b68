"""Telling each game what has gone out, which starts its clocks."""

from sqlalchemy import select

from service.rules.core.events import Delivered
from service.store.tables import GameRow, LetterRow
from service.worker import troubles
from service.worker.referee import ledger
from service.worker.send import outbox
from service.worker.station import Station


def tell_games(station: Station) -> None:
    """Apart from the record of the letter's fate, which a bug in a game must not undo."""
    with station.db.reading() as tx:
        untold = select(LetterRow).filter_by(forum=station.name, untold=True)
        letters = tx.scalars(untold.order_by(LetterRow.id)).all()
    for letter in letters:
        games = [letter.game_id] if letter.game_id else []
        with troubles.contained(
            station, f"delivery {letter.game_id}", games, stops_clocks=True
        ) as tx:
            tx.get_one(LetterRow, letter.id).untold = False
            event = Delivered(
                letter.sent_at or letter.written_at,
                frozenset(letter.announces),
                outbox.owing(tx, letter.game_id),
                letter.seen_from,
                letter.written_at if station.settings.by_hand else None,
            )
            ledger.apply(tx, station, tx.get_one(GameRow, letter.game_id), event)
