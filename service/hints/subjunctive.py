"""The words that are subjunctives where they stand. In doubt, a word is not one."""

import re
from enum import Enum, auto
from functools import lru_cache

from service.hints.hunspell import Entry, Hunspell, Reading
from service.hints.words import (
    CLITICS,
    DETERMINERS,
    PREPOSITIONS,
    SMALL_WORDS,
    SUBJECTS,
    Word,
    Words,
)
from service.rules.core.marks import Passages

# Which forms of a verb are subjunctive, worked out from its conjugation as a whole.


class Mood(Enum):
    SUBJUNCTIVE = auto()
    # `parle`, `venions`: the indicative is spelt the same.
    EITHER = auto()


_AUXILIARIES = {
    "être": "sois soit soyons soyez soient".split(),
    "avoir": "aie aies ait ayons ayez aient".split(),
}
# `dansât`, `vînt`, but not the presents `plaît`, `croît` and `gît`.
_IMPERFECT_THIRD = re.compile(r"(?:[âû]|(?<![ao])(?<!^g)în?)t$")
# `je parle`, `j’ouvre`, `je cueille`
_PRESENT_IN_E = re.compile(r"(?:er|[fv]rir|cueillir|saillir|faillir)$")
_OWN_STEMS = ("ss", "aill", "sach", "veuill")
# `fassions` and `soyons` leave `faisions` and `étions` to the indicative.
_OWN_PLURAL = re.compile(r"(?:^être|^s?avoir|^pouvoir|faire)$")


@lru_cache(maxsize=1024)
def subjunctives(verb: Entry, hunspell: Hunspell) -> dict[str, Mood]:
    forms = {reading.form for reading in hunspell.forms(verb) if reading.conjugated}
    moods: dict[str, Mood] = {}
    if not _OWN_PLURAL.search(verb.lemma):
        for stem in _imperfect_stems(forms):
            moods |= dict.fromkeys([f"{stem}ions", f"{stem}iez"], Mood.EITHER)
    # Every conjugated form in -e is a subjunctive, present or imperfect, and gives its stem.
    for stem in (form[:-1] for form in forms if form.endswith("e")):
        if stem.endswith(_OWN_STEMS) and f"{stem}aient" not in forms:
            persons = (stem + ending for ending in ("e", "é", "es", "ions", "iez", "ent"))
            moods |= dict.fromkeys(persons, Mood.SUBJUNCTIVE)
        else:
            singular = Mood.EITHER if _PRESENT_IN_E.search(verb.lemma) else Mood.SUBJUNCTIVE
            moods |= {f"{stem}e": singular, f"{stem}es": singular, f"{stem}ent": Mood.EITHER}
    certain = [*filter(_IMPERFECT_THIRD.search, forms), *_AUXILIARIES.get(verb.lemma, ())]
    moods |= dict.fromkeys(certain, Mood.SUBJUNCTIVE)
    return {form: mood for form, mood in moods.items() if form in forms}


def _imperfect_stems(forms: set[str]) -> list[str]:
    """A stem in -aient that also takes -ont is that of the conditional."""
    stems = (form.removesuffix("aient") for form in forms if form.endswith("aient"))
    return [
        re.sub("(?<=g)e$", "", re.sub("ç$", "c", stem))
        for stem in stems
        if f"{stem}ont" not in forms
    ]


# The words that are subjunctives where they stand. In doubt, a word is not one.

_QUE = frozenset("que qu quoique quoiqu".split())
_RELATIVES = _QUE | {"qui", "dont", "quiconque", "quoi", "ou", "lequel", "laquelle"}
_SUBJECTS = SUBJECTS | set("ce c cela ca ceci chacun chacune tous tout rien nul qui".split())
_ALSO_IMPERATIVE = frozenset("aie ayons ayez sois soyons soyez sache veuille".split())
_ADVERBS = frozenset(
    """pas point plus jamais guere donc bien fort tant seulement surtout aussi alors mieux
    absolument vraiment toujours encore simplement""".split()
)
_CONJUNCTION = re.compile(
    r"""\b(?:afin|pour|avant|sans|pourvu|quoi|non|[ad]\ ce|a\ moins|a\ condition
    |de\ (?:peur|crainte)|pour\ peu|en\ attendant|(?:est|etait|serait|grand)\ temps)$
    |^(?:et\ |mais\ |car\ )?bien$""",
    re.VERBOSE,
)
_GOVERNORS = frozenset(
    """falloir vouloir souhaiter désirer exiger ordonner permettre souffrir tolérer accepter refuser
    empêcher éviter attendre craindre redouter regretter préférer aimer valoir importer suffire
    prier supplier mériter heureux ravi fâché honoré flatté dommage nécessaire possible impossible
    peur""".split()
)
_COMPARING = frozenset("plus moins aussi si tant".split())
_SOUNDS_INDICATIVE = re.compile(r"(?:[aeiou]|ur)es?$|^(?:ait|soi[st])$")
_LONGEST_SENTENCE = 80


