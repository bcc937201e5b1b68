"""Which turn a move is meant for. `tour` in the masculine is no rook, and reads `manche`."""

from parsers.moves.echecs.words import SQUARE
from parsers.moves.french.mood import LATER, clause_before
from parsers.moves.french.numbers import number_in
from parsers.moves.french.rewriting import rewritten
from parsers.moves.french.text import Span, Text, phrase

# A turn that is named by its number, and is not the open one.
_OTHER = "manche_"
_RANKS = "premier deuxieme troisieme quatrieme cinquieme sixieme septieme huitieme neuvieme dixieme"
_BY_RANK = {word: rank for rank, word in enumerate(_RANKS.split(), 1)} | {"second": 2}
_COUNT = r"\d+|deux|trois|quatre|cinq|six|sept|huit|neuf|dix|onze|douze"
_NUMBERED = phrase(
    rf"(?P<rank>{'|'.join(_BY_RANK)}|\d+(?= (?:er|e|i?eme|nd) ))(?: (?:er|e|i?eme|nd))? tour"
    rf"|(?:tour(?: n| no| numero)?|t(?= \d+ :)) (?P<count>{_COUNT})(?: (?:/|sur) \d+)?"
)
_FURTHER = phrase(
    rf"(?:dans|d ici) (?:{_COUNT}|un|quelques) (?:tour|coup)s?|coup (?:suivant|d apres)"
)
_MASCULINE = "ce mon ton son au du le un chaque nouveau prochain dernier"
_AFTER_MASCULINE = "|".join(rf"(?<=\b{word} )" for word in _MASCULINE.split())
_A_TURN = phrase(
    rf"(?:{_AFTER_MASCULINE}|(?<=eme ))tour(?! (?:en|de) {SQUARE})"
    r"|tour(?= (?:ci|suivant|precedent|prochain|dernier))"
)

_ANOTHER = (
    r"(?:prochain|dernier) manche|manche (?:suivant|prochain|precedent|dernier|d apres|d avant)"
    rf"|au (?:suivant|prochain)|{_OTHER}"
)
_ANOTHER_TURN = phrase(_ANOTHER)
_LATER_ON = phrase(rf"(?:(?:et|puis|au|pour|le) ){{0,3}}(?:{_ANOTHER}|demain|plus tard)")
_NOW = r"maintenant|ce manche|manche ci|cette fois|pour l instant|aujourd"
_THIS_TURN = phrase(_NOW)
_AFTERWARDS = phrase(r"ensuite|apres|par la suite")
_HEADING = phrase(rf"(?P<another>{_ANOTHER})(?= [:;])|{_NOW}|manche(?= [:;,])")
_TO_A_HEADING = frozenset("au pour le mon mes ordre coups".split())
_PAUSE = phrase(r"[,;]|et|puis")
_A_SQUARE = phrase(SQUARE)
# In words: more than the longest order.
_REACH = 200


def with_turns(text: Text, turn: int) -> Text:
    """`turn` is the number of the one that is open."""
    others = [span for span in text.find_all(_NUMBERED) if _number(span) != turn]
    text = rewritten(text, others, _OTHER)
    for pattern, word in ((_FURTHER, _OTHER), (_NUMBERED, "manche"), (_A_TURN, "manche")):
        text = rewritten(text, text.find_all(pattern), word)
    return text


def is_for_another_turn(lead: Span, span: Span) -> bool:
    """`lead` is what precedes `span` in its clause."""
    own_words = Span(span.text, lead.start, span.after.until(_PAUSE).end)
    earlier = Span(span.text, span.before.start, lead.start)
    return bool(
        own_words.find(LATER)
        or own_words.find(_ANOTHER_TURN)
        or (span.before.opening(_LATER_ON) and not span.before.find(_THIS_TURN))
        # On its own, `ensuite` only goes on with the list.
        or (own_words.find(_AFTERWARDS) and earlier.find(_THIS_TURN) and earlier.find(_A_SQUARE))
        or _is_under_another_heading(span)
    )


def _is_under_another_heading(span: Span) -> bool:
    """`Tour suivant :` holds for the lines below it, until the open turn is named again."""
    above = Span(span.text, max(span.start - _REACH, 0), span.start)
    for heading in reversed(list(above.find_all(_HEADING))):
        if not heading.group("another"):
            return False
        if _TO_A_HEADING.issuperset(clause_before(heading).words):
            return True
    return False


def _number(turn: Span) -> float:
    number = turn.group("rank") or turn.group("count")
    assert number
    return _BY_RANK.get(number.folded) or number_in(number.words)
