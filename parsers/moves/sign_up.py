"""Signing up, with or without figures."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Self

from parsers.french import grammar as g
from parsers.french.glimpses import glimpsed, is_glimpsed
from parsers.french.grammar import Marker
from parsers.french.model import (
    NAME,
    NUMBER,
    Clause,
    Mood,
    Person,
    Place,
    Subject,
    Voice,
)
from parsers.french.slots import Doubt, Fill, Form, Slot, Words
from parsers.french.terms import Figure
from parsers.french.verbs import Tense
from parsers.moves.enrolling import (
    ENROLS,
    ENTERS_ANOTHER,
    MAY_ENROL,
    WATCHES,
    declarations_in,
    is_declined,
    is_for_another,
    offers_to_play,
    sheets_of,
)
from parsers.moves.reading import BLANK, Move, Post, Reading, reading

# How the referee words the arbiter's `inscrire X : …`.
ENTERED = "Je m’inscris "
_SAME = "same"
_A_SHEET_OF = "caracteristique/caracteristiques/carac/caracs/stats/statistiques/fiche"
SAME_FIGURES = Words(
    _SAME, f"meme/memes {_A_SHEET_OF}|{_A_SHEET_OF} inchangee/inchangees/habituelle/habituelles"
)
CHARACTERISTICS = (
    Slot("force", (NUMBER,), "force|for|fo|f"),
    Slot("charisme", (NUMBER,), "charisme|cha|char|charis|chari|cha|car|c"),
    Slot("intelligence", (NUMBER,), "intelligence|int|intel|intell|i"),
)
_HIS = (Subject.I, Subject.AUTHOR, Subject.YOU, Subject.NONE)
_SHARED = {slot.name for slot in CHARACTERISTICS}
_UNLABELLED = re.compile(r"\d ?[/,-] ?\d{1,3} ?[/,-] ?\d")
_A_SHEET = 3
# In words.
_A_LABELS_REACH = 5


@dataclass(frozen=True)
class SignUp(Move):
    """`values` has the different numbers given for each label, and none for one that is wanted."""

    is_lasting = True
    values: dict[str, tuple[float, ...]] = field(default_factory=dict)
    # It says so, and does not merely give figures.
    declared: bool = False
    # It also holds figures with no labels, such as `(8/6/5)`.
    unlabelled: bool = False
    # `J'inscris mon époux`
    for_another: bool = False
    # `mêmes caractéristiques`
    same: bool = False
    # `pas les mêmes`, `sauf la Force`: his sheet will not do.
    differs: bool = False

    @property
    def plain(self) -> str:
        return f"Je m’inscris{self.figures}"

    @property
    def figures(self) -> str:
        written = (
            f"{name.capitalize()} {Figure(values[0]) if len(values) == 1 else BLANK}"
            for name, values in self.values.items()
        )
        return f" ({', '.join(written)})" if self.values else ""

    @property
    def stated(self) -> dict[str, tuple[float, ...]]:
        return {name: values for name, values in self.values.items() if values}

    @property
    def missing(self) -> tuple[str, ...]:
        return tuple(name for name, values in self.values.items() if len(values) != 1)

    def completed_by(self, answer: Self) -> Self:
        values = self.values | answer.stated
        whole = super().completed_by(answer)
        return replace(whole, values=values, unlabelled=answer.unlabelled, differs=answer.differs)

    def without(self, *parts: str) -> Self:
        values = {name: () if name in parts else given for name, given in self.values.items()}
        return replace(super().without(*parts), values=values)


def read_sign_up(
    post: Post,
    wanted: Sequence[str] = (),
    optional: Sequence[str] = (),
    *,
    evidence: Sequence[Fill] = (),
    declarations: Sequence[Fill] = (),
) -> tuple[SignUp, Doubt | None] | None:
    """The labels are slots. `evidence` is whatever else of it the game has found, such as a role.

    `declarations` are the game's own ways to say so.
    """
    context = post.context
    if context.is_playing and not context.sign_ups_open and not wanted:
        return None
    found = _as_said(post, wanted, optional, evidence, declarations)
    if found and not (found[0].missing and found[1]):
        return found
    return _at_a_glance(post, wanted, optional) or found


def _as_said(
    post: Post,
    wanted: Sequence[str],
    optional: Sequence[str],
    evidence: Sequence[Fill],
    declarations: Sequence[Fill],
) -> tuple[SignUp, Doubt | None] | None:
    form, context = post.form, post.context
    lacking = [part for part in context.lacks(SignUp) if part in wanted]
    fills = {
        name: [
            fill
            for fill in form.filled(name, requests=True, alone=lacking == [name])
            if form.is_his(fill.term) is not False  # `mon frère, avec ses 9 en force`
        ]
        for name in (*wanted, *optional)
    }
    figures = [fill for found in fills.values() for fill in form.best(found)]
    said = [
        # `Ma filleule s'inscrit`: no list holds every noun for a person.
        replace(fill, doubt=Doubt.VOICE) if fill.clause.subject is Subject.PIECE else fill
        for fill in declarations_in(post)
        if fill.value is not None
    ]
    same = form.said(_SAME, requests=True) if wanted else []
    # By themselves, those words sign him up as his figures would.
    alone = [fill for fill in same if fill.rank and not (said or fill.clause.foreign)]
    said = form.best([*said, *(replace(fill, value=True) for fill in (*declarations, *alone))])
    if not figures and (overheard := _whoever_gives_them(post, wanted)):
        return SignUp(overheard, declared=True), Doubt.VOICE
    if not (said or figures or (evidence and context.lacks(SignUp))):
        return None
    form.doubt, is_sure = None, bool(said) and said[0].doubt is None
    fills |= {
        name: form.needed(name) for name in wanted if (figures or is_sure) and not fills[name]
    }
    fills |= {
        name: _everywhere(form) for name in wanted if said and name in _SHARED and not fills[name]
    }
    values = {name: _numbers(form, found) for name, found in fills.items() if found}
    move = SignUp(
        values=dict.fromkeys(wanted, ()) | values,
        declared=bool(said),
        unlabelled=bool((wanted or optional) and _UNLABELLED.search(form.message.source)),
        for_another=not said and is_for_another(form),
        same=any(fill.doubt is None for fill in same),
        differs=_differs(form, [name for name in wanted if name not in values]),
    )
    overheard = _labelled(form, optional) if is_sure and not values else {}
    if len(overheard) > 1 and not sheets_of(post):
        return replace(move, values=move.values | overheard), Doubt.VOICE
    if values and _loses_a_figure(form, [name for name in optional if name not in values]):
        form.waver(Doubt.LEFTOVER)
    if context.lacks(SignUp) and not said:
        return move, form.doubt
    if said and len(figures) < 2:
        move = _completed_from_a_sheet(post, move, (*wanted, *optional), more_than=len(figures))
    if move.stated:
        return _with_figures(post, move, said, figures, evidence)
    return _without_figures(post, move, said[0], evidence) if said else None


def as_reading(found: tuple[SignUp, Doubt | None] | None) -> list[Reading]:
    return [reading(*found)] if found else []


def _whoever_gives_them(post: Post, wanted: Sequence[str]) -> dict[str, tuple[float, ...]]:
    """A newcomer has someone entered, and every figure is there: `le clerc nota : force 8…`."""
    form = post.form
    enters = (t.clause for kind in (ENROLS, ENTERS_ANOTHER) for t in form.terms(kind))
    is_entered = any(
        c.speaker is Voice.AUTHOR and c.mood is Mood.STATED and c.subject in _HIS for c in enters
    )
    if post.context.is_seated or sheets_of(post) or not is_entered or is_for_another(form):
        return {}
    given = {
        name: [t for t in form.labelled(name) if t.clause.mood is Mood.STATED] for name in wanted
    }
    is_whole = all(len(terms) == 1 for terms in given.values())
    return {name: (terms[0].senses[NUMBER].value,) for name, terms in given.items() if is_whole}


def _labelled(form: Form, labels: Sequence[str]) -> dict[str, tuple[float, ...]]:
    """The last figure by each, whoever gives it."""
    last = {name: form.labelled(name)[-1:] for name in labels}
    return {name: (term.senses[NUMBER].value,) for name, terms in last.items() for term in terms}


def _loses_a_figure(form: Form, unread: Sequence[str]) -> bool:
    """A label and a number share a sentence, and nothing came of either."""
    labelled = {term.clause.sentence for name in unread for term in form.terms(name)}
    strays = form.unexplained(NUMBER, rank=0) if labelled else []
    return any(term.clause.sentence in labelled for term in strays)


def _everywhere(form: Form) -> list[Fill]:
    """`8 partout`"""
    return [
        fill
        for fill in form.said(NUMBER, requests=True)
        if [word.text for word in form.message.after(fill.term, 1)] == ["partout"]
    ]


def _differs(form: Form, unread: Sequence[str]) -> bool:
    denied = (term.clause for kind in (_SAME, *unread) for term in form.terms(kind))
    return bool(form.terms(_SAME)) and any(clause.mood is Mood.NEGATED for clause in denied)


def _numbers(form: Form, fills: list[Fill]) -> tuple[float, ...]:
    return tuple(dict.fromkeys(figure.value for figure in form.take(fills)))


def _completed_from_a_sheet(
    post: Post, move: SignUp, labels: Sequence[str], *, more_than: int = 0
) -> SignUp:
    for sheet in sheets_of(post) if labels else ():
        values = {name: _numbers(sheet, sheet.filled(name)) for name in labels}
        if sum(map(bool, values.values())) > more_than:
            post.form.waver(sheet.doubt)
            return replace(move, values=move.values | {k: v for k, v in values.items() if v})
    return move


def _at_a_glance(
    post: Post, wanted: Sequence[str], optional: Sequence[str]
) -> tuple[SignUp, Doubt] | None:
    """Why else would a newcomer show all his figures or, if none is wanted, speak of playing?"""
    form = post.form
    if post.context.is_seated or not form.message.words or is_for_another(form):
        return None
    move = SignUp(dict.fromkeys(wanted, ()), declared=True)
    move = _completed_from_a_sheet(post, move, (*wanted, *optional))
    if move.missing and not any(is_declined(form, term) for term in form.terms(ENROLS)):
        move = replace(move, values={name: _figure_by(form, name) for name in wanted})
    is_enough = move.stated or any(map(partial(offers_to_play, form), glimpsed(form, MAY_ENROL)))
    return (move, Doubt.STORY) if is_enough and not move.missing else None


def _figure_by(form: Form, label: str) -> tuple[float, ...]:
    """The last that goes with it, or else that follows it closely."""
    figures = form.labelled(label)
    if not figures and (labels := [term for term in form.terms(label) if form.is_his(term)]):
        ahead = form.message.words[labels[-1].end :][:_A_LABELS_REACH]
        figures = [word.term for word in ahead if word.term and NUMBER in word.term.senses][:1]
        figures = [term for term in figures if term.words[0].text.isdigit()]
    return tuple(term.senses[NUMBER].value for term in figures if is_glimpsed(form, term))[-1:]


def _with_figures(
    post: Post, move: SignUp, said: list[Fill], figures: list[Fill], evidence: Sequence[Fill]
) -> tuple[SignUp, Doubt | None] | None:
    form = post.form
    is_plain = all(fill.rank > 0 for fill in figures)
    if said:
        # `Quatre en assaut ! Je participe à la quête`
        is_a_remark = len(figures) == 1 and not (said[0].value or move.missing or evidence)
        is_a_remark = is_a_remark and not figures[0].term.words[0].text[-1].isdigit()
        is_plain &= said[0].doubt is not Doubt.MOOD and not is_a_remark
        is_meant = said[0].doubt is None or is_plain
        is_set_out = bool(figures) and _is_set_out(figures) and not is_a_remark
        is_set_out &= not (move.missing and said[0].doubt is Doubt.MOOD)
        is_told = all(fill.rank == 0 for fill in (*said, *figures))
        doubt = Doubt.STORY if move.missing and is_told and post.context.is_chatty else None
        return move, form.doubt or (doubt if is_meant or is_set_out else said[0].doubt)
    if post.context.is_playing and not post.context.sign_ups_open:
        return None
    is_enough = len(move.stated) + bool(evidence) >= min(2, len(move.values) + 1)
    is_bare = not any(clause.foreign for clause in form.message.clauses)
    is_apart = all(fill.rank == 2 for fill in figures)
    if not (is_enough or is_bare or (not move.missing and (is_apart or _is_set_out(figures)))):
        return None
    refusals = [term.clause for term in form.terms(ENROLS) if term.clause.voice is not Voice.OTHER]
    is_set_out = _is_set_out(figures)
    declines = [c for c in refusals if c.mood is not Mood.ASKED and c.person is not Person.NONE]
    declines = [c for c in declines if c.mood is not Mood.STATED or c.person is not Person.FIRST]
    # `Je n'avais pas prévu de m'inscrire, mais…`
    was_undecided = bool(declines) and all(_is_outgrown(one, figures) for one in declines)
    if was_undecided and not move.missing:
        return move, Doubt.MOOD
    if move.missing and any(clause.mood is Mood.ASKED for clause in refusals):
        return None
    if declines and not move.for_another:
        is_told = all(clause.place in (Place.STORY, Place.SPEECH) for clause in declines)
        is_apart = all(c.sentence is not fill.clause.sentence for c in declines for fill in figures)
        is_denied_twice = any(sum(w.text == "pas" for w in c.words) > 1 for c in declines)
        if not (is_set_out and (is_told or (is_apart and is_denied_twice))) or move.missing:
            return None
        return move, Doubt.MOOD if all(fill.rank < 2 for fill in figures) else form.doubt
    is_spoken_of = any(fill.clause.subject is Subject.HE for fill in figures)
    if all(fill.doubt is Doubt.MOOD and fill.clause.foreign for fill in figures) and figures:
        return None
    if move.missing and (is_spoken_of or not is_set_out):
        return None
    is_whole = is_enough or is_bare or post.context.is_seated
    is_whole &= is_bare or not (move.missing and any(c.has(NAME) for c in form.message.clauses))
    is_bidden = any(c.holds(g.CLERICAL) and c.subject is Subject.YOU for c in form.message.clauses)
    is_his = all(f.doubt is None and f.rank for f in figures) and figures[0].clause.holds(g.ME)
    is_set_out |= is_his and len(figures) >= _A_SHEET
    is_sure = is_set_out and is_whole and (is_bidden or not any(map(_is_only_mentioned, figures)))
    return move, form.doubt or (None if is_sure else Doubt.STORY)


def _is_outgrown(refusal: Clause, figures: Sequence[Fill]) -> bool:
    """It is of the past, and he goes on with a `mais`, or with figures that stand apart."""
    clauses = refusal.sentence.clauses
    is_past = refusal.verb is not None and Tense.IMPERFECT in refusal.verb.tenses
    goes_on = any(Marker.BUT in one.links for one in clauses[clauses.index(refusal) :])
    is_apart = all(f.clause.sentence.line > refusal.sentence.line for f in figures)
    return (is_past or refusal.mood is Mood.PAST) and (goes_on or is_apart)


def _is_only_mentioned(figure: Fill) -> bool:
    """With no word of signing up, figures that are spoken aloud or reasoned from are not enough."""
    clauses = figure.clause.sentence.clauses
    remarks = (c for c in clauses if c.verb and not (c.keywords or c.draft))
    is_reasoned = any(clause.mood not in (Mood.STATED, Mood.LATER) for clause in remarks)
    is_spelt = not figure.term.words[0].text[-1].isdigit()
    is_aloud = figure.clause.sentence.is_quoted or figure.clause.sentence.is_dashed
    is_aloud |= is_spelt and figure.clause.sentence.ends_with("!")
    names = (term for term in figure.clause.sentence.terms if NAME in term.senses)
    others = (name for name in names if name.senses[NAME].keys and not name.is_author)
    is_of_another = any(name.start < figure.term.start for name in others)
    return figure.rank < 2 and (is_aloud or is_reasoned or is_of_another)


def _is_set_out(figures: Sequence[Fill]) -> bool:
    """As on a sheet, and not in passing."""
    starts = [(fill.cue or fill.term).start for fill in figures]
    # With no verb, chatter that runs on before or after them is no part of their clause.
    foreign = [
        word
        for clause in {fill.clause for fill in figures}
        for word in clause.foreign
        if clause.subject is not Subject.NONE
        or len(figures) < _A_SHEET
        or min(starts) < word.index < max(starts)
    ]
    allowed = len(figures) // 2 + all(fill.rank == 2 for fill in figures)
    return len(foreign) <= allowed and all(fill.doubt is None for fill in figures)


def _without_figures(
    post: Post, move: SignUp, said: Fill, evidence: Sequence[Fill]
) -> tuple[SignUp, Doubt | None] | None:
    form, context = post.form, post.context
    near = [c for c in form.message.clauses if c.sentence.line == said.clause.sentence.line]
    watches = any(
        term.clause in near or term.clause.place is Place.ASIDE for term in form.terms(WATCHES)
    )
    if any(is_declined(form, term) for kind in (ENROLS, MAY_ENROL) for term in form.terms(kind)):
        said = replace(said, doubt=said.doubt or Doubt.MOOD)
    is_clear = said.doubt is None
    if context.is_playing and not (is_clear and context.sign_ups_open and (said.rank or evidence)):
        is_his = said.clause.subject is Subject.I or said.clause.is_request
        is_again = is_clear and context.sign_ups_open and is_his
        return (move, Doubt.STORY) if is_again and not move.missing else None
    if said.doubt is Doubt.VOICE and said.rank == 0 and move.missing and not evidence:
        return None
    is_put_otherwise = any(
        form.complement(f.term) for f in form.said(ENROLS) if f.term is not said.term
    )
    if is_put_otherwise and not said.clause.has(ENROLS):  # `je participe à la dégustation`
        return move, Doubt.STORY
    if not said.value and (watches or (move.missing and not (evidence or move.unlabelled))):
        return None
    is_brief = said.rank == 2 or (said.rank > 0 and not context.is_chatty)
    is_brief |= move.unlabelled or move.same
    if move.missing and not is_brief:
        return move, said.doubt or Doubt.STORY
    return move, said.doubt or (Doubt.STORY if watches and not evidence else None)
