"""Cells, as players write their numbers."""

import re

from parsers.moves.french.mood import LATER, clause_before, is_meant
from parsers.moves.french.numbers import NUMBER, number_in
from parsers.moves.french.phrases import FIRST_PERSON
from parsers.moves.french.text import Span, Text, phrase

SOLDIER = (
    r"(?:soldats?|pions?|hommes?|guerriers?|fantassins?|troupes?|gars|bonhomme|pieces?|braves?"
    r"|combattants?|troufions?|unites?|armee|chevaliers?|capitaine)"
)
_COUNTED = rf"{SOLDIER}|cases|joueurs|tours?|fois|morts?|h|heures?|min|minutes?|secondes?|jours?"
CELL = rf"(?:{NUMBER})(?! (?:{_COUNTED})(?!\S))"
THE = r"(?:(?:la|le|les|l|cases?|numeros?|no) )*"
# What may stand before a move and add nothing to it.
PADDING = (
    r"allez|aller|bon|ben|bah|eh|bien|hop|ok|oui|alors|donc|du coup|voila|voici|euh|hum|hmm+|go"
    r"|tant pis|finalement|plutot|enfin|ensuite|maintenant|aussi|moi|pour moi|a moi|pardon|oups"
    r"|desolee?|dsl|bonjour|bonsoir|salut|merci|ce sera|c est parti|sans hesiter|svp|stp|mdr|lol"
)

_REWRITTEN = [
    (re.compile(pattern, re.IGNORECASE | re.MULTILINE), plain)
    for pattern, plain in (
        (r"(?:[-–—=]{1,3} ?)?>{1,3}|[→⇒➔➜➝➞➡⟶⇨►]", " vers "),
        (r"\bn ?°", " "),
        (r"^ ?[-–—]", " "),
        (r"(?<=\d) ?h ?[0-5]\d\b", " h"),
        # The figures of `Lancelot77` are no cell.
        (r"(?<=[^\W\d]{3})(?<!case)(?<!attaque)(?<!vers)\d+", ""),
        (r"(?<=\d)[.,+](?=\d)", " , "),
        (r"[-–—+](?=\d)", r"\g<0> "),
    )
]
_NOT_NOW = phrase(r"(?:tour|coup) (?:prochain|suivant|d apres|precedent|d avant)|prochain tour")
# Ideas, offers and memories, until a word says that the mind is made up.
_TALK = phrase(
    r"j hesite|je (?:\w+ )?(?:propose|suggere|envisage)|proposition|suggestion|idee :|imagine"
    r"|je suis tentee?|hier(?! ,)|(?:score|(?:dernier|prochain) coup)(?= :)"
    r"|(?:pense|peur|crains|parie) que?"
)
_RESOLVE = phrase(r"mais|donc|alors|finalement|allez|bon|tant pis|aujourd|maintenant|, (?:je|j)")
_ASIDE = phrase(r"[,;(]|et|mais")
_OTHERS = phrase(r"tu|ton|ta|tes|votre|vos|son|sa|ses|il|elle")


def with_plain_cells(text: Text) -> Text:
    """Arrows become words, and `7,8` or `7 -8` two numbers."""
    source = text.source
    for pattern, plain in _REWRITTEN:
        source = pattern.sub(plain, source)
    return Text.of(source)


def cell_in(span: Span, group: str) -> int | None:
    found = span.group_if_any(group)
    return int(number_in(found.words)) if found else None


def is_done_now(deed: Span) -> bool:
    """Stated, for this very turn, and not of another's soldiers."""
    lead = deed.before
    rest = deed.after.until(_ASIDE)
    if any(part.find(when) for part in (lead, rest) for when in (LATER, _NOT_NOW)):
        return False
    talk = lead.find(_TALK)
    if talk and not Span(deed.text, talk.end, deed.start + 1).find(_RESOLVE):
        return False
    return is_meant(deed) and (
        deed.words[0] in FIRST_PERSON or not clause_before(deed).find(_OTHERS)
    )
