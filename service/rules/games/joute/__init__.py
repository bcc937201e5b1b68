"""The joute: a tournament of passes, with secret orders and a few dice.

are all used before one comes back.
"""

from service.rules.games.joute.game import Joute

__all__ = ["Joute"]
