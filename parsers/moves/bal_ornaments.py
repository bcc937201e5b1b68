"""The bal's ornaments: `(compliment à Isaure)`, declared or only told."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum

from parsers.french import grammar as g
from parsers.french.grammar import Marker
from parsers.french.model import (
    NAME,
    NUMBER,
    Clause,
    Mood,
    Place,
    Role,
    Sentence,
    Subject,
    Term,
    Word,
)
from parsers.french.names import Named
from parsers.french.slots import Doubt, Fill, Form, Slot, Words
from parsers.french.verbs import Tense
from parsers.moves import balls
from parsers.moves.reading import BLANK


class Figure(StrEnum):
    COMPLIMENT = "compliment"
    MOQUERIE = "moquerie"
    SOURIRE = "sourire"
    RIRE = "rire"
    GIFLE = "gifle"
    EXCUSES = "excuses"
    SALUT = "salut"
    BAISE_MAIN = "baise-main"
    BAISER = "baiser"
    ELOIGNER = "s’éloigner"
    CROCHE_PIED = "croche-pied"
    PAS_DE_DANSE = "pas de danse"


class Someone(StrEnum):
    UNNAMED = ""
    PARTNER = "mon partenaire"
    ARBITER = "l’arbitre"
    UNDECIDED = BLANK


@dataclass(frozen=True)
class Declared:
    figure: Figure
    target: Named | Someone = Someone.UNNAMED

    @property
    def is_aimed(self) -> bool:
        return self.target is not Someone.UNNAMED

    @property
    def plain(self) -> str:
        whom = self.target.written if isinstance(self.target, Named) else self.target
        return f"({self.figure} à {whom})" if whom else f"({self.figure})"


FIGURE, _WHICH, _SOMEONE = "figure", "which figure", "someone"
_LABEL = "ornament"
_FIGURES = {
    Figure.COMPLIMENT: "compliment|COMPLIMENTER|eloge|louange|FLATTER",
    Figure.MOQUERIE: "moquerie|se MOQUER|MOQUER|RAILLER|raillerie|se GAUSSER|pique|quolibet"
    "|RIDICULISER|PERSIFLER",
    Figure.SOURIRE: "sourire|SOURIRE",
    Figure.RIRE: "rire|RIRE",
    Figure.GIFLE: "gifle|GIFLER|soufflet|SOUFFLETER|claque|baffe",
    Figure.EXCUSES: "excuse|se EXCUSER|DEMANDER/IMPLORER pardon|amende honorable",
    Figure.SALUT: "salut|SALUER",
    Figure.BAISE_MAIN: "baisemain|baise/baiser/BAISER/EMBRASSER sur? main",
    Figure.BAISER: "baiser|EMBRASSER|bisou",
    Figure.ELOIGNER: "se ELOIGNER|ELOIGNER|eloignement|se ECARTER|se DEROBER|PRENDRE distance",
    Figure.CROCHE_PIED: "croche pied/patte|crochepied|croc en jambe",
    Figure.PAS_DE_DANSE: "pas de danse",
}
ORNAMENTS = (
    Slot(FIGURE, (NAME, _SOMEONE), "|".join(_FIGURES.values())),
    Words(_WHICH, _FIGURES),
    Words(
        _SOMEONE,
        {
            Someone.ARBITER: "arbitre|maitre danse",
            Someone.PARTNER: "mon/ma/son/sa partenaire/cavalier/cavaliere/danseur/danseuse",
        },
    ),
    Words("times", "x"),
    Words(_LABEL, "ornement|geste|DECLARER|ADRESSER|DESTINER|cible"),
)
_GIVING = frozenset(
    "FAIRE DONNER ADRESSER PRESENTER OFFRIR LANCER TENTER ESQUISSER DEPOSER ENVOYER".split()
)
_UNAIMED = (Figure.PAS_DE_DANSE, Figure.ELOIGNER)
_BEING = frozenset({"ETRE", "ALLER"})
_GETTING = frozenset("AVOIR RECEVOIR PRENDRE".split())


def ornaments_told(form: Form) -> Iterator[Fill]:
    """Those that its author makes in the prose, for the arbiter to declare or not."""
    for fill in form.said(_WHICH):
        is_given = fill.term.words[0].role is not Role.NOUN or fill.clause.holds(_GIVING)
        if is_given and fill.doubt is not Doubt.MOOD:
            targets = _targets(form, fill)
            if targets or not form.message.after(fill.term) or fill.clause.holds(g.YOU):
                for target in targets or [Someone.UNNAMED]:
                    yield replace(fill, value=Declared(fill.value, target))


def ornaments_declared(form: Form) -> Iterator[Fill]:
    """In brackets, out of character, or on a line of their own."""
    fills = [fill for fill in form.said(_WHICH) if _is_set_apart(form, fill.clause.sentence)]
    last: list[Fill] = []
    for fill in fills:
        targets = _targets(form, fill)
        if not targets and (named := _only_player_beside(fill)):
            targets, fill = [named], replace(fill, doubt=fill.doubt or Doubt.LEFTOVER)
        if _is_only_spoken_of(form, fill, targets):
            if not _is_a_deed_of_no_list(fill):
                continue
            fill = replace(fill, doubt=Doubt.STORY)
        declared = [Declared(fill.value, target) for target in targets or [Someone.UNNAMED]]
        declared *= 2 if _is_twice(form, fill.term) else 1
        if last and fill.clause.draft > last[-1].clause.draft:
            last = [one for one in last if one.clause.sentence.line != fill.clause.sentence.line]
        doubt = fill.doubt or _doubt(fill, targets) or _amid_a_story(form, fill.clause)
        last += [replace(fill, value=one, doubt=doubt) for one in declared]
    # `[soufflette Colin d'une bonne gifle]` is one.
    aimed = {(one.clause, one.value.figure) for one in last if one.value.is_aimed}
    yield from (f for f in last if f.value.is_aimed or (f.clause, f.value.figure) not in aimed)


def _is_a_deed_of_no_list(fill: Fill) -> bool:
    """`(lui vole un baiser)`"""
    clause = fill.clause
    is_all = len(clause.sentence.clauses) == 1 and clause.foreign == [clause.verb]
    is_set_apart = clause.place in (Place.BRACKET, Place.ASIDE)
    return is_all and is_set_apart and clause.holds(frozenset({"lui"}))


def _only_player_beside(fill: Fill) -> Named | None:
    """`[adresse à Amaury son plus beau sourire]`"""
    sentence = fill.clause.sentence
    names = [term for term in sentence.terms if NAME in term.senses and not term.is_author]
    is_alone = len(names) == 1 and sum(_WHICH in term.senses for term in sentence.terms) == 1
    is_aimed = is_alone and names[0].clause.holds(frozenset({"a", "pour"}))
    return (
        names[0].senses[NAME]
        if is_aimed and sentence.group and names[0].senses[NAME].keys
        else None
    )


def _amid_a_story(form: Form, clause: Clause) -> Doubt | None:
    """However terse, a sentence that shares its line with the story is part of it."""
    words, first = form.message.words, clause.sentence.words[0]
    is_within = first.index > 0 and words[first.index - 1].line == first.line
    return Doubt.STORY if clause.place is Place.STORY and is_within else None


def _is_set_apart(form: Form, sentence: Sentence) -> bool:
    if sentence.place in (Place.BRACKET, Place.ASIDE):
        return not sentence.is_quoted
    is_told = any(c.subject not in (Subject.NONE, Subject.I) for c in sentence.clauses[:1])
    said = (clause for clause in sentence.clauses if Marker.IN_ORDER not in clause.links)
    is_bare = sum(len(clause.foreign) for clause in said) <= sentence.is_dashed
    is_bare &= all(
        c.subject is Subject.NONE for c in sentence.clauses if Marker.IN_ORDER in c.links
    )
    return is_bare and not (is_told or sentence.is_quoted)


def _targets(form: Form, fill: Fill) -> list[Named | Someone]:
    fills = [one for one in form.filled(FIGURE) if one.cue is fill.term]
    if any(one.is_alternative for one in fills):
        return [Someone.UNDECIDED]
    is_set_out = fill.clause.place is Place.BRACKET or fill.clause.sentence.has(_LABEL)
    if not fills and (fill.clause.verb is None or fill.clause.subject is Subject.IT) and is_set_out:
        fills = _addressees(form, fill.term)
    # A word that nothing marks as a name is one only if nothing else follows: `gifle à perrin`.
    fills = [one for one in fills if one.term.words[0].term or _is_a_name(one)]
    fills = [one for one in fills if not (one.term.is_author and one.term.start < fill.term.start)]
    return list(dict.fromkeys(one.value for one in form.best(fills)))


def _addressees(form: Form, ornament: Term) -> list[Fill]:
    """`compliment, adressé à Léonie`, `moquerie, cible : Renaud`"""
    for word in form.message.words[ornament.end : ornament.end + 7]:
        is_apart = word.clause.sentence is not ornament.clause.sentence or word.clause.verb
        if word.is_foreign or (is_apart and not word.clause.has(_LABEL)):
            break
        if word.term and not word.term.senses.keys() & {_LABEL, balls.ROLE}:
            return [fill for fill in form.said(NAME) if fill.term is word.term]
    return []


def _is_a_name(guess: Fill) -> bool:
    return bool(guess.value.keys) or not guess.term.words[0].entry.is_a_word


def _is_only_spoken_of(form: Form, fill: Fill, targets: list[Named | Someone]) -> bool:
    term, clause, message = fill.term, fill.clause, form.message
    word, after = term.words[0], message.after(term)
    determiner = next((w.text for w in message.before(term, 3) if w.text in g.DETERMINERS), "")
    if word.text == "rires" or (not targets and _is_idle(form, fill, determiner)):
        return True
    if clause.place is not Place.BRACKET and _is_good_manners(fill, targets, determiner):
        return True
    if word.role is not Role.NOUN and not (word.entry.is_noun and clause.subject is Subject.NONE):
        return False
    # `…ce silence (une vraie gifle pour Colin)`
    is_a_comment = determiner in g.INDEFINITE and clause.verb is None and bool(after)
    is_a_comment &= clause.place is Place.BRACKET and clause.sentence.host is not None
    # Only a blow is a common figure of speech.
    is_a_comment &= fill.value is Figure.GIFLE or len(message.before(term, 3)) > 1
    is_known = determiner in g.DEFINITE | g.HIS and not clause.holds(_GIVING | {"ETRE"})
    is_known &= not (targets and clause.verb and clause.subject is Subject.NONE)
    return (
        _is_anothers(term, clause, after[:3])
        or _is_not_given(term, is_aimed=bool(targets))
        or (is_a_comment and after[0].text != "a")
        or (is_known and word.role is Role.NOUN and fill.value is not Figure.EXCUSES)
    )


def _is_idle(form: Form, fill: Fill, determiner: str) -> bool:
    """Of one that is aimed at nobody: `en souriant`, `sourire gêné`, `un sourire, madame`."""
    clause, sentence = fill.clause, fill.clause.sentence
    is_described = bool(form.complement(fill.term)) and fill.value not in _UNAIMED
    is_described &= not (clause.verb and clause.verb.among(_GIVING))
    if is_described or fill.term.words[0].tenses == {Tense.GERUND}:
        return True
    is_said = len(sentence.clauses) > 1 and any(one.holds(g.TITLES) for one in sentence.clauses)
    is_on_a_line = clause.place not in (Place.BRACKET, Place.ASIDE)
    is_talk = bool(determiner) or clause.subject is Subject.I
    return is_on_a_line and (is_talk or (is_said and not sentence.has(NUMBER)))


def _is_not_given(term: Term, *, is_aimed: bool) -> bool:
    """`j'eus une gifle`"""
    verb = term.clause.verb
    if verb is None or verb.term or verb.index > term.start or verb.among(_BEING):
        return False
    if term.clause.place is Place.BRACKET and verb is term.clause.words[0]:  # a stage direction
        return verb.among(_GETTING)
    return not (term.clause.holds(_GIVING) or (is_aimed and not verb.among(_GETTING)))


def _doubt(fill: Fill, targets: list[Named | Someone]) -> Doubt | None:
    leads = [w for w in fill.clause.foreign if w.index < fill.term.start and not w.among(_GIVING)]
    sentence = fill.clause.sentence
    others = [clause for clause in sentence.clauses if clause is not fill.clause]
    # `(Gui : moquerie)` may be aimed at him, or be his.
    is_loose = not targets and any(clause.has(NAME) and not clause.keywords for clause in others)
    is_unreal = any(
        clause.mood is Mood.SUPPOSED and Marker.BUT in clause.links for clause in others
    )
    return Doubt.STORY if len(leads) > bool(targets) or is_loose or is_unreal else None


def _is_anothers(term: Term, clause: Clause, after: list[Word]) -> bool:
    """`la gifle d'Éloi`, or `un sourire ne coûte rien`."""
    is_of = (
        bool(after)
        and after[0].text in g.OF
        and any(w.term and NAME in w.term.senses for w in after)
    )
    verb = clause.verb
    is_a_subject = (
        verb is not None and verb.index >= term.end and not verb.among(_BEING) and not verb.term
    )
    return is_of or is_a_subject


def _is_good_manners(fill: Fill, targets: list[Named | Someone], determiner: str) -> bool:
    """`Salut à tous`, `mes excuses pour le retard`"""
    if fill.value is Figure.SALUT and fill.term.words[0].text == "salut":
        sentence = fill.clause.sentence
        is_listed = (
            sentence.is_dashed
            or len(sentence.terms) > 1
            or (fill.rank == 2 and len(sentence.words) == 1)
        )
        return targets != [Someone.ARBITER] and (bool(targets) or not is_listed)
    is_for_real = any(clause.holds(g.REAL_LIFE) for clause in fill.clause.sentence.clauses)
    is_polite = determiner in g.MY and fill.value in (Figure.EXCUSES, Figure.COMPLIMENT)
    return (fill.value is Figure.EXCUSES and is_for_real) or (is_polite and not targets)


def _is_twice(form: Form, term: Term) -> bool:
    near = form.message.words[max(term.start - 1, 0) : term.end + 3]
    twos = [
        w for w in near if w.term and NUMBER in w.term.senses and w.term.senses[NUMBER].value == 2
    ]
    return bool(twos)
