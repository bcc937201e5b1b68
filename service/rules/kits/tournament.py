"""A single elimination whose matches are bouts of secret orders. A game adds what a bout does."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from random import Random
from typing import Annotated, Any, ClassVar, Generic, Literal, TypeVar

from pydantic import BaseModel, Field

from service.rules.core.capabilities import Reseating
from service.rules.core.dice import Roll
from service.rules.core.events import Message
from service.rules.core.game import Game
from service.rules.core.notices import Kind, Misdirected, OutOfTurn, Refusal
from service.rules.core.options import AnySpelling, Options, Whole
from service.rules.core.state import SeatT, Stage, State
from service.rules.core.toolkit import OptionsT
from service.rules.core.waits import Ending, Length, Wait
from service.rules.kits import secret_round

# Single elimination: who meets whom, round after round.


class Side(BaseModel):
    """A fighter within one match. Whatever must end with the match is kept here."""

    seat: int
    misses: int = 0
    keeps_order: bool = False
    ordered_at: datetime | None = None
    # For the open bout. Each game narrows it to its own kind of order.
    order: BaseModel | None = None


SideT = TypeVar("SideT", bound=Side)


class Match(BaseModel, Generic[SideT]):
    """One with no `sides` is an empty place that met another, and passes it on."""

    number: int
    sides: list[SideT]
    bout: int = 1
    wait: str = ""
    over: bool = False
    winner: int | None = None
    # The winners of the earlier matches of its series, and whether another has followed it.
    earlier_winners: list[int] = []
    is_followed: bool = False

    def side_of(self, seat: int) -> SideT | None:
        return next((side for side in self.sides if side.seat == seat), None)

    def facing(self, side: SideT) -> SideT:
        return next(other for other in self.sides if other.seat != side.seat)


class Round(BaseModel, Generic[SideT]):
    byes: list[int]
    matches: list[Match[SideT]]

    @property
    def next_list(self) -> list[int | None]:
        return [*self.byes, *(match.winner for match in self.matches if not match.is_followed)]


def pair_up(places: Sequence[int | None]) -> tuple[list[int], list[tuple[int, ...]]]:
    """A round's byes and pairs. The first places sit out, so that a power of two is left."""
    sitting_out = (1 << (len(places) - 1).bit_length()) - len(places)
    byes = [place for place in places[:sitting_out] if place is not None]
    pairs = []
    for index in range(sitting_out, len(places), 2):
        pair = tuple(place for place in places[index : index + 2] if place is not None)
        if len(pair) == 1:
            byes += pair
        else:
            pairs.append(pair)
    return byes, pairs


def round_name(places_left: int) -> str:
    """`places_left` counts those that remain after the round."""
    names = {1: "Finale", 2: "Demi-finales", 4: "Quarts de finale", 8: "Huitièmes de finale"}
    return names.get(places_left, f"Tour de {2 * places_left}")


# The course of a single elimination: the draw, the byes, the rounds and the champion.


class TournamentState(State[SeatT], Generic[SeatT, SideT]):
    rounds: list[Round[SideT]] = []


TournamentStateT = TypeVar("TournamentStateT", bound=TournamentState[Any, Any])


