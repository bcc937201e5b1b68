"""The first read of a 1,000-post topic, storage included.

On the practice forum; or on the board of HERAUT_TEST_BOARD (docs/forums.md) if its file gives a
`long_topic`. If FORUM_DL names that program, it is timed on the same topic.
"""

import json
import os
import subprocess
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

from sqlalchemy import delete

from benchmarks.stage import HERAUT, run, timed
from parsers.pages.model import Member
from service.clock import SystemClock
from service.practice.forum.app import serve
from service.practice.forum.board import Board
from service.store.tables import GameRow, NoticeRow
from service.worker.admin import opening
from service.worker.herald import configured

POSTS, RUNS = 1000, 5
PARAGRAPH = (
    "Gauvain posa son hanap. [b]« Madame, il eût été dommage que nous ne dansassions point. »[/b] "
    "Il attendit la réponse, tandis que les musiciens accordaient leurs vielles.\n"
)


@contextmanager
def board_with_a_long_topic() -> Iterator[dict[str, Any]]:
    if file := os.environ.get("HERAUT_TEST_BOARD"):
        yield tomllib.loads(Path(file).read_text("utf-8"))
        return
    board = Board(SystemClock(), flood_interval=0)
    board.add_member("Héraut", "secret")
    author = board.add_member("Gauvain")
    topic = board.open_topic(board.add_section("La taverne"), author, "Veillée", "Entrez").topic
    for number in range(1, POSTS):
        board.reply(topic, author, PARAGRAPH * (1 + number % 4))
    with serve(board) as url:
        herald = {"username": "Héraut", "password": "secret"}
        yield {"url": url, "herald": herald, "long_topic": topic}


def configure(folder: Path, site: dict[str, Any]) -> None:
    (folder / "password").write_text(site["herald"]["password"], "utf-8")
    (folder / "heraut.toml").write_text(
        f'[forums.essai]\nengine = "phpbb3"\nurl = "{site["url"]}"\npassword_file = "password"\n'
        f'username = "{site["herald"]["username"]}"\n',
        "utf-8",
    )


def watch(folder: Path, site: dict[str, Any]) -> None:
    """Log in, and store a game whose topic has never been read. Nothing is posted."""
    with configured(folder / "heraut.toml") as herald:
        assert herald.tick() == []
        options, now = opening.options_of(opening.Request("joute", [])), herald.clock.now()
        place = opening.Place(site.get("section", 1), site["long_topic"])
        plan = opening.Plan("joute", "Joute", "", options, [Member(2, "Prévôt")], place, None, now)
        with herald.db.writing() as tx:
            game = opening.create(tx, herald.context("essai"), plan)
            tx.execute(delete(NoticeRow))
            tx.get_one(GameRow, game.id).tableau_stale = False


def first_read(site: dict[str, Any]) -> tuple[float, int]:
    with TemporaryDirectory() as name:
        configure(folder := Path(name), site)
        watch(folder, site)
        with (folder / "log").open("w+") as log:
            tick = [*HERAUT, "tick", "--verbose"]
            seconds = timed(lambda: subprocess.run(tick, cwd=folder, stderr=log, check=True))
            log.seek(0)
            return seconds, sum(json.loads(line)["event"] == "request" for line in log)


def download(site: dict[str, Any], program: str) -> float:
    with TemporaryDirectory() as name:
        address = f"{site['url']}viewtopic.php?t={site['long_topic']}"
        cost = run([program, "--quiet", "--no-files", "--output", "posts", address], Path(name))
        lines = (Path(name) / "posts").read_text("utf-8").splitlines()
    assert sum(json.loads(line)["type"] == "post" for line in lines) >= POSTS
    return cost.seconds


def main() -> None:
    ours, theirs, program = [], [], os.environ.get("FORUM_DL")
    with board_with_a_long_topic() as site:
        for _ in range(RUNS if program else 1):
            seconds, requests = first_read(site)
            ours.append(seconds)
            theirs += [download(site, program)] if program else []
    against = ""
    if theirs:
        against = f" against {median(theirs):.1f} s ({median(theirs) / median(ours):.2f} × as fast)"
    print(f"first read of {POSTS} posts: {requests} requests, {median(ours):.1f} s{against}")


if __name__ == "__main__":
    main()
