"""Whether a paste and a saved page show the same message."""

import re

from parsers.french.folding import fold, plain_punctuation, tidy

_SHORTEST_PART = 20
_SMILEY = re.compile(r":[a-z_!?]{1,20}:|(?<!\w)(?:[:;8]-?[()|?]|[:;]-?[DPpoOx](?!\w))")
_LONGEST_SMILEY_NAME = 4


def gist_of(text: str) -> str:
    return "".join(plain_punctuation(tidy(text)).split())


def is_same_post(one: str, other: str) -> bool:
    """He may have pasted a part of it, or more than its own words."""
    part, whole = sorted((one, other), key=len)
    return part == whole or (len(part) >= _SHORTEST_PART and part in whole)


def differ_by_smilies(pasted: str, shown: str) -> bool:
    """A page gives a smiley's code; a browser copies its name, or nothing."""
    words, place, smilies = _words(_SMILEY.sub(" ", pasted)), 0, 0
    for stretch in map(_words, _SMILEY.split(shown)):
        places = range(place, place + smilies * _LONGEST_SMILEY_NAME + 1)
        found = next((at for at in places if words[at : at + len(stretch)] == stretch), None)
        if found is None:
            return False
        place, smilies = found + len(stretch), 1 + (0 if stretch else smilies)
    return place > 0 and len(words) - place <= (smilies - 1) * _LONGEST_SMILEY_NAME


def _words(text: str) -> list[str]:
    return re.findall(r"[+-]?\d+|[^\W\d]+", fold(text))
