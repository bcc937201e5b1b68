"""What the store and the hints can tell a game during a step."""

from functools import partial

from sqlalchemy import ColumnElement, false, select
from sqlalchemy.orm import Session

from service.hints.examiner import examine
from service.rules.findings import Findings, Specimen
from service.rules.surroundings import Fact, Surroundings
from service.store.tables import GameRow
from service.worker import word_lists


def surroundings(tx: Session, game: GameRow) -> Surroundings:
    others = (GameRow.forum == game.forum) & (GameRow.id != game.id)
    in_fete = (GameRow.fete == game.fete) | (GameRow.id == game.fete) if game.fete else false()
    return Surroundings(
        partial(_examine, tx, game.forum),
        partial(_recall, tx, others),
        partial(_recall, tx, others & in_fete),
    )


def _examine(tx: Session, forum: str, specimen: Specimen) -> Findings:
    return examine(specimen, word_lists.of_forum(tx, forum))


def _recall(tx: Session, among: ColumnElement[bool], kind: str) -> list[Fact]:
    games = select(GameRow.title, GameRow.summary).where(among).order_by(GameRow.id)
    return [
        Fact.model_validate(fact | {"source": title})
        for title, summary in tx.execute(games)
        for fact in summary.get("facts", [])
        if fact["kind"] == kind
    ]
