"""The answer to a refused message, to `aide` and to `détail`."""

from collections.abc import Sequence
from datetime import datetime
from random import Random
from typing import Any

from parsers.moves.commands import Command
from parsers.moves.reading import BLANK
from service.rules.core import queue, reminders
from service.rules.core.capabilities import Commanded
from service.rules.core.events import Message
from service.rules.core.game import AnyGame
from service.rules.core.notices import Audience, Kind, Misdirected, Refusal, WrongChannel
from service.rules.core.open_record import OpenRecord
from service.rules.core.waits import Example

# The answer to `aide`, to `détail`, and to a PM that holds no move.

HELP = "private#help"


def send_detail(opened: OpenRecord, message: Message) -> None:
    game = opened.game
    seat = game.seat_of(message.author.id)
    data = {"detail": game.detail(seat) if seat else None}
    game.notify(Audience.SENDER, Kind.SECRET, "private#detail_asked", data, slot="detail")


def send_help(opened: OpenRecord, message: Message, *, asked: bool) -> None:
    """Unasked, he gets it once, until he has played or the game has moved on."""
    game, record, member = opened.game, opened.record, message.author.id
    is_arbiter = record.is_arbiter(member)
    if not asked and member in record.helped:
        data = {"arbiter": is_arbiter}
        game.notify(Audience.SENDER, Kind.REFUSAL, "private#unreadable", data, slot="unreadable")
        return
    record.helped += [member] * (not asked)
    view = _view(opened, member, message.time) | {"unreadable": not asked}
    game.notify(Audience.SENDER, Kind.REFUSAL, HELP, view, slot="help")
    if is_arbiter and queue.waiting(game):
        reminders.send_digest(game, Audience.SENDER)


def brief_substitute(opened: OpenRecord, member: int, replaced: str, now: datetime) -> None:
    view = _view(opened, member, now) | {"replaced": replaced}
    opened.game.notify(member, Kind.SECRET, "private#substituted", view)


def _view(opened: OpenRecord, member: int, now: datetime) -> dict[str, Any]:
    game, seat = opened.game, opened.game.seat_of(member)
    return {
        "unreadable": False,
        "stage": game.state.stage,
        "arbiter": opened.record.is_arbiter(member),
        "seated": seat is not None,
        "in_play": seat is not None and seat.in_play,
        "situation": game.situation(member),
        "waits": opened.awaited(now),
        "examples": opened.examples(member),
    }


# The answer to a refused message: why, and his own move or a command to copy.

REFUSAL = "refusals#refusal"
_LONGEST_QUOTED = 400
_LONGEST_MOVE = 2000
_MOST_REASONS = 10
_MOST_LISTED = 100


def refuse(
    opened: OpenRecord,
    message: Message,
    refusals: Sequence[Refusal],
    command: Command | None,
    *,
    partly: bool,
) -> None:
    mended = _mended(refusals[0])
    data = {
        "name": message.author.name,
        "public": message.is_public,
        "post": message.post,
        "partly": partly,
        "command": command and _abridged(command.written),
        "reasons": [
            {"reason": refusal.reason, "data": _abridged(refusal.data)}
            for refusal in refusals[:_MOST_REASONS]
        ],
        "examples": mended,
        "commands": [] if mended else _commands_to_copy(opened.game, command),
    }
    opened.game.notify(Audience.SENDER, Kind.REFUSAL, REFUSAL, data)


def _mended(refusal: Refusal) -> list[Example]:
    """His own move, less what is at fault. A blank is for him to fill: the herald never does."""
    if refusal.move is None or refusal.faulty is None or isinstance(refusal, Misdirected):
        return []
    move = refusal.move.without(*refusal.faulty)
    if BLANK in move.plain:
        label = "Voici votre coup, à compléter"
    elif move.plain != refusal.move.plain or isinstance(refusal, WrongChannel):
        label = "Voici votre coup, à recopier"
    else:
        label = "Voici votre coup tel que je l’ai lu, à corriger"
    return [Example(label, move.plain, move.is_secret)] if len(move.plain) <= _LONGEST_MOVE else []


def _commands_to_copy(game: AnyGame, command: Command | None) -> list[str]:
    """A command of the same kind, about the same player if there is one."""
    if command is None or command.verb is None:
        return []
    key = game.names.named(command.target_and_body()[0]).key
    name = "" if key is None else game.seat(key).name
    examples = Commanded.of(game).arbiter_examples(Random(0))
    return [e for e in examples if e.startswith(command.verb) and name in e][:1]


def _abridged(value: Any) -> Any:
    """A refusal quotes what was written, and must not grow with it."""
    if isinstance(value, str) and len(value) > _LONGEST_QUOTED:
        return f"{value[:_LONGEST_QUOTED]}…"
    if isinstance(value, list | tuple):
        return list(map(_abridged, value[:_MOST_LISTED]))
    if isinstance(value, dict):
        return {key: _abridged(item) for key, item in value.items()}
    return value
