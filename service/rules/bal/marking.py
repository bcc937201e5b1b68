"""The arbiter's queue: what is put before him, and the notes that he sends back."""

from functools import partial
from itertools import combinations
from math import ceil

from parsers.moves.bal.commands import read_addressee
from parsers.moves.bal.figures import Declared, Someone
from parsers.moves.bal.marks import BOTH_THEMES, NO_THEME, NOTHING, Marking, MarkReader, attempted
from parsers.moves.bal.ornaments import ornaments_in_prose
from parsers.moves.commands import Command
from parsers.moves.french.narration import Context
from parsers.moves.french.text import Text
from parsers.moves.rp import themes_in
from service.rules.bal import floor, ornaments
from service.rules.bal.marks import COHERENCE, CONVERSATION, CRITERION, ELOQUENCE, LOGORRHEA, POINTS
from service.rules.bal.preparation import themes
from service.rules.bal.state import Ball, Dancer, Note, Ornament, Rp, Step
from service.rules.notices import Refusal
from service.rules.waits import Mark, TextToMark

LINE_LENGTH = 90
_GREATEST_PHRASE = 99


def queue(ball: Ball) -> tuple[TextToMark, ...]:
    """The unmarked rps; after `rejouer`, all of them, with their marks."""
    movement = ball.state.current
    waiting = (rp for rp in movement.rps if rp.note is None or movement.step is Step.REVIEW)
    return tuple(_text_to_mark(ball, rp) for rp in waiting)


def proposal(ball: Ball, rp: Rp) -> Note:
    too_long = _lines(rp) > ball.options.lignes_max
    return Note(themes=themes_in(rp.text, themes(ball)), marks=[LOGORRHEA] if too_long else [])


def wording(note: Note) -> str:
    found = [BOTH_THEMES] if len(note.themes) == 2 else [f"thème {word}" for word in note.themes]
    phrase = [] if note.phrase is None else [f"phrase {note.phrase}"]
    return ", ".join([*found, *note.marks, *phrase]) or NOTHING


def take_note(ball: Ball, command: Command) -> None:
    named, body = read_addressee(command, ball.names)
    dancer = ball.seat_named(named)
    movement = ball.state.current if ball.state.movements else None
    rp = movement.rp_of(dancer.key) if movement and movement.sheet is None else None
    if movement is None or rp is None:
        raise Refusal("no_rp_to_mark", name=dancer.name, scored=bool(ball.state.sheets))
    marking = MarkReader(POINTS, themes(ball)).note(body, Context(dancer.name, ball.names))
    note = _checked(ball, dancer, marking)
    unmatched = _in_rp(ball, rp)
    ball.take_extras([partial(_name, ball, rp, one, unmatched) for one in marking.ornaments])
    if note.phrase is not None and not any(_has_value(o) for o in _in_rp(ball, rp)):
        raise Refusal("no_phrase_to_value", name=dancer.name)
    rp.note = note
    if movement.step is Step.REVIEW:
        movement.step = Step.MARKING
    ball.answer_arbiter(
        "noted",
        name=dancer.name,
        note=wording(note),
        ornaments=[ornaments.wording(ball, o) for o in _in_rp(ball, rp) if o.by_note],
    )


def _checked(ball: Ball, dancer: Dancer, marking: Marking) -> Note:
    if marking.unknown:
        kinds = sorted(set(map(attempted, marking.unknown)))
        raise Refusal("unknown_marks", written=marking.unknown, kinds=kinds, themes=themes(ball))
    if not (marking.marks or marking.themes or marking.phrases or marking.ornaments):
        raise Refusal("empty_note")
    _check_grades(marking)
    if COHERENCE in marking.marks and not ball.state.current.tirade_before(dancer):
        raise Refusal("coherence_of_a_tirade", name=dancer.name)
    phrase, *others = marking.phrases or [0]
    if others or phrase != int(phrase) or not 0 <= phrase <= _GREATEST_PHRASE:
        raise Refusal("bad_phrase", most=_GREATEST_PHRASE)
    return Note(
        themes=list(themes(ball)) if BOTH_THEMES in marking.marks else marking.themes,
        marks=[mark for mark in marking.marks if mark in CRITERION],
        phrase=int(phrase) if marking.phrases else None,
    )


