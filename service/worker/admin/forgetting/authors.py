"""Who is meant, among those that the store knows."""

from collections.abc import Iterator
from dataclasses import dataclass

from sqlalchemy import ColumnElement, select
from sqlalchemy.orm import Session

from parsers.errors import Invalid
from parsers.french.folding import fold
from service.store.tables import GameRow, MemberRow, MessageRow
from service.worker.referee import traces


@dataclass(frozen=True)
class Author:
    """A guest has no `id`. `names` are all that he has gone by, the latest last.

    `number` is what an admin calls him by. On a relay `id` is the herald's own, and would pass
    for another member's on the forum.
    """

    id: int | None
    number: str | None
    names: tuple[str, ...]

    def __str__(self) -> str:
        return f"{self.names[-1]} ({self.number or '—'})"

    def wrote(self, message: MessageRow) -> bool:
        return message.author_id == self.id and (bool(self.id) or message.author in self.names)

    @property
    def messages(self) -> ColumnElement[bool]:
        own = MessageRow.author_id == self.id
        return own if self.id else own & MessageRow.author.in_(self.names)


def find(tx: Session, forum: str, written: str) -> Author:
    """By his id or his whole name, as the store has them. The exact spelling comes first."""
    everyone = list(_everyone(tx, forum))
    written = written.strip()
    exactly = [one for one in everyone if written in (one.number, *one.names)]
    found = exactly or [one for one in everyone if fold(written) in map(fold, one.names)]
    if len(found) > 1:
        listed = ", ".join(map(str, found))
        raise Invalid(
            f"Several members answer to {written!r}; give another name, or an id: {listed}.",
            f"« {written} » désigne plusieurs membres ; donnez un autre nom, ou un numéro : "
            f"{listed}.",
        )
    if not found:
        raise Invalid(
            f"Nothing is stored under {written!r} on {forum}; give his whole name, or his id.",
            f"Rien n’est gardé sous « {written} » pour {forum} ; donnez son nom entier, ou son "
            "numéro.",
        )
    return found[0]


def _everyone(tx: Session, forum: str) -> Iterator[Author]:
    stored = select(MessageRow.author_id, MessageRow.author).filter_by(forum=forum)
    summaries = tx.scalars(select(GameRow.summary).filter_by(forum=forum))
    seated = [(int(member), name) for one in summaries for member, name in one["names"].items()]
    # An arbiter may have entered moves for someone who never wrote, and has since left the game.
    given = traces.given_by_arbiters(tx, forum).values()
    named = [(member.id, member.name) for said in given for member in said.members.values()]
    names: dict[int | str, dict[str, None]] = {}
    for member, name in [*named, *seated, *tx.execute(stored.order_by(MessageRow.id))]:
        known = names.setdefault(member or name, {})
        known.pop(name, None)
        known[name] = None
    roll = tx.scalars(select(MemberRow).filter_by(forum=forum))
    on_relay = {row.id: row.number or f"r{row.id}" for row in roll}
    for key, borne in names.items():
        if isinstance(key, int):
            yield Author(key, str(on_relay.get(key, key)), tuple(borne))
        else:
            yield Author(None, None, tuple(borne))
