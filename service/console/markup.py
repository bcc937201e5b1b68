"""A player's words, with passages highlighted."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from service.rules.core.marks import Passages


@dataclass(frozen=True)
class Clue:
    """Passages that bear something out. `hue` tells it from the text's other clues."""

    label: str
    passages: Passages
    hue: int
    warns: bool = False


@dataclass(frozen=True)
class Run:
    """Words under the same `clues`, the narrowest first."""

    text: str
    clues: list[Clue]


def highlighted(text: str, clues: Sequence[Clue]) -> list[Run]:
    marked = sorted(
        ((passage, clue) for clue in clues for passage in clue.passages),
        key=lambda pair: pair[0].start,
    )[::-1]
    edges = {0, len(text), *(min(edge, len(text)) for passage, _ in marked for edge in passage)}
    runs, active = [], marked[:0]
    for start, end in pairwise(sorted(edges)):
        while marked and marked[-1][0].start <= start:
            active.append(marked.pop())
        active = [pair for pair in active if pair[0].end > start]
        active.sort(key=lambda pair: pair[0].end - pair[0].start)
        runs.append(Run(text[start:end], [clue for _, clue in active]))
    return runs
