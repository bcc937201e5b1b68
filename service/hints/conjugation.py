"""Which forms of a verb are subjunctive, worked out from its conjugation as a whole."""

import re
from enum import Enum, auto
from functools import lru_cache

from service.hints.hunspell import Entry, Hunspell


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
