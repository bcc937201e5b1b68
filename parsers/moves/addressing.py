"""The game that a PM names, in its first words or in its subject."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from parsers.french import grammar as g
from parsers.french.names import name_words
from parsers.french.text import Token, tokens_of

_LONGEST_HEADING = 300
_LEADS = g.NICETIES | g.TITLES | g.DETERMINERS | g.OF
_ABOUT = frozenset("pour concernant propos objet sujet a c est il s agit partie jeu".split())
_UP_TO_THE_REST = re.compile(r"[\s:,;.!)\]–—-]*")


@dataclass(frozen=True)
class Heading:
    """`games` are those that the name fits. `rest` is the message without it."""

    games: frozenset[int]
    rest: str

    @property
    def is_all(self) -> bool:
        return g.NICETIES.issuperset(name_words(self.rest[:_LONGEST_HEADING]))


def heading_of(message: str, names: Mapping[int, Iterable[str]]) -> Heading | None:
    """`Joute : …`, `Bonjour, pour le bal …`"""
    tokens, is_led = tokens_of(message[:_LONGEST_HEADING]), False
    for start, token in enumerate(tokens):
        games, end = _longest(tokens, start, names)
        is_set_off = end == len(tokens) or tokens[end].opens_line or not tokens[end].word.isalnum()
        if games and (is_set_off or is_led):
            gap = _UP_TO_THE_REST.match(message, tokens[end - 1].end)
            return Heading(games, message[gap.end() :] if gap else "")
        if token.word.isalnum() and token.word not in _LEADS | _ABOUT:
            break
        is_led |= token.word in _ABOUT
    return None


def games_in(subject: str, names: Mapping[int, Iterable[str]]) -> frozenset[int]:
    tokens = tokens_of(subject[:_LONGEST_HEADING])
    found = (_longest(tokens, start, names)[0] for start in range(len(tokens)))
    return next(filter(None, found), frozenset())


def _longest(
    tokens: list[Token], start: int, names: Mapping[int, Iterable[str]]
) -> tuple[frozenset[int], int]:
    """The games with the longest name that begins there, and where that ends."""
    words = [(n, t.word.lstrip("-")) for n, t in enumerate(tokens) if n >= start]
    telling = [(n, word) for n, word in words if word.isalnum() and word not in _LIGHT]
    ends: dict[int, set[int]] = {}
    for game, spellings in names.items() if telling and telling[0][0] == start else ():
        for name in spellings:
            parts = [word for word in name_words(name) if word not in _LIGHT]
            if parts and parts == [word for _, word in telling[: len(parts)]]:
                ends.setdefault(telling[len(parts) - 1][0] + 1, set()).add(game)
    return (frozenset(ends[max(ends)]), max(ends)) if ends else (frozenset(), start)


_LIGHT = g.DEFINITE | g.OF
