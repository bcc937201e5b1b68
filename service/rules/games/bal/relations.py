"""What the ornaments of a ball have so far left between its dancers."""

from collections import Counter

from parsers.moves.bal_ornaments import Figure
from service.rules.games.bal.state import Ball, Movement, Ornament

_Pair = frozenset[int | None]


class Relations:
    """As `movement` opens. `record` then takes its ornaments, one by one."""

    def __init__(self, ball: Ball, movement: Movement) -> None:
        self.slaps: Counter[int] = Counter()
        self.apologies: Counter[int] = Counter()
        self._ball = ball
        self._index = movement.index
        self._wronged: set[tuple[int | None, int | None]] = set()
        self._unforgiven: set[_Pair] = set()
        self._estranged: set[_Pair] = set()
        self._kissed_in: dict[_Pair, int] = {}
        for earlier in ball.state.movements[: movement.index]:
            for ornament in earlier.ornaments:
                self.record(ornament, earlier)
            for goujat in earlier.sheet.goujats if earlier.sheet else []:
                self._estranged.add(self._couple(goujat))

    def record(self, ornament: Ornament, movement: Movement) -> None:
        author, target = ornament.author, ornament.target
        pair = frozenset((author, target))
        match ornament.figure:
            case Figure.MOQUERIE:
                self._wronged.add((author, target))
            case Figure.GIFLE:
                self.slaps[author] += 1
                self._wronged |= {(author, target), (target, author)}
                self._unforgiven.add(pair)
                self._kissed_in.pop(pair, None)
            case Figure.EXCUSES:
                self.apologies[author] += 1
                self._unforgiven.discard(pair)
            case Figure.BAISER if not movement.declared(target, Figure.ELOIGNER):
                self._kissed_in.setdefault(pair, movement.index)

    def sours(self, compliment: Ornament) -> bool:
        pair = frozenset((compliment.author, compliment.target))
        return pair in self._unforgiven or pair in self._estranged

    def are_owed(self, excuses: Ornament) -> bool:
        return (excuses.author, excuses.target) in self._wronged

    def kiss_binds(self, dancer: int) -> bool:
        return self._kissed_in.get(self._couple(dancer), self._index) < self._index

    def _couple(self, dancer: int) -> _Pair:
        return frozenset((dancer, self._ball.seat(dancer).partner))
