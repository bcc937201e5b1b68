"""Two pieces fight: each owner's mise plus two dice, as near to 21 as can be."""

from collections.abc import Sequence

from pydantic import BaseModel

from service.rules.core.dice import Dice, Roll

LIMIT = 21
MISES = range(1, 11)
DEFAULT_MISE = 9


class Hand(BaseModel, frozen=True):
    mise: int
    rolls: tuple[Roll, Roll]
    total: int

    @property
    def worth(self) -> int:
        return self.total if self.total <= LIMIT else 0


def blackjack(mises: Sequence[int], dice: Dice) -> tuple[int, list[list[Hand]]]:
    """The winner's place among the two `mises`, and each deal that it took."""
    deals = []
    while True:
        first, second = deal = [_hand(mise, dice) for mise in mises]
        deals.append(deal)
        if first.worth != second.worth:
            return int(second.worth > first.worth), deals


def _hand(mise: int, dice: Dice) -> Hand:
    rolls = dice.d6(), dice.d6()
    return Hand(mise=mise, rolls=rolls, total=mise + sum(roll.value for roll in rolls))
