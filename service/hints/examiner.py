"""Everything that can be found in one text."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from service.hints import dictionaries
from service.hints.echo import closest
from service.hints.hunspell import Hunspell
from service.hints.lists import KINDS, built_in
from service.hints.phrases import Phrases
from service.hints.question import closing_question
from service.hints.rarity import rare_in
from service.hints.rhymes import rhymes_in
from service.hints.spelling import unknown_in
from service.hints.subjunctive import subjunctives_in
from service.hints.words import Word, Words, each_once, passage_of, words_of
from service.rules.core.findings import Findings, Passages, Specimen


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
