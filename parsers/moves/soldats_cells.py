"""The soldats' moves by cell number: placements, marches and removals."""

import re
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import groupby, pairwise

from parsers.french import grammar as g
from parsers.french.glimpses import glimpsed, is_glimpsed
from parsers.french.grammar import Marker
from parsers.french.model import (
    NAME,
    NUMBER,
    Clause,
    Mood,
    Role,
    Subject,
    Term,
    Voice,
)
from parsers.french.slots import Doubt, Fill, Form
from parsers.french.verbs import Tense
from parsers.moves.reading import BLANK, Move, Post, Reading, reading


@dataclass(frozen=True)
class Placement(Move):
    """Each run is a first and a last cell."""

    runs: tuple[tuple[int, int], ...] = ()

    @property
    def plain(self) -> str:
        runs = (f"{first} à {last}" if last != first else str(first) for first, last in self.runs)
        return f"Je place mes soldats en {', '.join(runs) or BLANK}"


@dataclass(frozen=True)
class March:
    """`origin` is None in `j'attaque 15`."""

    origin: int | None
    target: int


@dataclass(frozen=True)
class Order(Move):
    marches: tuple[March, ...] = ()
    removals: tuple[int, ...] = ()
    passes: bool = False
    removal_first: bool = False

    @property
    def plain(self) -> str:
        marches = [
            f"{march.origin} attaque en {march.target}"
            if march.origin
            else f"J’attaque {march.target}"
            for march in self.marches
        ]
        removals = [f"je retire la {cell}" for cell in self.removals]
        return (
            ", ".join([*marches, *["Je passe"] * self.passes, *removals])
            or f"{BLANK} attaque en {BLANK}"
        )


class Call(Enum):
    """What the game is waiting for."""

    NOTHING = auto()
    PRESENCE = auto()
    ANSWER = auto()
    PLACEMENT = auto()
    STARTER = auto()
    MOVE = auto()
    REMOVAL = auto()
    VOTE = auto()


@dataclass(frozen=True)
class Scene:
    call: Call
    is_awaited: bool
    # No tour has begun yet.
    is_early: bool
    question: str = ""
    answers: Sequence[str] = ()
    marches: Set[tuple[int, int]] = frozenset()

    def allows(self, march: March) -> bool:
        return any(march.origin in (None, one) and march.target == to for one, to in self.marches)

    @property
    def is_at_play(self) -> bool:
        between = (Call.MOVE, Call.REMOVAL, Call.VOTE, Call.NOTHING)
        return self.call in between and not self.is_early


MARCHES, PLACES, REMOVES, PASSES, CELL = "marches", "places", "removes", "passes", "cell"
_ORIGIN = frozenset("de du depuis avec mon ma son".split())
_TO_A_CELL = frozenset("en la le ATTAQUER attaque".split())
_NO_CELL = 1000
_RANGE = frozenset({"a", "-", "jusqu", "au"})


def _cells(form: Form) -> list[Fill]:
    said = [*form.said(NUMBER), *_held(form)]
    said = [fill for fill in said if not _counts(form, fill.term)]
    # A purpose names no cell of the move, unless that lacks one: `14 bondit pour tuer le 15`.
    moved = [fill for fill in said if Marker.IN_ORDER not in fill.clause.links]
    said = said if (len(moved), len(said)) == (1, 2) else moved
    cells = form.best(sorted(said, key=lambda fill: fill.term.start))
    if len(cells) == 1:  # The rest of its sentence may be less firmly said.
        cells = [
            f
            for f in said
            if (f.clause.sentence, f.clause.draft)
            == (cells[0].clause.sentence, cells[0].clause.draft)
        ]
    earlier = [fill for fill in said if cells and fill.clause.draft == cells[0].clause.draft - 1]
    if len(cells) == 1 and len(earlier) > 1:  # `la 7 avec mon 8, non, mon 11`
        cells = [*earlier[:-1], replace(cells[0], doubt=cells[0].doubt or Doubt.LEFTOVER)]
    # `8 reste où il est : 11 en 7`
    is_a_march = any(fill.clause.has(MARCHES) or len(fill.clause.terms) > 1 for fill in cells)
    return [fill for fill in cells if not (is_a_march and _stays(fill.clause))]


