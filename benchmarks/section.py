"""What watching a section for dice costs, when it holds 50 topics and when it holds 500."""

import logging
from datetime import UTC, datetime

from benchmarks.stage import timed
from service.clock import SimulatedClock
from service.practice.demo import ARBITER, FORUM, Demo, staged
from service.worker.admin import actions, opening

POSTS = 40


class Requests(logging.Handler):
    count = 0

    def emit(self, record: logging.LogRecord) -> None:
        self.count += record.msg == "request"


def tick(demo: Demo, requests: Requests) -> str:
    demo.board.clock.sleep(60)
    requests.count = 0
    seconds = timed(demo.herald.tick)
    return f"{requests.count} requests, {1000 * seconds:.0f} ms"


def measure(topics: int, requests: Requests) -> str:
    clock = SimulatedClock(datetime.now(UTC))
    with staged(clock, flood_interval=0) as demo:
        board, first = demo.board, demo.board.add_member("Colin")
        opened = [
            board.open_topic(demo.section, first, f"Sujet {n}", "Oyez") for n in range(topics)
        ]
        oldest = opened[0].topic
        for _ in range(POSTS):
            clock.sleep(60)
            for post in opened[:3]:
                board.reply(post.topic, first, "lance 1d6")
        for post in opened[3:]:
            board.reply(post.topic, first, "Bien le bonjour.")
        clock.sleep(600)
        actions.open_game(demo.herald, FORUM, opening.Request("des", [ARBITER], demo.section))
        for _ in range(2):
            tick(demo, requests)
        idle = tick(demo, requests)
        board.reply(oldest, first, "lance 2d6")
        roll = tick(demo, requests)
        assert len(board.posts(oldest)) == POSTS + 3, "the new roll, and it alone, is answered"
    return f"{topics} topics: idle, {idle}; a roll in the oldest, {roll}"


def main() -> None:
    log = logging.getLogger("heraut")
    log.setLevel(logging.DEBUG)
    log.addHandler(requests := Requests())
    measure(10, requests)  # to load what a first roll needs
    for topics in (50, 500):
        print(measure(topics, requests))


if __name__ == "__main__":
    main()
