"""The joute: a tournament of passes, with secret orders and a few dice."""

from service.rules.games.joute.game import Joute

__all__ = ["Joute"]
