"""Members' characteristics, as their games remember them and as arbiters have fixed them."""

from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from parsers.pages.model import Member
from service.rules.core.surroundings import CHARACTERISTICS, SHEET, Declaration, Sheet
from service.store.tables import GameRow, SheetRow, TraceRow
from service.worker.forum_context import ForumContext


@dataclass(frozen=True)
class Character:
    member: int
    name: str
    sheet: Sheet


class Given(NamedTuple):
    at: datetime
    name: str
    value: int
    was_played: bool


def of_forum(tx: Session, forum: str, apart_from: GameRow | None = None) -> dict[int, Character]:
    """By member. A game's own fête is set apart with it, since they share their figures."""
    rows = {row.member: row for row in tx.scalars(select(SheetRow).filter_by(forum=forum))}
    games = select(GameRow.id, GameRow.fete, GameRow.summary).filter_by(forum=forum)
    apart = {apart_from.id, apart_from.fete} - {None} if apart_from else set()
    names = {member: row.name for member, row in rows.items()}
    given: dict[int, list[Given]] = {member: [] for member in rows}
    for number, fete, summary in tx.execute(games.order_by(GameRow.id)):
        counts = apart.isdisjoint((number, fete)) and not summary.get("void")
        has_begun = not summary.get("is_signing_up")
        for fact in summary.get("facts", []) if counts else ():
            if fact["kind"] == CHARACTERISTICS:
                member, one = fact["member"], Declaration.model_validate(fact["value"])
                names[member] = summary["names"].get(str(member), names.get(member, ""))
                dated = (Given(one.given_at(k), k, n, has_begun) for k, n in one.values.items())
                given.setdefault(member, []).extend(dated)
    found = (_character(m, names[m], figures, rows.get(m)) for m, figures in given.items())
    return {one.member: one for one in found if one.sheet.values}


def _character(member: int, name: str, given: list[Given], row: SheetRow | None) -> Character:
    erased_at, fixed = (row.erased_at, row.fixed) if row else (None, {})
    kept = [one for one in given if erased_at is None or one.at > erased_at]
    kept.sort(key=lambda one: one.at)
    values = {one.name: one.value for one in kept}
    played = {one.name: one.value for one in kept if one.was_played}
    return Character(member, name, Sheet(values=values | fixed, fixed=list(fixed), played=played))


def fix(tx: Session, forum: str, member: Member, values: dict[str, int]) -> None:
    """With no values, he is free again."""
    row = tx.get(SheetRow, (forum, member.id)) or SheetRow(forum=forum, member=member.id)
    row.name, row.fixed = member.name, values
    tx.add(row)


def erase(tx: Session, context: ForumContext, member: int) -> bool:
    """With the copies that his games were given. Whether he had one."""
    if member not in of_forum(tx, context.name):
        return False
    latest = tx.scalar(select(func.max(GameRow.last_event_at)).filter_by(forum=context.name))
    now = max(filter(None, (latest, context.forum_time(tx))))  # the forum's clock may be ahead
    tx.merge(SheetRow(forum=context.name, member=member, name="", fixed={}, erased_at=now))
    copies = select(TraceRow).filter_by(kind=f"facts {SHEET}").join(GameRow)
    for trace in tx.scalars(copies.where(GameRow.forum == context.name)):
        trace.body = {"answer": [f for f in trace.body["answer"] if f["member"] != member]}
    return True
