"""From what a player wrote to an order that he may give."""

from collections.abc import Collection, Mapping, Sequence
from random import Random

from parsers.moves import battle_royal_order
from parsers.moves.battle_royal_order import MERCENAIRE, TO_A_CELL, Act, Verb
from service.rules.core.notices import Refusal
from service.rules.core.waits import Example
from service.rules.games.battle_royal.combat import difficulty_of_shot
from service.rules.games.battle_royal.profiles import Profile
from service.rules.games.battle_royal.state import Field, Figurine, Habits, Order
from service.rules.games.battle_royal.table import (
    BESIDE,
    CELL_NAMED,
    CELLS,
    CENTRE,
    distance,
    in_sight,
    name_of,
    route,
)
from service.rules.games.battle_royal.tour import abilities_within_reach, checked_gains

_NO_MOVE = (Verb.SHOOT, Verb.MARK, Verb.SEND)


class OrderCheck:
    def __init__(
        self, figurine: Figurine, field: Field, decor: Collection[int], names: Mapping[int, str]
    ) -> None:
        self.figurine = figurine
        self.field = field
        self.decor = decor
        self.names = names

    def order_of(self, move: battle_royal_order.Order) -> Order:
        if move.flaw in ("choice", "posture"):
            raise Refusal("order_unclear", doubt=move.flaw)
        moves = [act for act in move.acts if act.verb not in _NO_MOVE]
        if len(moves) > 1 and not self._says_the_same(moves):
            raise Refusal("two_moves")
        act, shot = moves[0] if moves else Act(Verb.STAY), _only(move, Verb.SHOOT)
        gains, trades = checked_gains(move, self.figurine, self.field)
        if self.field.tour == 0:
            if act.verb not in (Verb.PLACE, Verb.GO) or shot or move.leaves_body:
                raise Refusal("starting_cell_awaited")
            return Order(verb=Verb.PLACE, cell=self._cell(act), habits=self._habits(move))
        cell = self._cell(act) if act.cell or act.verb in TO_A_CELL else None
        verb = self._verb(act, cell, shoots=shot is not None)
        if shot and not self.figurine.profile.weapon:
            raise Refusal("cannot_shoot")
        if shot and verb not in (Verb.STAY, Verb.WALK):
            raise Refusal("shot_on_the_move")
        aims = verb in (Verb.CHARGE, Verb.LOOT)
        return Order(
            verb=verb,
            cell=None if verb is Verb.STAY else cell,
            target=self._target(act) if aims else None,
            shot=self._target(shot) if shot else None,
            habits=self._habits(move),
            leaves_body=move.leaves_body,
            gains=gains,
            trades=trades,
        )

    @staticmethod
    def _says_the_same(moves: list[Act]) -> bool:
        """`Je charge Mahaut et j'attaque Mahaut`"""
        targets = {act.target.keys if act.target else () for act in moves}
        return len(targets) == 1 and {act.verb for act in moves} <= {Verb.CHARGE, Verb.ATTACK}

    def _verb(self, act: Act, cell: int | None, *, shoots: bool) -> Verb:
        """A vague verb stands only where it can mean one thing."""
        figurine = self.figurine
        if act.verb is Verb.ATTACK:
            if figurine.profile.weapon and not self.field.in_contact(figurine):
                raise Refusal("charge_or_shot")
            return Verb.CHARGE
        if act.verb is Verb.STAY and cell not in (None, figurine.cell):
            raise Refusal("not_there", cell=act.cell)
        if cell is None or act.verb not in (Verb.GO, Verb.PLACE):
            return act.verb
        cost = max(route(figurine.at, {cell}, cell, self.decor).values())
        if act.verb is Verb.PLACE or (cost > figurine.profile.mou and not shoots):
            raise Refusal("pace_missing", cell=act.cell)
        return Verb.WALK

    def _cell(self, act: Act) -> int:
        if act.cell is None:
            raise Refusal("cell_missing", verb=act.verb)
        if act.cell not in CELL_NAMED:
            raise Refusal("off_the_table", cell=act.cell[:8])
        if CELL_NAMED[act.cell] in self.decor:
            raise Refusal("in_decor", cell=act.cell)
        return CELL_NAMED[act.cell]

    def _target(self, act: Act) -> int:
        named = act.target
        if named is None or not named.keys:
            raise Refusal("target_unknown", written=named.written if named else "", verb=act.verb)
        if named.key is None:
            fitting = [self.names[key] for key in named.keys]
            raise Refusal("ambiguous_name", written=named.written, fitting=fitting)
        target, name = self.field.figurine(named.key), self.names[named.key]
        if target is self.figurine or (act.verb is Verb.SEND and target.key == MERCENAIRE):
            raise Refusal("own_target", mercenaire=target.key == MERCENAIRE)
        if act.verb is Verb.LOOT and not target.body:
            raise Refusal("no_body", name=name, alive=target.alive)
        if act.verb is not Verb.LOOT and not target.alive:
            raise Refusal("target_dead", name=name)
        return target.key

    def _habits(self, move: battle_royal_order.Order) -> Habits:
        if len(move.postures) > 1:
            raise Refusal("two_postures", postures=move.postures)
        changes: dict[str, object] = {"posture": move.postures[0]} if move.postures else {}
        for habit, verb in (("cible", Verb.MARK), ("mercenaire", Verb.SEND)):
            if act := _only(move, verb):
                changes[habit] = self._target(act) if act.target else None
        return self.figurine.habits.model_copy(update=changes)


def _only(move: battle_royal_order.Order, verb: Verb) -> Act | None:
    acts = {act.target and act.target.keys: act for act in move.acts if act.verb is verb}
    if len(acts) > 1:
        raise Refusal("two_targets", verb=verb)
    return next(iter(acts.values()), None)


# Legal moves for a player: shown in refusals and help, and played by simulated players.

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