def subjunctives_in(words: Words, hunspell: Hunspell) -> Passages:
    found, start = [], 0
    for index, word in enumerate(words):
        if word.follows_full_stop:
            start = index
        readings = hunspell.likeliest(word.spelling)
        moods = {_mood(reading, hunspell) for reading in _meant(readings, word)}
        if moods - {None}:
            before = words[max(start, index - _LONGEST_SENTENCE) : index]
            if _is_subjunctive(word, moods, before, words[index + 1 : index + 4], hunspell):
                found.append(word.passage)
    return tuple(found)


def _meant(readings: list[Reading], word: Word) -> list[Reading]:
    """`Vienne` may be a town; `vienne` is not."""
    return [reading for reading in readings if word.capitalised or not reading.entry.is_name]


def _mood(reading: Reading, hunspell: Hunspell) -> Mood | None:
    return subjunctives(reading.entry, hunspell).get(reading.form) if reading.conjugated else None


def _is_subjunctive(
    word: Word, moods: set[Mood | None], before: Words, after: Words, hunspell: Hunspell
) -> bool:
    if word.gap == "-":
        return False
    if word.may_be_name:
        # Or it opens a line of verse that was run into the one before.
        surname = bool(before) and before[-1].capitalised and not word.follows_pause
        if surname or None in moods or not hunspell.readings(word.spelling):
            return False
    if Mood.SUBJUNCTIVE not in moods:
        return _is_governed(word, before, hunspell) or _is_wished(word, before, after)
    if after and after[0].gap == "-":
        return after[0].key in SUBJECTS | {"ce", "t"} and word.key not in _ALSO_IMPERATIVE
    if _SOUNDS_INDICATIVE.search(word.key) and _is_main_clause(before):
        return False
    subordinate = any(one.key in _RELATIVES and one.spelling != "ou" for one in before)
    if word.key == "soit":
        return _is_verb_soit(word, before, after, subordinate)
    if word.key in _ALSO_IMPERATIVE:
        return subordinate and _follows_subject(word, before)
    if len(moods) > 1 and word.spelling != "fût":
        if subordinate and _follows_subject(word, before):
            return True
        return _is_governed(word, before, hunspell) or _is_wished(word, before, after)
    if before and not word.follows_pause and _announces_noun(before[-1]):
        return False
    if word.spelling.endswith(("ât", "ît", "ût", "înt")):
        return _is_imperfect(word, before, after, subordinate, hunspell)
    if subordinate:
        return True
    # `Puisse le ciel…` and `Dieu vous bénisse` need no `que`, but `Luise rit` is a name.
    return not word.capitalised or (bool(after) and after[0].key in SMALL_WORDS | {"dieu"})


def _is_main_clause(before: Words) -> bool:
    """The subject is a pronoun that no `que` brings in, so `je voie` and `il ait` are slips."""
    keys = [one.key for one in before if one.key not in CLITICS]
    return bool(keys) and keys[-1] in SUBJECTS and _RELATIVES.isdisjoint(keys[-2:-1])


def _announces_noun(word: Word) -> bool:
    return word.key in (DETERMINERS | PREPOSITIONS) - CLITICS - {"ce", "nul", "aucun"}


def _follows_subject(word: Word, before: Words) -> bool:
    """Or follows a pronoun that nothing but a verb can follow."""
    for previous in reversed(before):
        if word.follows_pause or previous.gap == "-":
            break
        if previous.key in _SUBJECTS or previous.key in CLITICS - DETERMINERS - {"en"}:
            return True
        if previous.key not in CLITICS:
            break
        word = previous
    return False


