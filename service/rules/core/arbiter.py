"""The arbiter's commands that every game shares."""

from collections.abc import Callable
from dataclasses import replace
from datetime import timedelta

from parsers.french.names import Names
from parsers.french.numbers import read_duration
from parsers.moves.commands import (
    REMEDIES,
    Command,
    read_appointment,
    read_correction,
    read_replacement,
)
from parsers.moves.sign_up import ENTERED
from parsers.pages.model import Member
from service.rules.core import reminders
from service.rules.core.answers import brief_substitute
from service.rules.core.capabilities import Reseating
from service.rules.core.events import Channel, Message
from service.rules.core.game import AnyGame
from service.rules.core.history.actions import Corrected, Obeyed, Removed, Stopped, Substituted
from service.rules.core.history.replaying import Replay
from service.rules.core.history.undoing import CHANGES, Snapshot, Undoing, tell_changes
from service.rules.core.notices import Audience, Kind, Misdirected, Refusal
from service.rules.core.open_record import OpenRecord
from service.rules.core.options import LONGEST_DURATION
from service.rules.core.panel import preview
from service.rules.core.reading import vouched_moves
from service.rules.core.reconsidering import Reconsideration, enter
from service.rules.core.record import Record, Timer
from service.rules.core.seating import Removal
from service.rules.core.state import Stage
from service.rules.core.waits import Ending

_TIME_TO_CONFIRM = timedelta(days=1)
WAYS_BACK = ("rejouer", "réintégrer", "rectifier")