def _held(form: Form) -> Iterator[Fill]:
    """`le malheureux qui gardait la 7`"""
    for term in form.terms(NUMBER):
        clause = term.clause
        is_a_relative = Marker.WHO in clause.links and clause.voice is Voice.OTHER
        is_of_soldiers = clause.sentence.has(MARCHES) or clause.sentence.has(CELL)
        if is_a_relative and clause.speaker is Voice.AUTHOR and is_of_soldiers:
            yield Fill(term.senses[NUMBER], term)


def _counts(form: Form, number: Term) -> bool:
    """`2 chopes`, `12 soldats`, `8h`, and a number in words amid figures, are no cells."""
    is_spelt = not number.words[0].text[-1].isdigit()
    figures = (term for term in form.terms(NUMBER) if term.words[0].text[-1].isdigit())
    rivals = (term for term in figures if term.clause.speaker is not Voice.OTHER)
    if is_spelt and sum(term.clause.draft == number.clause.draft for term in rivals) > 1:
        return True
    if any(word.text in ("mes", "ses") for word in form.message.before(number)):
        return any(
            not word.text[-1].isdigit() and word.text.endswith("s")
            for word in form.message.after(number, 1)
        )
    for word in form.message.after(number, 1):
        if word.term:
            return (is_spelt or CELL in word.term.senses) and word.text.endswith("s")
        is_a_thing = word.is_foreign and word.role is Role.NOUN and not word.is_capitalised
        is_counted = word.text.endswith(("s", "x")) or word.text in ("h", "min")
        is_glued = word.start == number.words[-1].end
        return is_a_thing and (is_counted or is_glued)
    return False


def _stays(clause: Clause) -> bool:
    is_alone = len([term for term in clause.terms if NUMBER in term.senses]) == 1
    is_alone &= Marker.WHO not in clause.links
    return is_alone and clause.holds(frozenset({"RESTER", "GARDER", "LAISSER", "gardons"}))


def _numbers(fill: Fill) -> list[int]:
    """`1,2` is two cells."""
    word = fill.term.words[0].text
    return [int(n) for n in re.findall(r"\d{1,9}", word)] or [int(fill.value.value)]


def _runs(form: Form, cells: Sequence[Fill]) -> tuple[tuple[int, int], ...]:
    runs: list[tuple[int, int]] = []
    gaps = [
        {word.text for word in form.message.words[left.term.end : right.term.start][:4]} - {"la"}
        if left.term.words[0].line == right.term.words[0].line
        else set()
        for left, right in pairwise(cells)
    ]
    is_a_chain = len(gaps) > 1 and all(gap == {"-"} for gap in gaps)
    for fill, gap in zip(cells, [set[str](), *gaps], strict=False):
        first, *others = _numbers(fill)
        if gap and gap <= _RANGE and not is_a_chain:
            runs[-1] = (runs[-1][0], first)
        else:
            runs.append((first, first))
        runs += [(cell, cell) for cell in others]
    return tuple(runs)


def read_placement(post: Post) -> Iterator[Reading]:
    form, scene = post.form, post.context.scene
    cells = _cells(form) if scene.is_early else []
    if not cells:
        return
    sentences = {fill.clause.sentence for fill in cells}
    is_declared = any(s.has(PLACES) or s.has(CELL) for s in sentences) and len(cells) > 1
    is_bare = not any(fill.clause.foreign for fill in cells)
    is_bare &= len(cells) > 1 or cells[0].value.value < _NO_CELL
    is_a_march = any(s.has(MARCHES) and not s.has(PLACES) for s in sentences) and len(cells) <= 2
    is_called = scene.call is Call.PLACEMENT
    if not is_a_march and (
        is_declared or (is_called and (is_bare or (scene.is_awaited and len(cells) > 2)))
    ):
        form.take(cells)
        doubt = form.doubt or (None if is_declared or is_bare else Doubt.LEFTOVER)
        yield reading(Placement(_runs(form, cells)), doubt)


