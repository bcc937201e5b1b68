"""A tournament whose order is one word among a few. A game adds its words, and what a bout does."""

from abc import abstractmethod
from random import Random
from typing import Any, ClassVar

from pydantic import BaseModel

from parsers.moves.duels import Choice
from parsers.moves.reading import Move
from parsers.moves.sign_up import SignUp
from service.rules.core.events import Message
from service.rules.core.notices import Refusal
from service.rules.core.state import Seat, Stage
from service.rules.core.waits import Example, Length, prompt_waits
from service.rules.kits.tournament import DuelOptions, Match, Side, Tournament, TournamentState


class Order(BaseModel):
    choice: str


class Duellist(Side):
    order: Order | None = None
    last_order: Order | None = None
    points: int = 0


class DuelState(TournamentState[Seat, Duellist]):
    pass


class ChoiceDuel(Tournament[DuelOptions, DuelState, Seat, Duellist]):
    options_type = DuelOptions
    state_type = DuelState
    side_type = Duellist
    prizes = ("champion",)
    # The first is played by whoever sends no order.
    choices: ClassVar[tuple[str, ...]]
    points_to_win: ClassVar[int]
    # After which the leader wins, or a coin decides.
    most_bouts: ClassVar[int] = 12

    @abstractmethod
    def bout(self, names: list[str], choices: list[str]) -> int | None:
        """Fight one and announce it. Say who scores: 0, 1, or None for neither."""

    @classmethod
    def round_length(cls, options: DuelOptions, number: int) -> Length:
        return prompt_waits(options, usual=2 * cls.points_to_win, most=cls.most_bouts)

    def enrol(self, seat: Seat, sign_up: SignUp, message: Message) -> Seat:
        return seat

    def play(self, move: Move, message: Message, seat: Seat | None) -> bool:
        if not isinstance(move, Choice):
            return False
        match, side = self.ordering(message, seat)
        if len(move.chosen) > 1:
            raise Refusal("one_choice_only", choices=self.choices)
        if move.chosen:
            side.order = Order(choice=move.chosen[0])
        self.confirm_order(match, side, keeps=move.keeps)
        member = self.seat(side.seat).member
        self.acknowledge(member, "order_taken", wait=match.wait, **self.situation(member))
        return True

    def last_order(self, match: Match[Duellist], side: Duellist) -> Order | None:
        return side.last_order

    def resolve(self, match: Match[Duellist]) -> None:
        choices = [side.order.choice if side.order else self.choices[0] for side in match.sides]
        for side in match.sides:
            side.last_order = side.order
        if (scorer := self.bout(self.fighters(match), choices)) is not None:
            match.sides[scorer].points += 1
        behind, ahead = sorted(match.sides, key=lambda side: side.points)
        if ahead.points < self.points_to_win and match.bout < self.most_bouts:
            self.next_bout(match)
            return
        if ahead.points == behind.points:
            ahead, rolls = self.toss(match)
            self.announce_figures("coin", names=self.fighters(match), rolls=rolls)
        self.end_match(match, [match.facing(ahead).seat])

    def match_ended(self, match: Match[Duellist], *, by_forfeit: bool) -> None:
        if match.winner is None:
            self.announce("no_winner")
        else:
            self.announce("match_won", name=self.seat(match.winner).style)

    def standing(self, seat: Seat) -> dict[str, Any]:
        return {"points": sides[-1].points if (sides := self.sides_of(seat.key)) else 0}

    def examples(self, member: int, pick: Random) -> list[Example]:
        seat = self.seat_of(member)
        if self.state.stage is Stage.SIGN_UP:
            return [] if seat else [Example("S’inscrire", "Je m’inscris", private=False)]
        if seat is None or self.live_match(seat.key) is None:
            return []
        return [Example("L’ordre", pick.choice(self.choices).capitalize(), private=True)]

    def tableau(self) -> dict[str, Any]:
        return {"names": [seat.name for seat in self.seats], "bracket": self.bracket()}

    def situation(self, member: int) -> dict[str, Any]:
        seat = self.seat_of(member)
        live = self.live_match(seat.key) if seat else None
        return {"choice": live[1].order.choice if live and live[1].order else None}
