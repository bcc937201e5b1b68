"""What a message becomes: accepted, refused or ignored."""

from dataclasses import replace
from enum import Enum, StrEnum, auto

from parsers.limits import LONGEST_MESSAGE, MOST_COMMAND_LINES, MOST_COMMANDS
from parsers.moves.commands import COMMON_VERBS, Command, read_commands
from parsers.moves.sign_up import SignUp
from parsers.moves.talk import Protest, Wanted
from service.rules.core import answers
from service.rules.core.answers import refuse
from service.rules.core.arbiter import Arbitration
from service.rules.core.conversation import Conversation
from service.rules.core.events import Revised, Said
from service.rules.core.history import replaying
from service.rules.core.history.actions import Edited, KeptMove, Renamed
from service.rules.core.notices import Audience, Kind, Misdirected, Refusal
from service.rules.core.reading import sure_moves
from service.rules.core.reconsidering import keep_accepted, keep_admissible
from service.rules.core.sitting import Sitting
from service.rules.core.state import Stage

_EXCERPT = 400
_OF_THE_CLOCK = ("clore", "pause", "reprendre")
_LONGEST_PROTEST = 2000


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
        self.asked = False
        self._acted = False
        self._unseen = self._as_written().unannounced

    @property
    def relevance(self) -> Relevance:
        is_misdirected = all(isinstance(refusal, Misdirected) for refusal in self.refusals)
        if self._acted or self.asked or not is_misdirected:
            return Relevance.ITS_OWN
        return Relevance.MISDIRECTED if self.refusals else Relevance.NONE

    def hear(self) -> Outcome:
        sitting, said = self.sitting, self.said
        seat = sitting.game.seat_of(said.author.id)
        if seat and seat.name != said.author.name:
            sitting.do(Renamed(member=said.author), said.time)
        try:
            self._check_length()
            commands = [] if said.is_public else self._commands()
        except Refusal as refusal:
            return self._conclude([refusal], accepted=False)
        if commands:
            outcomes = [self._obey(command) for command in commands]
            outcome = Outcome.ACCEPTED if Outcome.ACCEPTED in outcomes else Outcome.REFUSED
        else:
            outcome = self._converse()
        if outcome is Outcome.ACCEPTED:
            replaying.settle(sitting, said.time)
        return outcome

    def hear_revision(self, revised: Revised) -> Outcome:
        """An accepted post counts as first read. Another is read again while its phase is open."""
        record = self.sitting.record
        if self.sitting.game.state.stage is Stage.OVER:
            return Outcome.IGNORED
        admitted = (
            None if revised.shares_its_post else record.last_accepted.get(self.said.author.id)
        )
        if revised.was_accepted or (admitted and admitted.id == self.said.post):
            if self._follow_edit(revised) is Outcome.ACCEPTED:
                return Outcome.ACCEPTED
            keep_admissible(self.sitting, self.said, accepted=True, deleted=revised.deleted)
            self._point_out("post_deleted" if revised.deleted else "post_edited", _EXCERPT)
            return Outcome.IGNORED
        record.drafts = {m: d for m, d in record.drafts.items() if d.said.post != self.said.post}
        if revised.deleted:
            record.admissible = {
                m: p for m, p in record.admissible.items() if p.id != self.said.post
            }
        elif revised.posted_at >= record.phase_since or self._signs_up_late():
            self.said = replace(self.said, edited=True)
            return self.hear()
        return Outcome.IGNORED

    def _signs_up_late(self) -> bool:
        """He is told so: an edit has no date, and he may believe that it was in time."""
        game, said = self.sitting.game, self.said
        is_readable = len(said.message) <= LONGEST_MESSAGE and not game.seat_of(said.author.id)
        try:
            return is_readable and any(isinstance(m, SignUp) for m in sure_moves(game, said))
        except Refusal:
            return False

    def _follow_edit(self, revised: Revised) -> Outcome:
        sitting, said = self.sitting, replace(self._as_written(), revises=True)
        try:
            self._check_length()
            moves = [KeptMove.of(move) for move in sure_moves(sitting.game, said)]
            action = Edited(said=said.without_text, moves=moves, deleted=revised.deleted)
            return self._conclude([], accepted=sitting.do(action, said.time) is not None)
        except Refusal as refusal:
            return self._conclude([refusal], accepted=False)

    def _converse(self) -> Outcome:
        sitting, said = self.sitting, self._as_written()
        talk = Conversation(sitting, said)
        try:
            talk.hear()
        except Refusal as refusal:
            return self._conclude([refusal], accepted=False)
        self.asked = talk.asked
        outcome = self._conclude(talk.refusals, accepted=talk.accepted)
        if outcome is Outcome.ACCEPTED:
            sitting.record.helped = [m for m in sitting.record.helped if m != said.author.id]
            keep_accepted(sitting, talk.played_as)
        elif outcome is Outcome.REFUSED and said.is_public:
            keep_admissible(sitting, self.said)
        if talk.protest and not sitting.record.is_arbiter(said.author.id):
            outcome = self._pass_on(talk.protest, outcome)
        if said.is_public or talk.asked or outcome is not Outcome.IGNORED:
            return outcome
        if talk.enquiry and talk.enquiry.wanted is Wanted.DETAIL:
            answers.send_detail(sitting, said)
        else:
            answers.send_help(sitting, said, asked=talk.enquiry is not None)
        return Outcome.ACCEPTED if talk.enquiry else Outcome.REFUSED

    def _pass_on(self, protest: Protest, outcome: Outcome) -> Outcome:
        said, game = self.said, self.sitting.game
        self._point_out("protest", _LONGEST_PROTEST, disputes=not protest.addresses)
        game.notify(Audience.SENDER, Kind.ACKNOWLEDGEMENT, "private#passed_on", {}, slot="protest")
        if said.is_public or self.asked or outcome is not Outcome.IGNORED:
            return outcome
        self._acted = game.seat_of(said.author.id) is not None
        return Outcome.REFUSED if protest.addresses else Outcome.ACCEPTED

    def _check_length(self) -> None:
        if len(self.said.message) > LONGEST_MESSAGE:
            raise Refusal("too_long", most=LONGEST_MESSAGE)

    def _commands(self) -> list[Command]:
        said = self.said
        is_arbiter = self.sitting.record.is_arbiter(said.author.id)
        if not (is_arbiter or said.by_organiser):
            return []
        verbs = (*self.sitting.game.verbs, *COMMON_VERBS)
        commands = [*(said.commands or read_commands(said.message, verbs, said.author.name))]
        # An organiser may be a player too, whose orders are no commands.
        if not (is_arbiter or any(command.verb == "arbitre" for command in commands)):
            return []
        if len(commands) > MOST_COMMANDS:
            raise Refusal("too_many_commands", most=MOST_COMMANDS, lines=MOST_COMMAND_LINES)
        return commands

    def _obey(self, command: Command) -> Outcome:
        sitting = self.sitting
        sitting.refused_parts.clear()
        try:
            with sitting.all_or_nothing():
                said = self._as_written(command.verb)
                Arbitration(sitting, command, said, self._unseen).carry_out()
        except Refusal as refusal:
            return self._conclude([refusal, *sitting.refused_parts], command, accepted=False)
        return self._conclude(sitting.refused_parts, command, accepted=True)

    def _as_written(self, verb: str | None = None) -> Said:
        """With the waits that its author could not know of."""
        said, reached = self.said, self.sitting.record.clock_reached
        if not said.sees_the_game:
            unheard_of = self.sitting.clocks.unannounced(said.latest or said.time)
            said = replace(said, unannounced=said.unannounced | unheard_of)
        # It must not seem older than what came before the clock was put back.
        if reached and said.time < reached and verb not in _OF_THE_CLOCK:
            said = replace(said, time=reached)
        return said

    def _conclude(
        self, refusals: list[Refusal], command: Command | None = None, *, accepted: bool
    ) -> Outcome:
        self._acted |= accepted
        self.refusals += refusals
        if refusals:
            refuse(self.sitting, self.said, refusals, command, partly=accepted)
        return Outcome.ACCEPTED if accepted else Outcome.REFUSED if refusals else Outcome.IGNORED

    def _point_out(self, block: str, longest: int, **more: object) -> None:
        said = self.said
        data = {"name": said.author.name, "post": said.post, "excerpt": said.message[:longest]}
        slot = None if said.post is None else f"post-{said.post}"
        template = f"arbiter#{block}"
        self.sitting.game.notify(Audience.ARBITERS, Kind.REMINDER, template, data | more, slot=slot)
