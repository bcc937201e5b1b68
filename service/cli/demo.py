"""`demo`: a live one to join in a browser, or a whole game in simulated time."""

from copy import copy
from pathlib import Path

from parsers.errors import _
from service.clock import SimulatedClock, SystemClock
from service.language import localised, show
from service.practice.demo import VISITOR, VISITOR_PASSWORD, staged
from service.rules.catalog import game_type
from service.running import upkeep
from service.running.live_demo import live_demo
from service.worker.admin import game_files
from service.worker.admin.programmes import READY
from service.writing.environment import moment
from service.writing.terminal import plain


def play_headless(game: str) -> None:
    if game not in READY:
        game_type(game_files.resolved(game, {}, Path()).game)
    with staged(SimulatedClock(SystemClock().now())) as demo:
        board, topic = demo.board, demo.open(game, {})
        tableau = copy(board.posts(topic)[0])
        demo.play_out()
        last_tableau, *posts = board.posts(topic)
        for post in (tableau, *posts):
            when = moment(post.time.isoformat(), board.timezone, seconds=False)
            show(f"── {board.members[post.author or 0].name}, {when}\n{plain(post.text)}\n")
        show(f"── Le tableau, à la fin de la partie\n{plain(last_tableau.text)}")


def play_live(port: int) -> None:
    show(localised(_("Setting the stage…")))
    with live_demo(port) as demo, upkeep.caught() as interruption:
        show(localised(_("Practice forum: {url}", url=demo.forum)))
        for game, topic in demo.topics.items():
            show(f"  {game:14}{topic}")
        show(localised(_("Console: {address}", address=demo.console)))
        show(
            localised(
                _(
                    "To play, log in on the forum as {name} (password: {password}) and sign up "
                    "within four minutes. To arbitrate, open the console, where texts await your "
                    "marks. Ctrl-C stops the demo and forgets everything.",
                    name=VISITOR,
                    password=VISITOR_PASSWORD,
                )
            )
        )
        interruption.wait()
