"""Simulated members of the practice forum, who play whatever move each game offers them."""

from collections.abc import Sequence
from random import Random

from sqlalchemy import select

from service.practice.forum.board import Board
from service.rules.game import Stage
from service.rules.sitting import Sitting
from service.rules.waits import Ending, Example
from service.store.database import Database
from service.store.tables import GameRow
from service.worker import outbox
from service.worker.documents import record_of


class Troupe:
    """They look over the herald's shoulder for legal moves, but play them on the forum."""

    def __init__(
        self,
        board: Board,
        *,
        herald: int,
        arbiter: int,
        players: Sequence[int],
        onlookers: Sequence[int] = (),
        seed: int = 0,
    ) -> None:
        self._board = board
        self._herald = herald
        self._arbiter = arbiter
        self._players = players
        self._onlookers = onlookers
        self._seed = seed
        self._played: set[tuple[object, ...]] = set()

    def act(self, db: Database) -> bool:
        """One move in each game whose waits are announced. Whether anyone moved."""
        with db.reading() as tx:
            live = select(GameRow).where(
                GameRow.finished_at.is_(None), GameRow.tableau_post.is_not(None)
            )
            games = [
                (
                    game.ref,
                    outbox.topic_of(tx, game, backstage=False).number or 0,
                    Sitting(record_of(game)),
                )
                for game in tx.scalars(live)
            ]
        moved = [self._act_in(*game) for game in games]
        return any(moved)

    def _act_in(self, ref: str, topic: int, sitting: Sitting) -> bool:
        if any(timer.started_at is None for timer in sitting.record.timers.values()):
            return False
        members = [*self._players, *self._onlookers]
        if sitting.game.state.stage is Stage.PLAY:
            self._pick(ref, sitting.game.phase).shuffle(members)
        for member in members:
            if example := self._next_move(ref, sitting, member):
                if example.private:
                    self._board.send_pm(member, self._herald, ref, example.text)
                else:
                    self._board.reply(topic, member, example.text)
                return True
        return self._arbitrate(ref, sitting)

    def _next_move(self, ref: str, sitting: Sitting, member: int) -> Example | None:
        """What he owes, once a wait; before that, each kind of optional move, once a game."""
        game = sitting.game
        seat = game.seat_of(member)
        owed = [wait.id for wait in game.waits() if seat and seat.key in wait.awaited]
        examples = game.examples(member, self._pick(ref, member, owed))
        signing_up = game.state.stage is Stage.SIGN_UP
        if signing_up and member in self._onlookers:
            examples = [example for example in examples if example.private]
        if owed and examples:
            occasions = [(e, e.label) for e in examples[1:]] + [(examples[0], owed[0])]
        else:
            occasions = [(e, e.label) for e in examples if signing_up or seat is None]
        return next(
            (e for e, occasion in occasions if self._first_time(ref, member, occasion)), None
        )

    def _arbitrate(self, ref: str, sitting: Sitting) -> bool:
        judgements = [wait.id for wait in sitting.game.waits() if wait.ending is Ending.JUDGEMENT]
        if not judgements or not sitting.record.is_arbiter(self._arbiter):
            return False
        commands = sitting.game.arbiter_examples(self._pick(ref, judgements))
        if not commands or not self._first_time(ref, *judgements, len(commands), commands[0]):
            return False
        self._board.send_pm(self._arbiter, self._herald, ref, "\n".join(commands))
        return True

    def _first_time(self, *occasion: object) -> bool:
        first = occasion not in self._played
        self._played.add(occasion)
        return first

    def _pick(self, *occasion: object) -> Random:
        """The same occasion gets the same move, however the herald has fared meanwhile."""
        return Random(repr((self._seed, *occasion)))
