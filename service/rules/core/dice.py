"""Dice that anyone can check once the seed is out. docs/dice.md gives the method."""

import hashlib
import hmac
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from typing import Generic, TypeVar

from pydantic import BaseModel

from parsers.errors import Explained, _

T = TypeVar("T")
_DIGESTS = 2**256


class OutOfDice(Explained):
    pass


class Roll(BaseModel, frozen=True):
    number: int
    faces: int
    value: int


@dataclass(frozen=True)
class Draw(Generic[T]):
    items: list[T]
    rolls: list[Roll]


def fingerprint(seed: str) -> str:
    return hashlib.sha256(seed.encode()).hexdigest()


def derive(seed: str, message: str) -> bytes:
    return hmac.digest(seed.encode(), message.encode(), "sha256")


def value_of(seed: str, number: int, faces: int) -> int:
    # Digests past the last whole multiple of `faces` would favour the low faces.
    fair = _DIGESTS - _DIGESTS % faces
    messages = (f"{number}.{retry}" if retry else str(number) for retry in count())
    digests = (int.from_bytes(derive(seed, message)) for message in messages)
    return next(digest for digest in digests if digest < fair) % faces + 1


class Dice:
    """Rolls on from `rolled`, the number of rolls that the game has already made."""

    def __init__(self, seed: str, rolled: int) -> None:
        self._seed = seed
        self._rolled = rolled
        self.rolls: list[Roll] = []
        # Rolled already, for what is now being done over: each serves again before any new one.
        self.again: list[Roll] = []
        self.fresh: list[Roll] = []

    @property
    def fingerprint(self) -> str:
        return fingerprint(self._seed)

    def d6(self) -> Roll:
        return self.die(6)

    def draw(self, candidates: Sequence[T], wanted: int = 1) -> Draw[T]:
        """Each roll picks one of those that are left, counted in their order."""
        left, drawn, first = list(candidates), list[T](), len(self.rolls)
        while left and len(drawn) < wanted:
            drawn.append(left.pop(self._pick(len(left))))
        return Draw(drawn, self.rolls[first:])

    def shuffle(self, candidates: Sequence[T]) -> Draw[T]:
        return self.draw(candidates, len(candidates))

    def _pick(self, among: int) -> int:
        return self.die(among).value - 1 if among > 1 else 0

    def die(self, faces: int) -> Roll:
        if roll := next((roll for roll in self.again if roll.faces == faces), None):
            self.again.remove(roll)
        else:
            number = self._rolled + len(self.fresh) + 1
            roll = Roll(number=number, faces=faces, value=self._value(number, faces))
            self.fresh.append(roll)
        self.rolls.append(roll)
        return roll

    def _value(self, number: int, faces: int) -> int:
        return value_of(self._seed, number, faces)


class ScriptedDice(Dice):
    """A scenario's dice: each die is given, and a draw takes the first candidates."""

    def __init__(self, script: Sequence[int], rolled: int) -> None:
        super().__init__("", rolled)
        self._script = script

    def _pick(self, among: int) -> int:
        return 0

    def _value(self, number: int, faces: int) -> int:
        if number > len(self._script):
            raise OutOfDice(
                _("dice: the game needs a die number {number}; add it to the list.", number=number)
            )
        if (value := self._script[number - 1]) > faces:
            raise OutOfDice(
                _(
                    "dice: number {number} is for a die of {faces} faces.",
                    number=number,
                    faces=faces,
                )
            )
        return value
