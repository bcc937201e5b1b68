"""The arbiter's note, checked against the marks that a text may get."""

from collections.abc import Iterable, Sequence

from parsers.moves.notes import ScoredNote, Scores
from service.rules.core.marks import Grade, Mark
from service.rules.core.notices import Refusal

# The points of each grade given, by its wording, in the order of the marks.
Note = dict[str, int]
_MOST_QUOTED = 5


def checked_note(note: ScoredNote, marks: Sequence[Mark], shown: Iterable[str]) -> Note:
    """`shown` are the wordings that `ok` approves, unless the note gives or denies their mark."""
    scores = note.scores
    if note.exceptions:
        _add_exceptions(scores, note.exceptions)
    if scores.unknown:
        known = [name for mark in marks for name in _names(mark)]
        raise Refusal("note_unreadable", written=scores.unknown[:_MOST_QUOTED], known=known)
    chosen = _chosen(scores, marks)
    approved = set(shown) if note.exceptions else set()
    for mark in marks:
        kept = [grade for grade in mark.grades if grade.wording in approved]
        if kept and _name(kept[0]) not in scores.denied:
            chosen.setdefault(mark, kept[0])
    if missing := [mark for mark in marks if mark.required and mark not in chosen]:
        raise Refusal("note_incomplete", marks=[" ou ".join(_names(mark)) for mark in missing])
    return {chosen[mark].wording: chosen[mark].points or 0 for mark in marks if mark in chosen}


def _add_exceptions(scores: Scores, exceptions: Scores) -> None:
    """`sauf imitation` takes a mark off; `sauf poésie 4` gives it another grade."""
    scores.given += [(name, value) for name, value in exceptions.given if value is not None]
    scores.denied += [name for name, value in exceptions.given if value is None]
    scores.denied += exceptions.denied
    scores.unknown += exceptions.unknown


def _chosen(scores: Scores, marks: Sequence[Mark]) -> dict[Mark, Grade]:
    by_name = {name: mark for mark in marks for name in _names(mark)}
    for name, _ in scores.given:
        if name not in by_name:
            raise Refusal("mark_not_applicable", mark=name)
    blanks = [name for name, value in scores.given if value is None and by_name[name].required]
    if blanks:
        raise Refusal("note_left_blank", marks=list(dict.fromkeys(blanks)))
    chosen: dict[Mark, Grade] = {}
    for name, value in scores.given:
        mark = by_name[name]
        if value == 0 and not mark.required:
            scores.denied.append(name)
            continue
        grade = _grade(mark, name, value)
        if mark in chosen:
            raise Refusal("mark_given_twice", marks=[chosen[mark].wording, grade.wording])
        chosen[mark] = grade
    return chosen


def _grade(mark: Mark, name: str, value: float | None) -> Grade:
    grades = [grade for grade in mark.grades if _name(grade) == name]
    for grade in grades:
        if value in (None, grade.points):
            return grade
    ends = (grades[0].points, grades[-1].points) if len(grades) > 1 else (None, None)
    raise Refusal("mark_out_of_range", mark=name, lowest=ends[0], highest=ends[1])


def _name(grade: Grade) -> str:
    return grade.wording.removesuffix(f" {grade.points}")


def _names(mark: Mark) -> list[str]:
    return list(dict.fromkeys(map(_name, mark.grades)))
