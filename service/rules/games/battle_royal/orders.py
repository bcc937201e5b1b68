"""From what a player wrote to an order that he may give."""

from collections.abc import Collection, Mapping

from parsers.moves import battle_royal_order
from parsers.moves.battle_royal_order import MERCENAIRE, TO_A_CELL, Act, Verb
from service.rules.core.notices import Refusal
from service.rules.games.battle_royal.gains import checked_gains
from service.rules.games.battle_royal.state import Field, Figurine, Habits, Order
from service.rules.games.battle_royal.table import CELL_NAMED, route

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
