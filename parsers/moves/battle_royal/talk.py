"""An order's words in the talk around it: `joli tir`, `je tire la langue`, `Colin est en K12`."""

from parsers.moves.battle_royal import wordings
from parsers.moves.battle_royal.wordings import TO_A_CELL, Verb
from parsers.moves.french.mood import CLAUSE_BREAK, clause_before
from parsers.moves.french.narration import Context
from parsers.moves.french.phrases import FIRST_PERSON
from parsers.moves.french.text import Span, Text, phrase
from parsers.moves.musing import is_mused
from parsers.moves.naming import player_at

_LATER = (
    r"(?<!\ba )(?:demain|plus tard|bientot)|la prochaine fois|dans (?:\d|deux|trois|quelques) tours"
    r"|(?P<next>(?<!pour le )(?:prochain tour|tour (?:prochain|suivant|d apres)))"
)
_ANOTHER_MATTER = phrase(rf"{CLAUSE_BREAK.pattern}|on|je|j|pour|afin|en \w+ant")
_WITH_LATER = phrase(_LATER)
_AFTER_LATER = phrase(rf"(?:{_LATER}) [,:](?: je| j)?(?: me| vais)?$")
_NOW = phrase(r"pour (?:l instant|le moment|l heure)|en attendant|ce tour ci")
_AN_ORDER = phrase(
    rf"{wordings.LABEL.pattern}|{wordings.LABELLED_POSTURE.pattern}"
    rf"|{wordings.LOOSE_POSTURE.pattern}|{wordings.STAYS.pattern}"
    r"|(?:je|j) (?:charge|tire|pille)|(?:marche|cours|desengage) (?:en |vers )?[a-z]\d+"
)
_GETS_READY = phrase(
    r"(?:(?:prete?|prepare|apprete) a|(?:menace|envisage) de?"
    r"|(?:ordre precedent|ancien ordre) [(:])$"
)
_OWN_GEAR = phrase(
    r"(?:m(?:on|a|es)|s(?:on|a|es)|l[ea]?) (?:\w+ )?(?:arbalete|armes?|arc|fusil|pistolets?"
    r"|mousquet|fronde|epee|dague|lame|sabre|langue|chapeau|reverence)"
    r"|une fleche (?:du|de [ms]on) carquois"
)
_WITH_A_MISSILE = phrase(r"\w+ (?:\w+ )?(?:fleches?|carreaux?|balles?|javelots?|volee)")
_IS_A_LANDMARK = phrase(
    r"(?:depuis|(?:loin|pres|cote|partant) de|(?:decor|mur|obstacle|ogre|mercenaire)(?: en| de)?"
    r"|contourn\w+|derriere)$"
)
_IS_NO_GOAL = phrase(r"(?:depuis|(?:loin|eloigne) de|est en)$")
_A_THING = phrase(r"(?:l[ea]?|les|une?|des|mon|ma|mes|toute?s?|tous) [a-z]+")
_IS_THERE = phrase(r"(?:suis|est|etais|etait|trouve)(?: \w+){0,2} en$")
_COMMA = phrase(",")
_BIDS = phrase(rf", (?:ne|reste|laisse|{'|'.join(wordings.VERBS.values())})")
_AWAITS_A_NAME = phrase(rf":|sur|{'|'.join(wordings.VERBS.values())}")


def is_for_later(deed: Span, whole: Text, *, has_acted: bool) -> bool:
    """At the head of a message, the next tour is the one that is open."""
    clause = Span(deed.text, clause_before(deed).start, deed.after.until(_ANOTHER_MATTER).end)
    later = clause.find(_WITH_LATER) or deed.before.find(_AFTER_LATER)
    if later is None or not later.group("next"):
        return later is not None
    earlier = Span(whole, 0, min(later.start, clause.start))
    if earlier.find(_WITH_LATER):
        earlier, has_acted = earlier.until(_WITH_LATER), False
    return has_acted or bool(earlier.find(_AN_ORDER) or whole.find(_NOW))


def is_bidden(deed: Span, whole: Text, context: Context) -> bool:
    """`Colin, charge le mercenaire !` is for Colin to do."""
    lead = Span(whole, deed.start, deed.end).before
    name = lead.until(_COMMA)
    called = player_at(name, context.players) if context.names_another(name) else None
    if called is None or called.rest.start < name.end or not name.after.opening(_BIDS):
        return False
    # A name at the head of a line may be the target of the line above.
    if lead.start and Span(whole, lead.start - 1, lead.start).find(_AWAITS_A_NAME):
        return False
    return {"moi", *FIRST_PERSON}.isdisjoint(whole.words[name.end : deed.end])


def is_only_weighed(verb: Span) -> bool:
    """`prête à tirer`; `pour pouvoir charger`, which cannot follow a move as a shot can."""
    makes_way = verb.before.words[-1:] == ["pouvoir"] and verb.words == ["charger"]
    return makes_way or is_mused(verb) or bool(verb.before.find(_GETS_READY))


def handles_gear(verb: Span) -> bool:
    """`je charge mon arbalète`, `je tire mon épée`"""
    return bool(verb.after.opening(_OWN_GEAR))


def is_anothers_noun(verb: Verb, word: Span) -> bool:
    """`la charge de Colin`"""
    is_a_blow = verb in (Verb.CHARGE, Verb.SHOOT, Verb.ATTACK)
    return (
        is_a_blow and wordings.is_a_noun(word) and word.after.words[:1] in (["de"], ["du"], ["d"])
    )


def is_no_goal(cell: Span) -> bool:
    """`loin de C7`, `depuis C3`"""
    return bool(cell.before.find(_IS_NO_GOAL))


def is_a_landmark(cell: Span) -> bool:
    """Beside the cell that he goes to: `derrière le décor en F8`."""
    return bool(cell.before.find(_IS_A_LANDMARK))


def is_suffered(verb: Verb, words: Span) -> bool:
    """`on me charge`"""
    return verb not in TO_A_CELL and words.before.words[-1:] in (["me"], ["m"])


def has_another_sense(verb: Span) -> bool:
    """`je tire les rois`, `je cours toute la journée`"""
    thing = verb.after.opening(_A_THING)
    return thing is not None and thing.written.islower() and not verb.after.opening(_WITH_A_MISSILE)


def only_locates(cell: Span, context: Context, *, has_acted: bool) -> bool:
    """On its own, `je suis en C3` may give a starting cell."""
    lead = clause_before(cell)
    return bool(lead.find(_IS_THERE)) and (has_acted or context.names_another(lead))
