"""What the herald has found out about a board, as its forum's row keeps it."""

from dataclasses import asdict
from datetime import datetime, timedelta

from parsers.pages.theme import KnownPost, Layout
from service.forums.interface import LEAST_ROOM
from service.store.tables import ForumRow

# The default of the extension that merges a member's consecutive posts on phpBB 3.
_MERGES_FOR = timedelta(hours=3)


def layout(row: ForumRow) -> Layout | None:
    if not (kept := row.learnt.get("layout")):
        return None
    source = kept["source"] | {"time": datetime.fromisoformat(kept["source"]["time"])}
    return Layout(**kept | {"source": KnownPost(**source)})


def keep_layout(row: ForumRow, found: Layout) -> None:
    kept = asdict(found)
    kept["source"]["time"] = found.source.time.isoformat()
    row.learnt = {**row.learnt, "layout": kept}


def longest(row: ForumRow, by_default: int) -> int:
    """The length of a message, in characters."""
    return min(row.learnt.get("longest") or by_default, by_default)


def keep_longest(row: ForumRow, limit: int | None) -> None:
    row.learnt = {**row.learnt, "longest": limit}


def shorten(row: ForumRow, limit: int) -> bool:
    """After a refusal, and further if that limit was known: the forum counts in its own way.

    False once no message would fit.
    """
    known = row.learnt.get("longest")
    shorter = limit if known is None or limit < known else known * 9 // 10
    if shorter >= LEAST_ROOM:
        keep_longest(row, shorter)
    return shorter >= LEAST_ROOM


def merge_window(row: ForumRow) -> timedelta:
    return _MERGES_FOR if row.learnt.get("merges") else timedelta()


def note_merging(row: ForumRow) -> None:
    row.learnt = {**row.learnt, "merges": True}
