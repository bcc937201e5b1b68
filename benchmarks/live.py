"""How soon `heraut serve` answers a live move.

A real process plays soldats on the practice forum, with no flood limit. Each move is posted at a
random moment of the polling period, and timed until the herald's next post.
"""

import subprocess
from random import Random
from statistics import median
from time import perf_counter, sleep

from benchmarks.stage import HERAUT, folder_of
from service.clock import SystemClock
from service.practice.demo import HERALD, Demo, staged

PERIOD = 3
MOVES = 20
OPTIONS = {"rythme": "direct", "joueurs_max": "3", "discussion": "1s"}


def answer_time(demo: Demo, topic: int) -> float | None:
    """None if nobody can move just now."""
    start = perf_counter()
    if not demo.simulated.act(demo.herald.db):
        return None
    while demo.board.members[demo.board.posts(topic)[-1].author or 0].name != HERALD:
        if perf_counter() - start > 10 * PERIOD:
            raise TimeoutError(demo.board.posts(topic)[-1].text)
        sleep(0.01)
    return perf_counter() - start


def main() -> None:
    pick, times = Random(0), list[float]()
    with staged(SystemClock(), flood_interval=0, players=3) as demo:
        topic = demo.open("soldats", OPTIONS)
        while demo.simulated.act(demo.herald.db):  # the sign-ups
            pass
        demo.herald.tick()
        with subprocess.Popen([*HERAUT, "serve", "--no-console"], cwd=folder_of(demo)) as server:
            try:
                sleep(2 * PERIOD)
                while len(times) < MOVES:
                    sleep(pick.uniform(1, 1 + PERIOD))
                    times += filter(None, [answer_time(demo, topic)])
            finally:
                server.terminate()
    print(
        f"live move, polled every {PERIOD} s: median {median(times):.1f} s, "
        f"worst {max(times):.1f} s, over {MOVES} moves"
    )


if __name__ == "__main__":
    main()
