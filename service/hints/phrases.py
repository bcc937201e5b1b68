"""Finding themes and the entries of lists, in any inflection, case and accents."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.resources import files
from itertools import pairwise
from typing import NamedTuple

from parsers.french.folding import fold
from service.hints.hunspell import Hunspell, Reading
from service.hints.words import ARTICLES, SMALL_WORDS, SUBJECTS, Word, Words, words_of

_VERB_ENDINGS = """e es ent ee ees ons ez ais ait aient ions iez ai as a ames ates erent ant
    erai eras era erons erez eront erais erait erions eriez eraient asse at assent""".split()
_FAMILY = ("e", "er", "é", "ée", "i", "u", "ant")
_ONLY_BEFORE_VERB = frozenset("je j tu il ils on ne n me m te t se s".split())
_AFTER_AUXILIARY = SUBJECTS | frozenset(
    """t pas point plus jamais guere rien bien mal deja toujours souvent longtemps encore donc
    aussi tant trop tous toutes vraiment enfin meme peut etre""".split()
)


class _Term(NamedTuple):
    """One word of a phrase: its lemmas, its plain forms, and those guessed for want of a lemma."""

    word: Word
    lemmas: frozenset[str]
    plain: frozenset[str]
    guessed: frozenset[str]


class Phrases:
    """A theme is sought generously, since missing it costs points; a list, warily."""

    def __init__(self, phrases: Iterable[str], hunspell: Hunspell | None, *, themes: bool) -> None:
        self._hunspell = hunspell
        self._themes = themes
        self._terms: dict[str, list[_Term]] = {}
        self._opened_by: dict[str, list[str]] = defaultdict(list)
        for phrase in phrases:
            words = words_of(phrase)
            if themes and len(words) > 1 and words[0].key in ARTICLES:
                del words[0]
            if words:
                first, *_ = self._terms[phrase] = [self._term(word) for word in words]
                for handle in first.lemmas | first.plain | first.guessed:
                    self._opened_by[handle].append(phrase)

    def find(self, words: Words) -> Iterator[tuple[str, range]]:
        """Each phrase that is there, with the places of its words, in the order of the text."""
        for index, word in enumerate(words if self._terms else ()):
            handles = (word.key, *(reading.entry.lemma for reading in self._readings(word)))
            for phrase in dict.fromkeys(p for h in handles for p in self._opened_by.get(h, ())):
                terms = self._terms[phrase]
                if self._stands_at(terms, words, index):
                    yield phrase, range(index, index + len(terms))

    def _readings(self, word: Word) -> list[Reading]:
        """`foret` may be `forêt`, but `côté` is not `côte`, nor `de` `dé`."""
        if self._hunspell is None:
            return []
        if word.spelling == word.key and word.key not in SMALL_WORDS:
            return list(self._hunspell.alike(word.key))
        return self._hunspell.likeliest(word.spelling)

    def _term(self, word: Word) -> _Term:
        lemmas = {reading.entry.lemma for reading in self._readings(word)}
        # `été` is the season, not a form of `être`; but the theme `danse` is met by dancing.
        own = {lemma for lemma in lemmas if fold(lemma) == word.key}
        if own and self._themes and word.spelling.endswith("e"):
            own |= lemmas & {f"{word.spelling}r"}
        chosen = own if own or self._is_name(word) else lemmas
        guessed = _guesses(word.key) if self._hunspell and not lemmas else ()
        return _Term(word, frozenset(chosen), _plain_forms(word.key), frozenset(guessed))

    def _is_name(self, word: Word) -> bool:
        return word.capitalised and not self._themes and word.key not in ARTICLES

    def _stands_at(self, terms: list[_Term], words: Words, index: int) -> bool:
        run = words[index : index + len(terms)]
        if len(run) < len(terms) or not all(map(self._is_form, terms, run)):
            return False
        pairs = list(zip(terms, run, strict=True))
        if any(word.follows_pause and not term.word.follows_pause for term, word in pairs[1:]):
            return False
        names = [word for term, word in pairs if self._is_name(term.word)]
        if names and not any(word.capitalised or not self._is_common(word) for word in names):
            return False
        if len(terms) > 1:
            return True
        buried = not self._themes and self._is_in_compound(words, index)
        return not (buried or self._is_another_verb(terms[0], words, index))

    def _is_form(self, term: _Term, word: Word) -> bool:
        lemmas = {reading.entry.lemma for reading in self._readings(word)}
        if word.spelling == term.word.spelling:
            return True
        if not (lemmas and term.lemmas):
            return word.key in term.plain or (not lemmas and word.key in term.guessed)
        if lemmas.isdisjoint(term.lemmas):
            return False
        return self._themes or word.key in term.plain or not self._has_other_sense(term, word)

    def _has_other_sense(self, term: _Term, word: Word) -> bool:
        """`fous` is a form of `foutre`, but also of `fou`. `danse` stays akin to `danser`."""
        stems = [re.sub("(?:[ei]r|r?e)$", "", lemma) for lemma in term.lemmas]
        family = term.lemmas | {stem + ending for stem in stems for ending in _FAMILY}
        return any(one.entry.lemma not in family for one in self._common_readings(word))

    def _is_in_compound(self, words: Words, index: int) -> bool:
        """`pisse-froid` is a word of its own."""
        pairs = pairwise(words[max(index - 1, 0) : index + 2])
        compounds = (f"{one.key}-{other.key}" for one, other in pairs if other.gap == "-")
        return self._hunspell is not None and any(map(self._hunspell.alike, compounds))

    def _common_readings(self, word: Word) -> list[Reading]:
        readings = self._hunspell.likeliest(word.spelling) if self._hunspell else []
        return [reading for reading in readings if not reading.entry.is_name]

    def _is_common(self, word: Word) -> bool:
        return self._hunspell is None or bool(self._common_readings(word))

    def _is_another_verb(self, term: _Term, words: Words, index: int) -> bool:
        """`je bois` is no wood, and `il a été` no summer."""
        word = words[index]
        readings = [one for one in self._readings(word) if one.form != one.entry.lemma]
        verbs = [one for one in readings if one.entry.lemma.endswith(("er", "ir", "re"))]
        if not verbs or any(one.entry.lemma in term.lemmas for one in verbs) or word.follows_pause:
            return False
        if any(one.conjugated for one in verbs) and words[index - 1].key in _ONLY_BEFORE_VERB:
            return words[index - 1].gap != "-"
        for previous in reversed(words[max(index - 5, 0) : index]):
            if previous.key not in _AFTER_AUXILIARY:
                auxiliary = any(r.entry.lemma == "avoir" for r in self._common_readings(previous))
                return auxiliary and not all(one.conjugated for one in verbs)
        return False


def _plain_forms(key: str) -> frozenset[str]:
    singular = key[:-1] if len(key) > 4 and key[-1] in "sx" else key
    swapped = re.sub("al$", "aux", key) if key.endswith("al") else re.sub("aux$", "al", key)
    return frozenset({key, singular, f"{singular}s", f"{singular}x", swapped})


def _guesses(key: str) -> list[str]:
    """The feminines and regular conjugation of a word that the dictionary lacks."""
    feminines = [f"{key}{ending}{s}" for ending in ("e", f"{key[-1:]}e") for s in ("", "s")]
    return feminines + [key[:-2] + ending for ending in _VERB_ENDINGS if key.endswith("er")]


# The lists of words that a forum starts with, and may replace with its own.

KINDS = ("local", "period", "vulgar")


def built_in(kind: str) -> tuple[str, ...]:
    if kind not in KINDS:
        raise ValueError(f"no list is called {kind!r}; use {', '.join(KINDS)}")
    return data(kind)


@cache
def data(name: str) -> tuple[str, ...]:
    """The lines of a data file, less its comments."""
    text = files("service.hints").joinpath("data", f"{name}.txt").read_text(encoding="utf-8")
    return tuple(line for line in map(str.strip, text.splitlines()) if line and line[0] != "#")
