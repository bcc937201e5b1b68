"""An open vote against a player: each voter's last counts, and anyone may ask for the count."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable
from typing import Any, Generic, TypeVar

from pydantic import BaseModel

from parsers.moves.ballot import Aimed
from service.rules.core.dice import Draw
from service.rules.core.events import Message
from service.rules.core.game import Game
from service.rules.core.notices import Audience, Kind, Refusal
from service.rules.core.state import SeatT, State
from service.rules.core.toolkit import OptionsT

_POSTS_BETWEEN_COUNTS = 10


class Ballot(BaseModel):
    voter: int
    against: int
    post: int | None


class VotingState(State[SeatT], Generic[SeatT]):
    wait: str = ""
    # How many posts the topic had when the count was last asked for.
    counted_at: int | None = None


VotingStateT = TypeVar("VotingStateT", bound=VotingState[Any])


class Voting(Game[OptionsT, VotingStateT, SeatT], ABC):
    @property
    @abstractmethod
    def ballots(self) -> list[Ballot]:
        """Those of the open vote, in the order in which they were cast."""

    @property
    def ends_on_a_majority(self) -> bool:
        return False

    @property
    def majority(self) -> int | None:
        most = Counter(ballot.against for ballot in self.ballots).most_common(1)
        is_won = most and 2 * most[0][1] > sum(seat.in_play for seat in self.seats)
        return most[0][0] if is_won and self.ends_on_a_majority else None

    def name_of(self, key: int | None) -> str | None:
        return None if key is None else self.seat(key).name

    def aimed_at(self, move: Aimed) -> SeatT:
        if move.missing:
            raise Refusal("one_name").about("targets")
        try:
            return self.seat_named(move.targets[0])
        except Refusal as unknown:
            raise Refusal(unknown.reason, **unknown.data).about("targets") from None

    def cast(self, voter: SeatT, against: SeatT | None, message: Message) -> None:
        """Against nobody, his vote is taken back."""
        others, before = [b for b in self.ballots if b.voter != voter.key], self.majority
        if against:
            others.append(Ballot(voter=voter.key, against=against.key, post=message.post))
        elif others == self.ballots:
            raise Refusal("no_vote_to_withdraw").unmendable()
        self.ballots[:] = others
        if self.majority not in (None, before):
            # As an acknowledgement of the wait, it starts `grace` once it is out.
            data, wait = {"name": self.name_of(self.majority)}, self.state.wait
            self.notify(Audience.TOPIC, Kind.ACKNOWLEDGEMENT, "topic#majority", data, wait)

    def post_count(self, message: Message, number: int) -> bool:
        """False if it was posted too lately."""
        last = self.state.counted_at
        if last is not None and message.posts_so_far < last + _POSTS_BETWEEN_COUNTS:
            return False
        self.state.counted_at = message.posts_so_far
        self.announce_figures("count_asked", number=number, count=self.count(self.ballots))
        return True

    def count(self, ballots: list[Ballot]) -> list[dict[str, Any]]:
        def voters(key: int) -> list[dict[str, Any]]:
            cast = (ballot for ballot in ballots if ballot.against == key)
            return [{"name": self.name_of(one.voter), "post": one.post} for one in cast]

        ranked = Counter(ballot.against for ballot in ballots).most_common()
        return [{"name": self.name_of(key), "voters": voters(key)} for key, _ in ranked]

    def most_named(self, keys: Iterable[int], *, draws: bool) -> tuple[Draw[int], bool]:
        """And whether there was a tie, which leaves nobody unless it is drawn."""
        counts = Counter(keys)
        tied = [s.key for s in self.seats if counts and counts[s.key] == max(counts.values())]
        return self.dice.draw(tied if draws or len(tied) == 1 else []), len(tied) > 1
