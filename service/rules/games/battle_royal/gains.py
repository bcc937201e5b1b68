"""Articles 8 and 9: the points of a kill, or the victim's ability in their place."""

from collections import Counter
from collections.abc import Sequence

from parsers.moves import battle_royal_order
from parsers.moves.figurines import Ability
from service.rules.core.notices import Refusal
from service.rules.games.battle_royal.state import Field, Figurine, Order

_FROM_A_REDOUBLANT = 2


def checked_gains(
    move: battle_royal_order.Order, figurine: Figurine, field: Field
) -> tuple[dict[str, int], dict[Ability, int]]:
    """The points by characteristic, and the victim of each ability."""
    if (move.gains or move.abilities or move.flaw) and not figurine.spoils:
        raise Refusal("nothing_earned").about("gains", "abilities")
    if move.flaw or (len(move.gains) > 1 and any(n is None for _, n in move.gains)):
        raise Refusal("gains_unclear")
    trades = _trades(move.abilities, figurine, field)
    left = _points_left(figurine, trades)
    points = Counter[str]()
    for name, written in move.gains:
        count = max(left, 1) if written is None else written
        if count < 1 or count % 1:
            raise Refusal("gains_unclear")
        if not figurine.profile.has(name):
            raise Refusal("no_such_characteristic", name=name)
        points[name] += int(count)
    if points.total() > left:
        raise Refusal("gains_unearned", asked=points.total(), left=left, traded=bool(trades))
    return dict(points), trades


def spend(figurine: Figurine, order: Order) -> dict[str, int]:
    """What the order leaves unspent goes to FOR. Returns the points by characteristic."""
    gains = Counter(order.gains)
    gains += Counter(FOR=_points_left(figurine, order.trades) - gains.total())
    for name, points in gains.items():
        figurine.profile = figurine.profile.raised(name, points)
    figurine.profile = figurine.profile.taught(*order.trades)
    figurine.spurned += dict.fromkeys(order.trades.values())
    figurine.spoils = {}
    return dict(gains)


def abilities_within_reach(figurine: Figurine, field: Field) -> list[Ability]:
    theirs = (a for key in figurine.spoils for a in field.figurine(key).profile.abilities)
    return [ability for ability in dict.fromkeys(theirs) if not figurine.can(ability)]


def _points_left(figurine: Figurine, trades: dict[Ability, int]) -> int:
    return sum(points for key, points in figurine.spoils.items() if key not in trades.values())


def _trades(abilities: Sequence[Ability], figurine: Figurine, field: Field) -> dict[Ability, int]:
    trades: dict[Ability, int] = {}
    for ability in abilities:
        if figurine.can(ability):
            raise Refusal("ability_already_known", ability=ability)
        victims = [victim for victim in map(field.figurine, figurine.spoils) if victim.can(ability)]
        if not victims:
            offered = abilities_within_reach(figurine, field)
            raise Refusal("ability_unearned", ability=ability, offered=offered)
        taken = Counter(trades.values())
        left = [
            victim
            for victim in victims
            if taken[victim.key] < (_FROM_A_REDOUBLANT if victim.profile.redoublant else 1)
        ]
        if not left:
            raise Refusal("too_many_abilities")
        trades[ability] = left[0].key
    return trades
