"""From what a fighter wrote to a legal order, or the reason why it is none."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from parsers.moves import armure
from parsers.moves.armure import Action, Hand, Mention, Zone
from parsers.moves.armure_annonce import Weapon
from service.rules.core.notices import Refusal
from service.rules.games.armure.armoury import RIGID, Kit
from service.rules.games.armure.options import ArmureOptions
from service.rules.games.armure.state import Condition, Fighter, Order, Play
from service.rules.kits.points import Means, Points, points_of

# What a fighter can do in one round, given his kit and the state that he is in.


@dataclass(frozen=True)
class Footing:
    options: ArmureOptions
    fighter: Fighter
    kit: Kit
    condition: Condition
    luck: int

    @property
    def movement(self) -> int:
        return self.options.mouvement[self.kit.armour]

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
        shield = self.options.armes["bouclier"] * self.has_shield
        return self.options.armures[self.kit.armour] + shield + sword

    @property
    def most_guards(self) -> int:
        return 2 if Weapon.SWORD in self.held.values() else 1

    def cost(self, *actions: Action) -> int:
        costs = self.options.couts
        if self.kit.armour in RIGID:
            costs = costs | {Action.GET_UP: costs["se relever en armure rigide"]}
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
        if action is Action.VANNE and not self.options.vannes:
            return "no_vannes"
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
    _check_actions(move.actions, footing)
    vanne = _vanne(move)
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