class Knockout(
    Game[OptionsT, TournamentStateT, SeatT],
    Reseating,
    Generic[OptionsT, TournamentStateT, SeatT, SideT],
):
    has_matches = True
    side_type: ClassVar[type[Side]]

    @abstractmethod
    def match_drawn(self, match: Match[SideT]) -> None:
        """Its fighters have been announced."""

    @abstractmethod
    def match_ended(self, match: Match[SideT], *, by_forfeit: bool) -> None: ...

    @classmethod
    @abstractmethod
    def round_length(cls, options: OptionsT, number: int) -> Length:
        """How long the longest match of the tournament's nth round lasts."""

    @classmethod
    def length(cls, options: OptionsT, players: int) -> Length:
        rounds = range(1, (players - 1).bit_length() + 1)
        return sum((cls.round_length(options, number) for number in rounds), Length())

    def tournament_ended(self) -> None:
        champion = self.champion
        self.announce("closing", champion=champion and champion.style)

    def laureates(self) -> dict[str, list[str]]:
        return {"champion": [champion.name] if (champion := self.champion) else []}

    @property
    def wins_needed(self) -> int:
        return 1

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

    def finalists(self) -> list[SeatT]:
        last = self.rounds[-1]
        matches = last.matches if len(last.next_list) == 1 else []
        return [self.seat(side.seat) for match in matches for side in match.sides]

    def live_matches(self) -> list[Match[SideT]]:
        playing = self.state.stage is Stage.PLAY and self.rounds
        return [match for match in self.rounds[-1].matches if not match.over] if playing else []

    def live_match(self, seat: int) -> tuple[Match[SideT], SideT] | None:
        for match in self.live_matches():
            if side := match.side_of(seat):
                return match, side
        return None

    def matches_of(self, seat: int) -> list[tuple[Match[SideT], SideT]]:
        """Each with his side in it, the latest last."""
        matches = (match for played in self.rounds for match in played.matches)
        return [(match, side) for match in matches if (side := match.side_of(seat))]

    def sides_of(self, seat: int) -> list[SideT]:
        return [side for _, side in self.matches_of(seat)]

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

    def begin(self) -> None:
        if len(self.seats) < 2:
            self.cancel()
            return
        draw = self.dice.shuffle([seat.key for seat in self.seats])
        self._open_round(draw.items, draw.rolls)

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

    def open_wait(self, match: Match[SideT]) -> None:
        match.wait = f"match-{self.next_serial()}"

    def end_match(
        self, match: Match[SideT], losers: Sequence[int], *, by_forfeit: bool = False
    ) -> None:
        match.over = True
        match.winner = next((side.seat for side in match.sides if side.seat not in losers), None)
        wins = match.earlier_winners.count(match.winner or 0) + 1
        if match.winner and not by_forfeit and wins < self.wins_needed:
            self._meet_again(match, match.winner)
            return
        for loser in losers:
            self.seat(loser).in_play = False
        self.match_ended(match, by_forfeit=by_forfeit)
        self._advance()

    def _meet_again(self, match: Match[SideT], winner: int) -> None:
        again, matches = (
            self._new_match(tuple(s.seat for s in match.sides)),
            self.rounds[-1].matches,
        )
        match.is_followed, again.earlier_winners = True, [*match.earlier_winners, winner]
        matches.insert(matches.index(match) + 1, again)
        wins = [again.earlier_winners.count(side.seat) for side in match.sides]
        data = {"names": self.fighters(match), "wins": wins, "needed": self.wins_needed}
        self.announce("series_goes_on", name=self.seat(winner).style, **data)
        self.match_drawn(again)

    def toss(self, match: Match[SideT]) -> tuple[SideT, list[Roll]]:
        coin = self.dice.draw(match.sides)
        return coin.items[0], coin.rolls

    def _advance(self) -> None:
        if self.live_matches():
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
        for match in self.live_matches():
            self.match_drawn(match)
        self._advance()

    def _new_match(self, pair: tuple[int, ...]) -> Match[SideT]:
        sides = [self.side_type(seat=key) for key in pair]
        number = self.next_serial()
        match: Match[SideT] = self._of_sides(Match)(number=number, sides=sides, over=not pair)
        self.open_wait(match)
        return match

    def _of_sides(self, model: Any) -> Any:
        """Pydantic stores only the fields of the type that a model was built for."""
        return model[self.side_type]


# A knockout whose matches are bouts of secret orders. A duelling game adds what a bout does.

MISSES_TO_FORFEIT = 2


class DuelOptions(Options):
    recit: Annotated[Literal["heraut", "vainqueur", "arbitre"], AnySpelling] = Field(
        "heraut",
        title="Récit",
        description="qui raconte les combats : heraut, vainqueur ou arbitre",
    )
    victoires: Whole = Field(
        1, ge=1, le=9, description="rencontres à gagner contre chaque adversaire"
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

    @classmethod
    def length(cls, options: DuelOptionsT, players: int) -> Length:
        once = super().length(options, players)
        return Length(once.usual * options.victoires, once.most * (2 * options.victoires - 1))

    @property
    def wins_needed(self) -> int:
        return self.options.victoires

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
        live = self.live_match(secret_round.sender(self.state.stage, seat).key)
        if live is None:
            raise Misdirected("no_match_now")
        return live

    def ordering(self, message: Message, seat: SeatT | None) -> tuple[Match[SideT], SideT]:
        """The bout that an order is for, if its sender may give one now."""
        match, side = self.fighting(seat)
        secret_round.check_private(message)
        if self.prelude(match):
            raise OutOfTurn("order_too_early")
        secret_round.check_timely(message, match.wait, side.ordered_at)
        side.ordered_at = message.time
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
