"""Reading a list that is paged by offset and gives no total, while its items may shift."""

from collections.abc import Callable, Sequence
from typing import Protocol, TypeVar

# How many items two pages have in common, at each attempt.
OVERLAPS = (1, 4, 7)


class Numbered(Protocol):
    @property
    def id(self) -> int: ...


Item = TypeVar("Item", bound=Numbered)


Fetch = Callable[[int], tuple[Sequence[Item], bool]]


def read_on(fetch: Fetch[Item], start: int = 0, overlap: int = 1) -> list[Item] | None:
    """All from `start`, or None if there may be a gap. `fetch` also tells whether more may follow.

    Pages overlap, and the items must add up. Their places prove nothing: the database orders
    those of the same second anew for each request.
    """
    items, goes_on = fetch(offset := start)
    found = {item.id: item for item in items}
    while goes_on:
        if len(items) < 2:
            return None
        offset += max(len(items) - overlap, 1)
        items, goes_on = fetch(offset)
        found.update((item.id, item) for item in items)
        if not items or start + len(found) != offset + len(items):
            return None
    return list(found.values())


def read_whole(fetch: Fetch[Item]) -> list[Item] | None:
    attempts = (read_on(fetch, 0, overlap) for overlap in OVERLAPS)
    return next((items for items in attempts if items is not None), None)
