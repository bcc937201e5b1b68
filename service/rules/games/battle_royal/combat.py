"""Article 7: the mêlées."""

from parsers.moves.battle_royal_order import MERCENAIRE, Posture
from parsers.moves.figurines import Ability
from service.rules.games.battle_royal.arena import Arena
from service.rules.games.battle_royal.blows import wound
from service.rules.games.battle_royal.state import Field, Figurine, Habits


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
