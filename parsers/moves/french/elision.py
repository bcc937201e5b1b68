"""Joining a small word to a name."""

import re

from parsers.moves.french.folding import fold

_ELIDES = re.compile(r"[aeiou]|y[^aeiou]|h(?:el|er|il|on|or)")
_CONTRACTIONS = {"de le ": "du ", "de les ": "des ", "à le ": "au ", "à les ": "aux "}


def after(name: str, word: str) -> str:
    """`de Gauvain`, `d’Aliénor`, `qu’Ysabeau`."""
    if word.endswith("e") and _ELIDES.match(fold(name)):
        return f"{word[:-1]}’{name}"
    joined = f"{word} {name}"
    for apart, contracted in _CONTRACTIONS.items():
        if joined.startswith(apart):
            return contracted + joined.removeprefix(apart)
    return joined