def read_order(post: Post) -> Iterator[Reading]:
    form, scene = post.form, post.context.scene
    removed = [fill for fill in form.filled(REMOVES) if not form.complement(fill.term)]
    cells = [fill for fill in _cells(form) if all(fill.term is not one.term for one in removed)]
    is_called = scene.call is Call.REMOVAL and scene.is_awaited and len(cells) == 1 and not removed
    if is_called and not any(one.foreign or one.has(MARCHES) for one in form.message.clauses):
        removed, cells = cells, []
    elif is_called and glimpsed(form, REMOVES):  # `Que la 6 disparaisse ! Je la retire.`
        removed, cells = [replace(cells[0], doubt=Doubt.LEFTOVER)], []
    marches = [
        march
        for _, group in groupby(cells, lambda fill: len(cells) > 2 and fill.clause.sentence)
        for march in _marches(post, list(group))
    ]
    marches = marches or ([] if removed else _hinted_at(post))
    doubt, form.doubt = form.doubt, None
    passes = [
        fill
        for fill in form.said(PASSES)
        if not (fill.clause.foreign or fill.clause.has(NUMBER) or form.has_object(fill.term))
        if not any(word.text == "en" for word in form.message.before(fill.term))  # `j'en passe`
        if fill.term.words[0].tenses != {Tense.GERUND}
        if fill.rank or not form.message.after(fill.term) or len(fill.term.words) > 1
        if not any(word.text in ("a", "au", "aux") for word in form.message.after(fill.term, 1))
        if all(term.is_author for term in fill.clause.terms if NAME in term.senses)
        if Marker.SO in fill.clause.links
        or (len(fill.term.words) > 1 and fill.clause.subject is Subject.I)
        or not any(one.mood is Mood.HEDGED and one.foreign for one in fill.clause.sentence.clauses)
    ]
    if doubt and any(fill.doubt is None for fill in passes):
        marches, doubt = [], None
    form.doubt = doubt
    removals = tuple(int(figure.value) for figure in form.take(removed))
    move = Order(
        marches=tuple(dict.fromkeys(marches)),
        removals=removals,
        passes=scene.is_at_play and not marches and bool(form.take(passes)),
        removal_first=bool(marches and removed) and removed[0].term.start < cells[0].term.start,
    )
    if any(term.clause.has(CELL) and not term.clause.has(NUMBER) for term in form.terms(REMOVES)):
        form.waver(Doubt.LEFTOVER)  # `je retire la case que je quitte`
    if (
        marches
        and cells
        and any(f.clause.draft > cells[-1].clause.draft for f in form.said(NUMBER))
    ):
        form.waver(Doubt.LEFTOVER)
    if move.given:
        yield reading(move, form.doubt)


def _marches(post: Post, cells: list[Fill]) -> Iterator[March]:
    form, scene = post.form, post.context.scene
    clauses = {fill.clause for fill in cells}
    has_a_verb = any(c.has(MARCHES) or (c.leans_on and c.leans_on.has(MARCHES)) for c in clauses)
    foreign = sum(len(clause.foreign) for clause in clauses)
    found = _paired(form, cells)
    is_possible = all(map(scene.allows, found))
    if len(cells) == 2 and not is_possible and len(clauses) == 2 and scene.is_awaited:
        # In a story, either may come first.
        back = March(found[0].target, found[0].origin or 0)
        if is_possible := scene.allows(back):
            found = [back]
            form.waver(Doubt.STORY)
    # Else it may as well be a score or an hour: `3-2 pour toi`, `je file à 18`.
    is_of_cells = any(c.has(CELL) or c.holds(_TO_A_CELL) for c in clauses)
    sequel = [word.text for word in form.message.words[cells[-1].term.end : cells[-1].term.end + 1]]
    is_a_score = (
        sequel == ["pour"] and not (is_of_cells or has_a_verb) and not _has_a_purpose(form, cells)
    )
    is_bare = not any(clause.foreign for fill in cells for clause in fill.clause.sentence.clauses)
    is_bare &= (
        is_of_cells
        or is_possible
        or all(w.is_sign or w.term or w.text in g.NICETIES for w in form.message.words)
    )
    is_said = has_a_verb and ((foreign <= 1 and is_of_cells) or is_possible)
    if len(cells) == 1 and (foreign or not has_a_verb):
        return
    if found and not is_a_score and (is_said or (scene.is_at_play and (is_bare or is_possible))):
        form.take(cells)
        is_advice = _is_advice(cells[0].clause)
        if not (is_said or is_bare or not foreign) or (len(cells) > 2 and not is_bare) or is_advice:
            form.waver(Doubt.LEFTOVER)
        if not scene.is_awaited and (cells[0].rank == 0 or foreign or not is_bare):
            form.waver(Doubt.STORY)
        yield from found


