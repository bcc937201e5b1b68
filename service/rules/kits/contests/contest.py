"""A game in which each player has one text, all marked once, and scored together at the end."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from enum import StrEnum
from random import Random
from typing import Any, Generic, TypeVar

from pydantic import BaseModel

from parsers.moves.commands import Command
from parsers.moves.notes import ScoredNote
from service.rules.core.authored import Words
from service.rules.core.controls import CORRECT, RESCORE, Control
from service.rules.core.events import Said
from service.rules.core.game import Game
from service.rules.core.marks import Mark, Submission
from service.rules.core.notices import Audience, Kind, Misdirected, Refusal
from service.rules.core.state import SeatT, Stage, State
from service.rules.core.toolkit import OptionsT
from service.rules.core.waits import Ending, Wait
from service.rules.kits.contests.notes import Note, checked_note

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


class Contest(Game[OptionsT, ContestStateT, SeatT]):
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

    def obey(self, command: Command, meaning: ScoredNote | None, said: Said) -> None:
        if meaning:
            self._take_note(meaning)
            if said.is_from_form and any(piece.under_review for piece in self.pieces().values()):
                return
        elif self.state.step is not Step.REVIEW:
            raise Misdirected("no_review")
        elif unmarked := self._unmarked():
            raise Refusal("review_incomplete", names=[seat.name for seat in unmarked])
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
            raise Refusal("no_text_to_mark", name=seat.name)
        sheet = self.mark_sheet(submission)
        shown = submission.given or [proposal.wording for proposal in sheet.proposed]
        piece = self.pieces()[seat.key]
        piece.note = checked_note(note, sheet.marks, shown)
        piece.under_review = False
        self.answer_arbiter("noted", name=seat.name, note=list(piece.note), points=piece.points)

    def _sample_note(self, seat: SeatT, pick: Random) -> str:
        marks = [m for m in self.marks_for(seat) if m.required or pick.random() < _NOW_AND_THEN]
        return f"note {seat.name} : {', '.join(pick.choice(m.grades).wording for m in marks)}"
