"""The joute: a tournament of passes, with secret orders and a few dice."""

from service.rules.joute.game import Joute

__all__ = ["Joute"]
