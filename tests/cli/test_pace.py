"""`serve` reads faster while a live game runs, and slows again after."""

from datetime import timedelta
from threading import Event

import httpx
import pytest

from service.running.schedule import Pacer
from service.worker import pace
from service.worker.threads import ThreadPool
from tests.worker.world import CONFIG, HOLD, SIGN_UP, STRIKE


def beat(world, pacer, seconds):
    """How many times the section is listed meanwhile."""
    before, until = len(world.wire.requests), world.clock.now() + timedelta(seconds=seconds)
    while world.clock.now() < until:
        pacer()
        world.clock.sleep(3)
    return sum("viewforum" in request.url.path for request in world.wire.requests[before:])


def test_a_live_game_is_polled_every_beat_and_only_while_it_runs(world):
    world.open(delai="5min", grace="0s")
    for name in ("Aliénor", "Gauvain"):
        world.post(name, SIGN_UP)
    world.settle()
    pacer = Pacer(world.herald, budget=50, every=30, live_every=3)
    assert beat(world, pacer, 60) == 2
    world.say("clore")
    beat(world, pacer, 30)
    assert beat(world, pacer, 30) == 10

    # Three acknowledgements wait out the flood interval, and the reading does not wait for them.
    for name in ("Mahaut", "Thibaut", "Pipeau"):
        world.pm(name, "aide", world.ref)
    assert beat(world, pacer, 45) >= 12
    assert [len(world.pms(name)) for name in ("Mahaut", "Thibaut", "Pipeau")] == [1, 1, 1]
    world.pm("Aliénor", STRIKE)
    world.pm("Gauvain", HOLD)
    beat(world, pacer, 60)
    assert (world.game()["finished"], beat(world, pacer, 60)) == (True, 2)


@pytest.mark.parametrize(
    ("seconds", "causes"), [(120, []), (90, ["cron"]), (15, ["flood interval", "cron"])]
)
def test_delays_that_are_too_short_are_warned_of(seconds, causes):
    warnings = pace.warnings(timedelta(seconds=seconds), timedelta(seconds=15))
    assert len(warnings) == len(causes)
    assert all(cause in warning.english for cause, warning in zip(causes, warnings, strict=True))


def test_a_live_forum_is_polled_at_every_beat_while_another_hangs(world, monkeypatch):
    world.duel(delai="5min")
    dead = CONFIG.replace("comte", "morte").replace("forum.test", "dead.test")
    (world.folder / "heraut.toml").write_text(dead + CONFIG, encoding="utf-8")
    hung, let_go = [], Event()

    def hang(request, send):
        if request.url.host == "dead.test":
            hung.append(request)
            let_go.wait(60)
            raise httpx.ReadTimeout("")

    world.wire.meddle, herald, pool = hang, world.herald, ThreadPool()
    monkeypatch.setattr(herald, "pool", lambda: pool)
    pacer, before = Pacer(herald, budget=50, every=30, live_every=3), len(world.wire.requests)
    try:
        # No time passes, so only the live pace can bring a second reading.
        while sum("viewforum" in str(r.url) for r in world.wire.requests[before:]) < 3 or not hung:
            pacer()
            assert not pool.wait(0.02)
        assert len(hung) == 1
    finally:
        let_go.set()
        pool.wait(60)
