"""The demo's stage: a practice forum, its members, and a herald that reaches it over HTTP."""

import secrets
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import select

from parsers.errors import Explained, _
from service.clock import Clock
from service.practice.forum.app import serve
from service.practice.forum.board import Board
from service.practice.players import SimulatedGroup
from service.rules.catalog import game_type
from service.serving import LOOPBACK
from service.store.tables import GameRow, NoticeRow
from service.validation import read_toml
from service.worker.admin import actions, game_files, opening, programmes
from service.worker.herald import Herald, configured
from service.worker.send import outbox

FORUM = "exercice"
HERALD, ARBITER, VISITOR, VISITOR_PASSWORD = "Héraut", "Prévôt", "Visiteur", "tournoi"
PLAYERS = ("Amaury", "Blanche", "Clotaire", "Ermengarde", "Foulques", "Isaure")
ONLOOKERS = ("Mère Pétronille", "Lubin")
_CRON_SECONDS = 60
_MOST_TICKS = 2000


@dataclass
class Demo:
    board: Board
    url: str
    herald: Herald
    simulated: SimulatedGroup
    section: int

    def open(self, game: str, options: Mapping[str, str], arbiter: str = ARBITER) -> int:
        """Open a game or a ready programme as `heraut open` does. Its topic."""
        if game in programmes.READY:
            written = read_toml(programmes.READY[game]) | {
                "section": self.section,
                "arbitre": arbiter,
            }
            actions.publish(
                self.herald, FORUM, actions.check_fete(self.herald, FORUM, written).plan
            )
            return max(self.board.topics)
        own = game_files.resolved(game, options, Path())
        kind, feast = game_type(own.game), "Saint-Jean" if arbiter == ARBITER else "Saint-Michel"
        title, given = (
            own.title or f"{kind.title} de la {feast}",
            {**kind.sample_options, **own.options},
        )
        request = opening.Request(
            own.game, [arbiter], self.section, title=title, speech=own.speech, options=given
        )
        actions.open_game(self.herald, FORUM, request)
        return max(self.board.topics)

    def play_out(self) -> None:
        """Tick as cron would, skipping the hours in which nothing can happen."""
        clock = self.herald.clock
        for _unused in range(_MOST_TICKS):
            moved = self.simulated.act(self.herald.db)
            clock.sleep(_CRON_SECONDS)
            if alerts := self.herald.tick():
                raise alerts[0]
            with self.herald.db.reading() as tx:
                busy = tx.scalar(select(NoticeRow.id).where(outbox.WAITING).limit(1)) is not None
                games = tx.scalars(select(GameRow).filter_by(finished_at=None)).all()
            if not (games or busy):
                return
            wakes: list[datetime] = [
                t for game in games for t in (game.ends_at, game.nudge_at) if t
            ]
            if wakes and not (moved or busy or self.simulated.act(self.herald.db)):
                clock.sleep((min(wakes) - clock.now()).total_seconds() - _CRON_SECONDS)
        raise Explained(_("The demo's game did not come to an end; please report it."))


@contextmanager
def staged(
    clock: Clock,
    *,
    port: int = 0,
    flood_interval: float = 15,
    players: int = len(PLAYERS),
    console_port: int | None = None,
) -> Iterator[Demo]:
    """Everything is in memory or in a temporary folder, and is gone afterwards."""
    board = Board(clock, flood_interval=flood_interval)
    password = secrets.token_hex(8)
    simulated = SimulatedGroup(
        board,
        herald=board.add_member(HERALD, password),
        arbiter=board.add_member(ARBITER),
        players=[board.add_member(name) for name in PLAYERS[:players]],
        onlookers=[board.add_member(name) for name in ONLOOKERS],
        seed=secrets.randbits(32),
    )
    board.add_member(VISITOR, VISITOR_PASSWORD)
    section = board.add_section("La grand-place")
    console = f'[console]\nurl = "http://{LOOPBACK}:{console_port}/"\n' if console_port else ""
    with TemporaryDirectory(prefix="heraut-demo-") as name, serve(board, port) as url:
        folder = Path(name)
        (folder / "password").write_text(password, encoding="utf-8")
        (folder / "heraut.toml").write_text(
            f'[forums.{FORUM}]\nengine = "phpbb3"\nurl = "{url}"\nusername = "{HERALD}"\n'
            f'password_file = "password"\norganisers = ["{VISITOR}"]\n'
            f"flood_interval = {flood_interval}\n{console}",
            encoding="utf-8",
        )
        with configured(folder / "heraut.toml", clock) as herald:
            yield Demo(board, url, herald, simulated, section)
