"""Members' characteristics, as their games remember them and as arbiters have fixed them."""

from dataclasses import dataclass
from datetime import datetime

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


def of_forum(tx: Session, forum: str, apart_from: GameRow | None = None) -> dict[int, Character]:
    """By member. A game's own fête is set apart with it, since they share their figures."""
    rows = {row.member: row for row in tx.scalars(select(SheetRow).filter_by(forum=forum))}
    games = select(GameRow.id, GameRow.fete, GameRow.summary).filter_by(forum=forum)
    apart = {apart_from.id, apart_from.fete} - {None} if apart_from else set()
    names = {member: row.name for member, row in rows.items()}
    given: dict[int, list[tuple[datetime, str, int]]] = {member: [] for member in rows}
    for number, fete, summary in tx.execute(games.order_by(GameRow.id)):
        for fact in summary.get("facts", []) if apart.isdisjoint((number, fete)) else ():
            if fact["kind"] == CHARACTERISTICS:
                member, one = fact["member"], Declaration.model_validate(fact["value"])
                names[member] = summary["names"].get(str(member), names.get(member, ""))
                dated = ((one.given_at(name), name, n) for name, n in one.values.items())
                given.setdefault(member, []).extend(dated)
    found = (_character(m, names[m], figures, rows.get(m)) for m, figures in given.items())
    return {one.member: one for one in found if one.sheet.values}


def _character(
    member: int, name: str, given: list[tuple[datetime, str, int]], row: SheetRow | None
) -> Character:
    erased_at, fixed = (row.erased_at, row.fixed) if row else (None, {})
    dated = sorted(given, key=lambda one: one[0])
    values = {key: value for at, key, value in dated if erased_at is None or at > erased_at}
    return Character(member, name, Sheet(values=values | fixed, fixed=list(fixed)))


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
