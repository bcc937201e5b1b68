"""What a game may call on: finding its players, speaking, and taking a move part by part."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

from pydantic_core import to_jsonable_python

from parsers.french.names import Named, Names
from service.rules.core.dice import Dice
from service.rules.core.notices import Audience, Kind, Misdirected, Notice, Refusal
from service.rules.core.options import Options
from service.rules.core.state import SeatT, Stage, StateT
from service.rules.core.surroundings import Surroundings
from service.rules.core.waits import Turning

OptionsT = TypeVar("OptionsT", bound=Options)
SERIAL = "serial"


class Toolkit(Generic[OptionsT, StateT, SeatT]):
    def __init__(
        self,
        options: OptionsT,
        state: StateT,
        dice: Dice,
        around: Surroundings,
        notices: list[Notice],
    ) -> None:
        self.options = options
        self.state = state
        self.dice = dice
        self.around = around
        self.notices = notices
        self.refused_parts: list[Refusal] = []
        # For the history. A game sets `turning` where it ends a wait with no result, and adds to
        # `ousted` whoever it puts out for his silence.
        self.turning = Turning.RESULT
        self.ousted: list[SeatT] = []
        self.counts: dict[str, list[int]] = {}
        self.counts_again: dict[str, list[int]] = {}

    @property
    def seats(self) -> list[SeatT]:
        return self.state.seats

    def seat(self, key: int) -> SeatT:
        return next(seat for seat in self.seats if seat.key == key)

    def seat_of(self, member: int) -> SeatT | None:
        return next((seat for seat in self.seats if seat.member == member), None)

    @property
    def names(self) -> Names:
        former = {s.key: s.former_names[-1] for s in self.seats if s.former_names}
        styles = {s.key: s.announced_as for s in self.seats if s.announced_as}
        return Names({s.key: s.name for s in self.seats}, Names(former, Names(styles)))

    def seat_named(self, name: str | Named) -> SeatT:
        named = self.names.named(name) if isinstance(name, str) else name
        if named.key is not None:
            return self.seat(named.key)
        if named.keys:
            fitting = [self.seat(key).name for key in named.keys]
            raise Refusal("ambiguous_name", written=named.written, fitting=fitting).about("names")
        players = [seat.name for seat in self.seats]
        raise Misdirected("unknown_name", written=named.written, players=players)

    def player_named(self, name: str | Named) -> SeatT:
        """The same, for one who must still be in play."""
        seat = self.seat_named(name)
        if not seat.in_play:
            raise Refusal("already_out", name=seat.name)
        return seat

    def finish(self) -> None:
        self.state.stage = Stage.OVER

    def cancel(self, block: str = "cancelled") -> None:
        self.state.void = True
        self.finish()
        self.announce(block)

    def next_serial(self) -> int:
        """A number that nothing else in the game has."""
        if not self.counts_again.get(SERIAL):
            self.state.serial += 1
        return self._counted(SERIAL, self.state.serial)

    def turn_of(self, event: str) -> int:
        """0 the first time that such an event is told, then 1…, so that phrasings take turns."""
        if not self.counts_again.get(event):
            self.state.told[event] = self.state.told.get(event, -1) + 1
        return self._counted(event, self.state.told.get(event, 0))

    def _counted(self, counter: str, fresh: int) -> int:
        """What is done over gets the numbers that it had."""
        number = again.pop(0) if (again := self.counts_again.get(counter)) else fresh
        self.counts.setdefault(counter, []).append(number)
        return number

    def announce(self, block: str, /, **data: Any) -> None:
        """Say something in the topic, with a block of `topic.j2`."""
        self.notify(Audience.TOPIC, Kind.RESULT, f"topic#{block}", data)

    def announce_figures(self, block: str, /, **data: Any) -> None:
        """The same for what is out of character, which `coulisses` keeps from the story."""
        self.notify(Audience.BACKSTAGE, Kind.RESULT, f"topic#{block}", data)

    def acknowledge(self, member: int, block: str, /, wait: str | None = None, **data: Any) -> None:
        """Tell a member what was understood, with a block of `private.j2`."""
        self.notify(member, Kind.ACKNOWLEDGEMENT, f"private#{block}", data, wait=wait)

    def answer_arbiter(self, block: str, /, **data: Any) -> None:
        """Answer a command, with a block of `arbiter.j2`."""
        self.notify(Audience.SENDER, Kind.ACKNOWLEDGEMENT, f"arbiter#{block}", data)

    def notify(
        self,
        to: Audience | int,
        kind: Kind,
        template: str,
        data: dict[str, Any],
        wait: str | None = None,
        slot: str | None = None,
    ) -> None:
        if kind in (Kind.REMINDER, Kind.ACKNOWLEDGEMENT):
            slot = slot or wait
        data = to_jsonable_python(data)
        self.notices.append(
            Notice(to=to, kind=kind, template=template, data=data, wait=wait, slot=slot)
        )

    def take_extras(self, parts: Sequence[Callable[[], object]]) -> int:
        """Try the parts of a move that are refused alone, and count those that stand.

        A part must raise its `Refusal` before it changes anything.
        """
        standing = 0
        for part in parts:
            try:
                part()
                standing += 1
            except Refusal as refusal:
                self.refused_parts.append(refusal)
        return standing

    def take_parts(self, parts: Sequence[Callable[[], object]]) -> None:
        """The same for a move that is nothing but such parts: it is refused if none stands."""
        if parts and not self.take_extras(parts):
            raise self.refused_parts.pop(0)
