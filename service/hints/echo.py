"""The earlier text that shares most pairs of consecutive words with this one."""

from collections.abc import Mapping
from itertools import pairwise

from service.hints.words import SMALL_WORDS, Words, words_of
from service.rules.core.findings import Echo, Passage, Passages

Pairs = set[tuple[str, str]]

# A text of three words is not imitated by all who use them.
_FEWEST_PAIRS = 7


def closest(words: Words, earlier: Mapping[str, str]) -> Echo | None:
    """The share is of the shorter text's pairs. Of two that are as close, the first is given."""
    ours, best = _pairs(words), None
    for source, text in earlier.items():
        others = words_of(text)
        theirs = _pairs(others)
        shared = ours & theirs
        share = round(100 * len(shared) / max(min(len(ours), len(theirs)), _FEWEST_PAIRS))
        telling = any(not SMALL_WORDS.issuperset(pair) for pair in shared)
        if telling and (best is None or share > best.share):
            here, there = _runs(words, shared), _runs(others, shared)
            best = Echo(source=source, share=share, here=here, there=there)
    return best


def _pairs(words: Words) -> Pairs:
    return set(pairwise(word.key for word in words))


def _runs(words: Words, shared: Pairs) -> Passages:
    runs: list[Passage] = []
    for one, other in pairwise(words):
        if (one.key, other.key) in shared:
            start = runs.pop().start if runs and runs[-1].end == one.end else one.start
            runs.append(Passage(start, other.end))
    return tuple(runs)
