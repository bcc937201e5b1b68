"""Shots and mêlées, within one resolution."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from parsers.moves.battle_royal_order import MERCENAIRE, Posture
from parsers.moves.figurines import Ability
from service.rules.core.dice import Dice
from service.rules.games.battle_royal.options import BattleOptions
from service.rules.games.battle_royal.profiles import (
    LOCATIONS,
    STUNNED,
    WOUND_NAMED,
    Wound,
    row_of,
)
from service.rules.games.battle_royal.state import Field, Figurine, Habits, Order
from service.rules.games.battle_royal.table import distance, in_sight

# One resolution under way: its dice and tests, what lasts only a tour, and its chronicle.

# A thing done, as the templates get it.
Deed = dict[str, Any]
_HAMPERED = frozenset({"INI", "ATT", "DEF", "TIR"})


class Arena:
    def __init__(
        self,
        field: Field,
        decor: Iterable[int],
        options: BattleOptions,
        dice: Dice,
        orders: Mapping[int, Order],
        names: Mapping[int, str],
    ) -> None:
        self.field = field
        self.decor = frozenset(decor)
        self.wounds = options.blessures
        self.thresholds = options.seuils
        self.dice = dice
        self.names = names
        self._orders = orders
        # Sets of keys.
        self.stunned: set[int] = set()
        self.charged: set[int] = set()
        self.chargers: set[int] = set()
        self.moved: set[int] = set()
        self.defending: set[int] = set()
        # Whom each set out to charge.
        self.quarry: dict[int, int | None] = {}
        self.controller: Figurine | None = None
        self.chapters: list[dict[str, Any]] = []
        self._noted = len(dice.rolls)

    @property
    def is_decided(self) -> bool:
        return len(self.field.living) < 2

    def order(self, figurine: Figurine) -> Order:
        return self._orders.get(figurine.key) or Order(habits=figurine.habits)

    def value(self, figurine: Figurine, characteristic: str) -> int:
        """Less its penalties."""
        value = figurine.profile.values[characteristic]
        if characteristic not in _HAMPERED:
            return value
        key = figurine.key
        return value - figurine.wound - (key in self.stunned) - (key in self.charged)

    def d6(self) -> int:
        return self.dice.d6().value

    def test(
        self,
        kind: str,
        figurine: Figurine,
        characteristic: str,
        difficulty: int,
        other: Figurine | None = None,
    ) -> bool:
        value, die = self.value(figurine, characteristic), self.d6()
        if characteristic in ("COU", "PEUR") and figurine.can(Ability.BRAVERY):
            die = max(die, self.d6())
        total = value + die
        while die == 6 and total < difficulty:
            die = self.d6()
            total += die
        passed = die != 1 and total >= difficulty
        sums = {"test": characteristic, "value": value, "difficulty": difficulty}
        self.note(kind, figurine, other, passed=passed, **sums)
        return passed

    def ranked(self, figurines: list[Figurine], characteristic: str) -> list[Figurine]:
        """They roll in seat order, which also breaks ties. The best comes first."""
        values = [self.value(figurine, characteristic) for figurine in figurines]
        totals = {f.key: self.d6() + value for f, value in zip(figurines, values, strict=True)}
        scores = [[self.names[key], total] for key, total in totals.items()]
        self.note("ranking", test=characteristic, scores=scores, keys=list(totals))
        return best_first(figurines, lambda figurine: totals[figurine.key])

    def chapter(self, kind: str, **data: Any) -> None:
        self.chapters.append({"kind": kind, "deeds": [], **data})

    def note(
        self, kind: str, who: Figurine | None = None, whom: Figurine | None = None, **data: Any
    ) -> None:
        """A deed takes the dice rolled since the last one."""
        rolls, self._noted = self.dice.rolls[self._noted :], len(self.dice.rolls)
        deed: Deed = {
            "kind": kind,
            "who": who and self.names[who.key],
            "whom": whom and self.names[whom.key],
            "keys": [figurine.key for figurine in (who, whom) if figurine],
            "first_die": rolls[0].number if rolls else None,
            "dice": [roll.value for roll in rolls],
            "faces": [roll.faces for roll in rolls],
        }
        self.chapters[-1]["deeds"].append(deed | data)


def best_first(figurines: Iterable[Figurine], score: Callable[[Figurine], int]) -> list[Figurine]:
    return sorted(figurines, key=lambda figurine: -score(figurine))


# Article 6, the shooting; and what a shot or a blow does once it has landed (article 8).

_DIFFICULTIES = (4, 7, 10)
_STRAYS_UP_TO = 3


def difficulty_of_shot(shooter: Figurine, target: Figurine) -> int | None:
    """None if it is out of range."""
    away = distance(shooter.at, target.at)
    ranges = zip(shooter.profile.weapon[1:], _DIFFICULTIES, strict=True)
    return next((difficulty for reach, difficulty in ranges if away <= reach), None)


def shoot_all(arena: Arena) -> None:
    arena.chapter("shooting")
    shooters = [f for f in arena.field.contenders if arena.order(f).shot is not None]
    for shooter in best_first(shooters, lambda figurine: arena.value(figurine, "INI")):
        aim = arena.order(shooter).shot
        if shooter.alive and aim is not None and not arena.is_decided:
            _shoot(arena, shooter, arena.field.figurine(aim))


def _shoot(arena: Arena, shooter: Figurine, target: Figurine) -> None:
    difficulty = difficulty_of_shot(shooter, target)
    obstacles = {
        "contact": bool(arena.field.in_contact(shooter)),
        "dead": not target.alive,
        "sight": not in_sight(shooter.at, target.at, arena.decor),
        "range": difficulty is None,
    }
    if difficulty is None or any(obstacles.values()):
        arena.note("no_shot", shooter, target, why=next(k for k, met in obstacles.items() if met))
        return
    hurried = shooter.key in arena.moved and not shooter.can(Ability.INSTINCTIVE_SHOT)
    if not arena.test("shot", shooter, "TIR", difficulty + hurried, target):
        return
    if others := arena.field.in_contact(target):
        strays = arena.d6() <= _STRAYS_UP_TO
        target = arena.dice.draw(others).items[0] if strays else target
        arena.note("into_melee", shooter, target, strays=strays)
    wound(arena, shooter, target, shooter.profile.weapon[0])


def wound(arena: Arena, striker: Figurine, victim: Figurine, force: int) -> None:
    if victim.can(Ability.SURVIVAL):
        saved = arena.d6() >= arena.thresholds["instinct de survie"]
        arena.note("survival", victim, striker, passed=saved)
        if saved:
            return
    low, high = sorted((arena.d6(), arena.d6()))
    resistance = victim.profile.values["RES"]
    damage = high + force - resistance
    row = max(row_of(damage) - victim.can(Ability.HARD_BOILED), 0)
    result = Wound.KILLED.label if low == 6 else arena.wounds[row][low - 1]
    if result == STUNNED:
        arena.stunned.add(victim.key)
    elif result in WOUND_NAMED:
        victim.wound = victim.wound.after(WOUND_NAMED[result])
    arena.note(
        "wound",
        striker,
        victim,
        location=None if low == 6 else LOCATIONS[low - 1],
        force=force,
        resistance=resistance,
        damage=damage,
        result=result,
        wound=victim.wound.label,
    )
    if not victim.alive:
        _reward(arena, striker, victim)


def _reward(arena: Arena, killer: Figurine, victim: Figurine) -> None:
    victim.body = True
    arena.field.losses.append(victim.at)
    if killer.key == MERCENAIRE:
        killer.profile = killer.profile.raised("FOR", 1)
        arena.note("fed", killer, victim)
        return
    is_cheaper = victim.profile.values["PA"] < killer.profile.values["PA"]
    killer.spoils[victim.key] = 3 if victim.key == MERCENAIRE else 1 if is_cheaper else 2
    arena.note("earned", killer, victim, points=killer.spoils[victim.key])


# Article 7: the mêlées.


def fight_all(arena: Arena, by_discipline: list[Figurine]) -> None:
    # Control passes before the first blow, though it is told with the mercenaire's mêlée.
    is_handed_over = _hand_over(arena)
    for group in _groups(arena.field, by_discipline):
        arena.chapter("melee", names=[arena.names[figurine.key] for figurine in group])
        if is_handed_over and group[-1].key == MERCENAIRE:
            arena.note("handed_over", arena.controller)
        Melee(arena, group).fight()


def _groups(field: Field, leaders: list[Figurine]) -> list[list[Figurine]]:
    groups, seen = [], set[int]()
    for leader in leaders:
        if leader.key in seen or not leader.alive:
            continue
        keys, pending = {leader.key}, [leader]
        while pending:
            met = [other for other in field.in_contact(pending.pop()) if other.key not in keys]
            keys.update(other.key for other in met)
            pending += met
        seen |= keys
        if len(keys) > 1:
            groups.append([figurine for figurine in field.figurines if figurine.key in keys])
    return groups


def _hand_over(arena: Arena) -> bool:
    """Nobody plays the mercenaire against his own figurine."""
    mercenaire = arena.field.figurine(MERCENAIRE)
    foes = {figurine.key for figurine in arena.field.in_contact(mercenaire)}
    if arena.controller is None or arena.controller.key not in foes:
        return False
    players = arena.field.figurines[:-1]
    place = players.index(arena.controller)
    heirs = [f for f in players[place:] + players[:place] if f.key not in foes]
    arena.controller = min(heirs, key=lambda figurine: not figurine.alive, default=None)
    return True


class Melee:
    def __init__(self, arena: Arena, fighters: list[Figurine]) -> None:
        self.arena = arena
        self.fighters = fighters
        self.attacks: dict[int, int] = {}
        self.defences: dict[int, int] = {}

    def fight(self) -> None:
        arena = self.arena
        for fighter in self.fighters:
            self.attacks[fighter.key], self.defences[fighter.key] = self._dice(fighter)
        shares = [[arena.names[k], self.attacks[k], self.defences[k]] for k in self.attacks]
        arena.note("shares", shares=shares, keys=list(self.attacks))
        ranked = arena.ranked(self.fighters, "INI")
        while any(self.attacks.values()):
            for fighter in ranked:
                if self.attacks[fighter.key]:
                    self.attacks[fighter.key] -= 1
                    if fighter.alive and (target := self._target(fighter)):
                        self._attack(fighter, target)

    def _habits(self, fighter: Figurine) -> Habits:
        if fighter.key != MERCENAIRE:
            return fighter.habits
        habits = self.arena.controller.habits if self.arena.controller else Habits()
        return Habits(posture=habits.posture, cible=habits.mercenaire)

    def _dice(self, fighter: Figurine) -> tuple[int, int]:
        arena, posture = self.arena, self._habits(fighter).posture
        dice = 1 + len(arena.field.in_contact(fighter)) + fighter.can(Ability.BORN_KILLER)
        dice += posture is Posture.ATTACK and fighter.can(Ability.FURY)
        impetus = int(fighter.key in arena.chargers and fighter.can(Ability.BRUTISH_CHARGE))
        if fighter.key in arena.defending:
            return 0, dice + impetus
        shares = {Posture.ATTACK: dice, Posture.BALANCE: (dice + 1) // 2, Posture.DEFENCE: 0}
        return shares[posture] + impetus, dice - shares[posture]

    def _target(self, fighter: Figurine) -> Figurine | None:
        foes = {foe.key: foe for foe in self.arena.field.in_contact(fighter)}
        wishes = (self.arena.quarry.get(fighter.key), self._habits(fighter).cible, *foes)
        return next((foes[key] for key in wishes if key is not None and key in foes), None)

    def _attack(self, fighter: Figurine, target: Figurine) -> None:
        arena = self.arena
        die, value = arena.d6(), arena.value(fighter, "ATT")
        arena.note("attack", fighter, target, value=value, total=die + value, passed=die != 1)
        if die == 1:
            return
        if self.defences[target.key]:
            self.defences[target.key] -= 1
            if arena.test("parry", target, "DEF", die + value, fighter):
                self.attacks[target.key] += target.can(Ability.AMBIDEXTROUS)
                return
        wound(arena, fighter, target, fighter.profile.values["FOR"])
