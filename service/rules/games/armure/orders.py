"""From what a fighter wrote to a legal order, or the reason why it is none."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from random import Random

from parsers.moves import armure
from parsers.moves.armure import Action, Hand, Mention, Zone
from parsers.moves.armure_annonce import Armour, Weapon
from service.rules.core.notices import Refusal
from service.rules.core.waits import Example
from service.rules.games.armure.armoury import ARMOURS, Kit
from service.rules.games.armure.state import ArmureOptions, Condition, Fighter, Order, Play
from service.rules.kits.points import Means, Points, points_of

# What a fighter can do in one round, given his kit and the state that he is in.

SHIELD_DEFENCE = 2
_COSTS = {Action.CHARGE: 3, Action.DODGE: 2, Action.PICK_UP: 2, Action.VANNE: 1}


@dataclass(frozen=True)
class Footing:
    options: ArmureOptions
    fighter: Fighter
    kit: Kit
    condition: Condition
    luck: int

    @property
    def movement(self) -> int:
        return ARMOURS[self.kit.armour].movement

    @property
    def budget(self) -> int:
        return self.fighter.intelligence + self.movement + self.luck

    @property
    def held(self) -> dict[Hand, Weapon]:
        carried = {Hand.MAIN: self.kit.main, Hand.SECOND: self.kit.second}
        return {h: w for h, w in carried.items() if w and h not in self.condition.dropped}

    @property
    def striking(self) -> dict[Hand, Weapon]:
        idle = self.condition.flail_resting and self.options.fleau == "sans-attaque"
        return {h: w for h, w in self.held.items() if not (idle and w is Weapon.FLAIL)}

    @property
    def has_shield(self) -> bool:
        return self.kit.shield and not self.condition.shield_broken

    @property
    def defence(self) -> int:
        sword = self.options.epee_defense if self.held.get(Hand.MAIN) is Weapon.SWORD else 0
        return ARMOURS[self.kit.armour].defence + SHIELD_DEFENCE * self.has_shield + sword

    @property
    def most_guards(self) -> int:
        return 2 if Weapon.SWORD in self.held.values() else 1

    def cost(self, *actions: Action) -> int:
        costs = _COSTS | {Action.GET_UP: 4 if ARMOURS[self.kit.armour].rigid else 2}
        return sum(costs[action] for action in actions)

    def after(self, actions: Collection[Action]) -> "Footing":
        """Once he has stood up and picked up his weapons, if he does."""
        condition = self.condition.model_copy(deep=True)
        condition.down = condition.down and Action.GET_UP not in actions
        if Action.PICK_UP in actions:
            condition.dropped = []
        return replace(self, condition=condition)

    def means(self, actions: Collection[Action]) -> Means:
        """His bases, and what those actions leave him to allot."""
        return Means(
            attack=self.fighter.force,
            defence=self.after(actions).defence,
            budget=self.budget - self.cost(*actions),
        )

    def obstacle(self, action: Action, actions: Collection[Action]) -> str | None:
        """The refusal that his state calls for, if he takes `action` among `actions`."""
        ready = self.after(actions)
        if action is Action.GET_UP and not self.condition.down:
            return "already_standing"
        if action is Action.PICK_UP and not self.condition.dropped:
            return "nothing_dropped"
        if action in (Action.CHARGE, Action.DODGE) and ready.condition.down:
            return "on_the_ground"
        if action is Action.CHARGE and Hand.MAIN not in ready.striking:
            return "charge_without_blow"
        return None

    def recoveries(self) -> tuple[Action, ...]:
        """Getting up, then picking up, as far as he needs them and can pay."""
        taken: tuple[Action, ...] = ()
        for action in (Action.GET_UP, Action.PICK_UP):
            if not self.obstacle(action, taken) and self.cost(*taken, action) <= self.budget:
                taken += (action,)
        return taken


# From what a fighter wrote to a legal order, or the reason why it is none.

LONGEST_VANNE = 1000


def order_of(move: armure.Order, footing: Footing) -> Order:
    vanne = _vanne(move)
    _check_actions(move.actions, footing)
    ready = footing.after(move.actions)
    aims, guards = _aims(move.aimed, ready), _zones(move.guarded, "guarded")
    _check_zones(aims, guards, ready)
    has_figure = move.attack if move.rest == "attack" else move.defence
    return Order(
        points=points_of(move, footing.means(move.actions)),
        actions=move.actions,
        aims=aims,
        guards=guards,
        vanne=vanne,
        rest=None if has_figure else move.rest,
    )


def default_order(footing: Footing) -> Order:
    actions = footing.recoveries()
    ready = footing.after(actions)
    return Order(
        points=Points(attack=0, defence=footing.means(actions).budget),
        actions=actions,
        aims=(Zone.CHEST,) if ready.striking else (),
        guards=(Zone.HEAD, Zone.CHEST)[: ready.most_guards],
    )


def repeated(last: Play, footing: Footing) -> Order | None:
    """The order that he gave for the last round, if it is still legal."""
    if last.by_default:
        return None
    order = last.order
    try:
        _check_actions(order.actions, footing)
        _check_zones(order.aims, order.guards, footing.after(order.actions))
    except Refusal:
        return None
    means = footing.means(order.actions)
    points = order.points.carried_over(last.means, means)
    if order.rest:
        other = points.defence if order.rest == "attack" else points.attack
        points = points.model_copy(update={order.rest: means.budget - other})
    return order.model_copy(update={"points": points}) if points.fit(means) else None


def _vanne(move: armure.Order) -> str | None:
    if Action.VANNE not in move.actions:
        return None
    if len(move.vannes) > 1:
        raise Refusal("one_vanne")
    if not any(map(str.isalnum, "".join(move.vannes))):
        raise Refusal("vanne_without_words")
    if len(move.vannes[0]) > LONGEST_VANNE:
        raise Refusal("vanne_too_long", most=LONGEST_VANNE).about("vannes")
    return move.vannes[0]


def _check_actions(actions: tuple[Action, ...], footing: Footing) -> None:
    for action in actions:
        if obstacle := footing.obstacle(action, actions):
            raise Refusal(obstacle, get_up=footing.cost(Action.GET_UP))
    if (cost := footing.cost(*actions)) > footing.budget:
        raise Refusal("actions_too_dear", cost=cost, budget=footing.budget).about("actions")


def _check_zones(aims: tuple[Zone, ...], guards: tuple[Zone, ...], ready: Footing) -> None:
    blows = len(ready.striking)
    if len(aims) > blows:
        raise Refusal("too_many_aims", zones=aims, most=blows, armed=bool(ready.held)).about(
            "aimed"
        )
    if len(guards) > ready.most_guards:
        raise Refusal("too_many_guards", zones=guards, most=ready.most_guards).about("guarded")
    if (blows and not aims) or not guards:
        raise Refusal("zones_missing", aim=bool(blows and not aims), guard=not guards)


def _zones(mentions: tuple[Mention, ...], part: str) -> tuple[Zone, ...]:
    for mention in mentions:
        if mention.zone is None:
            raise Refusal("zone_unknown", written=mention.part).about(part)
        if mention.is_alternative:
            raise Refusal("zone_undecided").about(part)
    return tuple(dict.fromkeys(mention.zone for mention in mentions if mention.zone))


def _aims(mentions: tuple[Mention, ...], ready: Footing) -> tuple[Zone, ...]:
    """The main weapon's zone comes first, unless he says which weapon goes where."""
    zones = _zones(mentions, "aimed")
    if len(zones) != 2 or len(ready.striking) != 2:
        return zones
    readings = [
        reading
        for reading in (zones, zones[::-1])
        if all(
            mention.by in (None, ready.striking[hand])
            for hand, zone in zip(Hand, reading, strict=True)
            for mention in mentions
            if mention.zone is zone
        )
    ]
    if not readings:
        raise Refusal("weapons_unclear", weapons=list(ready.striking.values()))
    return readings[0]


# Legal moves for a fighter: shown in refusals and help, and played by simulated players.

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


def annonce(armours: list[Armour], pick: Random) -> Example:
    main = pick.choice([weapon for weapon in Weapon if weapon is not Weapon.DAGGER])
    second = pick.choice([weapon for weapon in Weapon if weapon is not Weapon.FLAIL])
    another = "un autre" if second is Weapon.HAMMER else "une autre"
    other_hand = f"{another} {second}" if second is main else second.mine
    (ending,) = pick.choices((" et mon bouclier", f" et {other_hand}", ""), (10, 9, 1))
    (armour,) = pick.choices(armours, [ARMOURS[armour].defence ** 2 for armour in armours])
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
