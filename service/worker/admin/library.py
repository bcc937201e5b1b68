"""The games that a forum can open by name: the herald's, the ready ones, and its own."""

from functools import cache

from sqlalchemy import select
from sqlalchemy.orm import Session

from parsers.errors import Invalid, _
from parsers.moves.form import game_name
from service.rules.catalog import GAMES, RESERVED, game_id
from service.store.tables import KeptGameRow
from service.worker.admin import game_files
from service.worker.admin.game_files import GameFile

MOST_KEPT = 200


@cache
def ready() -> dict[str, GameFile]:
    return {name: game_files.read_game_file(name) for name in game_files.READY}


def kept(tx: Session, forum: str, *, removed: bool = False) -> dict[str, GameFile]:
    rows = select(KeptGameRow).filter_by(forum=forum, removed=removed).order_by(KeptGameRow.name)
    return {row.name: game_files.from_document(row.document) for row in tx.scalars(rows)}


def all_games(tx: Session, forum: str) -> dict[str, GameFile]:
    """A forum's own game takes the place of a ready one of that name."""
    own = kept(tx, forum)
    left = {name: file for name, file in ready().items() if game_name(name) not in own}
    return {name: GameFile(name) for name in GAMES} | own | left


def name_among(games: dict[str, GameFile], written: str) -> str | None:
    wanted = game_id(game_name(written))
    by_name = (name for name in games if game_name(name) == wanted)
    by_title = (name for name, file in games.items() if file.name == wanted != "")
    return next(by_name, None) or next(by_title, None)


def find(tx: Session, forum: str, written: str) -> GameFile | None:
    games = all_games(tx, forum)
    return games.get(name_among(games, written) or "")


def keep(tx: Session, forum: str, file: GameFile, replacing: str | None = None) -> None:
    names = tx.scalars(select(KeptGameRow.name).filter_by(forum=forum, removed=False)).all()
    if not file.name or game_id(file.name) in RESERVED:
        raise Invalid(_("titre: that name is the herald's own; add a word to it."))
    if file.name != replacing and file.name in names:
        raise Invalid(_("titre: another of your games has that name; choose another."))
    if replacing is None and len(names) >= MOST_KEPT:
        raise Invalid(_("A forum keeps at most {most} games; remove one.", most=MOST_KEPT))
    if replacing not in (None, file.name):
        tx.delete(tx.get_one(KeptGameRow, (forum, replacing)))
    tx.merge(KeptGameRow(forum=forum, name=file.name, document=file.document(), removed=False))
