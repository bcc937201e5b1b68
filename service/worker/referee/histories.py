"""A game's history in the store: read only when the arbiter, or an answer, goes back."""

from datetime import datetime

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from service.rules.core.history.actions import Played
from service.rules.core.history.deeds import Amendment, Deed
from service.store.tables import DeedRow, GameRow
from service.versions import Upgrade, upgraded

# One function for each change in the form of a deed or of a move, oldest first.
DEED_UPGRADES: tuple[Upgrade, ...] = ()
_LATEST = 200


def read(tx: Session, game: GameRow) -> list[Deed]:
    query = select(DeedRow.body, DeedRow.version).filter_by(game_id=game.id).order_by(DeedRow.id)
    return [Deed.model_validate(upgraded(*row, DEED_UPGRADES)) for row in tx.execute(query)]


def last_moves(tx: Session, game: GameRow) -> dict[int, datetime]:
    """When each member last made a move, or had one entered for him, among the latest deeds."""
    query = select(DeedRow.body, DeedRow.version).filter_by(game_id=game.id)
    latest = tx.execute(query.order_by(DeedRow.id.desc()).limit(_LATEST)).all()
    bodies = (upgraded(body, version, DEED_UPGRADES) for body, version in reversed(latest))
    deeds = map(Deed.model_validate, bodies)
    return {d.action.said.author.id: d.time for d in deeds if isinstance(d.action, Played)}


def amend(tx: Session, game: GameRow, amendment: Amendment) -> None:
    if amendment.keeps is not None:
        ids = select(DeedRow.id).filter_by(game_id=game.id).order_by(DeedRow.id)
        if (first := tx.scalar(ids.offset(amendment.keeps).limit(1))) is not None:
            tx.execute(delete(DeedRow).where(DeedRow.game_id == game.id, DeedRow.id >= first))
    version = len(DEED_UPGRADES) + 1
    for deed in amendment.added:
        body = deed.model_dump(mode="json", exclude_defaults=True)
        body["action"]["kind"] = deed.action.kind
        tx.add(DeedRow(game_id=game.id, version=version, body=body))
