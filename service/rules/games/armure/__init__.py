"""The duel en armure: a tournament of rounds, with chosen equipment and secret orders."""

from service.rules.games.armure.game import Armure

__all__ = ["Armure"]
