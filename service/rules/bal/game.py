"""The bal as a game: each of the referee's questions, put to the module that knows."""

from datetime import timedelta
from functools import partial
from random import Random
from typing import Any

from parsers.moves.bal.commands import VERBS
from parsers.moves.bal.figures import Someone
from parsers.moves.bal.ornaments import ornaments_in_prose
from parsers.moves.bal.words import read_offer
from parsers.moves.commands import Command
from parsers.moves.enquiries import read_enquiry
from parsers.moves.roles import read_roles
from parsers.moves.rp import themes_in
from parsers.moves.sign_up import SignUp, read_sign_up
from parsers.moves.votes import hints_at_vote, read_ballot
from service.rules.bal import (
    controls,
    costumes,
    examples,
    floor,
    marking,
    preparation,
    prizes,
    programme,
    queue,
    views,
)
from service.rules.bal.master import Master
from service.rules.bal.options import BalOptions
from service.rules.bal.presence import presence
from service.rules.bal.state import BalState, Correction, Dancer, Exit, Heading
from service.rules.controls import Control
from service.rules.events import Channel, Said
from service.rules.findings import Specimen
from service.rules.game import Game
from service.rules.lengths import Length, full_waits, prompt_waits
from service.rules.marks import MarkSheet, Submission
from service.rules.notices import Misdirected, Refusal
from service.rules.state import Seat, Stage
from service.rules.waits import Example, Wait

# So few words that one which names an ornament was probably meant to declare it.
_BRIEF = 12


