"""The small mark by which the herald knows its own posts and PMs again."""

import re
import secrets
from dataclasses import dataclass

_ANYWHERE = re.compile(r"réf\.\s([0-9a-f]{8})")
_IN_A_POST = re.compile(
    rf"(?:([a-z][a-z-]{{0,40}}-\d{{1,9}})\s·\s(?:dé\s(\d{{1,9}})\s·\s)?(fin\s·\s)?)?"
    rf"{_ANYWHERE.pattern}\s*\Z"
)
_LONGEST_MARK = 200


@dataclass(frozen=True)
class Mark:
    """What a post says of its game, for a herald that has lost its database: `game` is its
    reference, `rolled` its last roll, and the post `is_last` if it ends it.
    """

    reference: str
    game: str | None = None
    rolled: int = 0
    is_last: bool = False

    def __str__(self) -> str:
        parts = (self.game, self.rolled and f"dé {self.rolled}", self.is_last and "fin")
        return " · ".join([*map(str, filter(None, parts)), f"réf. {self.reference}"])


def new_reference() -> str:
    return secrets.token_hex(4)


def signed(text: str, mark: Mark | str) -> str:
    return f"{text}\n[size=70]{Mark(mark) if isinstance(mark, str) else mark}[/size]"


def mark_in(own_words: str) -> Mark | None:
    """Only the last words count: a player's text earlier in the post could imitate the mark."""
    found = _IN_A_POST.search(own_words.replace("[/size]", "").rstrip()[-_LONGEST_MARK:])
    return Mark(found[4], found[1], int(found[2] or 0), bool(found[3])) if found else None


def reference_in(own_words: str) -> str | None:
    mark = mark_in(own_words)
    return mark.reference if mark else None


def references_in(own_words: str) -> list[str]:
    """An arbiter who posts letters by hand may join several, or add a word of his own."""
    return _ANYWHERE.findall(own_words)
