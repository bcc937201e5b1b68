"""`mot : lune`, and the two themes that such words become."""

import re
from dataclasses import dataclass

from parsers.moves.french.folding import fold, tidy
from parsers.moves.french.keywords import Vocabulary
from parsers.moves.french.mood import meant
from parsers.moves.french.phrases import POLITENESS
from parsers.moves.french.text import Span, Text, phrase, run_of

LONGEST_WORD = 40

_VOCABULARY = Vocabulary("secret", "propose", "choisis", "theme")
_THE_WORD = r"(?:nouveau )?mot(?: secret)?(?: (?:pour|du) (?:le |ce )?(?:bal|tirage))?"
_IS = r"(?:(?:, )?(?:c )?est|sera|devient|[:=])"
_PLAINLY = (
    rf"(?:mon|voici (?:mon|le|un)) {_THE_WORD} {_IS}|(?<!\w )(?:le )?{_THE_WORD} [:=]"
    rf"|le mot secret {_IS}"
    rf"|je (?:vous )?(?:propose|choisis|soumets|confie|envoie) (?:le|ce|comme|pour) {_THE_WORD}"
)
_GIVES = phrase(_PLAINLY)
# A PM holds no role-play, so less is needed to tell what it means.
_GIVES_PRIVATELY = phrase(
    rf"{_PLAINLY}|{_THE_WORD} {_IS}|(?<!\w )(?:mon )?{_THE_WORD}|(?:mon )?theme {_IS}"
    r"|je (?:vous )?propose"
)
_OPENERS = run_of('[:«"-]|donc|finalement|plutot|desormais')
_END = phrase(rf'[.;:!?…()\[\]»"]|{POLITENESS}')
_COMMENT = phrase(r", \w+ \w+|car|parce")
_ARTICLE = re.compile(r"^(?:(?:le|la|les|un|une) |l['’])", re.IGNORECASE)
_LETTERS = r"[^\W\d_]+"
_ONE_WORD = re.compile(rf"{_LETTERS}(?:['’-]{_LETTERS})*")
_FEW_WORDS = re.compile(rf"{_LETTERS}(?:[ '’-]{_LETTERS})*")
_BETWEEN_THEMES = re.compile(r"[,;/&+]|\bet\b|\s[-–—]\s", re.IGNORECASE)


@dataclass(frozen=True)
class Offer:
    """`word` is None if what is offered is not one word."""

    word: str | None


def read_offer(text: Text, *, private: bool) -> Offer | None:
    mended = text.mended(_VOCABULARY)
    heads = list(meant(mended, _GIVES_PRIVATELY if private else _GIVES))
    words = [_word_after(Span(text, head.start, head.end)) for head in heads]
    found = {fold(word): word for word in words if word}
    if len(found) == 1:
        return Offer(*found.values())
    return Offer(None) if heads and private else None


def read_themes(written: str) -> tuple[str, str] | None:
    """`lune, épée`, `la lune et l'épée`, `lune épée`. None unless they are two, and differ."""
    parts = [part for part in _BETWEEN_THEMES.split(written) if part.strip()]
    themes = [_bare(part) for part in (parts if len(parts) > 1 else written.split())]
    if len(themes) != 2 or fold(themes[0]) == fold(themes[1]):
        return None
    well_formed = all(_FEW_WORDS.fullmatch(t) and len(t) <= LONGEST_WORD for t in themes)
    return (themes[0], themes[1]) if well_formed else None


def _word_after(head: Span) -> str | None:
    rest = head.following.past(_OPENERS)
    if not rest.words:
        return None
    end = rest.first().after.until(_END).until(_COMMENT).end
    word = _bare(Span(rest.text, rest.start, end).written)
    return word if _ONE_WORD.fullmatch(word) and len(word) <= LONGEST_WORD else None


def _bare(written: str) -> str:
    word = _ARTICLE.sub("", tidy(written).strip(" ,.«»\"“”'‘’"))
    return word.lower() if word.isupper() else word
