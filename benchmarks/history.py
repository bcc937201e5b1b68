"""A new post in a game that has had 100 messages, then 10,000: a whole tick, in process.

The post is a sign-up, so that the tick reads it, applies it and edits the tableau.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from statistics import median
from time import thread_time

from service.clock import SimulatedClock, SystemClock
from service.practice.demo import PLAYERS, staged

RUNS = 30
CHAT = "La foule se presse contre les barrières, et chacun y va de son pronostic."


@contextmanager
def game_after(messages: int) -> Iterator[Callable[[int], float]]:
    """Gives what times a post. The forum is served by other threads, whose time is left out."""
    with staged(SimulatedClock(SystemClock().now()), flood_interval=0) as demo:
        topic, board = demo.open("joute", {}), demo.board
        player = next(member.id for member in board.members.values() if member.name in PLAYERS)

        def tick_after(text: str, times: int = 1) -> float:
            for _ in range(times):
                board.reply(topic, player, text)
            board.clock.sleep(1)
            start = thread_time()
            assert demo.herald.tick() == []
            return thread_time() - start

        tick_after(CHAT, messages)
        yield lambda n: tick_after(f"Je m’inscris (Force {n % 9}, Charisme 5, Intelligence 5)")


def main() -> None:
    with game_after(100) as short, game_after(10_000) as long:
        pairs = [(short(run), long(run)) for run in range(RUNS)]
    few, many = (1000 * median(times) for times in zip(*pairs, strict=True))
    print(f"a new post: {few:.1f} ms after 100, {many:.1f} ms after 10,000 ({many / few:.2f} ×)")


if __name__ == "__main__":
    main()
