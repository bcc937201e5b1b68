"""One reader, and the texts with which to try it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from re import Pattern

from tests.fuzz.patterns import sample, stalling
from tests.fuzz.texts import mutated, pumped


@dataclass(frozen=True)
class Trial:
    """`read` raises only on a bug. `seeds` are texts that it is meant for."""

    name: str
    read: Callable[[str], object]
    seeds: Sequence[str]
    patterns: Sequence[Pattern[str]]

    def short_text(self, pick):
        return mutated(pick, self.seeds, self._words(pick))

    def pump(self, pick):
        if pick.random() < 0.7:
            return pumped(pick, self.seeds, self._words(pick))
        pump, seed = stalling(pick, pick.choice(self.patterns)), pick.choice(self.seeds)
        cut = pick.choice((0, len(seed), pick.randint(0, len(seed))))
        return replace(
            pump,
            head=f"{seed[:cut]} {pump.head}".lstrip(),
            tail=pick.choice((pump.tail, f"{pump.tail} {seed[cut:]}")),
        )

    def _words(self, pick):
        return [sample(pick, pick.choice(self.patterns)) for _ in range(2)]
