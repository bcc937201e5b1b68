"""Single elimination: who meets whom, round after round."""

from collections.abc import Sequence
from datetime import datetime
from typing import Generic, TypeVar

from pydantic import BaseModel


class Side(BaseModel):
    """A fighter within one match. Whatever must end with the match is kept here."""

    seat: int
    misses: int = 0
    keeps_order: bool = False
    ordered_at: datetime | None = None
    # For the open bout. Each game narrows it to its own kind of order.
    order: BaseModel | None = None


SideT = TypeVar("SideT", bound=Side)


class Match(BaseModel, Generic[SideT]):
    """One with no `sides` is an empty place that met another, and passes it on."""

    number: int
    sides: list[SideT]
    bout: int = 1
    wait: str = ""
    over: bool = False
    winner: int | None = None

    def side_of(self, seat: int) -> SideT | None:
        return next((side for side in self.sides if side.seat == seat), None)

    def facing(self, side: SideT) -> SideT:
        return next(other for other in self.sides if other.seat != side.seat)


class Round(BaseModel, Generic[SideT]):
    byes: list[int]
    matches: list[Match[SideT]]

    @property
    def next_list(self) -> list[int | None]:
        return [*self.byes, *(match.winner for match in self.matches)]


def pair_up(places: Sequence[int | None]) -> tuple[list[int], list[tuple[int, ...]]]:
    """A round's byes and pairs. The first places sit out, so that a power of two is left."""
    sitting_out = (1 << (len(places) - 1).bit_length()) - len(places)
    byes = [place for place in places[:sitting_out] if place is not None]
    pairs = []
    for index in range(sitting_out, len(places), 2):
        pair = tuple(place for place in places[index : index + 2] if place is not None)
        if len(pair) == 1:
            byes += pair
        else:
            pairs.append(pair)
    return byes, pairs


def round_name(places_left: int) -> str:
    """`places_left` counts those that remain after the round."""
    names = {1: "Finale", 2: "Demi-finales", 4: "Quarts de finale", 8: "Huitièmes de finale"}
    return names.get(places_left, f"Tour de {2 * places_left}")
