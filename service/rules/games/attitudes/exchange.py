"""The arithmetic of one exchange, and what there is to tell of it."""

from collections.abc import Callable
from typing import Any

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

_DAMAGE_DEALT = {Attitude.GARDE: 0, Attitude.ASSAUT: 1, Attitude.RUSE: 0}
_DAMAGE_TAKEN = {Attitude.GARDE: -1, Attitude.ASSAUT: 1, Attitude.RUSE: 0}


def fight(
    fighters: list[Fighter], sides: list[Duellist], options: AttitudesOptions, dice: Dice
) -> list[Stroke]:
    """Fight it, and leave its marks on `sides`. The first seat comes first, as do his dice."""
    orders = [side.order or DEFAULT_ORDER for side in sides]
    strokes = [
        _roll(
            fighters[own], sides[own], orders[own].attitude, orders[1 - own].attitude, options, dice
        )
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
    fighter: Fighter,
    side: Duellist,
    attitude: Attitude,
    facing: Attitude,
    options: AttitudesOptions,
    dice: Dice,
) -> Stroke:
    dominant, hindrance = attitude.dominates(facing), side.condition.hindrance
    rolls = [dice.d6() for _ in range(2 if dominant else 1)]
    mastery = 0 if hindrance is Manoeuvre.DISTRACT else fighter.mastery[attitude]
    penalty = -options.chute if hindrance is Manoeuvre.TRIP else 0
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


# What there is to tell of an exchange. Each kind of event counts its own turns, so that its
# phrasings are all used before one comes back.

_CLEAR_LEAD = 4


def tale(
    strokes: list[Stroke], lives: list[int], full_life: int, turn_of: Callable[[str], int]
) -> dict[str, Any]:
    """`lives` are those left after it. `leader` is the seat of whoever had the upper hand."""

    def told(kind: str) -> dict[str, Any]:
        return {"kind": kind, "take": turn_of(kind)}

    leader = max((0, 1), key=lambda seat: (strokes[seat].dominant, strokes[seat].total))
    own, other = strokes[leader], strokes[1 - leader]
    return {
        "leader": leader,
        # The one who is outdone is shown first, so that the other answers him.
        "stances": [told(_stance(other)), told(_stance(own))],
        "link": turn_of("link"),
        "deed": told(_deed(own, other)),
        "effect": told(_effect(own, other, lives[leader], lives[1 - leader], full_life)),
        "rearming": [turn_of("rearming") if stroke.rearmed else None for stroke in strokes],
    }


def _stance(stroke: Stroke) -> str:
    if stroke.by_default:
        return "idle"
    hampered = {Manoeuvre.TRIP: "fallen", Manoeuvre.DISTRACT: "distracted"}
    if stroke.hindrance in hampered:
        return f"{hampered[stroke.hindrance]} {stroke.attitude}"
    return stroke.attitude


def _deed(own: Stroke, other: Stroke) -> str:
    if not own.succeeds:
        return f"missed {own.attitude}"
    if other.succeeds:
        return "both"
    if own.manoeuvre:
        return "resisted" if own.resisted else own.manoeuvre
    if own.blow and not own.blow.armed:
        return "barehanded"
    if own.dominant:
        return f"dominant {own.attitude}"
    return "outclassed" if own.total - other.total >= _CLEAR_LEAD else "outdone"


def _effect(own: Stroke, other: Stroke, own_life: int, life: int, full_life: int) -> str:
    if not own.succeeds:
        return "narrow escape" if other.total - own.total == 1 else "escape"
    if other.succeeds:
        if min(own_life, life) <= 0:
            return "both down" if max(own_life, life) <= 0 else "one down"
        hurt = sum(bool(stroke.blow and stroke.blow.damage) for stroke in (own, other))
        return ("none hurt", "one hurt", "both hurt")[hurt]
    if own.blow is None:
        return "held" if own.resisted else f"after {own.manoeuvre}"
    if life <= 0:
        return "down"
    if not own.blow.damage:
        return "unhurt"
    if 4 * life <= full_life:
        return "reeling"
    is_light = other.attitude is Attitude.GARDE or 4 * own.blow.damage < full_life
    return "light" if is_light else "heavy"
