"""Rhymes that were meant: the looser the form, the richer a rhyme must be to count."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from service.hints.dictionaries import Lexique
from service.hints.hunspell import Hunspell, Reading
from service.hints.words import Word, Words
from service.rules.core.marks import Rhyme

# é and è, the two o, the three eu, and in and un rhyme with each other.
_MERGED = str.maketrans("EO9°1", "eo225")
_VOWELS = "aeiouy25@§"
_LAST_SYLLABLE = re.compile(
    rf"(?P<onset>(?:[pbkgfv][Rl]|[td]R|[^{_VOWELS}jw8])?[jw8]?)(?P<rhyme>[{_VOWELS}][^{_VOWELS}]*)$"
)
_WRITTEN_VOWELS = re.compile("[aeiouy]+")
# Prose is full of these, and they rhyme whether or not the author cares.
_VERB_ENDING = re.compile(r"(?:é|ée|er|ez|ai|ait|aient|a|ant)s?$")
_SUFFIX = re.compile(r"..(ion|ique|iste|isme|teur|aire|able|ment|erent)s?$")
# A comma may follow these, but no clause ends with them.
_LINKS = frozenset("et mais car or puis que qui si ou".split())
# Not the articles, which are pronouns too: `je le lis`.
_DETERMINERS = frozenset("mon ma mes ton ta tes son sa ses nos vos leurs un une ce ces".split())
_DIALOGUE_DASH = re.compile(r"\n *-")

# In syllables.
_SHORTEST_LINE, _LONGEST_LINE, _LONGEST_FREE_LINE = 4, 18, 24
_SHORTEST_CLAUSE = 5
_MOST_PAUSES = 3


class Stop(NamedTuple):
    """A word before a pause. `beat` counts the syllables of the text up to its end."""

    word: Word
    beat: int
    ends_line: bool
    onset: str
    rhyme: str
    lemmas: frozenset[str]
    is_verb: bool
    # A determiner or a hyphen precedes it.
    is_noun: bool


def rhymes_in(words: Words, lexique: Lexique, hunspell: Hunspell | None) -> tuple[Rhyme, ...]:
    stops = list(_stops(words, lexique, hunspell))
    ends = [stop for stop in stops if stop.ends_line]
    verse = list(_in_verse(ends))
    # A lone poor rhyme is chance, among many lines or between the lines of a dialogue.
    dialogue = any(_DIALOGUE_DASH.search(word.gap) for word in words)
    if len(verse) == 1 and (dialogue or len(ends) > 4):
        verse = [pair for pair in verse if _is_marked(*pair) or _extended(*pair)]
    pairs = {*verse, *_in_prose(stops)}
    return tuple(
        Rhyme(first=one.word.passage, second=other.word.passage, extended=_extended(one, other))
        for one, other in sorted(pairs, key=lambda pair: (pair[0].word.start, pair[1].word.start))
    )


def _stops(words: Words, lexique: Lexique, hunspell: Hunspell | None) -> Iterator[Stop]:
    beat = 0
    for before, word, following in zip([None, *words], words, [*words[1:], None], strict=False):
        runs_on = following is not None and not following.follows_pause
        beat += _syllables(word, following if runs_on else None)
        if not runs_on:
            readings = hunspell.likeliest(word.spelling) if hunspell else []
            last = _LAST_SYLLABLE.search(_sound(word, readings, lexique).translate(_MERGED))
            yield Stop(
                word=word,
                beat=beat,
                ends_line=following is None or "\n" in following.gap,
                onset=last["onset"] if last else "",
                rhyme=last["rhyme"] if last else "",
                lemmas=frozenset({word.key.rstrip("sx"), *(r.entry.lemma for r in readings)}),
                is_verb=any(r.conjugated or r.entry.lemma.endswith("er") for r in readings),
                is_noun=word.gap == "-" or (before is not None and before.key in _DETERMINERS),
            )


def _sound(word: Word, readings: list[Reading], lexique: Lexique) -> str:
    if word.spelling in lexique or not readings:
        return lexique.sound(word.spelling)
    # With its accents back. The -ent of a verb is mute, whatever word ends like it.
    form = readings[0].form
    mute = readings[0].conjugated and form.endswith("ent") and form not in lexique
    return lexique.sound(form.removesuffix("nt") if mute else form)


def _syllables(word: Word, following: Word | None) -> int:
    """Roughly as in verse: a final e counts only before a consonant."""
    count = len(_WRITTEN_VOWELS.findall(word.key))
    if count > 1 and re.search("(?:[^aeiouyéè]|[qg]u)es?$", word.spelling):
        elided = following is None or (word.key[-1] == "e" and following.key[:1] in "aeiouyh")
        return count - elided
    return 0 if word.key == "qu" else count


def _rhyme(one: Stop, other: Stop) -> bool:
    return bool(one.rhyme) and one.rhyme == other.rhyme and one.lemmas.isdisjoint(other.lemmas)


def _rhyme_in_verse(one: Stop, other: Stop) -> bool:
    """Verse also rhymes `hélas` with `pas`, and `vos pas` with `ne parlais pas`."""
    sounds = {
        stop.rhyme.removesuffix("s") if stop.word.spelling.endswith("s") else stop.rhyme
        for stop in (one, other)
    }
    is_for_the_eye = len(sounds) == 1 and one.word.key[-2:] == other.word.key[-2:]
    are_two_words = one.lemmas.isdisjoint(other.lemmas) or one.is_noun != other.is_noun
    return bool(one.rhyme) and (one.rhyme == other.rhyme or is_for_the_eye) and are_two_words


def _extended(one: Stop, other: Stop) -> bool:
    """The same whole last syllable: `plaît` and `replet`, but not `plaît` and `laid`."""
    return bool(one.onset) and one.onset == other.onset


def _in_verse(ends: Sequence[Stop]) -> Iterator[tuple[Stop, Stop]]:
    """Lines of about one length, which rhyme in couplets or within a quatrain."""
    lengths = [end.beat - (ends[n - 1].beat if n else 0) for n, end in enumerate(ends)]

    def paired(first: int, second: int) -> bool:
        if first < 0 or second >= len(ends):
            return False
        short, long = sorted((lengths[first], lengths[second]))
        even = short >= _SHORTEST_LINE and long <= min(_LONGEST_LINE, short * 1.5)
        return even and _rhyme_in_verse(ends[first], ends[second])

    for n, end in enumerate(ends[:-1]):
        crossed = paired(n - 1, n + 1) or paired(n + 1, n + 3)
        free = max(lengths[n : n + 2]) <= _LONGEST_FREE_LINE and _is_marked(end, ends[n + 1])
        if free or paired(n, n + 1):
            yield end, ends[n + 1]
        elif paired(n, n + 2) and (crossed or _is_marked(end, ends[n + 2])):
            yield end, ends[n + 2]
        elif paired(n, n + 3) and paired(n + 1, n + 2):
            yield end, ends[n + 3]


def _in_prose(stops: Sequence[Stop]) -> Iterator[tuple[Stop, Stop]]:
    """Two runs of words of about one length, the one straight after the other."""
    for n, first in enumerate(stops):
        starts = [stops[k].beat if k >= 0 else 0 for k in range(max(n - _MOST_PAUSES, -1), n)]
        for skipped, second in enumerate(stops[n + 1 : n + 1 + _MOST_PAUSES]):
            length = second.beat - first.beat
            if _SHORTEST_CLAUSE <= length <= _LONGEST_LINE and _rhyme(first, second):
                difference = min(abs(first.beat - start - length) for start in starts)
                if difference <= _slack(first, second, length, broken=skipped > 0):
                    yield first, second
                    break


def _slack(one: Stop, other: Stop, length: int, *, broken: bool) -> int:
    """By how many syllables two runs may differ in length. Below zero, they never rhyme."""
    if _is_marked(one, other):
        return 1 if broken else length // 2 if _extended(one, other) else length // 3
    twins = _extended(one, other) and one.word.spelling[-2:] == other.word.spelling[-2:]
    return 1 if twins and not (broken or _share_suffix(one, other)) else -1


def _is_marked(one: Stop, other: Stop) -> bool:
    """Two sounds or more, which grammar alone did not bring together."""
    if not _rhyme(one, other) or _share_suffix(one, other):
        return False
    if not _LINKS.isdisjoint((one.word.key, other.word.key)):
        return False
    if all(_VERB_ENDING.search(stop.word.spelling) for stop in (one, other)):
        return _extended(one, other) and not (one.is_verb and other.is_verb)
    return len(one.rhyme) > 1 or (bool(one.onset) and one.onset[-1:] == other.onset[-1:])


def _share_suffix(one: Stop, other: Stop) -> bool:
    first, second = (_SUFFIX.search(stop.word.key) for stop in (one, other))
    return bool(first and second and first[1] == second[1])
