"""The arithmetic of one round."""

from parsers.moves.armure import Action, Hand, Zone
from parsers.moves.armure_annonce import Weapon
from service.rules.games.armure.armoury import RIGID
from service.rules.games.armure.orders import Footing, default_order
from service.rules.games.armure.state import (
    Blow,
    Duellist,
    Play,
)


def fight(sides: list[Duellist], footings: list[Footing]) -> list[Play]:
    """Both lists have the first seat first. Each play ends with the state that it leaves him in."""
    plays = [_prepare(side, footing) for side, footing in zip(sides, footings, strict=True)]
    ready = [f.after(play.order.actions) for f, play in zip(footings, plays, strict=True)]
    for play, other in (plays, reversed(plays)):
        if play.order.vanne:
            other.after.suffer(footings[0].options.effets["vanne"])
    if any(play.after.unconscious for play in plays):
        return plays
    # `ready` is left as it is, so that neither blow feels the other's effects.
    for (play, other), footing in zip((plays, plays[::-1]), ready, strict=True):
        play.blows = [_blow(hand, footing, play, other) for hand in footing.striking]
        play.after.flail_resting = Weapon.FLAIL in footing.striking.values() and (
            not footing.condition.flail_resting
        )
        for blow in play.blows:
            blow.absorbed = min(blow.damage, other.after.terror)
            other.after.suffer(blow.damage)
            blow.effect = _cripple(other, blow.zone) if blow.critical else None
    return plays


def _prepare(side: Duellist, footing: Footing) -> Play:
    assert side.luck is not None
    order = side.order or default_order(footing)
    means, condition = footing.means(order.actions), footing.after(order.actions).condition
    return Play(
        name=footing.fighter.name,
        style=footing.fighter.style,
        kit=footing.kit,
        luck=side.luck,
        budget=footing.budget,
        means=means,
        order=order,
        by_default=side.order is None,
        on_the_ground=condition.down,
        defence=means.defence
        + order.points.defence
        - footing.options.effets["à terre"] * condition.down,
        after=condition,
    )


def _blow(hand: Hand, footing: Footing, play: Play, other: Play) -> Blow:
    weapon, order, options = footing.striking[hand], play.order, footing.options
    zone = order.aims[0 if hand is Hand.MAIN else -1]
    modifiers = {
        "weapon": _weapon_bonus(weapon, footing, other),
        "zone": options.zones[zone],
        "second": options.armes["seconde arme"] * (hand is Hand.SECOND),
        "ground": -options.effets["à terre"] * play.on_the_ground,
    }
    attack = play.means.attack + order.points.attack + sum(modifiers.values())
    margin, parried = attack - other.defence, zone in other.order.guards
    charges = hand is Hand.MAIN and Action.CHARGE in order.actions
    doubled = charges and Action.DODGE not in other.order.actions
    threshold = options.critical_margin - options.armes["dague"] * (weapon is Weapon.DAGGER)
    return Blow(
        hand=hand,
        weapon=weapon,
        zone=zone,
        modifiers={cause: value for cause, value in modifiers.items() if value},
        attack=attack,
        parried=parried,
        margin=margin,
        doubled=doubled,
        damage=0 if parried else max(margin, 0) * (options.effets["charge"] if doubled else 1),
        critical=not parried and margin >= threshold,
    )


def _weapon_bonus(weapon: Weapon, footing: Footing, other: Play) -> int:
    if weapon is Weapon.FLAIL:
        return 0 if footing.condition.flail_resting else footing.options.armes[weapon]
    suited = Weapon.HAMMER if other.kit.armour in RIGID else Weapon.AXE
    return footing.options.armes[weapon] if weapon is suited else 0


def _cripple(struck: Play, zone: Zone) -> str | None:
    """Apply a critical, and name what it changed."""
    condition, kit = struck.after, struck.kit
    if zone is Zone.HEAD and not condition.stunned:
        condition.stunned = True
        return "stunned"
    if zone is Zone.LEGS and not condition.down:
        condition.down = True
        return "felled"
    if zone is Zone.WEAPON_ARM and Hand.MAIN not in condition.dropped:
        condition.dropped.append(Hand.MAIN)
        return "main_dropped"
    if zone is Zone.SHIELD_ARM and kit.shield and not condition.shield_broken:
        condition.shield_broken = True
        return "shield_broken"
    if zone is Zone.SHIELD_ARM and kit.second and Hand.SECOND not in condition.dropped:
        condition.dropped.append(Hand.SECOND)
        return "second_dropped"
    return None
