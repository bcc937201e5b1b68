"""Reading a list that is paged by offset and gives no total, while its items may shift."""

from collections.abc import Callable, Sequence
from typing import Protocol, TypeVar

ATTEMPTS = 3


class Numbered(Protocol):
    @property
    def id(self) -> int: ...


Item = TypeVar("Item", bound=Numbered)


def read_on(
    fetch: Callable[[int], tuple[Sequence[Item], bool]], start: int = 0
) -> list[Item] | None:
    """All from `start`, or None if there may be a gap. `fetch` also tells whether more may follow.

    Each page is asked for from the last item of the one before, and must show one already seen:
    not that very one, since the database orders those of the same second as it pleases.
    """
    items, goes_on = fetch(start)
    found = {item.id: item for item in items}
    while goes_on:
        if len(items) < 2:
            return None
        start += len(items) - 1
        items, goes_on = fetch(start)
        known = len(found)
        overlaps = any(item.id in found for item in items)
        found.update((item.id, item) for item in items)
        if not overlaps or (goes_on and len(found) == known):
            return None
    return list(found.values())


def read_whole(
    fetch: Callable[[int], tuple[Sequence[Item], bool]],
) -> list[Item] | None:
    attempts = (read_on(fetch) for _ in range(ATTEMPTS))
    return next((items for items in attempts if items is not None), None)
