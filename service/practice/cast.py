"""Simulated members, who play whatever move each game offers them."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from random import Random

from service.practice import judging
from service.rules.core.game import AnyGame
from service.rules.core.sitting import Sitting
from service.rules.core.state import Stage
from service.rules.core.waits import Ending, Example, Wait


@dataclass(frozen=True)
class Move:
    member: int
    text: str
    private: bool


class Cast:
    """They look over the herald's shoulder for legal moves, and remember which they have made."""

    def __init__(
        self,
        *,
        arbiter: int,
        players: Sequence[int],
        onlookers: Sequence[int] = (),
        seed: int = 0,
        reads: bool = False,
    ) -> None:
        """Unless the arbiter `reads`, he marks at random, which tries more of the rules."""
        self._reads = reads
        self._arbiter = arbiter
        self._players = players
        self._onlookers = onlookers
        self._seed = seed
        self._played: set[tuple[object, ...]] = set()

    def next_move(self, ref: str, sitting: Sitting, known: Collection[str]) -> Move | None:
        """`known` are the waits that they have heard of."""
        game, members = sitting.game, [*self._players, *self._onlookers]
        waits = [wait for wait in game.waits() if wait.id in known]
        if game.state.stage is Stage.PLAY:
            self._pick(ref, game.phase).shuffle(members)
        for member in members:
            if example := self._own_move(ref, game, waits, member):
                return Move(member, example.text, example.private)
        return (
            self._arbitrate(ref, game, waits) if sitting.record.is_arbiter(self._arbiter) else None
        )

    def _own_move(self, ref: str, game: AnyGame, waits: list[Wait], member: int) -> Example | None:
        """What he owes, once a wait; before that, each kind of optional move, once a game."""
        seat, signing_up = game.seat_of(member), game.state.stage is Stage.SIGN_UP
        owed = [wait.id for wait in waits if seat and seat.key in wait.awaited]
        if not (owed or signing_up or seat is None):
            return None
        examples = game.simulated_moves(member, self._pick(ref, member, owed))
        if signing_up and member in self._onlookers:
            examples = [example for example in examples if example.private]
        occasions = [(example, example.label) for example in examples]
        if owed and examples:
            occasions = [*occasions[1:], (examples[0], owed[0])]
        return next(
            (e for e, occasion in occasions if self._first_time(ref, member, occasion)), None
        )

    def _arbitrate(self, ref: str, game: AnyGame, waits: list[Wait]) -> Move | None:
        judgements = [wait.id for wait in waits if wait.ending is Ending.JUDGEMENT]
        commands = game.arbiter_examples(self._pick(ref, judgements)) if judgements else []
        commands = (commands and self._reads and judging.notes(game)) or commands
        if not commands or not self._first_time(ref, *judgements, len(commands), commands[0]):
            return None
        return Move(self._arbiter, "\n".join(commands), private=True)

    def _first_time(self, *occasion: object) -> bool:
        first = occasion not in self._played
        self._played.add(occasion)
        return first

    def _pick(self, *occasion: object) -> Random:
        """The same occasion gets the same move, however the herald has fared meanwhile."""
        return Random(repr((self._seed, *occasion)))
