"""Playing a member's moves, and the herald's memory of what it has asked him."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from parsers.french.slots import Doubt
from parsers.moves.reading import Move
from parsers.moves.sign_up import SignUp
from service.rules.core import characteristics
from service.rules.core.clocks import SHORTEST_REMINDED
from service.rules.core.events import Said
from service.rules.core.history import replaying
from service.rules.core.history.actions import KeptMove, Played
from service.rules.core.history.deeds import Deed, Supplies
from service.rules.core.notices import Audience, Kind, Refusal
from service.rules.core.record import Draft, LastOrder
from service.rules.core.sitting import Sitting
from service.rules.core.toolkit import SERIAL

# Playing the moves of one message, each as a deed of its own.


class _Upsets(Exception):
    pass


class Playing:
    """`left` are the first move that was refused, and those that fell with it."""

    def __init__(self, sitting: Sitting, said: Said) -> None:
        self.sitting = sitting
        self.said = said
        self.accepted: list[Move] = []
        self.left: list[Move] = []
        self.refusals: list[Refusal] = []
        # Those that the first move drew.
        self.serials: list[int] = []

    def play(self, moves: Sequence[Move], asked: Draft | None = None) -> None:
        """Moves that were `asked` about are made as of then."""
        sitting = self.sitting
        for place, move in enumerate(moves):
            sitting.refused_parts.clear()
            try:
                if self._play(move, asked):
                    self.accepted.append(move)
            except Refusal as refusal:
                refusal.move = refusal.move or move
                self.refusals += [refusal, *sitting.refused_parts]
                self.left = self.left or list(moves[place:] if isinstance(move, SignUp) else [move])
                if isinstance(move, SignUp):
                    break
            else:
                self.refusals += sitting.refused_parts

    def _play(self, move: Move, asked: Draft | None) -> bool:
        sitting, member = self.sitting, self.said.author.id
        if (
            isinstance(move, SignUp)
            and sitting.game.has_seats
            and sitting.record.is_arbiter(member)
        ):
            raise Refusal("arbiter_cannot_play").unmendable()
        action = Played(said=self.said.without_text, move=KeptMove.of(move))
        match = sitting.game.match_of(member)
        if not (asked and not move.is_secret and self._insert(action, asked)):
            done = sitting.do(action, self.said.time)
            if done is None:
                return False
            self.serials = self.serials or done.supplies.counts.get(SERIAL, [])
        if move.is_repeatable:
            sitting.record.last_orders[member] = LastOrder(move=action.move, match=match)
        return True

    def _insert(self, action: Played, asked: Draft) -> bool:
        """False if that would undo what others have done since."""
        sitting, deeds = self.sitting, self.sitting.history.deeds
        place = next((n for n, deed in enumerate(deeds) if deed.moment > asked.moment), len(deeds))
        supplies = Supplies(counts={} if self.accepted else {SERIAL: asked.serials})
        deed = Deed(action=action, time=self.said.time, moment=asked.moment, supplies=supplies)
        try:
            with sitting.all_or_nothing():
                sequel = replaying.rewrite(sitting, place, [deed, *deeds[place:]])
                if sequel.upsets_a_result or any(new is None for _, new in sequel.outcomes):
                    raise _Upsets
        except (Refusal, _Upsets):
            sitting.refused_parts.clear()
            return False
        return True


# The herald's memory of each member: what it has asked him, and his last order.

QUESTION = "questions#question"
# The arbiter hears of a question when this much of its wait is left.
_LAST_STRETCH = 1 / 8


def draft_of(sitting: Sitting, member: int) -> Draft | None:
    """It lapses with its wait."""
    draft = sitting.record.drafts.get(member)
    return draft if draft and draft.turn == sitting.game.turn_before(member) else None


def forget_lapsed(sitting: Sitting) -> None:
    """One that a forfeit has cut short is kept, since `réintégrer` would bring its wait back."""
    is_forfeit = any(deed.ousted for deed in sitting.history.amendment.added)
    kept = {}
    for member, draft in sitting.record.drafts.items():
        is_live = draft_of(sitting, member) is not None
        if is_live or (draft.why and (is_forfeit or draft.suspended)):
            kept[member] = draft.model_copy(update={"suspended": not is_live})
    sitting.record.drafts = kept


def last_order(sitting: Sitting, member: int) -> Move | None:
    last, game = sitting.record.last_orders.get(member), sitting.game
    return (
        last.move.among(game.vocabulary) if last and last.match == game.match_of(member) else None
    )


def keep_draft(sitting: Sitting, moves: Sequence[Move], said: Said, **asked: Any) -> None:
    sitting.record.drafts[said.author.id] = Draft(
        moves=[KeptMove.of(move) for move in moves],
        said=said.without_text,
        turn=sitting.game.turn_before(said.author.id),
        moment=sitting.next_moment(),
        **asked,
    )


def ask(
    sitting: Sitting, moves: Sequence[Move], why: Doubt, said: Said, serials: list[int]
) -> None:
    """`serials` are those that the move would have drawn, and are held for it."""
    keep_draft(sitting, moves, said, why=why, serials=serials)
    state = sitting.record.state
    sitting.record.state = state | {"serial": max([state["serial"], *serials])}
    sitting.refresh()
    game, first = sitting.game, moves[0]
    data = {
        "name": said.author.name,
        "public": said.is_public,
        "post": said.post,
        "why": why,
        "moves": [move.plain for move in moves],
        "whole": not any(move.missing for move in moves),
        "secret": first.is_secret,
        "grid": characteristics.GRID if why is Doubt.GRID and isinstance(first, SignUp) else [],
    }
    wait = next((wait.id for wait in game.waits_of(said.author.id)), None)
    game.notify(Audience.SENDER, Kind.REFUSAL, QUESTION, data, wait, slot="question")


def open_questions(sitting: Sitting) -> list[dict[str, Any]]:
    """For the arbiter."""
    vocabulary, found = sitting.game.vocabulary, []
    for draft in _asked(sitting):
        moves = [move.among(vocabulary) for move in draft.moves]
        found.append(
            {
                "member": draft.said.author.id,
                "name": draft.said.author.name,
                "post": draft.said.post,
                "time": draft.said.time.isoformat(),
                "moves": [move.plain for move in moves],
                "signs_up": isinstance(moves[0], SignUp),
            }
        )
    return found


def play_unanswered(sitting: Sitting, ending: str) -> None:
    """In the place of the default order, and never of a sure one."""
    wait = next((wait for wait in sitting.game.waits() if wait.id == ending), None)
    owing = {sitting.game.seat(key).member for key in wait.awaited} if wait else set()
    for draft in (draft for draft in _asked(sitting) if draft.said.author.id in owing):
        move, playing = draft.moves[0].among(sitting.game.vocabulary), Playing(sitting, draft.said)
        playing.play([move] if move.is_secret else [])
        if playing.accepted:
            data = {"moves": [move.plain]}
            sitting.game.notify(draft.said.author.id, Kind.SECRET, "questions#assumed", data)


def next_alert(sitting: Sitting) -> datetime | None:
    return min(filter(None, (_alert_time(sitting, d) for d in _asked(sitting))), default=None)


def alert(sitting: Sitting, now: datetime) -> None:
    for draft, question in zip(_asked(sitting), open_questions(sitting), strict=True):
        if (due := _alert_time(sitting, draft)) and due <= now:
            member = draft.said.author.id
            sitting.record.drafts[member] = draft.model_copy(update={"reported": True})
            wait, slot = sitting.game.waits_of(member)[0].id, f"question-{member}"
            template = "arbiter#unanswered"
            sitting.game.notify(Audience.ARBITERS, Kind.REMINDER, template, question, wait, slot)


def _asked(sitting: Sitting) -> list[Draft]:
    drafts = (draft_of(sitting, member) for member in sitting.record.drafts)
    return [draft for draft in drafts if draft and draft.why]


def _alert_time(sitting: Sitting, draft: Draft) -> datetime | None:
    wait = next(iter(sitting.game.waits_of(draft.said.author.id)), None)
    timer = sitting.record.timers.get(wait.id) if wait else None
    if draft.reported or timer is None or not (timer.deadline and timer.started_at):
        return None
    length = timer.deadline - timer.started_at
    if length < SHORTEST_REMINDED:
        return None
    return max(timer.deadline - length * _LAST_STRETCH, draft.said.time)
