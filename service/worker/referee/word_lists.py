"""A forum's word lists for the hints: its own where it has changed them, else the built-in ones."""

from collections.abc import Mapping, Sequence

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from service.hints.lists import KINDS, built_in
from service.store.tables import WordListRow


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
