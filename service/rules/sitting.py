"""A record, opened: its game, its clocks, and what one event has made it say so far."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from functools import cached_property
from random import Random
from typing import Any

from service.rules.catalog import stored_type
from service.rules.clocks import Clocks
from service.rules.dice import Dice, Roll, ScriptedDice
from service.rules.game import AnyGame
from service.rules.notices import Notice
from service.rules.record import Record
from service.rules.surroundings import NOWHERE, Surroundings
from service.rules.waits import Example
from service.versions import upgraded


class Sitting:
    """Works on its own copy of the record. `script` stands in for the dice in a scenario."""

    def __init__(
        self, record: Record, script: Sequence[int] | None = None, around: Surroundings = NOWHERE
    ) -> None:
        self.notices: list[Notice] = []
        self.rolls: list[Roll] = []
        self.remedies: list[str] = []
        self._script = script
        self._around = around
        self._type = stored_type(record.game)
        self._options = self._type.options_type.model_validate(record.options)
        self.record = _copy(record)
        self.record.state = upgraded(record.state, record.state_version, self._type.upgrades)
        self.record.state_version = len(self._type.upgrades) + 1

    @cached_property
    def game(self) -> AnyGame:
        record = self.record
        dice = (
            Dice(record.seeds[-1].value, record.rolled)
            if self._script is None
            else ScriptedDice(self._script, record.rolled)
        )
        state = self._type.state_type.model_validate(record.state)
        return self._type(self._options, state, dice, self._around)

    @property
    def clocks(self) -> Clocks:
        return Clocks(self.record, self._options, self.game.waits())

    @contextmanager
    def all_or_nothing(self) -> Iterator[AnyGame]:
        """Keep what the block did to the game and the record, unless it raises."""
        before, game = _copy(self.record), self.game
        try:
            yield game
        except BaseException:
            self.record = before
            raise
        else:
            self.record.state = game.state.model_dump(mode="json")
            self.record.rolled += len(game.dice.rolls)
            self.rolls += game.dice.rolls
            self.notices += game.notices
        finally:
            del self.game

    def examples(self, member: int) -> list[Example]:
        if self.record.is_arbiter(member):
            return []
        return self.game.examples(member, Random(member))

    def awaited(self, now: datetime) -> list[dict[str, Any]]:
        """Who is awaited for what, and until when: never what they sent."""
        clocks = self.clocks
        return [
            {
                "label": wait.label,
                "ending": wait.ending.name.lower(),
                "awaited": [self.game.seat(key).name for key in wait.awaited],
                "deadline": clocks.deadline(wait, now).isoformat(),
                "paused": self.record.paused_at is not None,
            }
            for wait, _ in clocks.running
        ]


def _copy(record: Record) -> Record:
    """`state` is replaced, never changed in place; of the other parts, only timers can change."""
    copy = record.model_copy()
    for name, value in record:
        if isinstance(value, list | dict) and name not in ("state", "options"):
            setattr(copy, name, value.copy())
    copy.timers = {wait: timer.model_copy() for wait, timer in record.timers.items()}
    return copy
