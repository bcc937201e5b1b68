"""`demo`: a live one to join in a browser, or a whole game in simulated time."""

from copy import copy
from datetime import timedelta
from pathlib import Path

from parsers.errors import _
from service.cli import console, upkeep
from service.cli.language import localised, show
from service.cli.schedule import Pacer, repeating
from service.clock import LateClock, SimulatedClock, SystemClock
from service.console.app import serve
from service.practice.demo import FORUM, VISITOR, VISITOR_PASSWORD, staged
from service.practice.players import backlog
from service.rules.catalog import GAMES, game_type
from service.rules.core.capabilities import Judged
from service.serving import LOOPBACK, listen
from service.worker.admin import game_files
from service.worker.admin.programmes import READY
from service.writing.environment import moment
from service.writing.terminal import plain

_LIVE_OPTIONS = {"inscriptions": "6min", "delai": "5min", "grace": "5s"}
_ARBITRATED_OPTIONS = {"inscriptions": "5min", "delai": "1h", "grace": "5s"}
# The visitor's games begin in the past, so that his queue is full when he comes.
_PROLOGUE = timedelta(minutes=14)
_SETTING_UP = timedelta(minutes=2)
_LIVE_TICK = 0.5
_MOVES_A_TICK = 3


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
    clock = LateClock(_PROLOGUE)
    with (
        listen(LOOPBACK, 0) as listener,
        # One simulated player fewer, so that a visitor makes the numbers even.
        staged(
            clock,
            port=port,
            flood_interval=0,
            players=5,
            console_port=listener.getsockname()[1],
        ) as demo,
        serve(demo.herald, listener),
    ):
        show(localised(_("Setting the stage…")))
        for game in (game for game in GAMES if issubclass(game_type(game), Judged)):
            demo.open(game, _ARBITRATED_OPTIONS, VISITOR)
        while clock.behind > _SETTING_UP:
            for _unused in range(_MOVES_A_TICK):
                demo.simulated.act(demo.herald.db)
            demo.herald.tick(budget=10)
            clock.sleep(20)
        topics = {game: demo.open(game, _LIVE_OPTIONS) for game in GAMES}
        while clock.behind and backlog(demo.herald.db):
            demo.herald.tick()
            clock.sleep(1)
        clock.behind = timedelta()
        show(localised(_("Practice forum: {url}", url=demo.url)))
        for game, topic in topics.items():
            show(f"  {game:14}{demo.url}viewtopic.php?t={topic}")
        tick = Pacer(demo.herald, budget=_LIVE_TICK, every=_LIVE_TICK, live_every=_LIVE_TICK)

        def beat() -> None:
            demo.simulated.act_in_turn(demo.herald.db, _MOVES_A_TICK)
            tick()

        address = console.link(demo.herald, FORUM, VISITOR)
        show(localised(_("Console: {address}", address=address)))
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
        with upkeep.caught() as interruption, repeating(demo.herald, beat, _LIVE_TICK):
            interruption.wait()
