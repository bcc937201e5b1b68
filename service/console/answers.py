"""The herald's answer to a form, shown on the page that follows it."""

from dataclasses import dataclass

from flask import request
from sqlalchemy import select
from sqlalchemy.orm import Session

from service.console.access import is_own, visitor
from service.rules.core.notices import Kind, Notice
from service.store.tables import EntryRow, GameRow, MessageRow
from service.worker.documents import notices_in
from service.worker.send.composing import scribe_of
from service.writing.scribe import Scribe

ANSWER = "fait"


@dataclass(frozen=True)
class Answer:
    """`text` is BBCode."""

    game: GameRow
    text: str
    has_refusal: bool


def last_answer(tx: Session) -> Answer | None:
    """The address holds only a number, so that no link can put words in the herald's mouth."""
    number = request.args.get(ANSWER, "")
    if not number.isdecimal() or len(number) > 12:
        return None
    own = select(EntryRow).join(MessageRow).where(MessageRow.author_id == visitor().member.id)
    entry = tx.scalar(own.where(MessageRow.id == int(number)))
    game = tx.get(GameRow, entry.game_id) if entry else None
    if entry is None or game is None or not is_own(game):
        return None
    notices = notices_in(entry)
    text = worded(scribe_of(tx, visitor().station, game), notices)
    return Answer(game, text, any(notice.kind is Kind.REFUSAL for notice in notices))


def worded(scribe: Scribe, notices: list[Notice]) -> str:
    """Without the examples that a refusal gives to copy."""
    bare: dict[str, list[str]] = {"examples": [], "commands": []}
    texts = (scribe.render(n.template, {**n.data, **bare}, n.turn) for n in notices)
    return "\n".join(filter(None, texts))
