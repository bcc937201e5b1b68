"""Simulated players and a simulated arbiter."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from io import BytesIO
from random import Random

from PIL import Image, ImageDraw
from sqlalchemy import select

from service.practice.forum.board import Board
from service.rules.core import queue
from service.rules.core.capabilities import (
    Commanded,
    Judged,
    Simulated,
)
from service.rules.core.game import AnyGame
from service.rules.core.marks import Mark, Submission
from service.rules.core.open_record import OpenRecord
from service.rules.core.queue import note_command
from service.rules.core.state import Stage
from service.rules.core.waits import Ending, Example, Wait
from service.store.database import Database
from service.store.tables import GameRow, MessageRow, NoticeRow
from service.worker.documents import record_of
from service.worker.send import outbox

# A simulated arbiter who reads: his marks follow from what the hints find in each text.

# A text of so many different words, with no flourish, gets middling marks.
_MIDDLING_WORDS = 30


def notes(game: AnyGame) -> list[str]:
    return [note_command(game, one, _marks(game, one)).written for one in queue.waiting(game)]


def _marks(game: AnyGame, submission: Submission) -> list[str]:
    sheet, merit = Judged.of(game).mark_sheet(submission), _merit(game, submission)
    if rival := submission.rival:
        other = _merit(game, replace(submission, id="", text=rival.text))
        first, second, tie = sheet.marks[0].grades
        return [(tie if merit == other else first if merit > other else second).wording]
    proposed = [proposal.wording for proposal in sheet.proposed]
    unmarked = (m for m in sheet.marks if all(g.wording not in proposed for g in m.grades))
    return [*proposed, *(_grade(mark, merit) for mark in unmarked if mark.required)]


def _merit(game: AnyGame, submission: Submission) -> float:
    """From 0 to 1."""
    found, words = game.findings(submission), len(set(submission.text.lower().split()))
    graces = (found.rhymes, found.subjunctive, found.rare, found.period, found.local)
    faults = len(found.unknown) + len(found.vulgar)
    merit = min(words / _MIDDLING_WORDS, 1) / 2 + (sum(map(bool, graces)) - faults / 2) / 8
    return min(max(merit, 0), 1)


def _grade(mark: Mark, merit: float) -> str:
    grades = sorted(mark.grades, key=lambda grade: grade.points or 0)
    return grades[round(merit * (len(grades) - 1))].wording


# Simulated members, who play whatever move each game offers them.


@dataclass(frozen=True)
class Move:
    member: int
    text: str
    private: bool


class SimulatedPlayers:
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

    def next_move(self, ref: str, opened: OpenRecord, known: Collection[str]) -> Move | None:
        """`known` are the waits that they have heard of."""
        game, members = opened.game, [*self._players, *self._onlookers]
        waits = [wait for wait in game.waits() if wait.id in known]
        if game.state.stage is Stage.PLAY:
            self._pick(ref, game.phase).shuffle(members)
        for member in members:
            if example := self._own_move(ref, game, waits, member):
                return Move(member, example.text, example.private)
        return (
            self._arbitrate(ref, game, waits) if opened.record.is_arbiter(self._arbiter) else None
        )

    def _own_move(self, ref: str, game: AnyGame, waits: list[Wait], member: int) -> Example | None:
        """What he owes, once a wait; before that, each kind of optional move, once a game."""
        seat, signing_up = game.seat_of(member), game.state.stage is Stage.SIGN_UP
        owed = [wait.id for wait in waits if seat and seat.key in wait.owing]
        if not (owed or signing_up or seat is None):
            return None
        pick = self._pick(ref, member, owed)
        examples = Simulated.of(game).simulated_moves(member, pick)
        examples = game.examples(member, pick) if examples is None else examples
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
        commands = (
            Commanded.of(game).arbiter_examples(self._pick(ref, judgements)) if judgements else []
        )
        commands = (commands and self._reads and notes(game)) or commands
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


# Pictures for the simulated artisans, whose examples give only made-up addresses.

_MADE_UP = re.compile(r"\n?\[img\]https://images\.example/([^\[]+)\[/img\]")
_COLOURS = ("#8c1d2b", "#274b8f", "#2f6b45", "#6b3a78", "#b5651d")
_WALL, _WOOD, _LINEN, _GOLD = "#e9dcc0", "#6b4a2b", "#fbf6e9", "#d9b45b"
_SIZE = (640, 400)


def illustrated(text: str) -> tuple[str, list[tuple[str, bytes]]]:
    """The text without those addresses, and a file to attach for each."""
    names = _MADE_UP.findall(text)
    files = [(f"image-{n + 1}.png", _drawn(name, is_stall=n == 0)) for n, name in enumerate(names)]
    return _MADE_UP.sub("", text), files


def _drawn(name: str, *, is_stall: bool) -> bytes:
    picture, pick, file = Image.new("RGB", _SIZE, _WALL), Random(name), BytesIO()
    pen = ImageDraw.Draw(picture)
    if is_stall:
        _stall(pen, pick)
    else:
        pen.rectangle((0, 350, *_SIZE), _WOOD)
        _jar(pen, pick, centre=320, foot=350, height=290)
    picture.save(file, "PNG")
    return file.getvalue()


def _stall(pen: ImageDraw.ImageDraw, pick: Random) -> None:
    colour = pick.choice(_COLOURS)
    for post in (70, 555):
        pen.rectangle((post, 80, post + 15, 400), _WOOD)
    pen.rectangle((55, 300, 585, 400), _WOOD)
    for stripe, left in enumerate(range(40, 600, 70)):
        cloth = _LINEN if stripe % 2 else colour
        pen.rectangle((left, 30, left + 70, 100), cloth)
        pen.ellipse((left, 70, left + 70, 130), cloth)
    for centre in range(150, 550, 113):
        _jar(pen, pick, centre, foot=300, height=pick.randint(80, 130))


def _jar(pen: ImageDraw.ImageDraw, pick: Random, centre: int, foot: int, height: int) -> None:
    colour, half, top = pick.choice(_COLOURS), height * pick.uniform(0.25, 0.4), foot - height
    belly = top + height * 0.6
    pen.rectangle((centre - half / 2, top, centre + half / 2, foot), colour)
    pen.ellipse((centre - half, top + height * 0.2, centre + half, foot), colour)
    pen.rectangle((centre - half, belly - height / 30, centre + half, belly + height / 30), _GOLD)
    pen.rectangle((centre - half * 0.6, top, centre + half * 0.6, top + height / 20), _GOLD)


# The simulated members of the practice forum: their moves, as posts and PMs.

_LIGHT_BACKLOG = 1


class SimulatedGroup:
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
        self._cast = SimulatedPlayers(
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

    def _act_in(self, ref: str, topic: int, opened: OpenRecord) -> bool:
        timers = opened.record.timers
        if any(timer.started_at is None for timer in timers.values()):
            return False
        move = self._cast.next_move(ref, opened, timers)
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


def _live_games(db: Database) -> list[tuple[str, int, OpenRecord]]:
    live = select(GameRow).where(GameRow.finished_at.is_(None), GameRow.tableau_post.is_not(None))
    with db.reading() as tx:
        return [
            (g.ref, outbox.topic_of(tx, g, backstage=False).number or 0, OpenRecord(record_of(g)))
            for g in tx.scalars(live.order_by(GameRow.id))
        ]
