"""The arithmetic of one exchange."""

from parsers.moves.attitudes import Attitude, Manoeuvre
from service.rules.core.dice import Dice
from service.rules.games.attitudes.orders import DEFAULT_ORDER
from service.rules.games.attitudes.state import (
    AttitudesOptions,
    Blow,
    Condition,
    Duellist,
    Fighter,
    Stroke,
)

FALL_PENALTY = -2
_DAMAGE_DEALT = {Attitude.GARDE: 0, Attitude.ASSAUT: 1, Attitude.RUSE: 0}
_DAMAGE_TAKEN = {Attitude.GARDE: -1, Attitude.ASSAUT: 1, Attitude.RUSE: 0}


def fight(
    fighters: list[Fighter], sides: list[Duellist], options: AttitudesOptions, dice: Dice
) -> list[Stroke]:
    """Fight it, and leave its marks on `sides`. The first seat comes first, as do his dice."""
    orders = [side.order or DEFAULT_ORDER for side in sides]
    strokes = [
        _roll(fighters[own], sides[own], orders[own].attitude, orders[1 - own].attitude, dice)
        for own in (0, 1)
    ]
    for side in sides:
        side.condition.hindrance = None
    for own, other in ((0, 1), (1, 0)):
        stroke, facing = strokes[own], strokes[other]
        lead = stroke.total - facing.total
        stroke.succeeds = lead >= 0 and not facing.dominant
        if not stroke.succeeds:
            continue
        if stroke.dominant and orders[own].manoeuvre:
            stroke.manoeuvre = orders[own].manoeuvre
            stroke.resisted = facing.attitude is Attitude.GARDE and lead < options.resistance
        striker, victim = sides[own].condition, sides[other].condition
        if not stroke.resisted:
            _inflict(stroke, facing.attitude, striker, victim, options)
        stroke.rearmed, striker.disarmed = striker.disarmed, False
    return strokes


def _roll(
    fighter: Fighter, side: Duellist, attitude: Attitude, facing: Attitude, dice: Dice
) -> Stroke:
    dominant, hindrance = attitude.dominates(facing), side.condition.hindrance
    rolls = [dice.d6() for _ in range(2 if dominant else 1)]
    mastery = 0 if hindrance is Manoeuvre.DISTRACT else fighter.mastery[attitude]
    penalty = FALL_PENALTY if hindrance is Manoeuvre.TRIP else 0
    return Stroke(
        name=fighter.name,
        style=fighter.style,
        attitude=attitude,
        by_default=side.order is None,
        dominant=dominant,
        rolls=rolls,
        mastery=mastery,
        hindrance=hindrance,
        penalty=penalty,
        total=max(roll.value for roll in rolls) + mastery + penalty,
    )


def _inflict(
    stroke: Stroke,
    facing: Attitude,
    striker: Condition,
    victim: Condition,
    options: AttitudesOptions,
) -> None:
    match stroke.manoeuvre:
        case None | Manoeuvre.PIERCE:
            bare = victim.armour_broken or stroke.manoeuvre is Manoeuvre.PIERCE
            terms = {
                "base": options.degats if striker.armed else options.degats_sans_arme,
                "armour": 0 if bare else -options.armure,
                "own_attitude": _DAMAGE_DEALT[stroke.attitude],
                "victims_attitude": _DAMAGE_TAKEN[facing],
            }
            stroke.blow = Blow(armed=striker.armed, damage=max(sum(terms.values()), 0), **terms)
            victim.wounds += stroke.blow.damage
        case Manoeuvre.BREAK_WEAPON:
            victim.weapon_broken = True
        case Manoeuvre.BREAK_ARMOUR:
            victim.armour_broken = True
        case Manoeuvre.DISARM:
            victim.disarmed = True
        case _:
            victim.hindrance = stroke.manoeuvre
