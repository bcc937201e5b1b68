"""Everything that can be found in one text."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise

from service.hints import dictionaries
from service.hints.hunspell import Hunspell
from service.hints.phrases import KINDS, Phrases, built_in
from service.hints.rhymes import rhymes_in
from service.hints.spelling import rare_in, unknown_in
from service.hints.subjunctive import subjunctives_in
from service.hints.words import (
    SMALL_WORDS,
    Word,
    Words,
    bare_prose,
    each_once,
    passage_of,
    words_of,
)
from service.rules.core.marks import Echo, Findings, Passage, Passages, Specimen

# The earlier text that shares most pairs of consecutive words with this one.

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


# The question with which a text ends.

_LONGEST_TAG = 12


def closing_question(text: str, words: Words) -> Passage | None:
    """It may be followed by a tag: `M’accorderez-vous cette danse ? demanda-t-il.`"""
    mark = bare_prose(text).rfind("?")
    asked = [word for word in words if word.start < mark]
    if not asked or not _is_tag(words[len(asked) :]):
        return None
    first = len(asked) - 1
    while first and not _opens_speech(asked, first):
        first -= 1
    return Passage(asked[first].start, mark + 1)


def _is_tag(words: Words) -> bool:
    if not words:
        return True
    inverted = any(word.gap == "-" or word.may_be_name for word in words[1:4])
    same_sentence = not words[0].capitalised and not any(w.follows_full_stop for w in words[1:])
    return inverted and same_sentence and len(words) <= _LONGEST_TAG


def _opens_speech(words: Words, index: int) -> bool:
    """A sentence may run over several lines of verse."""
    word = words[index]
    new_speaker = "\n" in word.gap and ("-" in word.gap or word.gap.count("\n") > 1)
    return word.capitalised and (word.follows_full_stop or new_speaker or "«" in word.gap)


# Everything that can be found in one text.


def examine(specimen: Specimen, lists: Mapping[str, Sequence[str]] | None = None) -> Findings:
    """`lists` are a forum's own, by kind. A kind that is missing uses the built-in list."""
    hunspell, lexique = dictionaries.HUNSPELL.load(), dictionaries.LEXIQUE.load()
    words = words_of(specimen.text)
    local, period, vulgar = (
        _listed(words, (lists or {}).get(kind, built_in(kind)), hunspell) for kind in KINDS
    )
    rare = rare_in(words, hunspell, lexique) if hunspell and lexique else ()
    unknown = unknown_in(words, hunspell) if hunspell else ()
    themes = _themes(words, specimen.themes, hunspell)
    return Findings(
        themes={theme: _passages(words, runs) for theme, runs in themes.items()},
        rhymes=rhymes_in(words, lexique, hunspell) if lexique else (),
        subjunctive=subjunctives_in(words, hunspell) if hunspell else (),
        # A theme is imposed, so its rarity is no merit.
        rare=_outside(rare, words, local, vulgar, *themes.values()),
        unknown=_outside(unknown, words, local, period, vulgar, *themes.values()),
        local=_passages(words, local),
        period=_passages(words, period),
        vulgar=_passages(words, vulgar),
        question=closing_question(specimen.text, words),
        echo=closest(words, specimen.earlier),
        off=hints_off(),
    )


def hints_off() -> tuple[str, ...]:
    """The French names of the hints that lack a dictionary. Loads nothing."""
    no_hunspell, no_lexique = dictionaries.HUNSPELL.is_missing(), dictionaries.LEXIQUE.is_missing()
    lacking = {
        "rimes": no_lexique,
        "subjonctif": no_hunspell,
        "mots rares": no_hunspell or no_lexique,
        "mots inconnus": no_hunspell,
        "thèmes fléchis": no_hunspell,
    }
    return tuple(name for name, off in lacking.items() if off)


@lru_cache(maxsize=32)
def _compiled(entries: tuple[str, ...], hunspell: Hunspell | None) -> Phrases:
    return Phrases(entries, hunspell, themes=False)


def _listed(words: Words, entries: Sequence[str], hunspell: Hunspell | None) -> list[range]:
    """Of entries that overlap, the first and longest."""
    runs = (run for _, run in _compiled(tuple(entries), hunspell).find(words))
    kept: list[range] = []
    for run in sorted(runs, key=lambda run: (run.start, -run.stop)):
        if not kept or run.start >= kept[-1].stop:
            kept.append(run)
    return kept


def _themes(
    words: Words, themes: Sequence[str], hunspell: Hunspell | None
) -> dict[str, list[range]]:
    found: dict[str, list[range]] = {theme: [] for theme in themes}
    for theme, run in Phrases(themes, hunspell, themes=True).find(words):
        found[theme].append(run)
    return {theme: runs for theme, runs in found.items() if runs}


def _passages(words: Words, runs: list[range]) -> Passages:
    return tuple(passage_of(words, run) for run in runs)


def _outside(found: Iterable[Word], words: Words, *excused: list[range]) -> Passages:
    starts = {words[index].start for runs in excused for run in runs for index in run}
    return each_once(word for word in found if word.start not in starts)
