"""Store this release's database, with every game and a fête in mid-play and then finished.

From the root of the project: python -m tests.store.make_fixture
"""

import json
import lzma
import sqlite3
import tomllib
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx
from sqlalchemy import select

from service.practice.players import SimulatedGroup
from service.rules.catalog import FETE, GAMES
from service.rules.core.capabilities import Judged
from service.rules.core.state import Stage
from service.store.database import Database
from service.store.tables import Fate, LetterRow, NoticeRow
from service.worker.admin import actions
from service.worker.admin.actions import login_link
from service.worker.referee import surroundings
from service.worker.send import outbox
from tests.store.boards import SavedBoard
from tests.worker.shortcut import PLAYERS, Shortcut, brief_options
from tests.worker.world import World, is_write

RELEASES = Path(__file__).with_name("releases")
WORDS = {"local": ["chocolatine", "pitchoun"]}
PROGRAMME = """
titre = "La Saint-Jean"
section = 1
arbitre = "Prévôt"
options = { inscriptions = "2h" }
jeux = [{ jeu = "joute" }, { jeu = "foire" }]
"""
# Longer than it takes to bring every game to mid-play.
_AT_LEISURE = {"delai": "20j"}
_MOST_TICKS = 500


def make(folder):
    with TemporaryDirectory() as name, closing(Database(Path(name) / "heraut.db")) as db:
        world = World(db)
        for game in GAMES:
            world.open(game, **brief_options(game), **_AT_LEISURE, inscriptions="2h")
        programme = tomllib.loads(PROGRAMME)
        actions.publish(
            world.herald, "comte", actions.check_fete(world.herald, "comte", programme).plan
        )
        with db.writing() as tx:
            surroundings.keep(tx, "comte", WORDS)
        _play_halfway(world)
        _leave_work_undone(world)
        expected = {"link": login_link(world.herald, "comte", "Prévôt"), "status": world.status()}
        folder.mkdir(parents=True, exist_ok=True)
        _dump(db, folder / "database.sql.xz")
        forum = SavedBoard.of(world.board).model_dump_json()
        (folder / "forum.json.xz").write_bytes(lzma.compress(forum.encode()))
        world.wire.meddle = None
        world.settle()
        play_to_the_end(world)
        _dump(db, folder / "finished.sql.xz")
    written = json.dumps(expected, ensure_ascii=False, indent=1)
    (folder / "expected.json").write_text(f"{written}\n", encoding="utf-8")


def _dump(db, file):
    with closing(sqlite3.connect(db.file)) as connection:
        file.write_bytes(lzma.compress("\n".join(connection.iterdump()).encode()))


def play_to_the_end(world):
    for _ in range(8):
        running = [game for game in world.status()["games"] if not game["finished"]]
        for game in (game for game in running if game["game"] != FETE):
            Shortcut(world, game["ref"], writes=True).play()
        if running:
            world.settle()


def _is_halfway(opened):
    """Some have moved in a wait, and others not; or a text waits for its marks."""
    game = opened.game
    if game.state.stage is not Stage.PLAY:
        return False
    if isinstance(game, Judged):
        return any(submission.waits for submission in Judged.of(game).submissions())
    return any(len(wait.owing) == 1 for wait in game.waits())


def _play_halfway(world):
    """Through the forum, so that it holds all that the database speaks of."""
    ids = world.ids
    players = [ids[name] for name in (*PLAYERS, "Pipeau")]
    simulated = SimulatedGroup(
        world.board, herald=ids["Héraut"], arbiter=ids["Prévôt"], players=players
    )
    for _ in range(_MOST_TICKS):
        assert world.tick(budget=3600) == []
        games = [game for game in world.status()["games"] if game["game"] in GAMES]
        records = {game["ref"]: Shortcut(world, game["ref"]).opened for game in games}
        behind = [game for game in games if not _is_halfway(records[game["ref"]])]
        if not behind and len(games) > len(GAMES):
            return
        moved = [simulated._act_in(g["ref"], g["topic"], records[g["ref"]]) for g in behind]
        for game, has_moved in zip(behind, moved, strict=True):
            timers = records[game["ref"]].record.timers.values()
            if not has_moved and all(timer.started_at for timer in timers):
                world.pm("Prévôt", "clore", game["ref"])
    raise AssertionError(f"never halfway: {[game['ref'] for game in behind]}")


def _leave_work_undone(world):
    """A post that the forum took without saying so, notices behind it, and an unread PM."""
    actions.say(world.herald, "joute-1", "prolonger 1h")
    actions.say(world.herald, "armure-2", "prolonger 2h")
    world.wire.meddle = lambda request, send: (
        (send(request).read() and httpx.Response(502)) if is_write(request) else None
    )
    world.tick(budget=20)
    world.pm("Aliénor", "aide", "joute-1")
    with world.db.reading() as tx:
        assert tx.scalar(select(LetterRow).filter_by(fate=Fate.IN_DOUBT))
        assert tx.scalar(select(NoticeRow).where(outbox.WAITING))
    status = world.status()
    assert status["queue"]
    assert not any(game["finished"] for game in status["games"])


if __name__ == "__main__":
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))
    make(RELEASES / project["project"]["version"])
