"""An idle `heraut tick` over 5 forums of 10 games, then 50. Each is an account on one board."""

from datetime import timedelta
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.stage import HERAUT, Cost, run
from service.clock import LateClock
from service.practice.forum.app import serve
from service.practice.forum.board import Board
from service.worker.admin import actions, opening
from service.worker.herald import DEFAULT_BUDGET, configured

GAMES, RUNS = 10, 5


def idle_tick(forums: int) -> Cost:
    clock = LateClock(timedelta(seconds=10 * GAMES * forums))
    board = Board(clock, flood_interval=0)
    board.add_member("Prévôt")
    sections = {f"f{number}": board.add_section(f"Lice {number}") for number in range(forums)}
    with TemporaryDirectory() as name, serve(board) as url:
        folder = Path(name)
        (folder / "password").write_text("secret", "utf-8")
        (folder / "heraut.toml").write_text(
            "".join(
                f'[forums.{forum}]\nengine = "phpbb3"\nurl = "{url}"\nusername = "{forum}"\n'
                'password_file = "password"\nflood_interval = 0\n'
                for forum in sections
            ),
            "utf-8",
        )
        with configured(folder / "heraut.toml", clock) as herald:
            for forum, section in sections.items():
                board.add_member(forum, "secret")
                for _ in range(GAMES):
                    actions.open_game(herald, forum, opening.Request("joute", ["Prévôt"], section))
                assert herald.tick_forum(forum, DEFAULT_BUDGET) == []
            clock.behind = timedelta()
            assert herald.tick() == []
        costs = [run([*HERAUT, "tick"], folder) for _ in range(RUNS)]
    return Cost(median(cost.seconds for cost in costs), max(cost.megabytes for cost in costs))


def main() -> None:
    few, many = idle_tick(5), idle_tick(50)
    print(
        f"idle tick: {few.seconds:.2f} s for 5 forums, {many.seconds:.2f} s for 50 "
        f"({many.seconds / few.seconds:.1f} ×), {few.megabytes:.0f} and {many.megabytes:.0f} MB"
    )


if __name__ == "__main__":
    main()