def _hinted_at(post: Post) -> list[March]:
    """It is his turn, and his last two figures make a march."""
    form, scene = post.form, post.context.scene
    terms = [term for term in form.terms(NUMBER) if not _counts(form, term)]
    is_bidden = any(not fill.doubt and fill.clause.verb for fill in form.uttered(MARCHES))
    is_bidden &= len(terms) == 2 and all(t.clause.speaker is not Voice.OTHER for t in terms)
    cells = [Fill(t.senses[NUMBER], t) for t in terms if is_bidden or is_glimpsed(form, t)][-2:]
    is_meant = all(fill.clause.mood in (Mood.STATED, Mood.ASKED) for fill in cells)
    if len(cells) != 2 or not (is_meant and scene.is_awaited and scene.call is Call.MOVE):
        return []
    first, second = (_numbers(fill)[0] for fill in cells)
    marches = list(filter(scene.allows, (March(first, second), March(second, first))))[:1]
    form.waver(Doubt.STORY if marches else None)
    return marches


def _is_advice(clause: Clause) -> bool:
    """`Je te propose : 3 en 9`, `3 en 9 et tu gagnes`; or a threat, `j'attaquerai 9`."""
    if clause.verb and clause.verb.tenses == {Tense.FUTURE}:
        return True
    others = (one for one in clause.sentence.clauses if one.verb and one is not clause)
    return clause.subject is Subject.NONE and any(one.holds(g.YOU - g.YOUR) for one in others)


def _has_a_purpose(form: Form, cells: list[Fill]) -> bool:
    """`3-9 pour commencer` is no score."""
    sequel = form.message.words[cells[-1].term.end + 1 : cells[-1].term.end + 2]
    return any(Tense.INFINITIVE in word.tenses for word in sequel)


def _paired(form: Form, cells: list[Fill]) -> list[March]:
    numbers = [_numbers(fill)[0] for fill in cells]
    if len(cells) == 1:
        lead = {word.text for word in form.message.before(cells[0].term, 2)}
        return [] if lead & _ORIGIN or "dans" in lead else [March(None, numbers[0])]
    if len(cells) == 2:
        is_reversed = _is_an_origin(form, cells[1].term) and not _is_an_origin(form, cells[0].term)
        is_reversed |= any(word.text == "avec" for word in form.message.before(cells[1].term, 3))
        return [March(*(numbers[::-1] if is_reversed else numbers))]
    is_even = len(cells) % 2 == 0
    pairs = zip(numbers[::2], numbers[1::2], strict=True) if is_even else pairwise(numbers)
    return [March(*pair) for pair in pairs][:4]


def _is_an_origin(form: Form, cell: Term) -> bool:
    """`avec 14`, `mon soldat en 14`"""
    for word in form.message.before(cell, 7):
        if word.text == "au":  # `régler son compte au 15`
            break
        if word.text in _ORIGIN:
            following = form.message.words[word.index + 1].term
            return not (following and NAME in following.senses)
        if word.term and word.term.senses.keys() & {NUMBER, MARCHES}:
            break
    return False
