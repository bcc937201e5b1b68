"""What the ball has come to so far: Présence, relations and prizes."""

from collections import Counter
from dataclasses import dataclass, field

from parsers.moves.bal_ornaments import Figure
from parsers.moves.balls import Role
from service.rules.games.bal import preparation
from service.rules.games.bal.state import (
    Ball,
    BalState,
    Correction,
    Dancer,
    Heading,
    Movement,
    Ornament,
    Part,
)

# A dancer's Présence, worked out afresh from the sheets, so that a scoring can be taken back.


def presence(state: BalState, dancer: Dancer) -> int:
    """As it is shown: below 0 only after the Final."""
    points = _since_last_sheet(state, dancer, state.corrections)
    return points if state.final_scored else max(points, 0)


def carried(state: BalState, dancer: Dancer) -> int:
    """What he brings to a scoring. A replayed one leaves out the corrections that followed it."""
    due = [correction for correction in state.corrections if correction.after <= len(state.sheets)]
    return _since_last_sheet(state, dancer, due)


def _since_last_sheet(state: BalState, dancer: Dancer, corrections: list[Correction]) -> int:
    points, scored = dancer.charisme + (dancer.role is Role.DANSEUSE), 0
    for movement in state.movements:
        if movement.sheet and dancer.key in movement.sheet.before:
            points, scored = movement.sheet.after(dancer.key), movement.index + 1
            points = points if movement.part is Part.FINAL else max(points, 0)
    return points + sum(
        c.points for c in corrections if c.dancer == dancer.key and c.after >= scored
    )


# What the ornaments of a ball have so far left between its dancers.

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


# Gold, silver and concorde.


@dataclass(frozen=True)
class Podium:
    """While some are `tied`, the first prize that is still None is the arbiter's to settle."""

    gold: Dancer | None = None
    silver: Dancer | None = None
    tied: list[Dancer] = field(default_factory=list)

    @property
    def concorde(self) -> list[Dancer]:
        gold, silver = self.gold, self.silver
        return [gold, silver] if gold and silver and gold.partner == silver.key else []


def podium_of(ball: Ball) -> Podium:
    standing = [dancer for dancer in ball.seats if dancer.in_play]
    golds = _best(ball, standing)
    if len(golds) != 1:
        return Podium(tied=golds)
    silvers = _best(ball, [dancer for dancer in standing if dancer.role is not golds[0].role])
    return Podium(golds[0], silvers[0]) if len(silvers) == 1 else Podium(golds[0], tied=silvers)


def tie_break(ball: Ball, laureate: Dancer, *, gold: bool) -> str | None:
    """What set him apart from those with as much Présence, if there were any."""
    rivals = [d for d in ball.seats if d.in_play and (gold or d.role is laureate.role)]
    own = _merit(ball, laureate)
    closest = max((_merit(ball, d) for d in rivals if d.key != laureate.key), default=None)
    if closest is None or closest[0] != own[0]:
        return None
    return "costume" if closest[1] != own[1] else "eloquence" if closest != own else "arbiter"


def _best(ball: Ball, dancers: list[Dancer]) -> list[Dancer]:
    merits = {dancer.key: _merit(ball, dancer) for dancer in dancers}
    best = [dancer for dancer in dancers if merits[dancer.key] == max(merits.values())]
    preferred = [dancer for key in ball.state.preferred for dancer in best if dancer.key == key]
    return preferred[:1] or best


def _merit(ball: Ball, dancer: Dancer) -> tuple[int, int, int]:
    eloquence = sum(sheet.total(dancer.key, Heading.ELOQUENCE) for sheet in ball.state.sheets)
    return presence(ball.state, dancer), preparation.tally(ball)[dancer.key], eloquence
