"""A text as a row of words, each of which knows its place in the text as it was given."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from parsers.french.folding import fold, plain_punctuation, tidy
from parsers.french.text import smilies_blanked
from service.rules.core.marks import Passage, Passages

_WORD = re.compile(r"[^\W\d_]+(?:[\u0300-\u036f\u00ad\u2060]+[^\W\d_]*)*")
_NOT_PROSE = re.compile(
    r"""
      \b(?:https?://|www\.)\S+
    | \[/?(?:[bius]|center|color|font|img|quote|size|url)(?:=[^\[\]\n]*)?\]
    """,
    re.VERBOSE | re.IGNORECASE,
)
_SENTENCE_END = re.compile(r"[.!?…]")
_PAUSE = re.compile(r'[.!?…,;:()\[\]«»"/\n]|\s-|-\s')

ARTICLES = frozenset("le la les l un une des du".split())
DETERMINERS = ARTICLES | frozenset(
    """ce cet cette ces mon ma mes ton ta tes son sa ses notre nos votre vos leur leurs
    chaque nul nulle aucun aucune quelque quelques au aux""".split()
)
PREPOSITIONS = frozenset("a de d en par pour sans sous sur avec dans chez vers".split())
SUBJECTS = frozenset("je j tu il ils elle elles on nous vous".split())
# What may stand between a subject and its verb.
CLITICS = frozenset("ne n me m te t se s le la les l lui leur nous vous y en".split())
SMALL_WORDS = frozenset("et ou ni mais que qu qui si oui c ca".split()).union(
    DETERMINERS, PREPOSITIONS, SUBJECTS, CLITICS
)


class Word(NamedTuple):
    """An apostrophe or a hyphen parts two words.

    `gap` is what separates it from the word before, and `trail` the two characters after it.
    """

    spelling: str
    key: str
    capitalised: bool
    gap: str
    trail: str
    start: int
    end: int

    @property
    def passage(self) -> Passage:
        return Passage(self.start, self.end)

    @property
    def follows_pause(self) -> bool:
        return bool(_PAUSE.search(self.gap))

    @property
    def follows_full_stop(self) -> bool:
        return bool(_SENTENCE_END.search(self.gap))

    @property
    def may_be_name(self) -> bool:
        """Capitalised, where no sentence, line or speech begins."""
        opens = self.follows_full_stop or any(mark in self.gap for mark in '\n«":')
        return self.capitalised and not opens


Words = Sequence[Word]


def bare_prose(text: str) -> str:
    """With addresses, markup and smilies blanked, and one kind of apostrophe and dash."""
    blanked = _NOT_PROSE.sub(lambda found: " " * len(found[0]), plain_punctuation(text))
    return smilies_blanked(blanked)


def words_of(text: str) -> list[Word]:
    prose, words, position = bare_prose(text), list[Word](), 0
    for found in _WORD.finditer(prose):
        written, (start, end) = found[0], found.span()
        gap = prose[position:start] if words else f".\n{prose[:start]}"
        trail = prose[end : end + 2].ljust(2)
        capitalised = written[0].isupper()
        words.append(Word(spelled(written), fold(written), capitalised, gap, trail, start, end))
        position = end
    return words


def spelled(written: str) -> str:
    """Lower case and without ligatures, but with its accents."""
    composed = written if written.isascii() else tidy(written)
    return composed.lower().replace("œ", "oe").replace("æ", "ae")


def passage_of(words: Words, run: range) -> Passage:
    return Passage(words[run[0]].start, words[run[-1]].end)


def each_once(words: Iterable[Word]) -> Passages:
    first: dict[str, Passage] = {}
    for word in words:
        first.setdefault(word.key, word.passage)
    return tuple(first.values())