def _check_grades(marking: Marking) -> None:
    given = [*marking.marks, *(f"thème {theme}" for theme in marking.themes)]
    for first, second in combinations(given, 2):
        # Two themes named one by one are the only two words on themes that go together.
        on_themes = first in (BOTH_THEMES, NO_THEME) and second not in CRITERION
        two_grades = first in CRITERION and CRITERION[first] == CRITERION.get(second)
        if first == second or NOTHING in (first, second) or on_themes or two_grades:
            raise Refusal("marks_clash", marks=[first, second])


def _name(ball: Ball, rp: Rp, declared: Declared, unmatched: list[Ornament]) -> None:
    """Declare an ornament for the author, unless his rp already has it."""
    dancer = ball.seat(rp.author)
    for ornament in unmatched:
        if _is_same(ornament, declared, dancer):
            unmatched.remove(ornament)
            return
    rank = ball.state.next_serial()
    floor.declare(ball, dancer, declared, post=rp.post, rank=rank, in_rp=True, by_note=True)


def _is_same(ornament: Ornament, declared: Declared, author: Dancer) -> bool:
    if ornament.figure is not declared.figure or ornament.figure in ornaments.UNAIMED:
        return ornament.figure is declared.figure
    if declared.target is Someone.UNDECIDED:
        return False
    if isinstance(declared.target, Someone):
        return ornament.target == (None if declared.target is Someone.ARBITER else author.partner)
    return declared.target.keys == (ornament.target,)


def _has_value(ornament: Ornament) -> bool:
    return ornament.figure in ornaments.PHRASES and ornament.target is not None


def _in_rp(ball: Ball, rp: Rp) -> list[Ornament]:
    return [o for o in ball.state.current.ornaments if o.author == rp.author and o.in_rp]


def _lines(rp: Rp) -> int:
    return ceil(len(rp.text) / LINE_LENGTH)


def _text_to_mark(ball: Ball, rp: Rp) -> TextToMark:
    dancer = ball.seat(rp.author)
    tirade = ball.state.current.tirade_before(dancer)
    found = [*(f"thème {theme}" for theme in themes(ball)), BOTH_THEMES]
    conversation = (mark for mark in CONVERSATION if tirade or mark.name != COHERENCE)
    return TextToMark(
        id=f"rp-{rp.rank}.{rp.edits}",
        author=dancer.name,
        role="réplique" if tirade else "tirade",
        text=rp.text,
        post=rp.post,
        marks=(Mark("thèmes", tuple((grade, None) for grade in found)), *conversation, *ELOQUENCE),
        note=f"note {dancer.name} : {wording(rp.note or proposal(ball, rp))}",
        remarks=tuple(_remarks(ball, rp, tirade)),
    )


def _remarks(ball: Ball, rp: Rp, tirade: Rp | None) -> list[str]:
    dancer, declared = ball.seat(rp.author), _in_rp(ball, rp)
    remarks = [f"répond à {ball.seat(tirade.author).name}"] if tirade else []
    if rp.edits:
        remarks.append("texte modifié")
    if _lines(rp) > ball.options.lignes_max:
        remarks.append(f"{_lines(rp)} lignes pour {ball.options.lignes_max} permises")
    remarks += [f"déclare : {ornaments.wording(ball, ornament)}" for ornament in declared]
    for told in ornaments_in_prose(Text.of(rp.text), Context(dancer.name, ball.names)):
        if all(ornament.figure is not told.figure for ornament in declared):
            remarks.append(f"dans la prose seulement : {told.figure}{_towards(ball, told)}")
    return remarks


def _towards(ball: Ball, told: Declared) -> str:
    if isinstance(told.target, Someone):
        return " à l’arbitre" if told.target is Someone.ARBITER else ""
    return f" à {ball.seat_named(told.target).name}"
