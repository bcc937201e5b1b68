"""What the store and the hints can tell a game during a step."""

from functools import partial

from sqlalchemy import ColumnElement, false, select
from sqlalchemy.orm import Session

from service.hints.dictionaries import headwords
from service.hints.examiner import examine
from service.hints.lists import built_in
from service.rules.core.findings import Findings, Specimen
from service.rules.core.surroundings import Fact, Surroundings
from service.store.tables import GameRow
from service.worker.referee import histories, word_lists
from service.worker.referee.traces import Answers


def surroundings(tx: Session, game: GameRow, answers: Answers | None = None) -> Surroundings:
    """Whatever the game asks for is noted in `answers`."""
    answers = answers or Answers()
    others = (GameRow.forum == game.forum) & (GameRow.id != game.id)
    in_fete = (GameRow.fete == game.fete) | (GameRow.id == game.fete) if game.fete else false()
    return Surroundings(
        partial(_examine, tx, game.forum, answers.words),
        partial(_recall, tx, others, answers.facts),
        partial(_recall, tx, others & in_fete, answers.fete_facts),
        dictionary=headwords,
        history=partial(histories.read, tx, game),
    )


def _examine(
    tx: Session, forum: str, noted: dict[str, list[str] | None], specimen: Specimen
) -> Findings:
    lists = word_lists.of_forum(tx, forum)
    for kind, words in lists.items():
        noted[kind] = None if words is built_in(kind) else list(words)
    return examine(specimen, lists)


def _recall(
    tx: Session, among: ColumnElement[bool], noted: dict[str, list[Fact]], kind: str
) -> list[Fact]:
    games = select(GameRow.title, GameRow.summary).where(among).order_by(GameRow.id)
    noted[kind] = [
        Fact.model_validate(fact | {"source": title})
        for title, summary in tx.execute(games)
        for fact in summary.get("facts", [])
        if fact["kind"] == kind
    ]
    return noted[kind]
