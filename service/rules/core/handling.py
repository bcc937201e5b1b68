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
from service.rules.core.capabilities import Attended
from service.rules.core.conversation import Conversation
from service.rules.core.events import Message, Revised
from service.rules.core.history import replaying
from service.rules.core.history.actions import Edited, KeptMove, Renamed
from service.rules.core.notices import Audience, Kind, Misdirected, Refusal
from service.rules.core.open_record import OpenRecord
from service.rules.core.reading import sure_moves
from service.rules.core.reconsidering import keep_accepted, keep_admissible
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


class MessageHandler:
    """One message before one game. `refusals` are those of the message, or of its parts."""

    def __init__(self, opened: OpenRecord, message: Message) -> None:
        self.opened = opened
        self.message = message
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
        opened, message = self.opened, self.message
        seat = opened.game.seat_of(message.author.id)
        opened.record.posts += message.is_public and not message.edited
        if seat and (today := Attended.of(opened.game).day()):
            opened.record.heard_on[seat.member] = today
        if seat and seat.name != message.author.name:
            opened.do(Renamed(member=message.author), message.time)
        try:
            self._check_length()
            commands = [] if message.is_public else self._commands()
        except Refusal as refusal:
            return self._conclude([refusal], accepted=False)
        if commands:
            outcomes = [self._obey(command) for command in commands]
            outcome = Outcome.ACCEPTED if Outcome.ACCEPTED in outcomes else Outcome.REFUSED
        else:
            outcome = self._converse()
        if outcome is Outcome.ACCEPTED:
            replaying.settle(opened, message.time)
        return outcome

    def hear_revision(self, revised: Revised) -> Outcome:
        """An accepted post counts as first read. Another is read again while its phase is open."""
        record = self.opened.record
        if self.opened.game.state.stage is Stage.OVER:
            return Outcome.IGNORED
        admitted = (
            None if revised.shares_its_post else record.last_accepted.get(self.message.author.id)
        )
        if revised.was_accepted or (admitted and admitted.id == self.message.post):
            if self._follow_edit(revised) is Outcome.ACCEPTED:
                return Outcome.ACCEPTED
            keep_admissible(self.opened, self.message, accepted=True, deleted=revised.deleted)
            self._point_out("post_deleted" if revised.deleted else "post_edited", _EXCERPT)
            return Outcome.IGNORED
        record.drafts = {
            m: d for m, d in record.drafts.items() if d.message.post != self.message.post
        }
        if revised.deleted:
            record.admissible = {
                m: p for m, p in record.admissible.items() if p.id != self.message.post
            }
        elif revised.posted_at >= record.phase_since or self._signs_up_late():
            self.message = replace(self.message, edited=True)
            return self.hear()
        return Outcome.IGNORED

    def _signs_up_late(self) -> bool:
        """He is told so: an edit has no date, and he may believe that it was in time."""
        game, message = self.opened.game, self.message
        is_readable = len(message.text) <= LONGEST_MESSAGE and not game.seat_of(message.author.id)
        try:
            return is_readable and any(isinstance(m, SignUp) for m in sure_moves(game, message))
        except Refusal:
            return False

    def _follow_edit(self, revised: Revised) -> Outcome:
        opened, message = self.opened, replace(self._as_written(), revises=True)
        try:
            self._check_length()
            moves = [KeptMove.of(move) for move in sure_moves(opened.game, message)]
            action = Edited(message=message.without_text, moves=moves, deleted=revised.deleted)
            return self._conclude([], accepted=opened.do(action, message.time) is not None)
        except Refusal as refusal:
            return self._conclude([refusal], accepted=False)

    def _converse(self) -> Outcome:
        opened, message = self.opened, self._as_written()
        talk = Conversation(opened, message)
        try:
            talk.hear()
        except Refusal as refusal:
            return self._conclude([refusal], accepted=False)
        self.asked = talk.asked
        outcome = self._conclude(talk.refusals, accepted=talk.accepted)
        if outcome is Outcome.ACCEPTED:
            opened.record.helped = [m for m in opened.record.helped if m != message.author.id]
            keep_accepted(opened, talk.played_as)
        elif outcome is Outcome.REFUSED and message.is_public:
            keep_admissible(opened, self.message)
        if talk.protest and not opened.record.is_arbiter(message.author.id):
            outcome = self._pass_on(talk.protest, outcome)
        if message.is_public or talk.asked or outcome is not Outcome.IGNORED:
            return outcome
        if talk.enquiry and talk.enquiry.wanted is Wanted.DETAIL:
            answers.send_detail(opened, message)
        else:
            answers.send_help(opened, message, asked=talk.enquiry is not None)
        return Outcome.ACCEPTED if talk.enquiry else Outcome.REFUSED

    def _pass_on(self, protest: Protest, outcome: Outcome) -> Outcome:
        message, game = self.message, self.opened.game
        self._point_out("protest", _LONGEST_PROTEST, disputes=not protest.addresses)
        game.notify(Audience.SENDER, Kind.ACKNOWLEDGEMENT, "private#passed_on", {}, slot="protest")
        if message.is_public or self.asked or outcome is not Outcome.IGNORED:
            return outcome
        self._acted = game.seat_of(message.author.id) is not None
        return Outcome.REFUSED if protest.addresses else Outcome.ACCEPTED

    def _check_length(self) -> None:
        if len(self.message.text) > LONGEST_MESSAGE:
            raise Refusal("too_long", most=LONGEST_MESSAGE)

    def _commands(self) -> list[Command]:
        message = self.message
        is_arbiter = self.opened.record.is_arbiter(message.author.id)
        if not (is_arbiter or message.by_organiser):
            return []
        verbs = (*self.opened.game.verbs, *COMMON_VERBS)
        commands = [*(message.commands or read_commands(message.text, verbs, message.author.name))]
        # An organiser may be a player too, whose orders are no commands.
        if not (is_arbiter or any(command.verb == "arbitre" for command in commands)):
            return []
        if len(commands) > MOST_COMMANDS:
            raise Refusal("too_many_commands", most=MOST_COMMANDS, lines=MOST_COMMAND_LINES)
        return commands

    def _obey(self, command: Command) -> Outcome:
        opened = self.opened
        opened.refused_parts.clear()
        try:
            with opened.all_or_nothing():
                message = self._as_written(command.verb)
                Arbitration(opened, command, message, self._unseen).carry_out()
        except Refusal as refusal:
            return self._conclude([refusal, *opened.refused_parts], command, accepted=False)
        return self._conclude(opened.refused_parts, command, accepted=True)

    def _as_written(self, verb: str | None = None) -> Message:
        """With the waits that its author could not know of."""
        message, reached = self.message, self.opened.record.clock_reached
        if not message.sees_the_game:
            unheard_of = self.opened.clocks.unannounced(message.latest or message.time)
            message = replace(message, unannounced=message.unannounced | unheard_of)
        # It must not seem older than what came before the clock was put back.
        if reached and message.time < reached and verb not in _OF_THE_CLOCK:
            message = replace(message, time=reached)
        return replace(message, posts_so_far=self.opened.record.posts)

    def _conclude(
        self, refusals: list[Refusal], command: Command | None = None, *, accepted: bool
    ) -> Outcome:
        self._acted |= accepted
        self.refusals += refusals
        if refusals:
            refuse(self.opened, self.message, refusals, command, partly=accepted)
        return Outcome.ACCEPTED if accepted else Outcome.REFUSED if refusals else Outcome.IGNORED

    def _point_out(self, block: str, longest: int, **more: object) -> None:
        message = self.message
        data = {
            "name": message.author.name,
            "post": message.post,
            "excerpt": message.text[:longest],
        }
        slot = None if message.post is None else f"post-{message.post}"
        template = f"arbiter#{block}"
        self.opened.game.notify(Audience.ARBITERS, Kind.REMINDER, template, data | more, slot=slot)
