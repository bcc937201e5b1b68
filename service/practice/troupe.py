"""The simulated members of the practice forum: their moves, as posts and PMs."""

from collections.abc import Sequence

from sqlalchemy import select

from service.practice.cast import Cast
from service.practice.forum.board import Board
from service.practice.pictures import illustrated
from service.rules.core.sitting import Sitting
from service.store.database import Database
from service.store.tables import GameRow, MessageRow, NoticeRow
from service.worker.documents import record_of
from service.worker.send import outbox

_LIGHT_BACKLOG = 1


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
        self._turns: dict[str, int] = {}
        self._cast = Cast(
            arbiter=arbiter, players=players, onlookers=onlookers, seed=seed, reads=True
        )

    def act(self, db: Database) -> bool:
        """One move in each game whose waits are announced. Whether anyone moved."""
        moved = [self._act_in(*game) for game in _live_games(db)]
        return any(moved)

    def act_in_turn(self, db: Database, moves: int) -> None:
        """In the next game that has any to make, and only once the herald has caught up.

        It writes about once a second, and a visitor must not wait behind a crowd of puppets.
        """
        if backlog(db) > _LIGHT_BACKLOG:
            return
        for game in sorted(_live_games(db), key=lambda game: self._turns.get(game[0], 0)):
            if sum(self._act_in(*game) for _ in range(moves)):
                self._turns[game[0]] = max(self._turns.values(), default=0) + 1
                return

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


def backlog(db: Database) -> int:
    """Messages to apply, letters to write and tableaux to edit."""
    queries = (
        select(MessageRow.id).filter_by(outcome=None),
        select(NoticeRow.topic_id, NoticeRow.member).where(outbox.WAITING).distinct(),
        select(GameRow.id).filter_by(tableau_stale=True),
    )
    with db.reading() as tx:
        return sum(len(tx.execute(query).all()) for query in queries)


def _live_games(db: Database) -> list[tuple[str, int, Sitting]]:
    live = select(GameRow).where(GameRow.finished_at.is_(None), GameRow.tableau_post.is_not(None))
    with db.reading() as tx:
        return [
            (g.ref, outbox.topic_of(tx, g, backstage=False).number or 0, Sitting(record_of(g)))
            for g in tx.scalars(live.order_by(GameRow.id))
        ]
