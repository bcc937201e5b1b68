"""What a game gives, and what it may call on.

The referee builds a `Game` on a private copy of the state for each move, and throws it away if a
`Refusal` is raised: so a game changes its state freely, and a refused move still changes nothing.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from datetime import datetime, timedelta
from enum import StrEnum
from random import Random
from typing import Annotated, Any, ClassVar, Generic, TypeVar

from pydantic import BaseModel
from pydantic_core import to_jsonable_python

from parsers.moves.commands import Command, Verb
from parsers.moves.french.names import Named, Names
from parsers.moves.french.narration import Context
from parsers.moves.sign_up import SignUp, read_sign_up
from parsers.pages.model import Member
from service.rules.authored import Authored
from service.rules.boards import Board
from service.rules.controls import Control
from service.rules.dice import Dice
from service.rules.events import News, Said
from service.rules.findings import Findings, Specimen
from service.rules.lengths import Length
from service.rules.marks import MarkSheet, Submission
from service.rules.notices import Audience, Kind, Misdirected, Notice, Refusal
from service.rules.options import Options
from service.rules.surroundings import BARRED, NOWHERE, WIN, Declaration, Fact, Surroundings
from service.rules.waits import Example, Wait

SIGN_UP_WAIT = "inscriptions"
BOARD = "topic#board"


class Stage(StrEnum):
    SIGN_UP = "inscriptions"
    PLAY = "jeu"
    OVER = "fin"


class Seat(BaseModel):
    """A place in the game. States refer to it by `key`, which outlasts renames and replacements."""

    key: int
    member: int
    name: str
    former_names: list[str] = []
    announced_as: Annotated[str | None, Authored(blank=None, needed=False)] = None
    in_play: bool = True
    post: int | None = None
    # The characteristics that his sign-up gave, which serve in the other games of a fête.
    declaration: Declaration | None = None

    @property
    def style(self) -> str:
        """The name that the herald cries."""
        return self.announced_as or self.name


SeatT = TypeVar("SeatT", bound=Seat)


class Signature(BaseModel):
    arbiter: Member
    at: datetime


class Queued(BaseModel):
    at: datetime
    findings: Findings
    # Of its note, once it has one.
    signature: Signature | None = None


class State(BaseModel, Generic[SeatT]):
    stage: Stage = Stage.SIGN_UP
    # Cancelled, or stopped by the arbiter: over, with no winner.
    void: bool = False
    seats: list[SeatT] = []
    # Each seat as it was before its latest sign-up, should the arbiter strike that post.
    superseded: dict[int, SeatT] = {}
    serial: int = 0
    # Members taken out because another game of the fête left them bedridden.
    barred: list[int] = []
    # How often each kind of event has been told.
    told: dict[str, int] = {}
    # By the id of each submission. The referee keeps it.
    queued: dict[str, Queued] = {}

    def next_serial(self) -> int:
        self.serial += 1
        return self.serial


OptionsT = TypeVar("OptionsT", bound=Options)
StateT = TypeVar("StateT", bound=State[Any])


class Game(ABC, Generic[OptionsT, StateT, SeatT]):
    id: ClassVar[str]
    title: ClassVar[str]
    # One sentence, for the organiser who chooses a game.
    pitch: ClassVar[str]
    options_type: ClassVar[type[Options]]
    state_type: ClassVar[type[State[Any]]]
    prizes: ClassVar[tuple[str, ...]]
    # The one whose winners `heraut simulate` counts, if not the first.
    main_prize: ClassVar[str] = ""
    # The French for each prize and each Standing field whose key, capitalised, will not do.
    labels: ClassVar[Mapping[str, str]] = {}
    has_seats: ClassVar[bool] = True
    is_a_fight: ClassVar[bool] = False
    characteristics: ClassVar[tuple[str, ...]] = ()
    # False if it neither rolls nor draws: the herald then says nothing of a seed.
    uses_dice: ClassVar[bool] = True
    verbs: ClassVar[tuple[Verb, ...]] = ()
    # Options that also take the whole text of a file, which their validator reads.
    file_options: ClassVar[tuple[str, ...]] = ()
    # A value for each required option, with which the demo opens the game.
    sample_options: ClassVar[Mapping[str, str]] = {}
    # One function for each change in the stored form of the state, oldest first.
    upgrades: ClassVar[tuple[Callable[[dict[str, Any]], dict[str, Any]], ...]] = ()

    def __init__(
        self, options: OptionsT, state: StateT, dice: Dice, around: Surroundings = NOWHERE
    ) -> None:
        self.options = options
        self.state = state
        self.dice = dice
        self.around = around
        self.notices: list[Notice] = []
        self.refused_parts: list[Refusal] = []

    # What every game gives.

    @abstractmethod
    def enrol(self, seat: Seat, sign_up: SignUp, said: Said) -> SeatT:
        """Complete a seat from a sign-up. If it is a second one, `self.seat_of` finds the first."""

    @abstractmethod
    def begin(self) -> None:
        """Sign-ups have closed: start play, or `cancel`."""

    @abstractmethod
    def play(self, said: Said, seat: SeatT | None) -> bool:
        """Take the game's own moves from a message, at any stage. False if it holds none."""

    @abstractmethod
    def open_waits(self) -> list[Wait]:
        """What is awaited during play, in the order in which it would be resolved."""

    @abstractmethod
    def expire(self, wait: str) -> None:
        """That wait has ended, by its deadline, by `clore`, or because every order is in."""

    @abstractmethod
    def forfeit(self, seat: SeatT) -> None: ...

    @abstractmethod
    def standing(self, seat: SeatT) -> dict[str, Any]:
        """The Standing fields of the rule page, but for `en_lice`."""

    @abstractmethod
    def laureates(self) -> dict[str, list[str]]:
        """The names for each of `prizes`, in a game that was played to its end."""

    @abstractmethod
    def examples(self, member: int, pick: Random) -> list[Example]:
        """Moves that would be accepted from this member now, the most pressing first."""

    @abstractmethod
    def tableau(self) -> dict[str, Any]:
        """What anyone may know, for the game's blocks of `tableau.j2`."""

    @abstractmethod
    def situation(self, member: int) -> dict[str, Any]:
        """What was understood of this member's moves, for `private#situation`."""

    # What a game may add.

    @property
    def phase(self) -> str:
        """Posts are read again for edits, and may be corrected, until this changes."""
        return self.state.stage

    def sign_up_in(self, said: Said) -> SignUp | None:
        """The sign-up that a message makes, if any, for `enrol`."""
        return read_sign_up(said.text, self.context(said), self.characteristics)

    def without_free_text(self, said: Said) -> Said:
        """The message less the words that a move only carries, where no forfeit must be read."""
        return said

    def simulated_moves(self, member: int, pick: Random) -> list[Example]:
        """What a simulated player picks from. Unlike `examples`, it may give a secret away."""
        return self.examples(member, pick)

    def comes_close(self, said: Said, seat: SeatT | None) -> bool:
        """Whether an ignored post is worth the arbiter's glance."""
        return False

    def detail(self, seat: SeatT) -> dict[str, Any] | None:
        """His last resolved move and its sums, for `private#detail`."""
        return None

    def submissions(self) -> list[Submission]:
        """The texts whose marks can be given or changed now, oldest first. Called often."""
        return []

    def specimen(self, submission: Submission) -> Specimen | None:
        """What to look for in it, if any hint is of use."""
        return None

    def mark_sheet(self, submission: Submission) -> MarkSheet:
        return MarkSheet(())

    def preview(self) -> dict[str, Any] | None:
        """The coming score, with the notes given so far, for `arbiter#preview`."""
        return None

    def controls(self) -> list[Control]:
        """Those of its own commands, `corriger` included, that are of use now."""
        return []

    @classmethod
    def length(cls, options: OptionsT, players: int) -> Length:
        """How long play lasts once sign-ups have closed."""
        return Length()

    def learn(self, place: int, news: News) -> None:
        """For a fête: one of its games has opened, ended or been taken up again."""
        return

    def board(self) -> Board | None:
        return None

    def traits(self, seat: SeatT) -> dict[str, str]:
        """What kind of character he is, such as `{"Arme": "hache"}`, for `heraut simulate`."""
        return {}

    def facts(self) -> list[Fact]:
        """What it leaves to later games, as things stand."""
        members = {seat.name: seat.member for seat in self.seats}
        wins = [
            Fact(kind=WIN, member=members[name], value=self.label(prize))
            for prize, names in self.winners().items()
            for name in names
            if name in members  # the joute also honours one who does not play
        ]
        declared = [seat.declaration.about(seat.member) for seat in self.seats if seat.declaration]
        return [*wins, *declared, *(Fact(kind=BARRED, member=m) for m in self.state.barred)]

    def obey(self, command: Command, said: Said) -> None:
        """Carry out `note`, or one of `verbs`. What a last note sets off is left to `settle`."""
        raise Misdirected("nothing_to_mark")

    def settle(self) -> None:
        """A message has been taken, to its last command: resolve what waits for nothing more."""
        return

    def is_vacant(self, seat: SeatT) -> bool:
        """Its player is out, yet the arbiter may give it to another."""
        return False

    def make_way(self, seat: SeatT) -> None:
        """Its member is to replace a player: remove this seat, if it was never given a part."""
        return

    def seat_taken_over(self, seat: SeatT) -> None:
        """It has a new member, who has not had the PMs needed to play."""
        return

    def arbiter_examples(self, pick: Random) -> list[str]:
        """Commands that would each settle something that waits for the arbiter."""
        return []

    def seat_latecomer(self, seat: SeatT) -> None:
        """Find a place for a seat that the arbiter adds during play."""
        raise Refusal("no_place_for_latecomer")

    def strike(self, member: int, post: int) -> bool:
        """Take back what this accepted post did, a sign-up aside. False if none of it can be."""
        return False

    def admit(self, said: Said, seat: SeatT | None) -> bool:
        """Take an edited post in the place of its first reading. False to strike and reread it."""
        return False

    def follow_edit(self, said: Said, *, deleted: bool) -> bool:
        """Take an edit of an accepted post unasked. False to leave it to the arbiter."""
        return False

    def replay(self, seat: SeatT | None, said: Said) -> None:
        raise Refusal("nothing_to_replay")

    def correct(self, seat: SeatT, points: int) -> None:
        raise Refusal("no_score")

    # What a game may call.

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

    def context(self, said: Said) -> Context:
        return Context(said.author.name, self.names)

    def seat_named(self, name: str | Named) -> SeatT:
        named = self.names.named(name) if isinstance(name, str) else name
        if named.key is not None:
            return self.seat(named.key)
        if named.keys:
            fitting = [self.seat(key).name for key in named.keys]
            raise Refusal("ambiguous_name", written=named.written, fitting=fitting)
        players = [seat.name for seat in self.seats]
        raise Misdirected("unknown_name", written=named.written, players=players)

    def player_named(self, name: str | Named) -> SeatT:
        """The same, for one who must still be in play."""
        seat = self.seat_named(name)
        if not seat.in_play:
            raise Refusal("already_out", name=seat.name)
        return seat

    @classmethod
    def is_judged(cls) -> bool:
        return cls.submissions is not Game.submissions

    @classmethod
    def has_preview(cls) -> bool:
        return cls.preview is not Game.preview

    @classmethod
    def label(cls, key: str) -> str:
        return cls.labels.get(key) or key.replace("_", " ").capitalize()

    def findings(self, submission: Submission) -> Findings:
        if queued := self.state.queued.get(submission.id):
            return queued.findings
        specimen = self.specimen(submission)
        return self.around.examine(specimen) if specimen else Findings()

    def waits(self) -> list[Wait]:
        if self.state.stage is not Stage.SIGN_UP:
            return self.open_waits() if self.state.stage is Stage.PLAY else []
        closing = self.options.inscriptions
        if isinstance(closing, timedelta):
            return [Wait(SIGN_UP_WAIT, "Inscriptions", closing)]
        return [Wait(SIGN_UP_WAIT, "Inscriptions", self.options.delai, until=closing)]

    def players(self) -> dict[str, dict[str, Any]]:
        return {seat.name: self.standing(seat) | {"en_lice": seat.in_play} for seat in self.seats}

    def winners(self) -> dict[str, list[str]]:
        played = self.state.stage is Stage.OVER and not self.state.void
        return {prize: [] for prize in self.prizes} | (self.laureates() if played else {})

    def finish(self) -> None:
        self.state.stage = Stage.OVER

    def turn_of(self, event: str) -> int:
        """0 the first time that such an event is told, then 1…, so that phrasings take turns."""
        self.state.told[event] = self.state.told.get(event, -1) + 1
        return self.state.told[event]

    def cancel(self, block: str = "cancelled") -> None:
        self.state.void = True
        self.finish()
        self.announce(block)

    def announce(self, block: str, /, **data: Any) -> None:
        """Say something in the topic, with a block of `topic.j2`."""
        self.notify(Audience.TOPIC, Kind.RESULT, f"topic#{block}", data)

    def announce_figures(self, block: str, /, **data: Any) -> None:
        """The same for what is out of character, which `coulisses` keeps from the story."""
        self.notify(Audience.BACKSTAGE, Kind.RESULT, f"topic#{block}", data)

    def show_board(self) -> None:
        """Close a report with the board. A post that holds several reports shows only the last."""
        self.notify(Audience.TOPIC, Kind.RESULT, BOARD, {"board": self.board()}, slot="board")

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


AnyGame = Game[Any, Any, Any]
