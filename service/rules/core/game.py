"""What a game gives. It may call on its `Toolkit`, and add any of `capabilities.py`.

The referee builds a `Game` on a private copy of the state for each move, and throws it away if a
`Refusal` is raised: so a game changes its state freely, and a refused move still changes nothing.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from datetime import timedelta
from random import Random
from typing import Any, ClassVar

from parsers.moves.commands import Verb
from parsers.moves.reading import Context, Move, Vocabulary
from parsers.moves.sign_up import SignUp
from service.rules.core.capabilities import Judged, OnABoard
from service.rules.core.events import Channel, Message
from service.rules.core.marks import Findings, Submission
from service.rules.core.notices import Audience, Kind
from service.rules.core.options import Options
from service.rules.core.state import Seat, SeatT, Stage, State, StateT
from service.rules.core.surroundings import BARRED, WIN, Fact
from service.rules.core.toolkit import OptionsT, Toolkit
from service.rules.core.waits import Example, Length, Wait

SIGN_UP_WAIT = "inscriptions"
BOARD = "topic#board"


class Game(Toolkit[OptionsT, StateT, SeatT], ABC):
    id: ClassVar[str]
    title: ClassVar[str]
    # One sentence, for the organiser who chooses a game.
    pitch: ClassVar[str]
    options_type: ClassVar[type[Options]]
    state_type: ClassVar[type[State[Any]]]
    # These three may depend on its options.
    vocabulary: Vocabulary
    verbs: tuple[Verb, ...] = ()
    characteristics: tuple[str, ...] = ()
    prizes: ClassVar[tuple[str, ...]]
    # The one whose winners `heraut simulate` counts, if not the first.
    main_prize: ClassVar[str] = ""
    # Those that a season counts as the main one, if not the first alone.
    first_prizes: ClassVar[tuple[str, ...]] = ()
    # The Standing field that a chronicle draws, for a game with no bracket.
    score: ClassVar[str] = "points"
    # The French for each prize and each Standing field whose key, capitalised, will not do.
    labels: ClassVar[Mapping[str, str]] = {}
    has_seats: ClassVar[bool] = True
    # False if play begins at the opening, and members take seats as it goes.
    has_sign_ups: ClassVar[bool] = True
    # False if it says nothing until it is asked.
    has_tableau: ClassVar[bool] = True
    # Those of the arbiter that it takes, if not all.
    commands: ClassVar[frozenset[str] | None] = None
    has_matches: ClassVar[bool] = False
    is_a_fight: ClassVar[bool] = False
    # Who gives a secret order is itself a secret.
    has_secret_roles: ClassVar[bool] = False
    judges_pictures: ClassVar[bool] = False
    # `je me désinscris` still takes him out once sign-ups have closed.
    lets_withdraw: ClassVar[bool] = False
    # False if it neither rolls nor draws: the herald then says nothing of a seed.
    uses_dice: ClassVar[bool] = True
    # Options that also take the whole text of a file, which their validator reads.
    file_options: ClassVar[tuple[str, ...]] = ()
    # A value for each required option, with which the demo opens the game.
    sample_options: ClassVar[Mapping[str, str]] = {}
    # One function for each change in the stored form of the state, oldest first.
    upgrades: ClassVar[tuple[Callable[[dict[str, Any]], dict[str, Any]], ...]] = ()

    # What every game gives.

    @abstractmethod
    def enrol(self, seat: Seat, sign_up: SignUp, message: Message) -> SeatT:
        """Complete a seat from a sign-up. If it is a second one, `self.seat_of` finds the first."""

    @abstractmethod
    def begin(self) -> None:
        """Sign-ups have closed: start play, or `cancel`."""

    @abstractmethod
    def play(self, move: Move, message: Message, seat: SeatT | None) -> bool:
        """Take one of the game's own moves, at any stage. False if it is mere talk after all."""

    @abstractmethod
    def open_waits(self) -> list[Wait]:
        """What is awaited during play, in the order in which it would be resolved."""

    @abstractmethod
    def expire(self, wait: str) -> None:
        """That wait has ended, by its deadline, by `clore`, or because every order is in."""

    def reopen(self, wait: str) -> None:
        """`rejouer` has gone back to this wait's last instant: clear its orders, and say so."""
        return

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

    # What most games refine.

    @property
    def phase(self) -> str:
        """Posts are read again for edits, and may be corrected, until this changes."""
        return self.state.stage

    @property
    def hides_its_players(self) -> bool:
        """They then sign up by PM, and nothing public names them."""
        return False

    @property
    def takes_any_pm(self) -> bool:
        """Any words are a move, so that reading one is no sign that it was meant for this game."""
        return False

    def scene(self, message: Message, seat: SeatT | None) -> Any:
        """Whatever more its vocabulary must know, to read that message."""
        return None

    def detail(self, seat: SeatT) -> dict[str, Any] | None:
        """His last resolved move and its sums, for `private#detail`."""
        return None

    @classmethod
    def length(cls, options: OptionsT, players: int) -> Length:
        """How long play lasts once sign-ups have closed."""
        return Length()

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

    def finalists(self) -> list[SeatT]:
        return []

    def scores(self) -> dict[str, int]:
        """Once it is over, by name."""
        return {seat.name: self.standing(seat).get(self.score, 0) for seat in self.seats}

    # What follows from all that.

    @classmethod
    def label(cls, key: str) -> str:
        return cls.labels.get(key) or key.replace("_", " ").capitalize()

    def findings(self, submission: Submission) -> Findings:
        if queued := self.state.queued.get(submission.id):
            return queued.findings
        specimen = Judged.of(self).specimen(submission)
        return self.around.examine(specimen) if specimen else Findings()

    def waits(self) -> list[Wait]:
        if self.state.stage is not Stage.SIGN_UP:
            return self.open_waits() if self.state.stage is Stage.PLAY else []
        closing = self.options.inscriptions
        if isinstance(closing, timedelta):
            return [Wait(SIGN_UP_WAIT, "Inscriptions", closing)]
        return [Wait(SIGN_UP_WAIT, "Inscriptions", self.options.delai, until=closing)]

    def waits_of(self, member: int) -> list[Wait]:
        """Those in which he has a part, or may take one."""
        seat = self.seat_of(member)
        waits = (wait for wait in self.waits() if wait.closable)
        return [wait for wait in waits if not wait.seats or (seat and seat.key in wait.seats)]

    def turn_before(self, member: int) -> str:
        """It changes when his wait does."""
        return ", ".join(wait.identity for wait in self.waits_of(member))

    def match_of(self, member: int) -> str:
        """It changes when his opponent does."""
        waits = self.waits_of(member) if self.has_matches else ()
        return " ".join(str(key) for wait in waits for key in wait.seats)

    def public_name(self, name: str) -> str:
        return "quelqu’un" if self.hides_its_players else name

    def context(self, message: Message) -> Context:
        seat = self.seat_of(message.author.id)
        return Context(
            message.author.name,
            self.names,
            is_private=message.channel is Channel.PM,
            is_entered=message.channel is Channel.ENTERED,
            is_backstage=message.channel is Channel.BACKSTAGE,
            sign_ups_open=self.state.stage is Stage.SIGN_UP,
            is_seated=seat is not None,
            is_playing=seat is not None and seat.in_play,
            images=message.images,
            scene=self.scene(message, seat),
            dictionary=self.around.dictionary,
            alias=OnABoard.of(self).alias_of(seat) if seat else "",
        )

    def players(self) -> dict[str, dict[str, Any]]:
        return {seat.name: self.standing(seat) | {"en_lice": seat.in_play} for seat in self.seats}

    def winners(self) -> dict[str, list[str]]:
        played = self.state.stage is Stage.OVER and not self.state.void
        return {prize: [] for prize in self.prizes} | (self.laureates() if played else {})

    def show_board(self) -> None:
        """Close a report with the board. A post that holds several reports shows only the last."""
        board = OnABoard.of(self).board()
        self.notify(Audience.TOPIC, Kind.RESULT, BOARD, {"board": board}, slot="board")


AnyGame = Game[Any, Any, Any]
