"""Legal moves for a player: shown in refusals and help, and played by simulated players."""

from collections.abc import Collection, Mapping, Sequence
from random import Random

from parsers.moves.battle_royal_order import MERCENAIRE
from service.rules.core.waits import Example
from service.rules.games.battle_royal.blows import difficulty_of_shot
from service.rules.games.battle_royal.gains import abilities_within_reach
from service.rules.games.battle_royal.profiles import Profile
from service.rules.games.battle_royal.state import Field, Figurine
from service.rules.games.battle_royal.table import (
    BESIDE,
    CELLS,
    CENTRE,
    distance,
    in_sight,
    name_of,
)

_ROOM, _ROOM_PER_FIGURINE = 20, 1.5
_FAIR_SHOT = 7
_GIVEN_NAMES = ("Brise-Fer", "Trompe-la-Mort", "Dernier-Debout", "Fauche-Dru")


def sign_up(roster: Sequence[Profile], pick: Random) -> Example:
    text = f"Je m’inscris avec {pick.choice(roster).written}"
    return Example("Pour vous inscrire", text, private=False)


def starting_cell(field: Field, decor: Collection[int], pick: Random) -> Example:
    """A small company keeps near the middle, so as to meet soon."""
    free = [cell for cell in CELLS if cell not in decor and cell != CENTRE]
    room = _ROOM + _ROOM_PER_FIGURINE * len(field.figurines)
    cell = pick.choice([cell for cell in free if distance(cell, CENTRE) <= room] or free)
    return Example("Pour votre case de départ", f"En {name_of(cell)}", private=True)


def legacy(pick: Random) -> Example:
    text = f"Je le nomme {pick.choice(_GIVEN_NAMES)}, et il redouble"
    return Example("Pour votre figurine victorieuse", text, private=False)


def order(
    figurine: Figurine, field: Field, decor: Collection[int], names: Mapping[int, str], pick: Random
) -> Example:
    """It goes for the nearest."""
    parts = [_move(figurine, field, decor, names, pick)]
    parts.append(f"posture : {pick.choice(('attaque', 'attaque', 'attaque', 'équilibre'))}")
    rivals = [other for other in field.contenders if other is not figurine]
    if rivals and field.figurine(MERCENAIRE).alive and pick.random() < 0.3:
        parts.append(f"mercenaire : {names[pick.choice(rivals).key]}")
    if (abilities := abilities_within_reach(figurine, field)) and pick.random() < 0.5:
        parts.append(f"compétence : {pick.choice(abilities)}")
    elif figurine.points:
        parts.append(f"gains : {pick.choice(('FOR', 'RES', 'ATT', 'DEF'))} +{figurine.points}")
    return Example("Pour le tour", ", ".join(parts), private=True)


def _move(
    figurine: Figurine, field: Field, decor: Collection[int], names: Mapping[int, str], pick: Random
) -> str:
    def away(other: Figurine) -> float:
        return distance(figurine.at, other.at)

    if foes := field.in_contact(figurine):
        ways_out = [cell for cell in BESIDE[figurine.at] if cell not in decor]
        if figurine.wound and pick.random() < 0.1:
            farthest = max(ways_out, key=lambda cell: distance(cell, foes[0].at))
            return f"Je me désengage en {name_of(farthest)}"
        return f"Je ne bouge pas, cible : {names[max(foes, key=lambda foe: foe.wound).key]}"
    run = 2 * figurine.profile.mou
    bodies = [f for f in field.figurines if f.body and f.key not in figurine.spurned]
    bodies = [body for body in bodies if away(body) <= run]
    if figurine.wound and bodies and pick.random() < 0.6:
        return f"Je pille {names[min(bodies, key=away).key]}"
    prey = min((other for other in field.living if other is not figurine), key=away)
    if figurine.profile.weapon and in_sight(figurine.at, prey.at, decor):
        difficulty = difficulty_of_shot(figurine, prey)
        if difficulty and difficulty <= _FAIR_SHOT:
            return f"Je tire sur {names[prey.key]}"
    if away(prey) <= run + figurine.profile.mou:
        return f"Je charge {names[prey.key]}"
    return f"Je cours en {name_of(prey.at)}"
