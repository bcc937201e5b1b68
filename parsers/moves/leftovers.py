"""The last check on an order: its plain form must hold every part that the message seems to give.

However a part came to be missed, the order is then asked about rather than played without it.
"""

import re
from collections.abc import Iterator

from parsers.french import grammar as g
from parsers.french.corrections import is_discarded
from parsers.french.glimpses import is_glimpsed
from parsers.french.model import NUMBER, Mood, Subject, Term, Voice
from parsers.french.slots import Fill, Form
from parsers.moves.reading import Move, Post, Vocabulary


def leaves_a_part_out(order: Move, post: Post, vocabulary: Vocabulary) -> bool:
    """A story shows much that is not meant, so it counts only for a kind that the order lacks."""
    said, trim = list(_parts(post.form, vocabulary)), vocabulary.without_free_text
    plain = trim(order.plain, post.context) if trim else order.plain
    kept = list(_parts(post.analyse(plain), vocabulary)) if said else []
    for kind, fill in said:
        values = [one.value for other, one in kept if other == kind]
        is_heard = fill.rank > 0 or not (values or post.form.is_all_aside)
        if is_heard and fill.value not in values:
            return True
    return False


def _parts(form: Form, vocabulary: Vocabulary) -> Iterator[tuple[str, Fill]]:
    """A figure is told only by its being there, since it may be given as a sum."""
    figures = {slot.name for slot in vocabulary.slots if slot.takes == (NUMBER,)}
    for kind in vocabulary.parts:
        if kind in figures:
            fills = [Fill(True, term) for term in form.labelled(kind) or _labels(form, kind)]
        else:
            terms = (t for t in form.terms(kind) if form.is_his(t) is not False)
            fills = [Fill(_value(t, kind), t) for t in terms if not is_discarded(t, g.GIVING_UP)]
        last = max((fill.clause.draft for fill in fills), default=0)
        for fill in (fill for fill in fills if fill.clause.draft == last):
            is_seen = fill.rank and fill.clause.holds(g.ME) and is_glimpsed(form, fill.term)
            if is_seen or _may_count(fill.term) or (kind in figures and _may_be_given(fill.term)):
                yield kind, fill


def _labels(form: Form, slot: str) -> list[Term]:
    """`15 partout, en attaque comme en défense`"""
    has_a_stray = {term.clause.sentence for term in form.unexplained(NUMBER)}
    return [
        term
        for term in form.terms(slot)
        if term.clause.sentence in has_a_stray and not term.clause.holds(g.WEAK_NEGATORS)
        if [word.text for word in form.message.before(term)] == ["en"]
    ]


def _value(term: Term, kind: str) -> object:
    """A notation too is told only by its being there."""
    return isinstance(term.senses[kind], re.Match) or term.senses[kind]


def _may_be_given(figure: Term) -> bool:
    """Few have any cause to cite a figure with its label, and give no other for it."""
    is_apart = figure.clause.speaker is Voice.OTHER or figure.is_struck
    return NUMBER in figure.senses and not (is_apart or figure.clause.is_superseded)


def _may_count(term: Term) -> bool:
    clause = term.clause
    is_nobodys = (clause.leans_on or clause).subject in (Subject.NONE, Subject.THING)
    is_anothers = clause.voice is not Voice.AUTHOR and not (is_nobodys and NUMBER in term.senses)
    is_void = clause.is_superseded or clause.is_subordinate or term.is_struck
    return clause.mood is Mood.STATED and not (is_anothers or is_void)
