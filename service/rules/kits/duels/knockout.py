"""The course of a single elimination: the draw, the byes, the rounds and the champion."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar, Generic, TypeVar

from service.rules.core.dice import Roll
from service.rules.core.game import Game
from service.rules.core.lengths import Length
from service.rules.core.notices import Refusal
from service.rules.core.state import SeatT, Stage, State
from service.rules.core.toolkit import OptionsT
from service.rules.kits.duels.bracket import Match, Round, Side, SideT, pair_up, round_name


class TournamentState(State[SeatT], Generic[SeatT, SideT]):
    rounds: list[Round[SideT]] = []


TournamentStateT = TypeVar("TournamentStateT", bound=TournamentState[Any, Any])


class Knockout(
    Game[OptionsT, TournamentStateT, SeatT], Generic[OptionsT, TournamentStateT, SeatT, SideT]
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
    def rounds(self) -> list[Round[SideT]]:
        return self.state.rounds

    @property
    def phase(self) -> str:
        return f"{self.state.stage} {len(self.rounds)}"

    @property
    def champion(self) -> SeatT | None:
        key = self.rounds[-1].next_list[0]
        return self.seat(key) if key is not None and self.seat(key).in_play else None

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
        for loser in losers:
            self.seat(loser).in_play = False
        self.match_ended(match, by_forfeit=by_forfeit)
        self._advance()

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
