"""The bal simplifié as a game: each of the referee's questions, put to the module that knows."""

from collections.abc import Callable, Sequence
from functools import partial
from random import Random
from typing import Any

from parsers.moves.bal_simple.approaches import hints_at_approach, read_approaches
from parsers.moves.bal_simple.marks import READER
from parsers.moves.enquiries import read_enquiry
from parsers.moves.rp import is_long_enough, themes_in
from parsers.moves.sign_up import SignUp
from parsers.moves.votes import hints_at_vote
from service.rules import seating
from service.rules.bal_simple import costumes, couples, examples, floor, queue, scoring, views
from service.rules.bal_simple.options import BalSimpleOptions
from service.rules.bal_simple.state import BalSimpleState, Dancer, Exit
from service.rules.contests.contest import Contest, Piece, Step
from service.rules.events import Channel, Said
from service.rules.findings import Specimen
from service.rules.lengths import Length, prompt_waits
from service.rules.marks import Mark, MarkSheet, Submission
from service.rules.notices import Misdirected, Refusal, WrongChannel
from service.rules.state import Seat, Stage
from service.rules.waits import Example, Wait

Part = Callable[[], object]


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
    reader = READER

    @classmethod
    def length(cls, options: BalSimpleOptions, players: int) -> Length:
        return prompt_waits(options, usual=2, most=2)

    def enrol(self, seat: Seat, sign_up: SignUp, said: Said) -> Dancer:
        if self.state.stage is not Stage.SIGN_UP:
            raise Refusal("no_place_for_latecomer")
        try:
            dancer = couples.enrol(self, seat, sign_up, said)
        except Refusal as refusal:
            role = couples.declared_role(said)
            refusal.instead = examples.sign_up(self, seat.member, role, Random(seat.member))
            raise
        for refusal_of_a_part in self.refused_parts:
            refusal_of_a_part.instead = examples.approach(self, dancer, Random(seat.member))
        self.take_extras(self._ballot(said, alone=False))
        return dancer

    def begin(self) -> None:
        if len(self.state.pairs()) < costumes.FEWEST_COUPLES:
            self.cancel()
            return
        costumes.close(self)
        self.wait_for(Step.POSTING)
        self.state.opened_by = self.state.wait
        self.announce("dance_opened", **views.close(self))
        self.announce_figures("costume_figures", **views.figures_at_the_close(self))

    def play(self, said: Said, seat: Dancer | None) -> bool:
        is_enquiry = said.channel is Channel.PM and read_enquiry(said.text)
        if seat and seat.in_play and not is_enquiry:
            sign_up = None if self.state.stage is Stage.SIGN_UP else self.sign_up_in(said)
            if sign_up and sign_up.declared and "charisme" in sign_up.values:
                raise Misdirected("sign_ups_closed")
            if floor.hear(self, said, seat):
                self.take_extras(self._ballot(said, alone=False))
                return True
        steps = self._approaches(said, seat) if seat else []
        parts = [*steps, *self._ballot(said, alone=not steps)]
        self.take_parts(parts)
        return bool(parts)

    def _approaches(self, said: Said, dancer: Dancer) -> list[Part]:
        found = read_approaches(said.text, self.context(said))
        steps = couples.steps_of(self, dancer, found, said)
        if steps and self.state.stage is not Stage.SIGN_UP:
            # In the dance, `je vous invite à me suivre` is only talk.
            if dancer.in_play and is_long_enough(floor.prose_in(said)):
                return []
            raise Misdirected("couples_formed")
        if steps and said.channel is Channel.PM:
            raise WrongChannel("approach_by_pm")
        return steps

    def _ballot(self, said: Said, *, alone: bool) -> list[Part]:
        def cast(part: Part) -> None:
            try:
                part()
            except Refusal as refusal:
                refusal.instead = examples.vote(self, said.author.id, Random(said.author.id))
                raise

        return [partial(cast, part) for part in costumes.ballot_in(self, said, alone=alone)]

    def comes_close(self, said: Said, seat: Dancer | None) -> bool:
        if self.state.stage is Stage.SIGN_UP:
            is_free = seat is None or self.state.partner_of(seat) is None
            return hints_at_vote(said.text) or (is_free and hints_at_approach(said.text))
        is_awaited = seat in floor.owing(self) and self.state.step is Step.POSTING
        return is_awaited and bool(themes_in(said.text.source, [self.options.keyword]))

    def waits(self) -> list[Wait]:
        if self.state.stage is Stage.SIGN_UP and self.state.wait:
            return [Wait(self.state.wait, "Inscriptions", self.options.delai)]
        return super().waits()

    def open_waits(self) -> list[Wait]:
        if self.state.step is not Step.POSTING:
            return super().open_waits()
        awaited = tuple(dancer.key for dancer in floor.owing(self))
        return [Wait(self.state.wait, "La danse", self.options.delai, awaited=awaited)]

    def expire(self, wait: str) -> None:
        if self.state.stage is Stage.SIGN_UP:
            seating.close_sign_ups(self)
        else:
            floor.end_posting(self, early=False)
            self.settle()

    def settle(self) -> None:
        is_posting = self.state.stage is Stage.PLAY and self.state.step is Step.POSTING
        if is_posting and not floor.owing(self):
            floor.end_posting(self, early=True)
        super().settle()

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

    def strike(self, member: int, post: int) -> bool:
        if self.state.stage is Stage.SIGN_UP:
            return couples.strike(self, post) | costumes.strike(self, post)
        dancer = self.seat_of(member)
        return dancer is not None and floor.strike(self, dancer, post)

    def admit(self, said: Said, seat: Dancer | None) -> bool:
        return seat is not None and floor.take_edited(self, said, seat)

    def replay(self, seat: Dancer | None, said: Said) -> None:
        """The scoring; before it, the close of the costumes, as long as nobody has danced."""
        if self.state.stage is not Stage.PLAY or self.state.step is Step.REVIEW:
            super().replay(seat, said)
        elif self.state.rps:
            raise Refusal("danced_since")
        else:
            costumes.reopen(self)
            self.announce("costumes_reopened")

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
