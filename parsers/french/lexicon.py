"""The words that a game knows, and finding its phrases in a message.

Phrases are separated by `|`. In one, `VISER` is that verb in any form, `a/au` is either word, and
`a?` may be left out; a first `se` makes the verb reflexive. Nouns match in the plural too, and
articles, adverbs and common adjectives may stand between the words.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, NamedTuple

from parsers.french import grammar as g
from parsers.french.model import Entry, Role, Term, Word
from parsers.french.numbers import SPELT
from parsers.french.spelling import Keywords
from parsers.french.verbs import Tense, forms_of, tenses_of

_BETWEEN = (
    g.DETERMINERS | g.OF | g.ADVERBS | g.ADJECTIVES | g.NEGATORS | {"moi", "lui", "leur"}
) - {"sur"}
_LIGHT = (
    _BETWEEN | g.PREPOSITIONS | g.SUBJECTS | g.CLITICS | g.IT | g.NICETIES | g.TITLES
    | g.WEAK_NEGATORS | {"toi", "et", "ou", "qui", "que", "qu", "celui", "celle"}
)  # fmt: skip
_LIGHT_VERBS = frozenset("ETRE AVOIR ALLER VOULOIR VENIR DEVOIR SOUHAITER DESIRER".split())
_LONGEST_GAP = 4
_NONE = frozenset[str]()
_PARTICIPLE = re.compile("ée?s?$")
_MISSPELT = frozenset({Tense.PRESENT, Tense.INFINITIVE, Tense.SIMPLE_PAST, Tense.YOU, Tense.FUTURE})


class Headword(NamedTuple):
    """One way in which a dictionary has a spelling."""

    lemma: str
    is_conjugated: bool


# From a word as it is written, in lower case.
Dictionary = Callable[[str], Sequence[Headword]]


def no_dictionary(spelling: str) -> Sequence[Headword]:
    return ()


@dataclass(frozen=True, slots=True)
class _Phrase:
    steps: tuple[tuple[frozenset[str], bool], ...]
    is_reflexive: bool
    kind: Any
    value: Any
    # Its second step, if it cannot do without one.
    second: frozenset[str]


class Phrases:
    """Phrases by their first word. With `gaps`, light words may stand within one."""

    def __init__(self, senses: Iterable[tuple[Any, Any, str]], *, gaps: bool) -> None:
        self._gaps = _LONGEST_GAP if gaps else 0
        self._by_first: dict[str, list[_Phrase]] = defaultdict(list)
        self.keys: dict[str, None] = {}
        for kind, value, phrases in senses:
            for written in filter(None, phrases.split("|")):
                parts = written.split()
                is_reflexive = gaps and parts[0] == "se"
                steps = [part.removesuffix("?").split("/") for part in parts[is_reflexive:]]
                optional = [part.endswith("?") for part in parts[is_reflexive:]]
                compiled = tuple(zip(map(frozenset, steps), optional, strict=True))
                self.keys |= dict.fromkeys(key for step in steps for key in step)
                second = frozenset(steps[1] if optional[1:2] == [False] else ())
                phrase = _Phrase(compiled, is_reflexive, kind, value, second)
                for first in steps[0]:
                    self._by_first[first].append(phrase)
        self.firsts = frozenset(self._by_first)
        self._starting = lru_cache(maxsize=4096)(self._that_start_with)

    def at(self, words: Sequence[Word], index: int) -> tuple[list[Word], dict[Any, Any]] | None:
        """The longest that begins there: its own words, and all its senses."""
        word = words[index]
        phrases, seconds = self._starting(word.entry.keys)
        ahead = _NONE
        for following in words[index + 1 : index + 2 + self._gaps]:
            ahead = ahead | following.entry.keys if ahead else following.entry.keys
            if not (self._gaps and _may_stand_between(following)):
                break
        if seconds is not None and seconds.isdisjoint(ahead):
            return None
        best: list[Word] = []
        senses: dict[Any, Any] = {}
        rank = (0, False)
        for key, phrase in phrases:
            if phrase.second and phrase.second.isdisjoint(ahead):
                continue
            if self._fits(word, key) and (found := self._match(phrase, words, index)):
                if (len(found), phrase.is_reflexive) > rank:
                    rank, best, senses = (len(found), phrase.is_reflexive), found, {}
                if (len(found), phrase.is_reflexive) == rank:
                    senses.setdefault(phrase.kind, phrase.value)
        return (best, senses) if best else None

    def _that_start_with(
        self, keys: frozenset[str]
    ) -> tuple[list[tuple[str, _Phrase]], frozenset[str] | None]:
        """And all their second steps, if none can do without one."""
        phrases = [(key, phrase) for key in sorted(keys) for phrase in self._by_first.get(key, ())]
        seconds = [phrase.second for _, phrase in phrases]
        return phrases, _NONE.union(*seconds) if all(seconds) else None

    def _fits(self, word: Word, key: str) -> bool:
        unfit = Role.NOUN if key.isupper() else Role.VERB
        return word.role is not unfit or not self._gaps

    def _match(self, phrase: _Phrase, words: Sequence[Word], index: int) -> list[Word] | None:
        if phrase.is_reflexive and not _is_reflexive(words, index):
            return None
        found, line = [words[index]], words[index].line
        for keys, is_optional in phrase.steps[1:]:
            for word in words[found[-1].index + 1 : found[-1].index + 2 + self._gaps]:
                if word.line != line or word.term:
                    break
                if not keys.isdisjoint(word.entry.keys):
                    found.append(word)
                    is_optional = True
                    break
                is_another = word.text in ("un", "une") and found[-1].role is Role.NOUN
                if is_another or not _may_stand_between(word):
                    break
            if not is_optional:
                return None
        return found


def _may_stand_between(word: Word) -> bool:
    return word.text in _BETWEEN or word.text.endswith("ement")


def _is_reflexive(words: Sequence[Word], index: int) -> bool:
    if index + 1 < len(words) and words[index + 1].text in ("moi", "nous"):
        return words[index].role is not Role.NOUN and words[index + 1].line == words[index].line
    for word in reversed(words[max(index - _LONGEST_GAP, 0) : index]):
        if word.text in g.REFLEXIVES:
            return True
        # In old French, `je me viens présenter`.
        if not (word.text in g.CLITICS or word.text in g.ADVERBS or word.among(_LIGHT_VERBS)):
            break
    return False


MARKERS = Phrases(((marker, None, said) for marker, said in g.MARKERS.items()), gaps=False)


def _common_keys() -> Iterator[str]:
    for value in vars(g).values():
        if isinstance(value, frozenset):
            yield from value
    yield from (*MARKERS.keys, *SPELT, *_LIGHT)


class Lexicon:
    """`senses` are (kind, value, phrases). `notations` find a kind by a pattern, as written."""

    def __init__(
        self,
        senses: Iterable[tuple[str, Any, str]],
        notations: Sequence[tuple[str, re.Pattern[str]]] = (),
    ) -> None:
        self.phrases = Phrases(senses, gaps=True)
        self.notations = notations
        self.firsts = self.phrases.firsts | MARKERS.firsts
        keys = {*self.phrases.keys, *_common_keys()}
        self._plain = {key for key in keys if not key.isupper()}
        self._countable = self._plain - g.PREPOSITIONS - g.CLITICS - g.DETERMINERS
        self._nouns = {key for key in self.phrases.keys if not key.isupper()}
        self._nouns |= g.HOMOGRAPHS | g.COMPANIONS | g.EPITHETS
        self._verbs: dict[str, list[str]] = defaultdict(list)
        for verb in filter(str.isupper, keys):
            for form in forms_of(verb.lower()):
                self._verbs[form].append(verb)
        own = [key for key in self.phrases.keys if key not in _LIGHT]
        self.keywords = Keywords(map(_spellings, sorted(own, key=str.isupper, reverse=True)))
        self.entry = lru_cache(maxsize=16384)(self._entry)

    def is_keyword(self, word: Word) -> bool:
        is_telling = not (word.entry.is_light or word.text in MARKERS.keys)
        return is_telling and not self.phrases.keys.keys().isdisjoint(word.entry.keys)

    def term_at(self, words: Sequence[Word], index: int) -> Term | None:
        found = self.phrases.at(words, index)
        is_elided = found and len(found[0]) == 1 and found[0][0].is_elided
        return Term(*found) if found and not is_elided else None

    def looked_up(self, text: str, written: str, dictionary: Dictionary) -> Entry:
        """A word that no list has may still be French, and a verb."""
        entry = self.entry(text)
        if written == "à":
            return replace(entry, keys=frozenset({text}), tenses=frozenset())
        if entry.is_known:
            is_a_participle = Tense.PARTICIPLE in entry.tenses and _PARTICIPLE.search(written)
            return (
                replace(entry, tenses=frozenset({Tense.PARTICIPLE})) if is_a_participle else entry
            )
        found = dictionary(written)
        tenses = frozenset(tense for one in found for tense in tenses_of(text, *one))
        is_noun = any(not tenses_of(text, *one) for one in found)
        return replace(entry, tenses=tenses, is_noun=is_noun, is_a_word=bool(found))

    def _entry(self, text: str) -> Entry:
        verbs = self._verbs.get(text, ())
        is_plural = len(text) > 3 and text[-1] in "sx" and text[:-1] in self._countable
        nouns = {text, text[:-1]} if is_plural else {text}
        tenses = frozenset(t for verb in verbs for t in forms_of(verb.lower())[text])
        return Entry(
            keys=frozenset({*nouns, *verbs}),
            tenses=tenses,
            is_known=bool(verbs) or is_plural or text in self._plain or not text.isalpha(),
            is_light=not (_LIGHT.isdisjoint(nouns) and _LIGHT_VERBS.isdisjoint(verbs)),
            is_noun=not self._nouns.isdisjoint(nouns),
        )


def _spellings(key: str) -> list[str]:
    if not key.isupper():
        return [key]
    return [form for form, tenses in forms_of(key.lower()).items() if tenses & _MISSPELT]
