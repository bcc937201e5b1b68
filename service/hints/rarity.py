"""The words that are well spelt and seldom used."""

import re
from collections.abc import Iterator
from functools import lru_cache

from service.hints.hunspell import Entry, Hunspell
from service.hints.lexique import Lexique
from service.hints.spelling import is_noise
from service.hints.words import Word, Words

# Per million words, all forms together.
_MOST_USES = 1.0
_SHORTEST = 4
# `redanser` and `loyalement` are no rarer than the words that they are made from.
_DERIVATIONS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"^(?:re|ré|in|im|dé|dés|sur|anti|super)(?=.{5})", ""),
        (r"ment$", ""),
        (r"ement$", ""),
        (r"([ae])mment$", r"\1nt"),
        (r"(?:eur|able|age)$", "er"),
    )
]


def rare_in(words: Words, hunspell: Hunspell, lexique: Lexique) -> Iterator[Word]:
    """One word for each lemma."""
    seen = {word.key for word in words if word.may_be_name}
    for word in words:
        if len(word.key) < _SHORTEST or word.key in seen or word.capitalised:
            continue
        if lexique.uses(word.spelling) >= _MOST_USES or not hunspell.readings(word.spelling):
            continue
        if word.gap == "-" or word.trail[0] in "-'" or is_noise(word):
            continue
        # With every accent, or `foret` would earn a point for a slip.
        entries = {reading.entry for reading in hunspell.alike(word.key)}
        lemmas = {entry.lemma for entry in entries}
        if seen.isdisjoint(lemmas) and all(_is_rare(one, hunspell, lexique) for one in entries):
            seen |= lemmas
            yield word


@lru_cache(maxsize=4096)
def _is_rare(entry: Entry, hunspell: Hunspell, lexique: Lexique) -> bool:
    roots = {pattern.sub(new, entry.lemma) for pattern, new in _DERIVATIONS} - {entry.lemma}
    if entry.is_name or any(lexique.uses(root) >= _MOST_USES for root in roots):
        return False
    forms = {entry.lemma, *(one.form for one in hunspell.forms(entry))}
    return sum(map(lexique.uses, forms)) < _MOST_USES
