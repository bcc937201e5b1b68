"""The bal as a game: each of the referee's questions, put to the module that knows."""

from collections.abc import Sequence
from datetime import timedelta
from random import Random
from typing import Any

from parsers.moves.bal import VOCABULARY, Dance, Gestures, Offer
from parsers.moves.bal_commands import BOTH_THEMES, verbs
from parsers.moves.balls import Ballot, DancerSignUp, Unvote
from parsers.moves.commands import Command
from parsers.moves.reading import Move
from parsers.moves.rp import Disowning, Scene
from parsers.moves.sign_up import SignUp
from service.rules.core.capabilities import Commanded, Judged, Reseating, Simulated
from service.rules.core.controls import Control
from service.rules.core.events import Message
from service.rules.core.game import Game
from service.rules.core.marks import MarkSheet, Specimen, Submission
from service.rules.core.notices import Misdirected, Refusal
from service.rules.core.state import Seat, Stage
from service.rules.core.waits import Example, Length, Wait, full_waits, prompt_waits
from service.rules.games.bal import (
    commands,
    dancing,
    examples,
    preparation,
    programme,
    queue,
    views,
)
from service.rules.games.bal.commands import Master
from service.rules.games.bal.options import BalOptions
from service.rules.games.bal.presence import podium_of, presence
from service.rules.games.bal.state import (
    BalState,
    Correction,
    Dancer,
    Exit,
    Heading,
)


class Bal(Game[BalOptions, BalState, Dancer], Judged, Commanded, Reseating, Simulated):
    id = "bal"
    title = "Bal"
    pitch = "Des couples rivalisent d’esprit en trois Mouvements, sous l’œil d’un Maître de Danse."
    options_type = BalOptions
    state_type = BalState
    prizes = ("or", "argent", "concorde")
    score = "presence"
    labels = {
        "presence": "Présence",
        "or": "Cavalier(e) d’or",
        "argent": "Cavalier(e) d’argent",
        "concorde": "Prix de concorde",
    }
    characteristics = ("charisme",)
    vocabulary = VOCABULARY
    verbs = verbs(BalOptions().points)

    def __init__(self, options: BalOptions, *more: Any) -> None:
        super().__init__(options, *more)
        self.verbs = verbs(options.points | {BOTH_THEMES: options.conversation[BOTH_THEMES]})

    @classmethod
    def length(cls, options: BalOptions, players: int) -> Length:
        """Three Mouvements; at most also a second Passe, themes, the honour and a tie."""
        call = timedelta(days=options.heure is not None)
        one = full_waits(options) + prompt_waits(options) + Length(call / 2, call + call / 24)
        more = Length(most=one.most) + prompt_waits(options, usual=1, most=3)
        return one + one + one + more

    def enrol(self, seat: Seat, sign_up: SignUp, message: Message) -> Dancer:
        assert isinstance(sign_up, DancerSignUp)
        return preparation.enrol(self, seat, sign_up)

    def begin(self) -> None:
        if not preparation.draw_couples(self):
            self.cancel()
            return
        preparation.choose_honour(self)
        preparation.draw_themes(self)
        programme.begin(self)

    def scene(self, message: Message, seat: Dancer | None) -> Scene:
        owes_rp = message.revises or (seat is not None and dancing.is_owed(self, seat))
        return Scene(owes_rp, preparation.themes(self))

    def play(self, move: Move, message: Message, seat: Dancer | None) -> bool:
        match move:
            case Ballot():
                preparation.take_ballot(self, message, move)
            case Unvote():
                preparation.withdraw(self, message)
            case Offer():
                preparation.take_word(self, message, move)
            case SignUp():
                raise Misdirected("sign_ups_closed")
            case Dance() | Gestures() if seat and seat.in_play:
                return dancing.take(self, message, seat, move)
            case Disowning() if seat and seat.in_play:
                dancing.withdraw(self, message, seat)
            case _:
                return False
        return True

    def settle(self) -> bool:
        return programme.move_on(self)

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

    def submissions(self) -> list[Submission]:
        return queue.submissions(self)

    def specimen(self, submission: Submission) -> Specimen:
        return queue.specimen(self, submission)

    def mark_sheet(self, submission: Submission) -> MarkSheet:
        return queue.mark_sheet(self, submission)

    def preview(self) -> dict[str, Any] | None:
        return views.preview(self)

    def controls(self) -> list[Control]:
        return commands.controls(self)

    def obey(self, command: Command, meaning: Any, message: Message) -> None:
        if command.verb == "note":
            commands.take_note(self, meaning, message)
        else:
            Master(self, command, meaning, message).obey()

    def make_way(self, seat: Dancer) -> None:
        if seat.exit is Exit.LEFT_OUT:
            self.seats.remove(seat)

    def admit(self, moves: Sequence[Move], message: Message, seat: Dancer | None) -> bool:
        dance = next((move for move in moves if isinstance(move, Dance)), None)
        return bool(seat and dance and dancing.take_edited(self, message, seat, dance))

    def reopen(self, wait: str) -> None:
        programme.reopen(self)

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
        podium = podium_of(self)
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
