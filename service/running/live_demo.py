"""A practice forum in real time, with simulated players in every game, and its console."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta

from service.clock import LateClock
from service.console.app import serve
from service.practice.demo import FORUM, VISITOR, Demo, staged
from service.practice.players import backlog
from service.rules.catalog import GAMES, game_type
from service.rules.core.capabilities import Judged
from service.running.schedule import Pacer, repeating
from service.serving import LOOPBACK, listen
from service.worker.admin import actions

_LIVE_OPTIONS = {"inscriptions": "6min", "delai": "5min", "grace": "5s"}
_ARBITRATED_OPTIONS = {"inscriptions": "5min", "delai": "1h", "grace": "5s"}
# The visitor's games begin in the past, so that his queue is full when he comes.
_PROLOGUE = timedelta(minutes=14)
_SETTING_UP = timedelta(minutes=2)
_LIVE_TICK = 0.5
_MOVES_A_TICK = 3


@dataclass(frozen=True)
class LiveDemo:
    """`topics` are addresses, by game. `console` is a login link."""

    forum: str
    topics: dict[str, str]
    console: str


@contextmanager
def live_demo(port: int = 0) -> Iterator[LiveDemo]:
    clock = LateClock(_PROLOGUE)
    with (
        listen(LOOPBACK, 0) as listener,
        # One simulated player fewer, so that a visitor makes the numbers even.
        staged(
            clock, port=port, flood_interval=0, players=5, console_port=listener.getsockname()[1]
        ) as demo,
        serve(demo.herald, listener),
    ):
        topics = _set_the_stage(demo, clock)
        tick = Pacer(demo.herald, budget=_LIVE_TICK, every=_LIVE_TICK, live_every=_LIVE_TICK)

        def beat() -> None:
            demo.simulated.act_in_turn(demo.herald.db, _MOVES_A_TICK)
            tick()

        console = actions.login_link(demo.herald, FORUM, VISITOR)
        with repeating(demo.herald, beat, _LIVE_TICK):
            yield LiveDemo(demo.url, topics, console)


def _set_the_stage(demo: Demo, clock: LateClock) -> dict[str, str]:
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
    return {game: f"{demo.url}viewtopic.php?t={topic}" for game, topic in topics.items()}
