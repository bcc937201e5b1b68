"""The soldats: a territory game, played in the topic, turn by turn."""

from service.rules.games.soldats.game import Soldats

__all__ = ["Soldats"]
