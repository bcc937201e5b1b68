"""The order in which a page is tried: as learnt, by selectors, then by its structure."""

from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from parsers.pages.model import PageNotUnderstood
from parsers.pages.structure.signs import Unsettled
from parsers.pages.theme import Theme

Read = TypeVar("Read")
# An admin who has said where these are must hear if they are not.
_OF_A_POST = frozenset("anchor author body byline date name post time".split())


def either_way(
    theme: Theme, by_selectors: Callable[[], Read], by_structure: Callable[[], Read]
) -> Read:
    if not _OF_A_POST.isdisjoint(theme.selectors):
        return by_selectors()
    if theme.layout and theme.layout.body:
        with suppress(Unsettled):
            return by_structure()
        return by_selectors()
    try:
        return by_selectors()
    except PageNotUnderstood:
        with suppress(Unsettled):
            return by_structure()
        raise
