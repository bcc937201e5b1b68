"""The duel d'escrime: a tournament of vannes and touches, won on Excellence, without dice."""

from service.rules.games.escrime.game import Escrime

__all__ = ["Escrime"]
