"""A tournament of matches fought in secret rounds. A duelling game adds what a round does."""

from abc import abstractmethod
from collections.abc import Sequence
from random import Random
from typing import Annotated, Any, ClassVar, Generic, Literal, TypeVar

from pydantic import BaseModel, Field

from service.rules import secret_orders
from service.rules.dice import Roll
from service.rules.duels.bracket import Match, Round, Side, SideT, pair_up, round_name
from service.rules.events import Said
from service.rules.game import Game, SeatT, Stage, State
from service.rules.lengths import Length
from service.rules.notices import Kind, Misdirected, Refusal
from service.rules.options import AnySpelling, Options
from service.rules.waits import Ending, Wait

MISSES_TO_FORFEIT = 2


class DuelOptions(Options):
    recit: Annotated[Literal["heraut", "vainqueur", "arbitre"], AnySpelling] = Field(
        "heraut",
        title="Récit",
        description="qui raconte les combats : heraut, vainqueur ou arbitre",
    )


class TournamentState(State[SeatT], Generic[SeatT, SideT]):
    rounds: list[Round[SideT]] = []
    # The current round's matches as they stood before their last resolution, the latest last.
    before: list[Match[SideT]] = []


DuelOptionsT = TypeVar("DuelOptionsT", bound=DuelOptions)
TournamentStateT = TypeVar("TournamentStateT", bound=TournamentState[Any, Any])


