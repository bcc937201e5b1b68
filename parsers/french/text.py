"""A message as a row of folded tokens.

`J’m’inscris (F8, +2) !` reads `j m inscris ( f 8 , +2 ) !`: no apostrophe, and no hyphen inside a
word. The arbiter's commands are matched on that row; a match leads back to what was written.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import accumulate
from typing import NamedTuple

from parsers.bbcode import own_words
from parsers.french.folding import fold, plain_punctuation, tidy
from parsers.french.spelling import Keywords

# What stands in a post without being part of its story: smilies and out-of-character remarks.

_SMILEY = re.compile(
    r"""
    (?=[:;=xX8<^])  # spares most characters the rest
    (?:
      (?<![\w:]) :(?:[a-z][a-z0-9_]{1,20}|[!?]|100): (?!\w)
    | (?: [:;]-?[DP)] | (?<!\w)(?:[:;]'?-?[pxoOsS?|(/]|=[D)]|[xX]D|8-\)|<3) ) (?![\w'’])
    | \^_?\^+
    | (?<=[.!?]\ ) 8\) (?=\ *(?:\n|\Z))
    )
    """,
    re.VERBOSE,
)
_LONGEST_BRACKET = 200
_HRP = r"(?:hrp|hors[ -](?:rp|jeu)|hj)"
_REMARK = re.compile(
    rf"""
    (?=[\[(h]|^\ )
    (?:
      \[{_HRP}\] .*? (?:\[/{_HRP}\]|\Z)
    | \[\ ?{_HRP}\b [^\]]* \]?
    | \(\ ?{_HRP}\b (?:[^()]|\([^()]*\))* \)?
    | \(\( (?:[^()]|\([^()]*\))* (?:\)\)?)?
    | \b{_HRP}\ ?: [^\n]* | ^\ ?{_HRP}\b [^\n]*
    | \[ [^\[\]\n]* \]
    )
    """,
    re.VERBOSE | re.IGNORECASE | re.DOTALL | re.MULTILINE,
)
_MARKER = re.compile(rf"(?=[\[h])(?:\[/?{_HRP}\]|\b{_HRP}\b ?:?)", re.IGNORECASE)


def without_smilies(text: str) -> str:
    return _SMILEY.sub(lambda found: found[0] if _closes_a_bracket(found) else " ", text)


def _closes_a_bracket(smiley: re.Match[str]) -> bool:
    """`(déf. 8)`"""
    lead = smiley.string[max(smiley.start() - _LONGEST_BRACKET, 0) : smiley.start()]
    return smiley[0] == "8)" and lead.rfind("(") > lead.rfind(")")


def smilies_blanked(text: str) -> str:
    """Keeps the length, and so every offset."""
    return _SMILEY.sub(_blank, text)


def markers_blanked(text: str) -> str:
    """The same for the words that open and close a remark."""
    return _MARKER.sub(_blank, text)


def remarks_in(text: str) -> list[tuple[int, int]]:
    return [remark.span() for remark in _REMARK.finditer(text)]


def in_character(text: str) -> str:
    """The part of a text that an arbiter judges."""
    return _REMARK.sub(" ", text).strip()


def _blank(found: re.Match[str]) -> str:
    return " " * len(found[0])


# A message as a row of folded tokens.

TOKEN = re.compile(
    r"""
      [^\W\d_]+
    | (?:\+\ ?|(?<!\d)-)? \d+ (?:(?<![.,]\d)[.,]\d(?![.,]?\d))?
    | [-=]{0,8}> | \.{2,} | [.,;:!?…()\[\]«»"/=+*→|&]
    | (?<![^\W\d_])- | -(?![^\W\d_])
    """,
    re.VERBOSE,
)
_SAME_SIGNS = {"|": "/", "&": "+"}
SENTENCE_ENDS = frozenset(".!?…")


class Token(NamedTuple):
    word: str
    start: int
    end: int
    opens_line: bool


def phrase(pattern: str) -> re.Pattern[str]:
    """Compile a pattern that matches whole tokens only."""
    return re.compile(rf"(?<!\S)(?:{pattern})(?!\S)")


def clean(message: str) -> str:
    """A message's own words, as written, less markup and smilies."""
    return without_smilies(own_words(tidy(message)))


def tokens_of(source: str) -> list[Token]:
    tokens, position = list[Token](), 0
    for found in TOKEN.finditer(plain_punctuation(source)):
        if not (word := token_of(found[0])):  # a few letters fold to nothing but an accent
            continue
        start, end = found.span()
        tokens.append(Token(word, start, end, not tokens or "\n" in source[position:start]))
        position = end
    return tokens


@lru_cache(maxsize=8192)
def token_of(written: str) -> str:
    word = written.lower() if written.isascii() else fold(written)
    word = _SAME_SIGNS.get(word, word.replace(" ", ""))
    return "…" if ".." in word else "→" if word.endswith(">") else word


class Text:
    def __init__(self, source: str, tokens: Sequence[Token]) -> None:
        self.source = source
        self.tokens = tokens
        self.words = [token.word for token in tokens]
        self.folded = " ".join(self.words)

    @staticmethod
    def of(message: str) -> "Text":
        source = markers_blanked(clean(message))
        return Text(source, tokens_of(source))

    def mended(self, keywords: Keywords, first: int | None = None) -> "Text":
        """The same text with its slips put right, or those of its `first` words."""
        slips = {w: right for w in set(self.words[:first]) if (right := keywords.mend(w)) != w}
        tokens = [token._replace(word=slips.get(token.word, token.word)) for token in self.tokens]
        return Text(self.source, tokens) if slips else self

    @property
    def whole(self) -> "Span":
        return Span(self, 0, len(self.tokens))

    def find_all(self, pattern: re.Pattern[str]) -> Iterator["Span"]:
        return self.whole.find_all(pattern)

    def find(self, pattern: re.Pattern[str]) -> "Span | None":
        return self.whole.find(pattern)

    @cached_property
    def offsets(self) -> list[int]:
        """Where each token begins in `folded`."""
        return [0, *accumulate(len(word) + 1 for word in self.words)]


@dataclass(frozen=True, slots=True)
class Span:
    """The tokens of a text from `start` up to `end`. An empty span is still true."""

    text: Text
    start: int
    end: int
    match: re.Match[str] | None = None

    @property
    def words(self) -> list[str]:
        return self.text.words[self.start : self.end]

    @property
    def folded(self) -> str:
        return " ".join(self.words)

    @property
    def written(self) -> str:
        if self.start >= self.end:
            return ""
        tokens = self.text.tokens
        return self.text.source[tokens[self.start].start : tokens[self.end - 1].end]

    def find_all(self, pattern: re.Pattern[str]) -> Iterator["Span"]:
        return map(self._covering, pattern.finditer(self.text.folded, *self._bounds))

    def find(self, pattern: re.Pattern[str]) -> "Span | None":
        return next(self.find_all(pattern), None)

    def opening(self, pattern: re.Pattern[str]) -> "Span | None":
        """The match at the very start of this span."""
        match = pattern.match(self.text.folded, *self._bounds)
        return self._covering(match) if match else None

    def group(self, name: str) -> "Span | None":
        """A named group of the pattern that found this span, if it has one."""
        if self.match is None or self.match.groupdict().get(name) is None:
            return None
        return self._covering(self.match, name)

    def first(self, count: int = 1) -> "Span":
        return Span(self.text, self.start, min(self.start + count, self.end))

    def since(self, start: int) -> "Span":
        return Span(self.text, start, self.end)

    def past(self, pattern: re.Pattern[str]) -> "Span":
        """This span, less its first words if they match."""
        found = self.opening(pattern)
        return self.since(found.end) if found else self

    @property
    def item(self) -> "Span":
        """Its first words, up to the end of their line or of one entry of a list."""
        for end in range(self.start + 1, self.end):
            token = self.text.tokens[end]
            if token.opens_line or token.word in ",;." or self.text.words[end - 1] in ",;.!?…":
                return Span(self.text, self.start, end)
        return self

    @property
    def _bounds(self) -> tuple[int, int]:
        first = self.text.offsets[self.start]
        return first, max(self.text.offsets[self.end] - 1, first)

    def _covering(self, match: re.Match[str], group: str | int = 0) -> "Span":
        offsets, (start, end) = self.text.offsets, match.span(group)
        return Span(self.text, bisect_left(offsets, start), bisect_left(offsets, end), match)
