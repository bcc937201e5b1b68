"""The table: its cells, distances, lines of sight and paths.

A cell is its rank among A1, A2 … T20, so that the lowest number wins a tie.
"""

from collections.abc import Collection, Iterable
from heapq import heappop, heappush
from math import hypot

SIDE = 20
COLUMNS = "ABCDEFGHIJKLMNOPQRST"
CELLS = range(SIDE * SIDE)
STEP, DIAGONAL = 5, 7


def name_of(cell: int) -> str:
    return f"{COLUMNS[cell // SIDE]}{cell % SIDE + 1}"


CELL_NAMED = {name_of(cell): cell for cell in CELLS}
CENTRE = CELL_NAMED["J10"]


def place_of(cell: int) -> tuple[int, int]:
    """Its column and row, from 0."""
    return divmod(cell, SIDE)


def _steps(cell: int) -> dict[int, int]:
    x, y = place_of(cell)
    return {
        (x + dx) * SIDE + y + dy: DIAGONAL if dx and dy else STEP
        for dx in (-1, 0, 1)
        for dy in (-1, 0, 1)
        if (dx or dy) and 0 <= x + dx < SIDE and 0 <= y + dy < SIDE
    }


# For each cell, those beside it, in order, and the centimetres to each.
BESIDE = [_steps(cell) for cell in CELLS]


def around(cell: int) -> set[int]:
    return {cell, *BESIDE[cell]}


def distance(one: int, other: int) -> float:
    """From centre to centre, in centimetres. Equal distances compare equal."""
    (x, y), (u, v) = place_of(one), place_of(other)
    return round(STEP * hypot(x - u, y - v), 6)


def in_sight(one: int, other: int, decor: Iterable[int]) -> bool:
    (x, y), (u, v) = place_of(one), place_of(other)
    dx, dy = u - x, v - y
    return not any(
        min(x, u) <= a <= max(x, u)
        and min(y, v) <= b <= max(y, v)
        # At equality the line only grazes a corner.
        and 2 * abs(dx * (b - y) - dy * (a - x)) < abs(dx) + abs(dy)
        for a, b in map(place_of, decor)
    )


def route(start: int, goals: Collection[int], aim: int, blocked: Collection[int]) -> dict[int, int]:
    """The cheapest way to one of `goals`, else to the reachable cell nearest to `aim`.

    Each of its cells, `start` first, with the centimetres spent on reaching it.
    """
    costs = _explore(start, goals, blocked)
    end = next(reversed(costs))
    if end not in goals:
        end = min(costs, key=lambda cell: (distance(cell, aim), costs[cell], cell))
    leading, pending = {end}, [end]
    while pending:
        cell = pending.pop()
        for earlier, step in BESIDE[cell].items():
            if earlier not in leading and costs.get(earlier) == costs[cell] - step:
                leading.add(earlier)
                pending.append(earlier)
    way, cell = {start: 0}, start
    while cell != end:
        steps = BESIDE[cell].items()
        cell = next(c for c, step in steps if c in leading and costs[c] == costs[cell] + step)
        way[cell] = costs[cell]
    return way


def _explore(start: int, goals: Collection[int], blocked: Collection[int]) -> dict[int, int]:
    """Dijkstra's search, which stops at the first goal."""
    costs: dict[int, int] = {}
    best, frontier = {start: 0}, [(0, start)]
    while frontier:
        cost, cell = heappop(frontier)
        if cell in costs:
            continue
        costs[cell] = cost
        if cell in goals:
            break
        for near, step in BESIDE[cell].items():
            if near not in blocked and (near not in best or cost + step < best[near]):
                best[near] = cost + step
                heappush(frontier, (cost + step, near))
    return costs
