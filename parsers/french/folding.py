"""The differences of spelling that never matter."""

import re
import unicodedata
from functools import lru_cache

_PLAIN_FORMS = {
    **dict.fromkeys("’‘ʼ`´′", "'"),
    **dict.fromkeys("‐‑‒–—―−", "-"),
    **dict.fromkeys("“”„", '"'),
}
_FANCY_FORM = re.compile(f"[{''.join(_PLAIN_FORMS)}]")
_LIGATURES = str.maketrans({"œ": "oe", "æ": "ae"})
# The herald's own posts hold word joiners, and players copy its examples.
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u2060\ufe0f\ufeff]")
_SPACE = re.compile(r"[^\S\n](?:[^\S\n]+|(?<! ))")


def tidy(text: str) -> str:
    """Compose accents, drop invisible characters, and leave one kind of space and line break."""
    visible = _INVISIBLE.sub("", unicodedata.normalize("NFC", text))
    return _SPACE.sub(" ", "\n".join(visible.splitlines()))


def plain_punctuation(text: str) -> str:
    """One apostrophe, dash and double quote. Keeps the length, and so every offset."""
    return _FANCY_FORM.sub(lambda sign: _PLAIN_FORMS[sign[0]], text)


@lru_cache(maxsize=8192)
def fold(text: str) -> str:
    """Lower case, without accents or ligatures: the form in which words are compared."""
    letters = unicodedata.normalize("NFKD", plain_punctuation(tidy(text))).casefold()
    return "".join(c for c in letters if not unicodedata.combining(c)).translate(_LIGATURES)
