"""Who is who, with no forum to ask: by name, and by the forum's id once a page has shown it."""

from collections.abc import Iterable

from rapidfuzz.distance import OSA
from sqlalchemy import select
from sqlalchemy.orm import Session

from parsers.french.folding import fold, plain_punctuation, tidy
from parsers.french.names import Names, untitled
from parsers.pages.model import Member
from service.store.tables import GameRow, MemberRow, MessageRow
from service.worker.admin.relay import Unfit
from service.worker.admin.staff import staff
from service.worker.forum_context import ForumContext

LONGEST_NAME = 100
_LONG_NAME = 8


class MemberList:
    """A forum's members. A name that was only tried, or whose paste was withdrawn, is nobody's."""

    def __init__(self, tx: Session, context: ForumContext) -> None:
        self._tx = tx
        self._forum = context.name
        self._staff = staff(tx, context)
        members = select(MemberRow).filter_by(forum=context.name).order_by(MemberRow.id)
        self._rows = list(tx.scalars(members))
        authors = select(MessageRow.author_id).filter_by(forum=context.name).distinct()
        self._in_use = {*self._staff, *tx.scalars(authors)}
        for summary in tx.scalars(select(GameRow.summary).filter_by(forum=context.name)):
            self._in_use.update(summary["members"])

    def find(self, name: str, number: int | None = None) -> MemberRow | None:
        """By the forum's id, else by name, unless that name's bearer has another id."""
        if number is not None and (rows := [row for row in self._rows if row.number == number]):
            return rows[0]
        rows = [row for row in self._possible(number) if _key(row.name) == _key(name)]
        return max(rows, key=lambda row: (row.id in self._staff, row.id), default=None)

    def lookalikes(self, name: str, number: int | None = None) -> list[MemberRow]:
        """Those who may be meant by a name that is nobody's."""
        found = self.find(name, number)
        if found is not None and found.id in self._in_use:
            return []
        rows = (row for row in self._possible(number) if row.id in self._in_use)
        return [row for row in rows if _is_close(name, row.name)]

    def admit(self, name: str, number: int | None = None, same: MemberRow | None = None) -> Member:
        """A page, which gives the `number`, also knows best how the name is written."""
        name = " ".join(tidy(name).split())
        if not 0 < len(name) <= LONGEST_NAME:
            raise Unfit(f"Il faut le nom de l’auteur, en {LONGEST_NAME} caractères au plus.")
        row = self.find(name, number)
        if same and row and number is not None:  # taken for someone else, in a page since withdrawn
            row.number = None
            self._tx.flush()
        row = same or row
        if row is None:
            row = MemberRow(forum=self._forum, name=name)
            self._tx.add(row)
            self._rows.append(row)
        if number is not None:
            row.number = number
        # Rights are granted by name, so no upload may change that of someone who has any.
        if row.id not in self._staff and (number is not None or row.id not in self._in_use):
            row.name = name
        self._tx.flush()
        return Member(row.id, row.name)

    def _possible(self, number: int | None) -> list[MemberRow]:
        return [row for row in self._rows if number is None or row.number is None]


def find_all(context: ForumContext, names: Iterable[str]) -> dict[str, Member]:
    """Anyone that a command names is a member, unless it looks like a slip for another's name."""
    found = {}
    with context.db.writing() as tx:
        roll = MemberList(tx, context)
        for organiser in context.settings.organisers:
            found[organiser] = roll.admit(organiser)
        for name in (wanted := list(names)):
            spelt = name if roll.find(name) else untitled(name)
            is_clear = 0 < len(spelt.strip()) <= LONGEST_NAME and not roll.lookalikes(spelt)
            if name not in found and is_clear:
                found[name] = roll.admit(spelt)
    return {name: found[name] for name in wanted if name in found}


def _key(name: str) -> str:
    """Forums tell names apart by their accents, and not by their case."""
    return " ".join(plain_punctuation(tidy(name)).casefold().split())


def _is_close(one: str, other: str) -> bool:
    slips = 2 if min(len(one), len(other)) >= _LONG_NAME else 1
    return OSA.distance(fold(one), fold(other), score_cutoff=slips) <= slips or any(
        Names({0: whole}).named(part).keys for part, whole in ((one, other), (other, one))
    )
