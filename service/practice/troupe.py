"""The simulated members of the practice forum: their moves, as posts and PMs."""

from collections.abc import Sequence

from sqlalchemy import select

from service.practice.cast import Cast
from service.practice.forum.board import Board
from service.practice.pictures import illustrated
from service.rules.sitting import Sitting
from service.store.database import Database
from service.store.tables import GameRow
from service.worker import outbox
from service.worker.documents import record_of


class Troupe:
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
        self._cast = Cast(
            arbiter=arbiter, players=players, onlookers=onlookers, seed=seed, reads=True
        )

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
                for game in tx.scalars(live.order_by(GameRow.id))
            ]
        moved = [self._act_in(*game) for game in games]
        return any(moved)

    def _act_in(self, ref: str, topic: int, sitting: Sitting) -> bool:
        timers = sitting.record.timers
        if any(timer.started_at is None for timer in timers.values()):
            return False
        move = self._cast.next_move(ref, sitting, timers)
        if move and move.private:
            self._board.send_pm(move.member, self._herald, ref, move.text)
        elif move:
            text, files = illustrated(move.text)
            self._board.reply(topic, move.member, text, attachments=files)
        return move is not None
