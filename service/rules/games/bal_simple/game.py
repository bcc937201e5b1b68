"""The bal simplifié as a game: each of the referee's questions, put to the module that knows."""

from collections.abc import Sequence
from random import Random
from typing import Any

from parsers.moves.bal_simple import MARKS, VOCABULARY, Approach, Dance, GuestSignUp, Scene
from parsers.moves.balls import Ballot, Unvote
from parsers.moves.notes import VALIDATE
from parsers.moves.reading import Move
from parsers.moves.rp import Disowning
from parsers.moves.sign_up import SignUp
from service.rules.core.events import Said
from service.rules.core.findings import Specimen
from service.rules.core.lengths import Length, prompt_waits
from service.rules.core.marks import Mark, MarkSheet, Submission
from service.rules.core.notices import Misdirected, Refusal
from service.rules.core.state import Seat, Stage
from service.rules.core.waits import Example, Wait
from service.rules.games.bal_simple import costumes, couples, examples, floor, queue, scoring, views
from service.rules.games.bal_simple.options import BalSimpleOptions
from service.rules.games.bal_simple.state import BalSimpleState, Dancer, Exit
from service.rules.kits.contests.contest import Contest, Piece, Step


class BalSimple(Contest[BalSimpleOptions, BalSimpleState, Dancer]):
    id = "bal-simple"
    title = "Bal simplifié"
    pitch = (
        "On s’invite, on vote pour les costumes, puis chaque couple danse une fois sur un thème."
    )
    options_type = BalSimpleOptions
    state_type = BalSimpleState
    prizes = ("cavalier", "dame", "couple")
    main_prize = "couple"
    labels = {
        "presence": "Présence",
        "cavalier": "Meilleur cavalier",
        "dame": "Meilleure dame",
        "couple": "Meilleur couple",
    }
    characteristics = ("charisme",)
    sample_options = {"theme": "comète"}
    vocabulary = VOCABULARY
    verbs = (VALIDATE, MARKS.verb)

    @classmethod
    def length(cls, options: BalSimpleOptions, players: int) -> Length:
        return prompt_waits(options, usual=2, most=2)

    def enrol(self, seat: Seat, sign_up: SignUp, said: Said) -> Dancer:
        if self.state.stage is not Stage.SIGN_UP:
            raise Refusal("no_place_for_latecomer").unmendable()
        assert isinstance(sign_up, GuestSignUp)
        return couples.enrol(self, seat, sign_up, said)

    def begin(self) -> None:
        if len(self.state.pairs()) < costumes.FEWEST_COUPLES:
            self.cancel()
            return
        costumes.close(self)
        self.wait_for(Step.POSTING)
        self.state.opened_by = self.state.wait
        self.announce("dance_opened", **views.close(self))
        self.announce_figures("costume_figures", **views.figures_at_the_close(self))

    def scene(self, said: Said, seat: Dancer | None) -> Scene:
        return Scene(
            owes_rp=said.revises or (seat is not None and floor.is_owed(self, seat)),
            themes=(self.options.keyword,),
            role=couples.DECLARED[seat.role] if seat else None,
            has_a_partner=bool(seat and self.state.partner_of(seat)),
        )

    def play(self, move: Move, said: Said, seat: Dancer | None) -> bool:
        match move:
            case Ballot():
                costumes.cast(self, said, move)
            case Unvote():
                costumes.withdraw(self, said)
            case SignUp():
                raise Misdirected("sign_ups_closed")
            case Approach() if seat:
                couples.approach(self, seat, move, said)
            case Dance() if seat and seat.in_play:
                return floor.take(self, said, seat, move.prose)
            case Disowning() if seat and seat.in_play:
                floor.withdraw(self, said, seat)
            case _:
                return False
        return True

    def open_waits(self) -> list[Wait]:
        if self.state.step is not Step.POSTING:
            return super().open_waits()
        awaited = tuple(dancer.key for dancer in floor.owing(self))
        return [Wait(self.state.wait, "La danse", self.options.delai, awaited=awaited)]

    def expire(self, wait: str) -> None:
        floor.end_posting(self, early=False)

    def settle(self) -> bool:
        if self.state.step is Step.POSTING and not floor.owing(self):
            floor.end_posting(self, early=True)
            return True
        return super().settle()

    def publish(self) -> None:
        self.announce("closing", **views.honours(self))
        if self.pieces():
            self.announce_figures("accounts", **views.accounts(self))

    def forfeit(self, seat: Dancer) -> None:
        seat.in_play, seat.exit = False, Exit.FORFEIT
        partner = self.state.partner_of(seat)
        self.announce(
            "leaves", name=seat.style, partner=partner and partner.in_play and partner.style
        )

    def make_way(self, seat: Dancer) -> None:
        if seat.exit is Exit.ALONE:
            self.seats.remove(seat)

    def admit(self, moves: Sequence[Move], said: Said, seat: Dancer | None) -> bool:
        dance = next((move for move in moves if isinstance(move, Dance)), None)
        return bool(seat and dance and floor.take_edited(self, said, seat, dance.prose))

    def pieces(self) -> dict[int, Piece]:
        in_play = {dancer.key for dancer in self.seats if dancer.in_play}
        return {rp.author: rp for rp in self.state.rps if rp.author in in_play}

    def role_of(self, seat: Dancer) -> str:
        return "réplique" if self.state.tirade_before(seat) else "tirade"

    def marks_for(self, seat: Dancer) -> Sequence[Mark]:
        return queue.MARKS

    def specimen(self, submission: Submission) -> Specimen:
        return queue.specimen(self, submission)

    def mark_sheet(self, submission: Submission) -> MarkSheet:
        return queue.mark_sheet(self, submission)

    def preview(self) -> dict[str, Any] | None:
        return views.preview(self)

    def traits(self, seat: Dancer) -> dict[str, str]:
        return {"Charisme": str(seat.charisme)}

    def standing(self, seat: Dancer) -> dict[str, Any]:
        partner = self.state.partner_of(seat)
        return {
            "presence": scoring.presence(self, seat),
            "partenaire": partner.name if partner else "",
        }

    def laureates(self) -> dict[str, list[str]]:
        return {
            name: [dancer.name for side in prize.sides for dancer in side]
            for name, prize in scoring.prizes(self).items()
        }

    def examples(self, member: int, pick: Random) -> list[Example]:
        return examples.for_member(self, member, pick)

    def tableau(self) -> dict[str, Any]:
        return views.tableau(self)

    def situation(self, member: int) -> dict[str, Any]:
        return views.situation(self, member)

    def detail(self, seat: Dancer) -> dict[str, Any] | None:
        return views.detail(self, seat)