class Tournament(
    Game[DuelOptionsT, TournamentStateT, SeatT],
    Generic[DuelOptionsT, TournamentStateT, SeatT, SideT],
):
    is_a_fight = True
    bout_name: ClassVar[str]
    side_type: ClassVar[type[Side]]

    @abstractmethod
    def last_order(self, match: Match[SideT], side: SideT) -> BaseModel | None:
        """The order that he gave for the last bout, if it is still legal."""

    @abstractmethod
    def resolve(self, match: Match[SideT]) -> None:
        """Fight one bout, by default for whoever has no order; then `next_bout` or `end_match`."""

    @abstractmethod
    def match_ended(self, match: Match[SideT], *, by_forfeit: bool) -> None: ...

    @classmethod
    @abstractmethod
    def round_length(cls, options: DuelOptionsT, number: int) -> Length:
        """How long the longest match of the tournament's nth round lasts."""

    @classmethod
    def length(cls, options: DuelOptionsT, players: int) -> Length:
        rounds = range(1, (players - 1).bit_length() + 1)
        return sum((cls.round_length(options, number) for number in rounds), Length())

    def tournament_ended(self) -> None:
        champion = self.champion
        self.announce("closing", champion=champion and champion.style)

    def laureates(self) -> dict[str, list[str]]:
        return {"champion": [champion.name] if (champion := self.champion) else []}

    def match_drawn(self, match: Match[SideT]) -> None:
        """Its fighters have been announced. A game with a prelude calls for it here."""
        self.bout_opened(match)

    def prelude(self, match: Match[SideT]) -> Wait | None:
        """What it awaits before its first bout, under the id `match.wait`, until `first_bout`."""
        return None

    def prelude_expired(self, match: Match[SideT]) -> None:
        self.first_bout(match)

    def bout_opened(self, match: Match[SideT]) -> None:
        """Orders can be given from now on."""
        return

    @property
    def rounds(self) -> list[Round[SideT]]:
        return self.state.rounds

    @property
    def phase(self) -> str:
        return f"{self.state.stage} {len(self.rounds)}"

    @property
    def champion(self) -> SeatT | None:
        key = self.rounds[-1].next_list[0]
        return self.seat(key) if key is not None and self.seat(key).in_play else None

    def live_match(self, seat: int) -> tuple[Match[SideT], SideT] | None:
        for match in self._live_matches():
            if side := match.side_of(seat):
                return match, side
        return None

    def matches_of(self, seat: int) -> list[tuple[Match[SideT], SideT]]:
        """Each with his side in it, the latest last."""
        matches = (match for played in self.rounds for match in played.matches)
        return [(match, side) for match in matches if (side := match.side_of(seat))]

    def sides_of(self, seat: int) -> list[SideT]:
        return [side for _, side in self.matches_of(seat)]

    def begin(self) -> None:
        if len(self.seats) < 2:
            self.cancel()
            return
        draw = self.dice.shuffle([seat.key for seat in self.seats])
        self._open_round(draw.items, draw.rolls)

    def open_waits(self) -> list[Wait]:
        return [
            self.prelude(match)
            or Wait(
                match.wait,
                f"{' contre '.join(self.fighters(match))}, {self.bout_name} {match.bout}",
                self.options.delai,
                Ending.ALL_IN,
                tuple(side.seat for side in match.sides if side.order is None),
            )
            for match in self._live_matches()
        ]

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
            raise Refusal("order_too_early")
        secret_orders.check_timely(said, match.wait, side.ordered_at)
        side.ordered_at = said.time
        return match, side

    def confirm_order(self, match: Match[SideT], side: SideT, *, keeps: bool) -> None:
        """With no order for this bout, `je garde cet ordre` takes up that of the last."""
        side.order = side.order or self.last_order(match, side)
        if side.order is None:
            raise Refusal("no_order_to_keep")
        side.keeps_order = keeps

    def expire(self, wait: str) -> None:
        match = next(match for match in self._live_matches() if match.wait == wait)
        if self.prelude(match):
            self.prelude_expired(match)
            return
        self._remember(match)
        for side in match.sides:
            side.misses = 0 if side.order else side.misses + 1
        if absent := [side.seat for side in match.sides if side.misses >= MISSES_TO_FORFEIT]:
            self.announce("absent_twice", names=[self.seat(key).style for key in absent])
            self.end_match(match, absent, by_forfeit=True)
        else:
            self.resolve(match)

    def forfeit(self, seat: SeatT) -> None:
        self.announce("forfeits", name=seat.style)
        seat.in_play = False
        if live := self.live_match(seat.key):
            self._remember(live[0])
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

    def end_match(
        self, match: Match[SideT], losers: Sequence[int], *, by_forfeit: bool = False
    ) -> None:
        match.over = True
        match.winner = next((side.seat for side in match.sides if side.seat not in losers), None)
        for loser in losers:
            self.seat(loser).in_play = False
        self.match_ended(match, by_forfeit=by_forfeit)
        self._advance()

    def toss(self, match: Match[SideT]) -> tuple[SideT, list[Roll]]:
        coin = self.dice.draw(match.sides)
        return coin.items[0], coin.rolls

    def seat_latecomer(self, seat: SeatT) -> None:
        current = self.rounds[-1]
        if len(self.rounds) > 1 or not current.byes:
            raise Refusal("no_place_for_latecomer")
        bye = next((key for key in current.byes if self.seat(key).in_play), None)
        if bye is None:
            raise Refusal("no_place_for_latecomer")
        current.byes.remove(bye)
        current.matches.append(self._new_match((bye, seat.key)))
        self.announce("latecomer", name=seat.style, opponent=self.seat(bye).style)
        self.match_drawn(current.matches[-1])

    def replay(self, seat: SeatT | None, said: Said) -> None:
        candidates = [m for m in self.state.before if seat is None or m.side_of(seat.key)]
        if not candidates:
            raise Refusal("result_already_used" if len(self.rounds) > 1 else "nothing_to_replay")
        before, matches = candidates[-1], self.rounds[-1].matches
        place = next(index for index, match in enumerate(matches) if match.number == before.number)
        undone = matches[place]
        if not undone.over and undone.wait in said.unannounced:
            raise Refusal("wait_already_over")
        if undone.winner is not None and not self.seat(undone.winner).in_play:
            raise Refusal("already_out", name=self.seat(undone.winner).name)
        self.state.before.remove(before)
        self.state.stage, matches[place] = Stage.PLAY, before
        for side in before.sides:
            self.seat(side.seat).in_play = True
            side.order, side.keeps_order = None, False
        self.open_wait(before)
        self.announce(
            "replayed", names=self.fighters(before), bout=f"{self.bout_name} {before.bout}"
        )

    def fighters(self, match: Match[SideT]) -> list[str]:
        return [self.seat(side.seat).name for side in match.sides]

    def bracket(self) -> list[dict[str, Any]]:
        return [
            {
                "name": round_name(len(played.next_list)),
                "byes": [self.seat(key).name for key in played.byes],
                "matches": [
                    {
                        "names": self.fighters(match),
                        "over": match.over,
                        "winner": match.winner and self.seat(match.winner).name,
                    }
                    for match in played.matches
                    if match.sides
                ],
            }
            for played in self.rounds
        ]

    def _live_matches(self) -> list[Match[SideT]]:
        playing = self.state.stage is Stage.PLAY and self.rounds
        return [match for match in self.rounds[-1].matches if not match.over] if playing else []

    def _advance(self) -> None:
        if self._live_matches():
            return
        places = self.rounds[-1].next_list
        if len(places) == 1:
            self.finish()
            self.tournament_ended()
        else:
            self._open_round([key if key and self.seat(key).in_play else None for key in places])

    def _open_round(self, places: Sequence[int | None], rolls: Sequence[Roll] = ()) -> None:
        byes, pairs = pair_up(places)
        matches = [self._new_match(pair) for pair in pairs]
        self.rounds.append(self._of_sides(Round)(byes=byes, matches=matches))
        self.state.before = []
        if byes or any(pairs):
            self.announce(
                "round",
                name=round_name(len(byes) + len(pairs)),
                first=len(self.rounds) == 1,
                byes=[self.seat(key).style for key in byes],
                pairs=[[self.seat(key).style for key in pair] for pair in pairs if pair],
            )
        if rolls:
            self.announce_figures("drawn", rolls=rolls, among=[seat.name for seat in self.seats])
        for match in self._live_matches():
            self.match_drawn(match)
        self._advance()

    def _new_match(self, pair: tuple[int, ...]) -> Match[SideT]:
        sides = [self.side_type(seat=key) for key in pair]
        number = self.state.next_serial()
        match: Match[SideT] = self._of_sides(Match)(number=number, sides=sides, over=not pair)
        self.open_wait(match)
        return match

    def open_wait(self, match: Match[SideT]) -> None:
        match.wait = f"match-{self.state.next_serial()}"

    def _remember(self, match: Match[SideT]) -> None:
        others = [before for before in self.state.before if before.number != match.number]
        self.state.before = [*others, match.model_copy(deep=True)]

    def _of_sides(self, model: Any) -> Any:
        """Pydantic stores only the fields of the type that a model was built for."""
        return model[self.side_type]
