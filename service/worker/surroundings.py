"""What the store and the hints can tell a game during a step."""

from functools import partial

from sqlalchemy import select
from sqlalchemy.orm import Session

from service.hints.examiner import examine
from service.rules.findings import Findings, Specimen
from service.rules.surroundings import Fact, Surroundings
from service.store.tables import GameRow
from service.worker import word_lists


def surroundings(tx: Session, game: GameRow) -> Surroundings:
    return Surroundings(partial(_examine, tx, game.forum), partial(_recall, tx, game))


def _examine(tx: Session, forum: str, specimen: Specimen) -> Findings:
    return examine(specimen, word_lists.of_forum(tx, forum))


def _recall(tx: Session, game: GameRow, kind: str) -> list[Fact]:
    others = select(GameRow.title, GameRow.summary).filter_by(forum=game.forum)
    return [
        Fact.model_validate(fact | {"source": title})
        for title, summary in tx.execute(others.where(GameRow.id != game.id).order_by(GameRow.id))
        for fact in summary.get("facts", [])
        if fact["kind"] == kind
    ]
