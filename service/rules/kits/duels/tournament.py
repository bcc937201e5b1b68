"""A knockout whose matches are bouts of secret orders. A duelling game adds what a bout does."""

from abc import abstractmethod
from dataclasses import replace
from random import Random
from typing import Annotated, ClassVar, Literal, TypeVar

from pydantic import BaseModel, Field

from service.rules.core.events import Said
from service.rules.core.notices import Kind, Misdirected, OutOfTurn, Refusal
from service.rules.core.options import AnySpelling, Options
from service.rules.core.state import SeatT
from service.rules.core.waits import Ending, Wait
from service.rules.kits import secret_orders
from service.rules.kits.duels.bracket import Match, SideT
from service.rules.kits.duels.knockout import Knockout, TournamentStateT

MISSES_TO_FORFEIT = 2


class DuelOptions(Options):
    recit: Annotated[Literal["heraut", "vainqueur", "arbitre"], AnySpelling] = Field(
        "heraut",
        title="Récit",
        description="qui raconte les combats : heraut, vainqueur ou arbitre",
    )


DuelOptionsT = TypeVar("DuelOptionsT", bound=DuelOptions)


class Tournament(Knockout[DuelOptionsT, TournamentStateT, SeatT, SideT]):
    is_a_fight = True
    bout_name: ClassVar[str]

    @abstractmethod
    def last_order(self, match: Match[SideT], side: SideT) -> BaseModel | None:
        """The order that he gave for the last bout, if it is still legal."""

    @abstractmethod
    def resolve(self, match: Match[SideT]) -> None:
        """Fight one bout, by default for whoever has no order; then `next_bout` or `end_match`."""

    def match_drawn(self, match: Match[SideT]) -> None:
        """A game with a prelude calls for it here."""
        self.bout_opened(match)

    def prelude(self, match: Match[SideT]) -> Wait | None:
        """What it awaits before its first bout, under the id `match.wait`, until `first_bout`."""
        return None

    def prelude_expired(self, match: Match[SideT]) -> None:
        self.first_bout(match)

    def bout_opened(self, match: Match[SideT]) -> None:
        """Orders can be given from now on."""
        return

    def open_waits(self) -> list[Wait]:
        return [
            replace(
                self.prelude(match) or self._bout(match), seats=tuple(s.seat for s in match.sides)
            )
            for match in self.live_matches()
        ]

    def _bout(self, match: Match[SideT]) -> Wait:
        label = f"{' contre '.join(self.fighters(match))}, {self.bout_name} {match.bout}"
        awaited = tuple(side.seat for side in match.sides if side.order is None)
        return Wait(match.wait, label, self.options.delai, Ending.ALL_IN, awaited)

    def fighting(self, seat: SeatT | None) -> tuple[Match[SideT], SideT]:
        """The match that a move is for, if its sender has one."""
        live = self.live_match(secret_orders.sender(self.state.stage, seat).key)
        if live is None:
            raise Misdirected("no_match_now")
        return live

    def ordering(self, said: Said, seat: SeatT | None) -> tuple[Match[SideT], SideT]:
        """The bout that an order is for, if its sender may give one now."""
        match, side = self.fighting(seat)
        secret_orders.check_private(said)
        if self.prelude(match):
            raise OutOfTurn("order_too_early")
        secret_orders.check_timely(said, match.wait, side.ordered_at)
        side.ordered_at = said.time
        return match, side

    def confirm_order(self, match: Match[SideT], side: SideT, *, keeps: bool) -> None:
        """With no order for this bout, `je garde cet ordre` takes up that of the last."""
        side.order = side.order or self.last_order(match, side)
        if side.order is None:
            raise Refusal("no_order_to_keep").unmendable()
        side.keeps_order = keeps

    def expire(self, wait: str) -> None:
        match = self.match_waiting(wait)
        if self.prelude(match):
            self.prelude_expired(match)
            return
        for side in match.sides:
            side.misses = 0 if side.order else side.misses + 1
        if absent := [side.seat for side in match.sides if side.misses >= MISSES_TO_FORFEIT]:
            self.announce("absent_twice", names=[self.seat(key).style for key in absent])
            self.ousted += map(self.seat, absent)
            self.end_match(match, absent, by_forfeit=True)
        else:
            self.resolve(match)

    def forfeit(self, seat: SeatT) -> None:
        self.announce("forfeits", name=seat.style)
        seat.in_play = False
        if live := self.live_match(seat.key):
            self.end_match(live[0], [seat.key], by_forfeit=True)

    def first_bout(self, match: Match[SideT]) -> None:
        self.open_wait(match)
        self.bout_opened(match)

    def next_bout(self, match: Match[SideT]) -> None:
        match.bout += 1
        self.first_bout(match)
        for side in match.sides:
            side.order = self.last_order(match, side) if side.keeps_order else None
            if side.keeps_order and side.order is None:
                side.keeps_order = False
                member = self.seat(side.seat).member
                data = {"examples": self.examples(member, Random(member))[:1]}
                self.notify(member, Kind.SECRET, "private#kept_order_lapses", data, match.wait)

    def reopen(self, wait: str) -> None:
        match = self.match_waiting(wait)
        for side in match.sides:
            side.order, side.keeps_order = None, False
        self.announce("replayed", names=self.fighters(match), bout=f"{self.bout_name} {match.bout}")

    def match_waiting(self, wait: str) -> Match[SideT]:
        return next(match for match in self.live_matches() if match.wait == wait)
