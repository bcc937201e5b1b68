"""The arithmetic of one pass."""

from parsers.moves.joute import Zone
from parsers.moves.joute_annonce import Prayer
from service.rules.core.dice import Dice
from service.rules.games.joute.state import Course, Knight, Order, Rider
from service.rules.kits.duels.allocation import Means, Points

ZONE_VALUES = {Zone.HEAD: 5, Zone.NECK: 4, Zone.CHEST: 3, Zone.SHOULDER: 2, Zone.FLANK: 1}
WORST_SAFE_ROLL = 3


def default_order(means: Means) -> Order:
    attack = means.budget // 2
    points = Points(attack=attack, defence=means.budget - attack)
    return Order(points=points, aim=Zone.CHEST, guard=Zone.CHEST)


def run_pass(knights: list[Knight], riders: list[Rider], dice: Dice) -> list[Course]:
    """Both lists have the first seat first, which is the order of the dice."""
    means = [knight.means(rider.halvings) for knight, rider in zip(knights, riders, strict=True)]
    orders = [rider.order or default_order(own) for rider, own in zip(riders, means, strict=True)]
    courses = []
    for own, other in ((0, 1), (1, 0)):
        knight, order = knights[own], orders[own]
        roll = None if knight.prayer is Prayer.NONE else dice.d6()
        grace = {knight.prayer: roll.value} if roll else {}
        zone_value = ZONE_VALUES[order.aim] * (-1 if orders[other].guard is order.aim else 1)
        attack = means[own].attack + order.points.attack + grace.get(Prayer.ATTACK, 0)
        courses.append(
            Course(
                name=knight.name,
                style=knight.style,
                means=means[own],
                order=order,
                by_default=riders[own].order is None,
                prayer=knight.prayer,
                prayer_roll=roll,
                zone_value=zone_value,
                attack=attack + zone_value,
                defence=means[own].defence + order.points.defence + grace.get(Prayer.DEFENCE, 0),
            )
        )
    for striker, struck in (courses, reversed(courses)):
        striker.margin = striker.attack - struck.defence
        struck.unhorsed = striker.margin > 0
    if all(course.unhorsed for course in courses):
        for course in courses:
            course.wound_roll = dice.d6()
            course.wounded = course.wound_roll.value < WORST_SAFE_ROLL
    return courses
