"""`mise 8`, `je parie huit`, and the mises that give no one figure: `mise max`, `mise 8-9`."""

from collections.abc import Sequence

from parsers.moves.echecs.moves import is_firm
from parsers.moves.french.numbers import NUMBER, Amount, labelled_amounts
from parsers.moves.french.text import Span, Text, phrase

_STAKES = r"mises?|miser|miserai|misons|mize|msie|mies"
_LABELS = {"mise": phrase(rf"{_STAKES}|parie?|enjeu|black ?jack|chiffre")}
_TO_ITS_NUMBER = frozenset("passe reste monte descend devient donc sur le toujours , ;".split())
_PAUSE = phrase(r"[,;.!?]|et|puis|mais")
_SPOKEN_OF = phrase(rf"{_STAKES}|(?:[,;(]|mets?|mis) \d\d?(?: \))?(?: [.!])?$")
# It is left as it is, or the word has another sense.
_NONE_BEFORE = phrase(
    r"(?:meme|pas de|sans|aucune|(?:garde|conserve|maintiens|laisse|change pas|touche pas a) [ml]a"
    r"|est|sera|soit|ete|ai|a|bien|mal)$"
)
_NONE_AFTER = phrase(
    r"a (?:jour|mort|l \w+)|en|au point|sur (?:la|le|les|mon|ma|mes|vous|toi)"
    r"|(?:(?!max)\S+ ){0,3}(?:inchangee|identique|idem|pareil\w*|meme|habit\w+|precedente|avant"
    r"|change pas|suivra|viendra)"
)
_BY_SO_MUCH = phrase(r"(?:augment|baiss|diminu|redui|mont|hauss|relev|descend)\w* (?:ma|la)$")
_AND_ANOTHER = phrase(
    rf"(?:-|a|voire|/(?! 10)|(?:, )?(?:(?:euh|non|pardon|plutot|enfin)(?: ,)? ?)+)"
    rf" {NUMBER}(?! [.)] \S)"
    rf"|pour (?:\w+ ){{1,3}}(?:, |et )?{NUMBER} pour|o"
)


def mise_figures(text: Text) -> tuple[list[Amount], list[Amount]]:
    """The numbers that are labelled as a mise, and the others."""
    amounts = labelled_amounts(text, _LABELS, _TO_ITS_NUMBER)
    return amounts.get("mise", []), amounts.get(None, [])


def vague_mise(text: Text, figures: Sequence[Amount]) -> str:
    """The words that set a mise without saying plainly to what, if there are any."""
    for figure in figures:
        span = figure.span
        is_relative = span.before.find(_BY_SO_MUCH) and span.words[1:2] == ["de"]
        another = span.after.opening(_AND_ANOTHER)
        if (is_relative or another or span.words[-1].startswith("+")) and is_firm(span):
            return Span(text, span.start, (another or span).end).written
    if figures or not (found := list(text.find_all(_SPOKEN_OF))):
        return ""
    span = found[-1]
    if span.before.find(_NONE_BEFORE) or span.after.opening(_NONE_AFTER) or not is_firm(span):
        return ""
    return Span(text, span.start, span.after.until(_PAUSE).end).written.strip(",; \n")
