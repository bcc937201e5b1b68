"""A tour, from the gains to the régénération."""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import cycle

from parsers.moves import battle_royal_order
from parsers.moves.battle_royal_order import MERCENAIRE, Verb
from parsers.moves.figurines import Ability
from service.rules.core.notices import Refusal
from service.rules.games.battle_royal.combat import Arena, fight_all, shoot_all
from service.rules.games.battle_royal.profiles import Wound
from service.rules.games.battle_royal.state import Field, Figurine, Order
from service.rules.games.battle_royal.table import (
    BESIDE,
    around,
    distance,
    in_sight,
    name_of,
    route,
)

# Article 5: each figurine moves when its card is drawn, and may heal on a body (article 8).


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
        needed = self.arena.thresholds
        difficulty = needed["désengagement"] + needed["par figurine au contact"] * foes
        if self.arena.test("disengage", self.figurine, "INI", difficulty):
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


# Articles 8 and 9: the points of a kill, or the victim's ability in their place.

_FROM_A_REDOUBLANT = 2


def checked_gains(
    move: battle_royal_order.Order, figurine: Figurine, field: Field
) -> tuple[dict[str, int], dict[Ability, int]]:
    """The points by characteristic, and the victim of each ability."""
    if (move.gains or move.abilities or move.flaw) and not figurine.spoils:
        raise Refusal("nothing_earned").about("gains", "abilities")
    if move.flaw or (len(move.gains) > 1 and any(n is None for _, n in move.gains)):
        raise Refusal("gains_unclear")
    trades = _trades(move.abilities, figurine, field)
    left = _points_left(figurine, trades)
    points = Counter[str]()
    for name, written in move.gains:
        count = max(left, 1) if written is None else written
        if count < 1 or count % 1:
            raise Refusal("gains_unclear")
        if not figurine.profile.has(name):
            raise Refusal("no_such_characteristic", name=name)
        points[name] += int(count)
    if points.total() > left:
        raise Refusal("gains_unearned", asked=points.total(), left=left, traded=bool(trades))
    return dict(points), trades


def spend(figurine: Figurine, order: Order) -> dict[str, int]:
    """What the order leaves unspent goes to FOR. Returns the points by characteristic."""
    gains = Counter(order.gains)
    gains += Counter(FOR=_points_left(figurine, order.trades) - gains.total())
    for name, points in gains.items():
        figurine.profile = figurine.profile.raised(name, points)
    figurine.profile = figurine.profile.taught(*order.trades)
    figurine.spurned += dict.fromkeys(order.trades.values())
    figurine.spoils = {}
    return dict(gains)


def abilities_within_reach(figurine: Figurine, field: Field) -> list[Ability]:
    theirs = (a for key in figurine.spoils for a in field.figurine(key).profile.abilities)
    return [ability for ability in dict.fromkeys(theirs) if not figurine.can(ability)]


def _points_left(figurine: Figurine, trades: dict[Ability, int]) -> int:
    return sum(points for key, points in figurine.spoils.items() if key not in trades.values())


def _trades(abilities: Sequence[Ability], figurine: Figurine, field: Field) -> dict[Ability, int]:
    trades: dict[Ability, int] = {}
    for ability in abilities:
        if figurine.can(ability):
            raise Refusal("ability_already_known", ability=ability)
        victims = [victim for victim in map(field.figurine, figurine.spoils) if victim.can(ability)]
        if not victims:
            offered = abilities_within_reach(figurine, field)
            raise Refusal("ability_unearned", ability=ability, offered=offered)
        taken = Counter(trades.values())
        left = [
            victim
            for victim in victims
            if taken[victim.key] < (_FROM_A_REDOUBLANT if victim.profile.redoublant else 1)
        ]
        if not left:
            raise Refusal("too_many_abilities")
        trades[ability] = left[0].key
    return trades


# A tour, from the gains to the régénération.


def play_tour(arena: Arena) -> None:
    arena.field.moves, arena.field.losses = [], []
    _take_gains(arena)
    arena.chapter("movement")
    by_discipline = arena.ranked(arena.field.contenders, "DIS")
    _draw_cards(arena, by_discipline[0])
    shoot_all(arena)
    fight_all(arena, by_discipline)
    if not arena.is_decided:
        _regenerate(arena)


def _take_gains(arena: Arena) -> None:
    arena.chapter("gains")
    for figurine in arena.field.contenders:
        order = arena.order(figurine)
        figurine.habits = order.habits
        if figurine.spoils:
            gains = spend(figurine, order)
            arena.note("gained", figurine, gains=gains, abilities=list(order.trades))


def _draw_cards(arena: Arena, first: Figurine) -> None:
    players = arena.field.contenders
    place = players.index(first)
    cards = arena.dice.shuffle(arena.field.living).items
    arena.note("cards", first, keys=[])
    for card, drawer in zip(cards, cycle(players[place:] + players[:place])):
        if card.key == MERCENAIRE:
            arena.controller = drawer
            arena.note("controls", drawer)
        Move(arena, card).play()


def _regenerate(arena: Arena) -> None:
    arena.chapter("upkeep")
    for figurine in arena.field.living:
        if figurine.wound and figurine.can(Ability.REGENERATION):
            healed = arena.d6() >= arena.thresholds["régénération"]
            figurine.wound = Wound(figurine.wound - healed)
            arena.note("regeneration", figurine, passed=healed, wound=figurine.wound.label)
