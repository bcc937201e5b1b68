"""A record, opened: its game, its clocks, and what one event has made it do and say so far."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from functools import cache, cached_property
from random import Random
from typing import Any

from parsers.moves.commands import Command
from service.rules.catalog import stored_type
from service.rules.core.clocks import Clocks
from service.rules.core.dice import Dice, Roll, ScriptedDice
from service.rules.core.game import AnyGame
from service.rules.core.history.actions import Action
from service.rules.core.history.deeds import Checkpoint, Deed, History, Inputs, digest_of
from service.rules.core.history.performing import performed
from service.rules.core.notices import Notice, Refusal
from service.rules.core.record import Record
from service.rules.core.surroundings import NOWHERE, Surroundings
from service.rules.core.waits import Example
from service.versions import upgraded


class OpenRecord:
    """Works on its own copy of the record. `script` stands in for the dice in a scenario."""

    def __init__(
        self, record: Record, script: Sequence[int] | None = None, around: Surroundings = NOWHERE
    ) -> None:
        self.notices: list[Notice] = []
        self.rolls: list[Roll] = []
        self.remedies: list[Command] = []
        self.refused_parts: list[Refusal] = []
        # The digests of earlier notices that no longer hold.
        self.withdrawn: list[str] = []
        self.history = History(cache(around.history))
        self._script = script
        self._around = around
        self._type = stored_type(record.game)
        self._options = self._type.options_type.model_validate(record.options)
        self.record = _copy(record)
        self.take_state(record.state, record.state_version)

    @cached_property
    def game(self) -> AnyGame:
        """To look at and to speak with. Only `do` changes it, and leaves this one out of date."""
        record = self.record
        dice = (
            Dice(record.seeds[-1].value, record.rolled)
            if self._script is None
            else ScriptedDice(self._script, record.rolled)
        )
        state = self._type.state_type.model_validate(record.state)
        return self._type(self._options, state, dice, self._around, self.notices)

    @property
    def clocks(self) -> Clocks:
        return Clocks(self.record, self._options, self.game.waits())

    def take_state(self, state: dict[str, Any], version: int) -> None:
        self.record.state = upgraded(state, version, self._type.upgrades)
        self.record.state_version = len(self._type.upgrades) + 1
        self.refresh()

    def refresh(self) -> None:
        vars(self).pop("game", None)

    @contextmanager
    def all_or_nothing(self, *, keep: bool = True) -> Iterator[None]:
        """Keep what the block did, unless it raises or is only a trial."""
        record, amendment = _copy(self.record), self.history.amendment
        lists: list[list[Any]] = [self.notices, self.rolls, self.remedies, self.withdrawn]
        copies, is_kept = [list(items) for items in lists], False
        try:
            yield
            is_kept = keep
        finally:
            if not is_kept:
                self.record, self.history.amendment = record, amendment
                for items, copy in zip(lists, copies, strict=True):
                    items[:] = copy
                self.refresh()

    def next_moment(self) -> int:
        self.record.moment += 1
        return self.record.moment

    def do(self, action: Action, time: datetime, supplies: Inputs | None = None) -> Deed | None:
        """None if it comes to nothing. Then, or if it is refused, nothing has changed."""
        moment = self.record.moment + 1
        deed = Deed(action=action, time=time, moment=moment, supplies=supplies or Inputs())
        if done := self.perform(deed):
            self.record.moment = moment
        return done

    def perform(self, deed: Deed) -> Deed | None:
        """Do a deed with its supplies, and add it to the history as it has now come out."""
        game, record, spoken = self.game, self.record, len(self.notices)
        phase, done = game.phase, None
        try:
            done = performed(game, deed)
        finally:
            self.refused_parts += game.refused_parts
            self.refresh()
            if done is None:
                del self.notices[spoken:]
        if done is None:
            return None
        done.told = [digest_of(notice) for notice in self.notices[spoken:]]
        if phase != record.kept_phase:
            done.before = Checkpoint(state=record.state, version=record.state_version, phase=phase)
        record.state, record.kept_phase = game.state.model_dump(mode="json"), phase
        record.rolled += len(game.dice.fresh)
        self.rolls += game.dice.fresh
        self.history.add(done)
        return done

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
