"""What a game has to say, to whom, and how it says no."""

from enum import StrEnum
from typing import Any, Self

from pydantic import BaseModel, JsonValue

from parsers.moves.reading import Move


class Audience(StrEnum):
    TOPIC = "topic"
    BACKSTAGE = "backstage"  # the topic too, in a game with no `coulisses`
    SENDER = "sender"
    ARBITERS = "arbiters"
    ORGANISERS = "organisers"


class Kind(StrEnum):
    """In the order in which they are sent."""

    RESULT = "result"
    REFUSAL = "refusal"
    SECRET = "secret"
    REMINDER = "reminder"
    ACKNOWLEDGEMENT = "acknowledgement"


class Notice(BaseModel, frozen=True):
    """`data` holds only what `to`, an audience or a member's id, may know.

    `template` is `file#block`. A notice with a `wait` is dropped unsent once that wait ends, and
    the wait's clock allows for it. A later notice in the same `slot` replaces an unsent one.
    """

    to: Audience | int
    kind: Kind
    template: str
    data: dict[str, JsonValue] = {}
    wait: str | None = None
    slot: str | None = None
    # How often the game has used this template, so that phrasings take turns.
    turn: int = 0


class Refusal(Exception):
    """A move that cannot stand. `reason` names a block of `refusals.j2`; `data` goes to it."""

    def __init__(self, reason: str, /, **data: Any) -> None:
        super().__init__(reason)
        self.reason = reason
        self.data = data
        # The move that is refused, and the parts of it that its author is to give again.
        self.move: Move | None = None
        self.faulty: tuple[str, ...] | None = ()

    def about(self, *parts: str) -> Self:
        self.faulty = parts
        return self

    def unmendable(self) -> Self:
        """No other wording of the move would do."""
        self.faulty = None
        return self


class OutOfTurn(Refusal):
    """The open wait takes no such move."""

    def __init__(self, reason: str, /, **data: Any) -> None:
        super().__init__(reason, **data)
        self.unmendable()


class Misdirected(Refusal):
    """A refusal which suggests that a PM was meant for another of its sender's games."""


class WrongChannel(Refusal):
    """A move posted that should have gone by PM, or the reverse."""
