"""The words that are misspelt, and those that are well spelt and rare."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache

from parsers.french.folding import fold
from service.hints import phrases
from service.hints.dictionaries import Lexique
from service.hints.hunspell import Entry, Hunspell
from service.hints.words import Word, Words, spelled

# The words that no dictionary knows, less all that a role-player may write on purpose.

_ELIDED = frozenset("c d j l m n s t qu jusqu lorsqu puisqu quoiqu quelqu presqu".split())
_NOISE = re.compile(
    r"""
      .*(.)\1\1.*                                     # nooon
    | [^aeiouy]+ | [ivxlcdm]+(?:e|er|eme)             # pff, xiv
    | (?:[bm]o?[uw])?[aeiou]?(?:h+[aeiou]+){2,}h*     # hihi, mouahaha
    | [aeiou]+h+ | h+[aeiou]*[hm]+ | r+h*[ao]+h* | b[aeo]u?h+
    | (.{2,4})\2+                                     # tagadatagada
    """,
    re.VERBOSE,
)
_GLUE = re.compile(r"['@#_\d]")
_LONGEST_WORD = 30
# Each turns a spelling of 1990 or an old one into the dictionary's. Two may be needed.
_RESPELLINGS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"ole(s?)$", r"olle\1"),  # corole
        (r"oi(s|t|ent)$", r"ai\1"),  # étoit
        (r"y", "i"),  # roy
        (r"(?<=[aeiou])s(?=[cdlmnpt])", ""),  # chasteau
        (r"^es(?=[cpt])", "é"),  # estoile
        (r"^sç", "s"),  # sçavoir
        (r"(?<=[aeiou])ct", "t"),  # nuict
        (r"(?<=[aeo]u)l(?=[dtx])", ""),  # aultre
        (r"^(?:re|archi|ultra)(?=.{5})", ""),  # revalser
    )
]
_OPTIONAL_ACCENTS = str.maketrans("îûïüë", "iuiue")


def unknown_in(words: Words, hunspell: Hunspell) -> Iterator[Word]:
    names = {word.key for word in words if word.may_be_name}
    excused = {n for run in _compounds(words) if _is_listed(words, run, hunspell) for n in run}
    verdicts: dict[str, bool] = {}
    for index, word in enumerate(words):
        if word.capitalised or word.key in names or index in excused or _is_cut(words, index):
            continue
        if word.spelling not in verdicts:
            verdicts[word.spelling] = is_noise(word) or _is_known(word, hunspell)
        if not verdicts[word.spelling]:
            yield word


def is_noise(word: Word) -> bool:
    """Onomatopoeia, stretched words, and the like."""
    odd = not 1 < len(word.key) <= _LONGEST_WORD or not word.key.isascii()
    return odd or word.spelling in _tolerated() or bool(_NOISE.fullmatch(word.key))


@cache
def _tolerated() -> frozenset[str]:
    return frozenset(spelled(word) for line in phrases.data("tolerated") for word in line.split())


def _compounds(words: Words) -> Iterator[range]:
    for start in range(len(words)):
        for end in range(start + 1, min(start + 5, len(words))):
            if words[end].gap not in ("-", "'"):
                break
            yield range(start, end + 1)


def _is_listed(words: Words, run: range, hunspell: Hunspell) -> bool:
    """`aujourd’hui`, `tohu-bohu`"""
    whole = words[run[0]].key + "".join(words[n].gap + words[n].key for n in run[1:])
    return bool(hunspell.alike(whole))


def _is_cut(words: Words, index: int) -> bool:
    """`vot’ dame`, `m’sieur`, `2ème`, `@gauvain`, `ravi(es)`, `bon-bonsoir`, `je vou…`"""
    word = words[index]
    if _GLUE.match(word.trail) or _GLUE.match(word.gap[-1:].strip("'")):
        return True
    if word.gap == "'":
        return words[index - 1].key not in _ELIDED or word.key[:1] not in "aeiouyh"
    repeated = index + 1 < len(words) and words[index + 1].key.startswith(word.key)
    broken_off = word.trail.startswith(("…", "..")) and len(word.key) <= 4
    return word.gap in ("(", "·") or broken_off or (repeated and word.trail[0] == "-")


def _is_known(word: Word, hunspell: Hunspell) -> bool:
    # `ruissèle`
    if hunspell.readings(re.sub("è([lt])(?=e)", r"e\1\1", word.spelling)):
        return True
    if alike := hunspell.alike(word.key):
        return any(r.entry.is_name or _accents_pass(word.spelling, r.form) for r in alike)
    once = _respelt({word.spelling})
    if any(hunspell.alike(fold(spelling)) for spelling in once | _respelt(once)):
        return True
    # `portemonnaie`
    key = word.key
    return any(hunspell.alike(f"{key[:cut]}-{key[cut:]}") for cut in range(3, len(key) - 2))


def _respelt(spellings: set[str]) -> set[str]:
    return {pattern.sub(new, one) for one in spellings for pattern, new in _RESPELLINGS}


def _accents_pass(written: str, listed: str) -> bool:
    """Since 1990: `maitre`, `aigüe`, `cèderai`. Any other missing accent is a fault."""
    if ("î" in written and "î" not in listed) or ("û" in written and "û" not in listed):
        return False
    written = written.replace("oë", "oè")  # poëte
    reformed = re.sub("é(?=[^aeiouyéè]{1,2}e[^aeiouy])", "è", listed)
    accepted = (one.translate(_OPTIONAL_ACCENTS) for one in (listed, reformed))
    return written.translate(_OPTIONAL_ACCENTS) in accepted


# The words that are well spelt and seldom used.

# Per million words, all forms together.
_MOST_USES = 1.0
_SHORTEST = 4
# `redanser` and `loyalement` are no rarer than the words that they are made from.
_DERIVATIONS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"^(?:re|ré|in|im|dé|dés|sur|anti|super)(?=.{5})", ""),
        (r"ment$", ""),
        (r"ement$", ""),
        (r"([ae])mment$", r"\1nt"),
        (r"(?:eur|able|age)$", "er"),
    )
]


def rare_in(words: Words, hunspell: Hunspell, lexique: Lexique) -> Iterator[Word]:
    """One word for each lemma."""
    seen = {word.key for word in words if word.may_be_name}
    for word in words:
        if len(word.key) < _SHORTEST or word.key in seen or word.capitalised:
            continue
        if lexique.uses(word.spelling) >= _MOST_USES or not hunspell.readings(word.spelling):
            continue
        if word.gap == "-" or word.trail[0] in "-'" or is_noise(word):
            continue
        # With every accent, or `foret` would earn a point for a slip.
        entries = {reading.entry for reading in hunspell.alike(word.key)}
        lemmas = {entry.lemma for entry in entries}
        if seen.isdisjoint(lemmas) and all(_is_rare(one, hunspell, lexique) for one in entries):
            seen |= lemmas
            yield word


@lru_cache(maxsize=4096)
def _is_rare(entry: Entry, hunspell: Hunspell, lexique: Lexique) -> bool:
    roots = {pattern.sub(new, entry.lemma) for pattern, new in _DERIVATIONS} - {entry.lemma}
    if entry.is_name or any(lexique.uses(root) >= _MOST_USES for root in roots):
        return False
    forms = {entry.lemma, *(one.form for one in hunspell.forms(entry))}
    return sum(map(lexique.uses, forms)) < _MOST_USES
