"""A quiz: questions in turn, answered in the topic or in secret."""

from datetime import datetime
from random import Random
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, Field

from parsers.moves import quiz
from parsers.moves.reading import Move
from parsers.moves.sign_up import SignUp
from service.rules.core.capabilities import Simulated
from service.rules.core.events import Channel, Message
from service.rules.core.game import Game
from service.rules.core.notices import Kind, Misdirected, WrongChannel
from service.rules.core.options import Options, YesOrNo
from service.rules.core.state import Seat, Stage, State
from service.rules.core.waits import Example, Length, Wait, full_waits, prompt_waits
from service.rules.kits import secret_round
from service.rules.kits.questions import Question, read_questions


class QuizOptions(Options):
    has_usual_rules = False

    questions: Annotated[tuple[Question, ...], BeforeValidator(read_questions)] = Field(
        min_length=1, description="dans l’ordre où elles sont posées"
    )
    secret: YesOrNo = Field(False, description="on répond par message privé")


class Scorer(Seat):
    points: int = 0


class Reply(BaseModel):
    name: str
    right: bool
    at: datetime


class QuizState(State[Scorer]):
    asked: int = 0
    wait: str = ""
    # To the open question, by member.
    replies: dict[int, Reply] = {}


class Quiz(Game[QuizOptions, QuizState, Scorer], Simulated):
    id = "quiz"
    title = "Quiz"
    pitch = "Des questions, auxquelles chacun peut répondre."
    options_type = QuizOptions
    state_type = QuizState
    vocabulary = quiz.VOCABULARY
    prizes = ("champion",)
    has_sign_ups = False
    uses_dice = False
    file_options = ("questions",)

    @classmethod
    def length(cls, options: QuizOptions, players: int) -> Length:
        count = len(options.questions)
        return full_waits(options, count) if options.secret else prompt_waits(options, count, count)

    @property
    def phase(self) -> str:
        return f"{self.state.stage} {self.state.asked}"

    @property
    def takes_any_pm(self) -> bool:
        return self.state.stage is Stage.PLAY and self.options.secret

    @property
    def question(self) -> Question | None:
        is_open = self.state.stage is Stage.PLAY
        return self.options.questions[self.state.asked - 1] if is_open else None

    def scene(self, message: Message, seat: Scorer | None) -> quiz.Scene | None:
        asked = self.question
        return quiz.Scene(asked.question, asked.reponses, self.options.secret) if asked else None

    def enrol(self, seat: Seat, sign_up: SignUp, message: Message) -> Scorer:
        return Scorer(**dict(seat))

    def begin(self) -> None:
        self._ask_the_next()

    def play(self, move: Move, message: Message, seat: Scorer | None) -> bool:
        state, author = self.state, message.author
        if not isinstance(move, quiz.Answer):
            return False
        # An edit has no date, and may have copied the answer from below.
        if message.is_public and (message.edited or state.wait in message.unannounced):
            return False
        if seat and not seat.in_play:
            if message.is_public:
                return False
            raise Misdirected("not_in_play")
        if message.channel is Channel.PM and not self.options.secret:
            raise WrongChannel("answer_in_public").unmendable()
        earlier = state.replies.get(author.id)
        secret_round.check_timely(message, state.wait, earlier.at if earlier else None)
        state.replies[author.id] = Reply(name=author.name, right=move.right, at=message.time)
        if self.options.secret:
            data = {"number": state.asked}
            self.notify(
                author.id, Kind.ACKNOWLEDGEMENT, "private#answer_taken", data, slot="answer"
            )
        else:
            self.expire(state.wait)
        return True

    def open_waits(self) -> list[Wait]:
        state = self.state
        owing = tuple(s.key for s in self.seats if s.in_play and s.member not in state.replies)
        return [
            Wait(state.wait, f"Question {state.asked}", self.options.delai, awaited_in_secret=owing)
        ]

    def expire(self, wait: str) -> None:
        right = {member: reply.name for member, reply in self.state.replies.items() if reply.right}
        for member, name in right.items():
            if not (seat := self.seat_of(member)):
                self.seats.append(seat := Scorer(key=self.next_serial(), member=member, name=name))
            seat.points += 1
        answer = self.options.questions[self.state.asked - 1].reponses[0]
        self.announce("answered", answer=answer, names=list(right.values()))
        self._ask_the_next()

    def reopen(self, wait: str) -> None:
        self.state.replies = {}
        self.announce("replayed", number=self.state.asked)

    def forfeit(self, seat: Scorer) -> None:
        seat.in_play = False
        self.state.replies.pop(seat.member, None)
        self.announce("forfeits", name=seat.style)

    def _ask_the_next(self) -> None:
        state = self.state
        state.replies = {}
        if state.asked == len(self.options.questions):
            self.finish()
            self.announce("closing", champions=self.laureates()["champion"], **self.tableau())
        else:
            state.asked, state.wait = state.asked + 1, f"question-{self.next_serial()}"
            self.announce("question", **self.tableau())

    def standing(self, seat: Scorer) -> dict[str, Any]:
        return {"points": seat.points}

    def laureates(self) -> dict[str, list[str]]:
        best = max((seat.points for seat in self.seats if seat.in_play), default=0)
        return {"champion": [s.name for s in self.seats if s.in_play and s.points == best > 0]}

    def examples(self, member: int, pick: Random) -> list[Example]:
        return []

    def simulated_moves(self, member: int, pick: Random) -> list[Example]:
        asked, label = self.question, f"Question {self.state.asked}"
        knows = asked is not None and Random(f"{pick.random()} {label}").random() < 1 / 2
        return [Example(label, asked.reponses[0], self.options.secret)] if asked and knows else []

    def tableau(self) -> dict[str, Any]:
        ranked = sorted((s for s in self.seats if s.in_play), key=lambda seat: -seat.points)
        return {
            "number": self.state.asked,
            "of": len(self.options.questions),
            "question": self.question and self.question.question,
            "scores": [{"name": seat.name, "points": seat.points} for seat in ranked],
        }

    def situation(self, member: int) -> dict[str, Any]:
        return self.tableau() | {"has_answered": member in self.state.replies}
