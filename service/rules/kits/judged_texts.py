"""A game in which each player has one text, all marked once, and scored together at the end."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Sequence
from enum import StrEnum
from random import Random
from typing import Any, Generic, TypeVar

from pydantic import BaseModel

from parsers.moves.commands import Command
from parsers.moves.notes import ScoredNote, Scores
from service.rules.core.capabilities import Commanded, Judged
from service.rules.core.controls import CORRECT, RESCORE, Control
from service.rules.core.events import Message
from service.rules.core.game import Game
from service.rules.core.marks import Grade, Mark, Submission
from service.rules.core.notices import Audience, Kind, Misdirected, Refusal
from service.rules.core.state import SeatT, Stage, State, Words
from service.rules.core.toolkit import OptionsT
from service.rules.core.waits import Ending, Wait

# The arbiter's note, checked against the marks that a text may get.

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


# A game in which each player has one text, all marked once, and scored together at the end.

# A simulated arbiter gives each optional mark this often.
_NOW_AND_THEN = 0.15


class Piece(BaseModel):
    """A text to mark. Its `serial` is new whenever it changes."""

    serial: int
    post: int | None
    text: Words
    note: Note | None = None
    # Its scoring was taken back, and it has had no note since.
    under_review: bool = False

    @property
    def points(self) -> int:
        return sum((self.note or {}).values())


class Step(StrEnum):
    POSTING = "posting"
    MARKING = "marking"
    REVIEW = "review"  # the scoring was taken back, and waits for the arbiter's word
    SCORED = "scored"


class ContestState(State[SeatT], Generic[SeatT]):
    step: Step = Step.POSTING
    wait: str = ""
    # By seat key.
    corrections: dict[int, int] = {}


ContestStateT = TypeVar("ContestStateT", bound=ContestState[Any])
T = TypeVar("T")


def foremost(rivals: Sequence[T], merit: Callable[[T], tuple[int, int]]) -> tuple[list[T], bool]:
    """Those of the greatest merit, and whether its second term had to set others aside."""
    best = max(map(merit, rivals), default=(0, 0))
    winners = [rival for rival in rivals if merit(rival) == best]
    return winners, sum(merit(rival)[0] == best[0] for rival in rivals) > len(winners)


class Contest(Game[OptionsT, ContestStateT, SeatT], Judged, Commanded):
    uses_dice = False

    @abstractmethod
    def pieces(self) -> dict[int, Piece]:
        """The texts of those in play, by seat key, oldest first."""

    @abstractmethod
    def role_of(self, seat: SeatT) -> str:
        """What his text is called."""

    @abstractmethod
    def marks_for(self, seat: SeatT) -> Sequence[Mark]: ...

    @abstractmethod
    def publish(self) -> None:
        """Announce the result: the game has just ended."""

    def wait_for(self, step: Step) -> None:
        self.state.step, self.state.wait = step, f"{step}-{self.next_serial()}"

    def correction(self, seat: SeatT) -> int:
        return self.state.corrections.get(seat.key, 0)

    def open_waits(self) -> list[Wait]:
        return [Wait(self.state.wait, "Notes", self.options.delai, Ending.JUDGEMENT)]

    def settle(self) -> bool:
        if self.state.step is not Step.MARKING or self._unmarked():
            return False
        self.state.step = Step.SCORED
        self.finish()
        self.publish()
        return True

    def submissions(self) -> list[Submission]:
        return [
            Submission(
                id=f"texte-{piece.serial}",
                seat=key,
                role=self.role_of(self.seat(key)),
                text=piece.text,
                post=piece.post,
                given=None if piece.note is None else tuple(piece.note),
                under_review=piece.under_review and self.state.step is Step.REVIEW,
            )
            for key, piece in (self.pieces() if self.state.stage is Stage.PLAY else {}).items()
        ]

    def controls(self) -> list[Control]:
        if self.state.stage is Stage.OVER:
            return []
        return [RESCORE, CORRECT] if self.state.step is Step.REVIEW else [CORRECT]

    def obey(self, command: Command, meaning: ScoredNote | None, message: Message) -> None:
        if meaning:
            self._take_note(meaning)
            if message.is_from_form and any(piece.under_review for piece in self.pieces().values()):
                return
        elif self.state.step is not Step.REVIEW:
            raise Misdirected("no_review")
        elif unmarked := self._unmarked():
            raise Refusal("review_incomplete", names=list(map(self.name_in_the_queue, unmarked)))
        if self.state.step is Step.REVIEW:
            self.state.step = Step.MARKING

    def reopen(self, wait: str) -> None:
        if self.state.step is Step.POSTING:
            self.announce("posting_reopened")
            return
        self.state.step = Step.REVIEW
        for piece in self.pieces().values():
            piece.under_review = True
        self.notify(Audience.TOPIC, Kind.RESULT, "contest#replayed", {})
        self.notify(Audience.SENDER, Kind.ACKNOWLEDGEMENT, "contest#review", {})

    def correct(self, seat: SeatT, points: int) -> None:
        if not seat.in_play:
            raise Refusal("already_out", name=seat.name)
        self.state.corrections[seat.key] = self.correction(seat) + points

    def arbiter_examples(self, pick: Random) -> list[str]:
        if self.state.stage is not Stage.PLAY:
            return []
        notes = [self._sample_note(seat, pick) for seat in self._unmarked()]
        return notes or (["valider"] if self.state.step is Step.REVIEW else [])

    def tell_withdrawal(self, seat: SeatT) -> None:
        """The arbiter may have the text before him."""
        data = {"name": seat.name}
        self.notify(Audience.ARBITERS, Kind.SECRET, "contest#withdrawn", data)

    def _unmarked(self) -> list[SeatT]:
        return [self.seat(key) for key, piece in self.pieces().items() if piece.note is None]

    def _take_note(self, note: ScoredNote) -> None:
        if self.state.stage is Stage.SIGN_UP:
            raise Misdirected("too_early_to_mark")
        seat = self.seat_named(note.named)
        submission = next((one for one in self.submissions() if one.seat == seat.key), None)
        if submission is None:
            raise Refusal("no_text_to_mark", name=self.name_in_the_queue(seat))
        sheet = self.mark_sheet(submission)
        shown = submission.given or [proposal.wording for proposal in sheet.proposed]
        piece = self.pieces()[seat.key]
        piece.note = checked_note(note, sheet.marks, shown)
        piece.under_review = False
        self.answer_arbiter(
            "noted", name=self.name_in_the_queue(seat), note=list(piece.note), points=piece.points
        )

    def _sample_note(self, seat: SeatT, pick: Random) -> str:
        marks = [m for m in self.marks_for(seat) if m.required or pick.random() < _NOW_AND_THEN]
        given = ", ".join(pick.choice(mark.grades).wording for mark in marks)
        return f"note {self.name_in_the_queue(seat)} : {given}"
