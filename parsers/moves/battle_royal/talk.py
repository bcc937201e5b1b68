"""An order's words in the talk around it: `joli tir`, `je tire la langue`, `Colin est en K12`."""

from parsers.moves.battle_royal.wordings import TO_A_CELL, Verb
from parsers.moves.french.mood import CLAUSE_BREAK, clause_before
from parsers.moves.french.narration import Context
from parsers.moves.french.text import Span, phrase

_LATER = (
    r"demain|plus tard|la prochaine fois"
    r"|au (?:prochain tour|tour (?:suivant|prochain|d apres))"
)
_WITH_LATER = phrase(_LATER)
_AFTER_LATER = phrase(rf"(?:{_LATER}) [,:](?: je| j)?$")
_A_THING = phrase(r"(?:l[ea]?|les|une?|des|mon|ma|mes|toute?s?|tous) [a-z]+")
_IS_THERE = phrase(r"(?:suis|est|etais|etait|trouve)(?: \w+){0,2} en$")


def is_for_later(deed: Span) -> bool:
    clause = Span(deed.text, clause_before(deed).start, deed.after.until(CLAUSE_BREAK).end)
    return bool(clause.find(_WITH_LATER) or deed.before.find(_AFTER_LATER))


def is_suffered(verb: Verb, words: Span) -> bool:
    """`on me charge`"""
    return verb not in TO_A_CELL and words.before.words[-1:] in (["me"], ["m"])


def has_another_sense(verb: Span) -> bool:
    """`je charge mon arbalète`, `je cours toute la journée`"""
    thing = verb.after.opening(_A_THING)
    return thing is not None and thing.written.islower()


def only_locates(cell: Span, context: Context, *, has_acted: bool) -> bool:
    """On its own, `je suis en C3` may give a starting cell."""
    lead = clause_before(cell)
    return bool(lead.find(_IS_THERE)) and (has_acted or context.names_another(lead))
