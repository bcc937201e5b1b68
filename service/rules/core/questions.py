"""The herald's memory of each member: what it has asked him, and his last order."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from parsers.french.slots import Doubt
from parsers.moves.reading import Move
from parsers.moves.sign_up import SignUp
from service.rules.core import characteristics
from service.rules.core.clocks import SHORTEST_REMINDED
from service.rules.core.events import Said
from service.rules.core.kept_moves import KeptMove
from service.rules.core.notices import Audience, Kind
from service.rules.core.playing import Playing
from service.rules.core.record import Draft
from service.rules.core.sitting import Sitting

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