def _is_verb_soit(word: Word, before: Words, after: Words, subordinate: bool) -> bool:
    """Not `Soit, dansons`, nor `soit l’un, soit l’autre`."""
    if word.follows_pause and not (subordinate and word.capitalised):
        return False
    if _follows_subject(word, before):
        return subordinate
    if not word.gap.isspace() or any(one.key == "soit" and one.follows_pause for one in after):
        return False
    # `Dieu soit loué`, `béni soit ce jour`
    return subordinate or (len(before) <= 3 and bool(after) and not after[0].follows_pause)


def _is_imperfect(
    word: Word, before: Words, after: Words, subordinate: bool, hunspell: Hunspell
) -> bool:
    """`Ce fût un plaisir` and `il eût un sourire` are simple pasts with a stray accent."""
    if word.spelling == "fût" and before and before[-1].key in DETERMINERS - {"ce"}:
        return _follows_subject(word, before)
    if subordinate or any(one.key in ("si", "s") and one.gap != "-" for one in before[-6:-1]):
        return True
    sequel = next((one for one in after if one.key not in _ADVERBS), None)
    if word.spelling == "eût" and sequel:
        return any(_is_participle(reading) for reading in hunspell.readings(sequel.spelling))
    return not before and bool(after) and after[0].key in ("a", "au", "aux")


def _is_participle(reading: Reading) -> bool:
    is_verb = reading.entry.lemma.endswith(("er", "ir", "re"))
    return is_verb and not reading.conjugated and reading.form != reading.entry.lemma


def _opening_que(word: Word, before: Words) -> int | None:
    """The place of the `que` that has only a subject and pronouns between it and this word."""
    for index in range(len(before) - 1, max(len(before) - 9, -1), -1):
        if before[index].key in _QUE:
            between = before[index + 1 :]
            unbroken = not any(one.follows_pause for one in (*between, word))
            return index if unbroken and _is_subject(between, word) else None
    return None


def _is_subject(words: Words, verb: Word) -> bool:
    """`il`, `l’on`, `Gauvain`, `la fête` or `dame Aliénor`, then perhaps `ne me`."""
    if len(words) > 1 and words[0].key == "l" and words[1].key == "on":
        words = words[1:]
    if not words or (verb.key.endswith(("ions", "iez")) and words[0].key not in ("nous", "vous")):
        return False
    noun = words[1] if len(words) > 1 and words[1].key not in SMALL_WORDS else None
    if noun and (words[0].key in DETERMINERS or noun.capitalised):
        rest = words[2:]
    elif words[0].key in _SUBJECTS - {"ce"} or words[0].capitalised:
        rest = words[1:]
    else:
        return False
    return all(one.key in CLITICS for one in rest)


def _is_governed(word: Word, before: Words, hunspell: Hunspell) -> bool:
    """`il faut qu’il parle`, `afin que la fête commence`"""
    que = _opening_que(word, before)
    if que is None:
        return False
    if before[que].key.startswith("quoi"):
        return True
    lead: list[Word] = []
    for index in range(que, max(que - 4, 0), -1):
        if before[index].follows_pause:
            break
        lead.insert(0, before[index - 1])
    if _CONJUNCTION.search(" ".join(one.key for one in lead)):
        return True
    keys = {one.key for one in lead}
    if keys & _COMPARING and not keys & {"ne", "n"}:
        return False
    while lead and (lead[-1].key in _ADVERBS or lead[-1].gap == "-"):
        lead.pop()
    if not lead or (len(lead) > 1 and _announces_noun(lead[-2])):
        return False
    return any(one.entry.lemma in _GOVERNORS for one in hunspell.likeliest(lead[-1].spelling))


def _is_wished(word: Word, before: Words, after: Words) -> bool:
    """`Que la fête commence !`, but not `Que tu danses bien !`"""
    if _opening_que(word, before) != 0 or not before[0].follows_full_stop:
        return False
    if after and after[0].gap == "-":
        return False
    admiring = word.key.startswith("sembl") or (bool(after) and after[0].key in ("bien", "mal"))
    return not admiring and before[1].key not in SUBJECTS - {"on"}
