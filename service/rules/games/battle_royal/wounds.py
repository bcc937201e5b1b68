"""Wound levels, and the table that a wound roll is read on."""

import re
from enum import IntEnum

from parsers.errors import Invalid
from parsers.french.folding import fold


class Wound(IntEnum):
    """Short of death, each is its own penalty."""

    NONE = 0
    LIGHT = 1
    SERIOUS = 2
    CRITICAL = 3
    KILLED = 4

    @property
    def label(self) -> str:
        return ("indemne", "légère", "grave", "critique", "tué net")[self]

    def after(self, taken: "Wound") -> "Wound":
        return taken if taken > self else Wound(self + 1)


NOTHING, STUNNED = "rien", "sonné"
WOUND_NAMED = {wound.label: wound for wound in Wound if wound}
LOCATIONS = ("jambes", "bras", "abdomen", "thorax", "tête")
ROWS = 6
_BAND = 5
_RESULTS = {fold(result): result for result in (NOTHING, STUNNED, *WOUND_NAMED)}

WoundTable = tuple[tuple[str, ...], ...]
USUAL_TABLE: WoundTable = (
    ("rien", "sonné", "sonné", "légère", "légère"),
    ("légère", "légère", "légère", "grave", "grave"),
    ("légère", "grave", "grave", "critique", "critique"),
    ("grave", "critique", "critique", "tué net", "tué net"),
    ("critique", "tué net", "tué net", "tué net", "tué net"),
    ("tué net",) * 5,
)


def row_of(damage: int) -> int:
    return min(max((damage + _BAND - 1) // _BAND, 0), ROWS - 1)


def read_table(value: object) -> WoundTable:
    """A list of rows, or one text with `;` or a line break after each."""
    rows = value if isinstance(value, list | tuple) else re.split(r"[;\n]", str(value))
    words = [re.findall(r"tue net|\w+", fold(str(row))) for row in rows if str(row).strip()]
    if len(words) != ROWS or any(len(r) != len(LOCATIONS) or set(r) - set(_RESULTS) for r in words):
        known = ", ".join(_RESULTS.values())
        raise Invalid(
            f"needs six rows of five results, with ; between rows, among {known}",
            f"il faut six lignes de cinq résultats, séparées par « ; », parmi {known}",
        )
    return tuple(tuple(_RESULTS[word] for word in row) for row in words)


def write_table(table: WoundTable) -> str:
    return " ; ".join(", ".join(row) for row in table)
