"""The arithmetic of one pass."""

from collections.abc import Callable
from typing import Any

from parsers.moves.joute import Zone
from parsers.moves.joute_annonce import Prayer
from service.rules.core.dice import Dice
from service.rules.games.joute.state import (
    Course,
    JouteOptions,
    Knight,
    Order,
    Rider,
)
from service.rules.kits.points import Means, Points


def default_order(means: Means) -> Order:
    attack = means.budget // 2
    points = Points(attack=attack, defence=means.budget - attack)
    return Order(points=points, aim=Zone.CHEST, guard=Zone.CHEST)


def run_pass(
    knights: list[Knight], riders: list[Rider], options: JouteOptions, dice: Dice
) -> list[Course]:
    """Both lists have the first seat first, which is the order of the dice."""
    means = [knight.means(rider.halvings) for knight, rider in zip(knights, riders, strict=True)]
    orders = [rider.order or default_order(own) for rider, own in zip(riders, means, strict=True)]
    courses = []
    for own, other in ((0, 1), (1, 0)):
        knight, order = knights[own], orders[own]
        roll = None if knight.prayer is Prayer.NONE else dice.d6()
        grace = {knight.prayer: roll.value} if roll else {}
        zone_value = options.zones[order.aim] * (-1 if orders[other].guard == order.aim else 1)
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
            course.wounded = course.wound_roll.value <= options.blessure
    return courses


# By the least margin of each, the hardest first.
_SHOCKS = ((5, "thrown"), (2, "unhorsed"), (1, "slips"), (-1, "sways"), (-4, "holds"))


def tale(courses: list[Course], bout: int, turn_of: Callable[[str], int]) -> dict[str, Any]:
    """What there is to tell of a pass. Each kind of event counts its own turns of phrase."""

    def told(kind: str) -> dict[str, Any]:
        return {"kind": kind, "take": turn_of(kind)}

    # The blow that unhorses is told last.
    strikers = sorted((0, 1), key=lambda seat: courses[seat].margin > 0)
    return {
        "start": told("first pass" if bout == 1 else "next pass"),
        "blows": [
            {
                "striker": seat,
                "take": turn_of("parried" if courses[seat].zone_value < 0 else "open"),
                "shock": told(_shock(courses[seat])),
            }
            for seat in strikers
        ],
        "end": told(f"{sum(course.unhorsed for course in courses)} down"),
    }


def _shock(course: Course) -> str:
    if course.margin > 0 and course.zone_value < 0:
        return "through the shield"
    return next((kind for least, kind in _SHOCKS if course.margin >= least), "unmoved")
