"""How long a 42-player Battle Royal takes, step by step.

Each time covers the referee's step, the wording of all that it says, and the board's picture.
"""

from collections.abc import Callable
from functools import partial
from random import Random
from statistics import median
from time import perf_counter

from service.practice.rehearsal import Answer, Rehearsal
from service.rules.core.capabilities import OnABoard
from service.writing.picture import png_of

PLAYERS = 42
TOURS = 5
FIRST_NAMES = "Amaury Blanche Clotaire Ermengarde Foulques Isaure Lubin".split()
FIEFS = "Brie Coucy Dreux Guise Joigny Laval".split()


def timed(table: Rehearsal, step: Callable[[], Answer]) -> tuple[float, Answer]:
    start = perf_counter()
    answer = step()
    if answer.public and (board := OnABoard.of(table.game).board()):
        png_of(board)
    return 1000 * (perf_counter() - start), answer


def main() -> None:
    table, pick = Rehearsal("battle-royal", seed="benchmark"), Random(0)
    for name in [f"{first} de {fief}" for fief in FIEFS for first in FIRST_NAMES][:PLAYERS]:
        table.post(name, "Je m’inscris")
    orders = []
    for tour in range(TOURS + 1):
        game = table.game
        living = [seat for seat in game.seats if seat.in_play]
        steps = [partial(table.pm, s.name, game.examples(s.member, pick)[0].text) for s in living]
        # The last order sets off the resolution.
        *others, (time, report) = (timed(table, step) for step in steps)
        orders += [time for time, _ in others]
        title = f"tour {tour}" if tour else "deployment"
        print(f"{title}, {len(living)} players: {time:.0f} ms, {len(report.public)} characters")
    print(f"one order: median {median(orders):.1f} ms, worst {max(orders):.1f} ms")


if __name__ == "__main__":
    main()
