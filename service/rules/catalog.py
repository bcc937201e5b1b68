"""The list of games. Each is imported when first needed."""

from importlib import import_module
from typing import TYPE_CHECKING

from parsers.errors import Invalid

if TYPE_CHECKING:
    from service.rules.game import AnyGame

GAMES = {
    "joute": "service.rules.joute:Joute",
    "bal": "service.rules.bal:Bal",
}


def game_type(game: str) -> "type[AnyGame]":
    if game not in GAMES:
        known = ", ".join(GAMES)
        raise Invalid(
            f"game: {game!r} is unknown; choose among {known}.",
            f"jeu : « {game} » est inconnu ; choisissez parmi {known}.",
        )
    module, name = GAMES[game].split(":")
    found: type[AnyGame] = getattr(import_module(module), name)
    return found