class Bal(Game[BalOptions, BalState, Dancer]):
    id = "bal"
    title = "Bal"
    pitch = "Des couples rivalisent d’esprit en trois Mouvements, sous l’œil d’un Maître de Danse."
    options_type = BalOptions
    state_type = BalState
    prizes = ("or", "argent", "concorde")
    labels = {
        "presence": "Présence",
        "or": "Cavalier(e) d’or",
        "argent": "Cavalier(e) d’argent",
        "concorde": "Prix de concorde",
    }
    characteristics = ("charisme",)
    verbs = VERBS

    @classmethod
    def length(cls, options: BalOptions, players: int) -> Length:
        """Three Mouvements; at most also a second Passe, themes, the honour and a tie."""
        call = timedelta(days=options.heure is not None)
        one = full_waits(options) + prompt_waits(options) + Length(call / 2, call + call / 24)
        more = Length(most=one.most) + prompt_waits(options, usual=1, most=3)
        return one + one + one + more

    def enrol(self, seat: Seat, sign_up: SignUp, said: Said) -> Dancer:
        return preparation.enrol(self, seat, sign_up, said)

    def begin(self) -> None:
        if not preparation.draw_couples(self):
            self.cancel()
            return
        preparation.choose_honour(self)
        preparation.draw_themes(self)
        programme.begin(self)

    def play(self, said: Said, seat: Dancer | None) -> bool:
        ballot = read_ballot(said.text, self.context(said))
        offer = read_offer(said.text, private=not said.is_public)
        # A secret word may well be `baiser`, and a call for help be as long as an rp.
        is_aside = said.channel is Channel.PM and (offer or read_enquiry(said.text))
        if seat and seat.in_play and not is_aside and self._hear_dancer(said, seat):
            if ballot and any(named.keys for named in ballot.names):
                self.take_extras([partial(costumes.take_ballot, self, said, ballot)])
        elif ballot:
            costumes.take_ballot(self, said, ballot)
        elif offer and (offer.word or not read_enquiry(said.text)):
            preparation.take_word(self, said, offer)
        else:
            return False
        return True

    def _hear_dancer(self, said: Said, dancer: Dancer) -> bool:
        sign_up = read_sign_up(said.text, self.context(said), self.characteristics)
        if sign_up and sign_up.declared and "charisme" in sign_up.values:
            raise Misdirected("sign_ups_closed")
        return floor.hear(self, said, dancer)

    def settle(self) -> None:
        programme.move_on(self)

    def open_waits(self) -> list[Wait]:
        return [programme.wait(self)]

    def expire(self, wait: str) -> None:
        programme.expire(self)

    def forfeit(self, seat: Dancer) -> None:
        seat.leave(Exit.FORFEIT, danced=len(self.state.sheets))
        partner = next((d for d in self.seats if d.key == seat.partner and d.in_play), None)
        alone = partner and not self.state.final_scored and partner.style
        self.announce("leaves", name=seat.style, partner=alone)

    @property
    def phase(self) -> str:
        return self.state.current.part if self.state.stage is Stage.PLAY else self.state.stage

    def comes_close(self, said: Said, seat: Dancer | None) -> bool:
        if seat is None and self.state.stage is Stage.SIGN_UP and read_roles(said.text):
            return True
        if costumes.may_vote(self, said.author.id):
            return costumes.is_open(self) and hints_at_vote(said.text)
        if not (seat and seat.in_play and self.state.movements and self.state.current.takes_posts):
            return False
        owes_rp = self.state.current.rp_of(seat.key) is None
        if owes_rp and themes_in(said.text.source, preparation.themes(self)):
            return True
        told = ornaments_in_prose(said.text, self.context(said))
        is_brief = said.channel is Channel.TOPIC and len(said.text.words) <= _BRIEF
        return any(is_brief or one.target is not Someone.UNNAMED for one in told)

    def submissions(self) -> list[Submission]:
        return queue.submissions(self)

    def specimen(self, submission: Submission) -> Specimen:
        return queue.specimen(self, submission)

    def mark_sheet(self, submission: Submission) -> MarkSheet:
        return queue.mark_sheet(self, submission)

    def preview(self) -> dict[str, Any] | None:
        return views.preview(self)

    def controls(self) -> list[Control]:
        return controls.controls(self)

    def obey(self, command: Command, said: Said) -> None:
        if command.verb == "note":
            marking.take_note(self, command, said)
        else:
            Master(self, command, said).obey()

    def make_way(self, seat: Dancer) -> None:
        if seat.exit is Exit.LEFT_OUT:
            self.seats.remove(seat)

    def strike(self, member: int, post: int) -> bool:
        dancer = self.seat_of(member)
        return costumes.strike(self, post) or bool(dancer and floor.strike(self, dancer, post))

    def admit(self, said: Said, seat: Dancer | None) -> bool:
        return seat is not None and floor.take_edited(self, said, seat)

    def replay(self, seat: Dancer | None, said: Said) -> None:
        programme.replay(self)

    def correct(self, seat: Dancer, points: int) -> None:
        if not seat.in_play:
            raise Refusal("already_out", name=seat.name)
        correction = Correction(dancer=seat.key, points=points, after=len(self.state.sheets))
        self.state.corrections.append(correction)

    def traits(self, seat: Dancer) -> dict[str, str]:
        return {"Rôle": seat.role, "Charisme": str(seat.charisme)}

    def standing(self, seat: Dancer) -> dict[str, Any]:
        sheets = self.state.sheets
        return {
            "presence": presence(self.state, seat),
            "placement": sheets[-1].total(seat.key, Heading.PLACEMENT) if sheets else 0,
            "partenaire": "" if seat.partner is None else self.seat(seat.partner).name,
        }

    def laureates(self) -> dict[str, list[str]]:
        podium = prizes.podium(self)
        return {
            "or": [podium.gold.name] if podium.gold else [],
            "argent": [podium.silver.name] if podium.silver else [],
            "concorde": [dancer.name for dancer in podium.concorde],
        }

    def examples(self, member: int, pick: Random) -> list[Example]:
        return examples.for_member(self, member, pick)

    def arbiter_examples(self, pick: Random) -> list[str]:
        return examples.for_arbiter(self, pick)

    def tableau(self) -> dict[str, Any]:
        return views.tableau(self)

    def situation(self, member: int) -> dict[str, Any]:
        return views.situation(self, member)

    def detail(self, seat: Dancer) -> dict[str, Any] | None:
        return views.detail(self, seat)
