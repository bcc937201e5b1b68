"""The notes that the arbiter sends back."""

from functools import partial
from itertools import combinations

from parsers.moves import bal_commands
from parsers.moves.bal_commands import BOTH_THEMES, NO_THEME, NOTHING, Marking
from parsers.moves.bal_ornaments import Declared, Someone
from service.rules.core.events import Said
from service.rules.core.notices import Refusal
from service.rules.games.bal import floor, ornaments, proposals, queue
from service.rules.games.bal.marks import COHERENCE, CRITERION
from service.rules.games.bal.preparation import themes
from service.rules.games.bal.state import Ball, Dancer, Note, Ornament, Rp, Step

_GREATEST_PHRASE = 99
_THEMES = "thèmes"


def take_note(ball: Ball, given: bal_commands.Note, said: Said) -> None:
    dancer = ball.seat_named(given.named)
    movement = ball.state.current if ball.state.movements else None
    rp = movement.rp_of(dancer.key) if movement and movement.sheet is None else None
    if movement is None or rp is None:
        raise Refusal("no_rp_to_mark", name=dancer.name, scored=bool(ball.state.sheets))
    marking = _approved(ball, rp, given.marking, given.removed) if given.removed else given.marking
    note = _checked(ball, dancer, marking)
    _take_back(ball, rp, given, said)
    unmatched = ornaments.in_rp(ball, rp)
    ball.take_extras([partial(_name, ball, rp, one, unmatched) for one in marking.ornaments])
    declared = ornaments.in_rp(ball, rp)
    if note.phrase is not None and not any(map(_has_value, declared)):
        raise Refusal("no_phrase_to_value", name=dancer.name)
    rp.note, rp.under_review = note, False
    more_to_come = said.is_from_form and any(other.under_review for other in movement.rps)
    if movement.step is Step.REVIEW and not more_to_come:
        movement.step = Step.MARKING
    ball.answer_arbiter(
        "noted",
        name=dancer.name,
        note=", ".join(proposals.wordings(note)),
        ornaments=[ornaments.wording(ball, o) for o in declared if o.by_note],
    )


def _take_back(ball: Ball, rp: Rp, given: bal_commands.Note, said: Said) -> None:
    """An ornament of an earlier note goes if he unticks it, or writes `sans gifle`."""
    dancer, removed = ball.seat(rp.author), given.removed.ornaments if given.removed else []

    def goes(ornament: Ornament) -> bool:
        is_ticked = any(_is_same(ornament, one, dancer) for one in given.marking.ornaments)
        is_removed = any(one.figure is ornament.figure for one in removed)
        return ornament.by_note and (is_removed or (said.is_from_form and not is_ticked))

    if gone := list(filter(goes, ornaments.in_rp(ball, rp))):
        ball.state.current.ornaments = [o for o in ball.state.current.ornaments if o not in gone]
        ornaments.recheck(ball)


def _approved(ball: Ball, rp: Rp, marking: Marking, removed: Marking) -> Marking:
    """The marks that he was shown, less those that he takes off or gives another grade of."""
    shown = rp.note or proposals.proposed_note(ball, rp)
    told = [] if rp.note else [t.declared for t in queue.told_in_prose(ball, rp) if t.is_proposed]
    overruled = {*_subjects(marking), *_subjects(removed)}
    marking.marks += [mark for mark in shown.marks if CRITERION[mark].name not in overruled]
    marking.ornaments += [declared for declared in told if declared.figure not in overruled]
    if shown.phrase is not None and "phrase" not in overruled:
        marking.phrases.append(shown.phrase)
    if _THEMES not in _subjects(marking):
        is_kept = removed.themes or _THEMES not in overruled
        marking.themes = [t for t in shown.themes if is_kept and t not in removed.themes]
        marking.marks += [] if marking.themes else [NO_THEME]
    marking.unknown += removed.unknown
    return marking


def _subjects(marking: Marking) -> set[str]:
    return {
        *(CRITERION[mark].name if mark in CRITERION else _THEMES for mark in marking.marks),
        *([_THEMES] if marking.themes else []),
        *(["phrase"] if marking.phrases else []),
        *(declared.figure for declared in marking.ornaments),
    }


def _checked(ball: Ball, dancer: Dancer, marking: Marking) -> Note:
    if marking.unknown:
        kinds = marking.attempted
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
    rank = ball.next_serial()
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
