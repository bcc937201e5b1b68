"""Playing a member's moves, and the herald's memory of what it has asked him."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from parsers.french.slots import Doubt
from parsers.moves.reading import Move
from parsers.moves.sign_up import SignUp
from service.rules.core import characteristics
from service.rules.core.clocks import SHORTEST_REMINDED
from service.rules.core.events import Message
from service.rules.core.history import replaying
from service.rules.core.history.actions import KeptMove, Played
from service.rules.core.history.deeds import Deed, Inputs
from service.rules.core.notices import Audience, Kind, Refusal
from service.rules.core.open_record import OpenRecord
from service.rules.core.record import Draft, LastOrder
from service.rules.core.toolkit import SERIAL

# Playing the moves of one message, each as a deed of its own.


class _Upsets(Exception):
    pass


class Playing:
    """`left` are the first move that was refused, and those that fell with it."""

    def __init__(self, opened: OpenRecord, message: Message) -> None:
        self.opened = opened
        self.message = message
        self.accepted: list[Move] = []
        self.left: list[Move] = []
        self.refusals: list[Refusal] = []
        # Those that the first move drew.
        self.serials: list[int] = []

    def play(self, moves: Sequence[Move], asked: Draft | None = None) -> None:
        """Moves that were `asked` about are made as of then."""
        opened = self.opened
        for place, move in enumerate(moves):
            opened.refused_parts.clear()
            try:
                if self._play(move, asked):
                    self.accepted.append(move)
            except Refusal as refusal:
                refusal.move = refusal.move or move
                self.refusals += [refusal, *opened.refused_parts]
                self.left = self.left or list(moves[place:] if isinstance(move, SignUp) else [move])
                if isinstance(move, SignUp):
                    break
            else:
                self.refusals += opened.refused_parts

    def _play(self, move: Move, asked: Draft | None) -> bool:
        opened, member = self.opened, self.message.author.id
        if isinstance(move, SignUp) and opened.game.has_seats and opened.record.is_arbiter(member):
            raise Refusal("arbiter_cannot_play").unmendable()
        if move.is_barred_to_arbiters and opened.record.is_arbiter(member):
            return False
        action = Played(message=self.message.without_text, move=KeptMove.of(move))
        match = opened.game.match_of(member)
        if not (asked and not move.is_secret and self._insert(action, asked)):
            done = opened.do(action, self.message.time)
            if done is None:
                return False
            self.serials = self.serials or done.supplies.counts.get(SERIAL, [])
        if move.is_repeatable:
            opened.record.last_orders[member] = LastOrder(move=action.move, match=match)
        return True

    def _insert(self, action: Played, asked: Draft) -> bool:
        """False if that would undo what others have done since."""
        opened, deeds = self.opened, self.opened.history.deeds
        place = next((n for n, deed in enumerate(deeds) if deed.moment > asked.moment), len(deeds))
        supplies = Inputs(counts={} if self.accepted else {SERIAL: asked.serials})
        deed = Deed(action=action, time=self.message.time, moment=asked.moment, supplies=supplies)
        try:
            with opened.all_or_nothing():
                sequel = replaying.rewrite(opened, place, [deed, *deeds[place:]])
                if sequel.upsets_a_result or any(new is None for _, new in sequel.outcomes):
                    raise _Upsets
        except (Refusal, _Upsets):
            opened.refused_parts.clear()
            return False
        return True


# The herald's memory of each member: what it has asked him, and his last order.

QUESTION = "questions#question"
# The arbiter hears of a question when this much of its wait is left.
_LAST_STRETCH = 1 / 8


def draft_of(opened: OpenRecord, member: int) -> Draft | None:
    """It lapses with its wait."""
    draft = opened.record.drafts.get(member)
    return draft if draft and draft.turn == opened.game.turn_before(member) else None


def forget_lapsed(opened: OpenRecord) -> None:
    """One that a forfeit has cut short is kept, since `réintégrer` would bring its wait back."""
    is_forfeit = any(deed.ousted for deed in opened.history.amendment.added)
    kept = {}
    for member, draft in opened.record.drafts.items():
        is_live = draft_of(opened, member) is not None
        if is_live or (draft.why and (is_forfeit or draft.suspended)):
            kept[member] = draft.model_copy(update={"suspended": not is_live})
    opened.record.drafts = kept


def last_order(opened: OpenRecord, member: int) -> Move | None:
    last, game = opened.record.last_orders.get(member), opened.game
    return (
        last.move.among(game.vocabulary) if last and last.match == game.match_of(member) else None
    )


def keep_draft(opened: OpenRecord, moves: Sequence[Move], message: Message, **asked: Any) -> None:
    opened.record.drafts[message.author.id] = Draft(
        moves=[KeptMove.of(move) for move in moves],
        message=message.without_text,
        turn=opened.game.turn_before(message.author.id),
        moment=opened.next_moment(),
        **asked,
    )


def ask(
    opened: OpenRecord, moves: Sequence[Move], why: Doubt, message: Message, serials: list[int]
) -> None:
    """`serials` are those that the move would have drawn, and are held for it."""
    keep_draft(opened, moves, message, why=why, serials=serials)
    state = opened.record.state
    opened.record.state = state | {"serial": max([state["serial"], *serials])}
    opened.refresh()
    game, first = opened.game, moves[0]
    data = {
        "name": message.author.name,
        "public": message.is_public,
        "post": message.post,
        "why": why,
        "moves": [move.plain for move in moves],
        "whole": not any(move.missing for move in moves),
        "secret": first.is_secret,
        "grid": characteristics.GRID if why is Doubt.GRID and isinstance(first, SignUp) else [],
    }
    wait = next((wait.id for wait in game.waits_of(message.author.id)), None)
    game.notify(Audience.SENDER, Kind.REFUSAL, QUESTION, data, wait, slot="question")


def open_questions(opened: OpenRecord) -> list[dict[str, Any]]:
    """For the arbiter."""
    vocabulary, found = opened.game.vocabulary, []
    for draft in _asked(opened):
        moves = [move.among(vocabulary) for move in draft.moves]
        found.append(
            {
                "member": draft.message.author.id,
                "name": draft.message.author.name,
                "post": draft.message.post,
                "time": draft.message.time.isoformat(),
                "moves": [move.plain for move in moves],
                "signs_up": isinstance(moves[0], SignUp),
            }
        )
    return found


def play_unanswered(opened: OpenRecord, ending: str) -> None:
    """In the place of the default order, and never of a sure one."""
    wait = next((wait for wait in opened.game.waits() if wait.id == ending), None)
    owing = {opened.game.seat(key).member for key in wait.owing} if wait else set()
    for draft in (draft for draft in _asked(opened) if draft.message.author.id in owing):
        move, playing = draft.moves[0].among(opened.game.vocabulary), Playing(opened, draft.message)
        playing.play([move] if move.is_secret else [])
        if playing.accepted:
            data = {"moves": [move.plain]}
            opened.game.notify(draft.message.author.id, Kind.SECRET, "questions#assumed", data)


def next_alert(opened: OpenRecord) -> datetime | None:
    return min(filter(None, (_alert_time(opened, d) for d in _asked(opened))), default=None)


def alert(opened: OpenRecord, now: datetime) -> None:
    for draft, question in zip(_asked(opened), open_questions(opened), strict=True):
        if (due := _alert_time(opened, draft)) and due <= now:
            member = draft.message.author.id
            opened.record.drafts[member] = draft.model_copy(update={"reported": True})
            wait, slot = opened.game.waits_of(member)[0].id, f"question-{member}"
            template = "arbiter#unanswered"
            opened.game.notify(Audience.ARBITERS, Kind.REMINDER, template, question, wait, slot)


def _asked(opened: OpenRecord) -> list[Draft]:
    drafts = (draft_of(opened, member) for member in opened.record.drafts)
    return [draft for draft in drafts if draft and draft.why]


def _alert_time(opened: OpenRecord, draft: Draft) -> datetime | None:
    wait = next(iter(opened.game.waits_of(draft.message.author.id)), None)
    timer = opened.record.timers.get(wait.id) if wait else None
    if draft.reported or timer is None or not (timer.deadline and timer.started_at):
        return None
    length = timer.deadline - timer.started_at
    if length < SHORTEST_REMINDED:
        return None
    return max(timer.deadline - length * _LAST_STRETCH, draft.message.time)
