"""The game's words that nothing plainly rules out, whatever the grammar around them came to.

A sentence that nobody foresaw is parsed wrongly by every reading alike. Its values are still
there to be seen: when they would make a move that is due, that is worth a question.
"""

from parsers.french import grammar as g
from parsers.french.corrections import is_discarded
from parsers.french.grammar import Marker
from parsers.french.model import Clause, Mood, Place, Subject, Term, Voice
from parsers.french.slots import Doubt, Fill, Form
from parsers.french.verbs import Tense
from parsers.french.wording import TIMES

_THEIRS = g.YOUR | g.HIS
_IMAGINING = g.CITING | g.MUSING


def glimpsed(form: Form, kind: str) -> list[Fill]:
    """Each is in doubt."""
    return [
        Fill(term.senses[kind], term, doubt=Doubt.STORY)
        for term in form.terms(kind)
        if is_glimpsed(form, term)
    ]


def is_glimpsed(form: Form, term: Term) -> bool:
    clause = term.clause
    is_overheard = clause.speaker is not Voice.AUTHOR and clause.place is not Place.STORY
    if term.is_struck or clause.is_superseded or is_overheard:
        return False
    is_owned = any(word.text in _THEIRS for word in form.message.before(term, 2))
    is_anothers = _is_told_of_another(clause) or (is_owned and form.is_his(term) is False)
    return not (is_anothers or _is_denied(term) or _is_framed(clause))


def _is_told_of_another(clause: Clause) -> bool:
    head = clause.leans_on or clause
    is_he = head.subject is Subject.HE and head.voice is Voice.OTHER
    return head.is_led_by_anothers_name or is_he or head.subject is Subject.ANOTHER


def _is_denied(term: Term) -> bool:
    """A negation that only comes later is a remark: `6 en charisme c'est pas ouf`."""
    clause = term.clause
    if clause.mood is not Mood.NEGATED:
        return is_discarded(term, g.GIVING_UP)
    denials = [word.index for word in clause.words if word.text in g.DENYING]
    is_its_verb = clause.verb is None or clause.verb.index < term.end
    return is_its_verb or not denials or denials[0] < term.start


def _is_framed(clause: Clause) -> bool:
    """By a tense or a word that shows it. Any other mood was only inferred, and may be wrong."""
    clauses = clause.sentence.clauses
    earlier = clauses[: clauses.index(clause) + 1]
    if clause.mood is Mood.ASKED:  # but for a mere tag: `j'ai 8 en force, c'est bon ?`
        is_marked = clause.sentence.ends_with("?")
        is_his = any(one.holds(g.ME) for one in earlier)
        return not is_his or any(map(_enquires, earlier if is_marked else [clause]))
    if clause.mood is Mood.SUPPOSED:
        is_dated = any(one.markers & TIMES.keys() or one.holds(_IMAGINING) for one in earlier)
        is_unreal = clause.verb is not None and clause.verb.tenses == {Tense.CONDITIONAL}
        return is_dated or is_unreal or clause.sentence.is_quoted or Marker.IF in clause.links
    if clause.mood is Mood.CONDITIONAL:  # a request hangs on nothing but good will
        return not clause.is_request
    if clause.mood is Mood.PAST and _is_of_the_story(clause):
        return any(
            one.markers & TIMES.keys() or one.holds(g.REMEMBERING) for one in _around(clause)
        )
    return clause.mood in (Mood.PAST, Mood.LATER)


def _is_of_the_story(clause: Clause) -> bool:
    """Its hero's pluperfect may be of this very morning."""
    lead = clause.sentence.lead
    told = lead.clause if lead else clause
    return told.place is Place.STORY and (told.leans_on or told).subject is Subject.AUTHOR


def _around(clause: Clause) -> list[Clause]:
    host = clause.sentence.host
    return [*clause.sentence.clauses, *(host.clauses if host else ())]


def _enquires(clause: Clause) -> bool:
    is_marked = Marker.ASKS in clause.markers or Marker.IF in clause.links
    return clause.is_inverted or is_marked or clause.holds(g.QUESTION_WORDS)
