"""Article 5: each figurine moves when its card is drawn, and may heal on a body (article 8)."""

from collections.abc import Collection

from parsers.moves.battle_royal_order import MERCENAIRE, Verb
from service.rules.games.battle_royal.arena import Arena
from service.rules.games.battle_royal.state import Figurine
from service.rules.games.battle_royal.table import (
    BESIDE,
    around,
    distance,
    in_sight,
    name_of,
    route,
)
from service.rules.games.battle_royal.wounds import Wound

_DISENGAGING, _PER_FOE = 4, 2


class Move:
    """One card, drawn."""

    def __init__(self, arena: Arena, figurine: Figurine) -> None:
        self.arena = arena
        self.field = arena.field
        self.figurine = figurine
        self.walk = figurine.profile.mou
        self.run = 2 * self.walk
        self.blocked = arena.decor | {f.at for f in self.field.living if f is not figurine}

    def play(self) -> None:
        arena, figurine = self.arena, self.figurine
        order, foes = arena.order(figurine), self.field.in_contact(figurine)
        target = None if order.target is None else self.field.figurine(order.target)
        had_body = target is not None and target.body
        self._heal()
        if order.verb is Verb.CHARGE:
            arena.quarry[figurine.key] = order.target
        if foes and order.verb is not Verb.DISENGAGE:
            if order.verb not in (Verb.STAY, Verb.CHARGE):
                arena.note("held", figurine)
        elif figurine.key == MERCENAIRE:
            self._hunt()
        elif target and order.verb is Verb.CHARGE:
            if target.alive:
                self._charge(target, otherwise=self.walk)
        elif target and not had_body:
            arena.note("body_gone", figurine, target)
        elif target:
            self._loot(target, order.cell)
        elif order.cell is not None and (not foes or self._breaks_off(len(foes))):
            running = order.verb is Verb.RUN
            way = self._route({order.cell}, order.cell)
            self._follow(way, self.run if running else self.walk, "ran" if running else "walked")

    def _breaks_off(self, foes: int) -> bool:
        if self.arena.test("disengage", self.figurine, "INI", _DISENGAGING + _PER_FOE * foes):
            return True
        self.arena.defending.add(self.figurine.key)
        return False

    def _hunt(self) -> None:
        controller, others = self.arena.controller, self.field.contenders
        choice = controller.habits.mercenaire if controller else None
        prey = next((f for f in others if f.key == choice and self._reaches(f)), None)
        prey = prey or min(others, key=lambda other: distance(other.at, self.figurine.at))
        self.arena.quarry[MERCENAIRE] = prey.key
        self._charge(prey, otherwise=self.run)

    def _reaches(self, target: Figurine, way: dict[int, int] | None = None) -> bool:
        end, cost = next(reversed((way or self._route(BESIDE[target.at], target.at)).items()))
        return end in BESIDE[target.at] and cost <= self.run

    def _charge(self, target: Figurine, otherwise: float) -> None:
        arena, figurine = self.arena, self.figurine
        way = self._route(BESIDE[target.at], target.at)
        if not self._reaches(target, way):
            self._follow(way, otherwise, "fell_short", target)
        elif not in_sight(figurine.at, target.at, arena.decor):
            self._follow(way, self.run, "engaged", target)
        elif self._dares("dares", figurine, target):
            self._follow(way, self.run, "charged", target)
            arena.chargers.add(figurine.key)
            arena.charged.add(target.key)
            if not self._dares("stands", target, figurine):
                arena.defending.add(target.key)

    def _dares(self, kind: str, figurine: Figurine, other: Figurine) -> bool:
        fear, own = other.profile.values.get("PEUR", 0), figurine.profile.values.get("PEUR")
        if fear <= max(figurine.braved, own or 0):
            return True
        if passed := self.arena.test(kind, figurine, "COU" if own is None else "PEUR", fear, other):
            figurine.braved = fear
        return passed

    def _loot(self, body: Figurine, onward: int | None) -> None:
        way = self._route(around(body.at), body.at)
        spent = self._follow(way, self.run, "looted", body)
        if onward is not None and self.figurine.at == next(reversed(way)):
            self._follow(self._route({onward}, onward), self.run - spent, "went_on")

    def _route(self, goals: Collection[int], aim: int) -> dict[int, int]:
        return route(self.figurine.at, goals, aim, self.blocked)

    def _follow(
        self, way: dict[int, int], reach: float, kind: str, whom: Figurine | None = None
    ) -> int:
        """Step along while the centimetres last, and return those spent."""
        figurine = self.figurine
        start, *steps = (cell for cell, cost in way.items() if cost <= reach)
        if steps:
            self.arena.moved.add(figurine.key)
            self.field.moves.append((start, steps[-1]))
            self.arena.note(kind, figurine, whom, start=name_of(start), to=name_of(steps[-1]))
        for cell in steps:
            figurine.cell = cell
            self._heal()
        return way[figurine.at]

    def _heal(self) -> None:
        arena, figurine = self.arena, self.figurine
        if not figurine.wound or arena.order(figurine).leaves_body:
            return
        near = around(figurine.at)
        for body in self.field.figurines:
            at_hand = body.body and body.cell in near and body.key not in figurine.spurned
            if at_hand and figurine.wound and not self._is_contested(body):
                figurine.wound, body.body = Wound(figurine.wound - 1), False
                arena.note("healed", figurine, body, wound=figurine.wound.label)

    def _is_contested(self, body: Figurine) -> bool:
        near = around(body.at)
        rivals = (f for f in self.field.living if f is not self.figurine and f.cell in near)
        return any(not self.arena.order(rival).leaves_body for rival in rivals)
