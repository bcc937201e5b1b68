"""The answer to a refused message: why, and a move or a command to copy."""

from collections.abc import Sequence
from random import Random
from typing import Any

from parsers.moves.commands import Command
from service.rules.events import Said
from service.rules.game import AnyGame
from service.rules.notices import Audience, Kind, Refusal, WrongChannel
from service.rules.sitting import Sitting
from service.rules.waits import Example

_LONGEST_QUOTED = 400
_MOST_REASONS = 10
_MOST_LISTED = 100


def refuse(
    sitting: Sitting,
    said: Said,
    refusals: Sequence[Refusal],
    command: Command | None,
    *,
    partly: bool,
) -> None:
    for_player = command is None or refusals[0].on_behalf_of is not None
    with sitting.all_or_nothing() as game:
        data = {
            "name": said.author.name,
            "public": said.is_public,
            "post": said.post,
            "partly": partly,
            "command": command and _abridged(command.written),
            "reasons": [
                {"reason": refusal.reason, "data": _abridged(refusal.data)}
                for refusal in refusals[:_MOST_REASONS]
            ],
            "examples": _move_to_copy(sitting, said, refusals[0]) if for_player else [],
            "commands": [] if for_player else _commands_to_copy(game, command),
        }
        to = Audience.BACKSTAGE if said.is_public else Audience.SENDER
        game.notify(to, Kind.REFUSAL, "refusals#refusal", data)


def _move_to_copy(sitting: Sitting, said: Said, refusal: Refusal) -> list[Example]:
    """A legal move, of the kind that was tried if there is one."""
    if refusal.instead:
        return [refusal.instead]
    private = said.is_public == isinstance(refusal, WrongChannel)
    examples = sitting.examples((refusal.on_behalf_of or said.author).id)
    fitting = sorted(examples, key=lambda example: example.private != private)[:1]
    return [example.shown_to_all for example in fitting] if said.is_public else fitting


def _commands_to_copy(game: AnyGame, command: Command | None) -> list[str]:
    """A command of the same kind, about the same player if there is one."""
    if command is None or command.verb is None:
        return []
    key = game.names.named(command.target_and_body()[0]).key
    name = "" if key is None else game.seat(key).name
    examples = game.arbiter_examples(Random(0))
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
