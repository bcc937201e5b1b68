"""Article 6, the shooting; and what a shot or a blow does once it has landed (article 8)."""

from parsers.moves.battle_royal_order import MERCENAIRE
from parsers.moves.figurines import Ability
from service.rules.games.battle_royal.arena import Arena, best_first
from service.rules.games.battle_royal.state import Figurine
from service.rules.games.battle_royal.table import distance, in_sight
from service.rules.games.battle_royal.wounds import LOCATIONS, STUNNED, WOUND_NAMED, Wound, row_of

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
        saved = arena.d6() == 6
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
