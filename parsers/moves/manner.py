"""How a thing is done, said between a verb and its complement: `je vote, ravie, pour Oriane`."""

from parsers.moves.french.text import Span, phrase

_TO = r"(?:a|au|pour|devant|aupres)"
# A word that neither brings the complement nor opens another clause.
_PLAIN = rf"(?!(?:{_TO}|contre|que?|qui|je|j|mais|car|puis) )\w+"

MANNER = (
    r"(?:bien |tres |tout )?\w{3,}ment|quant a moi|pour ma part|sur le champ"
    rf"|, {_PLAIN}(?: (?!je |j )\w+){{0,6}} ,(?= {_TO} )"
    rf"|(?:avec|(?:non )?sans|d une?|de (?:bon|grand|tout)|des deux)(?: {_PLAIN}){{1,5}}(?= {_TO} )"
)
_SUSPENSE = phrase(r"(?:(?:a|pour|:) )?…$")


def past_suspense(words: Span) -> Span:
    """`words` and the next sentence, if they only keep one waiting: `à… Renaud !`"""
    return Span(words.text, words.start, words.sequel.end) if words.opening(_SUSPENSE) else words
