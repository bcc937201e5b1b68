"""Many games between simulated players: how long they last, and who wins them."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from datetime import timedelta
from functools import partial
from math import sqrt
from typing import Any

from parsers.errors import Explained, _
from service.practice.players import SimulatedPlayers
from service.practice.rehearsal import Answer, Rehearsal
from service.practice.scenario import ARBITER
from service.rules.catalog import game_type
from service.rules.core.capabilities import Simulated
from service.rules.core.handling import Outcome
from service.rules.core.notices import Notice
from service.rules.core.state import Stage
from service.rules.core.surroundings import NOWHERE

_FIRST_NAMES = "Amaury Blanche Clotaire Ermengarde Foulques Isaure Lubin Mahaut".split()
_FIEFS = "Brie Coucy Dreux Guise Joigny Laval Nesle Poix".split()
_MOST_TURNS = 5000
# Fewer are over before other processes have started.
_WORTH_SHARING = 16
_Z_95 = 1.96

Trait = tuple[str, str]


@dataclass(frozen=True)
class Played:
    """One game, from the close of sign-ups. A turn is a round of moves, or a deadline."""

    lasted: timedelta
    turns: int
    entrants: Counter[Trait]
    winners: Counter[Trait]
    has_winner: bool


@dataclass(frozen=True)
class Share:
    """How many of the players with a trait have won, and the 95% interval of that rate."""

    kind: str
    value: str
    players: int
    wins: int

    @property
    def rate(self) -> float:
        return self.wins / self.players

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's, which stays sound when hardly anyone wins."""
        weight = _Z_95**2 / self.players
        centre = (self.rate + weight / 2) / (1 + weight)
        spread = sqrt(weight * self.rate * (1 - self.rate) + weight**2 / 4) / (1 + weight)
        return max(centre - spread, 0), min(centre + spread, 1)


class _Unwritten(Rehearsal):
    """Nobody reads these games, so nothing is worded and no text examined."""

    surroundings = NOWHERE

    def _worded(self, outcome: Outcome, notices: list[Notice], sender: str | None) -> Answer:
        return Answer(outcome)


def simulate(
    game: str, options: Mapping[str, Any], players: int, seeds: Sequence[int]
) -> Iterator[Played]:
    play = partial(play_one, game, {**game_type(game).sample_options, **options}, players)
    # The first by itself, so that a bad option is an ordinary error.
    yield from map(play, seeds[:1])
    if len(seeds) < _WORTH_SHARING:
        yield from map(play, seeds[1:])
        return
    pool = ProcessPoolExecutor()
    try:
        yield from pool.map(play, seeds[1:])
    finally:
        pool.shutdown(cancel_futures=True)


def play_one(game: str, options: Mapping[str, Any], players: int, seed: int) -> Played:
    return play_out(_Unwritten(game, options, seed=f"simulation {seed}"), players, seed)


def play_out(table: Rehearsal, players: int, seed: int) -> Played:
    names = [f"{first} de {fief}" for fief in _FIEFS for first in _FIRST_NAMES][:players]
    by_id = {table.member(name).id: name for name in (*names, ARBITER)}
    *members, arbiter = by_id
    cast = SimulatedPlayers(arbiter=arbiter, players=members, seed=seed)
    while table.game.state.stage is Stage.SIGN_UP:
        _take_turn(table, cast, by_id)
    began = table.now
    for turns in range(_MOST_TURNS):
        if table.finished:
            return _summed_up(table, table.now - began, turns)
        _take_turn(table, cast, by_id)
    raise Explained(
        _("The game of seed {seed} did not come to an end; please report it.", seed=seed)
    )


def _take_turn(table: Rehearsal, cast: SimulatedPlayers, names: Mapping[int, str]) -> None:
    """Everyone answers halfway through `delai`. If that ends no wait, the next deadline falls."""
    opened = table.opened
    waits, halfway = set(opened.record.timers), table.now + opened.game.options.delai / 2
    halfway = min(halfway, opened.clocks.next_ending() or halfway)
    while waits & opened.record.timers.keys() and (move := cast.next_move("", opened, waits)):
        table.now = halfway
        if halfway == opened.clocks.next_ending():
            table.now -= timedelta(seconds=1)
        (table.pm if move.private else table.post)(names[move.member], move.text)
        opened = table.opened
    if waits <= opened.record.timers.keys():
        table.deadline()


def _summed_up(table: Rehearsal, lasted: timedelta, turns: int) -> Played:
    game = table.game
    winners = game.winners()[game.main_prize or game.prizes[0]]
    traits = {seat.name: list(Simulated.of(game).traits(seat).items()) for seat in game.seats}
    return Played(
        lasted,
        turns,
        Counter(trait for own in traits.values() for trait in own),
        Counter(trait for name in winners for trait in traits[name]),
        has_winner=bool(winners),
    )


def shares(games: Sequence[Played]) -> list[Share]:
    """By kind of trait, the most successful first."""
    entrants = sum((game.entrants for game in games), Counter[Trait]())
    winners = sum((game.winners for game in games), Counter[Trait]())
    kinds = list(dict.fromkeys(kind for game in games for kind, _unused in game.entrants))
    found = (Share(*trait, count, winners[trait]) for trait, count in entrants.items())
    return sorted(found, key=lambda share: (kinds.index(share.kind), -share.rate, share.value))
