"""Gold, silver and concorde."""

from dataclasses import dataclass, field

from service.rules.games.bal import costumes
from service.rules.games.bal.presence import presence
from service.rules.games.bal.state import Ball, Dancer, Heading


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


def podium(ball: Ball) -> Podium:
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
    return presence(ball.state, dancer), costumes.tally(ball)[dancer.key], eloquence
