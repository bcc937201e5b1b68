"""The bal: couples who dance in words, in public, and an arbiter who marks them."""

from service.rules.games.bal.game import Bal

__all__ = ["Bal"]
