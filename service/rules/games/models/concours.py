"""A concours: entries, a public vote, and perhaps a jury."""

from collections.abc import Sequence
from datetime import datetime
from random import Random
from typing import Annotated, Any, Self

from pydantic import BaseModel, Field, model_validator

from parsers.errors import Invalid, _
from parsers.french.names import Named
from parsers.moves import concours
from parsers.moves.balls import Unvote
from parsers.moves.commands import Command
from parsers.moves.notes import ScoredNote
from parsers.moves.reading import Move
from parsers.moves.sign_up import SignUp
from parsers.pages.model import Image
from service.rules.core.dice import Roll
from service.rules.core.events import Channel, Message
from service.rules.core.figures import Figures, Table
from service.rules.core.marks import Mark, MarkSheet, Picture, Submission, scale
from service.rules.core.notices import Kind, Refusal, WrongChannel
from service.rules.core.options import Commas, Options, Whole, YesOrNo
from service.rules.core.state import Authored, Seat, Stage
from service.rules.core.waits import Example, Length, Turning, Wait, full_waits, prompt_waits
from service.rules.kits import secret_round
from service.rules.kits.judged_texts import Contest, ContestState, Piece, Step

_MOST_IMAGES = 10


class ConcoursOptions(Options):
    has_usual_rules = False

    anonyme: YesOrNo = Field(False, description="les œuvres vont par message privé")
    podium: Annotated[tuple[Annotated[Whole, Field(ge=1, le=1000)], ...], Commas] = Field(
        (3, 2, 1), max_length=10, description="les points de chaque rang d’un bulletin, ou aucun"
    )
    jury: Annotated[Table, Figures({}, least=1, new_names="[a-z][a-z '-]{0,40}")] = Field(
        {}, description="les marques de l’arbitre et leur maximum : style = 5, émotion = 5"
    )

    @model_validator(mode="after")
    def _has_someone_to_decide(self) -> Self:
        if not (self.podium or self.jury):
            raise Invalid(_("podium: with no vote there must be a jury, such as style = 5"))
        return self


class Work(Piece):
    images: Annotated[tuple[Image, ...], Authored()] = ()


class Author(Seat):
    work: Work
    number: int = 0


class Ballot(BaseModel):
    seats: list[int]
    at: datetime


class ConcoursState(ContestState[Author]):
    ballots: dict[int, Ballot] = {}
    # The shuffle's, which would tell who wrote what.
    rolls: list[Roll] = []


