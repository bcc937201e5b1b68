"""The one place where a message becomes moves. A game is handed them, and never reads a text."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from parsers.french.message import Tangled
from parsers.moves.commands import Command
from parsers.moves.reader import read
from parsers.moves.reading import Move, Reading, Sure, Unsure
from parsers.moves.talk import Talk
from service.rules.core.events import Message
from service.rules.core.game import AnyGame
from service.rules.core.notices import Refusal


def readings_of(game: AnyGame, message: Message, draft: Move | None = None) -> list[Reading]:
    with _within_limits():
        return read(message.text, game.vocabulary, replace(game.context(message), draft=draft))


def sure_moves(game: AnyGame, message: Message) -> list[Move]:
    readings = readings_of(game, message)
    return [r.move for r in readings if isinstance(r, Sure) and not isinstance(r.move, Talk)]


def vouched_moves(game: AnyGame, message: Message) -> list[Move]:
    """What the arbiter enters or admits. He is not asked, but shown the form that is sure."""
    readings = [one for one in readings_of(game, message) if not isinstance(one.move, Talk)]
    if readings and all(isinstance(one, Unsure) for one in readings):
        raise Refusal("unsure_move", plain=[one.move.plain for one in readings])
    return [one.move for one in readings if isinstance(one, Sure)]


def meaning_of(game: AnyGame, command: Command, message: Message) -> Any:
    """What one of the game's own verbs makes of its argument."""
    verb = next((verb for verb in game.verbs if verb.name == command.verb), None)
    with _within_limits():
        return verb.read(command, game.context(message)) if verb and verb.read else None


@contextmanager
def _within_limits() -> Iterator[None]:
    try:
        yield
    except Tangled:
        raise Refusal("too_tangled") from None