class Arbitration:
    """One command of one message. Raises a `Refusal` if it cannot be carried out."""

    def __init__(
        self, opened: OpenRecord, command: Command, message: Message, unseen: frozenset[str]
    ) -> None:
        """`unseen` are the waits that were not yet announced before the message's first line."""
        self.opened = opened
        self.command = _with_exact_target(command, opened.game)
        self.message = message
        self._unseen = unseen

    @property
    def game(self) -> AnyGame:
        return self.opened.game

    @property
    def record(self) -> Record:
        return self.opened.record

    def carry_out(self) -> None:
        verb = self.command.verb
        if verb is None:
            raise Misdirected("unknown_command")
        if verb == "arbitre" and not self.message.by_organiser:
            raise Refusal("organisers_only")
        if verb != "arbitre" and not self.record.is_arbiter(self.message.author.id):
            raise Misdirected("arbiters_only")
        if verb not in (*(self.game.commands or [verb]), *REMEDIES):
            raise Misdirected("not_a_command_here")
        if self.game.state.stage is Stage.OVER and verb not in REMEDIES:
            if self.record.is_stopped or verb not in WAYS_BACK:
                raise Misdirected("game_over" if self.record.is_stopped else "result_is_out")
        elif verb != "confirmer":
            self.record.stop_asked = None
        spoken = len(self.opened.notices)
        if verb in REMEDIES:
            self.remedy(verb)
        elif verb in _HANDLERS:
            _HANDLERS[verb](self)
        else:
            action = Obeyed(message=self.message.without_text, command=self.command)
            self.opened.do(action, self.message.time)
        answers = [n for n in self.opened.notices[spoken:] if n.to is Audience.SENDER]
        if all(notice.template == CHANGES for notice in answers):
            self.game.answer_arbiter("done", command=self.command.written)
            for notice in answers:
                self.opened.notices.remove(notice)
                self.opened.notices.append(notice)
        if "rattraper" in self.message.remedies and verb not in (*REMEDIES, "arrêter", "confirmer"):
            self.game.answer_arbiter("still_held")

    def close(self) -> None:
        for timer in self._current_timers(closing=True):
            self.opened.clocks.close(timer, self.message.time)
        self.game.announce_figures("closed_by_arbiter")

    def extend(self) -> None:
        duration = read_duration(self.command.argument.removeprefix("de ").removeprefix("d'"))
        if not duration or duration > LONGEST_DURATION:
            raise Refusal("bad_duration")
        for timer in self._current_timers():
            self.opened.clocks.extend(timer, duration)
        self.game.announce_figures("extended", seconds=duration.total_seconds())

    def pause(self) -> None:
        if self.record.paused_at:
            raise Refusal("already_paused")
        self.record.paused_at = self.message.time
        self.game.announce_figures("paused")

    def resume(self) -> None:
        if not self.record.paused_at:
            raise Refusal("not_paused")
        self.opened.clocks.resume(self.message.time)
        self.game.announce_figures("resumed")

    def exclude(self) -> None:
        self._put_out("excluded", Removal.EXCLUDED)

    def strike_off(self) -> None:
        before = Snapshot.at(self.opened)
        self._put_out("struck_off", Removal.STRUCK_OFF)
        tell_changes(self.opened, before, Replay(), self.message.time)

    def substitute(self) -> None:
        names = read_replacement(self.command.argument, self.game.names)
        if names is None:
            raise Refusal("bad_replacement")
        seat = self.game.seat_named(names[0])
        if not Reseating.of(self.game).is_vacant(seat):
            seat = self.game.player_named(names[0])
        member = self.message.members.get(names[1]) or self._member(names[1])
        leaving, replaced = seat.member, seat.name
        if self.record.is_arbiter(member.id):
            raise Refusal("already_in_game", name=member.name)
        self.game.announce(
            "replaced",
            leaving=self.game.public_name(seat.name),
            coming=self.game.public_name(member.name),
        )
        self.opened.do(Substituted(leaving=leaving, coming=member), self.message.time)
        for kept in (self.record.last_accepted, self.record.admissible, self.record.drafts):
            kept.pop(leaving, None)
        brief_substitute(self.opened, member.id, replaced, self.message.time)

    def sign_up(self) -> None:
        name, body = self.command.target_and_body()
        member = self.message.members.get(name) or self._member(name)
        self.game.announce_figures("signed_up_by_arbiter", name=self.game.public_name(member.name))
        enter(self.opened, self._on_behalf(member, f"{ENTERED}{body}"))

    def enter_move(self) -> None:
        name, body = self.command.target_and_body()
        member = self.message.members.get(self.command.target or "") or self._member(name)
        message = self._on_behalf(member, body)
        self.game.announce_figures("move_entered", name=self._public_name(message))
        enter(self.opened, message)

    def admit(self) -> None:
        Reconsideration(self.opened, self.command, self.message.time).admit()

    def ignore(self) -> None:
        Reconsideration(self.opened, self.command, self.message.time).ignore()

    def replay(self) -> None:
        name = self.command.argument
        self._undoing().replay(self.game.seat_named(name) if name else None)

    def reinstate(self) -> None:
        self._undoing().reinstate(self.command.target_and_body()[0])

    def rectify(self) -> None:
        name, body = self.command.target_and_body()
        seat = self.game.seat_named(name)
        message = self._on_behalf(Member(seat.member, seat.name), body)
        self.game.announce("rectified", name=self._public_name(message))
        self._undoing().rectify(seat, replace(message, unannounced=frozenset()))

    def correct(self) -> None:
        correction = read_correction(self.command.argument, self.game.names)
        if correction is None:
            raise Refusal("bad_correction")
        named, points, reason = correction
        seat = self.game.seat_named(named)
        self.game.announce_figures(
            "corrected", name=self.game.public_name(seat.name), points=points, reason=reason
        )
        self.opened.do(Corrected(member=seat.member, points=points), self.message.time)

    def ask_to_stop(self) -> None:
        self.record.stop_asked = self.message.author.id, self.message.time
        self.game.answer_arbiter("confirm_stop")

    def confirm(self) -> None:
        arbiter, asked_at = self.record.stop_asked or (None, self.message.time)
        if arbiter != self.message.author.id or self.message.time - asked_at > _TIME_TO_CONFIRM:
            raise Misdirected("nothing_to_confirm")
        self.opened.do(Stopped(), self.message.time)

    def remedy(self, verb: str) -> None:
        """The worker carries it out, since the trouble is its own."""
        if verb not in self.message.remedies:
            raise Misdirected("nothing_to_remedy")
        self.opened.remedies.append(self.command)

    def list_queue(self) -> None:
        reminders.send_digest(self.game, Audience.SENDER)

    def show_preview(self) -> None:
        data = preview(self.record, self.message)
        self.game.notify(
            Audience.SENDER, Kind.SECRET, "arbiter#preview_asked", data, slot="preview"
        )

    def appoint(self) -> None:
        name, replaced = read_appointment(self.command.argument)
        member = self._outsider(name)
        if replaced is not None:
            arbiters = Names({arbiter.id: arbiter.name for arbiter in self.record.arbiters})
            leaving = arbiters.named(replaced).key
            if leaving is None:
                raise Refusal("unknown_arbiter", written=replaced)
            self.record.arbiters = [a for a in self.record.arbiters if a.id != leaving]
        self.record.arbiters.append(member)
        self.record.digested = []
        self.game.announce_figures("arbiters", names=[a.name for a in self.record.arbiters])
        reminders.brief(self.game, member.id)

    def _current_timers(self, *, closing: bool = False) -> list[Timer]:
        """The timers that the arbiter could know of when he wrote."""
        timed = [
            (wait, timer)
            for wait, timer in self.opened.clocks.running
            if wait.ending is not Ending.JUDGEMENT and (wait.closable or not closing)
        ]
        if not timed:
            raise Refusal("only_judgement_awaited")
        known = [t for wait, t in timed if wait.id not in self.message.unannounced and not t.closed]
        if not known:
            raise Refusal("wait_already_over")
        return known

    def _put_out(self, block: str, why: Removal) -> None:
        seat = self.game.player_named(self.command.target_and_body()[0])
        self.game.announce(block, name=self.game.public_name(seat.name))
        self.opened.do(Removed(member=seat.member, why=why), self.message.time)

    def _public_name(self, message: Message) -> str | None:
        moves = vouched_moves(self.game, message) if self.game.has_secret_roles else ()
        return (
            None
            if any(move.is_secret for move in moves)
            else self.game.public_name(message.author.name)
        )

    def _undoing(self) -> Undoing:
        return Undoing(self.opened, self.message.time, self._unseen)

    def _on_behalf(self, member: Member, message: str) -> Message:
        return replace(self.message, author=member, channel=Channel.ENTERED, text=message)

    def _member(self, name: str) -> Member:
        """A player by any of his names, else a member of the forum by his own."""
        named = self.game.names.named(name)
        if not named.keys and name in self.message.members:
            return self.message.members[name]
        if not named.keys:
            raise Misdirected("unknown_member", written=name)
        seat = self.game.seat_named(named)
        return Member(seat.member, seat.name)

    def _outsider(self, name: str) -> Member:
        member = self.message.members.get(name) or self._member(name)
        if self.game.seat_of(member.id) or self.record.is_arbiter(member.id):
            raise Refusal("already_in_game", name=member.name)
        return member


def _with_exact_target(command: Command, game: AnyGame) -> Command:
    """A player's name may hold the very colon that ends a name."""
    odd = (seat.name for seat in game.seats if ":" in seat.name)
    name = max(filter(command.argument.startswith, odd), key=len, default=None)
    return replace(command, target=command.target or name)


_HANDLERS: dict[str, Callable[[Arbitration], None]] = {
    "clore": Arbitration.close,
    "prolonger": Arbitration.extend,
    "pause": Arbitration.pause,
    "reprendre": Arbitration.resume,
    "exclure": Arbitration.exclude,
    "désinscrire": Arbitration.strike_off,
    "réintégrer": Arbitration.reinstate,
    "rectifier": Arbitration.rectify,
    "remplacer": Arbitration.substitute,
    "inscrire": Arbitration.sign_up,
    "pour": Arbitration.enter_move,
    "admettre": Arbitration.admit,
    "ignorer": Arbitration.ignore,
    "rejouer": Arbitration.replay,
    "corriger": Arbitration.correct,
    "arrêter": Arbitration.ask_to_stop,
    "confirmer": Arbitration.confirm,
    "file": Arbitration.list_queue,
    "aperçu": Arbitration.show_preview,
    "arbitre": Arbitration.appoint,
}
