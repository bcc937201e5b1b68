"""Bringing a stored document up to today's form."""

from collections.abc import Callable, Sequence
from copy import deepcopy
from typing import Any

from parsers.errors import Explained, _

Document = dict[str, Any]
Upgrade = Callable[[Document], Document]


class FromNewerRelease(Explained):
    def __init__(self) -> None:
        super().__init__(
            _("The database was written by a newer release of Héraut; upgrade this one.")
        )


def upgraded(document: Document, version: int, upgrades: Sequence[Upgrade]) -> Document:
    """`upgrades[0]` leads from version 1 to 2, and so on."""
    if version > len(upgrades) + 1:
        raise FromNewerRelease
    for upgrade in upgrades[version - 1 :]:
        document = upgrade(deepcopy(document))
    return document
