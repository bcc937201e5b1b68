"""What a fighter can do in one round, given his kit and the state that he is in."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from parsers.moves.armure import Action, Hand
from parsers.moves.armure_annonce import Weapon
from service.rules.games.armure.armoury import ARMOURS, Kit
from service.rules.games.armure.options import ArmureOptions
from service.rules.games.armure.state import Condition, Fighter
from service.rules.kits.duels.allocation import Means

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
