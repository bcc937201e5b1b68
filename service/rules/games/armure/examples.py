"""Legal moves for a fighter: shown in refusals and help, and played by simulated players."""

from random import Random

from parsers.moves.armure import Action, Zone
from parsers.moves.armure_annonce import Armour, Weapon
from service.rules.core.waits import Example
from service.rules.games.armure.options import ArmureOptions
from service.rules.games.armure.orders import Footing, default_order
from service.rules.games.armure.state import Order
from service.rules.kits.points import Points

# How often each is aimed at, and so protected.
_ZONE_WEIGHTS = (2, 3, 2, 1, 2)
_ODDS = {Action.CHARGE: 0.25, Action.DODGE: 0.12, Action.VANNE: 0.25}
_ENTRIES = (
    "J’entre avec",
    "Je me présente avec",
    "Je descends dans l’arène avec",
    "Je combats avec",
)
_JIBES = (
    "Mon écuyer frappe plus fort",
    "J’ai vu des épouvantails mieux campés",
    "Votre forgeron doit bien rire",
    "On vous entend grincer depuis la ville",
    "Ma grand-mère tenait mieux sa quenouille",
    "Réveillez-moi quand vous attaquerez",
    "Une enclume a plus d’esprit",
)
_STINGS = (
    ", et je pèse mes mots !",
    ", soit dit sans offense.",
    ", tout le comté vous le dira !",
    ", parole d’honneur !",
    " !",
)


def sign_up(forces: range, pick: Random) -> Example:
    text = (
        f"Je m’inscris (Force {pick.choice(forces[-6:])}, Intelligence {pick.randint(2, 9)}, "
        f"Charisme {pick.randint(2, 8)}, niveau {pick.randint(1, 4)})"
    )
    return Example("Pour vous inscrire", text, private=False)


def annonce(armours: list[Armour], options: ArmureOptions, pick: Random) -> Example:
    main = pick.choice([weapon for weapon in Weapon if weapon is not Weapon.DAGGER])
    second = pick.choice([weapon for weapon in Weapon if weapon is not Weapon.FLAIL])
    another = "un autre" if second is Weapon.HAMMER else "une autre"
    other_hand = f"{another} {second}" if second is main else second.mine
    (ending,) = pick.choices((" et mon bouclier", f" et {other_hand}", ""), (10, 9, 1))
    (armour,) = pick.choices(armours, [options.armures[armour] ** 2 or 1 for armour in armours])
    text = f"{pick.choice(_ENTRIES)} {main.mine}{ending}, en {armour}."
    return Example("Pour votre annonce", text, private=False)


def order(footing: Footing, pick: Random) -> Example:
    actions = footing.recoveries()
    for action, odds in _ODDS.items():
        wanted = (*actions, action)
        affordable = footing.cost(*wanted) <= footing.budget
        if pick.random() < odds and affordable and not footing.obstacle(action, wanted):
            actions = wanted
    ready, left = footing.after(actions), footing.means(actions).budget
    least = left if Action.CHARGE in actions else left // 2
    attack = pick.randint(least, left) if ready.striking else 0
    chosen = Order(
        points=Points(attack=attack, defence=left - attack),
        actions=actions,
        aims=_some_zones(len(ready.striking), pick),
        guards=_some_zones(ready.most_guards, pick),
        vanne=pick.choice(_JIBES) + pick.choice(_STINGS) if Action.VANNE in actions else None,
    )
    return _example(chosen)


def draft(footing: Footing) -> Example:
    """A plain order that spends his budget, for him to edit."""
    return _example(_plain_order(footing))


def _plain_order(footing: Footing) -> Order:
    default = default_order(footing)
    left = default.points.defence
    attack = (left + 1) // 2 if default.aims else 0
    return default.model_copy(update={"points": Points(attack=attack, defence=left - attack)})


def _example(chosen: Order) -> Example:
    return Example("Pour ce round", _written(chosen), private=True)


def _written(chosen: Order) -> str:
    """Signed numbers, since they can be read in only one way."""
    parts = [f"Attaque +{chosen.points.attack}", f"Défense +{chosen.points.defence}"]
    parts += [action.plain for action in chosen.actions if action is not Action.VANNE]
    for verb, zones in (("je vise", chosen.aims), ("je protège", chosen.guards)):
        if zones:
            parts.append(f"{verb} {' et '.join(zone.with_article for zone in zones)}")
    if chosen.vanne:
        parts.append(f"vanne : « {chosen.vanne} »")
    return ", ".join(parts)


def _some_zones(count: int, pick: Random) -> tuple[Zone, ...]:
    zones: dict[Zone, None] = {}
    while len(zones) < count:
        zones[pick.choices(list(Zone), _ZONE_WEIGHTS)[0]] = None
    return tuple(zones)
