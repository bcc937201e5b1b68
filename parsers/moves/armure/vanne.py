"""A vanne's words, cut out of a message before anything in it is read as a move."""

import re
from dataclasses import dataclass

from parsers.bbcode import own_words
from parsers.moves.french.folding import fold, tidy
from parsers.moves.french.keywords import Vocabulary

VANNE = "vannes?|vanner"
VANNE_KEYWORD = "vanne vannes vanner"
NEAR_VANNE = "canne panne manne tanne vaine vaines vante vanter vienne anne"
_VOCABULARY = Vocabulary(VANNE_KEYWORD, others=NEAR_VANNE)
_KEYWORD = re.compile(VANNE)
_KEYWORD_OR_SYNONYM = re.compile(rf"{VANNE}|raillerie|raille|moquerie|quolibet|insulte|pique")
_DECLINES = re.compile(r"\b(?:pas de|point de|sans|aucune|ni) $", re.IGNORECASE)
_WORD = re.compile(r"[^\W\d_]+")
_MARK = re.compile(r'[«»“”"]')
_CLOSERS = {"«": "»", "“": "”", '"': '"'}
_COLON = re.compile(r" ?(?:\([^()\n]{0,12}\) ?)?[:=]\s*")
_LINE = re.compile(r"[^\n]+")
_DECLINED = re.compile(r"(?:non|aucune|rien|0) ?(?:[,;.]|$)", re.IGNORECASE | re.MULTILINE)
_NO_WORDS = re.compile(r"(?:oui|1)? ?(?:[,;.]|$)", re.IGNORECASE | re.MULTILINE)
_LONGEST_LEAD = 60


@dataclass(frozen=True)
class Vannes:
    """`rest` is the message with the word `vanne` in the place of each one's words."""

    rest: str
    words: tuple[str, ...] = ()
    # Words with no quotation marks run to the end of their line, which may hold more than them.
    unquoted: bool = False


def split_vannes(message: str, *, synonyms: bool = True) -> Vannes:
    pattern = _KEYWORD_OR_SYNONYM if synonyms else _KEYWORD
    source = own_words(tidy(message))
    keywords = [
        w
        for w in _WORD.finditer(source)
        if pattern.fullmatch(_VOCABULARY.mend(fold(w[0])))
        and not _DECLINES.search(source, max(w.start() - 10, 0), w.start())
    ]
    if not keywords:
        return Vannes(message)
    cuts: list[tuple[int, int]] = []
    unquoted, read_to = False, 0
    for keyword in keywords:
        if keyword.start() < read_to:
            continue
        colon = _COLON.match(source, keyword.end())
        if colon and _DECLINED.match(source, colon.end()):
            continue
        cut, read_to = _quotation(source, keyword.end(), keyword.end() + _LONGEST_LEAD)
        is_bare = cut is None and colon and not _NO_WORDS.match(source, colon.end())
        line = _LINE.match(source, colon.end()) if colon and is_bare else None
        if line:
            cut, read_to, unquoted = line.span(), line.end(), True
        if cut:
            cuts.append(cut)
    if not cuts:  # `« … » (c’est ma vanne)`
        cut, _ = _quotation(source, 0, keywords[0].start())
        cuts = [cut] if cut and cut[1] <= keywords[0].start() else []
    edges = [0, *(edge for cut in cuts for edge in cut), len(source)]
    rest = " vanne ; ".join(
        source[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)
    )
    return Vannes(rest, tuple(_bare(source[start:end]) for start, end in cuts), unquoted)


def _quotation(source: str, start: int, latest: int) -> tuple[tuple[int, int] | None, int]:
    """The quotation that opens between those offsets, and how far the source has been read."""
    opener = _MARK.search(source, start, latest)
    if opener is None or opener[0] not in _CLOSERS:
        return None, start
    depth = 1
    for mark in _MARK.finditer(source, opener.end()):
        if mark[0] == _CLOSERS[opener[0]]:
            depth -= 1
        elif mark[0] == opener[0]:
            depth += 1
        if depth == 0:
            return (opener.start(), mark.end()), mark.end()
    # Never closed: nothing after it is safe to read as an order.
    return (opener.start(), len(source)), len(source)


def _bare(words: str) -> str:
    words = " ".join(words.split())
    if closer := _CLOSERS.get(words[:1]):
        words = words[1:].removesuffix(closer)
    return words.strip()
