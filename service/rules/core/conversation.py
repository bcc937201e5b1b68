"""A member's message, in the light of what he was last asked or refused."""

from collections.abc import Sequence
from dataclasses import replace

from parsers.french.slots import Doubt
from parsers.moves.reading import Move, Reading, Sure, Unsure, reading
from parsers.moves.sign_up import SignUp
from parsers.moves.talk import Again, Enquiry, Protest, Reply, Talk
from service.rules.core import characteristics, questions
from service.rules.core.dice import OutOfDice
from service.rules.core.events import Channel, Message
from service.rules.core.notices import Kind, Misdirected, Refusal, WrongChannel
from service.rules.core.open_record import OpenRecord
from service.rules.core.questions import Playing
from service.rules.core.reading import readings_of
from service.rules.core.record import Draft


class Conversation:
    """After `hear`: whether something was `accepted` or `asked`, and what was refused."""

    def __init__(self, opened: OpenRecord, message: Message) -> None:
        self.opened = opened
        self.message = message
        self.accepted = False
        self.asked = False
        self.refusals: list[Refusal] = []
        self.enquiry: Enquiry | None = None
        self.protest: Protest | None = None
        # The message whose moves are played: an answer only completes that of a question.
        self.played_as = message
        self._draft = questions.draft_of(opened, message.author.id)
        vocabulary = opened.game.vocabulary
        self._drafted = (
            [move.among(vocabulary) for move in self._draft.moves] if self._draft else []
        )

    def hear(self) -> None:
        found = readings_of(self.opened.game, self.message, next(iter(self._drafted), None))
        readings = [one for one in found if not isinstance(one.move, Talk)]
        reply = None
        for one in found:
            match one.move:
                case Reply():
                    reply = one.move
                case Enquiry():
                    self.enquiry = one.move
                case Protest():
                    self.protest = one.move
                case Again() if self.opened.game.seat_of(self.message.author.id):
                    readings = self._repeated(readings, one)
        answers = self._answered(readings, reply)
        if answers is None and reply and (reply.is_all or self._draft):
            self._take_reply(reply, has_more=bool(readings))
        self._take(readings if answers is None else answers)

    def _repeated(self, readings: list[Reading], again: Reading) -> list[Reading]:
        """`idem`, or `pareil, mais je vise le cou`."""
        last = questions.last_order(self.opened, self.message.author.id)
        doubt = again.why if isinstance(again, Unsure) else None
        change = next((one for one in readings if one.move.is_secret), None)
        if last is None:
            self.refusals += [] if readings or doubt else [Misdirected("nothing_to_repeat")]
            return readings
        if change is None:
            return readings or [reading(last, doubt)]
        move = last.completed_by(change.move)
        if move == change.move:
            return readings
        is_whole = not change.move.missing
        doubt = change.why if isinstance(change, Unsure) else Doubt.LEFTOVER if is_whole else doubt
        return [reading(move, doubt) if one is change else one for one in readings]

    def _answered(self, readings: list[Reading], reply: Reply | None) -> list[Reading] | None:
        """The moves of his draft, if this message completes the first."""
        draft, drafted = self._draft, self._drafted
        answer = next((r for r in readings if drafted and type(r.move) is type(drafted[0])), None)
        if draft is None or answer is None:
            return None
        first, move = drafted[0], answer.move
        only_fills = bool(first.missing) and move.given.keys() <= set(first.missing)
        if move.missing or only_fills or (reply and reply.yes):
            move = first.completed_by(move)
        elif self.message.channel is not Channel.PM or not (draft.why or first.missing):
            return None
        if not move.is_secret and self.message.channel is Channel.PM:
            self.played_as = replace(draft.message, time=self.message.time)
        others = [one for one in readings if one is not answer]
        rest = [
            Sure(m) for m in drafted[1:] if all(type(one.move) is not type(m) for one in others)
        ]
        return [replace(answer, move=move), *rest, *others]

    def _take_reply(self, reply: Reply, *, has_more: bool) -> None:
        draft, game, member = self._draft, self.opened.game, self.message.author.id
        if draft is None or draft.why is None:
            is_heard = self.message.channel is Channel.PM and not has_more
            self.refusals += [Misdirected("no_open_question")] * is_heard
        elif reply.yes:
            self.played_as = draft.message
            self._play(self._drafted, draft)
        else:
            del self.opened.record.drafts[member]
            self.accepted = True
            if not has_more:
                game.notify(member, Kind.ACKNOWLEDGEMENT, "questions#dropped", {}, slot="question")

    def _take(self, readings: list[Reading]) -> None:
        readings = [self._checked(one) for one in readings]
        first = readings[0] if readings else None
        if isinstance(first, Unsure) and isinstance(first.move, SignUp):
            # What comes with a sign-up stands or falls with it.
            readings = [Unsure(one.move, first.why) for one in readings]
        if sure := [one.move for one in readings if isinstance(one, Sure)]:
            is_an_answer = self.played_as is not self.message and self._draft and self._draft.why
            self._play(sure, self._draft if is_an_answer else None)
        if not self.refusals:
            self._ask([one for one in readings if isinstance(one, Unsure)])

    def _checked(self, one: Reading) -> Reading:
        move, wanted = one.move, self.opened.game.characteristics
        is_repeated = self._draft and self._draft.why is Doubt.GRID and move == self._drafted[0]
        if isinstance(move, SignUp) and characteristics.come_to_nothing(move, wanted):
            return one if is_repeated else Unsure(move, Doubt.GRID)
        return one

    def _play(self, moves: Sequence[Move], asked: Draft | None) -> None:
        opened, message, member = self.opened, self.played_as, self.message.author.id
        playing, spoken = Playing(opened, message), len(opened.notices)
        playing.play(moves, asked)
        self.refusals += playing.refusals
        if playing.accepted:
            self.accepted = True
            opened.record.drafts.pop(member, None)
            is_awaited = self.message.channel is Channel.PM or message is not self.message
            if is_awaited and all(notice.to != member for notice in opened.notices[spoken:]):
                plain = [move.plain for move in playing.accepted]
                opened.game.acknowledge(member, "understood", moves=plain)
        if playing.left and _is_mendable(playing.refusals[0]):
            questions.keep_draft(opened, playing.left, message)

    def _ask(self, readings: list[Unsure]) -> None:
        """Only about what could stand, or be mended: other posts are none of its business."""
        if not readings:
            return
        playing = Playing(self.opened, self.played_as)
        try:
            with self.opened.all_or_nothing(keep=False):
                playing.play([one.move for one in readings], None)
        except OutOfDice:  # a scenario need give no dice for a move that is only asked about
            playing.accepted = [one.move for one in readings]
        if not playing.accepted and any(one.narrower for one in readings):
            self._ask([Unsure(one.narrower or one.move, one.why) for one in readings])
        elif moves := playing.accepted or self._to_mend(playing):
            why = next(one.why for one in readings if type(one.move) is type(moves[0]))
            questions.ask(self.opened, moves, why, self.played_as, playing.serials)
            self.asked = True
        elif not self.accepted:
            # It is his move, though part of it may have been missed.
            is_owed = self._is_awaited() and all(one.why is Doubt.LEFTOVER for one in readings)
            self.refusals += playing.refusals * (is_owed or self.message.channel is Channel.PM)

    def _to_mend(self, playing: Playing) -> list[Move]:
        """A move that lacks a part; or one at fault, where silence would cost him his turn."""
        if not (playing.left and _is_mendable(playing.refusals[0])):
            return []
        first, *rest = playing.left
        is_due = self._is_awaited() or (isinstance(first, SignUp) and bool(first.stated))
        if first.missing:
            return playing.left
        is_worth_it = is_due and self.message.channel is not Channel.PM
        return [first.without(*playing.refusals[0].faulty or ()), *rest] if is_worth_it else []

    def _is_awaited(self) -> bool:
        game = self.opened.game
        seat = game.seat_of(self.message.author.id)
        return seat is not None and any(seat.key in wait.awaited for wait in game.waits())


def _is_mendable(refusal: Refusal) -> bool:
    return refusal.faulty is not None and not isinstance(refusal, Misdirected | WrongChannel)
