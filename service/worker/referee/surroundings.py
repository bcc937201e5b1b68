"""What the store and the hints can tell a game during a step."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from functools import partial

from sqlalchemy import ColumnElement, delete, false, select
from sqlalchemy.orm import Session

from service.hints.dictionaries import headwords
from service.hints.examiner import examine
from service.hints.phrases import KINDS, built_in
from service.rules.core.events import Event, Message, Revised
from service.rules.core.history.actions import Played
from service.rules.core.history.deeds import Amendment, Deed
from service.rules.core.marks import Findings, Specimen
from service.rules.core.surroundings import SHEET, Fact, Surroundings
from service.store.tables import DeedRow, GameRow, WordListRow
from service.versions import Upgrade, upgraded
from service.worker.community import sheets
from service.worker.referee.traces import Answers

# A game's history in the store: read only when the arbiter, or an answer, goes back.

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
    return {d.action.message.author.id: d.time for d in deeds if isinstance(d.action, Played)}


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


# What the store and the hints can tell a game during a step.

# A forum's word lists for the hints: its own where it has changed them, else the built-in ones.


def of_forum(tx: Session, forum: str) -> dict[str, Sequence[str]]:
    own = {row.kind: row.words for row in tx.scalars(select(WordListRow).filter_by(forum=forum))}
    return {kind: own[kind] if kind in own else built_in(kind) for kind in KINDS}


def keep(tx: Session, forum: str, lists: Mapping[str, Sequence[str]]) -> None:
    """A list that is left as it came goes on following the built-in one."""
    tx.execute(delete(WordListRow).filter_by(forum=forum))
    tx.add_all(
        WordListRow(forum=forum, kind=kind, words=list(words))
        for kind, words in lists.items()
        if list(words) != list(built_in(kind))
    )


# What the store and the hints can tell a game during a step.


def surroundings(
    tx: Session, game: GameRow, answers: Answers | None = None, event: Event | None = None
) -> Surroundings:
    """Whatever the game asks for is noted in `answers`."""
    answers = answers or Answers()
    others = (GameRow.forum == game.forum) & (GameRow.id != game.id)
    in_fete = (GameRow.fete == game.fete) | (GameRow.id == game.fete) if game.fete else false()
    said = event.now if isinstance(event, Revised) else event
    members = [said.author, *said.members.values()] if isinstance(said, Message) else []

    def recall(kind: str) -> list[Fact]:
        if kind != SHEET:
            return _recall(tx, others, answers.facts, kind)
        known = sheets.of_forum(tx, game.forum, apart_from=game)
        own = (known[member.id] for member in members if member.id in known)
        answers.facts[kind] = [
            Fact(kind=kind, member=c.member, value=c.sheet.model_dump()) for c in own
        ]
        return answers.facts[kind]

    return Surroundings(
        partial(_examine, tx, game.forum, answers.words),
        recall,
        partial(_recall, tx, others & in_fete, answers.fete_facts),
        dictionary=headwords,
        history=partial(read, tx, game),
    )


def _examine(
    tx: Session, forum: str, noted: dict[str, list[str] | None], specimen: Specimen
) -> Findings:
    lists = of_forum(tx, forum)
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
