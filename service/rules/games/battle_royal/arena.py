"""One resolution under way: its dice and tests, what lasts only a tour, and its chronicle."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from parsers.moves.figurines import Ability
from service.rules.core.dice import Dice
from service.rules.games.battle_royal.state import Field, Figurine, Order
from service.rules.games.battle_royal.wounds import WoundTable

# A thing done, as the templates get it.
Deed = dict[str, Any]
_HAMPERED = frozenset({"INI", "ATT", "DEF", "TIR"})


class Arena:
    def __init__(
        self,
        field: Field,
        decor: Iterable[int],
        wounds: WoundTable,
        dice: Dice,
        orders: Mapping[int, Order],
        names: Mapping[int, str],
    ) -> None:
        self.field = field
        self.decor = frozenset(decor)
        self.wounds = wounds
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
