"""What a message becomes: accepted, refused or ignored."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from enum import Enum, StrEnum, auto

from parsers.limits import LONGEST_MESSAGE, MOST_COMMAND_LINES, MOST_COMMANDS
from parsers.moves.commands import COMMON_VERBS, Command, read_commands
from parsers.moves.enquiries import Enquiry, read_enquiry
from parsers.moves.french.effort import Effort, Tangled
from service.rules import helping, seating
from service.rules.arbiter import Arbitration
from service.rules.events import Revised, Said
from service.rules.notices import Audience, Kind, Misdirected, Refusal
from service.rules.reconsidering import keep_accepted, keep_admissible
from service.rules.refusing import refuse
from service.rules.sitting import Sitting
from service.rules.state import Stage

_EXCERPT = 400


class Outcome(StrEnum):
    ACCEPTED = "accepted"
    REFUSED = "refused"
    IGNORED = "ignored"


class Relevance(Enum):
    """Whether a PM was this game's business."""

    NONE = auto()  # unreadable, or a call for help
    MISDIRECTED = auto()
    ITS_OWN = auto()


class Hearing:
    """One message before one game. `refusals` are those of the message, or of its parts."""

    def __init__(self, sitting: Sitting, said: Said) -> None:
        self.sitting = sitting
        self.said = said
        self.refusals: list[Refusal] = []
        self.effort = Effort()
        self._acted = False

    @property
    def relevance(self) -> Relevance:
        if self._acted or not all(isinstance(refusal, Misdirected) for refusal in self.refusals):
            return Relevance.ITS_OWN
        return Relevance.MISDIRECTED if self.refusals else Relevance.NONE

    def hear(self) -> Outcome:
        with self.sitting.all_or_nothing() as game:
            seating.follow_rename(game, self.said)
        outcome = self._hear_post() if self.said.is_public else self._hear_pm()
        if outcome is Outcome.ACCEPTED:
            with self.sitting.all_or_nothing() as game:
                game.settle()
        return outcome

    def _hear_pm(self) -> Outcome:
        try:
            commands = self._commands()
        except Refusal as refusal:
            self._refuse([refusal], None, partly=False)
            return Outcome.REFUSED
        if commands:
            done = [self._obey(command) for command in commands]
            return Outcome.ACCEPTED if any(done) else Outcome.REFUSED
        outcome = self._attempt(self._move)
        return self._answer_enquiry() if outcome is Outcome.IGNORED else outcome

    def hear_revision(self, revised: Revised) -> Outcome:
        """An accepted post counts as first read. Another is read again while its phase is open."""
        record = self.sitting.record
        if self.sitting.game.state.stage is Stage.OVER:
            return Outcome.IGNORED
        admitted = (
            None if revised.shares_its_post else record.last_accepted.get(self.said.author.id)
        )
        if revised.was_accepted or (admitted and admitted.id == self.said.post):
            if self._follow_edit(revised):
                return Outcome.ACCEPTED
            keep_admissible(self.sitting, self.said, accepted=True, deleted=revised.deleted)
            self._point_out("post_deleted" if revised.deleted else "post_edited")
        elif revised.deleted:
            record.admissible = {
                m: p for m, p in record.admissible.items() if p.id != self.said.post
            }
        elif revised.posted_at >= record.phase_since:
            self.said = replace(self.said, edited=True)
            return self.hear()
        return Outcome.IGNORED

    def _follow_edit(self, revised: Revised) -> bool:
        def follow(said: Said) -> bool:
            return self.sitting.game.follow_edit(said, deleted=revised.deleted)

        return self._attempt(follow) is Outcome.ACCEPTED

    def _hear_post(self) -> Outcome:
        outcome = self._attempt(self._move)
        if outcome is Outcome.ACCEPTED:
            keep_accepted(self.sitting, self.said)
        elif outcome is Outcome.REFUSED:
            keep_admissible(self.sitting, self.said)
        elif not self.sitting.record.is_arbiter(self.said.author.id) and self._comes_close():
            self._point_out("close_to_a_move")
        return outcome

    def _comes_close(self) -> bool:
        with suppress(Refusal), self._within_limits():
            return seating.comes_close(self.sitting.game, self.said)
        return False

    @contextmanager
    def _within_limits(self) -> Iterator[None]:
        if len(self.said.message) > LONGEST_MESSAGE:
            raise Refusal("too_long", most=LONGEST_MESSAGE)
        try:
            with self.effort.counted():
                yield
        except Tangled:
            raise Refusal("too_tangled") from None

    def _commands(self) -> list[Command]:
        author = self.said.author
        is_arbiter = self.sitting.record.is_arbiter(author.id)
        if not (is_arbiter or self.said.by_organiser):
            return []
        verbs = (*self.sitting.game.verbs, *COMMON_VERBS)
        with self._within_limits():
            commands = [
                *(self.said.commands or read_commands(self.said.message, verbs, author.name))
            ]
        # An organiser may be a player too, whose orders are no commands.
        if not (is_arbiter or any(command.verb == "arbitre" for command in commands)):
            return []
        if len(commands) > MOST_COMMANDS:
            raise Refusal("too_many_commands", most=MOST_COMMANDS, lines=MOST_COMMAND_LINES)
        return commands

    def _obey(self, command: Command) -> bool:
        def carry_out(said: Said) -> bool:
            Arbitration(self.sitting, command, said).carry_out()
            return True

        return self._attempt(carry_out, command) is Outcome.ACCEPTED

    def _move(self, said: Said) -> bool:
        may_sign_up = not self.sitting.record.is_arbiter(said.author.id)
        return seating.hear(self.sitting.game, said, may_sign_up=may_sign_up)

    def _attempt(self, action: Callable[[Said], bool], command: Command | None = None) -> Outcome:
        # A form shows the waits as they are, whether or not the topic has heard of them.
        clocks, is_form = self.sitting.clocks, self.said.is_from_form
        unheard_of = (
            frozenset[str]() if is_form else clocks.unannounced(self.said.latest or self.said.time)
        )
        said = replace(self.said, unannounced=self.said.unannounced | unheard_of)
        try:
            with self.sitting.all_or_nothing() as game, self._within_limits():
                outcome = Outcome.ACCEPTED if action(said) else Outcome.IGNORED
            refusals = game.refused_parts
            self._acted = self._acted or outcome is Outcome.ACCEPTED
        except Refusal as refusal:
            outcome, refusals = Outcome.REFUSED, [refusal, *game.refused_parts]
        if refusals:
            self._refuse(refusals, command, partly=outcome is Outcome.ACCEPTED)
        return outcome

    def _refuse(self, refusals: list[Refusal], command: Command | None, *, partly: bool) -> None:
        self.refusals += refusals
        refuse(self.sitting, self.said, refusals, command, partly=partly)

    def _answer_enquiry(self) -> Outcome:
        """A PM is never ignored: what is no move gets help, asked for or not."""
        enquiry = read_enquiry(self.said.text)
        if enquiry is Enquiry.DETAIL:
            helping.send_detail(self.sitting, self.said)
        else:
            helping.send_help(self.sitting, self.said, asked=enquiry is not None)
        return Outcome.REFUSED if enquiry is None else Outcome.ACCEPTED

    def _point_out(self, block: str) -> None:
        said = self.said
        data = {"name": said.author.name, "post": said.post, "excerpt": said.message[:_EXCERPT]}
        with self.sitting.all_or_nothing() as game:
            unseated = game.seat_of(said.author.id) is None
            data["may_sign_up"] = unseated and game.state.stage is Stage.SIGN_UP
            template, slot = f"arbiter#{block}", f"post-{said.post}"
            game.notify(Audience.ARBITERS, Kind.REMINDER, template, data, slot=slot)