class Concours(Contest[ConcoursOptions, ConcoursState, Author]):
    id = "concours"
    title = "Concours"
    pitch = "Des poèmes, des dessins ou des costumes, jugés par le public ou par un jury."
    options_type = ConcoursOptions
    state_type = ConcoursState
    vocabulary = concours.VOCABULARY
    verbs = concours.VERBS
    prizes = ("champion",)
    score = "total"
    labels = {"numero": "Numéro"}
    uses_dice = True
    judges_pictures = True

    @property
    def hides_its_players(self) -> bool:
        return self.options.anonyme and self.state.stage is not Stage.OVER

    @classmethod
    def length(cls, options: ConcoursOptions, players: int) -> Length:
        juries = int(bool(options.jury))
        return full_waits(options, int(bool(options.podium))) + prompt_waits(
            options, juries, juries
        )

    @property
    def phase(self) -> str:
        return f"{self.state.stage} {self.state.step}"

    @property
    def is_voting(self) -> bool:
        return self.state.stage is Stage.PLAY and self.state.step is Step.POSTING

    @property
    def authors(self) -> list[Author]:
        return sorted((seat for seat in self.seats if seat.in_play), key=lambda seat: seat.number)

    def scene(self, message: Message, seat: Author | None) -> bool:
        return self.state.stage is Stage.PLAY

    def enrol(self, seat: Seat, sign_up: SignUp, message: Message) -> Author:
        if self.options.anonyme and message.is_public:
            raise WrongChannel("entry_in_secret").unmendable()
        if not isinstance(sign_up, concours.Entry) or not (sign_up.text or sign_up.images):
            raise Refusal("entry_is_empty").unmendable()
        if len(images := sign_up.images) > _MOST_IMAGES:
            raise Refusal("too_many_images", most=_MOST_IMAGES).unmendable()
        if message.post is None and not all(image.address for image in images):
            raise Refusal("attachment_cannot_be_shown").unmendable()
        work = Work(serial=self.next_serial(), post=message.post, text=sign_up.text, images=images)
        if message.channel is Channel.PM:
            self.notify(seat.member, Kind.ACKNOWLEDGEMENT, "private#entry_taken", {}, slot="entry")
        return Author(**dict(seat), work=work)

    def begin(self) -> None:
        if len(self.seats) < 2:
            self.cancel()
            return
        order = self.seats
        if self.options.anonyme:
            draw = self.dice.shuffle(self.seats)
            order, self.state.rolls = draw.items, draw.rolls
        for number, seat in enumerate(order, 1):
            seat.number = number
        for seat in self.authors:
            self.announce("work", **self._card(seat), text=seat.work.text, images=seat.work.images)
        self.wait_for(Step.POSTING if self.options.podium else Step.MARKING)
        self.announce("vote_opens" if self.options.podium else "jury_retires")

    def play(self, move: Move, message: Message, seat: Author | None) -> bool:
        if not isinstance(move, concours.Ballot | Unvote):
            return False
        if not self.is_voting:
            raise Refusal("vote_is_closed").unmendable()
        if isinstance(move, Unvote):
            if not self.state.ballots.pop(message.author.id, None):
                raise Refusal("no_vote_to_withdraw").unmendable()
            return True
        voter, places = message.author.id, len(self.options.podium)
        earlier = self.state.ballots.get(voter)
        secret_round.check_timely(message, self.state.wait, earlier.at if earlier else None)
        chosen = [self._meant(one) for one in move.ranked]
        if len(chosen) > places or len({one.key for one in chosen}) < len(chosen):
            raise Refusal("bad_ballot", places=places)
        if seat in chosen:
            raise Refusal("own_entry")
        self.state.ballots[voter] = Ballot(seats=[one.key for one in chosen], at=message.time)
        self.notify(
            voter,
            Kind.ACKNOWLEDGEMENT,
            "private#ballot_taken",
            self.situation(voter),
            slot="ballot",
        )
        return True

    def _meant(self, one: int | Named) -> Author:
        # A name is refused alike, whether or not it is an entrant's.
        if isinstance(one, Named) and self.options.anonyme:
            raise Refusal("by_number_only").unmendable()
        if isinstance(one, Named):
            return self.player_named(one)
        if found := next((seat for seat in self.authors if seat.number == one), None):
            return found
        raise Refusal("unknown_entry", number=one)

    def open_waits(self) -> list[Wait]:
        if not self.is_voting:
            return super().open_waits()
        owing = tuple(seat.key for seat in self.authors if seat.member not in self.state.ballots)
        return [Wait(self.state.wait, "Vote", self.options.delai, awaited_in_secret=owing)]

    def expire(self, wait: str) -> None:
        if self.options.jury:
            self.turning = Turning.CLOSE
            self.wait_for(Step.MARKING)
            self.announce("jury_retires")
        else:
            self.state.step = Step.SCORED
            self.finish()
            self.publish()

    def forfeit(self, seat: Author) -> None:
        seat.in_play = False
        self.announce("withdrawn", number=seat.number)

    def pieces(self) -> dict[int, Piece]:
        is_judged = bool(self.options.jury) and not self.is_voting
        return {seat.key: seat.work for seat in self.authors if is_judged}

    def role_of(self, seat: Author) -> str:
        return "participation"

    def marks_for(self, seat: Author) -> Sequence[Mark]:
        return [
            Mark(name, scale(name, 0, most), required=True)
            for name, most in self.options.jury.items()
        ]

    def mark_sheet(self, submission: Submission) -> MarkSheet:
        seat = self.seat(submission.seat)
        pictures = (Picture(f"image {n}", image) for n, image in enumerate(seat.work.images, 1))
        return MarkSheet(tuple(self.marks_for(seat)), pictures=tuple(pictures))

    def name_in_the_queue(self, seat: Author) -> str:
        return f"n° {seat.number}" if self.options.anonyme else seat.name

    def obey(self, command: Command, meaning: Any, message: Message) -> None:
        if isinstance(meaning, concours.JuryNote):
            is_a_number = meaning.entry.isdecimal() and len(meaning.entry) < 6
            seat = self._meant(
                int(meaning.entry) if is_a_number else self.names.named(meaning.entry)
            )
            scores = concours.as_named(meaning.scores, list(self.options.jury))
            meaning = ScoredNote(Named(meaning.entry, (seat.key,)), scores, None)
        super().obey(command, meaning, message)

    def publish(self) -> None:
        data = {"champions": self.laureates()["champion"], "rolls": self.state.rolls}
        self.announce("closing", **data, **self.tableau())

    def _votes(self, seat: Author) -> int:
        ballots = (ballot.seats for ballot in self.state.ballots.values())
        return sum(self.options.podium[one.index(seat.key)] for one in ballots if seat.key in one)

    def _total(self, seat: Author) -> int:
        is_out = self.state.step is Step.SCORED and seat.in_play
        return self._votes(seat) + seat.work.points + self.correction(seat) if is_out else 0

    def _card(self, seat: Author) -> dict[str, Any]:
        is_scored = self.state.step is Step.SCORED
        return {
            "number": seat.number,
            "name": None if self.options.anonyme and not is_scored else seat.name,
            "post": seat.work.post,
            "total": self._total(seat) if is_scored else None,
            "votes": self._votes(seat) if is_scored else None,
            "marks": list(seat.work.note or ()) if is_scored else [],
        }

    def standing(self, seat: Author) -> dict[str, Any]:
        return {"numero": seat.number, "total": self._total(seat)}

    def laureates(self) -> dict[str, list[str]]:
        best = max(map(self._total, self.seats), default=0)
        return {"champion": [seat.name for seat in self.seats if self._total(seat) == best > 0]}

    def examples(self, member: int, pick: Random) -> list[Example]:
        if self.state.stage is Stage.SIGN_UP:
            return [
                Example(
                    "Concourir",
                    "Ma participation : Le soir tombe sur les remparts.",
                    self.options.anonyme,
                )
            ]
        others = [seat.number for seat in self.authors if seat.member != member]
        ranked = pick.sample(others, min(len(others), len(self.options.podium)))
        return [Example("Voter", concours.Ballot(tuple(ranked)).plain, private=True)] * bool(
            self.is_voting and ranked
        )

    def tableau(self) -> dict[str, Any]:
        ranked = sorted(self.authors, key=lambda seat: -self._total(seat))
        return {"works": [self._card(seat) for seat in ranked], "step": self.state.step}

    def situation(self, member: int) -> dict[str, Any]:
        seat, ballot = self.seat_of(member), self.state.ballots.get(member)
        ranked = [self.seat(key).number for key in ballot.seats] if ballot else []
        return {"number": seat and seat.number, "ballot": ranked}
