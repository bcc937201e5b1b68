"""A loterie: prizes drawn among tickets."""

import re
from collections import Counter
from random import Random
from typing import Any

from pydantic import Field

from parsers.moves import common
from parsers.moves.commands import Command, Verb
from parsers.moves.notes import read_addressee
from parsers.moves.reading import Move
from parsers.moves.sign_up import SignUp
from service.rules.core.capabilities import Commanded
from service.rules.core.controls import PLAYER, Blank, Control, Entry
from service.rules.core.events import Message
from service.rules.core.game import Game
from service.rules.core.notices import Refusal
from service.rules.core.options import Label, Options
from service.rules.core.state import Seat, Stage, State
from service.rules.core.waits import Example, Wait

_MOST_TICKETS = 1000
_TICKETS = Control(
    "billets",
    "Donner des billets",
    "Fixe le nombre de billets d’un inscrit.",
    "{} : {}",
    (PLAYER, Blank("Billets", Entry.LINE, "3")),
)


class LoterieOptions(Options):
    has_usual_rules = False

    lots: tuple[Label, ...] = Field(
        min_length=1, max_length=50, description="un par ligne, dans l’ordre du tirage"
    )


class Holder(Seat):
    tickets: int = 1
    prize: str = ""


class Urn(State[Holder]):
    pass


class Loterie(Game[LoterieOptions, Urn, Holder], Commanded):
    id = "loterie"
    title = "Loterie"
    pitch = "Des lots tirés au sort parmi les inscrits."
    options_type = LoterieOptions
    state_type = Urn
    vocabulary = common.FIGURES_ALONE
    prizes = ("gagnants",)
    score = "billets"
    verbs = (
        Verb("billets", "billets?", read=lambda given, known: read_addressee(given, known.players)),
    )

    def enrol(self, seat: Seat, sign_up: SignUp, message: Message) -> Holder:
        earlier = self.seat_of(seat.member)
        return Holder(**dict(seat), tickets=earlier.tickets if earlier else 1)

    def controls(self) -> list[Control]:
        return [_TICKETS] if self.state.stage is Stage.SIGN_UP else []

    def obey(self, command: Command, meaning: Any, message: Message) -> None:
        named, written = meaning
        seat = self.seat_named(named)
        if not (re.fullmatch(r"[0-9]{1,4}", written) and int(written) <= _MOST_TICKETS):
            raise Refusal("bad_tickets", most=_MOST_TICKETS)
        seat.tickets = int(written)
        self.announce_figures("tickets_given", name=seat.name, tickets=seat.tickets)

    def begin(self) -> None:
        if not self.seats:
            self.cancel()
            return
        draws = []
        for prize in self.options.lots:
            urn = [seat for seat in self.seats if not seat.prize for _ in range(seat.tickets)]
            draw = self.dice.draw(urn)
            for winner in draw.items:
                winner.prize = prize
            name = draw.items[0].style if draw.items else None
            among = Counter(seat.name for seat in urn)
            draws.append({"prize": prize, "name": name, "rolls": draw.rolls, "among": among})
        self.finish()
        self.announce("closing", draws=draws)

    def play(self, move: Move, message: Message, seat: Holder | None) -> bool:
        return False

    def open_waits(self) -> list[Wait]:
        return []

    def expire(self, wait: str) -> None:
        raise AssertionError("it ends when sign-ups close")

    def forfeit(self, seat: Holder) -> None:
        raise AssertionError("it ends when sign-ups close")

    def standing(self, seat: Holder) -> dict[str, Any]:
        return {"billets": seat.tickets, "lot": seat.prize}

    def laureates(self) -> dict[str, list[str]]:
        return {"gagnants": [seat.name for seat in self.seats if seat.prize]}

    def examples(self, member: int, pick: Random) -> list[Example]:
        may_enter = self.state.stage is Stage.SIGN_UP and not self.seat_of(member)
        return [Example("Prendre un billet", "Je m’inscris", private=False)] * may_enter

    def tableau(self) -> dict[str, Any]:
        return {"holders": [{"name": seat.name, **self.standing(seat)} for seat in self.seats]}

    def situation(self, member: int) -> dict[str, Any]:
        seat = self.seat_of(member)
        return {"holder": seat and self.standing(seat)}
