"""A game is interrupted before and after every request and every commit in turn.

Each time it must end as it does undisturbed: the same results, none missing, none posted twice.
The joute is swept whole. The bal is long, so one point in `STRIDES` is tried, from a seeded
offset, unless HERAUT_SWEEP=all. On PostgreSQL the joute alone is played, and sampled.
"""

import os
from collections import Counter
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass
from random import Random

import pytest
from sqlalchemy import select

from service.practice.players import SimulatedGroup
from service.store.tables import Fate, GameRow, LetterRow, MessageRow, NoticeRow, RollRow
from service.worker.admin import actions
from service.worker.admin.opening import Request
from tests.store import copies, places
from tests.worker.mishaps import Crash, at_each_commit
from tests.worker.world import World

pytestmark = pytest.mark.long

SEED = 1
PLAYERS = {"joute": ("Aliénor", "Gauvain"), "bal": ("Aliénor", "Gauvain", "Mahaut", "Thibaut")}
STRIDES = {"joute": 11 if places.SERVER else 1, "bal": 61}
SHARES = 1 if places.SERVER else 4  # so that the sweep spreads over the test workers


class Saboteur:
    """Counts the points at which the process could die, and has it die at one of them."""

    def __init__(self, fatal=None):
        self.passed = 0
        self.fatal = fatal

    def point(self, *_):
        self.passed += 1
        if self.passed == self.fatal:
            raise Crash

    def around_request(self, request, send):
        self.point()
        response = send(request)
        response.read()
        self.point()
        return response

    @contextmanager
    def loose_in(self, world):
        world.wire.meddle = self.around_request
        try:
            with at_each_commit(self.point):
                yield
        finally:
            world.wire.meddle = None


@dataclass
class Snapshot:
    points_passed: int
    board_and_simulated: tuple
    database: dict


class Run:
    def __init__(self, game, db, snapshot=None):
        self.game = game
        if snapshot is None:
            self.world = World(db)
            ids = self.world.ids
            players = [ids[name] for name in PLAYERS[game]]
            self.simulated = SimulatedGroup(
                self.world.board,
                herald=ids["Héraut"],
                arbiter=ids["Prévôt"],
                players=players,
                seed=SEED,
            )
        else:
            board, self.simulated = deepcopy(snapshot.board_and_simulated)
            self.world = World(db, board)
            copies.restore(db, snapshot.database)

    def play(self, saboteur, snapshots=None):
        """To the end. The members move only once the herald has caught up."""
        while True:
            if snapshots is not None:
                database = copies.take(self.world.db)
                snapshots.append(
                    Snapshot(
                        saboteur.passed, deepcopy((self.world.board, self.simulated)), database
                    )
                )
            game = self._catch_up(saboteur)
            if game.finished_at:
                return self._results()
            moves = sum(1 for _ in iter(lambda: self.simulated.act(self.world.db), False))
            if not moves:
                self.world.clock.sleep((game.ends_at - self.world.clock.now()).total_seconds())

    def _catch_up(self, saboteur):
        for _ in range(12):
            try:
                game, _ = self._look()
                with saboteur.loose_in(self.world):
                    if game is None:
                        self._open()
                    else:
                        assert self.world.tick(budget=300) == []
            except Crash:
                continue
            game, busy = self._look()
            if not busy:
                return game
        raise AssertionError("the herald never catches up")

    def _open(self):
        themes = {"themes": ["rose", "orage"]} if self.game == "bal" else {}
        request = Request(
            self.game, ["Prévôt"], self.world.section, options={"grace": "0s", **themes}
        )
        actions.open_game(self.world.herald, "comte", request)

    def _look(self):
        with self.world.db.reading() as tx:
            game = tx.scalar(select(GameRow))
            unsent = tx.scalar(select(NoticeRow.id).filter_by(letter_id=None))
            in_doubt = tx.scalar(select(LetterRow.id).where(LetterRow.fate != Fate.SENT))
            return game, bool(unsent or in_doubt or (game and game.tableau_stale))

    def _results(self):
        world, board = self.world, self.world.board
        herald_id = world.ids["Héraut"]
        (topic,) = board.topics
        with world.db.reading() as tx:
            letters = tx.scalars(
                select(LetterRow).filter_by(is_tableau=False).order_by(LetterRow.id)
            ).all()
            written = [post.text for post in board.posts(topic) if post.author == herald_id][1:]
            written += [pm.text for pm in board.mail.pms.values() if pm.sender == herald_id]
            assert Counter(written) == Counter(letter.text for letter in letters)

            heard = sum(post.author != herald_id for post in board.posts(topic))
            heard += len(board.pms_to(herald_id))
            outcomes = tx.scalars(select(MessageRow.outcome)).all()
            assert outcomes == ["accepted"] * heard

            public = select(NoticeRow.body).where(NoticeRow.topic_id.is_not(None))
            summary = tx.scalar(select(GameRow.summary))
            return {
                # A crash delays the sign-ups, whose time a fact holds.
                "summary": summary
                | {"facts": [(f["kind"], f["member"]) for f in summary["facts"]]},
                "rolls": sorted(tx.execute(select(RollRow.number, RollRow.faces, RollRow.value))),
                "announced": tx.scalars(public.order_by(NoticeRow.letter_id, NoticeRow.id)).all(),
                "tableau": board.posts(topic)[0].text,
            }


@pytest.mark.parametrize("share", range(SHARES))
@pytest.mark.parametrize("game", ["joute", pytest.param("bal", marks=pytest.mark.sqlite)])
def test_a_crash_anywhere_changes_nothing(db, game, share):
    snapshots, counter = [], Saboteur()
    expected = Run(game, db).play(counter, snapshots)
    assert expected["rolls"]
    assert any(expected["summary"]["winners"].values())

    stride = 1 if os.environ.get("HERAUT_SWEEP") == "all" else STRIDES[game]
    points = range(1 + Random(SEED).randrange(stride), counter.passed + 1, stride)
    print(f"{game}: {counter.passed} points")
    for point in points[share::SHARES]:
        start = next(s for s in reversed(snapshots) if s.points_passed < point)
        saboteur = Saboteur(fatal=point - start.points_passed)
        results = Run(game, db, start).play(saboteur)
        assert saboteur.passed >= saboteur.fatal, f"no crash at point {point}"
        assert results == expected, f"after a crash at point {point}"
