"""A message as a row of folded words, which grammars match with regular expressions.

`J’m’inscris (F8, +2) !` reads `j m inscris ( f 8 , +2 ) !`: one space between tokens, no
apostrophe, and no hyphen inside a word. A match leads back to the words as they were written.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import accumulate, pairwise
from typing import NamedTuple

from parsers.bbcode import own_words
from parsers.moves.french.asides import without_hrp_markers, without_smilies
from parsers.moves.french.effort import spend
from parsers.moves.french.folding import fold, plain_punctuation, tidy
from parsers.moves.french.keywords import Vocabulary

_TOKEN = re.compile(
    r"""
      (?:\+\ ?|(?<!\d)-)? \d+ (?:(?<![.,]\d)[.,]\d(?![.,]?\d))?
    | [^\W\d_]+
    | \.{2,} | [.,;:!?…()\[\]«»"/=+]
    | (?<![^\W\d_])- | -(?![^\W\d_])
    """,
    re.VERBOSE,
)
SENTENCE_ENDS = frozenset(".!?…")
# Bounds the look around a match, so that an endless sentence costs linear time.
_LONGEST_SENTENCE = 80
# What a search and a match cost, however short, in characters looked at.
_A_SEARCH, _A_MATCH = 40, 30


class Token(NamedTuple):
    word: str
    start: int
    end: int
    opens_line: bool


def phrase(pattern: str) -> re.Pattern[str]:
    """Compile a pattern that matches whole tokens only."""
    return re.compile(rf"(?<!\S)(?:{pattern})(?!\S)")


def run_of(words: str) -> re.Pattern[str]:
    """One or more of these, in a row."""
    return phrase(rf"(?:{words})(?: (?:{words}))*")


def clean(message: str) -> str:
    """A message's own words, as written, less markup and smilies."""
    return without_smilies(own_words(tidy(message)))


class Text:
    def __init__(self, source: str, tokens: Sequence[Token]) -> None:
        self.source = source
        self.tokens = tokens
        self.words = [token.word for token in tokens]
        self.folded = " ".join(self.words)

    @staticmethod
    def of(message: str) -> "Text":
        return _tokenised(without_hrp_markers(clean(message)))

    def mended(self, vocabulary: Vocabulary, first: int | None = None) -> "Text":
        """The same text with its slips put right, or those of its `first` words.

        Try the text as written first.
        """
        spend(len(self.folded))
        slips = vocabulary.slips(self.words[:first])
        mended = {word: right.split() for word, right in slips.items()}
        if not mended:
            return self
        tokens = []
        for token in self.tokens:
            if token.word not in mended:
                tokens.append(token)
                continue
            *elided, word = mended[token.word]
            if elided:
                tokens.append(token._replace(word=elided[0], end=token.start + 1))
                token = token._replace(start=token.start + 1, opens_line=False)
            tokens.append(token._replace(word=word))
        return Text(self.source, tokens)

    @property
    def whole(self) -> "Span":
        return Span(self, 0, len(self.tokens))

    @property
    def lines(self) -> list["Span"]:
        starts = [index for index, token in enumerate(self.tokens) if token.opens_line or not index]
        return [Span(self, start, end) for start, end in pairwise([*starts, len(self.tokens)])]

    def find_all(self, pattern: re.Pattern[str]) -> Iterator["Span"]:
        return self.whole.find_all(pattern)

    def find(self, pattern: re.Pattern[str]) -> "Span | None":
        return self.whole.find(pattern)

    @cached_property
    def offsets(self) -> list[int]:
        """Where each token begins in `folded`."""
        return [0, *accumulate(len(word) + 1 for word in self.words)]

    @cached_property
    def sentence_starts(self) -> list[int]:
        """With the start and the end of the text."""
        count = len(self.tokens)
        return [0, *filter(self.opens_sentence, range(1, count)), count]

    def is_capitalised(self, index: int) -> bool:
        return self.source[self.tokens[index].start].isupper()

    def opens_sentence(self, index: int) -> bool:
        return self.tokens[index].opens_line or (
            self.words[index - 1] in SENTENCE_ENDS and self.words[index] not in SENTENCE_ENDS
        )


@lru_cache(maxsize=8)  # several grammars, and several games, read the same message in turn
def _tokenised(source: str) -> Text:
    tokens, position = list[Token](), 0
    for found in _TOKEN.finditer(plain_punctuation(source)):
        if not (word := _word(found[0])):  # a few letters fold to nothing but an accent
            continue
        start, end = found.span()
        opens_line = not tokens or "\n" in source[position:start]
        tokens.append(Token(word, start, end, opens_line))
        position = end
    return Text(source, tokens)


@lru_cache(maxsize=8192)
def _word(written: str) -> str:
    word = fold(written).replace(" ", "")
    return "…" if ".." in word else word


@dataclass(slots=True, unsafe_hash=True)  # never changed, but a frozen one is slow to make
class Span:
    """The tokens of a text from `start` up to `end`. An empty span is still true."""

    text: Text
    start: int
    end: int
    match: re.Match[str] | None = None

    @property
    def words(self) -> list[str]:
        spend(max(self.end - self.start, 0))
        return self.text.words[self.start : self.end]

    @property
    def folded(self) -> str:
        return " ".join(self.words)

    @property
    def spaced(self) -> str:
        """Folded, with a space after each word, the last too."""
        return "".join(f"{word} " for word in self.words)

    @property
    def opens_line(self) -> bool:
        return self.start < self.end and self.text.tokens[self.start].opens_line

    @property
    def written(self) -> str:
        if self.start >= self.end:
            return ""
        tokens = self.text.tokens
        return self.text.source[tokens[self.start].start : tokens[self.end - 1].end]

    def find_all(self, pattern: re.Pattern[str]) -> Iterator["Span"]:
        position, last = self._bounds
        spend(_A_SEARCH)
        for match in pattern.finditer(self.text.folded, position, last):
            spend(match.end() - position)
            position = match.end()
            yield self._covering(match)
        spend(last - position)

    def find(self, pattern: re.Pattern[str]) -> "Span | None":
        return next(self.find_all(pattern), None)

    def opening(self, pattern: re.Pattern[str]) -> "Span | None":
        """The match at the very start of this span."""
        spend(_A_SEARCH)
        match = pattern.match(self.text.folded, *self._bounds)
        return self._covering(match) if match else None

    def group(self, name: str) -> "Span | None":
        """A named group of the pattern that found this span."""
        if self.match is None or self.match[name] is None:
            return None
        return self._covering(self.match, name)

    def group_if_any(self, name: str) -> "Span | None":
        """The same, where the pattern may have no such group."""
        return self.group(name) if self.match and name in self.match.re.groupindex else None

    def first(self, count: int = 1) -> "Span":
        return Span(self.text, self.start, min(self.start + count, self.end))

    def since(self, start: int) -> "Span":
        return Span(self.text, start, self.end)

    def past(self, pattern: re.Pattern[str]) -> "Span":
        """This span, less its first words if they match."""
        found = self.opening(pattern)
        return self.since(found.end) if found else self

    def until(self, pattern: re.Pattern[str]) -> "Span":
        """This span, cut before the first match."""
        stop = self.find(pattern)
        return Span(self.text, self.start, stop.start) if stop else self

    @property
    def before(self) -> "Span":
        """What precedes this span in its sentence. A line break ends a sentence too."""
        starts = self.text.sentence_starts
        start = starts[bisect_right(starts, self.start, hi=len(starts) - 1) - 1]
        return Span(self.text, max(start, self.start - _LONGEST_SENTENCE), self.start)

    @property
    def after(self) -> "Span":
        """What follows this span in its sentence, closing punctuation included."""
        starts = self.text.sentence_starts
        end = starts[bisect_left(starts, self.end, hi=len(starts) - 1)]
        return Span(self.text, self.end, min(end, self.end + _LONGEST_SENTENCE))

    @property
    def onwards(self) -> "Span":
        """This span and the rest of its sentence."""
        return Span(self.text, self.start, self.after.end)

    @property
    def sequel(self) -> "Span":
        """`after`, or the next sentence if this span ends one: a value may be under its label."""
        first = Span(self.text, self.end, min(self.end + 1, len(self.text.tokens)))
        return Span(self.text, self.end, first.after.end)

    @property
    def following(self) -> "Span":
        """What follows this span, across line breaks and sentences."""
        return Span(self.text, self.end, min(self.end + _LONGEST_SENTENCE, len(self.text.tokens)))

    @property
    def sentence(self) -> "Span":
        return Span(self.text, self.before.start, self.after.end)

    @property
    def _bounds(self) -> tuple[int, int]:
        first = self.text.offsets[self.start]
        return first, max(self.text.offsets[self.end] - 1, first)

    def _covering(self, match: re.Match[str], group: str | int = 0) -> "Span":
        spend(_A_MATCH)
        offsets, (start, end) = self.text.offsets, match.span(group)
        return Span(self.text, bisect_left(offsets, start), bisect_left(offsets, end), match)
