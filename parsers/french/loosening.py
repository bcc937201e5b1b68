"""A message with the benefit of every doubt, to find what a strict reading may have missed.

A clause stays out of it only on the evidence of its own words: a negation, a question, another
time, somebody else as its subject. What was merely inferred is let in, and unknown words no
longer stand in the way of the game's.
"""

from parsers.french import grammar as g
from parsers.french.grammar import Marker
from parsers.french.message import Analysis
from parsers.french.model import (
    NUMBER,
    Clause,
    Mood,
    Person,
    Place,
    Role,
    Sentence,
    Subject,
    Voice,
)
from parsers.french.wording import TIMES, by_its_words

_INFERRED = (Mood.HEDGED, Mood.SUPPOSED, Mood.CONDITIONAL)
_ENTERING = g.CLERICAL | {"INSCRIRE"}
_THOU = frozenset({"tu"})
_TO_HIM = frozenset({"m", "me"})


def loosen(message: Analysis, *, keeps_places: bool) -> None:
    """In place, since nothing reads it strictly again."""
    for sentence in (one for one in message.sentences if any(c.terms for c in one.clauses)):
        for clause in sentence.clauses:
            if clause.mood in _INFERRED and _may_be_meant(clause) and not _is_framed(sentence):
                clause.mood = Mood.STATED
            # By PM, nobody is there to be called `tu` but a hero whose story is told so.
            is_his_hero = keeps_places and clause.holds(_THOU) and clause.place is Place.PLAIN
            if clause.voice is not Voice.AUTHOR and (is_his_hero or _may_be_his(clause)):
                clause.voice = clause.speaker = Voice.AUTHOR
        for clause in sentence.clauses:
            if clause.mood is Mood.STATED and clause.voice is Voice.AUTHOR:
                _clear(clause, keeps_place=keeps_places)


def _is_framed(sentence: Sentence) -> bool:
    clauses = [*sentence.clauses, *(sentence.host.clauses if sentence.host else ())]
    return any(
        not clause.markers.isdisjoint(TIMES)
        or clause.holds(g.CITING)
        or (Marker.IF in clause.links and clause.terms)
        for clause in clauses
    )


def _may_be_meant(clause: Clause) -> bool:
    clauses = clause.sentence.clauses
    ahead = clauses[: clauses.index(clause)][-1:] if Marker.THAT in clause.links else []
    if any(one.holds(g.MUSING) and one.person is Person.THIRD for one in ahead):
        return False  # `il s'attend à ce que je vise le torse`
    own = (one for one in (clause, clause.leans_on) if one and one.words)
    return not any(map(by_its_words, own))


def _may_be_his(clause: Clause) -> bool:
    head = clause
    while head.subject is Subject.NONE and head.leans_on:
        head = head.leans_on
    is_bidden = head.person is Person.SECOND and not head.holds(g.ME)
    is_he = head.subject is Subject.HE and (head.voice is Voice.OTHER or head.is_subordinate)
    is_quoted = clause.speaker is Voice.OTHER and clause.place is Place.SPEECH
    # `Mon prévôt m'accorde 6 en force`
    is_given_him = head.holds(_TO_HIM) and head.has(NUMBER)
    is_another = head.subject is Subject.ANOTHER or head.is_led_by_anothers_name
    is_anothers = is_another and not is_given_him
    is_bidden &= not (head.has(NUMBER) or clause.has(NUMBER)) or not head.holds(_ENTERING)
    return not (is_anothers or is_bidden or is_he or is_quoted)


def _clear(clause: Clause, *, keeps_place: bool) -> None:
    """What follows a number or the last term stays, since it may give that another sense."""
    counted = {term.end for term in clause.terms if NUMBER in term.senses}
    for word in clause.foreign if clause.terms else ():
        is_a_noun = word.index in counted and word.role is Role.NOUN
        word.is_excused = word.index < clause.terms[-1].start and not is_a_noun
    clause.foreign = [word for word in clause.foreign if not word.is_excused]
    if clause.place in (Place.STORY, Place.SPEECH) and not keeps_place:
        clause.place = Place.PLAIN
